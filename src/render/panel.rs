//! A part of a page that knows its size, and how to paint itself.

use std::io;
use std::rc::Rc;

use super::Link;
use super::point::{DOWN, Point};
use super::scene::Pen;

type Paint = Rc<dyn Fn(&mut Pen) -> io::Result<()>>;

#[derive(Clone)]
pub struct Panel {
    /// In pixels.
    pub size: Point,
    paint: Paint,
}

impl Panel {
    pub fn new(
        size: Point,
        paint: impl Fn(&mut Pen) -> io::Result<()> + 'static,
    ) -> Self {
        Self { size, paint: Rc::new(paint) }
    }

    pub fn paint(&self, pen: &mut Pen) -> io::Result<()> {
        (self.paint)(pen)
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self::new(self.size.map(|length| length * scale), move |pen| {
            self.paint(&mut pen.moved([0.0; 2], scale))
        })
    }

    pub fn padded(self, by: f64) -> Self {
        let size = self.size.map(|length| length + 2.0 * by);
        Self::placed(size, vec![([by; 2], self)])
    }

    /// The drawing on top of what `ground` paints.
    pub fn over(self, ground: impl Fn(&mut Pen) -> io::Result<()> + 'static) -> Self {
        Self::new(self.size, move |pen| {
            ground(pen)?;
            self.paint(pen)
        })
    }

    pub fn linked(self, link: Link) -> Self {
        let size = self.size;
        self.over(move |pen| pen.link(link, size))
    }

    /// Combines drawings, each given with the position of its top left corner.
    pub fn placed(size: Point, parts: Vec<(Point, Self)>) -> Self {
        Self::new(size, move |pen| {
            for (corner, part) in &parts {
                part.paint(&mut pen.moved(*corner, 1.0))?;
            }
            Ok(())
        })
    }

    /// Lines drawings up along `ACROSS` or `DOWN`. A part without height takes no room.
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
