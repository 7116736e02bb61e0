//! Constraints as a script states them, and as plain conditions on the cells of a shape.

use std::cmp::Ordering;

use super::line::{Label, Line};
use super::{Lines, Move, Position, Shape};
use crate::fault::Result;
use crate::words::some_of;

/// A message lists at most so many of a line's values.
const VALUES_SHOWN: usize = 12;

/// Which of "less", "equal" and "greater" pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison(pub [bool; 3]);

impl Comparison {
    pub const EQUAL: Self = Self([false, true, false]);
    pub const LESS: Self = Self([true, false, false]);

    pub fn accepts(self, ordering: Ordering) -> bool {
        let Self([less, equal, greater]) = self;
        match ordering {
            Ordering::Less => less,
            Ordering::Equal => equal,
            Ordering::Greater => greater,
        }
    }

    /// The same comparison, read from right to left.
    pub fn swapped(self) -> Self {
        let Self([less, equal, greater]) = self;
        Self([greater, equal, less])
    }

    fn in_words(self) -> &'static str {
        match self.0 {
            [true, false, false] => "less than",
            [true, true, false] => "at most",
            [false, false, true] => "greater than",
            [false, true, true] => "at least",
            [true, false, true] => "different from",
            _ => "equal to",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Operand {
    Number(i128),
    Cell(Position),
}

/// A constraint as a script states it, for grids of any shape.
#[derive(Clone, Debug)]
pub enum Rule {
    Distinct(Lines),
    Sum(i128, Lines),
    Complementary {
        image: Move,
        on: Lines,
        total: Option<i128>,
    },
    FirstAscending(Lines),
    Compare(Position, Comparison, Operand),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Distinct,
    /// A cell that is listed twice counts twice.
    Sum(i128),
    /// Each cell with the next.
    Chain(Comparison),
    /// Its one cell with a number.
    Against(Comparison, i128),
}

/// A test on some cells of one shape. There is at least one cell.
#[derive(Clone, Debug)]
pub struct Condition {
    pub test: Test,
    pub cells: Vec<usize>,
    label: Label,
}

impl Rule {
    /// `range` is the lowest and the highest value, from which a complement takes its
    /// total.
    pub fn conditions(&self, shape: Shape, range: [i64; 2]) -> Result<Vec<Condition>> {
        let on_each = |lines: &Lines, test: Test| -> Result<Vec<Condition>> {
            let on_line = |Line { label, cells }| Condition { test, cells, label };
            Ok(lines.of(shape)?.into_iter().map(on_line).collect())
        };

        match self {
            Self::Distinct(lines) => on_each(lines, Test::Distinct),
            Self::Sum(total, lines) => on_each(lines, Test::Sum(*total)),
            Self::FirstAscending(lines) => {
                let all = on_each(lines, Test::Chain(Comparison::LESS))?;
                Ok(all.into_iter().take(1).collect())
            }
            Self::Complementary { image, on, total } => {
                let total = total.unwrap_or(i128::from(range[0]) + i128::from(range[1]));
                Ok(complementary_pairs(
                    &image.of(shape)?,
                    &on.of(shape)?,
                    total,
                ))
            }
            Self::Compare(position, comparison, Operand::Cell(other)) => {
                let cells = [shape.locate(position)?, shape.locate(other)?];
                Ok(vec![Condition::on_pair(Test::Chain(*comparison), cells)])
            }
            Self::Compare(position, comparison, Operand::Number(number)) => {
                let cell = shape.locate(position)?;
                Ok(vec![Condition::against(cell, *comparison, *number, shape)])
            }
        }
    }
}

/// A sum for each cell on the lines and its image. A pair is listed once, even if both
/// its cells are on the lines.
fn complementary_pairs(image: &[usize], lines: &[Line], total: i128) -> Vec<Condition> {
    let mut firsts: Vec<usize> = lines
        .iter()
        .flat_map(|line| &line.cells)
        .map(|&cell| cell.min(image[cell]))
        .collect();
    firsts.sort_unstable();
    firsts.dedup();

    firsts
        .into_iter()
        .map(|cell| Condition::on_pair(Test::Sum(total), [cell, image[cell]]))
        .collect()
}

impl Condition {
    pub fn against(
        cell: usize,
        comparison: Comparison,
        number: i128,
        shape: Shape,
    ) -> Self {
        debug_assert!(cell < shape.cells());
        Self {
            test: Test::Against(comparison, number),
            cells: vec![cell],
            label: Label::Cell,
        }
    }

    pub fn on_pair(test: Test, cells: [usize; 2]) -> Self {
        Self { test, cells: cells.to_vec(), label: Label::Pair }
    }

    /// What a message calls its cells.
    pub fn name(&self, shape: Shape) -> String {
        self.label.name(&self.cells, shape)
    }

    pub fn holds(&self, grid: &[i64]) -> bool {
        match self.test {
            Test::Distinct => self.repeat(grid).is_none(),
            Test::Sum(total) => self.sum(grid) == total,
            Test::Chain(comparison) => self.break_in_chain(comparison, grid).is_none(),
            Test::Against(comparison, number) => {
                comparison.accepts(self.sum(grid).cmp(&number))
            }
        }
    }

    fn sum(&self, grid: &[i64]) -> i128 {
        self.cells.iter().map(|&cell| i128::from(grid[cell])).sum()
    }

    /// Two cells with the same value.
    fn repeat(&self, grid: &[i64]) -> Option<[usize; 2]> {
        // Values that differ in their low bits differ, which settles the usual case
        // without sorting.
        let marks = self
            .cells
            .iter()
            .fold(0_u128, |marks, &cell| marks | 1 << (grid[cell] & 127));
        if marks.count_ones() as usize == self.cells.len() {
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
        Some(match self.test {
            Test::Distinct => {
                let pair = self.repeat(grid)?;
                let value = grid[pair[0]];
                let [first, second] = pair.map(|cell| shape.name_of(cell));
                format!("{name} has {value} twice, at {first} and {second}")
            }
            Test::Sum(total) => {
                let sum = self.sum(grid);
                format!("{name} adds up to {sum}, not {total}: it holds {values}")
            }
            Test::Chain(comparison) => {
                let [first, second] = self
                    .break_in_chain(comparison, grid)?
                    .map(|cell| format!("{} at {}", grid[cell], shape.name_of(cell)));
                format!(
                    "in {name}, {first} is not {} {second}",
                    comparison.in_words()
                )
            }
            Test::Against(comparison, number) => {
                let relation = comparison.in_words();
                format!("{name} is {values}, which is not {relation} {number}")
            }
        })
    }
}
