//! JSON: an object with a `kind`, for every value. docs/formats.md fixes the fields.

use std::io::{self, Write};

use serde_json::json;

use super::inline::{inline, spelt};
use super::parts::{each_member, is_block, member_cells, shown};
use crate::base::control::Control;
use crate::base::fault::bail;
use crate::drawing::{Content, Drawing, SIDE, Width, path_data};
use crate::eval::value::{List, Members, Record, Value};
use crate::render::Figure;
use crate::render::cells::Cells;
use crate::tiling::Tiling;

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
            Figure::Sheet(sheet) => [&sheet.title, &None],
            Figure::Document(document) => [&document.title, &None],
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
        Value::Integer(_) | Value::LargeInteger(_) => "integer",
        Value::Truth(_) => "boolean",
        Value::Term(_)
        | Value::UnknownNumber(_)
        | Value::UnknownGrid(_)
        | Value::Constraint(_) => "term",
        Value::Tiling(_) => "tiling",
        Value::Drawing(drawing) if drawing.is_tile() => "tile",
        other => other.kind().trim_start_matches("a "),
    }
}

/// The fields that follow the `kind`.
fn fields(value: &Value, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    match value {
        Value::Tiling(tiling) => return tiling_fields(tiling, control, out),
        Value::Drawing(drawing) => return drawing_fields(drawing, out),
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

/// Text is written as the fills of its letters.
fn drawing_fields(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    if !drawing.is_tile() {
        let ends = drawing.frame().map(|frame| [frame.x0, frame.y0, frame.x1, frame.y1]);
        let frame = ends.map(|ends| ends.map(|end| (end * SIDE).round() / SIDE + 0.0));
        write!(out, r#""frame":{},"#, json!(frame))?;
    }
    write!(out, r#""parts":["#)?;
    for (index, part) in drawing.parts().enumerate() {
        if let Content::Image(..) = part.content {
            bail!(BadValue, "an image cannot be written as JSON";
                hint: "write .svg, .png or .pdf; or for its greys, use `tones(…)`");
        }
        part.require_outline()?;
        let mut fields = json!({ "path": path_data(&part.path()) });
        match part.width() {
            Some(Width::Units(width)) => fields["stroke"] = width.into(),
            Some(Width::OnPaper(width)) => fields["stroke"] = width.to_string().into(),
            None => {}
        }
        if let Some(ink) = part.ink.colour() {
            fields["ink"] = ink.spelling().into();
        }
        write!(out, "{}{fields}", if index > 0 { "," } else { "" })?;
    }
    write!(out, "]")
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
        Value::Integer(_)
        | Value::LargeInteger(_)
        | Value::Decimal(_)
        | Value::Truth(_) => inline(value, out),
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
