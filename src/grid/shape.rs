//! The sides of a grid, and the way its cells are numbered.

use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::STORED;
use crate::base::words::position;

const MOST_SIDES: usize = 6;

/// One of the last three coordinates, named after the lines that run along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Pillars,
    Columns,
    Rows,
}

impl Axis {
    /// The axis's index among the coordinates of a shape, from 0, if the shape has it.
    pub fn within(self, shape: Shape) -> Option<usize> {
        let from_end = match self {
            Self::Pillars => 3,
            Self::Columns => 2,
            Self::Rows => 1,
        };
        shape.dimensions().checked_sub(from_end)
    }

    /// As `within`, but a missing axis is a fault. For a square, it suggests `instead`.
    pub fn require_within(self, shape: Shape, instead: &str) -> Result<usize> {
        if self == Self::Pillars {
            shape.require_depth("pillars", instead)?;
        }
        self.within(shape).ok_or_else(|| shape.lacks("columns", "two"))
    }
}

/// Parallel planes of a grid with three or more sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Horizontal,
    Front,
    Side,
}

impl Family {
    #[cfg(test)]
    pub const ALL: [Self; 3] = [Self::Horizontal, Self::Front, Self::Side];

    pub fn name(self) -> &'static str {
        match self {
            Self::Horizontal => "horizontal",
            Self::Front => "front",
            Self::Side => "side",
        }
    }

    /// The coordinate, from 0, that each of these planes keeps fixed. The shape must have
    /// three or more sides.
    pub fn fixed_axis(self, shape: Shape) -> usize {
        match self {
            Self::Horizontal => 0,
            Self::Front => shape.dimensions() - 2,
            Self::Side => shape.dimensions() - 1,
        }
    }
}

/// A cell as a user writes it: a number for each side, from 1.
pub type Position = Vec<i128>;

/// One to six sides, none of them 0. Cells are numbered in reading order: the last
/// coordinate changes fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    dimensions: usize,
    /// The sides stand at the end, and every place before them holds 1.
    padded: [usize; MOST_SIDES],
}

impl Shape {
    pub fn new(sides: &[usize]) -> Result<Self> {
        if !(1..=MOST_SIDES).contains(&sides.len()) {
            bail!(BadValue, "a grid cannot have {} sides", sides.len();
                hint: "give it 1 to {MOST_SIDES} sides");
        }
        if sides.contains(&0) {
            bail!(BadValue, "a grid cannot have a side of 0";
                hint: "give it at least one cell along every side");
        }

        let shape = Self::unchecked(sides);
        STORED
            .with_remedy("use a grid with fewer cells")
            .admit(shape.cells())?;
        Ok(shape)
    }

    /// The order must be at least 1.
    pub fn square(order: usize) -> Self {
        Self::unchecked(&[order; 2])
    }

    /// The order must be at least 1.
    pub fn cube(order: usize) -> Self {
        Self::unchecked(&[order; 3])
    }

    fn unchecked(sides: &[usize]) -> Self {
        debug_assert!(!sides.contains(&0));
        let mut padded = [1; MOST_SIDES];
        padded[MOST_SIDES - sides.len()..].copy_from_slice(sides);
        Self { dimensions: sides.len(), padded }
    }

    pub fn sides(&self) -> &[usize] {
        &self.padded[MOST_SIDES - self.dimensions..]
    }

    /// The number of sides.
    pub fn dimensions(self) -> usize {
        self.dimensions
    }

    pub fn cells(self) -> usize {
        self.padded.into_iter().fold(1, usize::saturating_mul)
    }

    /// The length of a row, which is the order of a square or a cube.
    pub fn width(self) -> usize {
        self.padded[MOST_SIDES - 1]
    }

    /// The number of rows in a plane. A grid with one side is one row.
    pub fn height(self) -> usize {
        self.padded[MOST_SIDES - 2]
    }

    /// The number of planes, over all the sides before the last two.
    pub fn planes(self) -> usize {
        self.padded[..MOST_SIDES - 2].iter().product()
    }

    pub fn has_equal_sides(self) -> bool {
        self.sides().iter().all(|&side| side == self.width())
    }

