//! Numbers and grids that a script computes from cells whose values are not known yet.

use std::sync::Arc;

use super::formula::{Formula, Leaf, Operation, within_limit};
use super::{Grid, Position, Rule, Shape};
use crate::fault::Result;

/// A formula as a script states it, before it is applied to the cells of one grid.
pub type Expression = Formula<Unknown>;

#[derive(Clone, Debug)]
pub enum Unknown {
    /// A cell of `this`. One search may be declared within the constraints of another,
    /// and `level` tells them apart: the outermost has 1.
    Sought { level: usize, cell: usize },
    /// A cell of whichever grid the constraint is applied to.
    At(Position),
    /// Whether that grid meets a rule.
    Meets(Arc<Rule>),
}

/// The rank of a leaf that belongs to no search.
const NO_LEVEL: usize = usize::MAX;

impl Leaf for Unknown {
    fn rank(&self) -> usize {
        match self {
            Self::Sought { level, .. } => *level,
            Self::At(_) => NO_LEVEL,
            Self::Meets(rule) => rule.level().unwrap_or(NO_LEVEL),
        }
    }
}

impl Expression {
    /// That of the outermost `this` on which it depends.
    pub fn level(&self) -> Option<usize> {
        self.ranks()
            .map(|[lowest, _]| lowest)
            .filter(|&level| level != NO_LEVEL)
    }
}

/// A grid with an expression in each cell.
pub struct UnknownGrid {
    pub shape: Shape,
    /// In reading order.
    pub cells: Vec<Expression>,
    /// That of the outermost `this` on which any cell depends.
    pub level: Option<usize>,
}

impl UnknownGrid {
    pub fn new(
        shape: Shape,
        cells: impl IntoIterator<Item = Result<Expression>>,
    ) -> Result<Self> {
        let cells = within_limit(cells)?;
        debug_assert_eq!(cells.len(), shape.cells());
        let level = cells.iter().filter_map(Expression::level).min();
        Ok(Self { shape, cells, level })
    }

    /// The grid that a search seeks.
    pub fn sought(shape: Shape, level: usize) -> Result<Self> {
        let leaf = |cell| Ok(Formula::Leaf(Unknown::Sought { level, cell }));
        Self::new(shape, (0..shape.cells()).map(leaf))
    }

    /// Fails if a cell is blank.
    pub fn known(grid: &Grid) -> Result<Self> {
        let number = |&number: &i64| Ok(Formula::Number(number.into()));
        Self::new(grid.shape, grid.numbers()?.iter().map(number))
    }

    /// Moves the cells as a function would move those of a known grid.
    pub fn rearranged(&self, rearrange: impl Fn(&Grid) -> Result<Grid>) -> Result<Self> {
        let places = Grid::new(self.shape, (0..self.cells.len() as i64).collect());
        let moved = rearrange(&places)?;
        let cell_from = |&place: &i64| Ok(self.cells[place as usize].clone());
        Self::new(moved.shape, moved.numbers()?.iter().map(cell_from))
    }

    /// The lowest number plus the highest.
    pub fn sum_of_ends(&self) -> Result<Expression> {
        let lowest = Formula::new(Operation::Min, self.cells.clone())?;
        let highest = Formula::new(Operation::Max, self.cells.clone())?;
        Formula::new(Operation::Sum, vec![lowest, highest])
    }

    /// As `Grid::inverted`.
    pub fn inverted(&self) -> Result<Self> {
        let total = self.sum_of_ends()?;
        let opposite = |cell: &Expression| total.clone().minus(cell.clone());
        Self::new(self.shape, self.cells.iter().map(opposite))
    }
}
