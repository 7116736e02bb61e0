//! Writes pictures and sudokus for a terminal, with block and box-drawing characters.

use std::io::{self, Write};

use super::cells::digits;
use crate::sudoku::Sudoku;
use crate::tiling::Picture;

const BLACK_ON_WHITE: &str = "\x1b[38;5;16;48;5;231m";
const RESET: &str = "\x1b[0m";

/// A character is twice as high as it is wide, so it shows two squares, one above the
/// other. Without `in_colour` the terminal's colours apply, which may be light on dark.
pub fn write_picture(
    picture: &Picture,
    in_colour: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [height, width] = picture.size();
    let is_black = |row, column| row < height && picture.is_black(row, column);

    for row in (0..height).step_by(2) {
        let block = |column| match (is_black(row, column), is_black(row + 1, column)) {
            (false, false) => ' ',
            (true, false) => '▀',
            (false, true) => '▄',
            (true, true) => '█',
        };
        let line: String = (0..width).map(block).collect();
        if in_colour {
            writeln!(out, "{BLACK_ON_WHITE}{line}{RESET}")?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

/// Writes a sudoku with lines round its boxes.
pub fn write_sudoku(sudoku: &Sudoku, out: &mut dyn Write) -> io::Result<()> {
    let boxes = sudoku.boxes;
    let width = digits(sudoku.side() as i64);
    let boxes_across = sudoku.side() / boxes.width;
    let strokes = vec!["─".repeat(boxes.width * (width + 1) + 1); boxes_across];

    writeln!(out, "┌{}┐", strokes.join("┬"))?;
    for (index, row) in sudoku.cells.chunks(sudoku.side()).enumerate() {
        if index > 0 && index % boxes.height == 0 {
            writeln!(out, "├{}┤", strokes.join("┼"))?;
        }
        writeln!(out, "{}", row_in_boxes(row, boxes.width, width))?;
    }
    writeln!(out, "└{}┘", strokes.join("┴"))
}

/// Each number takes `width` characters.
fn row_in_boxes(row: &[u16], box_width: usize, width: usize) -> String {
    let mut line = String::new();
    for in_box in row.chunks(box_width) {
        line += "│ ";
        for &value in in_box {
            line += &match value {
                0 => format!("{:>width$} ", "."),
                _ => format!("{value:>width$} "),
            };
        }
    }
    line + "│"
}
