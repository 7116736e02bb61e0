//! JSON: an object with a `kind`, for every value. docs/formats.md fixes the fields.

use std::io::{self, Write};

use serde_json::json;

use super::each_member;
use super::text::{inline, is_block, spelt};
use crate::control::Control;
use crate::eval::Value;
use crate::render::Figure;

pub fn write(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{")?;
    fields(value, control, out)?;
    write!(out, "}}")
}

fn fields(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    let mut text_field = |name: &str, text: &Option<String>| {
        text.as_ref()
            .map_or(Ok(()), |text| write!(out, r#""{name}":{},"#, json!(text)))
    };
    match value {
        Value::Plate(plate) => {
            text_field("title", &plate.caption.title)?;
            text_field("note", &plate.caption.note)?;
            return fields(super::shown(value), control, out);
        }
        Value::Drawing(drawing) => {
            if let Figure::Sheet { title, .. } = &drawing.0 {
                text_field("title", title)?;
            }
            return fields(super::shown(value), control, out);
        }
        _ => write!(out, r#""kind":"{}","#, kind(value))?,
    }
    match value {
        Value::Tiling(tiling) => {
            let elements: Vec<u8> =
                tiling.elements.iter().map(|element| element.code()).collect();
            let pattern: Vec<u16> =
                tiling.pattern.iter().map(|index| index + 1).collect();
            let choice = tiling.principle.name().to_lowercase();
            write!(
                out,
                r#""size":{},"copies":{},"elements":{elements:?},"choice":"{choice}","#,
                tiling.size(),
                tiling.copies
            )?;
            return write!(out, r#""pattern":{pattern:?},"input":"{tiling}""#);
        }
        Value::Sudoku(sudoku) => write!(
            out,
            r#""box":[{},{}],"#,
            sudoku.grid.boxes.height, sudoku.grid.boxes.width
        )?,
        Value::Collection(members) => {
            let shape = members.collection.shape;
            write!(
                out,
                r#""of":"{}","order":{},"members":["#,
                if members.boxes.is_some() {
                    "sudoku"
                } else {
                    shape.noun()
                },
                shape.width()
            )?;
            each_member(members, control, |index, cells| {
                out.write_all(if index > 0 { b",\n" } else { b"\n" })?;
                members.table(cells).write_json(out)
            })?;
            return write!(out, "\n]");
        }
        _ => {}
    }
    match value.table() {
        Some(table) => write!(out, r#""cells":"#).and_then(|()| table.write_json(out)),
        None => write!(
            out,
            r#""{}":"#,
            if matches!(value, Value::List(_)) {
                "members"
            } else {
                "value"
            }
        )
        .and_then(|()| plain(value, control, out)),
    }
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Integer(_) => "integer",
        Value::Truth(_) => "boolean",
        Value::Term(_) => "term",
        other => other.kind().trim_start_matches("a "),
    }
}

/// Numbers, text and lists of them need no object of their own.
fn plain(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    match value {
        Value::Integer(_) | Value::Truth(_) => inline(value, out),
        Value::Text(text) => write!(out, "{}", json!(text.span.text())),
        Value::List(list) => {
            write!(out, "[")?;
            for (index, item) in list.iter().enumerate() {
                out.write_all(if index == 0 {
                    b""
                } else if is_block(&item) {
                    b",\n"
                } else {
                    b","
                })?;
                plain(&item, control, out)?;
            }
            write!(out, "]")
        }
        other if other.has_drawing() => write(other, control, out),
        other => write!(out, "{}", json!(spelt(other))),
    }
}
