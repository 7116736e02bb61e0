//! Grids of numbers: lines, constraints, search and collections.

mod collection;
mod constraint;
mod counting;
mod diagonals;
mod formula;
mod grid;
mod line;
mod lines;
mod model;
mod moves;
mod read;
mod rule;
mod search;
mod shape;
mod unknown;

pub use collection::{Collection, MemberSource};
pub use constraint::{Comparison, Condition};
pub use counting::{Counting, Shard, Visitor};
pub use formula::{Formula, Operation, within_limit};
pub use grid::Grid;
pub use lines::Lines;
pub use model::Model;
pub use moves::Move;
pub use read::{Expected, read_grid, read_grids};
pub use rule::{Operand, Rule};
pub use search::Conflict;
pub use shape::{Axis, Family, Position, Shape};
pub use unknown::{Dependence, Expression, Unknown, UnknownGrid};

#[cfg(test)]
mod tests;
