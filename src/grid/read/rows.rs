//! Rows of numbers that have no shape yet, and the two meanings of their empty fields.

use std::ops::Range;

use super::numbers::CellKind;
use crate::base::fault::{Result, bail};
use crate::base::words::counted;
use crate::grid::{Grid, Shape};
use crate::read::{Field, Header, commonest};

#[derive(Clone)]
pub struct RowPlace {
    pub line: Range<usize>,
    pub length: usize,
    /// The number of empty lines and titles between it and the row before.
    pub gap_above: usize,
    /// Whether the separators are tabs or bars, which people repeat to line cells up.
    pub is_aligned: bool,
}

/// How all the numbers are written, which tells whether each digit could be a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Spelling {
    #[default]
    Unseen,
    Digits {
        length: usize,
        has_leading_zero: bool,
    },
    Mixed,
}

impl Spelling {
    pub fn with(self, number: Field) -> Self {
        let length = number.text.len();
        let starts_with_zero = number.text.starts_with('0');
        match self {
            _ if self == Self::Mixed || !number.is_digits() => Self::Mixed,
            Self::Unseen => Self::Digits { length, has_leading_zero: starts_with_zero },
            Self::Digits { length: earlier, has_leading_zero } if earlier == length => {
                Self::Digits {
                    length,
                    has_leading_zero: has_leading_zero || starts_with_zero,
                }
            }
            _ => Self::Mixed,
        }
    }
}

#[derive(Clone, Default)]
pub struct NumberRows {
    pub places: Vec<RowPlace>,
    /// The cells of all rows, one after another.
    pub numbers: Vec<i64>,
    pub kinds: Vec<CellKind>,
    pub spelling: Spelling,
    pub header: Option<(Header, Range<usize>)>,
    /// Whether there is a title such as "Plane 1".
    pub names_a_plane: bool,
    /// The titles that could also be rows with words in them, and their lengths.
    pub doubtful_titles: Vec<(Range<usize>, usize)>,
}

impl NumberRows {
    pub fn has(&self, kind: CellKind) -> bool {
        self.kinds.contains(&kind)
    }

    /// Each row, and the indices of its cells.
    pub fn each(&self) -> impl Iterator<Item = (&RowPlace, Range<usize>)> + Clone {
        self.places.iter().scan(0, |end, place| {
            *end += place.length;
            Some((place, *end - place.length..*end))
        })
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[RowPlace]> + Clone {
        self.places.chunk_by(|_, next| next.gap_above == 0)
    }

    /// `source` gives the index in the text of each cell of the grid.
    pub fn to_grid(&self, shape: Shape, source: impl Fn(usize) -> usize) -> Grid {
        let value =
            |cell| (self.kinds[cell] == CellKind::Number).then(|| self.numbers[cell]);
        Grid::with_blanks(shape, (0..shape.cells()).map(|cell| value(source(cell))))
    }

    fn filled(
        &self,
        cells: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let start = cells.start;
        cells
            .filter(|&cell| self.kinds[cell] != CellKind::Empty)
            .map(move |cell| cell - start)
    }

    /// Drops the empty fields as padding. They must stand in the same places in every
    /// row, except in an aligned row if `may_align` is set.
    pub fn without_padding(&self, may_align: bool) -> Result<Self> {
        let mut written = self
            .each()
            .filter(|(_, cells)| self.filled(cells.clone()).count() > 0);
        let first = written.next().map(|(_, cells)| cells).unwrap_or_default();
        for (place, cells) in written {
            let mut pairs = self.filled(cells).zip(self.filled(first.clone()));
            if !(may_align && place.is_aligned) && pairs.any(|(a, b)| a != b) {
                bail!(BadText,
                    "this row and the first have their empty cells in different places";
                    hint: "fill in every cell"; at(place.line.clone(), "this row"));
            }
        }
        Ok(self.filtered(|_, _, kind| kind != CellKind::Empty))
    }

    /// Keeps the empty fields as blanks. An all-empty row stays if its length is usual.
    pub fn with_empty_blanks(&self) -> Self {
        let is_written: Vec<bool> =
            self.each().map(|(_, cells)| self.filled(cells).count() > 0).collect();
        let written = self
            .places
            .iter()
            .zip(&is_written)
            .filter(|(_, is_written)| **is_written);
        let length = commonest(written.map(|(place, _)| place.length));
        self.filtered(|row, _, _| {
            is_written[row]
                || length.is_none_or(|length| self.places[row].length == length)
        })
    }

    /// The rows and the columns, from the first to the last that has anything in it.
    pub fn used_range(&self) -> [Range<usize>; 2] {
        let mut used: Option<[Range<usize>; 2]> = None;
        for (row, (_, cells)) in self.each().enumerate() {
            for column in self.filled(cells) {
                let [rows, columns] = used.get_or_insert([row..row, column..column]);
                rows.end = row + 1;
                *columns = columns.start.min(column)..columns.end.max(column + 1);
            }
        }
        used.unwrap_or_default()
    }

    pub fn without_margins(&self) -> Self {
        let [rows, columns] = self.used_range();
        self.filtered(|row, column, _| rows.contains(&row) && columns.contains(&column))
    }

    /// Keeps the cells that pass `keep`. An emptied row counts as an empty line.
    fn filtered(&self, keep: impl Fn(usize, usize, CellKind) -> bool) -> Self {
        let mut kept = Self {
            header: self.header.clone(),
            names_a_plane: self.names_a_plane,
            doubtful_titles: self.doubtful_titles.clone(),
            spelling: self.spelling,
            ..Self::default()
        };
        let mut gap_above = 0;
        for (row, (place, cells)) in self.each().enumerate() {
            let before = kept.numbers.len();
            for (column, cell) in cells.enumerate() {
                if keep(row, column, self.kinds[cell]) {
                    kept.numbers.push(self.numbers[cell]);
                    kept.kinds.push(self.kinds[cell]);
                }
            }
            let length = kept.numbers.len() - before;
            gap_above += place.gap_above;
            if length > 0 {
                kept.places.push(RowPlace { length, gap_above, ..place.clone() });
            }
            gap_above = if length == 0 { gap_above + 1 } else { 0 };
        }
        kept
    }

    /// The length that every row has. `None` if there is no cell and no header.
    pub fn row_length(&self) -> Result<Option<usize>> {
        let stated = self.header.as_ref().map(|(header, _)| header.cells());
        let lengths = self.places.iter().map(|row| row.length);
        let usual = || commonest(lengths.filter(|&length| length > 0));
        let Some(length) = stated.or_else(usual) else {
            return Ok(None);
        };

        if let Some(row) = self.places.iter().find(|row| row.length != length) {
            let is_full = self.kinds.iter().all(|&kind| kind == CellKind::Number);
            let found = counted(row.length, if is_full { "number" } else { "cell" });
            bail!(BadText, "this row has {found}, but the others have {length}";
                hint: "make every row equally long; start a remark with `#`";
                at(row.line.clone(), "this row"));
        }
        Ok(Some(length))
    }
}
