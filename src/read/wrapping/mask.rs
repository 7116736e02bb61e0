//! A copy of a text, in which the wrapping is overwritten byte for byte.

use std::ops::Range;

use super::{Piece, Visit};
use crate::base::fault::{Fault, Result};
use crate::read::fields::{CELL_END, DELETED, Field};

/// Offsets count from the start of the copy. A range must hold whole characters.
pub struct Mask {
    bytes: Vec<u8>,
    /// Where the copy starts in the whole text.
    start: usize,
    /// Whether there is any data since the last line end.
    pub is_in_line: bool,
    /// Whether the wrapping has marked out any row.
    pub has_rows: bool,
}

impl Mask {
    pub fn new(text: Field) -> Self {
        Self {
            bytes: text.text.into(),
            start: text.start,
            is_in_line: false,
            has_rows: false,
        }
    }

    pub fn erase(&mut self, range: Range<usize>) {
        self.bytes[range].fill(b' ');
    }

    /// Writes `text`, which must fit, at the end of the range, and `DELETED` before it.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let bytes = &mut self.bytes[range];
        let (filled, written) = bytes.split_at_mut(bytes.len() - text.len());
        filled.fill(DELETED as u8);
        written.copy_from_slice(text.as_bytes());
        self.is_in_line |= !text.trim().is_empty();
    }

    pub fn end_cell(&mut self, at: usize) {
        self.bytes[at] = CELL_END as u8;
        self.is_in_line = true;
    }

    /// Ends the line, if there is one to end.
    pub fn end_line(&mut self, at: usize) {
        let is_in_line = std::mem::take(&mut self.is_in_line);
        self.bytes[at] = if is_in_line { b'\n' } else { b' ' };
    }

    /// Ends the line even if it is empty, which parts two blocks of rows.
    pub fn break_line(&mut self, at: usize) {
        self.bytes[at] = b'\n';
        self.is_in_line = false;
    }

    pub fn fault(&self, place: Range<usize>, message: &str, hint: &str) -> Fault {
        let place = self.start + place.start..self.start + place.end;
        Fault::text(message, hint).at(place, "here")
    }

    pub fn into_text(self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    pub fn visit_lines(self, visit: Visit) -> Result<()> {
        let start = self.start;
        let text = self.into_text();
        // The spaces that stand for the last of the wrapping are no line of their own.
        let text = Field { text: text.trim_end_matches(' '), start };
        text.lines().try_for_each(|line| visit(Piece::Line(line)))
    }
}
