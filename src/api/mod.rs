//! The public library. All of it is promised for ever, so it wraps the inner types and
//! shows little.

mod engines;
mod error;
mod script;

pub use engines::{Sudoku, Tiling};
pub use error::Error;
pub use script::{Report, Script, Verdict};
