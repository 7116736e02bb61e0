//! Full grids by construction, after Michael Metcalf (2006). Every shift is circular and
//! to the right.

use super::{Boxes, Sudoku, random};
use crate::base::chance::Seed;
use crate::base::fault::{Result, bail};
use crate::base::words::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// `Mirrored` where the box allows it, and otherwise `Shifted`.
    Metcalf,
    Shifted,
    Mirrored,
    Random,
}

pub fn construct(
    boxes: Boxes,
    method: Method,
    first_row: Option<&[i128]>,
    seed: Option<Seed>,
) -> Result<Sudoku> {
    let first_row = first_row
        .map(|row| checked_permutation(row, boxes.side()))
        .transpose()
        .map_err(|fault| fault.in_field("first_row"))?;

    let cells = match (method, seed) {
        (Method::Random, Some(seed)) => random::fill(boxes, seed, first_row.as_deref())?,
        (Method::Random, None) => {
            bail!(MissingArgument, "a random grid needs a seed";
                hint: "add `seed: 1`, or any other number"; in_field("method"));
        }
        (_, Some(_)) => {
            bail!(BadValue, "only `method: random` takes a seed";
                hint: "add `method: random`, or shuffle the first row: `first_row: \
                    shuffle(1..9, seed: 1)`";
                in_field("seed"));
        }
        (_, None) => from_first_row(boxes, method, first_row)?,
    };
    Ok(Sudoku { boxes, cells })
}

/// The cells of the grid that any method but `Random` builds from the first row.
fn from_first_row(
    boxes: Boxes,
    method: Method,
    first_row: Option<Vec<u16>>,
) -> Result<Vec<u16>> {
    let Boxes { height, width } = boxes;
    let can_mirror = height == width && width.is_multiple_of(2);
    if method == Method::Mirrored && !can_mirror {
        bail!(BadValue,
            "`mirrored` needs a square box with an even side, not {height} × {width}";
            hint: "use `method: shifted`, or a box of 2, 4, 6, …"; in_field("method"));
    }

    let first_row = first_row.unwrap_or_else(|| (1..=boxes.side() as u16).collect());
    if can_mirror && method != Method::Shifted {
        Ok(mirrored(width, &first_row))
    } else {
        Ok(shifted(boxes, &first_row))
    }
}

/// The row as cells, if it has each number from 1 to `side` once.
fn checked_permutation(row: &[i128], side: usize) -> Result<Vec<u16>> {
    let hint = format!(
        "use each number from 1 to {side} once, or `shuffle(1..{side}, seed: 1)`"
    );
    if row.len() != side {
        let found = counted(row.len(), "number");
        bail!(BadValue, "the first row has {found}, but needs {side}";
            hint: "{hint}");
    }

    let mut seen = vec![false; side + 1];
    for (item, &value) in row.iter().enumerate() {
        if !(1..=side as i128).contains(&value) {
            bail!(BadValue, "{value} does not belong in a row of {side}";
                hint: "{hint}"; in_item(item));
        }
        if seen[value as usize] {
            bail!(BadValue, "the first row has {value} twice";
                hint: "{hint}"; in_item(item));
        }
        seen[value as usize] = true;
    }
    Ok(row.iter().map(|&value| value as u16).collect())
}

/// Each row is the one above it shifted by a box, and each band the one above it shifted
/// by a cell.
fn shifted(boxes: Boxes, first_row: &[u16]) -> Vec<u16> {
    let mut cells = Vec::with_capacity(boxes.side().pow(2));
    for band in 0..boxes.width {
        for row in 0..boxes.height {
            push_shifted(&mut cells, first_row, row * boxes.width + band);
        }
    }
    cells
}

/// For boxes of `n` x `n`, with `n` even. Rows alternate between the first row and its
/// mirror image, and each such pair is shifted two boxes further than the last. Odd bands
/// are shifted one box more. With each pair of bands, every half of a box's row is
/// shifted one cell further within itself.
fn mirrored(n: usize, first_row: &[u16]) -> Vec<u16> {
    let reversed: Vec<u16> = first_row.iter().rev().copied().collect();
    let mut cells = Vec::with_capacity(n.pow(4));
    let mut line = Vec::new();
    for band in 0..n {
        for row in 0..n {
            let source = if row % 2 == 0 { first_row } else { &reversed };
            let by_boxes = row / 2 * 2 + band % 2;
            line.clear();
            push_shifted(&mut line, source, by_boxes * n);

            for half in line.chunks(n / 2) {
                push_shifted(&mut cells, half, band / 2);
            }
        }
    }
    cells
}

fn push_shifted(cells: &mut Vec<u16>, run: &[u16], by: usize) {
    let (stays, wraps) = run.split_at(run.len() - by % run.len());
    cells.extend_from_slice(wraps);
    cells.extend_from_slice(stays);
}
