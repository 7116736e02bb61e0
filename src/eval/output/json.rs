//! JSON: an object with a `kind`, for every value. docs/formats.md fixes the fields.

use std::io::{self, Write};

use serde_json::json;

use super::inline::{inline, spelt};
use super::parts::{each_member, is_block, member_cells, shown};
use crate::base::control::Control;
use crate::eval::value::{List, Members, Record, Value};
use crate::render::cells::Cells;
use crate::render::{Figure, Sheet};
use crate::tiling::Tiling;
use crate::tiling::tile::Tile;

pub fn write(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    object(value, control, out)?;
    writeln!(out)
}

fn object(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{")?;
    caption(value, out)?;
    let value = shown(value);
    write!(out, r#""kind":"{}","#, kind(value))?;
    fields(value, control, out)?;
    write!(out, "}}")
}

fn caption(value: &Value, out: &mut dyn Write) -> io::Result<()> {
    let [title, note] = match value {
        Value::Plate(plate) => [&plate.caption.title, &plate.caption.note],
        Value::Figure(drawing) => match &drawing.figure {
            Figure::Sheet(Sheet { title, .. }) | Figure::Document { title, .. } => {
                [title, &None]
            }
            _ => return Ok(()),
        },
        _ => return Ok(()),
    };
    for (name, text) in [("title", title), ("note", note)] {
        if let Some(text) = text {
            write!(out, r#""{name}":{},"#, json!(text.text))?;
        }
    }
    Ok(())
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Integer(_) => "integer",
        Value::Truth(_) => "boolean",
        Value::Term(_)
        | Value::UnknownNumber(_)
        | Value::UnknownGrid(_)
        | Value::Constraint(_) => "term",
        Value::Tiling(_) => "tiling",
        other => other.kind().trim_start_matches("a "),
    }
}

/// The fields that follow the `kind`.
fn fields(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    match value {
        Value::Tiling(tiling) => return tiling_fields(tiling, control, out),
        Value::Tile(tile) => return tile_fields(tile, out),
        Value::Collection(members) => return collection_fields(members, control, out),
        Value::Record(record) => return record_fields(record, control, out),
        Value::List(list) => {
            write!(out, r#""members":"#)?;
            return array(list, control, out);
        }
        Value::Grid(grid) if kind(value) == "grid" => {
            write!(out, r#""shape":{},"#, json!(grid.shape.sides()))?
        }
        Value::Sudoku(sudoku) => {
            let boxes = sudoku.grid.boxes;
            write!(out, r#""box":[{},{}],"#, boxes.height, boxes.width)?;
        }
        _ => {}
    }
    match value.cells() {
        Some(cells) => write!(out, r#""cells":"#).and_then(|()| cells.write_json(out)),
        None => write!(out, r#""value":"#).and_then(|()| plain(value, control, out)),
    }
}

fn record_fields(
    record: &Record,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, r#""fields":{{"#)?;
    for (index, (name, value)) in record.fields().enumerate() {
        write!(out, "{}{}:", if index > 0 { "," } else { "" }, json!(name))?;
        plain(value, control, out)?;
    }
    write!(out, "}}")
}

fn tiling_fields(
    tiling: &Tiling,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let choice = tiling.principle.name().to_lowercase();
    let pattern: Vec<u16> = tiling.pattern.places().collect();
    if let Ok(codes) = tiling.archive_codes() {
        write!(
            out,
            r#""size":{},"copies":{},"#,
            codes.len(),
            tiling.copies[0]
        )?;
        write!(out, r#""elements":{codes:?},"choice":"{choice}","#)?;
        return write!(
            out,
            r#""pattern":{pattern:?},"input":"{}""#,
            tiling.input()?
        );
    }

    let [size, copies] = [tiling.pattern.size, tiling.copies].map(|pair| json!(pair));
    write!(out, r#""size":{size},"copies":{copies},"elements":"#)?;
    array(
        &List::of(tiling.elements.iter().map(Value::from))?,
        control,
        out,
    )?;
    write!(out, r#","choice":"{choice}","pattern":{}"#, json!(pattern))?;
    if tiling.has_tiles() {
        return Ok(());
    }
    write!(out, r#","cells":"#)?;
    Cells::Picture(tiling.picture()).write_json(out)
}

fn tile_fields(tile: &Tile, out: &mut dyn Write) -> io::Result<()> {
    let mut parts = Vec::new();
    for part in &tile.parts {
        let mut fields = json!({ "path": part.data() });
        if let Some(width) = part.stroke {
            fields["stroke"] = width.into();
        }
        if let Some(ink) = part.ink {
            fields["ink"] = ink.spelling().into();
        }
        parts.push(fields);
    }
    write!(out, r#""parts":{}"#, json!(parts))
}

fn collection_fields(
    members: &Members,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let shape = members.collection.shape;
    let noun = if members.boxes.is_some() {
        "sudoku"
    } else {
        shape.noun()
    };
    write!(out, r#""of":"{noun}","#)?;
    if shape.is_square() || shape.is_cube() {
        write!(out, r#""order":{},"#, shape.width())?;
    } else {
        write!(out, r#""shape":{},"#, json!(shape.sides()))?;
    }
    write!(out, r#""members":["#)?;
    each_member(members, control, |index, cells| {
        out.write_all(if index > 0 { b",\n" } else { b"\n" })?;
        member_cells(members, cells).write_json(out)
    })?;
    write!(out, "\n]")
}

/// Numbers, text and lists of them need no object of their own.
fn plain(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    match value {
        Value::Integer(_) | Value::Decimal(_) | Value::Truth(_) => inline(value, out),
        Value::Term(_) if value.is_blank() => write!(out, "null"),
        Value::Text(text) => write!(out, "{}", json!(text.as_str())),
        Value::List(list) => array(list, control, out),
        Value::Record(_) => object(value, control, out),
        other if other.has_drawing() => object(other, control, out),
        other => write!(out, "{}", json!(spelt(other))),
    }
}

fn array(list: &List, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "[")?;
    for (index, item) in list.iter().enumerate() {
        if index > 0 {
            let takes_a_line = is_block(&item) || item.as_record().is_some();
            out.write_all(if takes_a_line { b",\n" } else { b"," })?;
        }
        plain(&item, control, out)?;
    }
    write!(out, "]")
}
