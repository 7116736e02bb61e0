//! Holds a search to plain filtering: the same test, run on each known grid in turn.
//!
//! A test is written with `A`, `B`, `C` and `D` for the cells of a square of order 2, and
//! with `G` for the square.

use crate::base::diagnostic::Diagnostic;
use crate::eval::output::spelt;
use crate::testing::evaluate_after;

pub const VALUES: [i64; 3] = [-1, 0, 2];
pub const ALL_GRIDS: usize = 81;

/// The functions that a test may call.
pub const FUNCTIONS: &str = "
    let second(x, y) = y
    let guarded(x, y) {
      let quotient = 6 / x
      x == 0 or quotient < y
    }
    let meets(g, rule) = g.satisfies(rule)";

/// How the cells of the sought grid are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    This,
    Cell,
    Mixed,
    /// With `cell`, in a `let` above the search.
    Named,
}

pub const SPELLINGS: [Spelling; 4] = [
    Spelling::This,
    Spelling::Cell,
    Spelling::Mixed,
    Spelling::Named,
];

fn with_cells(test: &str, [a, b, c, d]: &[String; 4]) -> String {
    let mut code = String::new();
    for piece in test.split_inclusive(|c: char| !c.is_alphabetic()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        code += &match word {
            "A" => a.clone(),
            "B" => b.clone(),
            "C" => c.clone(),
            "D" => d.clone(),
            "G" if d.starts_with("this") && a.starts_with("this") => "this".into(),
            "G" => format!("grid([[{a}, {b}], [{c}, {d}]])"),
            _ => word.into(),
        };
        code += &piece[word.len()..];
    }
    code
}

pub fn with_numbers(test: &str, numbers: [i64; 4]) -> String {
    with_cells(test, &numbers.map(|number| format!("({number})")))
}

pub fn with_this(test: &str) -> String {
    with_cells(
        test,
        &["1, 1", "1, 2", "2, 1", "2, 2"].map(|at| format!("this.at({at})")),
    )
}

/// The cells of each grid on which the test gives true without an error.
pub fn filtered(test: &str) -> Vec<[i64; 4]> {
    let grid = |index: usize| [27, 9, 3, 1].map(|step| VALUES[index / step % 3]);
    // To parse the functions again for each grid is slow, so that is done only if they are called.
    let calls_one = ["second", "guarded", "meets"].iter().any(|name| test.contains(name));
    let functions = if calls_one { FUNCTIONS } else { "" };
    let passes = |numbers: &[i64; 4]| {
        let code = with_numbers(&format!("G.satisfies({test})"), *numbers);
        evaluate_after(functions, &code).is_ok_and(|value| spelt(&value) == "true")
    };
    (0..ALL_GRIDS).map(grid).filter(passes).collect()
}

/// The count and the members of the search, as text.
pub fn sought(test: &str, spelling: Spelling) -> Result<String, Diagnostic> {
    let [first, last] = match spelling {
        Spelling::This => ["this.at"; 2],
        Spelling::Cell | Spelling::Named => ["cell"; 2],
        Spelling::Mixed => ["cell", "this.at"],
    };
    let cells = [(first, 1, 1), (last, 1, 2), (first, 2, 1), (last, 2, 2)];
    let code = with_cells(test, &cells.map(|(word, r, c)| format!("{word}({r}, {c})")));
    let (binding, rule) = match spelling {
        Spelling::Named => (format!("let rule = {code}"), "rule".into()),
        _ => (String::new(), code),
    };
    let script = format!(
        "{FUNCTIONS}\n{binding}
         let found = squares(order: 2, values: {VALUES:?}, require: {rule})"
    );
    let answer = evaluate_after(&script, "[found.count(), [values(g) for g in found]]")?;
    Ok(spelt(&answer))
}

pub fn as_answer(members: &[[i64; 4]]) -> String {
    format!("[{}, {members:?}]", members.len())
}

/// Asserts that the search gives what filtering gives, however its cells are written.
/// Returns the number of members.
#[track_caller]
pub fn assert_right(test: &str) -> usize {
    let members = filtered(test);
    for spelling in SPELLINGS {
        let found = sought(test, spelling).map_err(|error| error.message);
        assert_eq!(found, Ok(as_answer(&members)), "{spelling:?}: {test}");
    }
    members.len()
}
