//! Draws what may be shown at any scale: pictures, drawings, sudokus and grids.

mod cube;
mod differences;
mod drawing;
mod labels;
mod lettering;
mod markings;
mod numbers;
mod picture;
mod recording;

use std::rc::Rc;
use std::sync::Arc;

use super::Style;
use super::panel::Panel;
use super::text::{Emphasis, Typesetter};
use crate::base::fault::Result;
use crate::drawing::Drawing;
use crate::grid::Grid;
use crate::sudoku::Sudoku;
use crate::tiling::{Colouring, Picture};
pub use differences::has_boxes;
pub use lettering::Lettering;
pub use recording::text_as_drawing;

#[derive(Clone)]
pub enum Diagram {
    Picture {
        squares: Arc<Picture>,
        /// The element behind each square, by which a palette colours it.
        colouring: Option<Colouring>,
        /// The squares to highlight.
        differences: Option<Arc<Picture>>,
    },
    Drawing(Arc<Drawing>),
    Sudoku {
        grid: Arc<Sudoku>,
        /// The puzzle that the grid solves. Its clues are set apart.
        puzzle: Option<Arc<Sudoku>>,
    },
    Grid(Arc<Grid>),
}

impl Diagram {
    /// Whether the diagram has numbers in its cells.
    pub(super) fn is_lettered(&self) -> bool {
        matches!(self, Self::Sudoku { .. } | Self::Grid(_))
    }

    /// Whether the diagram has neither a border nor labels to show where it ends.
    pub(super) fn is_bare(&self, style: &Style) -> bool {
        !self.is_lettered() && style.labels != Some(true)
    }

    /// Whether the diagram needs a frame when it shares a page with other things.
    pub(super) fn needs_frame(&self, style: &Style) -> bool {
        // Other drawings are no rectangles, or show their own edges.
        let has_bare_edge = match self {
            Self::Drawing(it) => {
                it.is_tiling() || it.is_tile() && it.frame() == Some(it.extent())
            }
            _ => true,
        };
        has_bare_edge && self.is_bare(style) && style.gridlines != Some(true)
    }

    /// The width of the widest line that keeps its width on the paper, in pixels.
    pub(super) fn widest_pen(&self, style: &Style) -> f64 {
        let outline = style.outline.map_or(0.0, |width| width.pixels());
        match self {
            Self::Drawing(drawing) => outline.max(drawing.widest_pen()),
            _ => outline,
        }
    }

    /// Draws the diagram at its natural size.
    pub(super) fn drawing(&self, style: &Style, lettering: &Lettering) -> Panel {
        let numbered = |drawing, size, unit| {
            picture::numbered_on_request(drawing, size, unit, style, lettering)
        };
        match self {
            Self::Picture { squares, colouring, differences } => {
                let (colouring, differences) = (colouring.as_ref(), differences.as_ref());
                let drawing = picture::picture(squares, colouring, differences, style);
                numbered(drawing, squares.size(), picture::unit_for(squares.size()))
            }
            Self::Drawing(drawing) => drawing::panel(drawing, style, lettering),
            Self::Sudoku { grid, puzzle } => {
                numbers::sudoku(grid, puzzle.as_ref(), style, lettering)
            }
            Self::Grid(grid) => cube::grid(grid, style, lettering),
        }
    }
}

/// The largest lettering that suits every one of the diagrams.
pub(super) fn shared_lettering<'a>(
    diagrams: impl IntoIterator<Item = &'a Diagram>,
    typesetter: &Rc<Typesetter>,
    style: &Style,
) -> Result<Lettering> {
    let mut shared = Lettering::new(typesetter, style);
    for diagram in diagrams {
        match diagram {
            Diagram::Sudoku { grid, puzzle } => {
                shared.heavy_rule = shared.heavy_rule.max(numbers::box_rule(grid.side()));
                let weight = puzzle.as_ref().map_or(Emphasis::PLAIN, |_| Emphasis::BOLD);
                shared.fit_values([1, grid.side() as i64], || grid.side(), weight)?;
            }
            Diagram::Grid(grid) => {
                let values = || grid.values().flatten();
                let ends = [values().min(), values().max()].map(|end| end.unwrap_or(0));
                let count = || numbers::different_values(grid).len();
                shared.fit_values(ends, count, Emphasis::PLAIN)?;
                if grid.shape.dimensions() > 2 {
                    let size = cube::label_size(grid.shape, style, &shared)?;
                    shared.label_size = shared.label_size.min(size);
                }
            }
            _ => {}
        }
    }
    Ok(shared)
}
