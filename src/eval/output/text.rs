//! What `print` gives.

use std::io::{self, Write};

use super::{Format, Output, each_member, shown};
use crate::control::Control;
use crate::eval::Value;
use crate::fault::Result;
use crate::limits::Limit;
use crate::render::cells::Cells;
use crate::render::{Style, terminal};
use crate::words::clipped;

/// `terminal` is set for a person at one, and says whether it has colour.
pub fn write(
    value: &Value,
    terminal: Option<bool>,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let between = |index: usize| if index > 0 { &b"\n\n"[..] } else { b"" };
    match (shown(value), terminal) {
        (Value::Collection(members), _) => {
            each_member(members, control, |index, cells| {
                out.write_all(between(index))?;
                members.table(cells).write_text(out)
            })
        }
        (Value::List(list), _) if list.iter().any(|item| is_block(&item)) => {
            list.iter().enumerate().try_for_each(|(index, item)| {
                out.write_all(between(index))?;
                write(&item, terminal, control, out)
            })
        }
        (Value::Text(text), _) if text.span.text().ends_with('\n') => {
            out.write_all(text.span.text().as_bytes())
        }
        (Value::Text(text), _) => writeln!(out, "{}", text.span.text()),
        (other, terminal) => match (other.table(), terminal) {
            (Some(Cells::Picture(picture)), Some(in_colour)) => {
                terminal::write_picture(picture, in_colour, out)
            }
            (Some(Cells::Sudoku(sudoku)), Some(_)) => terminal::write_sudoku(sudoku, out),
            (Some(table), _) => table.write_text(out),
            (None, _) => inline(other, out).and_then(|()| writeln!(out)),
        },
    }
}

/// Whether it takes lines of its own.
pub fn is_block(value: &Value) -> bool {
    match shown(value) {
        Value::List(list) => list.iter().any(|item| is_block(&item)),
        other => other.has_drawing(),
    }
}

/// As it would stand in a list: text has its quotes, and a grid is only named.
pub fn inline(value: &Value, out: &mut dyn Write) -> io::Result<()> {
    match shown(value) {
        Value::Integer(number) => write!(out, "{number}"),
        Value::Length(length) => write!(out, "{length}"),
        Value::Truth(truth) => write!(out, "{}", truth.holds),
        Value::Term(term) => write!(out, "{}", term.spelling),
        Value::Relation(relation) => write!(out, "{relation}"),
        Value::Text(text) => {
            let escaped = ["\\", "\"", "{", "}"]
                .iter()
                .fold(text.span.text().to_owned(), |text, sign| {
                    text.replace(sign, &format!("\\{sign}"))
                });
            write!(out, "\"{}\"", escaped.replace('\n', "\\n"))
        }
        Value::List(list) => {
            write!(out, "[")?;
            for (index, item) in list.iter().enumerate() {
                out.write_all(if index > 0 { b", " } else { b"" })?;
                inline(&item, out)?;
            }
            write!(out, "]")
        }
        other => write!(out, "{}", other.kind()),
    }
}

/// On one line, in full.
pub fn spelt(value: &Value) -> String {
    let mut words = Vec::new();
    inline(value, &mut words).map_or_else(
        |_| String::new(),
        |()| String::from_utf8_lossy(&words).into(),
    )
}

/// A few words for a message.
pub fn brief(value: &Value) -> String {
    let mut start = [0; 400];
    // Running out of room is the point.
    let _ = inline(value, &mut &mut start[..]);
    clipped(String::from_utf8_lossy(&start).trim_end_matches('\0'))
}

/// Adds a value to a text as `print` would give it, without the last line's end.
pub fn append_text(
    value: &Value,
    text: &mut String,
    limit: &Limit,
    control: &Control,
) -> Result<()> {
    let room = limit.most_usize().saturating_sub(text.len());
    if let Value::Text(inner) = shown(value) {
        return limit
            .admit(text.len() + inner.span.range.len())
            .map(|_| text.push_str(inner.span.text()));
    }
    let output = Output {
        value: value.clone(),
        style: Style::default(),
        control,
    };
    let printed = output.to_text(Format::Text, room)?.ok_or_else(|| limit.exceeded())?;
    text.push_str(printed.strip_suffix('\n').unwrap_or(&printed));
    Ok(())
}
