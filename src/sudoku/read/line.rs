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

/// No row of single characters is longer than this, so a longer run is a puzzle on one line.
const LONGEST_ROW: usize = 35;

fn is_ruling(c: char) -> bool {
    matches!(c, '|' | '!' | '+' | '"') || ('─'..='╿').contains(&c)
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
    let sorted = match Header::read(line) {
        Ok(Some(header)) => return Line::Header(header),
        Ok(None) => one_line(line).unwrap_or_else(|| row(line, header)),
        Err(fault) => Err(fault),
    };
    sorted.unwrap_or_else(Line::Bad)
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
    // What touches the 81st character is a rating, such as `7.2` or `ED=9.0`, or the solution.
    let is_rating = |rest: &str| {
        rest.contains(['=', '/', '('])
            || rest.contains('.')
                && rest.parse::<f32>().is_ok_and(|rating| rating < 13.0)
                && rest.len() > 2
                && !rest.starts_with('.')
                && !rest.ends_with('.')
    };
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
            let hint = "a 9 x 9 puzzle on one line has 81; put a space before anything that follows it";
            return Some(Err(Fault::text(message, hint).at(run.range(), "here")));
        }
    };
    Some(cells(run.characters().take(taken)).map(Line::Whole))
}

fn row(line: Field, header: Option<&Header>) -> Result<Line, Fault> {
    let is_separator = |c: char| matches!(c, ',' | ';');
    let words: Vec<Field> = line
        .split(|c| is_space(c) || is_ruling(c) || is_separator(c))
        .filter(|word| !word.text.is_empty())
        .collect();
    if is_title(&words) {
        return Ok(Line::Title);
    }
    let range = line.trimmed().range();
    let fields = |at: fn(char) -> bool| -> Vec<Field> {
        line.split(at)
            .map(|field| {
                field
                    .part(field.text.trim_matches(|c| is_space(c) || is_ruling(c)))
                    .without_decimals()
            })
            .collect()
    };
    // Between commas, and between tabs that stand alone, an empty field is a blank.
    let mut delimited = match line.text.contains(is_separator) {
        true => fields(|c| matches!(c, ',' | ';')),
        false if line.text.contains('\t') && !line.text.contains(['|', '.']) => {
            fields(|c| c == '\t')
        }
        false => Vec::new(),
    };
    // A table with a bar after every cell may leave its blanks empty too.
    let barred = || {
        line.trimmed()
            .split(|c| matches!(c, '|' | '│'))
            .filter(|field| !field.text.is_empty())
            .map(Field::trimmed)
    };
    if delimited.is_empty()
        && line.trimmed().text.starts_with(['|', '│'])
        && barred().count() >= 4
        && barred().all(|field| field.text.len() < 3)
    {
        delimited = barred().collect();
    }
    let is_blank = |word: &Field| {
        symbol(*word)
            .is_some_and(|symbol| matches!(symbol, Symbol::Blank | Symbol::Number(0)))
    };
    let is_padding = words.iter().any(is_blank)
        || delimited
            .iter()
            .any(|field| field.text.contains(is_space) || field.text.len() > 5);
    if is_padding || delimited.len() < 3 && words.len() != 2 {
        delimited.clear();
    }
    if words.len() == 9 && words.iter().all(|word| word.text.len() == 9) {
        return cells(words.iter().flat_map(|word| word.characters())).map(Line::Whole);
    }
    let longest = words.iter().map(|word| word.text.chars().count()).max().unwrap_or(0);
    let is_compact = longest > 1 && (words.len() <= 3 || words.len() <= 5 && longest > 2);
    let cells = match (delimited.is_empty(), is_compact) {
        (false, _) => cells(delimited.into_iter())?,
        (true, true) => cells(words.iter().flat_map(|word| word.characters()))?,
        (true, false) => cells(words.iter().copied())?,
    };
    Ok(match header {
        _ if cells.is_empty() => Line::Nothing,
        Some(header) if header.cells() == cells.len() => Line::Whole(cells),
        _ => Line::Row(Row { cells, range, is_only_separators: words.is_empty() }),
    })
}

/// Words, as opposed to a row of a large grid whose letters are values.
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
