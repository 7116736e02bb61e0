//! Reads an ODS file from its XML. calamine would give neither its formats, nor its
//! errors, nor what is hidden or merged, and it writes out every repeated cell before any
//! limit applies.

use std::ops::Range;

use calamine::{Data, Sheet, SheetType, SheetVisible};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::Workbook;
use super::archive::{Archive, attribute, number_in};
use super::cell::shown;
use super::contents::{Area, Contents, cells_in};
use super::faults::{damaged, encrypted};
use super::format::Format;
use super::ods_styles::Styles;
use crate::base::fault::Result;
use crate::base::limits::{SPREADSHEET_CELLS, SPREADSHEET_SIZE};

const MANIFEST: &str = "META-INF/manifest.xml";

#[derive(Default)]
pub struct OdsWorkbook {
    sheets: Vec<Sheet>,
    contents: Vec<Contents>,
}

impl OdsWorkbook {
    pub fn open(mut archive: Archive) -> Result<Self> {
        if archive.has(MANIFEST) {
            archive.each_event(MANIFEST, &mut |event| match event {
                Event::Start(tag) if tag.local_name().as_ref() == "encryption-data" => {
                    Err(encrypted())
                }
                _ => Ok(()),
            })?;
        }
        let mut parser = ContentParser::default();
        if archive.has("styles.xml") {
            archive.each_event("styles.xml", &mut |event| parser.take(event))?;
        }
        archive.each_event("content.xml", &mut |event| parser.take(event))?;
        Ok(parser.workbook)
    }
}

impl Workbook for OdsWorkbook {
    fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    fn contents(&mut self, sheet: usize) -> Result<Contents> {
        Ok(std::mem::take(&mut self.contents[sheet]))
    }
}

#[derive(Default)]
struct ContentParser {
    workbook: OdsWorkbook,
    styles: Styles,
    sheet: OpenSheet,
    cell: Option<OpenCell>,
    /// The depth inside a comment or a drawing, whose text is not the cell's.
    skipped_depth: usize,
    /// The two totals are over all the sheets, and count every repetition.
    filled_cells: u64,
    text_bytes: u64,
}

#[derive(Default)]
struct OpenSheet {
    contents: Contents,
    /// The rows and the columns of the last cell. One element may stand for many.
    area: Area,
    /// Where each run of columns ends, and the format of its cells.
    columns: Vec<(u32, Format)>,
    format_of_row: Option<Format>,
}

struct OpenCell {
    /// `None` if the value is the text inside the element.
    value: Option<Data>,
    format: Option<Format>,
    has_formula: bool,
    text: String,
    paragraphs: usize,
    is_in_paragraph: bool,
}

/// The range from `start` on, as long as the attribute named `length` says, or else 1.
fn run_from(start: u32, tag: &BytesStart, length: &str) -> Range<u32> {
    let length = number_in::<u64>(tag, length).unwrap_or(1).max(1);
    start..start.saturating_add(length.try_into().unwrap_or(u32::MAX))
}

impl ContentParser {
    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Start(_) if self.skipped_depth > 0 => self.skipped_depth += 1,
            Event::End(_) if self.skipped_depth > 0 => self.skipped_depth -= 1,
            _ if self.skipped_depth > 0 => {}
            Event::Start(tag) => self.open(&tag)?,
            Event::End(tag) => self.close(tag.name().as_ref())?,
            Event::Text(text) => self.add_text(&text),
            Event::CData(text) => self.add_text(&text),
            Event::GeneralRef(entity) => {
                self.add_text(&unescape(&format!("&{};", &*entity)).map_err(damaged)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|cell| cell.is_in_paragraph) {
            cell.text.push_str(text);
        }
    }

    fn format_named(&self, tag: &BytesStart, name: &str) -> Option<Format> {
        attribute(tag, name).map(|style| self.styles.format_of(&style))
    }

