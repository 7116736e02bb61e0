//! Numbers and grids that a script computes from cells whose values are not known yet.

use std::sync::Arc;

use super::formula::{Formula, Leaf, Node, Operation, within_limit};
use super::{Grid, Position, Rule, Shape};
use crate::base::fault::Result;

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

// A cell of `this` has its level for a rank, and the other leaves rank above all levels.
const RANK_OF_CELL: usize = usize::MAX - 1;
const RANK_OF_RULE: usize = usize::MAX;

impl Leaf for Unknown {
    fn ranks(&self) -> [usize; 2] {
        match self {
            Self::Sought { level, .. } => [*level; 2],
            Self::At(_) => [RANK_OF_CELL; 2],
            Self::Meets(rule) => {
                let lowest = rule.dependence().lowest_rank;
                [lowest, RANK_OF_RULE]
            }
        }
    }
}

/// Which unknown cells something is computed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dependence {
    lowest_rank: usize,
}

impl Dependence {
    pub const NONE: Self = Self { lowest_rank: RANK_OF_RULE };
    pub const ON_CELL: Self = Self { lowest_rank: RANK_OF_CELL };

    pub fn joined(self, other: Self) -> Self {
        Self {
            lowest_rank: self.lowest_rank.min(other.lowest_rank),
        }
    }

    pub fn is_none(self) -> bool {
        self == Self::NONE
    }

    /// That of the outermost `this` on which it depends.
    pub fn level(self) -> Option<usize> {
        (self.lowest_rank < RANK_OF_CELL).then_some(self.lowest_rank)
    }
}

impl Default for Dependence {
    fn default() -> Self {
        Self::NONE
    }
}

impl Expression {
    pub fn dependence(&self) -> Dependence {
        self.ranks().map_or(Dependence::NONE, |[lowest_rank, _]| Dependence {
            lowest_rank,
        })
    }

    /// Whether it is about nothing but the `this` of searches up to this level.
    pub fn is_within_level(&self, level: usize) -> bool {
        self.ranks().is_none_or(|[_, highest]| highest <= level)
    }

    /// Visits each of its nodes, and those of the rules in it.
    pub fn each_node(&self, visit: &mut impl FnMut(&Arc<Node<Unknown>>)) {
        match self {
            Self::Node(node) => {
                visit(node);
                node.operands.iter().for_each(|operand| operand.each_node(visit));
            }
            Self::Leaf(Unknown::Meets(rule)) => {
                rule.expression().into_iter().for_each(|part| part.each_node(visit));
            }
            Self::Leaf(_) | Self::Number(_) => {}
        }
    }
}

/// A grid with an expression in each cell.
pub struct UnknownGrid {
    pub shape: Shape,
    /// In reading order.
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
