//! A sudoku as a puzzle: its rules, and the solver that tests its clues.

use super::solver::{forces, has_fast_solver};
use super::{Boxes, Sudoku};
use crate::base::chance::Seed;
use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::base::limits::PUZZLE_SIDE;
use crate::grid::Shape;
use crate::puzzle::{self, Difficulty, FullGrid, Level, Recipe, Rules, SolvableBy};

/// Above this side the default test is singles, because proving a solution unique by
/// search takes too long.
const LARGEST_FOR_SEARCH: usize = 16;
const PASSES_FOR_81_CELLS: u64 = 20_000;

impl Boxes {
    pub fn rules(self) -> Rules {
        Rules::plain(self.lines())
    }
}

/// The puzzle must have one solution.
pub fn level(sudoku: &Sudoku, control: &Control) -> Result<Level> {
    puzzle::level(&sudoku.boxes.rules(), &sudoku.cells, control)
}

pub fn puzzle(
    grid: &Sudoku,
    seed: Seed,
    mut recipe: Recipe,
    control: &Control,
) -> Result<Sudoku> {
    let side = PUZZLE_SIDE.admit(grid.side())?;
    check_full_and_valid(grid)?;
    if side > LARGEST_FOR_SEARCH {
        recipe
            .difficulty
            .get_or_insert(Difficulty::AtMost(SolvableBy::Singles));
    }
    let orbits = recipe.orbits(grid.shape())?;
    Ok(grid.with_clues(&puzzle::choose_clues(grid, &orbits, seed, recipe, control)?))
}

fn check_full_and_valid(grid: &Sudoku) -> Result<()> {
    if grid.clues() < grid.side().pow(2) {
        bail!(BadValue, "a puzzle is made from a grid without blanks";
            hint: "start from a full grid, such as `sudoku(box: 3)` or `solve(…)`");
    }
    if let Some(clash) = grid.clash() {
        bail!(BadValue, "this grid is not valid: {clash}";
            hint: "start from a valid grid");
    }
    Ok(())
}

impl FullGrid for Sudoku {
    fn shape(&self) -> Shape {
        Shape::square(self.side())
    }

    fn rules(&self) -> Result<(Rules, Vec<u16>)> {
        Ok((self.boxes.rules(), self.cells.clone()))
    }

    fn is_forced(
        &self,
        is_clue: &[bool],
        blanked: &[usize],
        control: &Control,
    ) -> Result<bool> {
        forces(self.with_clues(is_clue), blanked, self, control)
    }

    fn has_fast_solver(&self) -> bool {
        has_fast_solver(self.boxes)
    }

    fn most_passes(&self) -> u64 {
        puzzle::most_passes(PASSES_FOR_81_CELLS, self.shape())
    }

    fn advice(&self) -> &'static str {
        match self.side() {
            ..=4 => "so small a grid has only easy puzzles: use a larger box",
            _ => {
                "ask for an easier level, use less `symmetry`, or start from another grid"
            }
        }
    }
}
