//! CSV: a single grid as it lies, and a table or several grids under a header.

use std::io::{self, Write};

use super::parts::{as_table, each_member, is_block, member_cells, shown};
use super::text::printed;
use crate::base::control::Control;
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::TEXT_LENGTH;
use crate::eval::value::{List, Value};
use crate::read::{Header, formula};

pub fn write(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    if let Some(table) = as_table(value) {
        return write_rows(&table.names, table.rows(), control, out);
    }
    match shown(value) {
        Value::Collection(members) => {
            write_cell_names(members.collection.shape.sides().to_vec(), out)?;
            each_member(members, control, |_, cells| {
                member_cells(members, cells).write_line(",", "", out)
            })
        }
        tiles if tiles.has_tiles() => Err(no_squares().into()),
        Value::Record(record) if !record.names().is_empty() => {
            let row = record.fields().map(|(_, value)| value.clone()).collect();
            write_rows(record.names(), [row], control, out)
        }
        Value::List(list) if is_block(value) => write_grids(list, out),
        Value::List(list) if list.iter().any(|item| item.as_record().is_some()) => {
            Err(mixed_records().into())
        }
        Value::List(list) => write_rows(&[], list.iter().map(fields_of), control, out),
        single => match single.cells() {
            Some(cells) => cells.write_csv(out),
            None => write_rows(&[], [vec![single.clone()]], control, out),
        },
    }
}

fn write_cell_names(size: Vec<usize>, out: &mut dyn Write) -> io::Result<()> {
    if size.len() > 3 {
        bail!(BadValue, "a CSV table names only the planes, rows and columns of its \
            grids, and these have more sides";
            hint: "write them to .json");
    }
    let names: Vec<String> = Header::of(size).names().collect();
    writeln!(out, "{}", names.join(","))
}

/// Writes one row for each grid. The list must not be empty.
fn write_grids(grids: &List, out: &mut dyn Write) -> io::Result<()> {
    let size_of = |grid: Value| grid.cells().map(|cells| cells.size());
    let first = size_of(grids.item(0));
    let are_alike = grids.iter().all(|grid| size_of(grid) == first);
    let Some(size) = first.filter(|_| are_alike) else {
        bail!(BadValue, "a CSV table needs grids of one size, and this list has others";
            hint: "write each to a file of its own, or use .json or .txt");
    };

    write_cell_names(size, out)?;
    for grid in grids.iter() {
        if let Some(cells) = grid.cells() {
            let blank = if grid.picture().is_some() { "?" } else { "" };
            cells.write_line(",", blank, out)?;
        }
    }
    Ok(())
}

fn no_squares() -> Fault {
    fault!(BadValue, "drawings have no squares to put in a CSV file";
        hint: "write a tiling's `.pattern`, or use .json, .svg, .png or .pdf")
}

fn mixed_records() -> Fault {
    fault!(BadValue,
        "a CSV table needs records with the same fields, and this list has others";
        hint: "give every item the same fields, or use .json or .txt")
}

/// An item that is a list fills a row.
fn fields_of(item: Value) -> Vec<Value> {
    match shown(&item) {
        Value::List(list) => list.iter().collect(),
        _ => vec![item],
    }
}

/// A `header` without names is left out.
fn write_rows(
    header: &[String],
    rows: impl IntoIterator<Item = Vec<Value>>,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    // The writer cannot be told to quote one field, so `field` does the quoting.
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .quote_style(csv::QuoteStyle::Never)
        .from_writer(out);
    if !header.is_empty() {
        writer.write_record(header).map_err(unwrapped)?;
    }
    for row in rows {
        let fields: Result<Vec<_>> = row
            .iter()
            .map(|value| field(value, !header.is_empty(), control))
            .collect();
        writer.write_record(fields?).map_err(unwrapped)?;
    }
    writer.flush()
}

fn field(value: &Value, is_in_table: bool, control: &Control) -> Result<String> {
    if value.is_blank() {
        return Ok(String::new());
    }
    let mut text = printed(value, &TEXT_LENGTH, control)?.text;

    // Guard against CSV formula injection. The other kinds hold no text of the user's,
    // and a guard would turn a negative number into text.
    if matches!(
        shown(value),
        Value::Text(_) | Value::List(_) | Value::Record(_)
    ) {
        text = formula::guarded(&text);
    }
    // The built-in `table` trims unquoted fields, and also splits at these separators.
    let would_change = text.contains([';', '\t', '|']) || text.trim() != text;
    if text.contains([',', '"', '\n', '\r'])
        || formula::has_inner_formula(&text)
        || is_in_table && would_change
    {
        text = format!("\"{}\"", text.replace('"', "\"\""));
    }
    Ok(text)
}

fn unwrapped(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
