//! Reads sudokus in the forms that people bring, a line at a time, so that a file of any
//! length streams. Rows gather until they make a grid; a puzzle on one line stands alone.

mod arrange;
mod blocks;
mod cells;
mod lines;
mod margins;
mod pending;
mod plain;
mod runs;
mod symbols;

use std::ops::Range;

use super::{Boxes, Sudoku};
use crate::base::fault::{Fault, Result, fault};
use crate::base::limits::LIST_SIZE;
use crate::read::Field;
use crate::read::wrapping::Unwrapper;
use lines::LineReader;

/// A sudoku, and where each of its cells stands in the text.
pub struct LocatedSudoku {
    pub sudoku: Sudoku,
    pub places: Vec<Range<u32>>,
}

pub fn no_sudoku() -> Fault {
    fault!(BadText, "this text holds no sudoku";
        hint: "write a line for each row, or 81 characters on one line, with `.` for a \
            blank")
}

pub fn read_sudoku(text: &str, boxes: Option<Boxes>) -> Result<LocatedSudoku> {
    let mut found = read_sudokus(text, boxes)?;
    match &found[..] {
        [_] => Ok(found.remove(0)),
        all => {
            let message = format!("this text holds {} sudokus, not one", all.len());
            let fault = Fault::text(message, "read them all with `sudokus(…)`");
            let Range { start, end } = all[1].places[0];
            Err(fault.at(start as usize..end as usize, "the second starts here"))
        }
    }
}

pub fn read_sudokus(text: &str, boxes: Option<Boxes>) -> Result<Vec<LocatedSudoku>> {
    let mut reader = Reader::new(boxes);
    for line in Field::whole(text).lines() {
        reader.feed(line);
        let found = reader.found();
        if let Some(Ok(last)) = found.last() {
            // A cell takes two bytes, and its place eight.
            let bytes_each = 10 * last.places.len();
            LIST_SIZE.admit(found.len() * bytes_each)?;
        }
        if found.last().is_some_and(Result::is_err) {
            break;
        }
    }
    reader.finish();
    if reader.found().is_empty() {
        return Err(no_sudoku());
    }
    reader.found().drain(..).collect()
}

pub struct Reader {
    unwrapper: Unwrapper,
    lines: LineReader,
}

impl Reader {
    pub fn new(boxes: Option<Boxes>) -> Self {
        Self {
            unwrapper: Unwrapper::default(),
            lines: LineReader::new(boxes),
        }
    }

    /// Whether no earlier line is still needed.
    pub fn is_idle(&self) -> bool {
        self.unwrapper.is_idle() && self.lines.is_idle()
    }

    /// The sudokus and faults found so far, in order. The caller drains the list.
    pub fn found(&mut self) -> &mut Vec<Result<LocatedSudoku>> {
        &mut self.lines.blocks.found
    }

    pub fn feed(&mut self, line: Field) {
        if self.unwrapper.is_idle() && self.lines.take_if_plain(line) {
            return;
        }
        let outcome = self.unwrapper.feed(line, &mut |piece| self.lines.take(piece));
        self.lines.record_fault(outcome);
    }

    /// Reads whatever is still held. It must be called after the last line.
    pub fn finish(&mut self) {
        let outcome = self.unwrapper.finish(&mut |piece| self.lines.take(piece));
        self.lines.record_fault(outcome);
        self.lines.end_grid();
    }
}
