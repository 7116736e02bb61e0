//! Grids of numbers, their lines, and the constraints that a script can put on them.

mod comparison;
pub mod constraint;
mod diagonals;
pub mod formula;
mod line;
mod lines;
mod minizinc;
pub mod model;
pub mod moves;
mod pieces;
mod read;
mod rule;
mod shape;
mod storage;
#[cfg(test)]
mod tests;
mod unknown_grid;

pub use comparison::Comparison;
pub use constraint::Condition;
pub use formula::{Formula, Operation, within_limit};
pub use line::{Label, Line, axis_of};
pub use lines::Lines;
pub use model::Model;
pub use moves::{Pairing, Symmetry};
pub use read::{Expected, read_grid, read_grids};
pub use rule::{Dependence, Expression, Operand, Rule, Unknown};
pub use shape::{Axis, Family, Position, Shape};
pub use storage::{Grid, range_of};
pub use unknown_grid::UnknownGrid;
