//! The steps that every reader shares: bytes to lines, and lines to fields.

mod decode;
mod fields;
mod header;
mod spreadsheet;
#[allow(dead_code)]
mod table;

use crate::fault::{Fault, Result};
pub use decode::{LineReader, decode};
pub use fields::{Field, is_space};
pub use header::Header;
#[allow(unused_imports)]
pub use spreadsheet::{Sheet, is_spreadsheet, sheet_as_csv};
#[allow(unused_imports)]
pub use table::{Table, read_table};

/// Empty fields may pad a table, but only if they stand in the same places in every row.
#[derive(Default)]
pub struct Padding(Option<Vec<usize>>);

impl Padding {
    pub fn check(&mut self, row: Field) -> Result<()> {
        let gaps = row.gaps();
        if *self.0.get_or_insert_with(|| gaps.clone()) == gaps {
            return Ok(());
        }
        Err(Fault::text(
            "this row and the first have their empty cells in different places",
            "fill in every cell",
        )
        .at(row.trimmed().range(), "this row"))
    }
}

/// The row length that most rows have, so that an error blames the odd one; the first wins a tie.
pub fn commonest(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut seen = std::collections::HashMap::new();
    for (index, length) in lengths.enumerate() {
        seen.entry(length).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    seen.into_iter()
        .max_by_key(|&(_, rank)| rank)
        .map(|(length, _)| length)
}
