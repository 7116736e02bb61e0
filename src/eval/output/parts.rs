//! The ways of taking a value apart that all the data formats share.

use std::io;

use crate::base::control::Control;
use crate::eval::value::{Members, Table, Value};
use crate::render::cells::Cells;

/// The value that a plate or a drawing shows.
pub fn shown(value: &Value) -> &Value {
    match value.content() {
        Value::Figure(drawing) => shown(&drawing.shows),
        other => other,
    }
}

pub fn as_table(value: &Value) -> Option<Table<'_>> {
    Table::of(shown(value).as_list()?)
}

/// Whether the value is printed on lines of its own, as a grid or a table is.
pub fn is_block(value: &Value) -> bool {
    match shown(value) {
        Value::List(list) => {
            Table::of(list).is_some() || list.iter().any(|item| is_block(&item))
        }
        other => other.has_drawing(),
    }
}

/// Streams the members, each with its index.
pub fn each_member(
    members: &Members,
    control: &Control,
    mut write: impl FnMut(usize, &[i64]) -> io::Result<()>,
) -> io::Result<()> {
    let mut index = 0;
    let mut outcome = Ok(());
    members.collection.visit(usize::MAX, control, &mut |cells| {
        outcome = write(index, cells);
        index += 1;
        Ok(outcome.is_ok())
    })?;
    outcome
}

pub fn member_cells<'a>(members: &Members, cells: &'a [i64]) -> Cells<'a> {
    Cells::Member(members.collection.shape, cells)
}
