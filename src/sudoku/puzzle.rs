//! Makes a puzzle from a full grid: visits the symmetry's orbits of cells in seeded
//! order, and blanks each one if the puzzle still passes its test. Both tests are exact,
//! so the result does not depend on how a solver works.

use super::Sudoku;
use super::singles::Board;
use super::solver::forces;
use crate::chance::{Chance, Seed};
use crate::control::{Control, Goal};
use crate::fault::{Fault, Result};
use crate::limits::PUZZLE_SIDE;
use crate::motion::Turn;

/// Above this side the default test is singles, because proving a solution unique by
/// search takes too long.
const LARGEST_FOR_SEARCH: usize = 16;

/// The symmetry of the pattern that a puzzle's clues make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    None,
    Rotate180,
    Rotate90,
    MirrorBoth,
    LeftRight,
    Diagonal,
    Full,
}

/// The test that a puzzle must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolvableBy {
    /// It has one solution.
    Search,
    /// Naked and hidden singles are enough to finish it.
    Singles,
}

impl Symmetry {
    fn includes(self, turn: Turn) -> bool {
        if turn == Turn::NONE {
            return true;
        }
        let Turn { mirrored, quarters } = turn;
        match self {
            Self::None => false,
            Self::Rotate180 => !mirrored && quarters == 2,
            Self::Rotate90 => !mirrored,
            Self::MirrorBoth => quarters % 2 == 0,
            Self::LeftRight => turn == Turn::MIRROR,
            Self::Diagonal => mirrored && quarters == 3,
            Self::Full => true,
        }
    }

    /// The sets of cells that are blanked together, in the order of their first cells.
    fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let turns: Vec<Turn> = Turn::all().filter(|&turn| self.includes(turn)).collect();
        let mut orbits = Vec::new();
        for cell in 0..side * side {
            let mut orbit: Vec<usize> = turns
                .iter()
                .map(|turn| turn.source([cell / side, cell % side], [side, side]))
                .map(|[row, column]| row * side + column)
                .collect();
            orbit.sort_unstable();
            orbit.dedup();
            if orbit[0] == cell {
                orbits.push(orbit);
            }
        }
        orbits
    }
}

pub fn puzzle(
    grid: &Sudoku,
    seed: Seed,
    symmetry: Symmetry,
    test: Option<SolvableBy>,
    control: &Control,
) -> Result<Sudoku> {
    let side = PUZZLE_SIDE.admit(grid.side())?;
    check_full_and_valid(grid)?;

    let mut orbits = symmetry.orbits(side);
    Chance::new(seed).shuffle(&mut orbits);

    // Only the test by singles needs a board, which is kept in step with the puzzle.
    let mut board = match test {
        Some(SolvableBy::Search) => None,
        None if side <= LARGEST_FOR_SEARCH => None,
        Some(SolvableBy::Singles) | None => Some(Board::new(grid)),
    };
    let mut puzzle = grid.clone();
    let meter = control.meter(Goal::Other);
    for orbit in &orbits {
        control.check()?;
        for &cell in orbit {
            puzzle.cells[cell] = 0;
        }

        // The puzzle passed with these clues, so it passes without them if they are still
        // forced.
        let passes = match &mut board {
            Some(board) => blank_if_singles_force(board, orbit, grid),
            None => forces(&puzzle, orbit, grid, control)?,
        };
        if !passes {
            for &cell in orbit {
                puzzle.cells[cell] = grid.cells[cell];
            }
        }
        meter.advance(1.0 / orbits.len() as f64);
    }
    Ok(puzzle)
}

fn check_full_and_valid(grid: &Sudoku) -> Result<()> {
    if grid.clues() < grid.side().pow(2) {
        let message = "a puzzle is made from a grid without blanks";
        let hint = "start from a full grid, such as `sudoku(box: 3)` or `solve(…)`";
        return Err(Fault::value(message, hint));
    }
    if let Some(clash) = grid.clash() {
        let message = format!("this grid is not valid: {clash}");
        return Err(Fault::value(message, "start from a valid grid"));
    }
    Ok(())
}

/// Blanks the cells on the board if singles can fill them in again, and says whether so.
fn blank_if_singles_force(board: &mut Board, cells: &[usize], grid: &Sudoku) -> bool {
    for &cell in cells {
        board.blank(cell);
    }
    let forced = board.clone().singles_reach(cells);
    if !forced {
        for &cell in cells {
            board.restore(cell, grid.cells[cell]);
        }
    }
    forced
}
