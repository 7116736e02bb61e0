//! One shape of a font, at its place in a run of text.

use std::ops::Range;

/// Lengths are in ems of the glyph's own face.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// 0 for a character that the font lacks.
    pub id: u32,
    pub advance: f32,
    /// The offset from the pen's position: to the right, and upwards.
    pub offset: [f32; 2],
    /// The range of the paragraph's bytes that the glyph shows, alone or with neighbours.
    pub(super) cluster: [u32; 2],
}

impl Glyph {
    pub fn cluster(&self) -> Range<usize> {
        self.cluster[0] as usize..self.cluster[1] as usize
    }
}
