//! The choices that a script makes about a drawing.

use crate::colour::Colour;
use crate::length::Length;

#[derive(Clone, Default)]
pub struct Colours {
    pub ink: Option<Colour>,
    pub paper: Option<Colour>,
    pub palette: Option<Vec<Colour>>,
}

impl Colours {
    pub fn or(self, other: &Self) -> Self {
        Self {
            ink: self.ink.or(other.ink),
            paper: self.paper.or(other.paper),
            palette: self.palette.or_else(|| other.palette.clone()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    Planes,
    Isometric,
}

/// What is left out takes the default that suits the figure.
#[derive(Clone, Default)]
pub struct Style {
    pub width: Option<Length>,
    pub height: Option<Length>,
    pub margin: Option<Length>,
    pub dpi: Option<f64>,
    pub colours: Colours,
    pub gridlines: Option<bool>,
    pub labels: Option<bool>,
    pub view: View,
}

impl Style {
    pub(super) fn ink(&self) -> Colour {
        self.colours.ink.unwrap_or(Colour::BLACK.legible_on(self.paper()))
    }

    /// The colour of the element with this index, in a tiling.
    pub(super) fn ink_of_element(&self, index: usize) -> Colour {
        match (&self.colours.palette, self.colours.ink) {
            (Some(palette), _) => palette[index % palette.len()],
            (None, Some(ink)) => ink,
            // Black squares stay black on any paper that they can be seen on at all.
            (None, None) if self.paper() == Colour::BLACK => Colour::WHITE,
            (None, None) => Colour::BLACK,
        }
    }

    pub(super) fn paper(&self) -> Colour {
        self.colours.paper.unwrap_or(Colour::WHITE)
    }

    /// Ink that is thinned towards the paper, from 0 for none to 1 for full.
    pub(super) fn tint(&self, strength: f64) -> Colour {
        self.paper().mixed(self.ink(), strength)
    }

    /// A plate's own colours come first.
    pub(super) fn under(&self, own: &Colours) -> Self {
        Self {
            colours: own.clone().or(&self.colours),
            ..self.clone()
        }
    }
}
