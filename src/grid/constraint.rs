//! Conditions on the cells of one shape, and what to say of a grid that breaks one.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::formula::{Formula, Operation};
use super::line::{Label, Line};
use super::{Comparison, Shape};
use crate::base::diagnostic::Span;
use crate::base::words::some_of;

/// A message lists at most this many of a line's values.
const VALUES_SHOWN: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Distinct,
    /// The cells have this sum. A cell that is listed twice counts twice.
    Sum(i128),
    /// Each cell compares with the next in this way.
    Chain(Comparison),
    /// The only cell compares with the number in this way.
    Against(Comparison, i128),
    /// The formula is true. It is in normal form, and has no provisos.
    Holds(Formula),
}

/// A test on some cells of one shape. There is at least one cell.
#[derive(Clone, Debug)]
pub struct Condition {
    pub test: Test,
    pub cells: Vec<usize>,
    label: Label,
    /// Where the script states the constraint, after a `require`.
    pub origin: Option<Arc<Span>>,
    /// The text of this very constraint, which may be in a list or a function.
    pub written: Option<Arc<Span>>,
}

/// Where a condition is stated, and what it is called, make no difference to it.
impl Hash for Condition {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.test, &self.cells).hash(hasher);
    }
}

impl Condition {
    pub fn against(
        cell: usize,
        comparison: Comparison,
        number: i128,
        shape: Shape,
    ) -> Self {
        debug_assert!(cell < shape.cells());
        let line = Line { label: Label::Cell, cells: vec![cell] };
        Self::on_line(Test::Against(comparison, number), line)
    }

    pub fn on_pair(test: Test, cells: [usize; 2]) -> Self {
        Self::on_line(test, Line { label: Label::Pair, cells: cells.to_vec() })
    }

    pub fn on_line(test: Test, Line { label, cells }: Line) -> Self {
        Self { test, cells, label, origin: None, written: None }
    }

    /// The condition that a formula is true. A constant formula is put on cell 0.
    pub fn of_formula(test: &Formula) -> Self {
        let mut cells = test.cells();
        if cells.is_empty() {
            cells.push(0);
        }
        Self::on_line(Test::Holds(test.clone()), Line { label: Label::Own, cells })
    }

    /// The line, if the condition says that no value comes twice on it.
    pub fn as_distinct_line(&self) -> Option<Line> {
        let is_distinct = match &self.test {
            Test::Holds(formula) => formula.parts().is_some_and(|(operation, terms)| {
                operation == Operation::Distinct
                    && terms.iter().all(|term| matches!(term, Formula::Leaf(_)))
            }),
            test => *test == Test::Distinct,
        };
        is_distinct.then(|| Line { label: self.label, cells: self.cells.clone() })
    }

    /// The same test on other cells. `name` must keep the order of the cells.
    pub fn renamed(&self, name: &impl Fn(usize) -> usize) -> Self {
        let test = match &self.test {
            Test::Holds(formula) => {
                Test::Holds(formula.normalised_with(&|cell| Formula::Leaf(name(cell))))
            }
            test => test.clone(),
        };
        let cells = self.cells.iter().copied().map(name).collect();
        Self::on_line(test, Line { label: self.label, cells })
    }

    /// What the condition adds to the size of a model, measured in cells.
    pub fn size(&self) -> usize {
        /// A part of a formula takes as much memory as this many cells on a line.
        const CELLS_FOR_A_PART: usize = 4;

        match &self.test {
            Test::Holds(formula) => CELLS_FOR_A_PART * formula.size(),
            Test::Distinct | Test::Sum(_) | Test::Chain(_) | Test::Against(..) => {
                self.cells.len()
            }
        }
    }

    /// What a message calls the condition's cells.
    pub fn name(&self, shape: Shape) -> String {
        self.label.name(&self.cells, shape)
    }

    pub fn holds(&self, grid: &[i64]) -> bool {
        match self.test {
            Test::Distinct => self.duplicate(grid).is_none(),
            Test::Sum(total) => self.sum(grid) == total,
            Test::Chain(comparison) => self.break_in_chain(comparison, grid).is_none(),
            Test::Against(comparison, number) => {
                comparison.accepts(self.sum(grid).cmp(&number))
            }
            Test::Holds(ref formula) => formula.value(&|cell| grid[cell]) != 0,
        }
    }

    fn sum(&self, grid: &[i64]) -> i128 {
        self.cells.iter().map(|&cell| i128::from(grid[cell])).sum()
    }

    /// Two cells with the same value.
    fn duplicate(&self, grid: &[i64]) -> Option<[usize; 2]> {
        // Values that differ in their low bits differ, which settles the usual case
        // without sorting.
        let seen = self
            .cells
            .iter()
            .fold(0_u128, |seen, &cell| seen | 1 << (grid[cell] & 127));
        if seen.count_ones() as usize == self.cells.len() {
            return None;
        }

        let mut sorted = self.cells.clone();
        sorted.sort_by_key(|&cell| grid[cell]);
        sorted
            .windows(2)
            .find(|pair| grid[pair[0]] == grid[pair[1]])
            .map(|pair| [pair[0], pair[1]])
    }

    fn break_in_chain(&self, comparison: Comparison, grid: &[i64]) -> Option<[usize; 2]> {
        self.cells
            .windows(2)
            .map(|pair| [pair[0], pair[1]])
            .find(|&[a, b]| !comparison.accepts(grid[a].cmp(&grid[b])))
    }

    /// Why the grid breaks this condition, if it does.
    pub fn breach(&self, grid: &[i64], shape: Shape) -> Option<String> {
        if self.holds(grid) {
            return None;
        }

        let name = self.name(shape);
        let values = self.cells.iter().map(|&cell| grid[cell].to_string());
        let values = some_of(values, self.cells.len(), VALUES_SHOWN);
        let with_value =
            |cell: usize| format!("{} at {}", grid[cell], shape.name_of(cell));
        Some(match self.test {
            Test::Distinct => {
                let pair = self.duplicate(grid)?;
                let value = grid[pair[0]];
                let [first, second] = pair.map(|cell| shape.name_of(cell));
                format!("{name} has {value} twice, at {first} and {second}")
            }
            Test::Sum(total) => {
                let sum = self.sum(grid);
                format!("{name} adds up to {sum}, not {total}: it holds {values}")
            }
            Test::Chain(comparison) => {
                let [first, second] =
                    self.break_in_chain(comparison, grid)?.map(with_value);
                let relation = comparison.in_words();
                format!("in {name}, {first} is not {relation} {second}")
            }
            Test::Against(comparison, number) => {
                let relation = comparison.in_words();
                format!("{name} is {values}, which is not {relation} {number}")
            }
            Test::Holds(ref formula) if formula.as_number().is_some() => {
                "no grid meets this constraint".into()
            }
            Test::Holds(_) => {
                let cells = self.cells.iter().copied().map(with_value);
                let cells = some_of(cells, self.cells.len(), VALUES_SHOWN);
                format!("the constraint does not hold with {cells}")
            }
        })
    }
}
