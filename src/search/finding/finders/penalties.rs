//! How far a full grid is from meeting each constraint, updated as its cells change.

use super::ProblemView;
use crate::grid::formula::{Formula, Operation};
use crate::search::problem::Constraint;

pub struct Penalties<'a> {
    constraints: &'a [Constraint],
    /// For each cell, its constraints, each with the cell's factor if it is an equation.
    constraints_of: Vec<Vec<(usize, i64)>>,
    numbers: Vec<i64>,
    /// For an equation, its sum less its total. For any other constraint, how far it is
    /// from holding, in the units of the numbers. An error of 0 means that it holds.
    pub errors: Vec<i64>,
    /// The usual gap between two numbers. An error that is a mere count is scaled by it.
    pub unit: i64,
    /// The errors that have changed since the last `keep`, with what they were.
    changes: Vec<(usize, i64)>,
    /// The constraints that did not hold at the last `keep`.
    pub broken: Vec<usize>,
    /// For each constraint, its index in `broken`.
    places: Vec<Option<usize>>,
    pub work: u64,
}

impl<'a> Penalties<'a> {
    /// The constraints that `is_kept` marks are ignored, as the caller keeps them true.
    pub fn new(view: ProblemView<'a>, values: &[u16], is_kept: &[bool]) -> Self {
        let [low, high] = view.values.range();
        let number_of = |&value: &u16| view.values.numbers[usize::from(value)];
        let mut penalties = Self {
            constraints: view.constraints,
            constraints_of: vec![Vec::new(); view.cells],
            numbers: values.iter().map(number_of).collect(),
            errors: vec![0; view.constraints.len()],
            unit: ((high - low) / (view.values.count() as i64 - 1).max(1)).max(1),
            changes: Vec::new(),
            broken: Vec::new(),
            places: vec![None; view.constraints.len()],
            work: 0,
        };

        for (index, constraint) in view.constraints.iter().enumerate() {
            if is_kept[index] {
                continue;
            }
            let terms = match constraint.as_equation() {
                Some((terms, _)) => terms.to_vec(),
                None => constraint.cells().into_iter().map(|cell| (cell, 0)).collect(),
            };
            for (cell, factor) in terms {
                penalties.constraints_of[cell].push((index, factor));
            }
            penalties.errors[index] = penalties.error_of(constraint);
            penalties.changes.push((index, 0));
        }
        penalties.keep();
        penalties
    }

    /// Gives cells new numbers, and says by how much the errors have grown in all.
    pub fn change(&mut self, cells: &[(usize, i64)]) -> i64 {
        let mut growth: i64 = 0;
        for &(cell, number) in cells {
            let old = std::mem::replace(&mut self.numbers[cell], number);
            self.work += 4 * self.constraints_of[cell].len() as u64;

            for place in 0..self.constraints_of[cell].len() {
                let (index, factor) = self.constraints_of[cell][place];
                let before = self.errors[index];
                let after = match &self.constraints[index] {
                    Constraint::Equation { .. } => before + factor * (number - old),
                    Constraint::Distinct(line) => {
                        self.work += line.len() as u64;
                        let [left, joined] =
                            [old, number].map(|it| self.occurrences(line, it));
                        before + self.unit * (joined - 1 - left)
                    }
                    other @ (Constraint::Order { .. } | Constraint::General(_)) => {
                        self.error_of(other)
                    }
                };
                self.errors[index] = after;
                self.changes.push((index, before));
                growth = growth.saturating_add(after.abs() - before.abs());
            }
        }
        growth
    }

    /// Takes back the last change. `cells` are the changed cells with their old numbers.
    pub fn revert(&mut self, cells: &[(usize, i64)]) {
        for &(cell, number) in cells {
            self.numbers[cell] = number;
        }
        while let Some((index, before)) = self.changes.pop() {
            self.errors[index] = before;
        }
    }

    /// Accepts the last change, and updates `broken`.
    pub fn keep(&mut self) {
        while let Some((index, _)) = self.changes.pop() {
            match (self.errors[index], self.places[index]) {
                (0, Some(place)) => {
                    self.broken.swap_remove(place);
                    if let Some(&moved) = self.broken.get(place) {
                        self.places[moved] = Some(place);
                    }
                    self.places[index] = None;
                }
                (0, None) | (_, Some(_)) => {}
                (_, None) => {
                    self.places[index] = Some(self.broken.len());
                    self.broken.push(index);
                }
            }
        }
    }

    /// How many cells of a line hold a number.
    fn occurrences(&self, line: &[usize], number: i64) -> i64 {
        line.iter().filter(|&&cell| self.numbers[cell] == number).count() as i64
    }

    fn error_of(&mut self, constraint: &Constraint) -> i64 {
        self.work += 8 * constraint.size() as u64;
        let numbers = &self.numbers;
        match *constraint {
            Constraint::Distinct(ref line) => {
                self.unit * equal_pairs(line.iter().map(|&cell| numbers[cell].into()))
            }
            Constraint::Equation { ref terms, total } => {
                let terms = terms.iter().map(|&(cell, factor)| factor * numbers[cell]);
                terms.sum::<i64>() - total
            }
            Constraint::Order { low, high, strict } => {
                (numbers[low] - numbers[high] + i64::from(strict)).max(0)
            }
            Constraint::General(ref general) => {
                self.unit.saturating_mul(distance(&general.formula, numbers))
            }
        }
    }
}

fn equal_pairs(numbers: impl Iterator<Item = i128>) -> i64 {
    let mut sorted: Vec<i128> = numbers.collect();
    sorted.sort_unstable();
    let pairs_among = |same: &[i128]| same.len() * (same.len() - 1) / 2;
    sorted.chunk_by(|a, b| a == b).map(pairs_among).sum::<usize>() as i64
}

/// A rough count of the changes that a test needs to become true.
fn distance(test: &Formula, numbers: &[i64]) -> i64 {
    let value = |formula: &Formula| formula.value(&|cell| numbers[cell]);
    let of_each = |tests| <[Formula]>::iter(tests).map(|test| distance(test, numbers));
    if let Some((shape, cells)) = test.as_connected() {
        let pieces = shape.pieces(cells.iter().map(|cell| value(cell) != 0).collect());
        let sizes = pieces.iter().map(|piece| piece.len() as i64);
        return sizes.clone().max().map_or(1, |largest| sizes.sum::<i64>() - largest);
    }
    match test.parts() {
        Some((Operation::Distinct, terms)) => equal_pairs(terms.iter().map(value)),
        Some((Operation::All, tests)) => of_each(tests).sum(),
        Some((Operation::Any, tests)) => of_each(tests).min().unwrap_or(1),
        Some((Operation::Compare(comparison), [left, right])) => {
            let [left, right] = [left, right].map(value);
            if comparison.accepts(left.cmp(&right)) {
                return 0;
            }
            // The logarithm of the gap keeps a sum of powers from drowning all else.
            i64::from(left.abs_diff(right).max(1).ilog2()) + 1
        }
        _ => i64::from(value(test) == 0),
    }
}
