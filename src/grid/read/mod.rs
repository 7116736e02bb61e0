//! Reads grids of numbers from text. `blocks` finds the rows, and this file their shape.

mod blocks;
mod numbers;
mod packing;
mod rows;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::{Grid, Shape};
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::words::counted;
use crate::read::layout::two_readings;
use crate::read::{Header, commonest};
use blocks::read_rows;
use numbers::{CellKind, NumberAlphabet};
use rows::{NumberRows, RowPlace};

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
    let alphabet = NumberAlphabet::new(wanted, blank)?;
    let rows = read_rows(text, alphabet)?;
    if !rows.has(CellKind::Empty) {
        return one_grid(rows, wanted);
    }
    if alphabet.keeps_empty_fields() || rows.header.is_some() {
        return one_grid(rows.with_empty_blanks(), wanted);
    }

    // Rows without their blanks must not pass for a whole grid on one line.
    let unpadded = rows
        .without_padding(true)
        .ok()
        .filter(|rows| rows.places.len() > 1 || rows.numbers.len() == 1);
    let unpadded = unpadded.and_then(|rows| one_grid(rows, wanted).ok());
    match unpadded {
        Some(grid)
            if !rows.has(CellKind::Mark)
                && (grid.shape.is_square() || grid.shape.is_cube()) =>
        {
            Ok(grid)
        }
        // Empty fields are padding after all if, as blanks, they do not fit the shape.
        Some(grid) if wanted != Expected::Any => {
            with_empty_blanks(&rows, wanted).or(Ok(grid))
        }
        _ => with_empty_blanks(&rows, wanted),
    }
}

/// Reads empty fields as blanks. Empty margins count too, if the shape needs them.
fn with_empty_blanks(rows: &NumberRows, wanted: Expected) -> Result<Grid> {
    let whole = one_grid(rows.with_empty_blanks(), wanted);
    let inner = one_grid(rows.without_margins().with_empty_blanks(), wanted);

    let has_margin = rows.used_range().iter().all(|used| used.start > 0);
    match (whole, inner) {
        (Ok(whole), Ok(inner)) if has_margin => {
            let readings = [
                inner.shape.singular() + " in a margin",
                whole.shape.singular(),
            ];
            let hint = "take the margin out, or keep it as blanks with `blank: \"\"`";
            let fault = two_readings("this", [&readings[0], &readings[1]], hint);
            Err(fault.at(rows.places[0].line.clone(), "this row is empty"))
        }
        (Err(_), Ok(inner)) => Ok(inner),
        (whole, _) => whole,
    }
}

/// Grids without blanks: their shape, and all their cells one after another. Where any
/// shape will do, each block of rows is a grid, unless the text or the caller has
/// `stated` a shape.
pub fn read_grids(
    text: &str,
    wanted: Expected,
    stated: Option<Shape>,
) -> Result<(Shape, Vec<i64>)> {
    let mut rows = read_rows(text, NumberAlphabet::new(wanted, None)?)?;
    if rows.has(CellKind::Empty) {
        rows = rows.without_padding(false)?;
    }
    if let Some((row, _)) = rows
        .each()
        .find(|(_, cells)| rows.kinds[cells.clone()].contains(&CellKind::Mark))
    {
        bail!(BadText, "a member of a collection cannot have a blank";
            hint: "fill it in, or read one grid with `{}(…)`", wanted.noun();
            at(row.line.clone(), "this row has one"));
    }

    let mut shape = shape_of(&mut rows, wanted)?;
    if wanted == Expected::Any {
        shape = shape_of_members(&rows, shape, stated)?;
    } else if rows.places.first().is_some_and(|row| row.length < shape.cells()) {
        require_whole_blocks(&rows, shape)?;
    }
    if !rows.numbers.len().is_multiple_of(shape.cells()) {
        return Err(wrong_row_count(&rows, shape));
    }
    Ok((shape, rows.numbers))
}

fn one_grid(mut rows: NumberRows, wanted: Expected) -> Result<Grid> {
    let order = rows.places.len();
    let is_side_by_side = wanted == Expected::Cube
        && rows.header.is_none()
        && rows.row_length()? == order.checked_pow(2);
    if is_side_by_side {
        return Ok(side_by_side(&rows, order));
    }

    let mut shape = shape_of(&mut rows, wanted)?;
    let planes = rows.blocks().count();
    if wanted == Expected::Any
        && rows.header.is_none()
        && (planes > 1 || rows.names_a_plane)
    {
        shape = Shape::new(&[planes, shape.height(), shape.width()])?;
    }
    if rows.numbers.len() != shape.cells() {
        return Err(wrong_row_count(&rows, shape));
    }
    Ok(rows.to_grid(shape, |cell| cell))
}

/// A cube from a text in which each line holds one row of every plane.
fn side_by_side(rows: &NumberRows, order: usize) -> Grid {
    let shape = Shape::cube(order);
    rows.to_grid(shape, |cell| {
        let [plane, row, column] = [0, 1, 2].map(|axis| shape.coordinate(cell, axis));
        (row * order + plane) * order + column
    })
}

