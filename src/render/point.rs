//! A place or a size on a page.

/// `[x, y]`, with y downwards, or `[width, height]`.
pub type Point = [f64; 2];

/// The index of x in a `Point`.
pub const ACROSS: usize = 0;
/// The index of y in a `Point`.
pub const DOWN: usize = 1;
