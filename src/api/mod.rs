//! The public library. It must stay compatible for ever, so it wraps the inner types and
//! exposes little.

mod engines;
mod error;
mod script;

pub use engines::{Sudoku, Tiling};
pub use error::Error;
pub use script::{Report, Script, Verdict};
