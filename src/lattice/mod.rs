//! Squares and cubes of numbers: lines, constraints, search and collections.

mod collection;
mod constraint;
mod grid;
mod lines;
mod moves;
mod read;
mod search;

pub use collection::{Collection, Counting, Source, Visitor};
pub use constraint::{Comparison, Condition, Operand, Rule};
pub use grid::{Axis, Family, Grid, Position, Shape};
pub use lines::Lines;
pub use moves::Move;
pub use read::read_grids;
pub use search::{Model, Shard};

#[cfg(test)]
mod tests;
