//! One grid: a box of whole numbers, some of which may be left blank.

use super::{Family, Shape};
use crate::fault::{Code, Fault, Result};

/// Equal grids have equal fields, so comparing and hashing can be derived.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub shape: Shape,
    /// In reading order. The entry of a blank cell is 0, and is never shown.
    numbers: Vec<i64>,
    /// Whether each cell is blank. It is empty if none is.
    blanks: Vec<bool>,
}

impl Grid {
    /// There must be a number for each cell, in reading order.
    pub fn new(shape: Shape, numbers: Vec<i64>) -> Self {
        debug_assert_eq!(numbers.len(), shape.cells());
        Self { shape, numbers, blanks: Vec::new() }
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

    /// All the cells, for a use that cannot take a blank.
    pub fn numbers(&self) -> Result<&[i64]> {
        let Some(cell) = self.blanks.iter().position(|&is_blank| is_blank) else {
            return Ok(&self.numbers);
        };
        Err(Fault::value(
            format!("cell {} is blank", self.shape.name_of(cell)),
            format!(
                "this needs a number in every cell; fill the {} first",
                self.shape.noun()
            ),
        ))
    }

    /// The lowest and the highest number; both are 0 if every cell is blank.
    pub fn range(&self) -> [i64; 2] {
        range_of(self.values().flatten())
    }

    pub fn plane(&self, number: i128, family: Family) -> Result<Self> {
        let order = self.shape.width();
        self.shape.require_cube("planes", "`.at(row, column)`")?;
        if !(1..=order as i128).contains(&number) {
            let message = format!("a cube of order {order} has no plane {number}");
            return Err(Fault::new(
                Code::OutOfRange,
                message,
                format!("count from 1 to {order}"),
            ));
        }
        let value = |index| {
            let point = family.point(number as usize - 1, index / order, index % order);
            self.cell(self.shape.index(point))
        };
        Ok(Self::with_blanks(
            Shape::square(order),
            (0..order * order).map(value),
        ))
    }

    /// The highest number swapped with the lowest, and so on inwards. Blanks stay.
    pub fn inverted(&self) -> Self {
        let [low, high] = self.range();
        // The result lies between the two ends, so a wrap on the way cancels out.
        let opposite = |number: i64| high.wrapping_sub(number.wrapping_sub(low));
        Self::with_blanks(self.shape, self.values().map(|value| value.map(opposite)))
    }
}

pub fn range_of(numbers: impl Iterator<Item = i64> + Clone) -> [i64; 2] {
    [numbers.clone().min(), numbers.max()].map(|end| end.unwrap_or(0))
}
