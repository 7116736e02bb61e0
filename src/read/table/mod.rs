//! Reads delimited text under a header as a table of texts.

mod aligned;
mod doubts;
mod layout;
mod names;
mod numbering;
mod rows;
#[cfg(test)]
mod tests;
mod titles;

use std::collections::HashMap;

use super::SheetNotes;
use super::fields::{DELETED, Field};
use super::wrapping::{is_json, records, refuse_plain_list, unwrapped_table};
use crate::base::fault::{Result, bail};
use crate::base::limits::{LIST_LENGTH, LIST_SIZE};
use crate::base::words::clipped;
use layout::{TableLayout, find_layout, stated_separator, unwrapped_layout};
use names::field_name;
use numbering::Numbering;
use rows::{RowReader, content};

/// The size of an `Entry` on 64 bits. It is fixed, so that limits are the same on 32.
const ENTRY_BYTES: u64 = 40;

#[derive(Debug, Default)]
pub struct Table {
    /// The names of the columns. They all differ, and a script can write each.
    pub names: Vec<String>,
    /// The words that each name was made from.
    pub headings: Vec<String>,
    /// Each row has an entry for every name.
    pub rows: Vec<Vec<Entry>>,
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub text: String,
    /// The byte at which the entry is written, after any opening quote.
    pub start: usize,
    /// Whether the file types it as a number, so that a point in it is a decimal point.
    pub is_number: bool,
}

impl Entry {
    fn new(text: String, written: Field) -> Self {
        let start = written.start + usize::from(written.text.starts_with('"'));
        Self { text, start, is_number: false }
    }
}

#[derive(Clone, Copy, Default)]
pub struct TableOptions<'a> {
    /// The number of the header's row, from 1.
    pub header: Option<usize>,
    /// Set if the text is a sheet of a workbook.
    pub sheet: Option<&'a SheetNotes>,
}

/// Commas, semicolons, tabs or bars may separate the fields. Empty rows are passed over,
/// and so are columns at either side that have neither a header nor a value.
pub fn read_table(text: &str, options: TableOptions) -> Result<Table> {
    let numbering = Numbering { text: Field::whole(text), sheet: options.sheet };
    let whole = titles::inside_fences(numbering.text);
    if options.sheet.is_none() {
        if is_json(whole.text) {
            return from_json(whole, options);
        }
        refuse_plain_list(whole)?;
        if let Some(unwrapped) = unwrapped_table(text)? {
            let layout = unwrapped_layout(&unwrapped, options.header)?;
            return from_rows(layout, unwrapped_content, None);
        }
    }

    if options.header.is_none()
        && options.sheet.is_none()
        && let Some(rows) = aligned::plainly_aligned(whole, numbering)?
    {
        return from_aligned(&rows);
    }
    let is_guessed = options.header.is_none() && options.sheet.is_none();
    if is_guessed {
        doubts::refuse_json_under_words(whole)?;
    }
    let (separator, rest) = stated_separator(whole).unzip();
    let body = match options.header {
        Some(row) => {
            let rest = numbering.text_from(row)?;
            rest.part(&rest.text[..whole.range().end.saturating_sub(rest.start)])
        }
        None => titles::from_header(rest.unwrap_or(whole), numbering)?,
    };

    let layout = find_layout(body, separator, options.header.is_some());
    let is_delimited = layout.as_ref().is_ok_and(|layout| layout.used_columns.len() > 1);
    if !is_delimited
        && options.sheet.is_none()
        && let Some(rows) = aligned::aligned_rows(body)?
    {
        return from_aligned(&rows);
    }
    if is_guessed && !is_delimited {
        doubts::refuse_spaced_columns(body)?;
    }
    from_rows(layout?, content, options.sheet)
}

fn from_aligned(rows: &[Vec<Field>]) -> Result<Table> {
    let header = empty_table(rows[0].iter().map(|&name| (name.text.into(), name)))?;
    let entry = |field: &Field| Entry {
        text: field.text.into(),
        start: field.start,
        is_number: false,
    };
    Ok(Table {
        rows: rows[1..].iter().map(|row| row.iter().map(entry).collect()).collect(),
        ..header
    })
}

