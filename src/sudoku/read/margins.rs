//! Finds a sudoku on a sheet of equally long rows. An empty field is a blank, so an empty
//! row or column may belong to the grid, or be a margin, or part two boxes.

use std::ops::Range;

use super::cells::{Cell, cell, usual_value};
use crate::base::fault::{Fault, Result, fault};
use crate::read::layout::{Row, two_readings};
use crate::sudoku::Boxes;

/// The rows, or the columns, of a sheet.
struct SheetAxis {
    length: usize,
    /// The indices of the lines that are not empty, ascending.
    filled: Vec<usize>,
}

impl SheetAxis {
    fn used(&self) -> Range<usize> {
        let first = self.filled.first().copied().unwrap_or(0);
        first..self.filled.last().map_or(0, |last| last + 1)
    }

    /// Whether `side` lines are filled, and the empty ones part them into equal groups.
    fn has_only_dividers(&self, side: usize) -> bool {
        let mut groups = self.filled.chunk_by(|a, b| a + 1 == *b).map(<[_]>::len);
        let first = groups.next();
        self.filled.len() == side && groups.all(|length| Some(length) == first)
    }

    /// The choices of `side` lines that cover all the filled ones. Two are enough to
    /// list.
    fn placings(&self, side: usize) -> Vec<Vec<usize>> {
        if self.has_only_dividers(side) {
            return vec![self.filled.clone()];
        }
        let used = self.used();
        let Some(latest) = self.length.checked_sub(side) else {
            return Vec::new();
        };
        let starts = used.end.saturating_sub(side)..=used.start.min(latest);
        starts.take(2).map(|start| (start..start + side).collect()).collect()
    }
}

/// The grid's cells. `None` if the rows differ in length, or no square fits on them.
pub fn grid(rows: &[Row], boxes: Option<Boxes>) -> Option<Result<Vec<Cell>>> {
    let width = rows.iter().find(|row| !row.is_empty()).or(rows.first())?.len();
    if rows.iter().any(|row| !row.is_empty() && row.len() != width) {
        return None;
    }
    let rows: Vec<&Row> = rows.iter().filter(|row| row.len() == width).collect();

    let mut is_filled = vec![false; width];
    rows.iter()
        .flat_map(|row| row.filled_columns())
        .for_each(|column| is_filled[column] = true);
    let down = SheetAxis {
        length: rows.len(),
        filled: (0..rows.len()).filter(|&row| !rows[row].is_empty()).collect(),
    };
    let across = SheetAxis {
        length: width,
        filled: (0..width).filter(|&column| is_filled[column]).collect(),
    };

    // A lone number above 1 is a count or a size, and no sudoku of one cell.
    if width == 1 && rows[0].cell(0).text.parse().is_ok_and(|number: u64| number > 1) {
        return None;
    }

    let side = match boxes {
        Some(boxes) if boxes.side() <= width.min(rows.len()) => boxes.side(),
        _ => match side(&rows, &down, &across) {
            Ok(side) => side,
            Err(fault) => return Some(Err(fault.at(rows[0].place(), "it starts here"))),
        },
    };
    let is_whole_sheet = down.length == side && width == side;
    if !is_whole_sheet && boxes.is_none() && Boxes::for_side(side).height == 1 {
        return None;
    }
    match (&down.placings(side)[..], &across.placings(side)[..]) {
        ([], [_]) if down.filled.len() < side && down.length > side => {
            Some(Err(unclear("rows", rows[0])))
        }
        ([], _) | (_, []) => None,
        ([chosen_rows], [columns]) => {
            let cells = |&row: &usize| columns.iter().map(move |&column| (row, column));
            let places = chosen_rows.iter().flat_map(cells);
            Some(places.map(|(row, column)| cell(rows[row].cell(column))).collect())
        }
        ([_], _) => Some(Err(unclear("columns", rows[0]))),
        _ => Some(Err(unclear("rows", rows[0]))),
    }
}

fn unclear(lines: &str, first: &Row) -> Fault {
    fault!(AmbiguousText,
        "it is not clear which empty {lines} are blanks, and which only pad this grid";
        hint: "remove the spare {lines}, or write `.` or `0` in each blank";
        at(first.place(), "it starts here"))
}

/// The side of the whole sheet, unless the clues make a smaller puzzle by themselves.
fn side(rows: &[&Row], down: &SheetAxis, across: &SheetAxis) -> Result<usize> {
    let words = rows.iter().flat_map(|row| row.words());
    let highest = words.filter_map(usual_value).max().unwrap_or(0);
    let span = |axis: &SheetAxis| {
        if axis.has_only_dividers(highest) {
            highest
        } else {
            axis.used().len()
        }
    };
    let spans = [span(down), span(across)];

    // A puzzle with one solution lacks at most one value, and few rows or columns.
    let inner = spans[0].max(spans[1]).max(highest);
    let whole = down.length.min(across.length);
    let has_boxes = |side: usize| Boxes::for_side(side).height > 1;
    let is_puzzle = has_boxes(inner)
        && highest + 1 >= inner
        && spans.iter().all(|span| span + 2 >= inner);
    if !is_puzzle || inner >= whole {
        return Ok(whole);
    }

    let is_usual = |side: usize| side.isqrt().pow(2) == side;
    if is_usual(whole) && whole == inner + 1 {
        return Ok(whole);
    }
    if down.length != across.length
        || !has_boxes(whole)
        || is_usual(inner) && !is_usual(whole)
    {
        return Ok(inner);
    }
    let readings = [
        format!("a {inner} × {inner} sudoku in a margin"),
        format!("a {whole} × {whole}"),
    ];
    let hint = "take the margin out, or write `.` or `0` in each blank";
    Err(two_readings("this", [&readings[0], &readings[1]], hint))
}
