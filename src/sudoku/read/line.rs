//! Tells what one line of a sudoku file is, and splits it into cells.

use std::ops::Range;

use crate::fault::Fault;
use crate::text::{Field, Header, is_space};
use crate::words::counted;

/// A cell as written. What a zero or a letter means depends on the rest of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Blank,
    Number(u16),
    /// From 0 for A.
    Letter(u16),
}

pub type Cell = (Symbol, Range<usize>);

pub struct Row {
    pub cells: Vec<Cell>,
    pub range: Range<usize>,
    pub is_only_separators: bool,
}

impl Row {
    fn numbers(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().filter_map(|&(symbol, _)| match symbol {
            Symbol::Blank | Symbol::Number(0) => None,
            Symbol::Number(number) => Some(number.into()),
            Symbol::Letter(letter) => Some(usize::from(letter) + 10),
        })
    }

    /// Whether this could be a small puzzle on one line, such as the 16 cells of a 4 x 4.
    pub fn could_be_whole(&self) -> bool {
        let side = self.cells.len().isqrt();
        side >= 4
            && side * side == self.cells.len()
            && self.numbers().all(|number| number <= side)
    }

    /// Whether some value comes twice.
    pub fn repeats(&self) -> bool {
        let mut seen = std::collections::HashSet::new();
        !self.numbers().all(|number| seen.insert(number))
    }
}

pub enum Line {
    /// Empty, a comment, or a rule between rows.
    Nothing,
    Title,
    Section {
        is_puzzle: bool,
    },
    Header(Header),
    Whole(Vec<Cell>),
    Row(Row),
    Bad(Fault),
}

/// No row of single characters is longer than this, so a longer run is a puzzle on one
/// line.
const LONGEST_ROW: usize = 35;

/// Whether a character draws the lines of a grid.
fn is_ruling(c: char) -> bool {
    matches!(c, '|' | '!' | '+' | '"') || ('─'..='╿').contains(&c)
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';')
}

fn character(c: char) -> Option<Symbol> {
    match c {
        '.' | '_' | '*' | 'x' | 'X' | '·' | '?' => Some(Symbol::Blank),
        '0'..='9' => Some(Symbol::Number(c as u16 - u16::from(b'0'))),
        'A'..='Z' | 'a'..='z' => Some(Symbol::Letter(
            c.to_ascii_uppercase() as u16 - u16::from(b'A'),
        )),
        _ => None,
    }
}

fn symbol(word: Field) -> Option<Symbol> {
    let mut characters = word.text.chars().map(character);
    match (characters.next(), word.text.len()) {
        (Some(single), 1) => single,
        _ if word.is_digits() => {
            Some(Symbol::Number(word.text.parse().unwrap_or(u16::MAX)))
        }
        (None | Some(Some(Symbol::Blank)), _) => characters
            .all(|next| next == Some(Symbol::Blank))
            .then_some(Symbol::Blank),
        _ => None,
    }
}

fn cells<'a>(words: impl Iterator<Item = Field<'a>>) -> Result<Vec<Cell>, Fault> {
    words
        .map(|word| Ok((symbol(word).ok_or_else(|| not_a_cell(word))?, word.range())))
        .collect()
}

fn not_a_cell(word: Field) -> Fault {
    let hint = "a cell is a number, or one of . 0 _ * x for a blank";
    Fault::text(format!("{} is not a sudoku cell", word.quoted()), hint)
        .at(word.range(), "here")
}

pub fn classify(whole: Field, header: Option<&Header>) -> Line {
    if let Some(cells) = plain_nine(whole) {
        return Line::Whole(cells);
    }
    let line = whole.without_comment();
    let text = line.trimmed().text;
    if let Some(name) = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .filter(|name| name.starts_with(char::is_alphabetic))
    {
        let is_progress = ["state", "pencilmarks", "colours", "colors", "solution"]
            .contains(&name.to_lowercase().as_str());
        return Line::Section { is_puzzle: !is_progress };
    }
    if text.is_empty() || text.starts_with("//") || line.is_rule() || line.is_fence() {
        return Line::Nothing;
    }
    let classified = match Header::read(line) {
        Ok(Some(header)) => return Line::Header(header),
        Ok(None) => one_line(line).unwrap_or_else(|| row(line, header)),
        Err(fault) => Err(fault),
    };
    classified.unwrap_or_else(Line::Bad)
}

/// The common case, kept quick: exactly 81 digits and dots.
fn plain_nine(line: Field) -> Option<Vec<Cell>> {
    let bytes = line.text.as_bytes();
    let cell = |(index, &byte): (usize, &u8)| {
        let symbol = if byte == b'.' {
            Symbol::Blank
        } else {
            Symbol::Number(u16::from(byte - b'0'))
        };
        (symbol, line.start + index..line.start + index + 1)
    };
    (bytes.len() == 81 && bytes.iter().all(|byte| matches!(byte, b'.' | b'0'..=b'9')))
        .then(|| bytes.iter().enumerate().map(cell).collect())
}

/// A puzzle in one run of characters. A name may stand before it, and anything after it.
fn one_line(line: Field) -> Option<Result<Line, Fault>> {
    let is_cell_like = |word: &Field| {
        word.text
            .chars()
            .filter(|c| !c.is_alphabetic() || c.is_uppercase() || *c == 'x')
            .count()
            > LONGEST_ROW
    };
    let run = line
        .split(|c| is_space(c) || matches!(c, ',' | ';' | ':' | '|' | '"'))
        .find(is_cell_like)?;
    let length = run.text.chars().count();
    // What touches the 81st character may be a rating, or the solution.
    let tail = run
        .characters()
        .nth(81)
        .map_or("", |first| &run.text[first.start - run.start..]);
    let taken = match length {
        36 | 49 | 64 | 81 | 100 | 144 | 225 | 256 | 400 | 625 => length,
        _ if length == 162 || is_rating(tail) => 81,
        _ => {
            let message = format!(
                "this line has {}, which is no whole puzzle",
                counted(length, "cell")
            );
            let hint = "a 9 x 9 puzzle on one line has 81; \
                put a space before anything that follows it";
            return Some(Err(Fault::text(message, hint).at(run.range(), "here")));
        }
    };
    Some(cells(run.characters().take(taken)).map(Line::Whole))
}

