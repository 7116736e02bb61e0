//! What is to be drawn, before it has a size or a place.

use std::sync::Arc;

use super::diagrams::{cube, numbers, picture};
use super::drawing::Drawing;
use super::{Colours, Style, sheet};
use crate::lattice::Grid;
use crate::sudoku::Sudoku;
use crate::tiling::{Picture, Tiling};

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

impl Figure {
    pub(super) fn drawing(&self, style: &Style) -> Drawing<'_> {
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
