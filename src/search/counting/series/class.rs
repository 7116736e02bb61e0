//! A class of grids: those that differ only in the order of their rows and columns.

use super::{LONGEST_SIDE, Series};
use crate::base::bits::Bits;

/// The images that are counted along with a class: by each symmetry, and by both.
#[derive(Clone, Copy, Default)]
pub struct Images {
    pub transposed: bool,
    pub complemented: bool,
}

/// A series that crosses every row and every column once.
#[derive(Clone, Copy, Default)]
pub struct Transversal {
    /// For each column, the row in which the series crosses it.
    rows: [i16; LONGEST_SIDE],
    /// For each column, that row's place value in a key: `order.pow(row)`.
    place_values: [i16; LONGEST_SIDE],
}

impl Transversal {
    /// The square's order is the number of rows given, and at most 6.
    pub fn new(rows_by_column: &[usize]) -> Self {
        let order = rows_by_column.len() as i16;
        let mut transversal = Self::default();
        for (column, &row) in rows_by_column.iter().enumerate() {
            transversal.rows[column] = row as i16;
            transversal.place_values[column] = order.pow(row as u32);
        }
        transversal
    }

    /// The position of `other` relative to this transversal, whatever the order of the
    /// columns. The key has a digit for each row: the row that `other` takes in the
    /// column where this transversal takes that row.
    #[inline]
    pub fn key(&self, other: &Self) -> usize {
        let digits = self.place_values.iter().zip(&other.rows);
        digits
            .map(|(&place, &row)| i32::from(place) * i32::from(row))
            .sum::<i32>() as usize
    }
}

pub struct GridClass<'a> {
    pub rows: &'a [Series],
    pub columns: [Series; LONGEST_SIDE],
    /// The transversals that have the total of a column.
    pub transversals: Vec<Transversal>,
    pub images: Images,
    /// For each value, its row and that row's place value in a key.
    rows_of_values: [[i16; 2]; Series::BITS as usize],
}

impl<'a> GridClass<'a> {
    /// A class with these rows, whose columns are still to be set.
    pub fn new(rows: &'a [Series]) -> Self {
        let mut rows_of_values = [[0; 2]; Series::BITS as usize];
        for (row, &series) in (0..).zip(rows) {
            let place = (rows.len() as i16).wrapping_pow(row as u32);
            for value in Bits([series]).iter() {
                rows_of_values[value] = [row, place];
            }
        }
        Self {
            rows,
            columns: [0; LONGEST_SIDE],
            transversals: Vec::new(),
            images: Images::default(),
            rows_of_values,
        }
    }

    /// Records a series as a transversal. The grid must be square.
    #[inline]
    pub fn add_transversal(&mut self, series: Series) {
        self.transversals.push(Transversal::default());
        let Some(transversal) = self.transversals.last_mut() else {
            return;
        };
        for (column, &own) in self.columns.iter().take(self.rows.len()).enumerate() {
            let value = Bits([series & own]).lowest();
            [transversal.rows[column], transversal.place_values[column]] =
                self.rows_of_values[value];
        }
    }

    /// The columns, in the order of the rows in which a transversal crosses them.
    pub fn columns_along(&self, transversal: &Transversal) -> [Series; LONGEST_SIDE] {
        let mut along = [0; LONGEST_SIDE];
        for (&column, &row) in
            self.columns[..self.rows.len()].iter().zip(&transversal.rows)
        {
            along[row as usize] = column;
        }
        along
    }
}
