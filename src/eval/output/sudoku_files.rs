//! The files that sudoku programs share: `.sdm` has one puzzle on each line, and `.sdk`
//! has one row on each line.

use std::io::{self, Write};

use super::parts::{each_member, shown};
use crate::base::control::Control;
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::{Code, bail};
use crate::eval::value::Value;
use crate::render::cells::{Cells, compact_separator};
use crate::search::Counting;

#[derive(Clone, Copy)]
pub enum SudokuFile {
    Sdm,
    Sdk,
}

pub fn write(
    value: &Value,
    file: SudokuFile,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    match shown(value) {
        Value::List(list) => {
            for (index, item) in list.iter().enumerate() {
                write_one(index, &item, file, out)?;
            }
            Ok(())
        }
        Value::Collection(members) => each_member(members, control, |index, cells| {
            write_one(index, &members.member(cells), file, out)
        }),
        single => write_one(0, single, file, out),
    }
}

/// A warning if the value has several sudokus, as an `.sdk` file is meant for one.
pub fn several_in_sdk(value: &Value, control: &Control) -> Option<Diagnostic> {
    let has_several = match shown(value) {
        Value::List(list) => list.len() > 1,
        Value::Collection(members) => {
            members.collection.count(Counting::up_to(2), control).ok()? > 1_u8.into()
        }
        _ => false,
    };
    let message = "an .sdk file holds one sudoku, and several were written to it";
    let hint = "other programs may read only the first; write them to .sdm";
    has_several.then(|| Diagnostic::new(Code::Doubt, message, hint))
}

fn write_one(
    index: usize,
    value: &Value,
    file: SudokuFile,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Value::Sudoku(sudoku) = shown(value) else {
        bail!(WrongKind, "a sudoku file cannot hold {}", value.kind();
            hint: "write it to .txt, .csv, .json, .svg or .png");
    };
    let cells = Cells::Sudoku(&sudoku.grid);
    let separator = compact_separator(&sudoku.grid);
    match file {
        SudokuFile::Sdm => cells.write_line(separator, ".", out),
        SudokuFile::Sdk => {
            if index > 0 {
                writeln!(out)?;
            }
            cells.write_rows(separator, ".", out)
        }
    }
}
