//! What once gave a wrong result, or lost data, without a word.

mod support;

use support::run;

#[test]
fn an_unknown_is_spelt_in_what_is_shown_and_in_no_other_text() {
    let rule =
        "let rule = cell(1, 1) + 1 == 2 * (cell(2, 2) - 1) or not distinct(rows)\n";
    let spelt = "(cell(1, 1) + 1 == 2 * (cell(2, 2) - 1) or not (distinct(rows)))";
    assert_eq!(
        run(&format!("{rule}print \"{{rule}}:\"")).ok(),
        format!("{spelt}:\n")
    );
    run(&format!("{rule}check \"{{rule}}\": false")).fails(1, "cell(1, 1) + 1");
    run(&format!("{rule}let text = \"{{rule}}\"")).fails(2, "depends on `cell`");
}
