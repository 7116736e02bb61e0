//! Tilings and sudokus, without a script.

use std::fmt;
use std::str::FromStr;

use super::error::Error;
use crate::base::control::Control;
use crate::base::motion::Turn;
use crate::base::sorting::Order;
use crate::render::cells::one_line;
use crate::{sudoku, tiling};

/// A tiling. It parses from an archive line, and displays as one.
///
/// ```
/// let design: gridlang::Tiling = "2 10 21 40 vertidub".parse()?;
/// assert_eq!(design.side(), 40);
/// assert_eq!(design.is_black(2, 1), Some(false));
/// assert_eq!(design.invert().to_string(), "2 10 23 0 VERTIDUB");
/// # Ok::<(), gridlang::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tiling(tiling::Tiling);

impl Tiling {
    /// The number of squares along a side.
    pub fn side(&self) -> usize {
        self.0.size()[0]
    }

    /// Whether a square is black; `None` outside the picture. Positions count from 1.
    pub fn is_black(&self, row: usize, column: usize) -> Option<bool> {
        let picture = self.0.picture();
        let [row, column] = picture.square(row as i128, column as i128).ok()?;
        Some(picture.is_black(row, column))
    }

    /// The tiling with black and white swapped.
    #[must_use]
    pub fn invert(&self) -> Self {
        Self(self.0.inverted().expect("the archive has no tiles"))
    }

    /// The tiling turned clockwise. `degrees` must be a multiple of 90.
    pub fn rotate(&self, degrees: i32) -> Result<Self, Error> {
        let turn = Turn::clockwise(degrees.into()).map_err(Error::of)?;
        Ok(Self(self.0.turned(turn)))
    }

    /// The tiling with left and right swapped.
    #[must_use]
    pub fn mirror(&self) -> Self {
        Self(self.0.turned(Turn::MIRROR))
    }
}

impl FromStr for Tiling {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let tiling = tiling::read_tiling(line).map_err(Error::of)?;
        // JSON can describe a tiling that has no archive line, which `Display` needs.
        tiling.archive_codes().map_err(Error::of)?;
        Ok(Self(tiling))
    }
}

impl fmt::Display for Tiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.input().map_err(|_| fmt::Error)?)
    }
}

/// A sudoku of any size. It parses from any form that a script reads, and displays on
/// one line.
///
/// ```
/// let puzzle: gridlang::Sudoku = "1.....2..3.....4".parse()?;
/// let found = puzzle.solutions(2)?;
/// assert_eq!(found.len(), 1);
/// assert_eq!(found[0].to_string(), "1243342143122134");
/// # Ok::<(), gridlang::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sudoku(sudoku::Sudoku);

impl Sudoku {
    /// Metcalf's construction for a box of this height and width.
    ///
    /// ```
    /// assert!(gridlang::Sudoku::construct(2, 3)?.is_valid());
    /// # Ok::<(), gridlang::Error>(())
    /// ```
    pub fn construct(height: usize, width: usize) -> Result<Self, Error> {
        let boxes =
            sudoku::Boxes::new(height as i128, width as i128).map_err(Error::of)?;
        let grid = sudoku::construct(boxes, sudoku::Method::Metcalf, None, None);
        grid.map(Self).map_err(Error::of)
    }

    /// The number of cells along a side.
    pub fn side(&self) -> usize {
        self.0.side()
    }

    /// A cell's value; `None` for a blank, or outside the grid. Positions count from 1.
    pub fn at(&self, row: usize, column: usize) -> Option<usize> {
        let side = self.side();
        if !(1..=side).contains(&row) || !(1..=side).contains(&column) {
            return None;
        }
        match self.0.cells[(row - 1) * side + column - 1] {
            0 => None,
            value => Some(value.into()),
        }
    }

    /// Whether no value comes twice in a row, a column or a box.
    pub fn is_valid(&self) -> bool {
        self.0.clash().is_none()
    }

    /// Up to `most` solutions. If there are more, which ones come back may change between
    /// releases.
    pub fn solutions(&self, most: usize) -> Result<Vec<Self>, Error> {
        let mut found =
            sudoku::solutions(&self.0, most, &Control::default()).map_err(Error::of)?;
        found.order_by(|a, b| a.cells.cmp(&b.cells));
        Ok(found.into_iter().take(most).map(Self).collect())
    }
}

impl FromStr for Sudoku {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        sudoku::read_sudoku(text, None)
            .map(|found| Self(found.sudoku))
            .map_err(Error::of)
    }
}

impl fmt::Display for Sudoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&self.0))
    }
}
