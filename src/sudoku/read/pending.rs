//! Tells whether the rows that have been gathered for one grid are enough.

use super::arrange::could_be_spaced;
use super::cells::{LONGEST_ROW, SMALLEST_SIDE, unpack_if_compact};
use crate::read::Field;
use crate::read::layout::{Row, counts_up};

/// A running summary of the gathered rows, so that no test needs to go through them all.
#[derive(Default)]
pub struct Pending {
    /// The number of rows, not counting a size line or rows of only separators.
    pub written: usize,
    /// The length of the longest of the first three written rows.
    width: usize,
    /// The number of rows of only separators at the end.
    empty_at_end: usize,
    /// Ruled lines that could be rows of blanks, each with the number of rows above it.
    dashed: Vec<(usize, Row)>,
    /// Whether some row may have spaces for blanks, so that its length means nothing.
    may_be_spaced: bool,
}

impl Pending {
    pub fn has_dashed_rows(&self) -> bool {
        !self.dashed.is_empty()
    }

    pub fn note_rule(&mut self, line: Field, rows_above: usize) {
        if line.text.contains('+') || self.dashed.len() > LONGEST_ROW {
            return;
        }
        let mut row = Row::of_line(line);
        unpack_if_compact(&mut row);
        if row.words().all(|word| word.text == "-") {
            self.dashed.push((rows_above, row));
        }
    }

    /// The least side of a grid that the rows could make as they are, with margins and
    /// labels. `None` if there are too few rows, or too many to try quickly.
    pub fn least_side(&self, rows: &[Row]) -> Option<usize> {
        let height = rows.len() + self.dashed.len();
        let words = rows.last()?.words().count();
        if rows.len() < 2 || height > 2 * self.width + LONGEST_ROW {
            return None;
        }
        if words == self.written && words >= SMALLEST_SIDE {
            return Some(words);
        }
        let least = self.width.saturating_sub(2);
        (height >= least).then_some(least)
    }

    /// Notes the next row, and says whether it is worth keeping.
    pub fn note_row(&mut self, row: &Row, is_first: bool) -> bool {
        self.empty_at_end = if row.is_empty() {
            self.empty_at_end + 1
        } else {
            0
        };
        // More empty rows than a grid has make no difference.
        if self.empty_at_end > row.len() + 1 {
            return false;
        }

        let is_size_line =
            is_first && row.line().words().count() < 3 && row.len() < SMALLEST_SIDE;
        if !row.is_empty() && !is_size_line {
            self.written += 1;
            self.may_be_spaced = self.may_be_spaced || could_be_spaced(row);
            if self.written <= 3 {
                self.width = self.width.max(row.len());
            }
        }
        true
    }

    /// Whether the first row could name the columns, so that one more may be needed.
    fn may_have_heading(&self, rows: &[Row]) -> bool {
        let first = rows.iter().find(|row| row.len() == self.width && !row.is_empty());
        first.is_some_and(|row| counts_up(row.words(), Some(1)))
    }

    /// How many of the rows make a grid for certain, whatever follows.
    pub fn whole_grid(&self, rows: &[Row]) -> Option<usize> {
        if self.written < self.width.max(SMALLEST_SIDE) {
            return None;
        }
        let has_even_rows = || rows.iter().all(|row| row.len() == self.width);
        if self.may_be_spaced && (self.written < 9 || !has_even_rows()) {
            return None;
        }
        if !self.may_have_heading(rows) {
            return Some(rows.len());
        }
        // Two rows more than a square show that the first row was no heading.
        (self.written > self.width + 1).then(|| rows.len() - (self.written - self.width))
    }

    /// Inserts the lines of dashes as rows, if the grid has room and uses `-` for blanks.
    pub fn with_dashed_rows(&self, mut rows: Vec<Row>) -> Vec<Row> {
        let dashed: Vec<_> = self
            .dashed
            .iter()
            .filter(|(_, row)| row.len() == self.width)
            .collect();
        let has_dashes = !dashed.is_empty()
            && rows.iter().any(|row| row.words().any(|word| word.text == "-"));
        if has_dashes && self.written + dashed.len() <= self.width {
            for (place, row) in dashed.into_iter().rev() {
                rows.insert(*place, row.clone());
            }
        }
        rows
    }
}
