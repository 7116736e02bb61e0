//! One grid: a box of whole numbers, some of which may be left blank.

use super::{Family, Shape};
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::motion::Motion;
use crate::base::words::position;

#[derive(Clone, Debug, Eq)]
pub struct Grid {
    pub shape: Shape,
    /// The cells in reading order. The entry of a blank cell is 0, and is never shown.
    numbers: Vec<i64>,
    /// Whether each cell is blank. The vector is empty if the grid has no blanks.
    blanks: Vec<bool>,
    /// Whether the grid is a puzzle that was set under a collection's rules, so that it
    /// must not be solved as a plain sudoku.
    pub is_variant: bool,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
            && self.numbers == other.numbers
            && self.blanks == other.blanks
    }
}

impl Grid {
    /// There must be a number for each cell, in reading order.
    pub fn new(shape: Shape, numbers: Vec<i64>) -> Self {
        debug_assert_eq!(numbers.len(), shape.cells());
        Self {
            shape,
            numbers,
            blanks: Vec::new(),
            is_variant: false,
        }
    }

    /// There must be a value for each cell, in reading order. `None` is a blank.
    pub fn with_blanks(
        shape: Shape,
        values: impl IntoIterator<Item = Option<i64>>,
    ) -> Self {
        let mut numbers = Vec::with_capacity(shape.cells());
        let mut blanks = Vec::new();
        for value in values {
            if value.is_none() {
                blanks.resize(shape.cells(), false);
                blanks[numbers.len()] = true;
            }
            numbers.push(value.unwrap_or(0));
        }
        Self { blanks, ..Self::new(shape, numbers) }
    }

    /// The value at an index in reading order. `None` is a blank.
    #[inline]
    pub fn cell(&self, index: usize) -> Option<i64> {
        match self.blanks.get(index) {
            Some(true) => None,
            _ => Some(self.numbers[index]),
        }
    }

    /// All the cells, in reading order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<i64>> + Clone {
        (0..self.numbers.len()).map(|index| self.cell(index))
    }

    pub fn has_blanks(&self) -> bool {
        !self.blanks.is_empty()
    }

    /// All the cells, for a use that cannot take a blank.
    pub fn numbers(&self) -> Result<&[i64]> {
        let Some(cell) = self.blanks.iter().position(|&is_blank| is_blank) else {
            return Ok(&self.numbers);
        };
        bail!(BadValue, "cell {} is blank", self.shape.name_of(cell);
            hint: "this needs a number in every cell; fill the {} first",
                self.shape.noun())
    }

    /// The error for a number that does not fit the cell at these coordinates.
    pub fn too_large(cell: &[usize]) -> Fault {
        fault!(Overflow, "cell {} is beyond the limit on cells", position(cell);
            hint: "a cell has 64 bits, which is about 18 digits; use smaller numbers, or \
                a list")
    }

    /// The grid as a script could write it.
    pub fn as_script(&self) -> String {
        let spelt =
            |cell: Option<i64>| cell.map_or("blank".into(), |number| number.to_string());
        let mut parts: Vec<String> = self.values().map(spelt).collect();
        for &side in self.shape.sides().iter().rev() {
            parts = parts
                .chunks(side)
                .map(|items| format!("[{}]", items.join(", ")))
                .collect();
        }
        format!("grid({})", parts.concat())
    }

    /// The lowest and the highest number; both are 0 if every cell is blank.
    pub fn range(&self) -> [i64; 2] {
        range_of(self.values().flatten())
    }

    /// The cells that share one coordinate, as a grid with one side fewer.
    pub fn plane(&self, number: i128, family: Family) -> Result<Self> {
        self.shape.require_depth("planes", "`.at(row, column)`")?;
        let fixed = self.shape.locate_plane(number, family)?;
        let axis = family.fixed_axis(self.shape);

        let mut sides = self.shape.sides().to_vec();
        let planes = sides.remove(axis);
        let shape = Shape::new(&sides)?;

        let stride = self.shape.stride(axis);
        let source =
            |cell: usize| (cell / stride * planes + fixed) * stride + cell % stride;
        Ok(self.gathered(shape, source))
    }

    /// The grid with the motion applied to each plane, that is, to the last two axes.
    pub fn moved(&self, motion: Motion) -> Result<Self> {
        let size = [self.shape.height(), self.shape.width()];
        let mut sides = self.shape.sides().to_vec();
        if motion.swaps_sides() {
            // A grid with one side is a row, and gains a second as a column.
            sides.truncate(sides.len().saturating_sub(2));
            sides.extend([size[1], size[0]]);
        }
        let shape = Shape::new(&sides)?;

        let area = size[0] * size[1];
        let source = |cell: usize| {
            let within = cell % area;
            cell - within + motion.source_cell(within, size)
        };
        Ok(self.gathered(shape, source))
    }

    /// A grid in which each cell holds what this one has at `source(cell)`.
    fn gathered(&self, shape: Shape, source: impl Fn(usize) -> usize) -> Self {
        let values = (0..shape.cells()).map(|cell| self.cell(source(cell)));
        self.derived(shape, values)
    }

    /// A grid that is made from this one, and so is a variant if this is.
    fn derived(&self, shape: Shape, values: impl Iterator<Item = Option<i64>>) -> Self {
        let mut grid = Self::with_blanks(shape, values);
        grid.is_variant = self.is_variant;
        grid
    }

    /// The complement: each number `n` becomes `lowest + highest - n`. Blanks stay.
    pub fn inverted(&self) -> Self {
        let [low, high] = self.range();
        // The result lies between the two ends, so a wrap on the way cancels out.
        let opposite = |number: i64| high.wrapping_sub(number.wrapping_sub(low));
        self.derived(self.shape, self.values().map(|value| value.map(opposite)))
    }
}

pub fn range_of(numbers: impl Iterator<Item = i64> + Clone) -> [i64; 2] {
    [numbers.clone().min(), numbers.max()].map(|end| end.unwrap_or(0))
}
