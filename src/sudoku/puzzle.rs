//! Makes a puzzle from a full grid. A *pass* visits the symmetry's orbits of cells in
//! seeded order, and blanks each one if the puzzle is then still no harder than is
//! allowed. The tests are exact, so the result does not depend on how a solver works.

use super::Sudoku;
use super::singles::Board;
use super::solver::{forces, has_fast_solver};
use super::techniques::{Level, level, level_to_reach};
use crate::base::chance::{Chance, Seed};
use crate::base::control::{Control, Meter};
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::limits::PUZZLE_SIDE;
use crate::base::progress::Goal;
use crate::base::words::{counted, grouped};
use crate::grid::{Shape, Symmetry};

/// Above this side the default test is singles, because proving a solution unique by
/// search takes too long.
const LARGEST_FOR_SEARCH: usize = 16;

/// A 9 × 9 gets `MOST_PASSES` to reach a level. The number falls with the cube of the
/// number of cells, down to `FEWEST_PASSES`.
const MOST_PASSES: u64 = 20_000;
const FEWEST_PASSES: u64 = 20;

/// The test that a puzzle must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolvableBy {
    /// The puzzle has exactly one solution.
    Search,
    /// Naked and hidden singles are enough to finish the puzzle.
    Singles,
}

#[derive(Clone, Copy)]
pub enum Difficulty {
    AtMost(SolvableBy),
    Exactly(Level),
}

#[derive(Clone, Copy, Default)]
pub struct Recipe {
    pub symmetry: Symmetry,
    pub difficulty: Option<Difficulty>,
    pub min_clues: usize,
}

pub fn puzzle(
    grid: &Sudoku,
    seed: Seed,
    recipe: Recipe,
    control: &Control,
) -> Result<Sudoku> {
    let side = PUZZLE_SIDE.admit(grid.side())?;
    check_full_and_valid(grid)?;

    let orbits = recipe
        .symmetry
        .orbits(Shape::square(side))
        .map_err(|fault| fault.in_field("symmetry"))?;
    let mut chance = Chance::new(seed);
    let meter = control.meter(Goal::Other);
    let mut new_pass = |highest, meter| {
        let mut orbits: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
        chance.shuffle(&mut orbits);
        Pass {
            grid,
            orbits,
            highest,
            min_clues: recipe.min_clues,
            control,
            meter,
            puzzle: grid.clone(),
            blanked: Vec::new(),
        }
    };

    let by_default = if side <= LARGEST_FOR_SEARCH {
        SolvableBy::Search
    } else {
        SolvableBy::Singles
    };
    let wanted = match recipe.difficulty.unwrap_or(Difficulty::AtMost(by_default)) {
        Difficulty::AtMost(SolvableBy::Search) => {
            return new_pass(Level::Fiendish, Some(&meter)).run();
        }
        Difficulty::AtMost(SolvableBy::Singles) | Difficulty::Exactly(Level::Easy) => {
            return new_pass(Level::Easy, Some(&meter)).run();
        }
        Difficulty::Exactly(level) => level,
    };

    let passes = most_passes(side);
    for _ in 0..passes {
        let (puzzle, level) = new_pass(wanted, None).run_and_grade()?;
        if level == wanted {
            return Ok(puzzle);
        }
        meter.advance(1.0 / passes as f64);
    }
    Err(out_of_reach(wanted, side, recipe, passes))
}

fn most_passes(side: usize) -> u64 {
    let scale = |side: u64| side.pow(6);
    (MOST_PASSES * scale(9) / scale(side as u64)).clamp(FEWEST_PASSES, MOST_PASSES)
}

