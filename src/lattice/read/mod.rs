//! Reads grids from text or CSV. `rows` finds the rows, and this file finds their shape.

mod rows;
#[cfg(test)]
mod tests;

use super::{Grid, Shape};
use crate::fault::{Code, Fault, Result};
use crate::text::commonest;
use crate::words::counted;
use rows::{Blanks, EmptyFields, Rows, holds_several_lists};

/// The kind of grid that a text should hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Square,
    Cube,
    /// Two sides, or three if the rows come in blocks.
    Any,
}

impl Expected {
    fn noun(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Cube => "cube",
            Self::Any => "grid",
        }
    }

    fn of_order(self, order: usize) -> Shape {
        match self {
            Self::Cube => Shape::cube(order),
            Self::Square | Self::Any => Shape::square(order),
        }
    }
}

/// One grid. A blank is `.`, `_`, an empty field, or the word `blank`. A cube may have
/// its planes side by side.
///
/// Empty fields also pad tables. They count as padding if a full square or cube is left
/// without them, unless `blank` is the empty text.
pub fn read_grid(text: &str, wanted: Expected, blank: Option<&str>) -> Result<Grid> {
    let blanks = Blanks::with_word(blank)?;
    let with_empty_blanks =
        || one_grid(Rows::read(text, blanks, EmptyFields::Blank)?, wanted);
    if blank == Some("") {
        return with_empty_blanks();
    }

    let Ok(rows) = Rows::read(text, blanks, EmptyFields::Padding) else {
        return with_empty_blanks();
    };
    let is_full = !rows.has_blank_marks;
    match one_grid(rows, wanted) {
        Ok(grid) if is_full && (grid.shape.is_square() || grid.shape.is_cube()) => {
            Ok(grid)
        }
        // The shape that was asked for confirms the padding, if nothing else fits it.
        Ok(grid) if wanted != Expected::Any => with_empty_blanks().or(Ok(grid)),
        _ => with_empty_blanks(),
    }
}

/// Squares or cubes without blanks: their shape, and all their cells one after another.
pub fn read_grids(text: &str, wanted: Expected) -> Result<(Shape, Vec<i64>)> {
    let rows = Rows::read(text, Blanks::Refused, EmptyFields::Padding)?;
    let length = row_length(&rows, wanted)?;
    let shape = stated_shape(&rows, wanted)?.unwrap_or(wanted.of_order(length));
    if !rows.numbers.len().is_multiple_of(shape.cells()) {
        return Err(wrong_row_count(&rows, shape, length));
    }
    Ok((shape, rows.numbers))
}

fn one_grid(rows: Rows, wanted: Expected) -> Result<Grid> {
    let length = row_length(&rows, wanted)?;
    let count = rows.rows.len();
    let shape = match stated_shape(&rows, wanted)? {
        Some(shape) => shape,
        None if wanted == Expected::Any => shape_of_blocks(&rows, length)?,
        None if wanted == Expected::Cube && count.checked_pow(2) == Some(length) => {
            return Ok(side_by_side(&rows, count));
        }
        None => wanted.of_order(length),
    };
    if rows.numbers.len() != shape.cells() {
        return Err(wrong_row_count(&rows, shape, length));
    }
    Ok(Grid::with_blanks(
        shape,
        (0..shape.cells()).map(|cell| rows.value(cell)),
    ))
}

/// A cube from a text in which each line holds one row of every plane.
fn side_by_side(rows: &Rows, order: usize) -> Grid {
    let shape = Shape::cube(order);
    let value = |cell: usize| {
        let [plane, row, column] = [0, 1, 2].map(|axis| shape.coordinate(cell, axis));
        rows.value((row * order + plane) * order + column)
    };
    Grid::with_blanks(shape, (0..shape.cells()).map(value))
}

/// The length that every row has.
fn row_length(rows: &Rows, wanted: Expected) -> Result<usize> {
    let stated = rows.header.as_ref().map(|(header, _)| header.cells());
    let usual = || commonest(rows.rows.iter().map(|row| row.length));
    let Some(length) = stated.or_else(usual) else {
        return Err(Fault::text(
            format!("this text holds no {}", wanted.noun()),
            "write a line of numbers for each row",
        ));
    };

    if let Some(row) = rows.rows.iter().find(|row| row.length != length) {
        let noun = if rows.has_blanks() { "cell" } else { "number" };
        let found = counted(row.length, noun);
        let fault = Fault::text(
            format!("this row has {found}, but the others have {length}"),
            "make every row equally long; start a remark with `#`",
        );
        return Err(fault.at(row.line.range(), "this row"));
    }
    Ok(length)
}

/// The shape that a header states, if there is one.
fn stated_shape(rows: &Rows, wanted: Expected) -> Result<Option<Shape>> {
    let Some((header, line)) = &rows.header else {
        return Ok(None);
    };
    let shape = Shape::new(&header.size)?;
    if wanted == Expected::Any || shape == wanted.of_order(shape.width()) {
        return Ok(Some(shape));
    }
    let fault = Fault::text(
        format!("this table does not hold {}s", wanted.noun()),
        "read a header that starts with r1c1 with `squares`, and p1r1c1 with `cubes`",
    );
    Err(fault.at(line.range(), "its header"))
}

/// The shape that the rows have by themselves, with a plane for each block of them.
fn shape_of_blocks(rows: &Rows, length: usize) -> Result<Shape> {
    // With no shape to hold the text to, a row mistaken for a label would go unnoticed.
    if let Some(label) = rows.doubtful_labels.iter().find(|label| label.length == length)
    {
        let fault = Fault::new(
            Code::AmbiguousText,
            "this line may be a label, or a row with words in it",
            "start a remark with `#`, or name the word for an empty cell with `blank:`",
        );
        return Err(fault.at(label.line.range(), "this line"));
    }

    if let Some(row) = rows.rows.iter().find(|row| holds_several_lists(row.line)) {
        let fault = Fault::new(
            Code::AmbiguousText,
            "this line may be one row, or several",
            "put each row on a line of its own, or give the lists without quotes",
        );
        return Err(fault.at(row.line.range(), "this line"));
    }

    let blocks: Vec<_> = rows.rows.chunk_by(|_, next| !next.opens_block).collect();
    let height = commonest(blocks.iter().map(|block| block.len())).unwrap_or(0);
    if let Some(block) = blocks.iter().find(|block| block.len() != height) {
        let found = counted(block.len(), "row");
        let fault = Fault::text(
            format!("this block has {found}, but the others have {height}"),
            "an empty line or a label starts a plane; give every plane as many rows, \
             or take those lines out",
        );
        return Err(fault.at(block[0].line.range(), "its first row"));
    }

    if blocks.len() > 1 || rows.names_a_plane {
        Shape::new(&[blocks.len(), height, length])
    } else {
        Shape::new(&[height, length])
    }
}

fn wrong_row_count(rows: &Rows, shape: Shape, length: usize) -> Fault {
    let message = format!(
        "{} has {}, but this text has {}",
        shape.singular(),
        counted(shape.cells() / length, "row"),
        counted(rows.rows.len(), "row")
    );
    let holds_several = rows.numbers.len().is_multiple_of(shape.cells());
    let hint = if holds_several && (shape.is_square() || shape.is_cube()) {
        format!("to read several, use `{}s(…)`", shape.noun())
    } else {
        "look for a missing or a spare row".into()
    };
    let last = rows.rows.last().map_or(0..0, |row| row.line.range());
    Fault::text(message, hint).at(last, "the last row")
}
