//! A value on one line, as a script would write it.

use std::io::{self, Write};

use super::parts::shown;
use super::writers::into_text;
use crate::base::words::clipped;
use crate::drawing::{Drawing, SIDE, Width, path_data};
use crate::eval::value::{List, Record, UNSPELT, Value, values_of};
use crate::render::cells::Cells;
use crate::sudoku::Boxes;
use crate::tiling::Tiling;

/// How to write a value that has cells or tiles.
type GridWriter = fn(&Value, &mut dyn Write) -> io::Result<()>;

/// Writes a value as it would stand in a list: text has quotes, and a grid is a call.
pub fn inline(value: &Value, out: &mut dyn Write) -> io::Result<()> {
    inline_with(value, as_call, out)
}

fn inline_with(value: &Value, grids: GridWriter, out: &mut dyn Write) -> io::Result<()> {
    match shown(value) {
        Value::Integer(number) => write!(out, "{number}"),
        Value::LargeInteger(number) => write!(out, "{number}"),
        Value::Decimal(decimal) => write!(out, "{decimal}"),
        Value::Length(length) => write!(out, "{length}"),
        Value::Truth(truth) => write!(out, "{}", truth.holds),
        Value::Term(term) => write!(out, "{}", term.spelling),
        Value::UnknownNumber(number) => write!(out, "{}", number.spelling),
        Value::UnknownGrid(_) => write!(out, "{UNSPELT}"),
        Value::Constraint(constraint) => write!(out, "{}", constraint.spelling),
        Value::Relation(relation) => write!(out, "{relation}"),
        Value::Text(text) => write!(out, "\"{}\"", escaped(text.as_str())),
        Value::List(list) => inline_list(list, grids, out),
        Value::Record(record) => inline_record(record, grids, out),
        other if other.cells().is_some() || other.has_tiles() => grids(other, out),
        other => write!(out, "{}", other.kind()),
    }
}

fn as_call(value: &Value, out: &mut dyn Write) -> io::Result<()> {
    let function = match value {
        Value::Tiling(tiling) => return tiling_as_call(tiling, out),
        Value::Drawing(tile) if tile.is_tile() => return tile_as_calls(tile, out),
        Value::Drawing(drawing) => return drawing_in_words(drawing, out),
        Value::Grid(grid) => grid.shape.noun(),
        Value::Sudoku(_) => "sudoku",
        _ => "picture",
    };
    let Some(cells) = value.cells() else {
        return Ok(());
    };
    write!(out, "{function}(")?;
    nested_lists(&cells.size(), &mut values_of(cells), out)?;
    if let Cells::Sudoku(sudoku) = cells
        && sudoku.boxes != Boxes::for_side(sudoku.side())
    {
        let Boxes { height, width } = sudoku.boxes;
        write!(out, ", box: [{height}, {width}]")?;
    }
    write!(out, ")")
}

fn tiling_as_call(tiling: &Tiling, out: &mut dyn Write) -> io::Result<()> {
    if let Ok(line) = tiling.input() {
        return write!(out, "tiling(\"{line}\")");
    }

    for (index, element) in tiling.elements.iter().enumerate() {
        let before = if index == 0 {
            "tiling(elements: ["
        } else {
            ", "
        };
        write!(out, "{before}")?;
        inline(&element.into(), out)?;
    }
    let choice = tiling.principle.name().to_lowercase();
    write!(out, "], choice: {choice}, pattern: ")?;

    let mut places = tiling.pattern.places().map(|place| Some(place.into()));
    nested_lists(&tiling.pattern.size, &mut places, out)?;
    write!(out, ", copies: {:?})", tiling.copies)
}

fn tile_as_calls(tile: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    if tile.parts().next().is_none() {
        return write!(out, "tile(\"\")");
    }
    for (index, part) in tile.parts().enumerate() {
        let plus = if index == 0 { "" } else { " + " };
        write!(out, "{plus}tile(\"{}\"", path_data(&part.path()))?;
        match part.width() {
            Some(Width::Units(width)) => write!(out, ", stroke: {width}")?,
            Some(Width::OnPaper(width)) => write!(out, ", stroke: {width}")?,
            None => {}
        }
        if let Some(ink) = part.ink.colour() {
            write!(out, ", ink: \"{}\"", ink.spelling())?;
        }
        write!(out, ")")?;
    }
    Ok(())
}

/// No short call would make such a drawing again, so it is only described.
fn drawing_in_words(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    if let Some(image) = drawing.as_image() {
        let [rows, columns] = image.shape;
        return write!(out, "an image of {rows} × {columns} pixels");
    }
    let Some(frame) = drawing.frame() else {
        return write!(out, "an empty drawing");
    };
    let ends = [frame.x0, frame.y0, frame.x1, frame.y1];
    let [left, top, right, bottom] = ends.map(|end| (end * SIDE).round() / SIDE + 0.0);
    write!(out, "a drawing from [{left}, {top}] to [{right}, {bottom}]")
}

fn nested_lists(
    sides: &[usize],
    values: &mut impl Iterator<Item = Option<i64>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Some((&side, inner)) = sides.split_first() else {
        return inline(&Value::of_cell(values.next().flatten()), out);
    };
    for index in 0..side {
        write!(out, "{}", if index == 0 { "[" } else { ", " })?;
        nested_lists(inner, values, out)?;
    }
    write!(out, "]")
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' => escaped.push_str("\\n"),
            '\\' | '"' | '{' | '}' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn inline_list(list: &List, grids: GridWriter, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "[")?;
    for (index, item) in list.iter().enumerate() {
        if index > 0 {
            write!(out, ", ")?;
        }
        inline_with(&item, grids, out)?;
    }
    write!(out, "]")
}

fn inline_record(
    record: &Record,
    grids: GridWriter,
    out: &mut dyn Write,
) -> io::Result<()> {
    if record.names().is_empty() {
        return write!(out, "{{}}");
    }
    for (index, (name, value)) in record.fields().enumerate() {
        write!(out, "{} {name}: ", if index == 0 { "{" } else { "," })?;
        inline_with(value, grids, out)?;
    }
    write!(out, " }}")
}

/// The whole value on one line, as `inline` writes it.
pub fn spelt(value: &Value) -> String {
    let words = into_text(usize::MAX, |out| inline(value, out));
    words.ok().flatten().unwrap_or_default()
}

/// A value in a few words, for a message. A grid is given only by its kind.
pub fn brief(value: &Value) -> String {
    // More bytes than `clipped` keeps, so that the rest of a long value is never written.
    let mut start = [0; 400];
    let named: GridWriter = |grid, out| write!(out, "{}", grid.kind());
    let _ran_out_of_room = inline_with(value, named, &mut &mut start[..]);
    clipped(String::from_utf8_lossy(&start).trim_end_matches('\0'))
}
