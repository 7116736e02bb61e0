//! A table as text, in aligned columns.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::inline::{brief, inline};
use super::parts::shown;
use super::writers::into_text;
use crate::base::limits::TEXT_LENGTH;
use crate::eval::value::{Table, Value};

const GAP: &str = "  ";

struct Column {
    width: usize,
    /// Numbers line up on the right, and anything else on the left.
    has_only_numbers: bool,
}

pub fn write(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let start = |name: &String| Column { width: name.width(), has_only_numbers: true };
    let mut columns: Vec<Column> = table.names.iter().map(start).collect();
    for row in table.rows() {
        for (column, value) in columns.iter_mut().zip(&row) {
            column.width = column.width.max(entry(value).width());
            column.has_only_numbers &= value.as_number().is_some() || value.is_blank();
        }
    }

    write_row(table.names.iter().cloned(), &columns, out)?;
    for row in table.rows() {
        write_row(row.iter().map(entry), &columns, out)?;
    }
    Ok(())
}

/// The text of one cell of the table, on one line. Text has no quotes here.
fn entry(value: &Value) -> String {
    match shown(value) {
        Value::Text(text) => text.as_str().replace(char::is_control, " "),
        other => {
            // A picture spelt out is many times larger than its value, so limit the text.
            let whole = into_text(TEXT_LENGTH.most_usize(), |out| inline(other, out));
            whole.ok().flatten().unwrap_or_else(|| brief(other))
        }
    }
}

fn write_row(
    entries: impl Iterator<Item = String>,
    columns: &[Column],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = String::new();
    for (entry, column) in entries.zip(columns) {
        let padding = " ".repeat(column.width - entry.width());
        if column.has_only_numbers {
            line.extend([&padding, &entry, GAP]);
        } else {
            line.extend([&entry, &padding, GAP]);
        }
    }
    writeln!(out, "{}", line.trim_end_matches(' '))
}
