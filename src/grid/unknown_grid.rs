//! A grid whose cells a script computes from cells whose values are not known yet.

use super::formula::{Formula, Operation, within_limit};
use super::rule::{Dependence, Expression, Rule, SymbolicGrid, Unknown};
use super::{Grid, Shape};
use crate::base::fault::Result;

/// A grid with an expression in each cell.
pub struct UnknownGrid {
    pub shape: Shape,
    /// The cells, in reading order.
    pub cells: Vec<Expression>,
    pub dependence: Dependence,
}

impl UnknownGrid {
    pub fn new(
        shape: Shape,
        cells: impl IntoIterator<Item = Result<Expression>>,
    ) -> Result<Self> {
        let cells = within_limit(cells)?;
        debug_assert_eq!(cells.len(), shape.cells());
        let of_cells = cells.iter().map(Expression::dependence);
        let dependence = of_cells.fold(Dependence::NONE, Dependence::joined);
        Ok(Self { shape, cells, dependence })
    }

    /// The grid that a search seeks.
    pub fn sought(shape: Shape, level: usize) -> Result<Self> {
        let leaf = |cell| Ok(Formula::Leaf(Unknown::Sought { level, cell }));
        Self::new(shape, (0..shape.cells()).map(leaf))
    }

    /// A known grid, with its numbers as constants. It fails if a cell is blank.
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

    /// The test that this grid meets a rule.
    pub fn meets(&self, rule: &Rule) -> Result<Expression> {
        rule.test_on(&SymbolicGrid {
            shape: self.shape,
            cell: &|cell| self.cells[cell].clone(),
            sought: &|level, cell| Formula::Leaf(Unknown::Sought { level, cell }),
            sum_of_ends: &|| self.sum_of_ends(),
        })
    }
}
