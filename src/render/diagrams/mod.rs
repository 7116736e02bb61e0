//! Draws what may be shown at any scale: pictures, sudokus and grids.

pub mod cube;
mod labels;
pub mod numbers;
pub mod picture;
