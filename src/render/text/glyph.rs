//! One shape of a font, at its place in a run of text.

use std::ops::Range;

/// Lengths are in ems of its own face.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// 0 for a character that the font lacks.
    pub id: u32,
    pub advance: f32,
    /// To the right, and upwards.
    pub offset: [f32; 2],
    /// The bytes of the paragraph that it shows, alone or with its neighbours.
    pub(super) cluster: [u32; 2],
}

impl Glyph {
    pub fn cluster(&self) -> Range<usize> {
        self.cluster[0] as usize..self.cluster[1] as usize
    }
}
