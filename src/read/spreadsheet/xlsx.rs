//! Reads an XLSX file. calamine gives the values and their formats. It does not tell what
//! is hidden, so that is looked up in the sheet's XML, along with merges and unsaved
//! formulas.

use std::io::Cursor;

use calamine::{Data, Reader, Style, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::Workbook;
use super::archive::{Archive, attribute, number_in};
use super::cell::shown;
use super::contents::{Address, Contents, area_between, parse_address};
use super::faults::damaged;
use super::format::Format;
use crate::base::fault::Result;

pub struct XlsxWorkbook<'a> {
    values: Xlsx<Cursor<&'a [u8]>>,
    archive: Archive<'a>,
    /// The part that holds each sheet.
    parts: Vec<String>,
    /// Whether the workbook was saved uncalculated, to be calculated when it is opened.
    awaits_calculation: bool,
}

impl<'a> XlsxWorkbook<'a> {
    pub fn open(bytes: &'a [u8], mut archive: Archive<'a>) -> Result<Self> {
        let values = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;

        let of_package = relations(&mut archive, "")?;
        let main = of_package.iter().find(|it| it.kind.ends_with("/officeDocument"));
        let main = main.map_or("xl/workbook.xml", |relation| &relation.part);
        let relations = relations(&mut archive, main)?;

        let mut parts = Vec::new();
        let mut awaits_calculation = false;
        archive.each_event(main, &mut |event| {
            let Event::Start(tag) = event else {
                return Ok(());
            };
            if tag.local_name().as_ref() == "sheet" {
                let mut attributes = tag.attributes().flatten();
                let id = attributes.find(|it| it.key.local_name().as_ref() == "id");
                let id = id.map(|it| it.value.into_owned());
                let relation = relations.iter().find(|it| Some(&it.id) == id.as_ref());
                parts.push(relation.map(|it| it.part.clone()).unwrap_or_default());
            }
            awaits_calculation |= is_set(&tag, "fullCalcOnLoad");
            Ok(())
        })?;
        Ok(Self { values, archive, parts, awaits_calculation })
    }
}

impl Workbook for XlsxWorkbook<'_> {
    fn sheets(&self) -> &[calamine::Sheet] {
        self.values.sheets_metadata()
    }

    /// Takes the cells one by one, because a `Range` holds every empty cell between them.
    fn contents(&mut self, sheet: usize) -> Result<Contents> {
        let name = self.sheets()[sheet].name.clone();
        let counts_from_1904 = self.values.has_1904_epoch();
        let mut reader = self.values.worksheet_cells_reader(&name).map_err(damaged)?;
        let formats: Vec<Format> = reader.styles().iter().map(format_of).collect();

        let mut contents = Contents::default();
        while let Some((cell, style)) =
            reader.next_cell_with_style_id().map_err(damaged)?
        {
            let value = Data::from(cell.get_value().clone());
            let format = formats.get(style).copied().unwrap_or_default();
            let address = cell.get_position().into();
            contents.add(address, &shown(&value, format, counts_from_1904))?;
        }

        let part = self.parts.get(sheet).map_or("", String::as_str);
        let mut parser = SheetParser {
            awaits_calculation: self.awaits_calculation,
            ..SheetParser::default()
        };
        self.archive.each_event(part, &mut |event| {
            parser.take(event, &mut contents);
            Ok(())
        })?;
        Ok(contents)
    }
}

fn format_of(style: &Style) -> Format {
    match &style.number_format {
        // calamine has no code for the built-in formats that depend on the country.
        Some(format) if format.format_code == "General" => {
            Format::built_in(format.format_id.unwrap_or(0))
        }
        Some(format) => Format::of_code(&format.format_code),
        None => Format::Plain,
    }
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

struct Relation {
    id: String,
    kind: String,
    part: String,
}

/// The relationships of a part. The empty name stands for the whole package.
fn relations(archive: &mut Archive, part: &str) -> Result<Vec<Relation>> {
    let (folder, file) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
    let name = format!("{folder}_rels/{file}.rels");
    let mut found = Vec::new();
    if !archive.has(&name) {
        return Ok(found);
    }
    archive.each_event(&name, &mut |event| {
        if let Event::Start(tag) = event
            && let [Some(id), Some(kind), Some(target)] =
                ["Id", "Type", "Target"].map(|name| attribute(&tag, name))
        {
            let from_root = target.strip_prefix('/').map(String::from);
            let part = from_root.unwrap_or_else(|| format!("{folder}{target}"));
            found.push(Relation { id, kind, part });
        }
        Ok(())
    })?;
    Ok(found)
}

/// Finds hidden lines, merges and unsaved formulas in the XML of a sheet.
#[derive(Default)]
struct SheetParser {
    awaits_calculation: bool,
    /// The address of the current cell. It is tracked, as a tag need not state it.
    address: Address,
    cell: OpenCell,
}

#[derive(Default)]
struct OpenCell {
    has_formula: bool,
    /// Whether the result is a text, in which case an empty value is a result too.
    is_text: bool,
    is_in_value: bool,
    has_result: bool,
}

impl SheetParser {
    fn take(&mut self, event: Event, contents: &mut Contents) {
        match event {
            Event::Start(tag) => self.open(&tag, contents),
            // Some writers put a 0 in the place of each result.
            Event::Text(text) if self.cell.is_in_value => {
                self.cell.has_result |= !self.awaits_calculation || text.trim() != "0";
            }
            Event::End(tag) => match tag.local_name().as_ref() {
                "v" => self.cell.is_in_value = false,
                "row" => self.address = [self.address[0].saturating_add(1), 0],
                "c" => {
                    if self.cell.has_formula && !self.cell.has_result {
                        contents.unsaved.push(self.address);
                    }
                    self.address[1] = self.address[1].saturating_add(1);
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn open(&mut self, tag: &BytesStart, contents: &mut Contents) {
        let is_hidden = |size| is_set(tag, "hidden") || number_in(tag, size) == Some(0.0);
        let from_one = |name| number_in::<u32>(tag, name)?.checked_sub(1);
        match tag.local_name().as_ref() {
            "col" if is_hidden("width") => {
                let columns = from_one("min").zip(number_in(tag, "max"));
                contents.hidden[1].extend(columns.map(|(start, end)| start..end));
            }
            "row" => {
                let row = from_one("r").unwrap_or(self.address[0]);
                self.address[0] = row;
                if is_hidden("ht") {
                    contents.hidden[0].push(row..row.saturating_add(1));
                }
            }
            "c" => {
                let stated = attribute(tag, "r").and_then(|name| parse_address(&name));
                self.address = stated.unwrap_or(self.address);
                let is_text = attribute(tag, "t").as_deref() == Some("str");
                self.cell = OpenCell { is_text, ..OpenCell::default() };
            }
            "f" => self.cell.has_formula = true,
            "v" => {
                self.cell.is_in_value = true;
                self.cell.has_result |= self.cell.is_text;
            }
            "is" => self.cell.has_result = true,
            "mergeCell" => {
                let corners = attribute(tag, "ref").unwrap_or_default();
                let area = corners.split_once(':').and_then(|(first, last)| {
                    Some(area_between(parse_address(first)?, parse_address(last)?))
                });
                contents.merges.extend(area);
            }
            _ => {}
        }
    }
}
