//! CSV: a single grid as it lies, and several with a header and a row each.

use std::io::{self, Write};

use super::text::{append_text, is_block};
use super::{each_member, shown};
use crate::control::Control;
use crate::eval::Value;
use crate::fault::Fault;
use crate::limits::TEXT_LENGTH;
use crate::text::Header;

pub fn write(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    let header = |size: Vec<usize>, out: &mut dyn Write| {
        writeln!(
            out,
            "{}",
            Header { size }.names().collect::<Vec<_>>().join(",")
        )
    };
    match shown(value) {
        Value::Collection(members) => {
            header(members.collection.shape.sides().to_vec(), out)?;
            each_member(members, control, |_, cells| {
                members.table(cells).write_line(",", "", out)
            })
        }
        Value::List(list) if is_block(value) => {
            let size = |item: &Value| item.table().map(|table| table.size());
            let Some(common) = size(&list.item(0)).filter(|first| {
                list.iter().all(|item| size(&item).as_ref() == Some(first))
            }) else {
                let hint = "write each to a file of its own, or use .json or .txt";
                return Err(Fault::value(
                    "a CSV table needs grids of one size, and this list has others",
                    hint,
                )
                .into());
            };
            header(common, out)?;
            list.iter().try_for_each(|item| {
                item.table().map_or(Ok(()), |table| table.write_line(",", "", out))
            })
        }
        Value::List(list) => records(list.iter(), control, out),
        other => match other.table() {
            Some(table) => table.write_csv(out),
            None => records([other.clone()].into_iter(), control, out),
        },
    }
}

/// An item that is a list fills a row.
fn records(
    items: impl Iterator<Item = Value>,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(out);
    for item in items {
        let fields: Vec<Value> = if let Value::List(list) = shown(&item) {
            list.iter().collect()
        } else {
            vec![item]
        };
        for field in fields {
            let mut text = String::new();
            append_text(&field, &mut text, &TEXT_LENGTH, control)?;
            // A spreadsheet would run text that starts like a formula; an apostrophe keeps it text.
            if matches!(shown(&field), Value::Text(_))
                && (text.trim_start().starts_with(['=', '+', '-', '@'])
                    || text.starts_with(['\t', '\r']))
            {
                text.insert(0, '\'');
            }
            writer.write_field(text).map_err(unwrapped)?;
        }
        writer.write_record(None::<&[u8]>).map_err(unwrapped)?;
    }
    writer.flush()
}

fn unwrapped(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