/// The shape of each grid in the rows, or of each block where any shape will do. Digits
/// that run together are parted on the way.
fn shape_of(rows: &mut NumberRows, wanted: Expected) -> Result<Shape> {
    let Some(words) = rows.row_length()? else {
        bail!(BadText, "this text holds no {}", wanted.noun();
            hint: "write a line of numbers for each row");
    };
    if let Some((header, place)) = &rows.header {
        return stated_shape(header, place.clone(), wanted);
    }

    packing::unpack_digits(rows, words, wanted)?;
    let length = rows.places[0].length;
    if wanted == Expected::Any {
        return shape_of_blocks(rows, length);
    }
    if words > 1 && length > words {
        // Each word was a row.
        return Ok(wanted.of_order(length / words));
    }
    let flat = packing::shape_of_each_row(rows, length, wanted)?;
    Ok(flat.unwrap_or(wanted.of_order(length)))
}

fn stated_shape(header: &Header, place: Range<usize>, wanted: Expected) -> Result<Shape> {
    let shape = Shape::new(&header.size)?;
    if wanted == Expected::Any || shape == wanted.of_order(shape.width()) {
        return Ok(shape);
    }
    bail!(BadText, "this holds {}, and no {}s", shape.plural(), wanted.noun();
        hint: "read squares with `squares`, cubes with `cubes`, and any shape with \
            `grids`";
        at(place, "as this says"))
}

/// The height and the width that all the blocks have.
fn shape_of_blocks(rows: &NumberRows, length: usize) -> Result<Shape> {
    // With no shape to hold the text to, a row mistaken for a title would go unnoticed.
    if let Some((place, _)) = rows
        .doubtful_titles
        .iter()
        .find(|(_, words)| *words <= length && 2 * words > length)
    {
        let hint =
            "start a remark with `#`, or name the word for an empty cell with `blank:`";
        let fault =
            two_readings("this line", ["a label", "a row with words in it"], hint);
        return Err(fault.at(place.clone(), "this line"));
    }

    let height = commonest(rows.blocks().map(<[_]>::len)).unwrap_or(0);
    if let Some(block) = rows.blocks().find(|block| block.len() != height) {
        return Err(uneven_block(block, height));
    }
    Shape::new(&[height, length])
}

/// The shape of the grids in a list whose header or blocks have the shape `found`.
fn shape_of_members(
    rows: &NumberRows,
    found: Shape,
    stated: Option<Shape>,
) -> Result<Shape> {
    let place = rows.places.first().map_or(0..0, |row| row.line.clone());
    let Some(stated) = stated else {
        // Wider gaps part the members of a list where narrower ones part their planes.
        let gaps: Vec<usize> = rows.blocks().skip(1).map(|it| it[0].gap_above).collect();
        let has_planes = rows.names_a_plane || gaps.iter().any(|&gap| gap != gaps[0]);
        if has_planes && rows.header.is_none() {
            let hint = "give the sides of each grid as `shape:`";
            let fault = two_readings("each block", ["a grid", "a plane of one"], hint);
            return Err(fault.at(place, "the first starts here"));
        }
        return Ok(found);
    };

    let is_cut_into_planes =
        stated.width() == found.width() && found.height().is_multiple_of(stated.height());
    let fits = match rows.header {
        Some(_) => stated == found,
        None => is_cut_into_planes || stated.cells() == found.width(),
    };
    if !fits {
        bail!(BadText, "this text holds {}, and no {}", found.plural(), stated.plural();
            hint: "correct `shape:`, or leave it out"; at(place, "here"));
    }
    Ok(stated)
}

/// Refuses uneven blocks in a list. A row that is missing from one block and spare in
/// another would shift all the grids between them.
fn require_whole_blocks(rows: &NumberRows, shape: Shape) -> Result<()> {
    let order = shape.width();
    let Some(uneven) = rows.blocks().find(|block| !block.len().is_multiple_of(order))
    else {
        return Ok(());
    };
    let is_one_block = uneven.len() == rows.places.len();
    if is_one_block || rows.numbers.len() == shape.cells() {
        return Ok(());
    }

    // Short blocks are joined if all are equally long, or make Latin or magic grids.
    let mut rows_before = 0;
    let straddles = rows.blocks().any(|block| {
        let within = rows_before % order;
        rows_before += block.len();
        within > 0 && within + block.len() > order
    });
    let are_alike = rows.blocks().all(|block| block.len() == uneven.len());
    let is_whole = rows.numbers.len().is_multiple_of(shape.cells());
    if !straddles
        && is_whole
        && (are_alike || packing::are_balanced(&rows.numbers, shape))
    {
        return Ok(());
    }
    Err(uneven_block(uneven, order))
}

fn uneven_block(block: &[RowPlace], height: usize) -> Fault {
    let found = counted(block.len(), "row");
    fault!(BadText, "this block has {found}, but it should have {height}";
        hint: "an empty line or a label starts a block; give every block as many rows, \
            or take those lines out";
        at(block[0].line.clone(), "its first row"))
}

fn wrong_row_count(rows: &NumberRows, shape: Shape) -> Fault {
    let length = rows.places.first().map_or(shape.cells(), |row| row.length);
    let grids = rows.numbers.len() / shape.cells();
    let holds_several = grids > 1 && rows.numbers.len().is_multiple_of(shape.cells());
    let message = if holds_several && length == shape.cells() {
        format!("this text holds {grids} {}, not one", shape.plural())
    } else {
        format!(
            "{} has {}, but this text has {}",
            shape.singular(),
            counted(shape.cells() / length, "row"),
            counted(rows.places.len(), "row")
        )
    };
    let hint = if holds_several {
        format!("to read several, use `{}s(…)`", shape.noun())
    } else {
        "look for a missing or a spare row".into()
    };
    let last = rows.places.last().map_or(0..0, |row| row.line.clone());
    Fault::text(message, hint).at(last, "the last row")
}
