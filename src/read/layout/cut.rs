//! Cuts one line into cells, at whichever separator it uses.

use super::numerals::is_grouped;
use crate::read::fields::{CELL_END, Field, are_digits, is_bar, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Space,
    Tab,
    Bar,
    Comma,
    Semicolon,
    /// `CELL_END`, which stands for the tags of a table or the like.
    Markup,
}

/// The cells of a line. An empty field is a cell too, but an empty line has no cells.
pub fn cut(line: Field<'_>) -> (Vec<Field<'_>>, Separator) {
    let separator = separator_of(line.text);
    let fields: Vec<Field> = match separator {
        Separator::Markup => {
            let cells = line.split(|c| c == CELL_END).map(Field::trimmed);
            return (cells.collect(), separator);
        }
        Separator::Space if is_plain(line.text) => {
            let numbers = line.text.split_ascii_whitespace();
            return (numbers.map(|number| line.part(number)).collect(), separator);
        }
        Separator::Space => return (words(line).collect(), separator),
        Separator::Comma if has_commas_within_numbers(line) => {
            let numbers = line.split(is_space).filter(|word| !word.text.is_empty());
            return (numbers.collect(), Separator::Space);
        }
        Separator::Comma | Separator::Semicolon => delimited_fields(line),
        Separator::Bar => inside_frame(line).split(is_bar).collect(),
        Separator::Tab => line.split(|c| c == '\t').collect(),
    };

    let mut cells = Vec::with_capacity(fields.len());
    let mut has_groups = false;
    for &field in &fields {
        let before = cells.len();
        push_cells(field, fields.len() == 1, separator, &mut cells);
        has_groups |= cells.len() > before + 1;
    }

    // Bars and tabs between groups of cells, as in `1 2 | 3 4`, only decorate.
    if has_groups && matches!(separator, Separator::Bar | Separator::Tab) {
        cells.retain(|cell| !cell.text.is_empty());
        return (cells, Separator::Space);
    }

    (cells, separator)
}

/// Whether a line has only digits, points, minus signs and spaces: the fast path.
fn is_plain(line: &str) -> bool {
    line.bytes()
        .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b' '))
}

fn separator_of(line: &str) -> Separator {
    if line.contains(CELL_END) {
        Separator::Markup
    } else if line.contains(';') {
        Separator::Semicolon
    } else if line.contains(',') || line.trim() == "\"\"" {
        Separator::Comma
    } else if line.contains(is_bar) {
        Separator::Bar
    } else if line.contains('\t') {
        Separator::Tab
    } else {
        Separator::Space
    }
}

/// Splits at the commas and semicolons that stand outside quotes.
fn delimited_fields(line: Field<'_>) -> Vec<Field<'_>> {
    let mut text = line.trimmed().text;
    // In `[1, 2],` the last comma separates rows, and ends no field.
    if let Some(row) = text.strip_suffix([',', ';'])
        && row.ends_with([']', '}', ')'])
    {
        text = row;
    }

    // A spreadsheet quotes a whole line that it has taken for one cell.
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = inside.filter(|inside| !inside.contains('"')).unwrap_or(text);
    line.part(text).split_outside_quotes(&[',', ';']).collect()
}

/// The line without the bars at its two ends.
fn inside_frame(line: Field<'_>) -> Field<'_> {
    let text = line.trimmed().text;
    let text = text.strip_prefix(is_bar).unwrap_or(text);
    line.part(text.strip_suffix(is_bar).unwrap_or(text))
}

fn push_cells<'a>(
    field: Field<'a>,
    is_whole_line: bool,
    separator: Separator,
    cells: &mut Vec<Field<'a>>,
) {
    let trimmed = field.trimmed();
    if trimmed.is_digits() || trimmed.text.is_empty() {
        return cells.push(trimmed);
    }

    let content = field.part(trimmed.text.trim_matches('"')).trimmed();
    let is_quoted = content.text.len() < trimmed.text.len();
    let is_one_number = !is_whole_line && separator != Separator::Bar && {
        let has_comma = content.text.contains(',') && !content.text.contains(is_space);
        is_quoted && has_comma || is_surely_grouped(content.text, is_quoted)
    };
    if is_one_number {
        return cells.push(content);
    }

    let before = cells.len();
    cells.extend(words(content));
    if cells.len() == before {
        cells.push(content.part(&content.text[..0]));
    }
}

/// Whether a text is one number with its digits in threes. `100 200` may as well be two.
fn is_surely_grouped(text: &str, is_quoted: bool) -> bool {
    let mut groups = text.split(|c: char| !c.is_ascii_digit()).filter(|g| !g.is_empty());
    is_grouped(text)
        && (is_quoted
            || groups.next().is_some_and(|first| first.len() < 3)
            || groups.any(|later| later.starts_with('0')))
}

/// Whether the line is like `1,000 2,000`.
fn has_commas_within_numbers(line: Field) -> bool {
    if !line.text.contains(' ') {
        return false;
    }
    let words = line.text.split(is_space).filter(|word| !word.is_empty());
    let is_number = |word: &str| is_grouped(word) || word.parse::<i64>().is_ok();
    words.clone().nth(1).is_some()
        && words.clone().all(is_number)
        && words.clone().any(|word| is_surely_grouped(word, false))
}

/// The words of a text, without brackets, quotes and the strokes of a drawn table.
fn words(text: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let is_ornament = |c: char| "[]{}()".contains(c) || ('─'..='╿').contains(&c);
    let pieces = text.words().flat_map(move |word| {
        // Accountants write a negative number as `(4)`, so those brackets are kept.
        let inside = word.text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let is_kept = inside.is_some_and(are_digits);
        word.split(move |c| !is_kept && is_ornament(c))
    });
    pieces
        .map(|word| word.part(word.text.trim_matches('\'')))
        .filter(|word| !matches!(word.text, "" | "+"))
}
