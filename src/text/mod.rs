//! The steps that every reader shares: bytes to lines, and lines to fields.

mod decode;
mod fields;
mod header;

pub use decode::{LineReader, decode};
pub use fields::{Field, is_space};
pub use header::Header;

/// The row length that most rows have, so that an error blames the odd one; the first wins a tie.
pub fn commonest(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut seen = std::collections::HashMap::new();
    for (index, length) in lengths.enumerate() {
        seen.entry(length).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    seen.into_iter().max_by_key(|&(_, rank)| rank).map(|(length, _)| length)
}
