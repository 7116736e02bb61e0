//! A row of cells, each as it is written.

use std::ops::Range;

use super::cut::{Separator, cut};
use crate::read::fields::Field;

/// A row owns a copy of its line, so that a reader can gather rows from a stream.
#[derive(Clone, Debug)]
pub struct Row {
    text: Box<str>,
    /// Where the line starts in the whole text.
    start: usize,
    /// Byte ranges in `text`. An empty field is a cell too.
    cells: Vec<Range<u32>>,
    pub separator: Separator,
    /// The number of empty lines and titles just above it.
    pub gap_above: usize,
}

impl Row {
    /// The cells must lie within the line.
    pub fn new(line: Field, cells: &[Field], separator: Separator) -> Self {
        let place = |cell: &Field| {
            let start = (cell.start - line.start) as u32;
            start..start + cell.text.len() as u32
        };
        Self {
            text: line.text.into(),
            start: line.start,
            cells: cells.iter().map(place).collect(),
            separator,
            gap_above: 0,
        }
    }

    /// Cuts a line into cells, without asking whether it is a title or a remark.
    pub fn of_line(line: Field) -> Self {
        let (cells, separator) = cut(line);
        Self::new(line, &cells, separator)
    }

    pub fn line(&self) -> Field<'_> {
        Field { text: &self.text, start: self.start }
    }

    /// What an error about the whole row points at.
    pub fn place(&self) -> Range<usize> {
        self.line().trimmed().range()
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn cell(&self, index: usize) -> Field<'_> {
        let Range { start, end } = self.cells[index];
        self.line().part(&self.text[start as usize..end as usize])
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Field<'_>> + Clone {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// The cells that are not empty.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = Field<'_>> + Clone {
        self.cells().filter(|cell| !cell.text.is_empty())
    }

    /// The columns of the cells that are not empty.
    pub fn filled_columns(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.len()).filter(|&column| !self.cells[column].is_empty())
    }

    /// Whether the row has nothing but separators.
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(Range::is_empty)
    }

    pub fn keep_columns(&mut self, keep: impl Fn(usize) -> bool) {
        let mut columns = 0..;
        self.cells.retain(|_| columns.next().is_some_and(&keep));
    }

    /// Cuts the cells further, and drops the empty ones.
    pub fn split_cells(&mut self, at: fn(char) -> bool) {
        let parts = self.cells().flat_map(|cell| cell.split(at));
        let cells: Vec<Field> = parts.filter(|part| !part.text.is_empty()).collect();
        self.cells = Self::new(self.line(), &cells, self.separator).cells;
    }

    /// Makes a cell of each character that `is_cell`, for rows such as `53. .7. ...`.
    pub fn unpack(&mut self, is_cell: impl Fn(char) -> bool) {
        let characters = self.words().flat_map(Field::characters);
        let cells: Vec<Field> =
            characters.filter(|c| c.text.starts_with(&is_cell)).collect();
        self.cells = Self::new(self.line(), &cells, self.separator).cells;
    }
}
