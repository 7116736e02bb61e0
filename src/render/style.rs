//! The choices that a script makes about a drawing.

use std::sync::Arc;

use super::{Language, Markings, Styled, Typefaces};
use crate::base::colour::Colour;
use crate::base::length::Length;
use crate::drawing::Ink;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaperSize {
    A3,
    A4,
    A5,
    Letter,
}

impl PaperSize {
    /// The shorter side and the longer side.
    pub(super) fn sides(self) -> [Length; 2] {
        let sides = match self {
            Self::A3 => ["297mm", "420mm"],
            Self::A4 => ["210mm", "297mm"],
            Self::A5 => ["148mm", "210mm"],
            Self::Letter => ["8.5in", "11in"],
        };
        sides.map(|side| Length::parse(side).expect("these are lengths"))
    }
}

/// The margins of facing pages. `inner` lies at the binding.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    pub top: Option<Length>,
    pub bottom: Option<Length>,
    pub inner: Option<Length>,
    pub outer: Option<Length>,
}

/// A choice that is `None` takes the default that suits the figure.
#[derive(Clone, Default)]
pub struct Style {
    pub width: Option<Length>,
    pub height: Option<Length>,
    pub margin: Option<Length>,
    pub facing_margins: Option<Margins>,
    pub bleed: Option<Length>,
    pub dpi: Option<f64>,
    pub colours: Colours,
    pub gridlines: Option<bool>,
    pub labels: Option<bool>,
    pub plane_names: Option<Arc<[Styled]>>,
    pub view: View,
    /// `markings` and `numbered_from` are set by a plate, and never by `emit`.
    pub markings: Arc<Markings>,
    pub numbered_from: Option<[usize; 2]>,
    /// Whether a grid is to lie over other things, and so gets no colours unasked.
    pub is_see_through: bool,
    /// If given, the fills of a tiling or a drawing are only outlined, with a line of
    /// this width.
    pub outline: Option<Length>,
    /// A symbol for each value of a grid, from the lowest value up.
    pub symbols: Option<Arc<[String]>>,
    pub page: Option<PaperSize>,
    pub landscape: Option<bool>,
    pub page_numbers: Option<bool>,
    pub running_heads: Option<bool>,
    pub language: Option<Language>,
    pub font: Option<Typefaces>,
    pub text_size: Option<Length>,
    pub outline_text: Option<bool>,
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

    /// The colour of a part of a drawing.
    pub(super) fn colour_of(&self, ink: Ink) -> Colour {
        match ink {
            Ink::Style => self.ink_of_element(0),
            Ink::Element(index) => self.ink_of_element(index),
            Ink::Tint(u8::MAX) => self.ink(),
            Ink::Tint(strength) => self.tint(f64::from(strength) / 255.0),
            Ink::Own(colour) => colour,
        }
    }

    pub(super) fn paper(&self) -> Colour {
        self.colours.paper.unwrap_or(Colour::WHITE)
    }

    /// Ink that is thinned towards the paper, from 0 for none to 1 for full.
    pub(super) fn tint(&self, strength: f64) -> Colour {
        self.paper().mixed(self.ink(), strength)
    }
}
