//! Rigid motions of a rectangle of cells, shared by pictures, sudokus and grids.

use crate::base::fault::{Result, bail};

/// One of the eight symmetries of a square (the dihedral group): an optional left-right
/// mirror, and then quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub mirrored: bool,
    pub quarters: u8,
}

impl Turn {
    pub const NONE: Self = Self { mirrored: false, quarters: 0 };
    pub const QUARTER: Self = Self { mirrored: false, quarters: 1 };
    pub const HALF: Self = Self { mirrored: false, quarters: 2 };
    pub const MIRROR: Self = Self { mirrored: true, quarters: 0 };
    pub const FLIP: Self = Self { mirrored: true, quarters: 2 };
    /// Rows and columns swapped.
    pub const TRANSPOSE: Self = Self { mirrored: true, quarters: 3 };

    /// All eight symmetries: the rotations, and then the reflections.
    pub fn all() -> impl Iterator<Item = Self> {
        let turns = (0..4).map(|quarters| Self { mirrored: false, quarters });
        turns.chain([0, 2, 1, 3].map(|quarters| Self { mirrored: true, quarters }))
    }

    pub fn clockwise(degrees: i128) -> Result<Self> {
        if degrees % 90 != 0 {
            bail!(BadValue,
                "a turn of {degrees} degrees is no whole number of quarter turns";
                hint: "turn by 90, 180, 270 or -90");
        }
        Ok(Self {
            mirrored: false,
            quarters: (degrees / 90).rem_euclid(4) as u8,
        })
    }

    /// The height and width after the turn.
    pub fn size(self, [height, width]: [usize; 2]) -> [usize; 2] {
        if self.quarters % 2 == 1 {
            [width, height]
        } else {
            [height, width]
        }
    }

    /// Where a cell of the result comes from, in an original of the given size.
    #[inline]
    pub fn source(
        self,
        [row, column]: [usize; 2],
        [height, width]: [usize; 2],
    ) -> [usize; 2] {
        let [row, column] = match self.quarters {
            0 => [row, column],
            1 => [height - 1 - column, row],
            2 => [height - 1 - row, width - 1 - column],
            _ => [column, width - 1 - row],
        };
        if self.mirrored {
            [row, width - 1 - column]
        } else {
            [row, column]
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Turn(Turn),
    Shift { down: i128, right: i128 },
}

impl Motion {
    /// Whether the height and the width change places.
    pub fn swaps_sides(self) -> bool {
        matches!(self, Self::Turn(turn) if turn.quarters % 2 == 1)
    }

    /// Where a cell of the result comes from, in an original of the given size.
    pub fn source(
        self,
        [row, column]: [usize; 2],
        [height, width]: [usize; 2],
    ) -> [usize; 2] {
        match self {
            Self::Turn(turn) => turn.source([row, column], [height, width]),
            Self::Shift { down, right } => [
                (row + height - wrapped(down, height)) % height,
                (column + width - wrapped(right, width)) % width,
            ],
        }
    }

    /// As `source`, for cells that are numbered row by row.
    pub fn source_cell(self, cell: usize, size: [usize; 2]) -> usize {
        let new_width = size[usize::from(!self.swaps_sides())];
        let [row, column] = self.source([cell / new_width, cell % new_width], size);
        row * size[1] + column
    }

    /// Moves the cells of a square that is stored row by row.
    pub fn apply<T: Copy>(self, cells: &[T], side: usize) -> Vec<T> {
        let mut moved = Vec::with_capacity(cells.len());
        for row in 0..side {
            match self {
                Self::Turn(turn) => moved.extend((0..side).map(|column| {
                    let [row, column] = turn.source([row, column], [side, side]);
                    cells[row * side + column]
                })),
                Self::Shift { down, right } => {
                    let from = (row + side - wrapped(down, side)) % side;
                    moved.extend_from_slice(&cells[from * side..][..side]);
                    moved[row * side..].rotate_right(wrapped(right, side));
                }
            }
        }
        moved
    }
}

/// Reduces a shift modulo `length`, into `0..length`.
pub fn wrapped(amount: i128, length: usize) -> usize {
    amount.rem_euclid(length as i128) as usize
}
