//! A part of a page that knows its size, and how to paint itself.

use std::io;

use super::scene::{DOWN, Pen, Point};

type Paint<'a> = Box<dyn Fn(&mut Pen) -> io::Result<()> + 'a>;

/// A figure at its natural size, in pixels.
pub struct Drawing<'a> {
    pub size: Point,
    pub paint: Paint<'a>,
}

impl<'a> Drawing<'a> {
    pub fn new(size: Point, paint: impl Fn(&mut Pen) -> io::Result<()> + 'a) -> Self {
        Self { size, paint: Box::new(paint) }
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self::new(self.size.map(|length| length * scale), move |pen| {
            (self.paint)(&mut pen.moved([0.0; 2], scale))
        })
    }

    pub fn padded(self, by: f64) -> Self {
        let size = self.size.map(|length| length + 2.0 * by);
        Self::placed(size, vec![([by; 2], self)])
    }

    /// Drawings, each with its top left corner.
    pub fn placed(size: Point, parts: Vec<(Point, Self)>) -> Self {
        Self::new(size, move |pen| {
            for (corner, part) in &parts {
                (part.paint)(&mut pen.moved(*corner, 1.0))?;
            }
            Ok(())
        })
    }

    /// One after another, `ACROSS` or `DOWN`. A part without height takes no room.
    pub fn lined_up(
        parts: impl IntoIterator<Item = Self>,
        axis: usize,
        gap: f64,
    ) -> Self {
        let mut size = [0.0; 2];
        let mut placed = Vec::new();
        for part in parts.into_iter().filter(|part| part.size[DOWN] > 0.0) {
            let mut corner = [0.0; 2];
            if !placed.is_empty() {
                corner[axis] = size[axis] + gap;
            }
            size =
                [0, 1].map(|each| f64::max(size[each], corner[each] + part.size[each]));
            placed.push((corner, part));
        }
        Self::placed(size, placed)
    }
}
