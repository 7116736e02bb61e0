//! gridlang is a declarative language for sudokus, element tilings, and constrained
//! squares and cubes. This library runs its scripts, and offers tilings and sudokus
//! directly.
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
//!
//! The default feature `cli` adds the `gridlang` command, as `run_command`. Without it
//! the library also builds for `wasm32-unknown-unknown`. There a script runs on the
//! caller's thread and stack, and reading or writing a file is an error.

#![deny(unsafe_code, missing_docs)]
// Parts of the core, such as the formatter, serve only the command. The default build
// still warns of dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(any(feature = "cli", feature = "playground"))]
mod analysis;
mod api;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod drawing;
mod eval;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub mod fuzzing;
mod grid;
mod host;
#[cfg(all(feature = "playground", target_family = "wasm"))]
mod playground;
mod puzzle;
mod read;
mod render;
mod scan;
mod search;
mod sudoku;
mod syntax;
#[cfg(test)]
mod testing;
mod tiling;

pub use api::{Error, Report, Script, Sudoku, Tiling, Verdict};
#[cfg(feature = "cli")]
pub use cli::{CountingAllocator, run_command};
#[cfg(feature = "tools")]
#[doc(hidden)]
pub use sudoku::print_crossover;
