//! The table that says which element goes where.

use crate::base::motion::Motion;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The number of rows and of columns.
    pub size: [usize; 2],
    /// Indices into the elements, from 0, row by row.
    pub entries: Vec<u16>,
}

impl Pattern {
    pub fn from_fn(size: [usize; 2], entry: impl Fn(usize, usize) -> usize) -> Self {
        let [rows, columns] = size;
        let mut entries = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            entries.extend((0..columns).map(|column| entry(row, column) as u16));
        }
        Self { size, entries }
    }

    /// The pattern repeats, so the row and the column may lie beyond it.
    #[inline]
    pub fn at(&self, row: usize, column: usize) -> usize {
        let [rows, columns] = self.size;
        usize::from(self.entries[row % rows * columns + column % columns])
    }

    /// The entries as a user counts them, from 1.
    pub fn places(&self) -> impl Iterator<Item = u16> {
        self.entries.iter().map(|index| index + 1)
    }

    pub fn moved(&self, motion: Motion) -> Self {
        let size = match motion {
            Motion::Turn(turn) => turn.size(self.size),
            Motion::Shift { .. } => self.size,
        };
        Self::from_fn(size, |row, column| {
            let [row, column] = motion.source([row, column], self.size);
            self.at(row, column)
        })
    }
}
