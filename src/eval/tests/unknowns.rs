//! Puts an unknown in each position of every built-in and operator, bare and nested. Each
//! must build the right constraint, or refuse.

use super::filtering::{
    ALL_GRIDS, SPELLINGS, Spelling, as_answer, assert_right, filtered, sought,
    with_numbers,
};
use super::samples::call;
use crate::base::fault::Code;
use crate::eval::builtins::all;
use crate::eval::output::spelt;
use crate::testing::{evaluate, evaluate_after};

const WITH_UNKNOWNS: &[&str] = &[
    "A",
    "A + B",
    "A == B",
    "G",
    "[A, B]",
    "[A, 2]",
    "[A, A, B]",
    "[A == 0, B == 0]",
    "[[A], [B]]",
    "[[A, B], [C, D]]",
    "[G, -G]",
    "{ a: A }",
    "[{ a: A }, { a: B }]",
    "[{ a: [A, \"x\"] }]",
    "[6 / A, B]",
];

const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "%", "^", "..", "==", "!=", "<", "<=", ">", ">=", "and", "or",
];

/// Searches for the grids on which `code` gives the same as on one fixed grid, and checks
/// them against filtering. Returns whether the search accepted the code, and kept some
/// grids but not all.
fn is_taken(code: &str, spellings: &[Spelling]) -> bool {
    let test = format!("({code}) == ({})", with_numbers(code, [2, 2, 0, -1]));
    let mut members = None;
    for &spelling in spellings {
        match sought(&test, spelling) {
            Ok(found) => {
                let members = members.get_or_insert_with(|| filtered(&test));
                assert_eq!(found, as_answer(members), "{spelling:?}: {test}");
            }
            Err(error) => assert_ne!(error.code, Code::Syntax, "{test}"),
        }
    }
    members.is_some_and(|members| (1..ALL_GRIDS).contains(&members.len()))
}

#[test]
fn every_built_in_is_right_or_refuses() {
    let mut taken = 0;
    for form in all().flat_map(|builtin| &builtin.forms) {
        for index in 0..form.signature.parameters.len() {
            // Inside constraints, `cell` and perhaps `this` mean another grid.
            let spellings: &[Spelling] = match form.applies(index) {
                true if form.binds_this_in(index) => &[],
                true => &[Spelling::This],
                false => &[Spelling::This, Spelling::Cell],
            };
            for unknown in WITH_UNKNOWNS {
                let mut calls = [0, 1].map(|it| call(form, index, unknown, it)).to_vec();
                calls.dedup();
                taken += calls.iter().filter(|code| is_taken(code, spellings)).count();
            }
        }
    }
    assert!(taken > 100, "only {taken} calls made a constraint");
}

#[test]
fn every_operator_is_right_or_refuses() {
    let spellings = [Spelling::This, Spelling::Cell];
    let mut taken = 0;
    for unknown in WITH_UNKNOWNS {
        let other = unknown.replace('A', "C").replace('B', "D");
        let known = with_numbers(unknown, [2, 0, 0, 2]);
        let mut forms = vec![
            format!("-({unknown})"),
            format!("not ({unknown})"),
            format!("({unknown}).a"),
            format!("({unknown}).shape"),
            format!("\"{{{unknown}}}\""),
            format!("[x for x in {unknown}]"),
            format!("[1 for x in [1] if ({unknown})]"),
            format!("if ({unknown}) then 1 else 2"),
            format!("if C == 0 then {unknown} else {known}"),
            format!("contains([{other}, {known}], {unknown})"),
        ];
        for operator in OPERATORS {
            forms.push(format!("({unknown}) {operator} ({other})"));
            forms.push(format!("({unknown}) {operator} ({known})"));
            forms.push(format!("2 {operator} ({unknown})"));
        }
        taken += forms.iter().filter(|code| is_taken(code, &spellings)).count();
    }
    assert!(taken > 150, "only {taken} operations made a constraint");
}

#[test]
fn lists_and_records_are_compared_by_their_values() {
    assert_eq!(assert_right("[A, B] == [C, D]"), 9);
    assert_eq!(
        assert_right("{ x: A, y: [B, \"t\"] } == { y: [D, \"t\"], x: C }"),
        9
    );
    assert_eq!(assert_right("contains([[A, 0.5], [B, 0.5]], [C, 0.5])"), 45);
    assert_eq!(assert_right("sort([A, B], by: [2 1]) == [0, 2]"), 9);
}

#[test]
fn nothing_goes_by_the_name_of_a_cell() {
    for test in [
        "count(dedup([A, B])) == 2",
        "count(tally([A, B])) == 2",
        "join([A, B], \"\") == \"02\"",
        "\"{A}\" == \"0\"",
        "\"{A == 0}\" == \"true\"",
        "sort([[A], [B]]) == [[0], [2]]",
        "min([[A], [B]]) == [0]",
        "plate(1, title: A).title == \"0\"",
        "count(dedup([distinct(rows), true])) == 1",
    ] {
        for spelling in SPELLINGS {
            assert_eq!(sought(test, spelling).unwrap_err().code, Code::WrongKind);
        }
    }
}

#[test]
fn a_division_counts_even_if_its_result_is_dropped() {
    assert_eq!(assert_right("[6 / v for v in values(G)].nth(2) == 3"), 8);
    for test in [
        "count([6 / A]) == 1",
        "not second(6 % A, B) == 2",
        "guarded(A, B)",
        "(6 / G).shape == [2, 2]",
        "{ x: 2 ^ A, y: B }.y == 0",
        "[6 / A] != [1, 2]",
        "A == 0 or count([6 / A, 6 / B]) == 2",
        "not (A != 0 and [6 / A, B].nth(2) == 0)",
        "if A == 0 then second(6 / B, true) else if C == 0 then true else second(6 / C, false)",
        "second([A == 0, 6 / A == 3], B == 0)",
    ] {
        assert!((1..ALL_GRIDS).contains(&assert_right(test)), "{test}");
    }
}

#[test]
fn a_division_by_a_cell_is_about_the_grid_that_takes_the_constraint() {
    for test in [
        "not G.transpose().satisfies(6 / cell(1, 2) == 3)",
        "not meets(G.transpose(), 6 / cell(1, 2) == 3)",
        "meets(G.transpose(), [6 / cell(1, 2), cell(1, 1)].nth(2) == 0)",
        "all([G.mirror().satisfies(rule) for rule in [6 / cell(1, 1) == 3]])",
    ] {
        assert!((1..ALL_GRIDS).contains(&assert_right(test)), "{test}");
    }

    let named = "let a = [6 / cell(1), 1].nth(2)";
    let count = "grids(shape: [2], values: 0..2, require: cell(2) == a).count()";
    assert_eq!(spelt(&evaluate_after(named, count).unwrap()), "2");

    let rules = "let rules = [6 / cell(1) == 3, cell(1) == 0]";
    let counts =
        "[grids(shape: [1], values: 0..2, require: rule).count() for rule in rules]";
    assert_eq!(spelt(&evaluate_after(rules, counts).unwrap()), "[1, 1]");
}

#[test]
fn a_constraint_on_lines_alone_may_stand_in_a_text() {
    let text = evaluate("\"{not distinct(rows)}\"").unwrap();
    assert_eq!(text.as_text(), Some("not (distinct(rows))"));
}
