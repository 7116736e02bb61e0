//! A line of numbers above a grid that states its size, or gives it a number.

use super::row::Row;
use super::{Alphabet, Context};
use crate::read::fields::Field;

/// Drops the first row if it is too short for a row, and states the size or the serial
/// number of the block under it.
pub fn drop_size_line(rows: &mut Vec<Row>, alphabet: &impl Alphabet, context: Context) {
    let [first, rest @ ..] = &rows[..] else {
        return;
    };
    let Some(last) = rest.iter().rfind(|row| !row.is_empty()) else {
        return;
    };
    let Some(stated) = numbers_in(first.line()) else {
        return;
    };

    // Cells may run together, so that a row is one word.
    let may_pack = alphabet.is_square() || alphabet.is_cell("#");
    let (width, first_width) = if may_pack && last.len() == 1 {
        let characters = first.line().words().map(|word| word.text.len());
        (last.cell(0).text.len(), characters.sum())
    } else {
        (last.len(), first.len())
    };
    let height = rest.len();

    // A spreadsheet pads the line to the width of the rows.
    let has_square_below = height == width && !rest.iter().any(Row::is_empty);
    let is_padded = alphabet.is_square() && has_square_below && stated.len() < width;
    let is_true = if alphabet.is_square() {
        stated == [context.earlier + 1] || measures_a_square(&stated, width)
    } else {
        measures_an_oblong(&stated, height, width)
    };
    if is_true && (first_width < width || is_padded) {
        rows.remove(0);
    }
}

/// The first four words, if all are numbers. No size has as many as four.
fn numbers_in(line: Field) -> Option<Vec<usize>> {
    let number = |word: Field| word.text.trim_end_matches(['.', ':', ')']).parse().ok();
    line.words().take(4).map(number).collect()
}

/// Whether the numbers give the order, or a sudoku's box. A row may hold a whole grid.
fn measures_a_square(stated: &[usize], width: usize) -> bool {
    let is_side =
        |side: usize| (1..=3).any(|power| side.checked_pow(power) == Some(width));
    match *stated {
        [side] => is_side(side),
        [a, b] => a == b && is_side(a) || a.checked_mul(b) == Some(width),
        [a, b, c] => a == b && b == c && is_side(a),
        _ => false,
    }
}

fn measures_an_oblong(stated: &[usize], height: usize, width: usize) -> bool {
    match *stated {
        [side] => side == width && side == height,
        _ => stated == [height, width] || stated == [width, height],
    }
}
