//! Reads an XLS file. calamine gives the values and the merges. The number formats and
//! what is hidden come from the file's records, as [MS-XLS] defines them.

use std::io::Cursor;

use calamine::{Reader, Xls, XlsError, XlsOptions};
use rustc_hash::FxHashMap;

use super::Workbook;
use super::cell::shown;
use super::contents::{Address, Contents, area_between};
use super::faults::damaged;
use super::format::Format;
use super::records::{check, little_endian, records, workbook_stream};
use crate::base::fault::Result;
use crate::base::limits::SPREADSHEET_CELLS;

const BEGIN: u16 = 0x0809;
const END: u16 = 0x000a;
const SHEET: u16 = 0x0085;
const FORMAT_CODE: u16 = 0x041e;
const STYLE: u16 = 0x00e0;
const ROW: u16 = 0x0208;
const COLUMNS: u16 = 0x007d;
const FORMULA: u16 = 0x0006;
/// The records of one cell that may hold a number: Number, RK and Formula.
const CELLS: [u16; 3] = [0x0203, 0x027e, FORMULA];
/// Names the program that last calculated the workbook.
const RECALC_ID: u16 = 0x01c1;
/// A run of RK numbers in one row.
const MUL_RK: u16 = 0x00bd;

const BIFF8: u32 = 0x0600;
const ROW_IS_HIDDEN: u32 = 0x20;
const COLUMNS_ARE_HIDDEN: u32 = 0x01;

pub struct XlsWorkbook<'a> {
    values: Xls<Cursor<&'a [u8]>>,
    stream: Vec<u8>,
    /// Where each sheet's records start in the stream.
    starts: Vec<usize>,
    /// The number format of each style.
    formats: Vec<Format>,
    /// A library that cannot calculate saves an empty text as the result of every formula.
    is_calculated: bool,
}

/// Whether the saved result in a formula's record is an empty text.
fn has_empty_result(formula: &[u8]) -> bool {
    matches!(formula.get(6..14), Some([3, _, _, _, _, _, 0xff, 0xff]))
}

/// The number in two bytes of a record, or 0 if the record is too short.
fn word(data: &[u8], at: usize) -> u32 {
    data.get(at..at + 2).map_or(0, little_endian) as u32
}

impl<'a> XlsWorkbook<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let stream = workbook_stream(bytes)?;
        check(&stream)?;
        let mut options = XlsOptions::default();
        options.max_cells = SPREADSHEET_CELLS.most_usize();
        let values = Xls::new_with_options(Cursor::new(bytes), options);
        let values = values.map_err(|error| match error {
            XlsError::CellLimitExceeded { .. } => SPREADSHEET_CELLS.exceeded(),
            other => damaged(other),
        })?;

        let mut starts = Vec::new();
        let mut own_formats = FxHashMap::default();
        let mut format_numbers = Vec::new();
        let mut version = 0;
        for (kind, data) in records(&stream).take_while(|&(kind, _)| kind != END) {
            match kind {
                BEGIN => version = word(data, 0),
                SHEET => starts.push(data.get(..4).map_or(0, little_endian)),
                FORMAT_CODE => {
                    own_formats
                        .insert(word(data, 0), Format::of_code(&code_in(data, version)));
                }
                STYLE => format_numbers.push(word(data, 2)),
                _ => {}
            }
        }
        let format_of = |number| {
            own_formats.get(&number).copied().unwrap_or(Format::built_in(number))
        };
        let formats = format_numbers.into_iter().map(format_of).collect();
        let is_calculated = records(&stream).any(|(kind, data)| {
            kind == RECALC_ID || kind == FORMULA && !has_empty_result(data)
        });
        Ok(Self { values, stream, starts, formats, is_calculated })
    }

    /// Notes what is hidden or has no result, and gives the format of each cell that has one.
    fn scan_sheet(
        &self,
        sheet: usize,
        contents: &mut Contents,
    ) -> FxHashMap<Address, Format> {
        let mut formats = FxHashMap::default();
        let mut note =
            |address: Address, style: u32| match self.formats.get(style as usize) {
                None | Some(Format::Plain) => {}
                Some(&format) => drop(formats.insert(address, format)),
            };

        let stream = self.starts.get(sheet).and_then(|&start| self.stream.get(start..));
        // A chart on the sheet has records of its own, but they come after the cells.
        let all = records(stream.unwrap_or_default()).skip(1);
        for (kind, data) in all.take_while(|(kind, _)| ![BEGIN, END].contains(kind)) {
            let [first, second] = [word(data, 0), word(data, 2)];
            match kind {
                ROW if word(data, 12) & ROW_IS_HIDDEN != 0 => {
                    contents.hidden[0].push(first..first + 1);
                }
                COLUMNS
                    if word(data, 8) & COLUMNS_ARE_HIDDEN != 0 || word(data, 4) == 0 =>
                {
                    contents.hidden[1].push(first..second + 1);
                }
                MUL_RK => {
                    let cells = data.get(4..).unwrap_or_default().chunks_exact(6);
                    for (column, cell) in (second..).zip(cells) {
                        note([first, column], word(cell, 0));
                    }
                }
                FORMULA if !self.is_calculated => contents.unsaved.push([first, second]),
                _ if CELLS.contains(&kind) => note([first, second], word(data, 4)),
                _ => {}
            }
        }
        formats
    }
}

/// The code in a format record. Only its ASCII characters matter.
fn code_in(data: &[u8], version: u32) -> String {
    let (start, width) = match version {
        BIFF8 if data.get(4).is_some_and(|flags| flags & 1 != 0) => (5, 2),
        BIFF8 => (5, 1),
        _ => (3, 1),
    };
    let units = data.get(start..).unwrap_or_default().chunks(width);
    units
        .map(|unit| char::from_u32(little_endian(unit) as u32).unwrap_or(' '))
        .collect()
}

impl Workbook for XlsWorkbook<'_> {
    fn sheets(&self) -> &[calamine::Sheet] {
        self.values.sheets_metadata()
    }

    fn contents(&mut self, sheet: usize) -> Result<Contents> {
        let mut contents = Contents::default();
        let formats = self.scan_sheet(sheet, &mut contents);

        let name = self.sheets()[sheet].name.clone();
        let counts_from_1904 = self.values.has_1904_epoch();
        let range = self.values.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let address = [top + row as u32, left + column as u32];
            let format = formats.get(&address).copied().unwrap_or_default();
            contents.add(address, &shown(value, format, counts_from_1904))?;
        }

        for merge in self.values.merge_cells_by_sheet_name(&name).map_err(damaged)? {
            let area = area_between(merge.start.into(), merge.end.into());
            contents.merges.push(area);
        }
        Ok(contents)
    }
}
