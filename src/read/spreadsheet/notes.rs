//! What a sheet says that its CSV text cannot.

use std::ops::Range;

use super::contents::{Area, cell_name};
use crate::base::fault::{Fault, Result, fault};

/// Places are byte offsets in the CSV text. Rows count from 1, as the sheet shows them.
#[derive(Default)]
pub struct SheetNotes {
    /// Which sheet this is, and which others there are. Empty for a workbook of one.
    pub(super) other_sheets: String,
    /// The number of each row of the text, and where it starts. Both ascend.
    pub(super) rows: Vec<(usize, usize)>,
    /// The start of each cell that is a number with a decimal point, in ascending order.
    pub(super) decimals: Vec<usize>,
    pub(super) merges: Vec<Merge>,
}

#[derive(Clone)]
pub(super) struct Merge {
    pub area: Area,
    /// Where the first of the merged cells lies in the CSV text.
    pub place: Range<usize>,
    /// Whether the merge holds words or is an empty strip, and so is no part of a grid.
    pub is_title: bool,
}

impl Merge {
    fn refusal(&self, cause: &str, hint: &str) -> Fault {
        let [rows, columns] = &self.area;
        let first = cell_name([rows.start, columns.start]);
        let last = cell_name([rows.end - 1, columns.end - 1]);
        fault!(BadText, "the cells {first} to {last} are merged, {cause}";
            hint: "{hint}"; at(self.place.clone(), "here"))
    }
}

impl SheetNotes {
    /// Lists the sheets in the hint, since the user may have meant another sheet.
    pub fn with_other_sheets(&self, mut fault: Fault) -> Fault {
        if !self.other_sheets.is_empty() && !fault.hint.ends_with(&self.other_sheets) {
            fault.0.hint += &format!("; {}", self.other_sheets);
        }
        fault
    }

    /// Refuses merged cells in a grid, as nothing tells which of them has the value.
    pub fn require_single_cells(&self) -> Result<()> {
        let Some(merge) = self.merges.iter().find(|merge| !merge.is_title) else {
            return Ok(());
        };
        let hint = "unmerge them, and give each its own value";
        Err(self.with_other_sheets(merge.refusal("which a grid's cells cannot be", hint)))
    }

    /// Refuses a header that is merged with the row below, which would be read as data.
    pub fn require_header_of_one_row(&self, start: usize) -> Result<()> {
        let row = self.row_at(start) as u32;
        let goes_on = |merge: &&Merge| {
            let rows = &merge.area[0];
            rows.start < row && row < rows.end
        };
        let Some(merge) = self.merges.iter().find(goes_on) else {
            return Ok(());
        };
        let last = merge.area[0].end;
        let hint = format!("name the last of them: `header: {last}`");
        Err(merge.refusal("so the header has several rows", &hint))
    }

    /// Whether a cell in this part of the text is merged across several columns.
    pub fn spans_columns(&self, line: Range<usize>) -> bool {
        let mut merges = self.merges.iter();
        merges.any(|merge| line.contains(&merge.place.start) && merge.area[1].len() > 1)
    }

    pub fn start_of_row(&self, row: usize) -> Option<usize> {
        let index = self.rows.binary_search_by_key(&row, |&(number, _)| number).ok()?;
        Some(self.rows[index].1)
    }

    pub fn row_at(&self, place: usize) -> usize {
        let later = self.rows.partition_point(|&(_, start)| start <= place);
        later.checked_sub(1).map_or(1, |index| self.rows[index].0)
    }

    pub fn has_decimal_at(&self, start: usize) -> bool {
        self.decimals.binary_search(&start).is_ok()
    }
}
