//! The steps of a solution, in words.

use super::board::{Board, Candidate, DeadEnd};
use super::lines::names_of;
use super::patterns::{self, Level, Pattern};
use super::refutation::{Refutation, refutation};
use super::rules::{Revision, Rules};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::words::{counted, listed, position};
use crate::grid::{Label, axis_of};

/// An explanation lists at most this many singles of a chain, and counts the rest.
const LONGEST_CHAIN_TOLD: usize = 12;

pub struct Step {
    pub technique: &'static str,
    pub placed: Vec<Entry>,
    pub removed: Vec<Entry>,
    pub why: String,
}

/// A number in a cell, whose position counts from 0.
pub struct Entry {
    pub position: Vec<usize>,
    pub number: i64,
}

/// Such as "1 and 2 in [3, 4]; 5 in [6, 7]". The entries of one cell must be together.
pub fn in_words(entries: &[Entry]) -> String {
    let of_cell = |same: &[Entry]| {
        let numbers = listed(same.iter().map(|entry| entry.number), "and");
        format!("{numbers} in {}", position(&same[0].position))
    };
    let cells = entries.chunk_by(|a, b| a.position == b.position);
    cells.map(of_cell).collect::<Vec<_>>().join("; ")
}

/// Solves the puzzle by the simplest step at each turn. `solution` must be its only one.
pub fn steps(
    rules: &Rules,
    puzzle: &[u16],
    solution: &[u16],
    control: &Control,
) -> Result<Vec<Step>> {
    let explainer = Explainer(rules);
    let mut board = Board::new(&rules.lines, puzzle);
    let mut steps = Vec::new();
    loop {
        control.check()?;
        if let Some(((cell, value), unit)) = board.easiest_single() {
            board.fill(cell, value);
            steps.push(explainer.single((cell, value), unit));
            continue;
        }

        let ((technique, why), mut removed) =
            if let Some(revision) = rules.first_revision(&board, 0, control)? {
                (explainer.revision(&revision), revision.removed)
            } else if let Some(deduction) = patterns::simplest(&board, Level::Hard) {
                (explainer.pattern(&deduction.pattern), deduction.removed)
            } else if let Some(found) = refutation(rules, &board, solution, control)? {
                (explainer.refutation(&found), vec![found.supposed])
            } else {
                return Ok(steps);
            };
        for &(cell, value) in &removed {
            board.eliminate(cell, value);
        }
        removed.sort_unstable();
        let removed = removed.into_iter().map(|it| explainer.entry(it)).collect();
        steps.push(Step { technique, placed: Vec::new(), removed, why });
    }
}

/// A technique's name, and a sentence on its use.
type Explanation = (&'static str, String);

struct Explainer<'a>(&'a Rules);

