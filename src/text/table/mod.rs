//! Reads delimited text under a header as a table of texts.

mod aligned;
mod layout;
mod rows;
#[cfg(test)]
mod tests;
mod titles;

use std::collections::HashMap;

use pest::unicode::{MARK, XID_CONTINUE, XID_START};

use super::fields::{FILLER, Field};
use super::wrapping::{is_json, records, unwrapped_table};
use crate::fault::{Fault, Result};
use crate::limits::{LIST_LENGTH, LIST_SIZE};
use crate::words::clipped;
use layout::{Layout, find_layout, unwrapped_layout};
use rows::{Rows, content};

const RESERVED_WORDS: [&str; 6] = ["and", "or", "not", "if", "true", "false"];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// All different, and each a name that a script can write.
    pub names: Vec<String>,
    /// The words that each name was made from.
    pub headings: Vec<String>,
    /// Each has a field for every name.
    pub rows: Vec<Vec<String>>,
}

/// Commas, semicolons, tabs or bars may separate the fields. Empty rows are passed over,
/// and so are columns at either side that have neither a header nor a value.
pub fn read_table(text: &str) -> Result<Table> {
    if is_json(text) {
        return from_json(text);
    }
    if let Some(unwrapped) = unwrapped_table(text)? {
        return from_rows(unwrapped_layout(&unwrapped)?, unwrapped_content);
    }
    // A title too may have two spaces in it, so separators that fit come first.
    let layout = find_layout(text);
    let is_delimited = layout.as_ref().is_ok_and(|layout| layout.used_columns.len() > 1);
    if !is_delimited && let Some(rows) = aligned::aligned_rows(text)? {
        return from_aligned(&rows);
    }
    from_rows(layout?, content)
}

fn from_aligned(rows: &[Vec<Field>]) -> Result<Table> {
    let header = empty_table(rows[0].iter().map(|&name| (name.text.into(), name)))?;
    let texts = |row: &Vec<Field>| row.iter().map(|field| field.text.into()).collect();
    Ok(Table {
        rows: rows[1..].iter().map(texts).collect(),
        ..header
    })
}

fn from_rows(layout: Layout, content: fn(Field) -> String) -> Result<Table> {
    admit_size(&layout)?;
    let columns = layout.used_columns;

    let mut reader = Rows::new(layout.body, layout.separator);
    let header = reader.next_row(false)?.unwrap_or_default();
    let has_one_column = header.len() == 1;
    let headings = header[columns.clone()].iter();
    let header = empty_table(headings.map(|&field| (content(field), field)))?;

    let mut rows = Vec::with_capacity(layout.rows);
    let mut may_be_rule = layout.separator == '|';
    while let Some(row) = reader.next_row(has_one_column)? {
        let fields = &row[columns.clone()];
        if !(may_be_rule && is_markdown_rule(fields)) {
            rows.push(fields.iter().map(|&field| content(field)).collect());
        }
        may_be_rule = false;
    }
    Ok(Table { rows, ..header })
}

/// In markup, any run of spaces is one.
fn unwrapped_content(field: Field) -> String {
    let text = field.text.replace(FILLER, "");
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

fn from_json(text: &str) -> Result<Table> {
    let records = records(text)?;
    let Some((first, place)) = records.first() else {
        return Ok(Table::default());
    };
    let header = empty_table(first.iter().map(|(name, _)| (name.clone(), *place)))?;

    let mut rows = Vec::with_capacity(records.len());
    for (fields, place) in &records {
        // The fields are usually in the same order, and those of a list have no names.
        let value = |(index, (name, _)): (usize, &(String, String))| {
            let mut likeliest = fields.get(index).into_iter().chain(fields);
            likeliest
                .find(|(other, _)| other == name)
                .map(|(_, value)| value.clone())
        };
        let row: Option<Vec<String>> = first.iter().enumerate().map(value).collect();
        let Some(row) = row.filter(|_| fields.len() == first.len()) else {
            let message = "this row has other fields than the first";
            let fault = Fault::text(message, "give every row the same fields");
            return Err(fault.at(place.range(), "this row"));
        };
        rows.push(row);
    }
    Ok(Table { rows, ..header })
}

fn admit_size(layout: &Layout) -> Result<()> {
    let rows = LIST_LENGTH.admit_wide(layout.rows)?;
    let fields = (rows + 1) * layout.used_columns.len() as u64;
    // A `String` or a `Vec` takes 24 bytes on 64 bits. The limit is the same on 32.
    LIST_SIZE.admit(24 * (rows + fields) + layout.body.text.len() as u64)?;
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
            let message = format!("two columns have the name `{}`", clipped(&name));
            let hint = "rename one; letter case and punctuation do not tell them apart";
            return Err(Fault::text(message, hint)
                .at(field.range(), "this one")
                .at(earlier, "and this one"));
        }
        table.names.push(name);
        table.headings.push(heading);
    }
    Ok(table)
}

/// "Input line" gives `input_line`. The `column` counts from 1.
fn field_name(header: &str, column: usize) -> String {
    let mut name = String::new();
    let mut is_in_word = false;
    for c in header.to_lowercase().chars() {
        // An accent that is written as a mark of its own belongs to its letter.
        let belongs = XID_CONTINUE(c) && (c.is_alphanumeric() || is_in_word && MARK(c));
        if belongs {
            if !is_in_word && !name.is_empty() {
                name.push('_');
            }
            name.push(c);
        }
        is_in_word = belongs;
    }

    if name.is_empty() {
        format!("column_{column}")
    } else if !name.starts_with(XID_START) || RESERVED_WORDS.contains(&name.as_str()) {
        format!("_{name}")
    } else {
        name
    }
}
