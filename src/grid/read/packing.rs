//! Squares and cubes that are written more tightly than a row to a line: with their
//! digits run together, or with a whole grid on each line.
//!
//! Such a text often fits the plain reading too. The packed reading is taken only where
//! it gives Latin or magic grids, which are what people list in this way.

use super::Expected;
use super::numbers::CellKind;
use super::rows::{NumberRows, Spelling};
use crate::base::fault::{Fault, Result};
use crate::base::limits::STORED;
use crate::grid::Shape;
use crate::read::layout::two_readings;

/// Makes a cell of each digit, if that is what the text means.
pub fn unpack_digits(
    rows: &mut NumberRows,
    words: usize,
    wanted: Expected,
) -> Result<()> {
    let Spelling::Digits { length, has_leading_zero } = rows.spelling else {
        return Ok(());
    };
    if length < 2 || !are_packed(rows, words, length, has_leading_zero, wanted)? {
        return Ok(());
    }

    STORED.admit(rows.numbers.len().saturating_mul(length))?;
    rows.numbers = rows.numbers.iter().flat_map(|&word| digits(word, length)).collect();
    rows.kinds = vec![CellKind::Number; rows.numbers.len()];
    rows.places.iter_mut().for_each(|place| place.length *= length);
    Ok(())
}

fn digits(word: i64, length: usize) -> impl Iterator<Item = i64> {
    // A power of ten that overflows is beyond the number, among its leading zeros.
    let digit = move |place| 10_i64.checked_pow(place).map_or(0, |unit| word / unit % 10);
    (0..length as u32).rev().map(digit)
}

fn are_packed(
    rows: &NumberRows,
    words: usize,
    length: usize,
    has_leading_zero: bool,
    wanted: Expected,
) -> Result<bool> {
    if wanted == Expected::Any {
        return Ok(words == 1 && has_leading_zero);
    }
    if words == 1 {
        // Numbers that stand apart are grids of order 1, unless they are whole grids.
        let stand_apart = rows.blocks().all(|block| block.len() == 1);
        let is_whole = order_of(length, wanted).is_some() && length > 4;
        return Ok(has_leading_zero || !stand_apart || is_whole);
    }
    let whole = wanted.of_order(length);
    if whole.cells() != words * length {
        return Ok(false);
    }

    // Each line could be one grid, with a word for each of its rows.
    let digit_set =
        |&word: &i64| digits(word, length).fold(0_u16, |set, digit| set | 1 << digit);
    let first = digit_set(&rows.numbers[0]);
    let are_latin = first.count_ones() as usize == length
        && rows.numbers.iter().all(|word| digit_set(word) == first);
    let are_small = rows
        .numbers
        .iter()
        .all(|word| u32::from(digit_set(word)) >> length <= 1);
    let are_likely = are_latin || are_small && has_leading_zero && length > 2;

    let height = wanted.of_order(words).cells() / words;
    let fits_plainly = rows.places.len().is_multiple_of(height);
    let is_plain_block = rows.blocks().all(|block| block.len() == words);
    match (are_likely, fits_plainly) {
        (false, _) => Ok(false),
        (true, false) => Ok(true),
        _ if has_leading_zero || are_latin && !is_plain_block => Ok(true),
        _ if is_plain_block && (!are_latin || rows.blocks().nth(1).is_some()) => {
            Ok(false)
        }
        _ => Err(whole_or_row(rows, whole, wanted.of_order(words))),
    }
}

/// The order of a square or a cube that has `cells` cells, if that order is 2 or more.
fn order_of(cells: usize, wanted: Expected) -> Option<usize> {
    let mut orders = (2..).take_while(|&order| wanted.of_order(order).cells() <= cells);
    orders.find(|&order| wanted.of_order(order).cells() == cells)
}

/// The shape of the grids, if each row is a whole one.
pub fn shape_of_each_row(
    rows: &NumberRows,
    length: usize,
    wanted: Expected,
) -> Result<Option<Shape>> {
    let Some(flat) = order_of(length, wanted).map(|order| wanted.of_order(order)) else {
        return Ok(None);
    };
    let height = rows.places.len();
    if height == 1 {
        return Ok(Some(flat));
    }

    let plain = wanted.of_order(length);
    let fits_plainly = rows.numbers.len().is_multiple_of(plain.cells());
    let has_plain_blocks = rows.blocks().nth(1).is_some()
        && rows.blocks().all(|block| block.len() == length);
    if fits_plainly && (has_plain_blocks || are_balanced(&rows.numbers, plain)) {
        return Ok(None);
    }

    // Rows of four are nearly always rows, whatever they hold.
    let is_likelier_plain = length == 4 && fits_plainly;
    // A majority is enough, as a list may be read in order to find its faulty grids.
    let grids = rows.numbers.chunks(flat.cells());
    // The empty rows of a sparse square are balanced too, but are no sign of a list.
    let is_even_row = |row: &[i64]| fits_plainly && row.iter().all(|&it| it == row[0]);
    let balanced = grids
        .filter(|grid| are_balanced(grid, flat) && !is_even_row(grid))
        .count();
    if 2 * balanced > height && !is_likelier_plain {
        return Ok(Some(flat));
    }
    if is_likelier_plain || rows.numbers.len() == plain.cells() {
        return Ok(None);
    }
    // With nearly enough rows for a plain grid, the caller reports the missing ones.
    if !fits_plainly && height + 2 >= length {
        return Ok(None);
    }
    Err(whole_or_row(rows, flat, plain))
}

/// Whether, in each grid of this shape, all rows and columns have the same sum. That
/// holds for Latin and for magic squares and cubes.
pub fn are_balanced(numbers: &[i64], shape: Shape) -> bool {
    let order = shape.width();
    numbers.chunks(shape.cells()).all(|grid| {
        let wanted: i128 = grid[..order].iter().map(|&number| i128::from(number)).sum();
        grid.chunks(order * order).all(|plane| {
            let sum = |first: usize, step: usize| -> i128 {
                (0..order).map(|index| i128::from(plane[first + index * step])).sum()
            };
            (0..order)
                .all(|line| sum(line * order, 1) == wanted && sum(line, order) == wanted)
        })
    })
}

fn whole_or_row(rows: &NumberRows, whole: Shape, plain: Shape) -> Fault {
    let readings = [whole.singular(), format!("a row of {}", plain.singular())];
    let hint = "write each row on a line of its own, with spaces between the cells and \
                an empty line after each grid";
    let fault = two_readings("each line", [&readings[0], &readings[1]], hint);
    fault.at(rows.places[0].line.clone(), "this one, for example")
}
