//! Grids of numbers: lines, constraints, search and collections.

mod collection;
mod constraint;
mod diagonals;
mod grid;
mod label;
mod lines;
mod moves;
mod read;
mod search;
mod shape;

pub use collection::{Collection, Counting, MemberSource, Visitor};
pub use constraint::{Comparison, Condition, Operand, Rule};
pub use grid::Grid;
pub use lines::Lines;
pub use moves::Move;
pub use read::{Expected, read_grid, read_grids};
pub use search::{Model, Shard};
pub use shape::{Axis, Family, Position, Shape};

#[cfg(test)]
mod geometry_tests;
#[cfg(test)]
mod tests;
