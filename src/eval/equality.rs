//! Whether two values are equal.

use super::value::{Known, List, Record, Value, values_of};
use crate::base::control::Control;
use crate::base::fault::{Fault, Result, fault};
use crate::render::cells::Cells;

pub const WHOLE_NUMBERS_ONLY: &str =
    "a constraint works with whole numbers; multiply both its sides until they are whole";
pub const SMALL_NUMBERS_ONLY: &str = "a constraint works with numbers of up to 31 digits";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Equality {
    Equal,
    Unequal,
    /// The two values, or two parts of them, are of these kinds, which `==` does not mix.
    Incomparable([&'static str; 2]),
}

impl From<bool> for Equality {
    fn from(is_equal: bool) -> Self {
        if is_equal { Self::Equal } else { Self::Unequal }
    }
}

pub fn equality(left: Known, right: Known, control: &Control) -> Result<Equality> {
    of_known_values(left.get(), right.get(), control)
}

/// Whether a list has an item. A list may mix kinds, but it is an error if it has items
/// and none can be compared with `wanted`.
pub fn has_item(list: Known<List>, wanted: Known, control: &Control) -> Result<bool> {
    let mut has_its_kind = false;
    let mut incomparable_kinds = None;
    for item in list.get().iter() {
        match of_known_values(&item, wanted.get(), control)? {
            Equality::Equal => return Ok(true),
            Equality::Unequal => has_its_kind = true,
            Equality::Incomparable(kinds) => incomparable_kinds = Some(kinds),
        }
    }
    match incomparable_kinds {
        Some(kinds) if !has_its_kind => Err(incomparable(kinds).in_field("part")),
        _ => Ok(false),
    }
}

fn of_known_values(left: &Value, right: &Value, control: &Control) -> Result<Equality> {
    let number = |value: &Value| value.as_compared().as_number();
    if let (Some(a), Some(b)) = (number(left), number(right)) {
        return Ok(a.order(&b).is_eq().into());
    }
    let is_number = |value: &Value| number(value).is_some();
    if left.is_blank() && is_number(right) || is_number(left) && right.is_blank() {
        return Ok(Equality::Unequal);
    }
    let is_equal = match (left.content(), right.content()) {
        (Value::Length(a), Value::Length(b)) => a.ticks == b.ticks,
        (Value::Truth(a), Value::Truth(b)) => a.holds == b.holds,
        (Value::Text(a), Value::Text(b)) => a.composed() == b.composed(),
        (Value::Drawing(a), Value::Drawing(b)) => a == b,
        (Value::Relation(a), Value::Relation(b)) => a == b,
        (Value::List(a), Value::List(b)) => return list_equality(a, b, control),
        (Value::Record(a), Value::Record(b)) => return record_equality(a, b, control),
        (Value::Collection(a), Value::Collection(b)) => {
            a.collection.mismatch(&b.collection, control)?.is_none()
        }
        (Value::Term(a), Value::Term(b)) if left.kind() == right.kind() => {
            a.spelling == b.spelling
        }
        _ => match comparable_cells(left, right) {
            Some(both) => have_equal_cells(both),
            None => return Ok(Equality::Incomparable([left.kind(), right.kind()])),
        },
    };
    Ok(is_equal.into())
}

fn list_equality(a: &List, b: &List, control: &Control) -> Result<Equality> {
    all_pairs(a.iter().zip(b.iter()), a.len() == b.len(), control)
}

fn record_equality(a: &Record, b: &Record, control: &Control) -> Result<Equality> {
    let Some(others) = b.values_for(a.names()) else {
        return Ok(Equality::Unequal);
    };
    let pairs = a.fields().zip(others).map(|((_, a), b)| (a.clone(), b.clone()));
    all_pairs(pairs, true, control)
}

/// Compares every pair, even after one differs, so that incomparable kinds are reported.
fn all_pairs(
    pairs: impl Iterator<Item = (Value, Value)>,
    have_equal_lengths: bool,
    control: &Control,
) -> Result<Equality> {
    let mut whole = Equality::from(have_equal_lengths);
    for (a, b) in pairs {
        control.check()?;
        match of_known_values(&a, &b, control)? {
            Equality::Equal => {}
            Equality::Unequal => whole = Equality::Unequal,
            incomparable => return Ok(incomparable),
        }
    }
    Ok(whole)
}

/// Whatever has cells can be compared with anything else that has.
pub fn comparable_cells<'a>(left: &'a Value, right: &'a Value) -> Option<[Cells<'a>; 2]> {
    Some([left.cells()?, right.cells()?])
}

fn have_equal_cells(both: [Cells; 2]) -> bool {
    match both {
        [Cells::Picture(a), Cells::Picture(b)] => a == b,
        [Cells::Sudoku(a), Cells::Sudoku(b)] => a.cells == b.cells,
        [Cells::Grid(a), Cells::Grid(b)] => a == b,
        [a, b] => a.size() == b.size() && differing_cells(both).next().is_none(),
    }
}

/// Each cell in which two grids of one shape differ: its index, and its two values.
pub fn differing_cells(
    [a, b]: [Cells<'_>; 2],
) -> impl Iterator<Item = (usize, [Option<i64>; 2])> {
    let pairs = values_of(a).zip(values_of(b)).map(|(a, b)| [a, b]);
    pairs.enumerate().filter(|(_, [a, b])| a != b)
}

pub fn incomparable([left, right]: [&str; 2]) -> Fault {
    let either = |kind: &str| left == kind || right == kind;
    let is_grid = ["a grid", "a square", "a cube"].into_iter().any(either);
    let is_unknown = either("a cell") || either("an unknown number");
    let hint = if either("a tiling of tiles") {
        "tiles have no squares to compare; compare the `.pattern` and the `.elements`"
    } else if either("a collection") && either("a number") {
        "compare its size instead: `.count()`"
    } else if either("a collection") {
        "take a member with `.first()`, or make a list with `[m for m in …]`"
    } else if either("a list") && either("a number") {
        "compare its length instead: `count(…)`"
    } else if either("text") && (either("a number") || either("a decimal")) {
        "read the text as a number with `number(…)`; every field of a table is text"
    } else if either("text") && either("a tiling") {
        "read the text with `tiling(…)`, or compare it with `.input()`"
    } else if either("text") && either("a square's colour") {
        "write `black` or `white` without quotes"
    } else if either("text") && either("a blank") {
        "only a grid has blanks; an empty field of a table is the text `\"\"`"
    } else if either("text") && either("a record") {
        "compare one of its fields; in a table, take that from each row: \
         `[item.FIELD for item in …]`"
    } else if either("text") && either("a list") {
        "to look for the text in the list, write `contains(LIST, TEXT)`"
    } else if either("text") && either("a choice principle") {
        "write the principle without quotes, as in `vertidub`"
    } else if either("text") && either("true or false") {
        "write `true` or `false` without quotes"
    } else if either("text") && (is_grid || either("a picture") || either("a sudoku")) {
        "read the text first, with `picture(…)`, `sudoku(…)`, `square(…)` or `cube(…)`"
    } else if either("text") {
        "to compare both as text, put the other in quotes and braces: `\"{…}\"`"
    } else if either("a list") && is_grid {
        "make a grid of the list with `grid(…)`"
    } else if is_unknown && either("a decimal") {
        WHOLE_NUMBERS_ONLY
    } else if is_unknown && either("a very large number") {
        SMALL_NUMBERS_ONLY
    } else if either("an unknown grid") {
        "compare it with a grid, or take its cells out with `.at(…)` or `values(…)`"
    } else if is_unknown {
        "compare a cell with a number, or with another cell"
    } else if either("a constraint") {
        "test a grid against a constraint with `grid.satisfies(…)`"
    } else {
        "compare two things of one kind"
    };
    fault!(WrongKind, "{left} cannot be compared with {right}";
        hint: "{hint}")
}
