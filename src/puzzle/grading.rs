//! Solves as a person does, by techniques, which gives a puzzle's level and its steps.
//!
//! Whatever a technique removes, it or a simpler one can still remove later. So the level
//! does not depend on the order in which patterns are found, and neither do seeded
//! puzzles.

use super::board::Board;
use super::patterns::{self, Level};
use super::rules::{Revision, Rules};
use crate::base::control::Control;
use crate::base::fault::Result;

/// The level of the hardest technique that the puzzle needs. It must have one solution.
pub fn level(rules: &Rules, puzzle: &[u16], control: &Control) -> Result<Level> {
    let blanks: Vec<usize> =
        (0..puzzle.len()).filter(|&cell| puzzle[cell] == 0).collect();
    let board = Board::new(&rules.lines, puzzle);
    let needed = level_to_reach(rules, board, &blanks, Level::Hard, control)?;
    Ok(needed.unwrap_or(Level::Fiendish))
}

/// The level of the techniques that it takes to fill these cells. `None` if those up to
/// `highest` are not enough. The board must have a solution.
pub fn level_to_reach(
    rules: &Rules,
    mut board: Board,
    cells: &[usize],
    highest: Level,
    control: &Control,
) -> Result<Option<Level>> {
    let mut level = Level::Easy;
    let mut next_constraint = 0;
    board.queue_singles();
    while !board.singles_reach(cells) {
        control.check()?;
        let removed = match rules.first_revision(&board, next_constraint, control)? {
            Some(Revision { constraint, removed }) => {
                next_constraint = constraint + 1;
                removed
            }
            None => {
                let Some(deduction) = patterns::simplest(&board, highest) else {
                    return Ok(None);
                };
                level = level.max(deduction.level);
                deduction.removed
            }
        };
        for (cell, value) in removed {
            board.eliminate(cell, value);
        }
    }
    Ok(Some(level))
}
