//! Finds a table's header.
//!
//! The header is the first line that does not have the form of a title. The text is
//! refused if any line above that one could be the header too.

use super::names::field_name;
use super::numbering::Numbering;
use super::rows::{SEPARATORS, is_blank};
use crate::base::fault::Result;
use crate::read::fields::Field;

/// How many lines at the top of a text are looked at.
const OPENING_LINES: usize = 30;

/// What stands between the fences of a block of code in Markdown, if there is one near
/// the start, under nothing but titles.
pub fn inside_fences(text: Field<'_>) -> Field<'_> {
    let mut start = text.lines().take(OPENING_LINES).take_while(|&line| filled(line) < 2);
    let Some(fence) = start.find(|line| line.is_fence()) else {
        return text;
    };
    let inside = &text.text[fence.range().end - text.start..];
    inside
        .trim_end()
        .strip_suffix("```")
        .map_or(text, |inside| text.part(inside))
}

/// A line with something in it, and how it is set off from the next.
#[derive(Clone, Copy)]
struct OpeningLine<'a> {
    text: Field<'a>,
    /// Whether the line is a `#` remark, or one cell merged across several columns.
    is_marked: bool,
    has_gap_below: bool,
}

/// The text from its header on.
pub fn from_header<'a>(text: Field<'a>, numbering: Numbering) -> Result<Field<'a>> {
    let lines = opening_lines(text, numbering);
    let is_header =
        |&index: &usize| !has_form_of_title(lines[index], &lines[index + 1..]);
    let index = (0..lines.len()).find(is_header).unwrap_or(0);
    let (titles @ [first, ..], [header, rows @ ..]) = lines.split_at(index) else {
        return Ok(text);
    };

    if !is_beyond_doubt(titles, header.text, rows) {
        return Err(numbering.unclear_header([first.text, header.text]));
    }
    Ok(text.part(&text.text[header.text.start - text.start..]))
}

fn opening_lines<'a>(text: Field<'a>, numbering: Numbering) -> Vec<OpeningLine<'a>> {
    let mut lines: Vec<OpeningLine> = Vec::new();
    for text in text.lines().filter(|line| !line.is_rule()) {
        if lines.len() == OPENING_LINES {
            break;
        }
        if filled(text) > 0 {
            let is_merged =
                numbering.sheet.is_some_and(|it| it.spans_columns(text.range()));
            let is_marked =
                filled(text) == 1 && (is_merged || text.text.starts_with("# "));
            lines.push(OpeningLine { text, is_marked, has_gap_below: false });
        } else if let Some(above) = lines.last_mut() {
            above.has_gap_below = true;
        }
    }
    lines
}

/// Whether a line is set off from those below it, or does not name their columns.
fn has_form_of_title(line: OpeningLine, below: &[OpeningLine]) -> bool {
    let text = line.text;
    let has_open_quote = text.text.matches('"').count() % 2 == 1;
    let widest = below.iter().map(|it| filled(it.text)).max();
    let Some(index) = below.iter().position(|it| Some(filled(it.text)) == widest) else {
        return false;
    };
    let (full, rows) = (below[index].text, &below[index + 1..]);

    let divided = below.iter().filter(|it| fields(it.text).count() > 1).count();
    if fields(text).count() == 1 && 2 * divided > below.len() {
        return !has_open_quote;
    }
    // A header that gridlang wrote consists of valid field names.
    let is_own =
        fields(text).all(|it| field_name(it.text.trim_matches('"'), 0) == it.text);
    // The fullest line below is no header if it holds a number, or is the last.
    let heads_data = filled(text) > 1 && (rows.is_empty() || fields(full).any(is_number));
    if has_open_quote || is_own || heads_data {
        return false;
    }

    let is_set_off = line.is_marked && below.iter().any(|it| !it.is_marked)
        || line.has_gap_below && !below[0].has_gap_below;
    let is_unnamed: Vec<bool> = fields(text)
        .zip(fields(full))
        .filter(|&(_, under)| !is_blank(under))
        .map(|(name, _)| is_blank(name))
        .collect();
    // An empty corner is usual above the numbers of rows.
    let leaves_out_a_name = is_unnamed.iter().skip(1).any(|&it| it);
    is_set_off
        || leaves_out_a_name
        || widest > Some(1) && reads_as_title(text, full, rows)
}

/// Whether a line as wide as the table has a date, a number or prose in it, above a line
/// that would make a better header.
fn reads_as_title(line: Field, next: Field, rows: &[OpeningLine]) -> bool {
    let mut numbers = line.text.split(|c: char| !c.is_ascii_digit());
    if numbers.any(|it| it.len() == 4) && !next.text.contains(char::is_numeric) {
        return true;
    }
    let is_odd_for_a_header = fields(line).any(is_blank)
        || line.text.contains(char::is_numeric)
        || line.text.contains(", ") && !next.text.contains(", ");
    is_odd_for_a_header && names_numbers(next, rows)
}

/// Whether a line must be the header, and no line above it can be.
fn is_beyond_doubt(titles: &[OpeningLine], header: Field, rows: &[OpeningLine]) -> bool {
    let has_one_entry = |title: &OpeningLine| filled(title.text) == 1;
    if !titles.iter().all(has_one_entry) || filled(header) < 2 {
        return false;
    }

    let title = titles[titles.len() - 1];
    let is_set_off = title.is_marked || title.has_gap_below;
    match fields(title.text).count() {
        // The title may be the header of one column, with rows such as `Delft, NL`.
        1 => {
            let is_prose = fields(header).count() == header.text.split(", ").count();
            let is_divided =
                header.text.contains(['\t', '|', '"']) || is_set_off && !is_prose;
            is_divided && !header.words().all(Field::is_digits)
                || names_numbers(header, rows)
        }
        // The title may be a header that names only one of two columns.
        2 => is_set_off,
        _ => is_set_off || names_numbers(header, rows),
    }
}

/// Whether a word of the line stands above a column of numbers, as only a heading does.
fn names_numbers(line: Field, rows: &[OpeningLine]) -> bool {
    let mut has_numbers = vec![None; fields(line).count()];
    for row in rows {
        for (so_far, field) in has_numbers.iter_mut().zip(fields(row.text)) {
            if !is_blank(field) {
                *so_far = Some(so_far.unwrap_or(true) && is_number(field));
            }
        }
    }
    let is_word =
        |field: Field| !is_blank(field) && !field.text.contains(char::is_numeric);
    let mut columns = fields(line).zip(has_numbers);
    columns.any(|(name, has_numbers)| has_numbers == Some(true) && is_word(name))
}

/// Whether a field has digits and no letters, as a number or a date does.
fn is_number(field: Field) -> bool {
    field.text.contains(char::is_numeric) && !field.text.contains(char::is_alphabetic)
}

/// The fields of a line, at whichever separators stand outside quotes.
fn fields(line: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    line.split_outside_quotes(&SEPARATORS).map(Field::trimmed)
}

/// How many fields of a line are not blank.
fn filled(line: Field) -> usize {
    fields(line).filter(|&field| !is_blank(field)).count()
}
