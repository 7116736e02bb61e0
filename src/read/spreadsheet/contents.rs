//! What one sheet holds, in any kind of workbook. Rows and columns count from 0.

use std::ops::Range;

use super::cell::CellText;
use crate::base::fault::Result;
use crate::base::limits::{SPREADSHEET_CELLS, TEXT_LENGTH};

/// A row and a column.
pub type Address = [u32; 2];
/// A range of rows, and a range of columns.
pub type Area = [Range<u32>; 2];

#[derive(Default)]
pub struct Contents {
    /// The cells, in any order. Of two at one address, the later one counts.
    pub cells: Vec<FilledCell>,
    /// The cells' texts, end to end.
    texts: String,
    /// The smallest rectangle round the cells.
    pub used: Area,
    /// The hidden rows, and the hidden columns.
    pub hidden: [Vec<Range<u32>>; 2],
    pub merges: Vec<Area>,
    /// The formulas that were saved without a result.
    pub unsaved: Vec<Address>,
}

pub struct FilledCell {
    pub address: Address,
    text: Range<u32>,
    pub is_number: bool,
}

impl Contents {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.unsaved.is_empty()
    }

    /// Adds a cell, unless its text is only white space.
    pub fn add(
        &mut self,
        address: Address,
        CellText { text, is_number }: &CellText,
    ) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        for (used, index) in self.used.iter_mut().zip(address) {
            let end = index.saturating_add(1);
            *used = match used.start == used.end {
                true => end - 1..end,
                false => used.start.min(index)..used.end.max(end),
            };
        }
        SPREADSHEET_CELLS.admit(cells_in(&self.used))?;
        SPREADSHEET_CELLS.admit(self.cells.len() + 1)?;
        let end = TEXT_LENGTH.admit(self.texts.len() + text.len())?;

        let range = self.texts.len() as u32..end as u32;
        self.texts.push_str(text);
        self.cells
            .push(FilledCell { address, text: range, is_number: *is_number });
        Ok(())
    }

    pub fn text_of(&self, cell: &FilledCell) -> &str {
        &self.texts[cell.text.start as usize..cell.text.end as usize]
    }
}

pub fn cells_in([rows, columns]: &Area) -> u64 {
    rows.len() as u64 * columns.len() as u64
}

/// The area from one corner to the other.
pub fn area_between(first: Address, last: Address) -> Area {
    [0, 1].map(|axis| first[axis]..last[axis].saturating_add(1))
}

/// `A` for the first column, and `AA` after `Z`.
pub fn column_name(column: u32) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => letter.into(),
        before => format!("{}{letter}", column_name(before - 1)),
    }
}

pub fn cell_name([row, column]: Address) -> String {
    format!("{}{}", column_name(column), u64::from(row) + 1)
}

/// Reads an address in A1 notation, such as `B12`.
pub fn parse_address(name: &str) -> Option<Address> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let mut column: u32 = 0;
    for letter in letters.chars() {
        column = column
            .checked_mul(26)?
            .checked_add(letter.to_digit(36)?.checked_sub(9)?)?;
    }
    Some([
        digits.parse::<u32>().ok()?.checked_sub(1)?,
        column.checked_sub(1)?,
    ])
}
