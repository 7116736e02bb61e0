//! Makes a puzzle from a full grid: visits the symmetry's orbits of cells in seeded order, and
//! blanks each one if the puzzle still passes its test. Both tests are exact, so the result does
//! not depend on how a solver works.

use super::Sudoku;
use super::singles::Board;
use super::solver::forces;
use crate::chance::{Chance, Seed};
use crate::control::Control;
use crate::fault::{Fault, Result};
use crate::limits::PUZZLE_SIDE;
use crate::motion::Turn;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolvableBy {
    Search,
    Singles,
}

impl Symmetry {
    fn includes(self, turn: Turn) -> bool {
        let Turn { mirrored, quarters } = turn;
        turn == Turn::NONE
            || match self {
                Self::None => false,
                Self::Rotate180 => !mirrored && quarters == 2,
                Self::Rotate90 => !mirrored,
                Self::MirrorBoth => quarters % 2 == 0,
                Self::LeftRight => turn == Turn::MIRROR,
                Self::Diagonal => mirrored && quarters == 3,
                Self::Full => true,
            }
    }

    /// In the reading order of their first cells.
    fn orbits(self, side: usize) -> Vec<Vec<usize>> {
        let turns: Vec<Turn> = Turn::all().filter(|&turn| self.includes(turn)).collect();
        let orbit = |cell: usize| {
            let images = turns
                .iter()
                .map(|turn| turn.source([cell / side, cell % side], [side, side]));
            let mut orbit: Vec<usize> =
                images.map(|[row, column]| row * side + column).collect();
            orbit.sort_unstable();
            orbit.dedup();
            (orbit[0] == cell).then_some(orbit)
        };
        (0..side * side).filter_map(orbit).collect()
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
    if grid.clues() < side * side {
        let hint = "start from a full grid, such as `sudoku(box: 3)` or `solve(…)`";
        return Err(Fault::value(
            "a puzzle is made from a grid without blanks",
            hint,
        ));
    }
    if let Some(clash) = grid.clash() {
        return Err(Fault::value(
            format!("this grid is not valid: {clash}"),
            "start from a valid grid",
        ));
    }
    let mut orbits = symmetry.orbits(side);
    Chance::new(seed).shuffle(&mut orbits);
    let by_search = test.map_or(side <= 16, |test| test == SolvableBy::Search);
    let mut board = (!by_search).then(|| Board::new(grid));
    let (mut puzzle, meter) = (grid.clone(), control.meter());
    for orbit in &orbits {
        control.check()?;
        orbit.iter().for_each(|&cell| puzzle.cells[cell] = 0);
        // The puzzle passed with these cells, so it passes without them if they are still forced.
        let passes = match &mut board {
            Some(board) => singles_force(board, orbit, grid),
            None => forces(&puzzle, orbit, grid, control)?,
        };
        if !passes {
            orbit.iter().for_each(|&cell| puzzle.cells[cell] = grid.cells[cell]);
        }
        meter.advance(1.0 / orbits.len() as f64);
    }
    Ok(puzzle)
}

/// Leaves the cells blank on the board if so.
fn singles_force(board: &mut Board, cells: &[usize], grid: &Sudoku) -> bool {
    cells.iter().for_each(|&cell| board.blank(cell));
    let forced = board.clone().settle(Some(cells));
    if !forced {
        cells.iter().for_each(|&cell| board.restore(cell, grid.cells[cell]));
    }
    forced
}
