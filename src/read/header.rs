//! The stated shape of grids. In CSV, with one grid to a row, it is the header
//! `r1c1,r1c2,…` or `p1r1c1,…`.

use super::Field;
use crate::base::fault::{Result, bail};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    /// The number of planes, if any, of rows and of columns.
    pub size: Vec<usize>,
    /// The height and the width of a sudoku's boxes, which only JSON states.
    pub boxes: Option<[usize; 2]>,
}

impl Header {
    pub fn of(size: Vec<usize>) -> Self {
        Self { size, boxes: None }
    }

    pub fn cells(&self) -> usize {
        self.size
            .iter()
            .fold(1, |cells, &length| cells.saturating_mul(length))
    }

    /// The name of each cell, in reading order.
    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..self.cells()).map(|mut index| {
            let mut name = String::new();
            for (length, letter) in self.size.iter().rev().zip(['c', 'r', 'p']) {
                name.insert_str(0, &format!("{letter}{}", index % length + 1));
                index /= length;
            }
            name
        })
    }

    /// Reads the words as a header. `None` if neither of the first two names a cell.
    pub fn read(names: &[Field]) -> Result<Option<Self>> {
        if !names.iter().take(2).copied().any(is_cell_name) {
            return Ok(None);
        }

        // The last name gives the size.
        let last = names[names.len() - 1];
        let numbers = last.text.split(|c: char| c.is_ascii_alphabetic());
        let header = Self::of(numbers.filter_map(|number| number.parse().ok()).collect());
        let in_order =
            |(wanted, found): (String, &Field)| wanted.eq_ignore_ascii_case(found.text);
        if header.cells() == names.len() && header.names().zip(names).all(in_order) {
            return Ok(Some(header));
        }

        bail!(BadText, "this header does not name each cell in reading order";
            hint: "keep every column, in the order r1c1, r1c2, …, and add no others";
            at(names[0].start..last.range().end, "the header"))
    }
}

/// Whether a word has the form of `r1c1` or `p1r1c1`.
fn is_cell_name(word: Field) -> bool {
    let letters = word
        .text
        .chars()
        .filter(|c| !c.is_ascii_digit())
        .map(|c| c.to_ascii_lowercase());
    word.text.ends_with(|c: char| c.is_ascii_digit())
        && ["rc", "prc"].iter().any(|form| letters.clone().eq(form.chars()))
}
