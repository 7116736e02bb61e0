//! The files that sudoku programs share: `.sdm` has a puzzle on each line, and `.sdk` a row.

use std::io::{self, Write};

use super::shown;
use crate::control::Control;
use crate::eval::Value;
use crate::fault::{Code, Fault};
use crate::render::cells::{Cells, compact_separator};

pub fn write(
    value: &Value,
    is_one_line: bool,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut written = 0;
    let mut write_one = |item: &Value| {
        let Value::Sudoku(sudoku) = shown(item) else {
            let message = format!("a sudoku file cannot hold {}", item.kind());
            return Err(Fault::new(
                Code::WrongKind,
                message,
                "write it to .txt, .csv, .json, .svg or .png",
            )
            .into());
        };
        let (table, separator) =
            (Cells::Sudoku(&sudoku.grid), compact_separator(&sudoku.grid));
        out.write_all(if written > 0 && !is_one_line {
            b"\n"
        } else {
            b""
        })?;
        written += 1;
        if is_one_line {
            table.write_line(separator, ".", out)
        } else {
            table.write_rows(separator, ".", out)
        }
    };
    match shown(value) {
        Value::List(list) => list.iter().try_for_each(|item| write_one(&item)),
        Value::Collection(members) => super::each_member(members, control, |_, cells| {
            write_one(&members.member(cells))
        }),
        single => write_one(single),
    }
}
