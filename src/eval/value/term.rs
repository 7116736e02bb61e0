//! The words of the language, and the lines and moves that are built from them.

use crate::grid::{Family, Lines, Symmetry};
use crate::puzzle::{Level, SolvableBy};
use crate::render::{PaperSize, Typeface, View};
use crate::sudoku::Method;
use crate::tiling::Principle;

/// A built-in word, or a value built from such words. It prints as its `spelling`.
pub struct Term {
    pub meaning: Meaning,
    pub spelling: String,
}

#[derive(Clone)]
pub enum Meaning {
    /// An empty cell.
    Blank,
    /// Black if true, and otherwise white.
    Shade(bool),
    Principle(Principle),
    Method(Method),
    Symmetry(Symmetry),
    SolvableBy(SolvableBy),
    Level(Level),
    Family(Family),
    View(View),
    PaperSize(PaperSize),
    Typeface(Typeface),
    PageBreak,
    Contents,
    /// The outcome of a claim that cannot be tested, with the reason why not.
    Untested(String),
    Lines(Lines),
    /// The values of a grid, as something to permute.
    Values,
}

impl Meaning {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Blank => "a blank",
            Self::Shade(_) => "a square's colour",
            Self::Principle(_) => "a choice principle",
            Self::Method(_) => "a method",
            Self::Symmetry(_) => "a symmetry",
            Self::SolvableBy(_) => "a way of solving",
            Self::Level(_) => "a level",
            Self::Family(_) => "a family of planes",
            Self::View(_) => "a view",
            Self::PaperSize(_) => "a size of page",
            Self::Typeface(_) => "a font",
            Self::PageBreak => "a page break",
            Self::Contents => "the contents",
            Self::Untested(_) => "an untested verdict",
            Self::Lines(_) => "a set of lines",
            Self::Values => "a word for `permuting`",
        }
    }
}
