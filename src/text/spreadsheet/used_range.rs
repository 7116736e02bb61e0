//! The filled cells of a sheet, and the smallest rectangle round them as CSV.

use std::ops::Range;

use crate::fault::Result;
use crate::limits::{SPREADSHEET_CELLS, TEXT_LENGTH};

#[derive(Default)]
pub struct UsedRange {
    cells: Vec<FilledCell>,
    /// The cells' CSV fields, end to end.
    fields: String,
    rows: Range<u64>,
    columns: Range<u64>,
}

struct FilledCell {
    row: u32,
    column: u32,
    /// Where the cell's field lies in `UsedRange::fields`.
    field: Range<usize>,
}

impl UsedRange {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Cells may come in any order. One without text is passed over.
    pub fn add(&mut self, row: u32, column: u32, text: &str) -> Result<()> {
        if text.trim().is_empty() {
            return Ok(());
        }
        widen(&mut self.rows, row.into());
        widen(&mut self.columns, column.into());
        let height = self.rows.end - self.rows.start;
        let width = self.columns.end - self.columns.start;
        SPREADSHEET_CELLS.admit(height.saturating_mul(width))?;
        SPREADSHEET_CELLS.admit(self.cells.len() + 1)?;
        TEXT_LENGTH.admit(self.fields.len() + text.len())?;

        let start = self.fields.len();
        push_field(&mut self.fields, text);
        self.cells
            .push(FilledCell { row, column, field: start..self.fields.len() });
        Ok(())
    }

    pub fn into_csv(mut self) -> Result<String> {
        self.cells.sort_by_key(|cell| (cell.row, cell.column));
        let mut cells = self.cells.into_iter().peekable();

        let mut csv = String::new();
        for row in self.rows {
            for column in self.columns.clone() {
                if column > self.columns.start {
                    csv.push(',');
                }
                // Of two cells in one place, the later one counts.
                let is_here = |cell: &FilledCell| {
                    u64::from(cell.row) == row && u64::from(cell.column) == column
                };
                let mut field = 0..0;
                while let Some(cell) = cells.next_if(is_here) {
                    field = cell.field;
                }
                csv.push_str(&self.fields[field]);
            }
            csv.push('\n');
            TEXT_LENGTH.admit(csv.len())?;
        }
        Ok(csv)
    }
}

fn widen(range: &mut Range<u64>, index: u64) {
    if range.is_empty() {
        *range = index..index + 1;
    } else {
        *range = range.start.min(index)..range.end.max(index + 1);
    }
}

/// Quotes every separator that a reader knows, so that only the commas can separate.
fn push_field(csv: &mut String, text: &str) {
    if !text.contains([',', ';', '\t', '|', '"', '\n', '\r']) {
        csv.push_str(text);
        return;
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    csv.push('"');
    csv.push_str(&text.replace('"', "\"\""));
    csv.push('"');
}
