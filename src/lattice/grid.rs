//! One square or cube, and the way its cells are numbered.

use crate::fault::{Code, Fault, Result};
use crate::words::position;

/// A direction, named after the lines that run along it. Its number is its place in a `Point`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Pillars,
    Columns,
    Rows,
}

/// Parallel planes of a cube. Its number is the coordinate that each of its planes keeps fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Horizontal,
    Front,
    Side,
}

impl Family {
    pub const ALL: [Self; 3] = [Self::Horizontal, Self::Front, Self::Side];

    pub fn name(self) -> &'static str {
        ["horizontal", "front", "side"][self as usize]
    }

    /// The point at a row and column of one of these planes.
    pub fn point(self, plane: usize, row: usize, column: usize) -> Point {
        match self {
            Self::Horizontal => [plane, row, column],
            Self::Front => [row, plane, column],
            Self::Side => [row, column, plane],
        }
    }
}

/// Plane, row and column, from 0. A square has only plane 0.
pub type Point = [usize; 3];

/// A cell as a user writes it: two or three numbers, from 1.
pub type Position = Vec<i128>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub order: usize,
    pub is_cube: bool,
}

impl Shape {
    pub fn planes(self) -> usize {
        if self.is_cube { self.order } else { 1 }
    }

    pub fn cells(self) -> usize {
        self.planes() * self.order * self.order
    }

    /// The length along each dimension.
    pub fn size(self) -> Vec<usize> {
        vec![self.order; 2 + usize::from(self.is_cube)]
    }

    pub fn noun(self) -> &'static str {
        if self.is_cube { "cube" } else { "square" }
    }

    pub fn in_words(self) -> String {
        format!("{}s of order {}", self.noun(), self.order)
    }

    /// Rows and columns wrap round.
    pub fn index(self, [plane, row, column]: Point) -> usize {
        (plane % self.planes() * self.order + row % self.order) * self.order
            + column % self.order
    }

    pub fn point(self, cell: usize) -> Point {
        [
            cell / self.order / self.order,
            cell / self.order % self.order,
            cell % self.order,
        ]
    }

    pub fn name_of(self, cell: usize) -> String {
        position(&self.point(cell)[usize::from(!self.is_cube)..])
    }

    pub fn locate(self, position: &[i128]) -> Result<usize> {
        if position.len() != self.size().len() {
            let wanted = if self.is_cube {
                "three numbers: plane, row and column"
            } else {
                "two numbers: row and column"
            };
            return Err(Fault::value(
                format!("{position:?} is not a cell of a {}", self.noun()),
                format!("give {wanted}"),
            ));
        }
        if !position.iter().all(|at| (1..=self.order as i128).contains(at)) {
            let message = format!(
                "cell {position:?} is outside a {} of order {}",
                self.noun(),
                self.order
            );
            return Err(Fault::new(
                Code::OutOfRange,
                message,
                format!("count from 1 to {}, starting at the top left", self.order),
            ));
        }
        Ok(position
            .iter()
            .fold(0, |cell, &at| cell * self.order + at as usize - 1))
    }

    pub fn require_cube(self, what: &str, instead: &str) -> Result<()> {
        match self.is_cube {
            true => Ok(()),
            false => Err(Fault::value(
                format!("a square has no {what}"),
                format!("in a square use {instead}; only cubes have {what}"),
            )),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub shape: Shape,
    /// In reading order, plane after plane.
    pub cells: Vec<i64>,
}

impl Grid {
    /// The lowest and the highest cell.
    pub fn range(&self) -> [i64; 2] {
        range_of(&self.cells)
    }

    pub fn plane(&self, number: i128, family: Family) -> Result<Self> {
        let order = self.shape.order;
        self.shape.require_cube("planes", "`.at(row, column)`")?;
        if !(1..=order as i128).contains(&number) {
            let message = format!("a cube of order {order} has no plane {number}");
            return Err(Fault::new(
                Code::OutOfRange,
                message,
                format!("count from 1 to {order}"),
            ));
        }
        let cell = |index| {
            self.cells[self.shape.index(family.point(
                number as usize - 1,
                index / order,
                index % order,
            ))]
        };
        Ok(Self {
            shape: Shape { order, is_cube: false },
            cells: (0..order * order).map(cell).collect(),
        })
    }

    /// The highest value swapped with the lowest, and so on inwards.
    pub fn inverted(&self) -> Self {
        let [low, high] = self.range();
        Self {
            shape: self.shape,
            cells: self
                .cells
                .iter()
                .map(|value| high.wrapping_sub(value.wrapping_sub(low)))
                .collect(),
        }
    }
}

pub fn range_of(cells: &[i64]) -> [i64; 2] {
    [cells.iter().min(), cells.iter().max()].map(|end| end.copied().unwrap_or(0))
}
