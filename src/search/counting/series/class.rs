//! A class: the grids that have the same series as their rows and as their columns, in any
//! order.

use super::{LONGEST_SIDE, Series};
use crate::base::bits::Bits;

/// The other classes that a class stands for, alone and together.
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
    /// For each column, the order of the square to the power of that row.
    places: [i16; LONGEST_SIDE],
}

impl Transversal {
    /// The square's order is the number of rows given, and at most 6.
    pub fn new(rows_by_column: &[usize]) -> Self {
        let order = rows_by_column.len() as i16;
        let mut transversal = Self::default();
        for (column, &row) in rows_by_column.iter().enumerate() {
            transversal.rows[column] = row as i16;
            transversal.places[column] = order.pow(row as u32);
        }
        transversal
    }

    /// How another transversal lies to this one, whatever the order of the columns. It is a
    /// number with a digit for each row: the row that the other takes in the same column.
    #[inline]
    pub fn key(&self, other: &Self) -> usize {
        let digits = self.places.iter().zip(&other.rows);
        digits
            .map(|(&place, &row)| i32::from(place) * i32::from(row))
            .sum::<i32>() as usize
    }
}

pub struct Class<'a> {
    pub rows: &'a [Series],
    pub columns: [Series; LONGEST_SIDE],
    /// Those with the total of a column.
    pub transversals: Vec<Transversal>,
    pub images: Images,
    /// For each value, its row and that row's place in a key.
    rows_of_values: [[i16; 2]; Series::BITS as usize],
}

impl<'a> Class<'a> {
    /// It has no columns yet.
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

    /// The class must be of squares.
    #[inline]
    pub fn add_transversal(&mut self, series: Series) {
        self.transversals.push(Transversal::default());
        let Some(transversal) = self.transversals.last_mut() else {
            return;
        };
        for (column, &own) in self.columns.iter().take(self.rows.len()).enumerate() {
            let value = Bits([series & own]).lowest();
            [transversal.rows[column], transversal.places[column]] =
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
