//! One sheet of a workbook as CSV text, so that every reader takes spreadsheets.
//!
//! calamine reads the formats. It trusts the sizes that a file claims, so `inspect` holds
//! the file to the limits first.

mod cell;
mod faults;
mod inspect;
#[cfg(test)]
mod tests;
mod used_range;

use std::io::{Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use calamine::{
    Data, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Xls, XlsError,
    XlsOptions, Xlsx,
};

use super::decode::decode;
use crate::fault::{Code, Fault, Result};
use crate::limits::{SPREADSHEET_CELLS, SPREADSHEET_SIZE, TEXT_LENGTH};
use crate::words::{clipped, some_of};
use faults::{damaged, encrypted};
use inspect::{Kind, inspect};
use used_range::UsedRange;

/// How many sheets an error names.
const MOST_LISTED: usize = 20;

/// Which sheet of a workbook to read.
#[derive(Clone, Debug)]
pub enum Sheet {
    Named(String),
    /// From 1, hidden sheets included.
    Numbered(i128),
}

pub fn is_spreadsheet(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["xlsx", "xlsm", "xls", "ods"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// The used range of a sheet: by default, of the first visible one that has cells.
///
/// The content tells the format, not the name. Many programs export plain text under the
/// name `.xls`, and such a file gives its text.
pub fn sheet_as_csv(file: impl Read, sheet: Option<Sheet>) -> Result<String> {
    let mut bytes = Vec::new();
    file.take(SPREADSHEET_SIZE.most + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Fault::io(error, "read", Path::new("the spreadsheet")))?;
    SPREADSHEET_SIZE.admit(bytes.len())?;

    // The parsers index by numbers from the file, and may panic on a damaged one.
    catch_unwind(AssertUnwindSafe(|| convert(&bytes, sheet.as_ref())))
        .unwrap_or_else(|_| Err(damaged("its parts do not fit together")))
}

fn convert(bytes: &[u8], wanted: Option<&Sheet>) -> Result<String> {
    let Some(kind) = inspect(bytes)? else {
        return plain_text(bytes, wanted);
    };
    let mut workbook = Workbook::open(kind, bytes)?;
    let sheets = workbook.sheets().to_vec();

    if let Some(wanted) = wanted {
        return workbook.cells(find(&sheets, wanted)?)?.into_csv();
    }
    for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let cells = workbook.cells(sheet)?;
        if !cells.is_empty() {
            return cells.into_csv();
        }
    }
    Err(Fault::text(
        "no visible sheet of this spreadsheet has any cells",
        format!(
            "fill one in, or choose one with `sheet:`; {}",
            overview(&sheets)
        ),
    ))
}

fn plain_text(bytes: &[u8], wanted: Option<&Sheet>) -> Result<String> {
    let text =
        decode(bytes, &TEXT_LENGTH).map_err(|error| match error.downcast::<Fault>() {
            Ok(fault) if fault.code == Code::Limit => fault,
            _ => damaged("it does not start like one"),
        })?;
    if wanted.is_some() {
        let message = "this file is plain text, and has no sheets";
        return Err(Fault::value(message, "leave out `sheet:`").in_field("sheet"));
    }
    Ok(text)
}

fn find<'a>(
    sheets: &'a [calamine::Sheet],
    wanted: &Sheet,
) -> Result<&'a calamine::Sheet> {
    let found = match wanted {
        // Spreadsheet programs ignore the case of a sheet's name.
        Sheet::Named(name) => {
            let lower_case = name.to_lowercase();
            let exact = sheets.iter().find(|sheet| sheet.name == *name);
            exact.or_else(|| {
                sheets.iter().find(|sheet| sheet.name.to_lowercase() == lower_case)
            })
        }
        Sheet::Numbered(number) => {
            let index = usize::try_from(number.saturating_sub(1)).ok();
            index.and_then(|index| sheets.get(index))
        }
    };

    found.ok_or_else(|| {
        let message = match wanted {
            Sheet::Named(name) => format!("there is no sheet \"{}\"", clipped(name)),
            Sheet::Numbered(number) => format!("there is no sheet {number}"),
        };
        Fault::value(message, overview(sheets)).in_field("sheet")
    })
}

/// `the sheets are 1 "Works" and 2 "Notes" (hidden)`.
fn overview(sheets: &[calamine::Sheet]) -> String {
    if sheets.is_empty() {
        return "it has no sheets".into();
    }
    let entries = sheets.iter().zip(1..).map(|(sheet, number)| {
        let is_visible = sheet.visible == SheetVisible::Visible;
        let remark = if is_visible { "" } else { " (hidden)" };
        format!("{number} \"{}\"{remark}", clipped(&sheet.name))
    });
    let start = if sheets.len() == 1 {
        "the only sheet is"
    } else {
        "the sheets are"
    };
    format!("{start} {}", some_of(entries, sheets.len(), MOST_LISTED))
}

enum Workbook<'a> {
    Xlsx(Box<Xlsx<Cursor<&'a [u8]>>>),
    Xls(Xls<Cursor<&'a [u8]>>),
    Ods(Ods<Cursor<&'a [u8]>>),
}

impl<'a> Workbook<'a> {
    fn open(kind: Kind, bytes: &'a [u8]) -> Result<Self> {
        let input = Cursor::new(bytes);
        match kind {
            Kind::Xlsx => Ok(Self::Xlsx(Box::new(Xlsx::new(input).map_err(damaged)?))),
            Kind::Xls => {
                let mut options = XlsOptions::default();
                options.max_cells = SPREADSHEET_CELLS.most_usize();
                match Xls::new_with_options(input, options) {
                    Ok(workbook) => Ok(Self::Xls(workbook)),
                    Err(XlsError::CellLimitExceeded { .. }) => {
                        Err(SPREADSHEET_CELLS.exceeded())
                    }
                    Err(error) => Err(damaged(error)),
                }
            }
            Kind::Ods => match Ods::new(input) {
                Ok(workbook) => Ok(Self::Ods(workbook)),
                Err(OdsError::Password) => Err(encrypted()),
                Err(error) => Err(damaged(error)),
            },
        }
    }

    fn sheets(&self) -> &[calamine::Sheet] {
        match self {
            Self::Xlsx(workbook) => workbook.sheets_metadata(),
            Self::Xls(workbook) => workbook.sheets_metadata(),
            Self::Ods(workbook) => workbook.sheets_metadata(),
        }
    }

    fn cells(&mut self, sheet: &calamine::Sheet) -> Result<UsedRange> {
        if sheet.typ != SheetType::WorkSheet {
            return Ok(UsedRange::default());
        }
        let name = &sheet.name;
        match self {
            Self::Xlsx(workbook) => streamed_cells(workbook, name),
            Self::Xls(workbook) => {
                cells_of(&workbook.worksheet_range(name).map_err(damaged)?)
            }
            Self::Ods(workbook) => {
                cells_of(&workbook.worksheet_range(name).map_err(damaged)?)
            }
        }
    }
}

/// Takes the cells one by one, because a `Range` holds every empty cell between them.
fn streamed_cells(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<UsedRange> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut cells = UsedRange::default();
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let value = Data::from(cell.get_value().clone());
        cells.add(row, column, &cell::text(&value))?;
    }
    Ok(cells)
}

fn cells_of(range: &Range<Data>) -> Result<UsedRange> {
    let mut cells = UsedRange::default();
    for (row, column, value) in range.used_cells() {
        cells.add(row as u32, column as u32, &cell::text(value))?;
    }
    Ok(cells)
}
