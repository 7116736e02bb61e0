//! From a script's text to its syntax tree, and back to tidy text.

pub mod ast;
mod explain;
mod expression;
mod format;
mod grammar;
pub mod lexemes;
mod signs;
mod statement;

pub use expression::parse_expression;
pub use format::format;
#[cfg(any(test, fuzzing))]
pub use format::significant_tokens;
pub use statement::parse_script;
