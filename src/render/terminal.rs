//! Pictures and sudokus as a person at a terminal wants to see them.

use std::io::{self, Write};

use super::cells::digits;
use crate::sudoku::Sudoku;
use crate::tiling::Picture;

/// A character is twice as high as it is wide, so it shows two squares, one above the other.
/// Without colour the blocks take the terminal's own, which may be light on dark.
pub fn write_picture(
    picture: &Picture,
    in_colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [height, width] = picture.size();
    let [start, end] = if in_colour {
        ["\x1b[38;5;16;48;5;231m", "\x1b[0m"]
    } else {
        ["", ""]
    };
    for row in (0..height).step_by(2) {
        let is_black = |row: usize, column: usize| {
            usize::from(row < height && picture.is_black(row, column))
        };
        let line: String = (0..width)
            .map(|column| {
                [' ', '▀', '▄', '█']
                    [is_black(row, column) + 2 * is_black(row + 1, column)]
            })
            .collect();
        writeln!(out, "{start}{line}{end}")?;
    }
    Ok(())
}

pub fn write_sudoku(sudoku: &Sudoku, out: &mut dyn Write) -> io::Result<()> {
    let (boxes, width) = (sudoku.boxes, digits(sudoku.side() as i64));
    let rule = |[left, joint, right]: [&str; 3]| {
        format!(
            "{left}{}{right}",
            vec!["─".repeat(boxes.width * (width + 1) + 1); boxes.height].join(joint)
        )
    };
    for (index, row) in sudoku.cells.chunks(sudoku.side()).enumerate() {
        if index % boxes.height == 0 {
            writeln!(
                out,
                "{}",
                rule(if index == 0 {
                    ["┌", "┬", "┐"]
                } else {
                    ["├", "┼", "┤"]
                })
            )?;
        }
        let cell = |&value: &u16| {
            format!(
                "{:>width$} ",
                if value == 0 {
                    ".".into()
                } else {
                    value.to_string()
                }
            )
        };
        let parts: Vec<String> = row
            .chunks(boxes.width)
            .map(|part| part.iter().map(cell).collect())
            .collect();
        writeln!(out, "│ {}│", parts.join("│ "))?;
    }
    writeln!(out, "{}", rule(["└", "┴", "┘"]))
}
