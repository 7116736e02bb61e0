//! Sets, grades and explains puzzles with any rules.
//!
//! A puzzle's `rules` are `lines` on which no value comes twice, and any other constraints.
//! A line that holds every value is a *unit*. A `board` keeps the candidates of the blank
//! cells, and finds singles. The other techniques are `patterns`, and the last resort is a
//! `refutation`. They give a level (`grading`) and the `steps` of a solution. `setting`
//! blanks the cells of a full grid, which is a sudoku or a member of a `collection`.

mod board;
mod collection;
mod grading;
mod lines;
mod patterns;
mod refutation;
mod rules;
mod setting;
mod steps;

pub use board::Board;
pub use collection::{rules_of, set_from};
pub use grading::level;
pub use lines::DistinctLines;
pub use patterns::Level;
pub use rules::Rules;
pub use setting::{Difficulty, FullGrid, Recipe, SolvableBy, choose_clues, most_passes};
pub use steps::{Entry, Step, in_words, steps};