fn out_of_reach(wanted: Level, side: usize, recipe: Recipe, passes: u64) -> Fault {
    let message = format!(
        "no {} puzzle was found for this {side} × {side} grid in {} tries",
        wanted.name(),
        grouped(passes.into()),
    );
    let hint = if recipe.min_clues > 0 {
        format!(
            "{} may be too many for that level: lower `min_clues`",
            counted(recipe.min_clues, "clue")
        )
    } else if side <= 4 {
        "so small a grid has only easy puzzles: use a larger box".into()
    } else {
        "ask for an easier level, use less `symmetry`, or start from another grid".into()
    };
    Fault::new(Code::NoAnswer, message, hint).in_field("level")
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

struct Pass<'a> {
    grid: &'a Sudoku,
    orbits: Vec<&'a [usize]>,
    highest: Level,
    min_clues: usize,
    control: &'a Control,
    meter: Option<&'a Meter<'a>>,
    puzzle: Sudoku,
    /// The indices in `orbits` of the blanked orbits, ascending.
    blanked: Vec<usize>,
}

impl Pass<'_> {
    fn run(mut self) -> Result<Sudoku> {
        self.blank_from(0, self.highest)?;
        Ok(self.puzzle)
    }

    /// The same puzzle as `run` gives, with its level.
    fn run_and_grade(mut self) -> Result<(Sudoku, Level)> {
        // The 9 × 9 solver is far quicker than the techniques, so it makes the pass
        // first. A clue never makes a puzzle harder, so that pass is right up to the
        // orbit that made the puzzle too hard. The techniques go on after that orbit.
        let mut first_untried = 0;
        if has_fast_solver(self.grid.boxes) {
            self.blank_from(0, Level::Fiendish)?;
            let mut found = level(&self.puzzle, self.control)?;
            if found <= self.highest {
                return Ok((self.puzzle, found));
            }
            while found > self.highest
                && let Some(last) = self.blanked.pop()
            {
                self.restore(self.orbits[last]);
                first_untried = last + 1;
                found = level(&self.puzzle, self.control)?;
            }
        }

        self.blank_from(first_untried, self.highest)?;
        let found = level(&self.puzzle, self.control)?;
        Ok((self.puzzle, found))
    }

    /// Tries to blank each orbit from the index `first` on.
    fn blank_from(&mut self, first: usize, highest: Level) -> Result<()> {
        // Only techniques need a board, which is kept in step with the puzzle.
        let mut board = (highest < Level::Fiendish).then(|| Board::new(&self.puzzle));
        let mut clues = self.puzzle.clues();
        for index in first..self.orbits.len() {
            self.control.check()?;
            let orbit = self.orbits[index];
            if clues - orbit.len() >= self.min_clues
                && self.try_blanking(orbit, board.as_mut(), highest)?
            {
                clues -= orbit.len();
                self.blanked.push(index);
            }
            if let Some(meter) = self.meter {
                meter.advance(1.0 / self.orbits.len() as f64);
            }
        }
        Ok(())
    }

    /// Blanks the orbit if the other clues force its values, and returns whether it did.
    fn try_blanking(
        &mut self,
        orbit: &[usize],
        board: Option<&mut Board>,
        highest: Level,
    ) -> Result<bool> {
        for &cell in orbit {
            self.puzzle.cells[cell] = 0;
        }
        let by_solver = || forces(&self.puzzle, orbit, self.grid, self.control);
        let passes = match board {
            None => by_solver()?,
            Some(_) if has_fast_solver(self.grid.boxes) && !by_solver()? => false,
            Some(board) => self.blank_if_techniques_force(board, orbit, highest)?,
        };
        if !passes {
            self.restore(orbit);
        }
        Ok(passes)
    }

    /// Blanks the cells if techniques can fill them in again, and returns whether it did.
    fn blank_if_techniques_force(
        &self,
        board: &mut Board,
        cells: &[usize],
        highest: Level,
    ) -> Result<bool> {
        for &cell in cells {
            board.blank(cell);
        }
        let is_forced =
            level_to_reach(board.clone(), cells, highest, self.control)?.is_some();
        if !is_forced {
            for &cell in cells {
                board.restore(cell, self.grid.cells[cell]);
            }
        }
        Ok(is_forced)
    }

    fn restore(&mut self, orbit: &[usize]) {
        for &cell in orbit {
            self.puzzle.cells[cell] = self.grid.cells[cell];
        }
    }
}
