//! Full grids by construction, after Michael Metcalf (2006). Every shift is circular and to the right.

use super::{Boxes, Sudoku, random};
use crate::chance::Seed;
use crate::fault::{Code, Fault, Result};
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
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
    let side = boxes.side();
    let given = first_row
        .map(|row| permutation(row, side).map_err(|fault| fault.in_field("first_row")))
        .transpose()?;
    let can_mirror = boxes.height == boxes.width && boxes.width.is_multiple_of(2);
    let row = || given.clone().unwrap_or_else(|| (1..=side as u16).collect());
    let cells = match (method, seed) {
        (Method::Random, Some(seed)) => random::fill(boxes, seed, given.as_deref())?,
        (Method::Random, None) => {
            let fault = Fault::new(
                Code::MissingArgument,
                "a random grid needs a seed",
                "add `seed: 1`, or any other number",
            );
            return Err(fault.in_field("method"));
        }
        (_, Some(_)) => {
            let hint = "add `method: random`, or shuffle the first row: `first_row: shuffle(1..9, seed: 1)`";
            return Err(
                Fault::value("only `method: random` takes a seed", hint).in_field("seed")
            );
        }
        (Method::Mirrored | Method::Metcalf, None) if can_mirror => {
            mirrored(boxes.width, &row())
        }
        (Method::Mirrored, None) => {
            let message = format!(
                "`mirrored` needs a square box with an even side, not {} x {}",
                boxes.height, boxes.width
            );
            return Err(Fault::value(
                message,
                "use `method: shifted`, or a box of 2, 4, 6, …",
            )
            .in_field("method"));
        }
        (Method::Shifted | Method::Metcalf, None) => shifted(boxes, &row()),
    };
    Ok(Sudoku { boxes, cells })
}

fn permutation(row: &[i128], side: usize) -> Result<Vec<u16>> {
    let hint = format!(
        "use each number from 1 to {side} once, or `shuffle(1..{side}, seed: 1)`"
    );
    if row.len() != side {
        return Err(Fault::value(
            format!(
                "the first row has {}, but needs {side}",
                counted(row.len(), "number")
            ),
            hint,
        ));
    }
    let mut seen = vec![false; side + 1];
    for (item, &value) in row.iter().enumerate() {
        if !(1..=side as i128).contains(&value) {
            return Err(Fault::value(
                format!("{value} does not belong in a row of {side}"),
                hint,
            )
            .in_item(item));
        }
        if std::mem::replace(&mut seen[value as usize], true) {
            return Err(
                Fault::value(format!("the first row has {value} twice"), hint)
                    .in_item(item),
            );
        }
    }
    Ok(row.iter().map(|&value| value as u16).collect())
}

fn push_shifted(cells: &mut Vec<u16>, run: &[u16], by: usize) {
    let (stays, wraps) = run.split_at(run.len() - by % run.len());
    cells.extend_from_slice(wraps);
    cells.extend_from_slice(stays);
}

fn shifted(boxes: Boxes, first_row: &[u16]) -> Vec<u16> {
    let mut cells = Vec::with_capacity(boxes.side().pow(2));
    for row in 0..boxes.side() {
        push_shifted(
            &mut cells,
            first_row,
            row % boxes.height * boxes.width + row / boxes.height,
        );
    }
    cells
}

fn mirrored(n: usize, first_row: &[u16]) -> Vec<u16> {
    let reversed: Vec<u16> = first_row.iter().rev().copied().collect();
    let mut cells = Vec::with_capacity(n.pow(4));
    let mut line = Vec::new();
    for (band, row) in (0..n * n).map(|row| (row / n, row % n)) {
        line.clear();
        push_shifted(
            &mut line,
            if row % 2 == 0 { first_row } else { &reversed },
            row / 2 * 2 * n + band % 2 * n,
        );
        line.chunks(n / 2)
            .for_each(|run| push_shifted(&mut cells, run, band / 2));
    }
    cells
}
