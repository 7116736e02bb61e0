//! Reads delimited text under a header as a table of texts.

mod layout;
mod rows;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use pest::unicode::{MARK, XID_CONTINUE, XID_START};

use super::fields::Field;
use crate::fault::{Fault, Result};
use crate::limits::{LIST_LENGTH, LIST_SIZE};
use crate::words::clipped;
use layout::{Layout, find_layout};
use rows::{Rows, content};

const RESERVED_WORDS: [&str; 5] = ["and", "or", "not", "true", "false"];

#[derive(Debug, PartialEq, Eq)]
pub struct Table {
    /// All different, and each a name that a script can write.
    pub names: Vec<String>,
    /// Each has a field for every name.
    pub rows: Vec<Vec<String>>,
}

/// Commas, semicolons, tabs or bars may separate the fields. Empty rows are passed over,
/// and so are columns at either side that have neither a header nor a value.
pub fn read_table(text: &str) -> Result<Table> {
    let layout = find_layout(text)?;
    admit_size(&layout)?;
    let columns = layout.used_columns;

    let mut reader = Rows::new(layout.body, layout.separator);
    let header = reader.next_row(false)?.unwrap_or_default();
    let has_one_column = header.len() == 1;
    let names = field_names(&header[columns.clone()])?;

    let mut rows = Vec::with_capacity(layout.rows);
    let mut may_be_rule = layout.separator == '|';
    while let Some(row) = reader.next_row(has_one_column)? {
        let fields = &row[columns.clone()];
        if !(may_be_rule && is_markdown_rule(fields)) {
            rows.push(fields.iter().map(|&field| content(field)).collect());
        }
        may_be_rule = false;
    }
    Ok(Table { names, rows })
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

fn field_names(header: &[Field]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    let mut places = HashMap::new();
    for (index, &field) in header.iter().enumerate() {
        let name = field_name(&content(field), index + 1);
        if let Some(earlier) = places.insert(name.clone(), field.range()) {
            let message = format!("two columns have the name `{}`", clipped(&name));
            let hint = "rename one; letter case and punctuation do not tell them apart";
            return Err(Fault::text(message, hint)
                .at(field.range(), "this one")
                .at(earlier, "and this one"));
        }
        names.push(name);
    }
    Ok(names)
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
