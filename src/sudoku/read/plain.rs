//! Fast paths for the commonest lines: a 9 × 9 puzzle in digits and dots, or one of its
//! rows. Each gives what the general reader would, or `None` to leave the line to it.

use super::LocatedSudoku;
use super::cells::LONGEST_ROW;
use crate::read::Field;
use crate::read::layout::{Row, Separator};
use crate::sudoku::{Boxes, Sudoku};

pub const BOXES: Boxes = Boxes { height: 3, width: 3 };

/// Like `Iterator::all`, but without an early exit, so that the loop is vectorised.
fn are_all(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(true, |all, &byte| all & test(byte))
}

fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

/// Reads a line of 81 cells, perhaps with a rating or the solution after them.
pub fn puzzle(line: Field) -> Option<LocatedSudoku> {
    let (cells, rest) = line.text.as_bytes().split_at_checked(81)?;
    let may_count_from_zero = cells.contains(&b'0') && !cells.contains(&b'9');
    if !are_all(cells, is_cell) || may_count_from_zero {
        return None;
    }

    if let Some((separator, after)) = rest.split_first() {
        let is_full = |cells| are_all(cells, |byte| (b'1'..=b'9').contains(&byte));
        let is_solution = after.len() == 81 && is_full(after) && !is_full(cells);
        if !b" \t,;:".contains(separator) || after.len() > LONGEST_ROW && !is_solution {
            return None;
        }
    }

    let values = cells.iter().map(|byte| byte.saturating_sub(b'0').into());
    let start = line.start as u32;
    Some(LocatedSudoku {
        sudoku: Sudoku { boxes: BOXES, cells: values.collect() },
        places: (start..start + 81).map(|at| at..at + 1).collect(),
    })
}

/// Reads a row of nine cells that stand all apart, in threes, or all together.
pub fn row(line: Field) -> Option<Row> {
    let mut cells = [line; 9];
    let mut count = 0;
    let mut words = 0;
    let mut is_in_word = false;
    for (at, byte) in line.text.bytes().enumerate() {
        if is_cell(byte) {
            *cells.get_mut(count)? = line.part(&line.text[at..=at]);
            count += 1;
            words += usize::from(!is_in_word);
        } else if byte != b' ' && byte != b'|' {
            return None;
        }
        is_in_word = is_cell(byte);
    }

    // With more than four bars, a gap between two of them could be a blank cell.
    let is_plain = count == 9 && matches!(words, 1 | 3 | 9);
    (is_plain && line.text.matches('|').count() <= 4)
        .then(|| Row::new(line, &cells, Separator::Space))
}
