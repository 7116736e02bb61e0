//! Makes a puzzle from a full grid. A *pass* visits the symmetry's orbits of cells in
//! seeded order, and blanks each one if the puzzle is then still no harder than is
//! allowed. The tests are exact, so the result does not depend on how a solver works.

use super::board::Board;
use super::grading::{level, level_to_reach};
use super::patterns::Level;
use super::rules::Rules;
use crate::base::chance::{Chance, Seed};
use crate::base::control::{Control, Meter};
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::progress::Goal;
use crate::base::words::{counted, grouped};
use crate::grid::{Shape, Symmetry};

/// The tries to reach a level, however large the grid is.
const FEWEST_PASSES: u64 = 20;

/// The test that a puzzle must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolvableBy {
    /// The puzzle has exactly one solution.
    Search,
    /// The steps of the level `easy` are enough to finish the puzzle.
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

impl Recipe {
    /// The sets of cells that are blanked together.
    pub fn orbits(&self, shape: Shape) -> Result<Vec<Vec<usize>>> {
        self.symmetry
            .orbits(shape)
            .map_err(|fault| fault.in_field("symmetry"))
    }
}

/// The solution of the puzzle that is being made.
pub trait FullGrid {
    fn shape(&self) -> Shape;

    /// The rules, and this grid's cells as a board holds them.
    fn rules(&self) -> Result<(Rules, Vec<u16>)>;

    /// Whether the clues still allow no other solution, now that `blanked` are gone.
    fn is_forced(
        &self,
        is_clue: &[bool],
        blanked: &[usize],
        control: &Control,
    ) -> Result<bool>;

    /// Whether `is_forced` is far quicker than the techniques.
    fn has_fast_solver(&self) -> bool;

    /// How many passes are made to reach a level.
    fn most_passes(&self) -> u64;

    /// What to try if those were not enough.
    fn advice(&self) -> &'static str;
}

/// Above 81 cells, the number of passes falls with the cube of the number of cells.
pub fn most_passes(for_81_cells: u64, shape: Shape) -> u64 {
    let scale = |cells: usize| (cells as u64).saturating_pow(3);
    (for_81_cells * scale(81) / scale(shape.cells())).clamp(FEWEST_PASSES, for_81_cells)
}

/// For each cell, whether it stays as a clue. `orbits` are those of the recipe.
pub fn choose_clues(
    grid: &dyn FullGrid,
    orbits: &[Vec<usize>],
    seed: Seed,
    recipe: Recipe,
    control: &Control,
) -> Result<Vec<bool>> {
    let shape = grid.shape();
    let mut chance = Chance::new(seed);
    let meter = control.meter(Goal::Other);
    let mut new_pass = |meter| {
        let mut orbits: Vec<&[usize]> = orbits.iter().map(Vec::as_slice).collect();
        chance.shuffle(&mut orbits);
        Pass {
            grid,
            orbits,
            min_clues: recipe.min_clues,
            control,
            meter,
            is_clue: vec![true; shape.cells()],
            blanked: Vec::new(),
        }
    };

    let wanted = match recipe.difficulty {
        None | Some(Difficulty::AtMost(SolvableBy::Search)) => {
            return new_pass(Some(&meter)).run(None);
        }
        Some(Difficulty::AtMost(SolvableBy::Singles)) => Level::Easy,
        Some(Difficulty::Exactly(level)) => level,
    };
    let (rules, solution) = grid.rules()?;
    let grader = Grader {
        rules: &rules,
        solution: &solution,
        highest: wanted,
    };
    if wanted == Level::Easy {
        return new_pass(Some(&meter)).run(Some(grader));
    }

    let passes = grid.most_passes();
    for _ in 0..passes {
        let (is_clue, found) = new_pass(None).run_and_grade(grader)?;
        if found == wanted {
            return Ok(is_clue);
        }
        if !is_clue.contains(&true) {
            bail!(NoAnswer, "this puzzle is {} even without clues, so it cannot be {}",
                found.name(), wanted.name();
                hint: "leave out some of its constraints, or ask for an easier level";
                in_field("level"));
        }
        meter.advance(1.0 / passes as f64);
    }
    Err(out_of_reach(wanted, grid, recipe))
}

fn out_of_reach(wanted: Level, grid: &dyn FullGrid, recipe: Recipe) -> Fault {
    let sides: Vec<String> = grid.shape().sides().iter().map(usize::to_string).collect();
    let message = format!(
        "no {} puzzle was found for this {} grid in {} tries",
        wanted.name(),
        sides.join(" × "),
        grouped(grid.most_passes().into()),
    );
    let hint = match recipe.min_clues {
        0 => grid.advice().into(),
        clues => format!(
            "{} may be too many for that level: lower `min_clues`",
            counted(clues, "clue")
        ),
    };
    Fault::new(Code::NoAnswer, message, hint).in_field("level")
}

