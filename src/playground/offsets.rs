//! Converts between byte offsets and JavaScript's offsets in UTF-16 code units.

use std::ops::Range;

pub struct Offsets {
    /// The byte offset and the UTF-16 offset of each character, and of the text's end.
    starts: Vec<(usize, usize)>,
}

impl Offsets {
    pub fn of(text: &str) -> Self {
        let mut starts = Vec::new();
        let mut units = 0;
        for (byte, character) in text.char_indices() {
            starts.push((byte, units));
            units += character.len_utf16();
        }
        starts.push((text.len(), units));
        Self { starts }
    }

    pub fn byte(&self, unit: usize) -> usize {
        let after = self.starts.partition_point(|&(_, start)| start <= unit);
        self.starts[after - 1].0
    }

    pub fn units(&self, bytes: &Range<usize>) -> [usize; 2] {
        [bytes.start, bytes.end].map(|byte| {
            let after = self.starts.partition_point(|&(start, _)| start <= byte);
            self.starts[after - 1].1
        })
    }
}
