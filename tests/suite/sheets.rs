//! One workbook of tests/sheets, as LibreOffice saves it in each kind of file.

use crate::support::{Folder, Ran, in_project};

/// Evaluates the code for each kind, with `FILE` standing for the workbook.
fn in_each_kind(code: &str) -> [Ran; 3] {
    ["xlsx", "xls", "ods"].map(|kind| {
        let file = in_project(&format!("tests/sheets/catalogue.{kind}"));
        let code = code.replace("FILE", &format!("{file:?}"));
        Folder::new().gridlang(&["eval", &code, "--message-format", "short"])
    })
}

#[track_caller]
fn assert_gives(code: &str, wanted: &str) {
    assert_eq!(
        in_each_kind(code).map(Ran::ok),
        [wanted; 3].map(|it| format!("{it}\n"))
    );
}

#[track_caller]
fn assert_refused(code: &str, saying: &str) {
    for ran in in_each_kind(code) {
        ran.fails(2, saying);
    }
}

#[test]
fn numbers_and_dates_are_as_their_formats_show_them() {
    assert_gives("count(table(read(FILE)))", "21");
    assert_gives(
        "[[row.value, row.text] for row in table(read(FILE)) if row.value != row.text]",
        "[]",
    );
}

#[test]
fn hidden_data_needs_a_word_from_the_script() {
    assert_refused(
        r#"read(FILE, sheet: "Hidden")"#,
        "hides data in column B and row 3",
    );
    assert_gives(
        r#"read(FILE, sheet: "Hidden", hidden: false)"#,
        "No,Title\n1,Net\n3,Field",
    );
    assert_gives(
        r#"table(read(FILE, sheet: "Hidden", hidden: true)).nth(2).insured"#,
        "300",
    );
}

#[test]
fn a_merged_cell_gives_its_value_to_each_row_of_a_table() {
    assert_gives(
        r#"join([w.title + w.year for w in table(read(FILE, sheet: "Merged"), header: 3)], " ")"#,
        "Net1970 Weave1970 Field1971 Ten",
    );
    assert_refused(r#"table(read(FILE, sheet: "Two rows"))"#, "`header: 4`");
}

#[test]
fn a_number_in_a_cell_needs_no_decimal_mark() {
    let row = r#"table(read(FILE, sheet: "Two rows"), header: 4).first()"#;
    assert_gives(&format!("number({row}.high, decimal: \",\")"), "1.125");
    assert_gives(&format!("number({row}.wide, decimal: \",\")"), "1125");
    assert_refused(&format!("number({row}.wide)"), "may be 1.125, or 1125");
}

#[test]
fn in_a_grid_only_a_title_may_be_merged() {
    assert_gives(r#"clues(sudoku(read(FILE, sheet: "Titled")))"#, "4");
    for reader in ["sudoku", "square", "grid", "picture"] {
        let code = format!(r#"{reader}(read(FILE, sheet: "Merged grid"))"#);
        assert_refused(&code, "the cells A1 to B1 are merged");
    }
}

#[test]
fn an_error_in_a_cell_drops_no_work() {
    assert_refused(
        r#"tilings(read(FILE, sheet: "Errors"))"#,
        "the error `#DIV/0!`",
    );
    assert_gives(
        r#"count(table(read(FILE, sheet: "Errors"), header: 1))"#,
        "2",
    );
}

#[test]
fn an_error_names_the_other_sheets() {
    assert_refused("sudoku(read(FILE))", "this is sheet 1, and the sheets are");
    assert_refused("table(read(FILE)).first().title", "2 \"Hidden\"");
    let file = in_project("tests/sheets/catalogue.xlsx");
    Folder::new().gridlang(&["solve", &file]).fails(2, "\"Titled\"");
}

#[test]
fn text_under_the_name_of_a_spreadsheet_stays_text() {
    let folder = Folder::new();
    folder.write("a.xls", "1\t2\r\n3\t4\r\n");
    assert_eq!(
        folder.gridlang(&["eval", "square(read(\"a.xls\"))"]).ok(),
        "1 2\n3 4\n"
    );
    folder
        .gridlang(&["eval", "read(\"a.xls\", sheet: 1)"])
        .fails(2, "has no sheets");
}

#[test]
fn a_formula_that_a_library_left_uncalculated_is_no_empty_text() {
    let file = in_project("tests/sheets/uncalculated.xls");
    let ran = Folder::new().gridlang(&["eval", &format!("table(read({file:?}))")]);
    ran.fails(2, "the formula in cell B1 has no saved result");
}
