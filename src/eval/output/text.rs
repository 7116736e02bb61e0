//! What `print` gives.

use std::io::{self, Write};

use super::parts::{each_member, is_block, member_cells, shown};
use super::writers::{Stoppable, into_text};
use crate::control::Control;
use crate::eval::value::{List, Value};
use crate::fault::Result;
use crate::limits::Limit;
use crate::render::cells::Cells;
use crate::render::terminal;
use crate::words::clipped;

/// Who the text is for. A person at a terminal gets block characters and box rules.
#[derive(Clone, Copy)]
pub enum Reader {
    Program,
    Person { in_colour: bool },
}

pub fn write(
    value: &Value,
    reader: Reader,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let gap_before = |index: usize| if index > 0 { "\n\n" } else { "" };
    match shown(value) {
        Value::Collection(members) => each_member(members, control, |index, cells| {
            out.write_all(gap_before(index).as_bytes())?;
            member_cells(members, cells).write_text(out)
        }),
        Value::List(list) if is_block(value) => {
            for (index, item) in list.iter().enumerate() {
                out.write_all(gap_before(index).as_bytes())?;
                write(&item, reader, control, out)?;
            }
            Ok(())
        }
        Value::Text(text) if text.as_str().ends_with('\n') => {
            write!(out, "{}", text.as_str())
        }
        Value::Text(text) => writeln!(out, "{}", text.as_str()),
        other => match other.cells() {
            Some(cells) => write_cells(cells, reader, out),
            None => inline(other, out).and_then(|()| writeln!(out)),
        },
    }
}

fn write_cells(cells: Cells, reader: Reader, out: &mut dyn Write) -> io::Result<()> {
    match (cells, reader) {
        (Cells::Picture(picture), Reader::Person { in_colour }) => {
            terminal::write_picture(picture, in_colour, out)
        }
        (Cells::Sudoku(sudoku), Reader::Person { .. }) => {
            terminal::write_sudoku(sudoku, out)
        }
        _ => cells.write_text(out),
    }
}

/// As it would stand in a list: text has its quotes, and a grid is only named.
pub fn inline(value: &Value, out: &mut dyn Write) -> io::Result<()> {
    match shown(value) {
        Value::Integer(number) => write!(out, "{number}"),
        Value::Decimal(decimal) => write!(out, "{decimal}"),
        Value::Length(length) => write!(out, "{length}"),
        Value::Truth(truth) => write!(out, "{}", truth.holds),
        Value::Term(term) => write!(out, "{}", term.spelling),
        Value::Relation(relation) => write!(out, "{relation}"),
        Value::Text(text) => write!(out, "\"{}\"", escaped(text.as_str())),
        Value::List(list) => inline_list(list, out),
        other => write!(out, "{}", other.kind()),
    }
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

fn inline_list(list: &List, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "[")?;
    for (index, item) in list.iter().enumerate() {
        if index > 0 {
            write!(out, ", ")?;
        }
        inline(&item, out)?;
    }
    write!(out, "]")
}

/// On one line, in full.
pub fn spelt(value: &Value) -> String {
    let words = into_text(usize::MAX, |out| inline(value, out));
    words.ok().flatten().unwrap_or_default()
}

/// A few words for a message.
pub fn brief(value: &Value) -> String {
    // More bytes than `clipped` keeps, so that the rest of a long value is never written.
    let mut start = [0; 400];
    let _ran_out_of_room = inline(value, &mut &mut start[..]);
    clipped(String::from_utf8_lossy(&start).trim_end_matches('\0'))
}

/// Adds a value to a text as `print` would give it, without the last line's end.
pub fn append_text(
    value: &Value,
    text: &mut String,
    limit: &Limit,
    control: &Control,
) -> Result<()> {
    if let Value::Text(more) = shown(value) {
        limit.admit(text.len() + more.as_str().len())?;
        text.push_str(more.as_str());
        return Ok(());
    }
    let room = limit.most_usize().saturating_sub(text.len());
    let printed = into_text(room, |out| {
        write(
            value,
            Reader::Program,
            control,
            &mut Stoppable { out, control },
        )
    })?;
    let printed = printed.ok_or_else(|| limit.exceeded())?;
    text.push_str(printed.strip_suffix('\n').unwrap_or(&printed));
    Ok(())
}