fn from_rows(
    layout: TableLayout,
    content: fn(Field) -> String,
    sheet: Option<&SheetNotes>,
) -> Result<Table> {
    admit_size(&layout)?;
    let columns = layout.used_columns;

    let mut reader = RowReader::new(layout.body, layout.separator);
    let header = reader.header(layout.has_row_names)?.unwrap_or_default();
    let has_one_column = header.len() == 1;
    if let Some((sheet, first)) = sheet.zip(header.first()) {
        sheet.require_header_of_one_row(first.start)?;
    }
    let headings = header[columns.clone()].iter();
    let header = empty_table(headings.map(|&field| (content(field), field)))?;

    let entry = |&field: &Field| Entry {
        is_number: sheet.is_some_and(|sheet| sheet.has_decimal_at(field.start)),
        ..Entry::new(content(field), field)
    };
    let mut rows = Vec::with_capacity(layout.rows);
    let mut may_be_rule = layout.separator == '|';
    while let Some(row) = reader.next_row(has_one_column)? {
        let fields = &row[columns.clone()];
        if !(may_be_rule && is_markdown_rule(fields)) {
            rows.push(fields.iter().map(entry).collect());
        }
        may_be_rule = false;
    }
    Ok(Table { rows, ..header })
}

/// The text of a cell from markup, in which a run of white space counts as one space.
fn unwrapped_content(field: Field) -> String {
    let text = field.text.replace(DELETED, "");
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Reads JSON records as a table. A field that a record leaves out is empty.
fn from_json(text: Field, options: TableOptions) -> Result<Table> {
    if options.header.is_some() {
        bail!(BadValue, "JSON has no row for a header";
            hint: "leave out `header:`");
    }
    let records = records(text)?;

    // The items of a list have no names, and go by their places.
    let key = |index: usize, name: &str| {
        (name.to_owned(), if name.is_empty() { index } else { 0 })
    };
    let mut columns = HashMap::new();
    let mut headings = Vec::new();
    for (index, (name, value)) in records.iter().flat_map(|it| it.iter().enumerate()) {
        columns.entry(key(index, name)).or_insert_with(|| {
            headings.push((name.clone(), *value));
            headings.len() - 1
        });
    }
    LIST_SIZE.admit(ENTRY_BYTES * records.len() as u64 * columns.len() as u64)?;

    let mut table = empty_table(headings.into_iter())?;
    for fields in &records {
        let mut row = vec![Entry::default(); columns.len()];
        for (index, (name, value)) in fields.iter().enumerate() {
            // A list or a grid stays JSON, for another reader to take.
            let text = match value.text {
                "null" => String::new(),
                written => {
                    serde_json::from_str(written).unwrap_or_else(|_| written.into())
                }
            };
            let is_number =
                value.text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
            row[columns[&key(index, name)]] =
                Entry { is_number, ..Entry::new(text, *value) };
        }
        table.rows.push(row);
    }
    Ok(table)
}

fn admit_size(layout: &TableLayout) -> Result<()> {
    let rows = LIST_LENGTH.admit_wide(layout.rows)?;
    let fields = (rows + 1) * layout.used_columns.len() as u64;
    LIST_SIZE.admit(ENTRY_BYTES * (rows + fields) + layout.body.text.len() as u64)?;
    Ok(())
}

/// The line such as `|---|:-:|` that Markdown puts under a header.
fn is_markdown_rule(fields: &[Field]) -> bool {
    fields.iter().all(|field| {
        let dashes = field.text.trim_matches(':');
        field.text.len() > 1 && !dashes.is_empty() && dashes.chars().all(|c| c == '-')
    })
}

/// A table with this header, and no rows yet.
fn empty_table<'a>(header: impl Iterator<Item = (String, Field<'a>)>) -> Result<Table> {
    let mut table = Table::default();
    let mut places = HashMap::new();
    for (index, (heading, field)) in header.enumerate() {
        let name = field_name(&heading, index + 1);
        if let Some(earlier) = places.insert(name.clone(), field.range()) {
            bail!(BadText, "two columns have the name `{}`", clipped(&name);
                hint: "rename one; letter case and punctuation do not tell them apart";
                at(field.range(), "this one"); at(earlier, "and this one"));
        }
        table.names.push(name);
        table.headings.push(heading);
    }
    Ok(table)
}
