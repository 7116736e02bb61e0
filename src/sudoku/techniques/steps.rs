//! The steps of a solution, in words.

use super::patterns::{self, Pattern};
use super::refutation::{Refutation, refutation};
use super::{Candidate, Level};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::words::{counted, listed, position};
use crate::sudoku::singles::{Board, DeadEnd};
use crate::sudoku::{Boxes, Sudoku};

/// An explanation lists at most this many singles of a chain, and counts the rest.
const LONGEST_CHAIN_TOLD: usize = 12;

pub struct Step {
    pub technique: &'static str,
    /// Entries here and in `removed` are `[row, column, value]`, all counting from 1.
    pub placed: Vec<[usize; 3]>,
    pub removed: Vec<[usize; 3]>,
    pub why: String,
}

/// Solves the puzzle by the simplest step at each turn. `solution` must be its only one.
pub fn steps(puzzle: &Sudoku, solution: &Sudoku, control: &Control) -> Result<Vec<Step>> {
    let explainer = Explainer(puzzle.boxes);
    let mut board = Board::new(puzzle);
    let mut steps = Vec::new();
    loop {
        control.check()?;
        if let Some(((cell, value), unit)) = board.easiest_single() {
            board.fill(cell, value);
            steps.push(explainer.single((cell, value), unit));
            continue;
        }

        let ((technique, why), removed) = match patterns::simplest(&board, Level::Hard) {
            Some(deduction) => (explainer.pattern(&deduction.pattern), deduction.removed),
            None => match refutation(&board, solution) {
                Some(found) => (explainer.refutation(&found), vec![found.supposed]),
                None => return Ok(steps),
            },
        };
        for &(cell, value) in &removed {
            board.eliminate(cell, value);
        }
        let mut removed: Vec<_> =
            removed.into_iter().map(|it| explainer.triple(it)).collect();
        removed.sort_unstable();
        steps.push(Step { technique, placed: Vec::new(), removed, why });
    }
}

/// A technique's name, and a sentence on its use.
type Explanation = (&'static str, String);

struct Explainer(Boxes);

impl Explainer {
    fn triple(&self, (cell, value): Candidate) -> [usize; 3] {
        let side = self.0.side();
        [cell / side + 1, cell % side + 1, value + 1]
    }

    fn cell(&self, cell: usize) -> String {
        position(&[cell / self.0.side(), cell % self.0.side()])
    }

    fn cells(&self, cells: &[usize], last: &str) -> String {
        listed(cells.iter().map(|&cell| self.cell(cell)), last)
    }

    fn unit(&self, unit: usize) -> String {
        self.0.name_of(unit)
    }

    /// Names several rows, or several columns, as in "rows 2 and 5".
    fn lines(&self, lines: &[usize]) -> String {
        let side = self.0.side();
        let kind = if lines[0] < side { "rows" } else { "columns" };
        format!(
            "{kind} {}",
            listed(lines.iter().map(|line| line % side + 1), "and")
        )
    }

    /// The step for a single that is hidden in `unit`, or naked if there is no unit.
    fn single(&self, candidate: Candidate, unit: Option<usize>) -> Step {
        let cell = self.cell(candidate.0);
        let number = candidate.1 + 1;
        let (technique, why) = match unit {
            Some(unit) => {
                let unit = self.unit(unit);
                (
                    "hidden single",
                    format!("In {unit}, {number} can go only in {cell}."),
                )
            }
            None => ("naked single", format!("Only {number} can go in {cell}.")),
        };
        Step {
            technique,
            placed: vec![self.triple(candidate)],
            removed: Vec::new(),
            why,
        }
    }

    fn pattern(&self, pattern: &Pattern) -> Explanation {
        let numbers =
            |values: &[usize], last| listed(values.iter().map(|value| value + 1), last);
        match pattern {
            &Pattern::Locked { value, base, cover } => {
                let is_from_a_box = base >= 2 * self.0.side();
                let [base, cover] = [base, cover].map(|unit| self.unit(unit));
                let why = format!(
                    "In {base}, {} can go only in {cover}, so it goes nowhere else in {cover}.",
                    value + 1,
                );
                let name = if is_from_a_box {
                    "pointing"
                } else {
                    "claiming"
                };
                (name, why)
            }
            Pattern::Naked { unit, cells, values } => {
                let why = format!(
                    "{} can hold only {}, so those go nowhere else in {}.",
                    self.cells(cells, "and"),
                    numbers(values, "and"),
                    self.unit(*unit),
                );
                let names = ["naked pair", "naked triple", "naked quad"];
                (names[cells.len() - 2], why)
            }
            Pattern::Hidden { unit, cells, values } => {
                let why = format!(
                    "In {}, {} can go only in {}, so nothing else goes there.",
                    self.unit(*unit),
                    numbers(values, "and"),
                    self.cells(cells, "and"),
                );
                let names = ["hidden pair", "hidden triple", "hidden quad"];
                (names[values.len() - 2], why)
            }
            Pattern::Fish { value, base, cover } => {
                let why = format!(
                    "In {}, {} can go only in {}, so it goes nowhere else in those.",
                    self.lines(base),
                    value + 1,
                    self.lines(cover),
                );
                (["X-wing", "swordfish", "jellyfish"][base.len() - 2], why)
            }
            Pattern::Wing { value, pivot, holders } => {
                let (name, all) = match holders.len() {
                    2 => ("XY-wing", "both"),
                    _ => ("XYZ-wing", "all three"),
                };
                let why = format!(
                    "Whatever {} holds, {} is in {}, so it goes in no cell that sees {all}.",
                    self.cell(*pivot),
                    value + 1,
                    self.cells(holders, "or"),
                );
                (name, why)
            }
        }
    }

    fn refutation(&self, Refutation { supposed, chain }: &Refutation) -> Explanation {
        let mut why = format!("If {} were {}, ", self.cell(supposed.0), supposed.1 + 1);
        let Some((singles, end)) = chain else {
            why += "every way of going on would end in a contradiction.";
            return ("contradiction", why);
        };

        let told = singles.iter().take(LONGEST_CHAIN_TOLD);
        for (index, &(cell, value)) in told.enumerate() {
            let verb = if index == 0 { "would be " } else { "" };
            why += &format!("{} {verb}{}, ", self.cell(cell), value + 1);
        }
        if singles.len() > LONGEST_CHAIN_TOLD {
            let more = counted(singles.len() - LONGEST_CHAIN_TOLD, "more single");
            why += &format!("{more} would follow, ");
        }
        why += if singles.is_empty() { "" } else { "and then " };
        why += &match *end {
            DeadEnd::Cell(cell) => format!("nothing could go in {}.", self.cell(cell)),
            DeadEnd::Value { unit, value } => {
                format!("{} would have no place for {}.", self.unit(unit), value + 1)
            }
        };
        ("contradiction", why)
    }
}
