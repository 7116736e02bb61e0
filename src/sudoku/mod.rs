//! Sudokus of any box: constructions, reading, solving and making puzzles.
//!
//! Cells are numbered row by row. A unit is a row, a column or a box, and two cells are
//! peers if they share a unit. A band is a row of boxes, and a stack is a column of them.

mod collection;
mod construct;
mod puzzle;
mod random;
mod read;
mod shaped;
mod solver;

use std::fmt;

use crate::base::fault::{Result, bail};
use crate::base::limits::BOX;
use crate::base::motion::Motion;
use crate::base::words::position;
use crate::grid::{Label, Shape};
use crate::puzzle::DistinctLines;
pub use collection::Solutions;
pub use construct::{Method, construct};
pub use puzzle::{level, puzzle};
pub use random::scramble;
pub use read::{LocatedSudoku, Reader, no_sudoku, read_sudoku, read_sudokus};
pub use shaped::shaped;
#[cfg(feature = "tools")]
pub use solver::crossover::print_crossover;
pub use solver::solutions;

/// The size of a box. The grid's side is its height times its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boxes {
    pub height: usize,
    pub width: usize,
}

impl Boxes {
    pub fn new(height: i128, width: i128) -> Result<Self> {
        if height < 1 || width < 1 {
            bail!(BadValue, "a box cannot be {height} × {width}";
                hint: "use 1 or more: `box: 3` gives the usual 9 × 9"; in_field("box"));
        }
        BOX.admit(height.saturating_mul(width))
            .map_err(|fault| fault.in_field("box"))?;
        Ok(Self { height: height as usize, width: width as usize })
    }

    /// The squarest box for a side, no higher than it is wide.
    pub fn for_side(side: usize) -> Self {
        let height = (1..=side.isqrt())
            .rev()
            .find(|&height| side.is_multiple_of(height))
            .unwrap_or(1);
        Self { height, width: side / height }
    }

    pub fn side(self) -> usize {
        self.height * self.width
    }

    /// The cell's row, column and box. Units are numbered as one list: all the rows, then
    /// all the columns, then all the boxes.
    #[inline]
    fn units_of(self, cell: usize) -> [usize; 3] {
        let side = self.side();
        let row = cell / side;
        let column = cell % side;
        let band = row / self.height;
        let stack = column / self.width;
        [row, side + column, 2 * side + band * self.stacks() + stack]
    }

    /// The unit's cells, in reading order.
    fn cells_of(self, unit: usize) -> impl Iterator<Item = usize> + Clone {
        let side = self.side();
        let index = unit % side;
        // Every unit is a rectangle: its top left cell, its height and its width.
        let (first, rows, columns) = match unit / side {
            0 => (index * side, 1, side),
            1 => (index, side, 1),
            _ => {
                let top = index / self.stacks() * self.height;
                let left = index % self.stacks() * self.width;
                (top * side + left, self.height, self.width)
            }
        };
        (0..rows).flat_map(move |row| {
            (0..columns).map(move |column| first + row * side + column)
        })
    }

    fn lines(self) -> DistinctLines {
        let side = self.side();
        let labels = [Label::Along(1), Label::Along(0), Label::Box];
        let lines = (0..3 * side).map(|unit| (labels[unit / side], self.cells_of(unit)));
        DistinctLines::new(Shape::square(side), side, lines)
    }

    /// The unit's name, such as "row 3". `lines` knows it too, but is costly for a large box.
    fn name_of(self, unit: usize) -> String {
        let kind = ["row", "column", "box"][unit / self.side()];
        format!("{kind} {}", unit % self.side() + 1)
    }

    /// The number of boxes across the grid.
    fn stacks(self) -> usize {
        self.height
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    pub boxes: Boxes,
    /// Row by row; 0 is a blank.
    pub cells: Vec<u16>,
}

/// Two cells that hold one value in one row, column or box.
pub struct Clash {
    pub cells: [usize; 2],
    pub value: u16,
    unit: usize,
    boxes: Boxes,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.boxes.side();
        let unit = self.boxes.name_of(self.unit);
        let value = self.value;
        let [first, second] =
            self.cells.map(|cell| position(&[cell / side, cell % side]));
        write!(f, "{unit} has {value} twice, at {first} and {second}")
    }
}

impl Sudoku {
    pub fn side(&self) -> usize {
        self.boxes.side()
    }

    pub fn clues(&self) -> usize {
        self.cells.iter().filter(|&&value| value != 0).count()
    }

    /// The grid with its other cells blank.
    fn with_clues(&self, is_clue: &[bool]) -> Self {
        let cells = self.cells.iter().zip(is_clue);
        let cells = cells.map(|(&value, &is_clue)| value * u16::from(is_clue)).collect();
        Self { cells, ..*self }
    }

    /// The values that none of a cell's units holds.
    fn options_for(&self, cell: usize) -> Vec<u16> {
        let units = self.boxes.units_of(cell).into_iter();
        let mut is_taken = vec![false; self.side() + 1];
        for peer in units.flat_map(|unit| self.boxes.cells_of(unit)) {
            is_taken[usize::from(self.cells[peer])] = true;
        }
        (1..=self.side() as u16)
            .filter(|&value| !is_taken[usize::from(value)])
            .collect()
    }

    /// The first clash, looking through the rows, then the columns, then the boxes.
    pub fn clash(&self) -> Option<Clash> {
        let side = self.side();
        // For each value, the unit and the cell in which it was last seen.
        let mut last_seen = vec![(usize::MAX, 0); side + 1];
        (0..3 * side).find_map(|unit| {
            self.boxes.cells_of(unit).find_map(|cell| {
                let value = self.cells[cell];
                let (seen_in, seen_at) = last_seen[usize::from(value)];
                if value != 0 && seen_in == unit {
                    return Some(Clash {
                        cells: [seen_at, cell],
                        value,
                        unit,
                        boxes: self.boxes,
                    });
                }
                last_seen[usize::from(value)] = (unit, cell);
                None
            })
        })
    }

    pub fn moved(&self, motion: Motion) -> Self {
        let [height, width] = match motion {
            Motion::Turn(turn) => turn.size([self.boxes.height, self.boxes.width]),
            Motion::Shift { .. } => [self.boxes.height, self.boxes.width],
        };
        Self {
            boxes: Boxes { height, width },
            cells: motion.apply(&self.cells, self.side()),
        }
    }

    /// Swaps the highest value with the lowest, and so on inwards. Blanks stay blank.
    pub fn inverted(&self) -> Self {
        let total = self.side() as u16 + 1;
        Self {
            cells: self.cells.iter().map(|&value| (total - value) % total).collect(),
            ..*self
        }
    }
}

#[cfg(test)]
mod level_tests;
#[cfg(test)]
mod tests;