impl Explainer<'_> {
    fn entry(&self, (cell, value): Candidate) -> Entry {
        Entry {
            position: self.0.lines.shape.coordinates(cell),
            number: self.number(value),
        }
    }

    fn number(&self, value: usize) -> i64 {
        self.0.numbers[value]
    }

    fn numbers(&self, values: &[usize]) -> String {
        listed(values.iter().map(|&value| self.number(value)), "and")
    }

    fn cell(&self, cell: usize) -> String {
        self.0.lines.shape.name_of(cell)
    }

    fn cells(&self, cells: &[usize], last: &str) -> String {
        listed(cells.iter().map(|&cell| self.cell(cell)), last)
    }

    fn line(&self, line: usize) -> String {
        self.0.lines.name(line)
    }

    fn lines(&self, lines: &[usize]) -> String {
        let names: Vec<String> = lines.iter().map(|&line| self.line(line)).collect();
        // In a flat grid the names are such as "row 2", and give "rows 2 and 5".
        let parts = names.iter().filter_map(|name| name.split_once(' '));
        match parts.clone().next() {
            Some((kind, _)) if self.0.lines.shape.dimensions() == 2 => {
                format!("{kind}s {}", listed(parts.map(|(_, number)| number), "and"))
            }
            _ => listed(&names, "and"),
        }
    }

    /// The constraint as the script has it, on one line, and the names of its cells.
    fn constraint(&self, index: usize) -> (String, String) {
        let (condition, _) = &self.0.constraints[index];
        let written = condition.written.as_ref().map_or("…", |span| span.text());
        let written: Vec<&str> = written.lines().map(str::trim).collect();
        let shape = self.0.lines.shape;
        let cells = match axis_of(&condition.cells, shape) {
            Some(axis) => Label::Along(axis).name(&condition.cells, shape),
            None => names_of(&condition.cells, shape),
        };
        (written.join(" "), cells)
    }

    fn revision(&self, Revision { constraint, removed }: &Revision) -> Explanation {
        let entries: Vec<Entry> = removed.iter().map(|&it| self.entry(it)).collect();
        let (written, cells) = self.constraint(*constraint);
        (
            "constraint",
            format!("For {cells}, “{written}” rules out {}.", in_words(&entries)),
        )
    }

    /// The step for a single that is hidden in `unit`, or naked if there is no unit.
    fn single(&self, candidate: Candidate, unit: Option<usize>) -> Step {
        let cell = self.cell(candidate.0);
        let number = self.number(candidate.1);
        let (technique, why) = match unit {
            Some(unit) => {
                let unit = self.line(unit);
                (
                    "hidden single",
                    format!("In {unit}, {number} can go only in {cell}."),
                )
            }
            None => ("naked single", format!("Only {number} can go in {cell}.")),
        };
        Step {
            technique,
            placed: vec![self.entry(candidate)],
            removed: Vec::new(),
            why,
        }
    }

    fn pattern(&self, pattern: &Pattern) -> Explanation {
        match pattern {
            &Pattern::Locked { value, base, cover } => {
                let is_from_a_box = !self.0.lines.is_straight(base);
                let [base, cover] = [base, cover].map(|unit| self.line(unit));
                let why = format!(
                    "In {base}, {} can go only in {cover}, so it goes nowhere else in {cover}.",
                    self.number(value),
                );
                let name = if is_from_a_box {
                    "pointing"
                } else {
                    "claiming"
                };
                (name, why)
            }
            Pattern::Naked { line, cells, values } => {
                let why = format!(
                    "{} can hold only {}, so those go nowhere else in {}.",
                    self.cells(cells, "and"),
                    self.numbers(values),
                    self.line(*line),
                );
                let names = ["naked pair", "naked triple", "naked quad"];
                (names[cells.len() - 2], why)
            }
            Pattern::Hidden { unit, cells, values } => {
                let why = format!(
                    "In {}, {} can go only in {}, so nothing else goes there.",
                    self.line(*unit),
                    self.numbers(values),
                    self.cells(cells, "and"),
                );
                let names = ["hidden pair", "hidden triple", "hidden quad"];
                (names[values.len() - 2], why)
            }
            Pattern::Fish { value, base, cover } => {
                let why = format!(
                    "In {}, {} can go only in {}, so it goes nowhere else in those.",
                    self.lines(base),
                    self.number(*value),
                    self.lines(cover),
                );
                (["X-wing", "swordfish", "jellyfish"][base.len() - 2], why)
            }
            Pattern::Wing { value, pivot, holders } => {
                let (name, all) = match (holders.len(), holders.contains(pivot)) {
                    (2, false) => ("XY-wing", "both"),
                    (2, true) => ("XZ-wing", "both"),
                    _ => ("XYZ-wing", "all three"),
                };
                let why = format!(
                    "Whatever {} holds, {} is in {}, so it goes in no cell that sees {all}.",
                    self.cell(*pivot),
                    self.number(*value),
                    self.cells(holders, "or"),
                );
                (name, why)
            }
        }
    }

    fn refutation(&self, Refutation { supposed, chain }: &Refutation) -> Explanation {
        let mut why = format!(
            "If {} were {}, ",
            self.cell(supposed.0),
            self.number(supposed.1)
        );
        let Some((singles, end)) = chain else {
            why += "every way of going on would end in a contradiction.";
            return ("contradiction", why);
        };

        let told = singles.iter().take(LONGEST_CHAIN_TOLD);
        for (index, &(cell, value)) in told.enumerate() {
            let verb = if index == 0 { "would be " } else { "" };
            why += &format!("{} {verb}{}, ", self.cell(cell), self.number(value));
        }
        if singles.len() > LONGEST_CHAIN_TOLD {
            let more = counted(singles.len() - LONGEST_CHAIN_TOLD, "more single");
            why += &format!("{more} would follow, ");
        }
        why += if singles.is_empty() { "" } else { "and then " };
        why += &match *end {
            DeadEnd::Cell(cell) => format!("nothing could go in {}.", self.cell(cell)),
            DeadEnd::Value { unit, value } => {
                format!(
                    "{} would have no place for {}.",
                    self.line(unit),
                    self.number(value)
                )
            }
            DeadEnd::Constraint(index) => {
                let (written, cells) = self.constraint(index);
                format!("“{written}” could not hold for {cells}.")
            }
        };
        ("contradiction", why)
    }
}
