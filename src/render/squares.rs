//! The black squares of a picture as one mark, which each writer draws without seams in
//! its own way.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::point::Point;
use crate::base::colour::Colour;
use crate::tiling::{Colouring, Picture};

/// The marks of one colour in a page's drawings, which a plotter draws with one pen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    /// A layer lies over those of a lesser depth, and over all unlayered marks.
    pub depth: usize,
    pub colour: Colour,
}

pub struct Squares<'a> {
    pub picture: &'a Picture,
    pub inks: &'a Inks,
    /// The colours in `inks` that the writer asked for.
    pub colours: Vec<Colour>,
    pub corner: Point,
    /// The side of a square.
    pub unit: f64,
}

/// The colour of each black square.
pub struct Inks {
    /// The depth of the layers of all the colours.
    depth: usize,
    /// Element n has colour n, wrapping round. There is at least one colour.
    palette: Vec<Colour>,
    /// `None` if there is only one colour.
    colouring: Option<Colouring>,
}

impl Inks {
    pub fn plain(Layer { depth, colour }: Layer) -> Self {
        Self { depth, palette: vec![colour], colouring: None }
    }

    pub fn by_element(palette: &[Colour], colouring: &Colouring) -> Self {
        let used = &palette[..palette.len().min(colouring.element_count())];
        Self {
            depth: 0,
            palette: used.to_vec(),
            colouring: (used.len() > 1).then(|| colouring.clone()),
        }
    }

    /// A layer for each different colour.
    pub fn layers(&self) -> impl Iterator<Item = Layer> {
        let mut seen = FxHashSet::default();
        let colours = self.palette.iter().filter(move |&&colour| seen.insert(colour));
        colours.map(|&colour| Layer { depth: self.depth, colour })
    }

    #[inline]
    pub fn at(&self, row: usize, column: usize) -> Colour {
        match &self.colouring {
            Some(colouring) => {
                self.palette[colouring.index_at(row, column) % self.palette.len()]
            }
            None => self.palette[0],
        }
    }

    /// The black squares of a picture that have this colour.
    pub fn part_in<'a>(&self, colour: Colour, picture: &'a Picture) -> Cow<'a, Picture> {
        if self.colouring.is_none() {
            return Cow::Borrowed(picture);
        }
        Cow::Owned(Picture::from_fn(picture.size(), |row, column| {
            picture.is_black(row, column) && self.at(row, column) == colour
        }))
    }
}
