//! Whether two values are equal.

use super::value::{Meaning, Value};
use crate::control::Control;
use crate::diagnostic::Diagnostic;
use crate::fault::{Code, Result};
use crate::render::cells::Cells;

/// Two kinds that cannot be compared.
pub type Kinds = [&'static str; 2];

pub fn mismatch([left, right]: Kinds) -> Diagnostic {
    let either = |kind: &str| left == kind || right == kind;
    let hint = match () {
        () if either("a collection") && either("a number") => {
            "compare its size instead: `.count()`"
        }
        () if either("a collection") => {
            "take a member with `.first()`, or make a list with `[m for m in …]`"
        }
        () if either("a list") && either("a number") => {
            "compare its length instead: `count(…)`"
        }
        () if either("text") && either("a tiling") => {
            "read the text with `tiling(…)`, or compare it with `.input()`"
        }
        () if either("text") && either("a square's colour") => {
            "write `black` or `white` without quotes"
        }
        () if either("text") => {
            "read the text first, with `picture(…)`, `sudoku(…)`, `square(…)` or `cube(…)`; a number has no quotes"
        }
        () if either("a cell") => "compare a cell with a number, or with another cell",
        () if either("a constraint") => {
            "test a grid against a constraint with `grid.satisfies(…)`"
        }
        () => "compare two things of one kind",
    };
    Diagnostic::new(
        Code::WrongKind,
        format!("{left} cannot be compared with {right}"),
        hint,
    )
}

impl Value {
    /// The cells of a picture, a sudoku, a square or a cube.
    pub fn table(&self) -> Option<Cells<'_>> {
        match self.content() {
            Self::Sudoku(sudoku) => Some(Cells::Sudoku(&sudoku.grid)),
            Self::Grid(grid) => Some(Cells::Grid(grid)),
            other => other.picture().map(|picture| Cells::Picture(picture)),
        }
    }
}

/// Two tables of numbers with as many dimensions: sudokus and squares, or cubes.
pub fn number_tables<'a>(left: &'a Value, right: &'a Value) -> Option<[Cells<'a>; 2]> {
    let [a, b] = [left, right]
        .map(|value| value.table().filter(|table| !matches!(table, Cells::Picture(_))));
    Some([a?, b?]).filter(|[a, b]| a.size().len() == b.size().len())
}

/// The cells in which two tables of one size differ, each as its position from 0 and its two values.
pub fn differing_cells(
    [a, b]: [Cells<'_>; 2],
) -> impl Iterator<Item = (Vec<usize>, [Option<i64>; 2])> + Clone {
    let size = a.size();
    let (side, is_cube) = (size[0], size.len() == 3);
    let cells = (0..size.iter().product::<usize>() / side)
        .flat_map(move |row| (0..side).map(move |column| (row, column)));
    cells
        .filter(move |&(row, column)| a.cell(row, column) != b.cell(row, column))
        .map(move |(row, column)| {
            (
                [row / side, row % side, column][usize::from(!is_cube)..].to_vec(),
                [a.cell(row, column), b.cell(row, column)],
            )
        })
}

pub fn equal(
    left: &Value,
    right: &Value,
    control: &Control,
) -> Result<Result<bool, Kinds>> {
    if let Some((a, b)) = left.picture().zip(right.picture()) {
        return Ok(Ok(a == b));
    }
    Ok(Ok(match (left.content(), right.content()) {
        (Value::Integer(a), Value::Integer(b)) => a == b,
        (Value::Length(a), Value::Length(b)) => a.ticks == b.ticks,
        (Value::Truth(a), Value::Truth(b)) => a.holds == b.holds,
        (Value::Text(a), Value::Text(b)) => a.span.text() == b.span.text(),
        (Value::Relation(a), Value::Relation(b)) => a == b,
        (Value::Sudoku(a), Value::Sudoku(b)) => a.grid.cells == b.grid.cells,
        (Value::Collection(a), Value::Collection(b)) => {
            a.collection.mismatch(&b.collection, control)?.is_none()
        }
        (Value::Term(a), Value::Term(b))
            if left.kind() == right.kind()
                && !matches!(a.meaning, Meaning::Constraint(_)) =>
        {
            a.spelling == b.spelling
        }
        (Value::List(a), Value::List(b)) => {
            let mut all_equal = a.len() == b.len();
            for (a, b) in a.iter().zip(b.iter()) {
                control.check()?;
                match equal(&a, &b, control)? {
                    Ok(is_equal) => all_equal &= is_equal,
                    Err(kinds) => return Ok(Err(kinds)),
                }
            }
            all_equal
        }
        _ => match number_tables(left, right) {
            Some([a, b]) => {
                a.size() == b.size() && differing_cells([a, b]).next().is_none()
            }
            None => return Ok(Err([left.kind(), right.kind()])),
        },
    }))
}
