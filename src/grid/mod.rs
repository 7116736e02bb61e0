//! Grids of numbers, their lines, and the constraints that a script can put on them.

pub mod constraint;
mod diagonals;
pub mod formula;
mod line;
mod lines;
pub mod model;
pub mod moves;
mod read;
mod rule;
mod shape;
mod storage;
mod unknown;

pub use constraint::{Comparison, Condition};
pub use formula::{Formula, Operation, within_limit};
pub use lines::Lines;
pub use model::Model;
pub use moves::Move;
pub use read::{Expected, read_grid, read_grids};
pub use rule::{Operand, Rule};
pub use shape::{Axis, Family, Position, Shape};
pub use storage::{Grid, range_of};
pub use unknown::{Dependence, Expression, Unknown, UnknownGrid};
