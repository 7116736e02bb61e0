//! Reads a grid, a sudoku, a picture or a tiling as a grid of numbers.

use std::sync::{Arc, LazyLock};

use super::{Meaning, Value};
use crate::base::fault::Result;
use crate::grid::{Grid, Shape};
use crate::render::cells::Cells;

impl Value {
    /// The value of a cell, where `None` is a blank.
    pub fn of_cell(cell: Option<i64>) -> Self {
        static BLANK: LazyLock<Value> =
            LazyLock::new(|| Value::term(Meaning::Blank, "blank".into()));
        cell.map_or_else(|| BLANK.clone(), |number| Self::Integer(number.into()))
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.meaning(), Some(Meaning::Blank))
    }

    /// The value as `==` sees it: `black` is 1 and `white` is 0, as in a picture's cells.
    pub fn as_compared(&self) -> &Self {
        static BLACK: Value = Value::Integer(1);
        static WHITE: Value = Value::Integer(0);
        match self.meaning() {
            Some(Meaning::Shade(true)) => &BLACK,
            Some(Meaning::Shade(false)) => &WHITE,
            _ => self.content(),
        }
    }

    /// `None` for a value that has no cells.
    pub fn cells(&self) -> Option<Cells<'_>> {
        match self.content() {
            Self::Sudoku(sudoku) => Some(Cells::Sudoku(&sudoku.grid)),
            Self::Grid(grid) => Some(Cells::Grid(grid)),
            other => other.picture().map(|picture| Cells::Picture(picture)),
        }
    }

    /// The value as a grid of its own. `None` if it has no cells.
    pub fn to_grid(&self) -> Option<Result<Arc<Grid>>> {
        if let Self::Grid(grid) = self.content() {
            return Some(Ok(grid.clone()));
        }
        let cells = self.cells()?;
        let grid = |shape| Arc::new(Grid::with_blanks(shape, values_of(cells)));
        Some(shape_of(cells).map(grid))
    }
}

/// Fails for a picture with more squares than a grid may have cells.
pub fn shape_of(cells: Cells) -> Result<Shape> {
    match cells {
        Cells::Picture(picture) => Shape::new(&picture.size()),
        Cells::Sudoku(sudoku) => Ok(Shape::square(sudoku.side())),
        Cells::Grid(&Grid { shape, .. }) | Cells::Member(shape, _) => Ok(shape),
    }
}

/// The values of the cells, in reading order. `None` is a blank.
pub fn values_of(cells: Cells<'_>) -> impl ExactSizeIterator<Item = Option<i64>> + Clone {
    let sides = cells.size();
    let width = sides[sides.len() - 1];
    (0..sides.iter().product()).map(move |index| cells.cell(index / width, index % width))
}