/// Whether a text is a rating of difficulty, such as `7.2` or `ED=9.0`.
fn is_rating(text: &str) -> bool {
    if text.contains(['=', '/', '(']) {
        return true;
    }
    let has_inner_point =
        text.contains('.') && !text.starts_with('.') && !text.ends_with('.');
    has_inner_point
        && text.len() > 2
        && text.parse::<f32>().is_ok_and(|rating| rating < 13.0)
}

fn row(line: Field, header: Option<&Header>) -> Result<Line, Fault> {
    let words: Vec<Field> = line
        .split(|c| is_space(c) || is_ruling(c) || is_separator(c))
        .filter(|word| !word.text.is_empty())
        .collect();
    if is_title(&words) {
        return Ok(Line::Title);
    }
    if words.len() == 9 && words.iter().all(|word| word.text.len() == 9) {
        return cells(words.iter().flat_map(|word| word.characters())).map(Line::Whole);
    }

    // A few long words, as in `53. .7. ...`, have a cell to each character.
    let longest = words.iter().map(|word| word.text.chars().count()).max().unwrap_or(0);
    let is_compact = longest > 1 && (words.len() <= 3 || words.len() <= 5 && longest > 2);
    let fields = delimited_cells(line, &words);
    let cells = if !fields.is_empty() {
        cells(fields.into_iter())?
    } else if is_compact {
        cells(words.iter().flat_map(|word| word.characters()))?
    } else {
        cells(words.iter().copied())?
    };

    let range = line.trimmed().range();
    Ok(match header {
        _ if cells.is_empty() => Line::Nothing,
        Some(header) if header.cells() == cells.len() => Line::Whole(cells),
        _ => Line::Row(Row { cells, range, is_only_separators: words.is_empty() }),
    })
}

/// The fields of a row in which an empty field is a blank. Empty for any other row.
fn delimited_cells<'a>(line: Field<'a>, words: &[Field]) -> Vec<Field<'a>> {
    let split = |at: fn(char) -> bool| -> Vec<Field> {
        let tidied = |field: Field<'a>| {
            let text = field.text.trim_matches(|c| is_space(c) || is_ruling(c));
            field.part(text).without_decimals()
        };
        line.split(at).map(tidied).collect()
    };
    let fields = if line.text.contains(is_separator) {
        split(is_separator)
    } else if line.text.contains('\t') && !line.text.contains(['|', '.']) {
        split(|c| c == '\t')
    } else {
        barred_cells(line)
    };

    // Where blanks are written out, or a field is more than a cell, empty fields only
    // pad.
    let is_blank =
        |word: &Field| matches!(symbol(*word), Some(Symbol::Blank | Symbol::Number(0)));
    let is_several =
        |field: &Field| field.text.contains(is_space) || field.text.len() > 5;
    let is_padded = words.iter().any(is_blank) || fields.iter().any(is_several);
    if is_padded || fields.len() < 3 && words.len() != 2 {
        return Vec::new();
    }
    fields
}

/// The fields of a row that has a bar round every cell. Empty for any other row.
fn barred_cells(line: Field<'_>) -> Vec<Field<'_>> {
    let is_bar = |c: char| matches!(c, '|' | '│');
    let line = line.trimmed();
    if !line.text.starts_with(is_bar) {
        return Vec::new();
    }

    let fields: Vec<Field> = line
        .split(is_bar)
        .filter(|field| !field.text.is_empty())
        .map(Field::trimmed)
        .collect();
    if fields.len() < 4 || fields.iter().any(|field| field.text.len() >= 3) {
        return Vec::new();
    }
    fields
}

/// Whether a line is prose, and not a damaged row or a row whose letters are values.
fn is_title(words: &[Field]) -> bool {
    let characters = || words.iter().flat_map(|word| word.text.chars());
    let width = characters().count();
    let letters = characters()
        .filter(|c| c.is_alphabetic() && !matches!(c, 'x' | 'X'))
        .count();

    let fits = |c: char| match character(c) {
        Some(Symbol::Letter(letter)) => usize::from(letter) < width,
        other => other.is_some(),
    };
    let mixes_case = characters().any(|c| c.is_lowercase() && c != 'x')
        && characters().any(char::is_uppercase);
    let even = words.iter().all(|word| word.text.len() == words[0].text.len());
    let is_lettered_row = (10..=LONGEST_ROW).contains(&width)
        && characters().all(fits)
        && !mixes_case
        && even;

    // As when `o` is typed for each blank.
    let first_letter = characters().find(|c| c.is_alphabetic());
    let repeats_one_letter = width >= 4
        && characters()
            .filter(|c| c.is_alphabetic())
            .all(|c| Some(c) == first_letter);

    let numbers = words.iter().filter(|word| word.is_digits()).count();
    let is_damaged_row = numbers >= 3
        && words.iter().filter(|&&word| symbol(word).is_none()).count() == 1
        && words.iter().all(|word| !word.is_digits() || word.text.len() < 4);

    (letters >= 3 || letters > 0 && 2 * letters >= width)
        && !is_lettered_row
        && !is_damaged_row
        && !repeats_one_letter
}
