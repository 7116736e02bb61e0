//! A part of a page that knows its size, and how to paint itself.

use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::point::{DOWN, Point};
use super::scene::Pen;
use crate::base::styled::{Styled, Target};

type Paint = Rc<dyn Fn(&mut Pen) -> io::Result<()>>;

#[derive(Clone)]
pub struct Panel {
    /// In pixels.
    pub size: Point,
    pub landmarks: Vec<Landmark>,
    paint: Paint,
}

/// Something in a panel that draws nothing, but that the rest of a document must find.
#[derive(Clone)]
pub struct Landmark {
    pub kind: LandmarkKind,
    /// Its top left and its bottom right.
    pub area: [Point; 2],
}

#[derive(Clone)]
pub enum LandmarkKind {
    /// A link to a web address.
    Address(Arc<str>),
    Link(Target),
    Target(Target),
    Heading {
        level: usize,
        text: Rc<Styled>,
    },
    /// The title of the whole document.
    Title,
    /// The mark of a footnote, with the note's lines.
    Note(Rc<[Panel]>),
}

impl Landmark {
    fn moved(&self, corner: Point, scale: f64) -> Self {
        let place = |point: Point| [0, 1].map(|axis| corner[axis] + scale * point[axis]);
        Self {
            kind: self.kind.clone(),
            area: self.area.map(place),
        }
    }
}

impl Panel {
    pub fn new(
        size: Point,
        paint: impl Fn(&mut Pen) -> io::Result<()> + 'static,
    ) -> Self {
        Self { size, landmarks: Vec::new(), paint: Rc::new(paint) }
    }

    pub fn empty(size: Point) -> Self {
        Self::new(size, |_| Ok(()))
    }

    pub fn paint(&self, pen: &mut Pen) -> io::Result<()> {
        (self.paint)(pen)
    }

    pub fn scaled(self, scale: f64) -> Self {
        let Self { size, landmarks, paint } = self;
        Self {
            size: size.map(|length| length * scale),
            landmarks: landmarks.iter().map(|it| it.moved([0.0; 2], scale)).collect(),
            paint: Rc::new(move |pen| paint(&mut pen.moved([0.0; 2], scale))),
        }
    }

    pub fn padded(self, by: f64) -> Self {
        let size = self.size.map(|length| length + 2.0 * by);
        Self::placed(size, vec![([by; 2], self)])
    }

    /// The drawing on top of what `ground` paints.
    pub fn over(self, ground: impl Fn(&mut Pen) -> io::Result<()> + 'static) -> Self {
        let own = self.paint;
        let paint = Rc::new(move |pen: &mut Pen| ground(pen).and_then(|()| own(pen)));
        Self { paint, ..self }
    }

    /// The same drawing, made so that other panels can lie over it.
    pub fn flattened(self) -> Self {
        let own = self.paint;
        let paint = Rc::new(move |pen: &mut Pen| pen.without_layers(|pen| own(pen)));
        Self { paint, ..self }
    }

    /// Adds a landmark that has the whole panel for its area.
    pub fn marked(mut self, kind: LandmarkKind) -> Self {
        self.landmarks.push(Landmark { kind, area: [[0.0; 2], self.size] });
        self
    }

    /// The lines of each footnote whose mark is in the panel.
    pub fn notes(&self) -> impl Iterator<Item = &[Self]> {
        self.landmarks.iter().filter_map(|landmark| match &landmark.kind {
            LandmarkKind::Note(lines) => Some(&lines[..]),
            _ => None,
        })
    }

    pub fn height_of_notes(&self) -> f64 {
        self.notes().flatten().map(|line| line.size[DOWN]).sum()
    }

    /// Combines drawings, each given with the position of its top left corner.
    pub fn placed(size: Point, parts: Vec<(Point, Self)>) -> Self {
        let mut landmarks = Vec::new();
        for (corner, part) in &parts {
            landmarks.extend(part.landmarks.iter().map(|it| it.moved(*corner, 1.0)));
        }
        let paint = Rc::new(move |pen: &mut Pen| {
            for (corner, part) in &parts {
                part.paint(&mut pen.moved(*corner, 1.0))?;
            }
            Ok(())
        });
        Self { size, landmarks, paint }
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