    fn open(&mut self, tag: &BytesStart) -> Result<()> {
        let is_hidden =
            || attribute(tag, "table:visibility").is_some_and(|it| it != "visible");
        match tag.name().as_ref() {
            "office:annotation" | "table:tracked-changes" | "table:dde-links" => {
                self.skipped_depth = 1
            }
            name if name.starts_with("draw:") => self.skipped_depth = 1,
            "table:table" => self.open_sheet(tag),
            "table:table-column" => {
                let start = self.sheet.columns.last().map_or(0, |&(end, _)| end);
                let columns = run_from(start, tag, "table:number-columns-repeated");
                let format = self.format_named(tag, "table:default-cell-style-name");
                self.sheet.columns.push((columns.end, format.unwrap_or_default()));
                self.sheet.contents.hidden[1].extend(is_hidden().then_some(columns));
            }
            "table:table-row" => {
                let rows =
                    run_from(self.sheet.area[0].end, tag, "table:number-rows-repeated");
                self.sheet.contents.hidden[0].extend(is_hidden().then(|| rows.clone()));
                self.sheet.area = [rows, 0..0];
                self.sheet.format_of_row =
                    self.format_named(tag, "table:default-cell-style-name");
            }
            "table:table-cell" | "table:covered-table-cell" => self.open_cell(tag),
            "text:p" | "text:h" => {
                if let Some(cell) = &mut self.cell {
                    if cell.paragraphs > 0 {
                        cell.text.push('\n');
                    }
                    cell.paragraphs += 1;
                    cell.is_in_paragraph = true;
                }
            }
            "text:s" => {
                let spaces = run_from(0, tag, "text:c").len();
                self.count_text(spaces as u64)?;
                self.add_text(&" ".repeat(spaces));
            }
            "text:tab" => self.add_text("\t"),
            "text:line-break" => self.add_text("\n"),
            _ => self.styles.open(tag),
        }
        Ok(())
    }

    fn open_sheet(&mut self, tag: &BytesStart) {
        self.sheet = OpenSheet::default();
        let style = attribute(tag, "table:style-name").unwrap_or_default();
        self.workbook.sheets.push(Sheet {
            name: attribute(tag, "table:name").unwrap_or_default(),
            typ: SheetType::WorkSheet,
            visible: match self.styles.hides_its_sheet(&style) {
                true => SheetVisible::Hidden,
                false => SheetVisible::Visible,
            },
        });
        self.workbook.contents.push(Contents::default());
    }

    fn open_cell(&mut self, tag: &BytesStart) {
        let [rows, columns] = &mut self.sheet.area;
        *columns = run_from(columns.end, tag, "table:number-columns-repeated");
        let merge = [
            run_from(rows.start, tag, "table:number-rows-spanned"),
            run_from(columns.start, tag, "table:number-columns-spanned"),
        ];
        if cells_in(&merge) > 1 {
            self.sheet.contents.merges.push(merge);
        }

        self.cell = Some(OpenCell {
            value: stated_value(tag),
            format: self
                .format_named(tag, "table:style-name")
                .or(self.sheet.format_of_row),
            has_formula: attribute(tag, "table:formula").is_some(),
            text: String::new(),
            paragraphs: 0,
            is_in_paragraph: false,
        });
    }

    fn close(&mut self, element: &str) -> Result<()> {
        match (element, &mut self.cell) {
            ("text:p" | "text:h", Some(cell)) => cell.is_in_paragraph = false,
            ("table:table-cell" | "table:covered-table-cell", cell) => {
                if let Some(cell) = cell.take() {
                    self.add_cell(cell)?;
                }
            }
            ("table:table", _) => {
                if let Some(contents) = self.workbook.contents.last_mut() {
                    *contents = std::mem::take(&mut self.sheet.contents);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn count_text(&mut self, bytes: u64) -> Result<()> {
        self.text_bytes =
            SPREADSHEET_SIZE.admit_wide(self.text_bytes.saturating_add(bytes))?;
        Ok(())
    }

    fn add_cell(&mut self, cell: OpenCell) -> Result<()> {
        let area @ [rows, columns] = &self.sheet.area.clone();
        if cell.value.is_none() && cell.text.trim().is_empty() {
            if cell.has_formula && cell.paragraphs == 0 {
                self.sheet.contents.unsaved.push([rows.start, columns.start]);
            }
            return Ok(());
        }
        let copies = cells_in(area);
        self.filled_cells =
            SPREADSHEET_CELLS.admit_wide(self.filled_cells.saturating_add(copies))?;
        let value = cell.value.unwrap_or(Data::String(cell.text));
        if let Data::String(text) = &value {
            self.count_text(copies.saturating_mul(text.len() as u64))?;
        }

        for column in columns.clone() {
            let run = self.sheet.columns.partition_point(|&(end, _)| end <= column);
            let of_column = self.sheet.columns.get(run).map(|&(_, format)| format);
            let shown =
                shown(&value, cell.format.or(of_column).unwrap_or_default(), false);
            for row in rows.clone() {
                self.sheet.contents.add([row, column], &shown)?;
            }
        }
        Ok(())
    }
}

/// The value in a cell's attributes. `None` for an error, which only the text shows.
fn stated_value(tag: &BytesStart) -> Option<Data> {
    if attribute(tag, "calcext:value-type").as_deref() == Some("error") {
        return None;
    }
    (number_in(tag, "office:value").map(Data::Float))
        .or_else(|| attribute(tag, "office:date-value").map(Data::DateTimeIso))
        .or_else(|| attribute(tag, "office:time-value").map(Data::DurationIso))
        .or_else(|| number_in(tag, "office:boolean-value").map(Data::Bool))
        .or_else(|| attribute(tag, "office:string-value").map(Data::String))
}
