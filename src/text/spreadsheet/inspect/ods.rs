//! Measures an ODS file with its repeated rows and cells written out, as calamine will
//! hold it: every sheet at once.

use std::io::{BufReader, Read};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::fault::Result;
use crate::limits::{SPREADSHEET_CELLS, SPREADSHEET_SIZE};

pub fn check(content: impl Read) -> Result<()> {
    let mut reader = Reader::from_reader(BufReader::new(content));
    reader.config_mut().check_end_names = false;
    reader.config_mut().expand_empty_elements = true;

    let mut tally = Tally::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => tally.open(&tag)?,
            Ok(Event::End(tag)) if tag.name().as_ref() == "table:table-row" => {
                tally.end_row();
            }
            Ok(Event::Text(text)) => tally.add_text(text.len() as u64)?,
            Ok(Event::GeneralRef(entity)) => tally.add_text(entity.len() as u64)?,
            // calamine stops at the same mistake, and reports it.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}

#[derive(Default)]
struct Tally {
    cells_of_earlier_sheets: u64,
    text_bytes: u64,
    sheet: Extent,
    /// How many times the current row stands in the sheet.
    row_copies: u64,
    /// How many times the current cell does; 0 for an empty one.
    cell_copies: u64,
}

/// How far a sheet has been read, and how far its filled cells reach.
#[derive(Default)]
struct Extent {
    /// Rows above the first filled cell take no memory, and are not counted.
    row: u64,
    column: u64,
    height: u64,
    width: u64,
}

impl Extent {
    fn cells(&self) -> u64 {
        self.height.saturating_mul(self.width)
    }
}

impl Tally {
    fn open(&mut self, tag: &BytesStart) -> Result<()> {
        match tag.name().as_ref() {
            "table:table" => {
                self.cells_of_earlier_sheets += self.sheet.cells();
                self.sheet = Extent::default();
                Ok(())
            }
            "table:table-row" => {
                self.row_copies = count(tag, "table:number-rows-repeated");
                Ok(())
            }
            "table:table-cell" | "table:covered-table-cell" => self.add_cell(tag),
            "text:s" => self.add_text(count(tag, "text:c")),
            "text:p" | "text:tab" | "text:line-break" => self.add_text(1),
            _ => Ok(()),
        }
    }

    fn add_cell(&mut self, tag: &BytesStart) -> Result<()> {
        let repeats = count(tag, "table:number-columns-repeated");
        let sheet = &mut self.sheet;
        sheet.column = sheet.column.saturating_add(repeats);
        let Some(value_bytes) = value_bytes(tag) else {
            self.cell_copies = 0;
            return Ok(());
        };

        sheet.width = sheet.width.max(sheet.column);
        sheet.height = sheet.row.saturating_add(self.row_copies);
        SPREADSHEET_CELLS
            .admit(sheet.cells().saturating_add(self.cells_of_earlier_sheets))?;
        self.cell_copies = repeats.saturating_mul(self.row_copies);
        self.add_text(value_bytes)
    }

    fn end_row(&mut self) {
        if self.sheet.height > 0 {
            self.sheet.row = self.sheet.row.saturating_add(self.row_copies);
        }
        self.sheet.column = 0;
        self.cell_copies = 0;
    }

    fn add_text(&mut self, bytes: u64) -> Result<()> {
        let in_all_copies = bytes.saturating_mul(self.cell_copies);
        self.text_bytes =
            SPREADSHEET_SIZE.admit_wide(self.text_bytes.saturating_add(in_all_copies))?;
        Ok(())
    }
}

/// The length of the attributes that give a cell its value; `None` if it has none.
fn value_bytes(cell: &BytesStart) -> Option<u64> {
    let mut bytes = None;
    for attribute in cell.attributes().with_checks(false).flatten() {
        let name = attribute.key.as_ref();
        if name.starts_with("office:") || name == "table:formula" {
            *bytes.get_or_insert(0) += attribute.value.len() as u64;
        }
    }
    bytes
}

/// An attribute that says how many there are of something: at least 1.
fn count(tag: &BytesStart, name: &str) -> u64 {
    let stated = || {
        let attribute = tag.try_get_attribute(name).ok()??;
        quick_xml::escape::unescape(&attribute.value).ok()?.parse().ok()
    };
    stated().unwrap_or(1).max(1)
}
