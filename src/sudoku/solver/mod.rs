//! Finds a sudoku's solutions, with the solver that suits its size.

#[cfg(feature = "tools")]
pub mod crossover;
mod lanes;
mod masks;
mod nine;
mod sat;

use super::{Boxes, Sudoku};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::PUZZLE_SIDE;

const NINE: Boxes = Boxes { height: 3, width: 3 };

/// Up to this side, bit masks are tried first; docs/performance.md has the measurement.
const LARGEST_FOR_MASKS: usize = 12;

/// After this many guesses with bit masks, the SAT solver takes over.
const MOST_GUESSES: usize = 2_000;

/// A cell and a value for it. Values count from 1.
type Assignment = (usize, u16);

/// Whether these boxes have the 9 × 9 solver, which takes only microseconds.
pub(super) fn has_fast_solver(boxes: Boxes) -> bool {
    boxes == NINE
}

/// Up to `most` solutions, in no particular order.
pub fn solutions(puzzle: &Sudoku, most: usize, control: &Control) -> Result<Vec<Sudoku>> {
    PUZZLE_SIDE.admit(puzzle.side())?;
    let found = match bit_parallel_solutions(puzzle, None, most) {
        Some(found) => found,
        None if puzzle.clash().is_some() => Vec::new(),
        None => sat::solutions(puzzle, &[], most, control)?,
    };

    let boxes = puzzle.boxes;
    Ok(found
        .into_iter()
        .take(most)
        .map(|cells| Sudoku { boxes, cells })
        .collect())
}

/// Up to `most` solutions without the `banned` assignment, or `None` where the puzzle is
/// too large or too hard for the bit-parallel solvers.
fn bit_parallel_solutions(
    puzzle: &Sudoku,
    banned: Option<Assignment>,
    most: usize,
) -> Option<Vec<Vec<u16>>> {
    if puzzle.boxes == NINE {
        Some(nine::solutions(&puzzle.cells, banned, most))
    } else if puzzle.side() <= LARGEST_FOR_MASKS {
        masks::solutions(puzzle, banned, most, MOST_GUESSES)
    } else {
        None
    }
}

/// Whether every solution of the puzzle agrees with `grid` on the given cells.
pub(super) fn forces(
    mut puzzle: Sudoku,
    cells: &[usize],
    grid: &Sudoku,
    control: &Control,
) -> Result<bool> {
    let assignment = |&cell: &usize| (cell, grid.cells[cell]);
    // Each cell that proves to be forced becomes a clue, which shortens the next proof.
    for (done, &cell) in cells.iter().enumerate() {
        let banned = assignment(&cell);
        let Some(others) = bit_parallel_solutions(&puzzle, Some(banned), 1) else {
            // The SAT solver decides all the remaining cells at once.
            let remaining: Vec<Assignment> =
                cells[done..].iter().map(assignment).collect();
            let others = sat::solutions(&puzzle, &remaining, 1, control)?;
            return Ok(others.is_empty());
        };
        if !others.is_empty() {
            return Ok(false);
        }
        puzzle.cells[cell] = grid.cells[cell];
    }
    Ok(true)
}

#[cfg(test)]
mod tests;
