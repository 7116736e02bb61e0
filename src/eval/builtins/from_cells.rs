//! Converts nested lists or a grid to a picture or a sudoku, if the cells allow it.

use super::nested::grid_of;
use crate::base::fault::{Result, bail};
use crate::base::limits::PICTURE_SIDE;
use crate::eval::value::Value;
use crate::grid::{Expected, Grid, Shape};
use crate::sudoku::{Boxes, Sudoku};
use crate::tiling::Picture;

pub fn require_shape(expected: Expected, shape: Shape) -> Result<()> {
    let (fits, noun, sides) = match expected {
        Expected::Square => (shape.is_square(), "square", "two"),
        Expected::Cube => (shape.is_cube(), "cube", "three"),
        Expected::Any => return Ok(()),
    };
    if fits {
        return Ok(());
    }
    bail!(BadValue, "a {noun} has {sides} equal sides, but this has {:?}", shape.sides();
        hint: "make the sides equal; `grid(…)` takes any shape")
}

/// A blank is a doubtful square.
pub fn picture_of(data: &Value) -> Result<Picture> {
    let grid = grid_of(data)?;
    let &[height, width] = grid.shape.sides() else {
        bail!(BadValue, "a picture has two sides, but this has {:?}", grid.shape.sides();
            hint: "give a list of rows, each a list of 1 and 0");
    };
    PICTURE_SIDE.admit(height.max(width))?;

    let mut numbers = grid
        .values()
        .enumerate()
        .filter_map(|(cell, number)| Some((cell, number?)));
    if let Some((cell, number)) = numbers.find(|(_, number)| !matches!(number, 0 | 1)) {
        bail!(BadValue, "square {} is {number}, which is no colour", grid.shape.name_of(cell);
            hint: "use 1 for black and 0 for white");
    }
    Ok(Picture::from_colours([height, width], |row, column| {
        grid.cell(row * width + column).map(|number| number == 1)
    }))
}

/// The value 0 counts as a blank, as it does in a sudoku's text.
pub fn sudoku_of(data: &Value, boxes: Option<Boxes>) -> Result<Sudoku> {
    let grid = grid_of(data)?;
    require_shape(Expected::Square, grid.shape)?;
    let side = grid.shape.width();
    let boxes = match (boxes, data) {
        (Some(boxes), _) => boxes,
        (None, Value::Sudoku(sudoku)) => sudoku.grid.boxes,
        (None, _) => Boxes::for_side(side),
    };
    if boxes.side() != side {
        bail!(BadValue, "boxes of {} × {} do not fit a grid of order {side}",
            boxes.height, boxes.width;
            hint: "use a height and a width whose product is {side}");
    }
    // Without the highest value, a 0 beside real blanks may well be a clue.
    let holds = |number: usize| grid.values().any(|value| value == Some(number as i64));
    let has_both = grid.has_blanks() && holds(0) && !holds(side);
    if has_both || counts_from_zero(&grid) {
        let held = match has_both {
            true => "both blanks and the value 0".into(),
            false => format!("the values 0 to {}", side - 1),
        };
        bail!(AmbiguousText, "this holds {held}, and in a sudoku 0 is a blank";
            hint: "if 0 is a value, add 1 to the square first; if it is a blank, say so: \
                `square(…, blank: 0)`");
    }

    let mut cells = Vec::with_capacity(side * side);
    for (cell, value) in grid.values().enumerate() {
        let value = value.unwrap_or(0);
        if !(0..=side as i64).contains(&value) {
            let name = grid.shape.name_of(cell);
            bail!(BadValue,
                "{value} at {name} does not belong in a {side} × {side} sudoku";
                hint: "use 1 to {side}, or `blank`");
        }
        cells.push(value as u16);
    }
    Ok(Sudoku { boxes, cells })
}

/// Whether the grid seems to be a full sudoku of the values 0 to n - 1: it has no blanks,
/// and every row has one 0 and no n.
fn counts_from_zero(grid: &Grid) -> bool {
    let side = grid.shape.width();
    let has_zero_for_highest = |row: &[i64]| {
        row.iter().filter(|&&value| value == 0).count() == 1
            && !row.contains(&(side as i64))
    };
    grid.numbers()
        .is_ok_and(|numbers| numbers.chunks(side).all(has_zero_for_highest))
}
