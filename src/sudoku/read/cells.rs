//! What a sudoku's cells look like, before it is known which alphabet they are from.

use std::ops::Range;

use crate::base::fault::{Result, fault};
use crate::read::layout::{Alphabet, Row, Separator, counts_up, whole_number};
use crate::read::{Field, is_space};

/// A cell as written. What a zero or a letter means depends on the rest of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Blank,
    Number(u16),
    /// The letter's index in the alphabet, with A as 0, and whether it is a capital.
    Letter(u8, bool),
}

pub type Cell = (Symbol, Range<usize>);

/// A smaller grid has no labels, and only a gap ends it, as a short row may be a size.
pub const SMALLEST_SIDE: usize = 4;

/// No row of single characters is longer, so a longer run is a puzzle on one line.
pub const LONGEST_ROW: usize = 35;

/// Whether a character is drawn between boxes, within a run of cells.
fn is_ruling(c: char) -> bool {
    matches!(c, '!' | '+')
}

pub fn character(c: char) -> Option<Symbol> {
    match c {
        '.' | '_' | '*' | '·' | '?' | '-' => Some(Symbol::Blank),
        '0'..='9' => Some(Symbol::Number(c as u16 - u16::from(b'0'))),
        'A'..='Z' => Some(Symbol::Letter(c as u8 - b'A', true)),
        'a'..='z' => Some(Symbol::Letter(c as u8 - b'a', false)),
        _ => None,
    }
}

fn is_blank_mark(c: char) -> bool {
    character(c) == Some(Symbol::Blank) || matches!(c, 'x' | 'X')
}

#[inline]
pub fn symbol(word: &str) -> Option<Symbol> {
    let mut characters = word.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => character(only),
        _ if word.chars().all(is_blank_mark) || matches!(word, "NA" | "NaN" | "nan") => {
            Some(Symbol::Blank)
        }
        _ => match whole_number(word)? {
            -1 => Some(Symbol::Blank),
            ..0 => None,
            number => Some(Symbol::Number(number.try_into().unwrap_or(u16::MAX))),
        },
    }
}

/// The word's value in the usual symbols: 1 to 9, and then A for 10.
pub fn usual_value(word: Field) -> Option<usize> {
    match symbol(word.text)? {
        Symbol::Blank => None,
        Symbol::Number(number) => Some(number.into()),
        Symbol::Letter(letter, _) => Some(usize::from(letter) + 10),
    }
}

/// Whether a word says outright that its cell is blank.
pub fn is_written_blank(word: Field) -> bool {
    !word.text.is_empty()
        && (word.text.chars().all(is_blank_mark)
            || matches!(symbol(word.text), Some(Symbol::Blank | Symbol::Number(0))))
}

#[inline]
pub fn cell(word: Field) -> Result<Cell> {
    let not_a_cell = || {
        fault!(BadText, "{} is not a sudoku cell", word.quoted();
            hint: "a cell is a number, or one of . 0 _ * x for a blank";
            at(word.range(), "here"))
    };
    Ok((symbol(word.text).ok_or_else(not_a_cell)?, word.range()))
}

/// Reads each word as a cell. `count` is the number of words, for the allocation.
pub fn cells<'a>(
    words: impl Iterator<Item = Field<'a>>,
    count: usize,
) -> Result<Vec<Cell>> {
    let mut cells = Vec::with_capacity(count);
    for word in words {
        cells.push(cell(word)?);
    }
    Ok(cells)
}

/// Gives each character a cell, in a row of a few long words such as `53. .7. ...`.
pub fn unpack_if_compact(row: &mut Row) {
    if row.cells().all(|cell| cell.text.len() < 2 && cell.text != "!") {
        return;
    }
    let has_ruling =
        |word: Field| word.text.contains(is_ruling) && !word.text.contains("e+");
    if row.words().any(has_ruling) && row.words().count() == row.len() {
        row.split_cells(is_ruling);
    }

    let longest = row.words().map(|word| word.text.chars().count()).max().unwrap_or(0);
    let is_few = match row.len() {
        ..=3 => longest > 1,
        4..=6 => longest > 2 && row.words().count() < 6,
        _ => false,
    };
    let is_word_for_each_row =
        row.len() > 4 && row.words().all(|word| word.text.len() == row.len());
    if (is_few || is_word_for_each_row) && !is_small_row_of_decimals(row) {
        row.unpack(|c| !is_ruling(c) && !is_space(c));
    }
}

/// Whether a row is like `1.0,,2.0,`, whose points are no blanks.
fn is_small_row_of_decimals(row: &Row) -> bool {
    let is_delimited = row.separator != Separator::Space;
    let is_number = |word: Field| {
        let (whole, decimals) = word.text.split_once('.').unwrap_or((word.text, ""));
        let has_point = word.text.contains('.') && whole_number(word.text).is_some();
        word.text.len() == 1
            || has_point && (is_delimited && whole.len() < 3 || decimals == "0")
    };
    row.len() > 3 && row.words().all(is_number)
}

#[derive(Default)]
pub struct SudokuAlphabet {
    /// Whether the grid is known to have letters for values. If not, a letter may be a
    /// label.
    pub has_letters: bool,
}

impl Alphabet for SudokuAlphabet {
    fn is_cell(&self, word: &str) -> bool {
        let is_in_run = |c: char| c.is_ascii_digit() || is_blank_mark(c) || is_ruling(c);
        let is_letter = matches!(symbol(word), Some(Symbol::Letter(..)));
        word.chars().all(is_in_run)
            || symbol(word).is_some() && (self.has_letters || !is_letter)
    }

    /// Claims a line whose letters can be values: of one case, and early in the alphabet.
    fn claims(&self, words: &[Field]) -> bool {
        let characters = || {
            words
                .iter()
                .flat_map(|word| word.text.chars())
                .filter(|&c| !is_ruling(c))
        };
        let width = characters().count();
        let fits = |c: char| match character(c) {
            Some(Symbol::Letter(letter, _)) => {
                usize::from(letter) < width || is_blank_mark(c)
            }
            other => other.is_some(),
        };
        let mixes_case = characters().any(|c| c.is_lowercase() && c != 'x')
            && characters().any(|c| c.is_uppercase() && c != 'X');

        // The words must be equally long, but for the first, which may be a label.
        let is_even = words[1..]
            .windows(2)
            .all(|pair| pair[0].text.len() == pair[1].text.len());
        let has_blank = characters().any(|c| matches!(c, '.' | '_'));
        let is_heading = width < 10 && counts_up(words.iter().copied(), Some(0));
        let is_long = width >= 9 || width >= 4 && has_blank && words.len() != 2;
        is_long && is_even && characters().all(fits) && !mixes_case && !is_heading
    }

    fn shortest_row(&self) -> usize {
        4
    }

    fn is_square(&self) -> bool {
        true
    }
}
