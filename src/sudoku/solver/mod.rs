//! Finds a sudoku's solutions, with the solver that suits its size.

mod lanes;
mod masks;
mod nine;
mod sat;

use super::{Boxes, Sudoku};
use crate::control::Control;
use crate::fault::Result;
use crate::limits::PUZZLE_SIDE;

const NINE: Boxes = Boxes { height: 3, width: 3 };

/// Up to this side, bit masks are tried first; docs/performance.md has the measurement.
const LARGEST_FOR_MASKS: usize = 12;

/// After so many guesses the SAT solver, which learns from its mistakes, takes over.
const MOST_GUESSES: usize = 2_000;

/// A cell, and a value that it may not take.
type Ban = (usize, u16);

/// Up to `most` solutions, in no particular order.
pub fn solutions(puzzle: &Sudoku, most: usize, control: &Control) -> Result<Vec<Sudoku>> {
    PUZZLE_SIDE.admit(puzzle.side())?;
    let found = match by_bits(puzzle, None, most) {
        Some(found) => found,
        None if puzzle.clash().is_some() => Vec::new(),
        None => sat::solutions(puzzle, &[], most, control)?,
    };
    Ok(found
        .into_iter()
        .map(|cells| Sudoku { boxes: puzzle.boxes, cells })
        .collect())
}

/// `None` where the puzzle is too large or too hard for the bit-parallel solvers.
fn by_bits(puzzle: &Sudoku, ban: Option<Ban>, most: usize) -> Option<Vec<Vec<u16>>> {
    if puzzle.boxes == NINE {
        return Some(nine::solutions(&puzzle.cells, ban, most));
    }
    (puzzle.side() <= LARGEST_FOR_MASKS)
        .then(|| masks::solutions(puzzle, ban, most, MOST_GUESSES))?
}

/// Whether every solution of the puzzle agrees with `grid` on the given cells.
pub(super) fn forces(
    puzzle: &Sudoku,
    cells: &[usize],
    grid: &Sudoku,
    control: &Control,
) -> Result<bool> {
    let mut narrowed = puzzle.clone();
    for (done, &cell) in cells.iter().enumerate() {
        match by_bits(&narrowed, Some((cell, grid.cells[cell])), 1) {
            Some(others) if others.is_empty() => narrowed.cells[cell] = grid.cells[cell],
            Some(_) => return Ok(false),
            None => {
                let known: Vec<Ban> =
                    cells[done..].iter().map(|&cell| (cell, grid.cells[cell])).collect();
                return Ok(sat::solutions(&narrowed, &known, 1, control)?.is_empty());
            }
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests;
