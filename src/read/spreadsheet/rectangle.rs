//! Writes the rectangle round a sheet's filled cells as CSV. It refuses or leaves out
//! hidden cells, and repeats a merged value down its rows.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::contents::{
    Address, Area, Contents, FilledCell, cell_name, cells_in, column_name,
};
use super::notes::{Merge, SheetNotes};
use crate::base::fault::{Result, bail};
use crate::base::limits::{SPREADSHEET_CELLS, TEXT_LENGTH};
use crate::base::sorting::Order;
use crate::base::words::some_of;

const MOST_NAMED: usize = 6;

/// `hidden` says whether hidden rows and columns are read.
pub fn as_csv(contents: &Contents, hidden: Option<bool>) -> Result<(String, SheetNotes)> {
    let hiding = HiddenLines::of(contents);
    if hidden.is_none() {
        refuse_hidden_data(contents, &hiding)?;
    }
    let left_out = if hidden == Some(false) {
        hiding
    } else {
        HiddenLines::default()
    };
    if let Some(&address) = contents.unsaved.iter().find(|&&it| !left_out.has(it)) {
        bail!(BadText, "the formula in cell {} has no saved result", cell_name(address);
            hint: "open the file in a spreadsheet program, recalculate it (F9 in Excel, \
                Ctrl-Shift-F9 in LibreOffice), and save it again");
    }

    let mut rectangle = Rectangle::of(contents);
    let merges = rectangle.spread_merges()?;
    rectangle.write(&left_out, &merges)
}

/// The hidden rows and the hidden columns, each as ranges that ascend and do not touch.
#[derive(Default)]
struct HiddenLines([Vec<Range<u32>>; 2]);

impl HiddenLines {
    fn of(contents: &Contents) -> Self {
        Self(contents.hidden.clone().map(|mut ranges| {
            ranges.retain(|range| range.start < range.end);
            ranges.order_by_key(|range| range.start);
            ranges.dedup_by(|later, earlier| {
                let touches = later.start <= earlier.end;
                if touches {
                    earlier.end = earlier.end.max(later.end);
                }
                touches
            });
            ranges
        }))
    }

    /// The axis is 0 for a row, and 1 for a column.
    fn has_line(&self, axis: usize, index: u32) -> bool {
        let ranges = &self.0[axis];
        let next = ranges.partition_point(|range| range.end <= index);
        ranges.get(next).is_some_and(|range| range.contains(&index))
    }

    fn has(&self, [row, column]: Address) -> bool {
        self.has_line(0, row) || self.has_line(1, column)
    }
}

/// Hidden cells may be private or may be needed, so the script must say which.
fn refuse_hidden_data(contents: &Contents, hiding: &HiddenLines) -> Result<()> {
    let hidden_with_data = |axis: usize| {
        let lines = contents.cells.iter().map(|cell| cell.address[axis]);
        let mut lines: Vec<u32> = lines.filter(|&it| hiding.has_line(axis, it)).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    };
    let [rows, columns] = [0, 1].map(hidden_with_data);
    if rows.is_empty() && columns.is_empty() {
        return Ok(());
    }

    let names = (columns
        .iter()
        .map(|&column| format!("column {}", column_name(column))))
    .chain(rows.iter().map(|&row| format!("row {}", u64::from(row) + 1)));
    let names = some_of(names, rows.len() + columns.len(), MOST_NAMED);
    bail!(AmbiguousText, "this sheet hides data in {names}";
        hint: "in `read`, add `hidden: false` to leave that out, or `hidden: true` to \
            take it too; or unhide it")
}

struct Rectangle<'a> {
    contents: &'a Contents,
    /// Every cell of the used area, in reading order.
    cells: Vec<Option<&'a FilledCell>>,
}

impl<'a> Rectangle<'a> {
    fn of(contents: &'a Contents) -> Self {
        let cells = vec![None; cells_in(&contents.used) as usize];
        let mut rectangle = Self { contents, cells };
        for cell in &contents.cells {
            rectangle.set(cell.address, Some(cell));
        }
        rectangle
    }