/// Holds the puzzles of one solution to the techniques up to a level.
#[derive(Clone, Copy)]
struct Grader<'a> {
    rules: &'a Rules,
    solution: &'a [u16],
    highest: Level,
}

impl Grader<'_> {
    fn puzzle(&self, is_clue: &[bool]) -> Vec<u16> {
        let cells = self.solution.iter().zip(&self.rules.givens).zip(is_clue);
        cells
            .map(|((&own, &given), &is_clue)| if is_clue { own } else { given })
            .collect()
    }

    /// Blanks the cells if techniques can fill them in again, and returns whether it did.
    fn try_blanking(
        &self,
        board: &mut Board,
        cells: &[usize],
        control: &Control,
    ) -> Result<bool> {
        let not_given =
            cells.iter().copied().filter(|&cell| self.rules.givens[cell] == 0);
        not_given.clone().for_each(|cell| board.blank(cell));
        // While there are many clues, most cells are singles at once.
        if not_given
            .clone()
            .all(|cell| board.is_single(cell, usize::from(self.solution[cell]) - 1))
        {
            return Ok(true);
        }
        let needed =
            level_to_reach(self.rules, board.clone(), cells, self.highest, control)?;
        if needed.is_none() {
            not_given.for_each(|cell| board.restore(cell, self.solution[cell]));
        }
        Ok(needed.is_some())
    }
}

struct Pass<'a> {
    grid: &'a dyn FullGrid,
    orbits: Vec<&'a [usize]>,
    min_clues: usize,
    control: &'a Control,
    meter: Option<&'a Meter<'a>>,
    is_clue: Vec<bool>,
    /// The indices in `orbits` of the blanked orbits, ascending.
    blanked: Vec<usize>,
}

impl Pass<'_> {
    fn run(mut self, grader: Option<Grader>) -> Result<Vec<bool>> {
        self.blank_from(0, grader)?;
        Ok(self.is_clue)
    }

    /// The same clues as `run` gives, with their level.
    fn run_and_grade(mut self, grader: Grader) -> Result<(Vec<bool>, Level)> {
        let grade = |pass: &Self| {
            level(grader.rules, &grader.puzzle(&pass.is_clue), pass.control)
        };

        // A solver that is quicker than the techniques makes the pass first. A clue never
        // makes a puzzle harder, so that pass is right up to the orbit that made the
        // puzzle too hard. The techniques go on after that orbit.
        let mut first_untried = 0;
        if self.grid.has_fast_solver() || grader.highest == Level::Fiendish {
            self.blank_from(0, None)?;
            let mut found = grade(&self)?;
            if found <= grader.highest {
                return Ok((self.is_clue, found));
            }
            while found > grader.highest
                && let Some(last) = self.blanked.pop()
            {
                self.mark(self.orbits[last], true);
                first_untried = last + 1;
                found = grade(&self)?;
            }
        }

        self.blank_from(first_untried, Some(grader))?;
        let found = grade(&self)?;
        Ok((self.is_clue, found))
    }

    /// Tries to blank each orbit from the index `first` on. Without a grader, the puzzle
    /// need only keep its one solution.
    fn blank_from(&mut self, first: usize, grader: Option<Grader>) -> Result<()> {
        // The board is kept in step with the clues.
        let mut techniques = grader.map(|grader| {
            (
                grader,
                Board::new(&grader.rules.lines, &grader.puzzle(&self.is_clue)),
            )
        });
        let mut clues = self.is_clue.iter().filter(|&&is_clue| is_clue).count();
        for index in first..self.orbits.len() {
            self.control.check()?;
            let orbit = self.orbits[index];
            if clues - orbit.len() >= self.min_clues
                && self.try_blanking(orbit, techniques.as_mut())?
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
        techniques: Option<&mut (Grader, Board)>,
    ) -> Result<bool> {
        self.mark(orbit, false);
        let by_solver = || self.grid.is_forced(&self.is_clue, orbit, self.control);
        let passes = match techniques {
            None => by_solver()?,
            Some(_) if self.grid.has_fast_solver() && !by_solver()? => false,
            Some((grader, board)) => grader.try_blanking(board, orbit, self.control)?,
        };
        self.mark(orbit, !passes);
        Ok(passes)
    }

    fn mark(&mut self, orbit: &[usize], is_clue: bool) {
        orbit.iter().for_each(|&cell| self.is_clue[cell] = is_clue);
    }
}
