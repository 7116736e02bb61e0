//! Solves as a person does, by techniques, which gives a puzzle's level and its steps.
//!
//! Whatever a technique removes, it or a simpler one can still remove later. So the level
//! does not depend on the order in which patterns are found, and neither do seeded
//! puzzles.

mod patterns;
mod refutation;
mod steps;

use super::Sudoku;
use super::singles::Board;
use crate::base::control::Control;
use crate::base::fault::Result;
pub use steps::{Step, steps};

/// A cell and a value for it. Values count from 0.
type Candidate = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Fiendish,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Fiendish => "fiendish",
        }
    }
}

/// The level of the hardest technique that the puzzle needs. It must have one solution.
pub fn level(puzzle: &Sudoku, control: &Control) -> Result<Level> {
    let blanks: Vec<usize> = (0..puzzle.cells.len())
        .filter(|&cell| puzzle.cells[cell] == 0)
        .collect();
    let needed = level_to_reach(Board::new(puzzle), &blanks, Level::Hard, control)?;
    Ok(needed.unwrap_or(Level::Fiendish))
}

/// The level of the techniques that it takes to fill these cells. `None` if those up to
/// `highest` are not enough.
pub(super) fn level_to_reach(
    mut board: Board,
    cells: &[usize],
    highest: Level,
    control: &Control,
) -> Result<Option<Level>> {
    let mut level = Level::Easy;
    while !board.singles_reach(cells) {
        control.check()?;
        let Some(deduction) = patterns::simplest(&board, highest) else {
            return Ok(None);
        };
        level = level.max(deduction.level);
        for (cell, value) in deduction.removed {
            board.eliminate(cell, value);
        }
    }
    Ok(Some(level))
}

#[cfg(test)]
mod tests;