    pub fn is_square(self) -> bool {
        self.dimensions == 2 && self.has_equal_sides()
    }

    pub fn is_cube(self) -> bool {
        self.dimensions == 3 && self.has_equal_sides()
    }

    pub fn noun(self) -> &'static str {
        if self.is_square() {
            "square"
        } else if self.is_cube() {
            "cube"
        } else {
            "grid"
        }
    }

    /// "a square of order 3", or "a grid of shape [2, 5]".
    pub fn singular(self) -> String {
        format!("a {} of {}", self.noun(), self.measure())
    }

    /// "squares of order 3", or "grids of shape [2, 5]".
    pub fn plural(self) -> String {
        format!("{}s of {}", self.noun(), self.measure())
    }

    /// "order 3", or "shape [2, 5]".
    pub fn measure(self) -> String {
        if self.is_square() || self.is_cube() {
            format!("order {}", self.width())
        } else {
            format!("shape {:?}", self.sides())
        }
    }

    /// How far apart two cells are that differ by 1 in the coordinate `axis`, from 0.
    pub fn stride(self, axis: usize) -> usize {
        self.sides()[axis + 1..].iter().product()
    }

    /// One coordinate of a cell, from 0.
    pub fn coordinate(self, cell: usize, axis: usize) -> usize {
        cell / self.stride(axis) % self.sides()[axis]
    }

    /// All the coordinates of a cell, from 0.
    pub fn coordinates(self, cell: usize) -> Vec<usize> {
        (0..self.dimensions).map(|axis| self.coordinate(cell, axis)).collect()
    }

    /// A cell as a user writes it, such as "[2, 3]".
    pub fn name_of(self, cell: usize) -> String {
        position(&self.coordinates(cell))
    }

    /// The cell at a position that counts from 1.
    pub fn locate(self, position: &[i128]) -> Result<usize> {
        if position.len() != self.dimensions {
            return Err(self.wrong_length(position));
        }

        let mut cell = 0;
        for (&at, &side) in position.iter().zip(self.sides()) {
            if !(1..=side as i128).contains(&at) {
                return Err(self.outside(position));
            }
            cell = cell * side + (at as usize - 1);
        }
        Ok(cell)
    }

    fn wrong_length(self, position: &[i128]) -> Fault {
        let hint = match self.dimensions {
            1 => "give one number: the column".into(),
            2 => "give two numbers: row and column".into(),
            3 => "give three numbers: plane, row and column".into(),
            more => format!("give {more} numbers, one for each side"),
        };
        fault!(BadValue, "{position:?} is not a cell of a {}", self.noun();
            hint: "{hint}")
    }

    fn outside(self, position: &[i128]) -> Fault {
        let last = if self.has_equal_sides() {
            self.width().to_string()
        } else {
            format!("{:?}", self.sides())
        };
        fault!(OutOfRange, "cell {position:?} is outside {}", self.singular();
            hint: "count from 1 to {last}, starting at the top left")
    }

    /// Checks the number of a plane, which counts from 1, and gives its index from 0.
    pub fn locate_plane(self, number: i128, family: Family) -> Result<usize> {
        let planes = self.sides()[family.fixed_axis(self)];
        if (1..=planes as i128).contains(&number) {
            return Ok(number as usize - 1);
        }
        bail!(OutOfRange, "{} has no plane {number}", self.singular();
            hint: "count from 1 to {planes}")
    }

    /// Refuses `what` in a shape with fewer than three sides. For a square, the hint
    /// suggests `instead`.
    pub fn require_depth(self, what: &str, instead: &str) -> Result<()> {
        if self.dimensions >= 3 {
            return Ok(());
        }
        if self.is_square() {
            bail!(BadValue, "a square has no {what}";
                hint: "in a square use {instead}; {what} need a third side");
        }
        Err(self.lacks(what, "three"))
    }

    /// The fault for something that takes more sides than this shape has.
    pub fn lacks(self, what: &str, least: &str) -> Fault {
        fault!(BadValue, "{} has no {what}", self.singular();
            hint: "use a grid with {least} or more sides")
    }
}
