//! Grids of numbers: lines, constraints, search and collections.

mod collection;
mod constraint;
mod counting;
mod diagonals;
mod grid;
mod line;
mod lines;
mod model;
mod moves;
mod read;
mod search;
mod shape;

pub use collection::{Collection, MemberSource};
pub use constraint::{Comparison, Condition, Operand, Rule};
pub use counting::{Counting, Shard, Visitor};
pub use grid::Grid;
pub use lines::Lines;
pub use model::Model;
pub use moves::Move;
pub use read::{Expected, read_grid, read_grids};
pub use shape::{Axis, Family, Position, Shape};

#[cfg(test)]
mod tests;
