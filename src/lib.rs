//! gridlang is a declarative language for sudokus, element tilings, and constrained squares and
//! cubes. This library runs its scripts, and offers tilings and sudokus directly.
//!
//! ```
//! let script = gridlang::Script::new(
//!     "param n = 4
//!      squares latin { order: n, require distinct(rows, columns) }
//!      print latin.count()",
//! );
//! assert_eq!(script.set("n", "5").run()?.printed(), "161280\n");
//! # Ok::<(), gridlang::Error>(())
//! ```

#![deny(unsafe_code, missing_docs)]

mod api;
mod chance;
mod cli;
mod control;
mod diagnostic;
mod eval;
mod fault;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod lattice;
mod length;
mod limits;
mod motion;
mod render;
mod scan;
mod stack;
mod sudoku;
mod syntax;
#[cfg(test)]
mod testing;
mod text;
mod tiling;
mod words;

pub use api::{Error, Report, Script, Sudoku, Tiling, Verdict};
pub use cli::run_command;