    fn index(&self, [row, column]: Address) -> Option<usize> {
        let [rows, columns] = &self.contents.used;
        (rows.contains(&row) && columns.contains(&column)).then(|| {
            (row - rows.start) as usize * columns.len()
                + (column - columns.start) as usize
        })
    }

    fn get(&self, address: Address) -> Option<&'a FilledCell> {
        self.cells[self.index(address)?]
    }

    fn set(&mut self, address: Address, cell: Option<&'a FilledCell>) {
        if let Some(index) = self.index(address) {
            self.cells[index] = cell;
        }
    }

    /// Copies a merged cell's value to each of its rows that is not otherwise empty.
    /// Returns the merges that overlap the rectangle, by their first address within it.
    fn spread_merges(&mut self) -> Result<FxHashMap<Address, Merge>> {
        let used = &self.contents.used;
        let clipped = |area: &Area| -> Area {
            [0, 1].map(|axis| {
                area[axis].start.max(used[axis].start)..area[axis].end.min(used[axis].end)
            })
        };
        let parts = self.contents.merges.iter().map(|area| (area, clipped(area)));
        let parts: Vec<_> = parts.filter(|(_, part)| cells_in(part) > 0).collect();
        let sizes = parts.iter().map(|(_, part)| cells_in(part));
        SPREADSHEET_CELLS.admit(sizes.fold(0, u64::saturating_add))?;

        // A cell may keep an old value under the merge, which nobody sees.
        for (area, [rows, columns]) in &parts {
            let first = [area[0].start, area[1].start];
            let addresses =
                rows.clone().flat_map(|row| columns.clone().map(move |it| [row, it]));
            addresses
                .filter(|&address| address != first)
                .for_each(|address| self.set(address, None));
        }
        let rows_of_cells = self.cells.chunks(used[1].len().max(1));
        let filled: Vec<bool> =
            rows_of_cells.map(|row| row.iter().any(Option::is_some)).collect();
        let is_filled = |row: &u32| filled[(row - used[0].start) as usize];

        let mut merges = FxHashMap::default();
        for (area, [rows, columns]) in parts {
            let first = [rows.start, columns.start];
            let value = self.get(first);
            let mut area = area.clone();
            area[0].end =
                rows.clone().rfind(is_filled).map_or(area[0].end, |last| last + 1);
            for row in rows.clone().filter(is_filled) {
                self.set([row, columns.start], value);
            }
            let is_title = match value {
                Some(cell) => is_words(self.contents.text_of(cell)) && !cell.is_number,
                None => !rows.clone().any(|row| is_filled(&row)),
            };
            merges.insert(first, Merge { area, place: 0..0, is_title });
        }
        Ok(merges)
    }

    fn write(
        &self,
        left_out: &HiddenLines,
        merges: &FxHashMap<Address, Merge>,
    ) -> Result<(String, SheetNotes)> {
        let [rows, columns] = [0, 1].map(|axis| {
            let lines = self.contents.used[axis].clone();
            lines
                .filter(|&line| !left_out.has_line(axis, line))
                .collect::<Vec<u32>>()
        });

        let mut csv = String::new();
        let mut notes = SheetNotes::default();
        for row in rows {
            notes.rows.push((row as usize + 1, csv.len()));
            for (index, &column) in columns.iter().enumerate() {
                if index > 0 {
                    csv.push(',');
                }
                let start = csv.len();
                if let Some(cell) = self.get([row, column]) {
                    let text = self.contents.text_of(cell);
                    TEXT_LENGTH.admit(start + text.len())?;
                    push_field(&mut csv, text);
                    if cell.is_number && text.contains('.') {
                        notes.decimals.push(start);
                    }
                }
                if let Some(merge) = merges.get(&[row, column]) {
                    let place = start..csv.len();
                    notes.merges.push(Merge { place, ..merge.clone() });
                }
            }
            csv.push('\n');
        }
        Ok((csv, notes))
    }
}

/// Whether a text is longer than a cell of a grid, and is more than digits and blanks.
fn is_words(text: &str) -> bool {
    text.chars().nth(2).is_some()
        && text.contains(|c: char| c.is_alphabetic() || c == '-')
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
