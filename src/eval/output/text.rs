//! Writes a value as plain text, as `print` does.

use std::io::{self, Write};

use super::inline::inline;
use super::parts::{as_table, each_member, is_block, member_cells, shown};
use super::table;
use super::writers::{Stoppable, into_text};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::{LIST_LENGTH, Limit};
use crate::eval::value::{Known, Value};
use crate::render::cells::Cells;
use crate::render::{Styled, terminal};

/// Who the text is for. A person at a terminal gets block characters and box rules.
#[derive(Clone, Copy)]
pub enum Audience {
    Program,
    Person { in_colour: bool },
}

pub fn write(
    value: &Value,
    audience: Audience,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let gap_before = |index: usize| if index > 0 { "\n\n" } else { "" };
    if let Some(table) = as_table(value) {
        return table::write(&table, out);
    }
    match shown(value) {
        Value::Collection(members) => each_member(members, control, |index, cells| {
            out.write_all(gap_before(index).as_bytes())?;
            member_cells(members, cells).write_text(out)
        }),
        Value::List(list) if is_block(value) => {
            for (index, item) in list.iter().enumerate() {
                out.write_all(gap_before(index).as_bytes())?;
                write(&item, audience, control, out)?;
            }
            Ok(())
        }
        Value::Text(text) if text.as_str().ends_with('\n') => {
            write!(out, "{}", text.as_str())
        }
        Value::Text(text) => writeln!(out, "{}", text.as_str()),
        other => match other.cells() {
            Some(cells) => write_cells(cells, audience, out),
            None => inline(other, out).and_then(|()| writeln!(out)),
        },
    }
}

fn write_cells(cells: Cells, audience: Audience, out: &mut dyn Write) -> io::Result<()> {
    match (cells, audience) {
        (Cells::Picture(picture), Audience::Person { in_colour })
            if picture.doubtful().is_none() =>
        {
            terminal::write_picture(picture, in_colour, out)
        }
        (Cells::Sudoku(sudoku), Audience::Person { .. }) => {
            terminal::write_sudoku(sudoku, out)
        }
        _ => cells.write_text(out),
    }
}

/// A known value as text, with any markup that it has.
pub fn styled(value: Known, limit: &Limit, control: &Control) -> Result<Styled> {
    printed(value.get(), limit, control)
}

/// Adds a known value to a text, without the last line's end.
pub fn append_text(
    value: Known,
    styled: &mut Styled,
    limit: &Limit,
    control: &Control,
) -> Result<()> {
    append_printed(value.get(), styled, limit, control)
}

/// Any value as `print` gives it. An unknown is only spelt, so the result is for output,
/// and must never become a value of the script.
pub fn printed(value: &Value, limit: &Limit, control: &Control) -> Result<Styled> {
    let mut text = Styled::default();
    append_printed(value, &mut text, limit, control)?;
    Ok(text)
}

fn append_printed(
    value: &Value,
    styled: &mut Styled,
    limit: &Limit,
    control: &Control,
) -> Result<()> {
    if let Value::Text(more) = shown(value) {
        limit.admit(styled.text.len() + more.as_str().len())?;
        LIST_LENGTH.admit(styled.markup.len() + more.markup.len())?;
        styled.append(more.as_str(), &more.markup);
        return Ok(());
    }
    let text = &mut styled.text;
    let room = limit.most_usize().saturating_sub(text.len());
    let printed = into_text(room, |out| {
        write(
            value,
            Audience::Program,
            control,
            &mut Stoppable { out, control },
        )
    })?;
    let printed = printed.ok_or_else(|| limit.exceeded())?;
    text.push_str(printed.strip_suffix('\n').unwrap_or(&printed));
    Ok(())
}
