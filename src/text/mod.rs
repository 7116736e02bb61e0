//! The steps that every reader shares: bytes to lines, and lines to fields.

mod decode;
mod fields;
pub mod formula;
mod header;
mod spreadsheet;
mod table;

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::fault::{Fault, Result};
pub use decode::{LineReader, decode};
pub use fields::{Field, is_space};
pub use header::Header;
pub use spreadsheet::{Sheet, is_spreadsheet, sheet_as_csv};
pub use table::read_table;

/// Empty fields may pad a table, but only if they stand in the same places in every row.
#[derive(Default)]
pub struct Padding {
    /// Which fields of the first row are empty, once it has been seen.
    first_gaps: Option<Vec<usize>>,
}

impl Padding {
    pub fn check(&mut self, row: Field) -> Result<()> {
        let gaps = row.gaps();
        let first_gaps = self.first_gaps.get_or_insert_with(|| gaps.clone());
        if gaps == *first_gaps {
            return Ok(());
        }
        let message = "this row and the first have their empty cells in different places";
        Err(Fault::text(message, "fill in every cell")
            .at(row.trimmed().range(), "this row"))
    }
}

/// The row length that most rows have, so that an error blames the odd one. Of lengths
/// that are equally common, the one that comes first wins.
pub fn commonest(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    struct Seen {
        times: usize,
        first_row: usize,
    }

    let mut tally = HashMap::new();
    for (row, length) in lengths.enumerate() {
        tally.entry(length).or_insert(Seen { times: 0, first_row: row }).times += 1;
    }
    let (length, _) = tally
        .into_iter()
        .max_by_key(|(_, seen)| (seen.times, Reverse(seen.first_row)))?;
    Some(length)
}
