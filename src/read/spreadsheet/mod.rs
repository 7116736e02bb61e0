//! One sheet of a workbook as CSV text, so that every reader takes spreadsheets.
//!
//! Each kind of workbook gives the `Contents` of a sheet, and `rectangle` writes those
//! out. calamine trusts the sizes that a file claims, so `archive` and `records` hold the
//! file to the limits first.

mod archive;
mod cell;
mod contents;
mod date_time;
mod faults;
mod format;
mod notes;
mod ods;
mod ods_styles;
mod records;
mod rectangle;
#[cfg(test)]
mod tests;
mod xls;
mod xlsx;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use calamine::{SheetType, SheetVisible};

use super::composed;
use crate::base::fault::{Fault, Result, bail};
use crate::base::words::{clipped, some_of};
use archive::Archive;
use contents::Contents;
use faults::damaged;
pub use notes::SheetNotes;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";

/// How many sheets an error names.
const MOST_LISTED: usize = 20;

/// Which sheet of a workbook to read.
#[derive(Clone, Debug)]
pub enum Sheet {
    Named(String),
    /// Sheets are numbered from 1, hidden ones included.
    Numbered(i128),
}

pub fn is_spreadsheet(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["xlsx", "xlsm", "xls", "ods"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_SIGNATURE) || bytes.starts_with(COMPOUND_FILE_SIGNATURE)
}

trait Workbook {
    fn sheets(&self) -> &[calamine::Sheet];

    /// `sheet` is an index into `sheets`.
    fn contents(&mut self, sheet: usize) -> Result<Contents>;
}

/// A sheet as CSV: by default, the first visible one that has cells. `hidden` says
/// whether its hidden rows and columns are read.
pub fn read_sheet(
    bytes: &[u8],
    sheet: Option<&Sheet>,
    hidden: Option<bool>,
) -> Result<(String, SheetNotes)> {
    // The parsers index by numbers from the file, and may panic on a damaged one.
    catch_unwind(AssertUnwindSafe(|| convert(bytes, sheet, hidden)))
        .unwrap_or_else(|_| Err(damaged("its parts do not fit together")))
}

fn convert(
    bytes: &[u8],
    wanted: Option<&Sheet>,
    hidden: Option<bool>,
) -> Result<(String, SheetNotes)> {
    let mut workbook = open(bytes)?;
    let (chosen, contents) = choose(&mut *workbook, wanted)?;

    let sheets = workbook.sheets();
    let other_sheets = match sheets.len() {
        1 => String::new(),
        _ => format!("this is sheet {}, and {}", chosen + 1, overview(sheets)),
    };
    let of_workbook = SheetNotes { other_sheets, ..SheetNotes::default() };
    let (csv, mut notes) = rectangle::as_csv(&contents, hidden)
        .map_err(|fault| of_workbook.with_other_sheets(fault))?;
    notes.other_sheets = of_workbook.other_sheets;
    Ok((csv, notes))
}

fn open(bytes: &[u8]) -> Result<Box<dyn Workbook + '_>> {
    if bytes.starts_with(COMPOUND_FILE_SIGNATURE) {
        return Ok(Box::new(xls::XlsWorkbook::open(bytes)?));
    }
    let mut archive = Archive::open(bytes)?;
    if archive.has("mimetype") {
        return Ok(Box::new(ods::OdsWorkbook::open(archive)?));
    }
    Ok(Box::new(xlsx::XlsxWorkbook::open(bytes, archive)?))
}

/// The index of the sheet to read, and its contents.
fn choose(
    workbook: &mut dyn Workbook,
    wanted: Option<&Sheet>,
) -> Result<(usize, Contents)> {
    let sheets = workbook.sheets().to_vec();
    let mut contents_of = |index: usize| match sheets[index].typ {
        SheetType::WorkSheet => workbook.contents(index),
        _ => Ok(Contents::default()),
    };
    if let Some(wanted) = wanted {
        let index = find(&sheets, wanted)?;
        return Ok((index, contents_of(index)?));
    }

    for index in
        (0..sheets.len()).filter(|&it| sheets[it].visible == SheetVisible::Visible)
    {
        let contents = contents_of(index)?;
        if !contents.is_empty() {
            return Ok((index, contents));
        }
    }
    bail!(BadText, "no visible sheet of this spreadsheet has any cells";
        hint: "fill one in, or choose one with `sheet:`; {}", overview(&sheets))
}

fn find(sheets: &[calamine::Sheet], wanted: &Sheet) -> Result<usize> {
    let found = match wanted {
        // Spreadsheet programs ignore the case of a sheet's name.
        Sheet::Named(name) => {
            let plain = |name: &str| composed(name).to_lowercase();
            let exact = sheets.iter().position(|sheet| sheet.name == *name);
            exact.or_else(|| sheets.iter().position(|it| plain(&it.name) == plain(name)))
        }
        Sheet::Numbered(number) => {
            let index = usize::try_from(number.saturating_sub(1)).ok();
            index.filter(|&index| index < sheets.len())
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

/// Lists the sheets for a hint: `the sheets are 1 "Works" and 2 "Notes" (hidden)`.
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
