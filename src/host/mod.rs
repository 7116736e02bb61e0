//! What the command, the playground and the library share, as hosts of a script.

pub mod files;
#[cfg(any(feature = "cli", feature = "playground"))]
pub mod report;
#[cfg(any(feature = "cli", feature = "playground"))]
pub mod results;
