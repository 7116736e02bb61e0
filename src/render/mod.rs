//! Figures to drawings, and drawings to SVG and PNG; grids to text, CSV and JSON.

pub mod cells;
mod colour;
mod cube;
mod font;
mod numbers;
mod page;
mod picture;
pub mod png;
mod scene;
mod sheet;
pub mod svg;
pub mod terminal;

use std::sync::Arc;

use crate::lattice::Grid;
use crate::length::Length;
use crate::sudoku::Sudoku;
use crate::tiling::{Picture, Tiling};
pub use colour::Colour;
pub use page::Page;
use scene::Drawing;

/// Something that can be drawn.
#[derive(Clone)]
pub enum Figure {
    /// With the tiling that made it, whose elements a palette colours.
    Picture(Arc<Picture>, Option<Arc<Tiling>>),
    /// Two pictures, and where they differ.
    Comparison {
        pictures: [Arc<Picture>; 2],
        differences: Arc<Picture>,
        titles: [Option<String>; 2],
    },
    /// With the puzzle that it solves, whose clues are set apart.
    Sudoku(Arc<Sudoku>, Option<Arc<Sudoku>>),
    Grid(Arc<Grid>),
    Words(String),
    Plate(Box<Figure>, Caption),
    Sheet {
        figures: Vec<Figure>,
        title: Option<String>,
        columns: Option<usize>,
    },
}

#[derive(Clone, Default)]
pub struct Caption {
    pub title: Option<String>,
    pub note: Option<String>,
    pub colours: Colours,
}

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
    fn ink(&self) -> Colour {
        self.colours.ink.unwrap_or(Colour::BLACK.legible_on(self.paper()))
    }

    fn paper(&self) -> Colour {
        self.colours.paper.unwrap_or(Colour::WHITE)
    }

    /// Ink that is thinned towards the paper, from 0 for none to 1 for full.
    fn tint(&self, strength: f64) -> Colour {
        self.paper().mixed(self.ink(), strength)
    }

    /// A plate's own colours come first.
    fn under(&self, own: &Colours) -> Self {
        Self {
            colours: own.clone().or(&self.colours),
            ..self.clone()
        }
    }
}

impl Figure {
    fn drawing(&self, style: &Style) -> Drawing<'_> {
        match self {
            Self::Picture(squares, tiling) => {
                picture::picture(squares, tiling.as_deref(), style)
            }
            Self::Comparison { pictures, differences, titles } => {
                picture::comparison(pictures, differences, titles, style)
            }
            Self::Sudoku(grid, puzzle) => numbers::sudoku(grid, puzzle.as_deref(), style),
            Self::Grid(grid) => cube::grid(grid, style),
            Self::Words(text) => sheet::words(text, style),
            Self::Plate(..) => sheet::plate(self, style),
            Self::Sheet { figures, title, columns } => {
                sheet::sheet(figures, title.as_deref(), *columns, style)
            }
        }
    }
}
