//! The steps that all readers share. `decode` turns bytes into lines, `wrapping` takes
//! markup and brackets off them, and `layout` finds their rows and cells. Sudokus, grids,
//! pictures and archive lines give the cells a meaning, and `table` keeps them as text.

mod accents;
mod decimals;
mod decode;
mod fields;
pub mod formula;
mod header;
pub mod image;
pub mod layout;
mod spreadsheet;
mod stream;
mod table;
pub mod wrapping;

use std::cmp::Reverse;
use std::collections::HashMap;

pub use accents::composed;
pub use decimals::plain_number;
pub use decode::{Encoding, as_if_read, decode, encoding_named, read_bytes};
pub use fields::{Field, is_bar, is_space};
pub use header::Header;
pub use spreadsheet::{Sheet, SheetNotes, is_spreadsheet, is_workbook, read_sheet};
pub use stream::LineReader;
pub use table::{TableOptions, read_table};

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
