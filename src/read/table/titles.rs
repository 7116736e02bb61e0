//! Passes over the titles above a table's header, and refuses where one could be the header.

use super::names::field_name;
use super::numbering::Numbering;
use super::rows::{SEPARATORS, is_blank};
use crate::base::fault::Result;
use crate::read::fields::Field;

/// With more lines of one field, the text is a table of one column.
const MOST_TITLES: usize = 10;

/// What stands between the fences of a block of code in Markdown, if there is one near the
/// start, under nothing but titles.
pub fn inside_fences(text: Field<'_>) -> Field<'_> {
    let mut start = text
        .lines()
        .take(2 * MOST_TITLES)
        .take_while(|&line| filled(line) < 2);
    let Some(fence) = start.find(|line| line.is_fence()) else {
        return text;
    };
    let inside = &text.text[fence.range().end - text.start..];
    inside
        .trim_end()
        .strip_suffix("```")
        .map_or(text, |inside| text.part(inside))
}

/// The text from its header on.
pub fn from_header<'a>(text: Field<'a>, numbering: Numbering) -> Result<Field<'a>> {
    let body = below_titles(text, numbering)?;
    let lines = body.lines().filter(|&line| filled(line) > 0 && !line.is_rule());
    let lines: Vec<Field> = lines.take(2 * MOST_TITLES).collect();
    match rival_of_first(&lines, body) {
        Some(rival) => Err(numbering.unclear_header([lines[0], rival])),
        None => Ok(body),
    }
}

/// A title has one field, above rows that all have more.
fn below_titles<'a>(text: Field<'a>, numbering: Numbering) -> Result<Field<'a>> {
    let mut lines = text.lines().filter(|&line| filled(line) > 0);
    // In a table of two columns, only the gap under it tells a padded title from a header.
    let stands_alone = |line: Field| {
        let mut below = text.part(&text.text[line.start - text.start..]).lines().skip(1);
        filled(line) == 1
            && line.text.ends_with(SEPARATORS)
            && !line.text.starts_with(SEPARATORS)
            && below.next().is_some_and(|next| filled(next) == 0)
    };
    let mut titles = Vec::new();
    let header = loop {
        match lines.next() {
            Some(line)
                if (is_title(line) || stands_alone(line))
                    && titles.len() < 2 * MOST_TITLES =>
            {
                titles.push(line)
            }
            Some(line) => break line,
            None => return Ok(text),
        }
    };
    let Some(&title) = titles.last() else {
        return Ok(text);
    };

    let rows: Vec<Field> = lines.take(MOST_TITLES).collect();
    let has_names = filled(header) > 1 && !header.words().all(Field::is_digits);
    let divided_rows = rows.iter().filter(|&&row| fields(row).count() > 1).count();
    let is_table = 2 * divided_rows > rows.len();
    if !has_names || !is_table {
        return Ok(text);
    }

    let stands_apart = is_gap_between(title, header, text);
    if fields(title).count() > 1 {
        // It is as wide as a header, which may name only one column.
        let is_like_the_rows =
            columns(header, &rows).any(|(name, numbers)| numbers && is_number(name));
        if is_like_the_rows && !stands_apart {
            return Err(numbering.unclear_header([title, header]));
        }
    } else if could_be_one_field(header, stands_apart || title.text.starts_with('#'))
        && !names_numbers(header, &rows)
    {
        return Err(numbering.unclear_header([titles[0], header]));
    }

    Ok(text.part(&text.text[header.start - text.start..]))
}

/// Whether a line may be a row of a table of one column, such as `Delft, Netherlands`.
fn could_be_one_field(line: Field, is_under_a_clear_title: bool) -> bool {
    let is_prose = fields(line).count() == line.text.split(", ").count();
    !line.text.contains(['\t', '|', '"']) && (is_prose || !is_under_a_clear_title)
}

/// The row that may be the real header, if the first line may be a title in several fields,
/// or a title above one column.
fn rival_of_first<'a>(lines: &[Field<'a>], text: Field) -> Option<Field<'a>> {
    let [first, later @ ..] = lines else {
        return None;
    };
    let heading = |field: Field<'a>| field.text.trim_matches('"');
    // What gridlang writes has the names of its fields for a header.
    if fields(*first).all(|it| field_name(heading(it), 0) == it.text) {
        return None;
    }

    let is_remark = |line: &&Field| line.text.starts_with("# ") && filled(**line) == 1;
    if is_remark(&first) {
        return later.iter().find(|line| !is_remark(line)).copied();
    }

    let width = later.iter().map(|&line| filled(line)).max()?;
    let index = later.iter().position(|&line| filled(line) == width)?;
    let (rival, rows) = (later[index], &later[index + 1..]);
    let heads_a_row = rows.first().is_some_and(|&row| fields(row).count() >= width);
    if !heads_a_row || fields(rival).any(is_number) {
        return None;
    }
    let stands_apart = is_gap_between(lines[index], rival, text);
    if stands_apart
        && !is_gap_between(rival, rows[0], text)
        && (index == 0 || filled(*first) < width)
    {
        return Some(rival);
    }
    let could_be_subtitle = |&line: &Field| filled(line) <= (width / 2).max(1);
    if width == 1 || !later[..index].iter().all(could_be_subtitle) {
        return None;
    }

    let has_gap = |skipped: usize| {
        let pairs = fields(*first)
            .zip(fields(rival))
            .filter(|&(_, below)| !is_blank(below));
        pairs.skip(skipped).any(|(above, _)| is_blank(above))
    };
    let has_year = first
        .text
        .split(|c: char| !c.is_ascii_digit())
        .any(|it| it.len() == 4);
    // An empty corner is usual above the numbers of rows.
    let is_like_a_title =
        has_gap(1) || has_year && !rival.text.contains(char::is_numeric);
    let could_be_a_title = has_gap(0)
        || first.text.contains(char::is_numeric)
        || first.text.contains(", ") && !rival.text.contains(", ");
    (is_like_a_title || could_be_a_title && names_numbers(rival, rows)).then_some(rival)
}

/// Whether an empty row stands between two lines of a text.
fn is_gap_between(upper: Field, lower: Field, text: Field) -> bool {
    let between = &text.text[upper.range().end - text.start..lower.start - text.start];
    text.part(between).lines().skip(1).any(|line| filled(line) == 0)
}

/// Each field of a line, and whether the rows have numbers and nothing else under it.
fn columns<'a>(
    line: Field<'a>,
    rows: &[Field],
) -> impl Iterator<Item = (Field<'a>, bool)> {
    let mut has_numbers = vec![None; fields(line).count()];
    for &row in rows.iter().filter(|row| !row.is_rule()) {
        for (so_far, field) in has_numbers.iter_mut().zip(fields(row)) {
            if !is_blank(field) {
                *so_far = Some(so_far.unwrap_or(true) && is_number(field));
            }
        }
    }
    fields(line).zip(has_numbers.into_iter().map(|it| it == Some(true)))
}

/// Whether a word of the line stands above a column of numbers, as only a heading does.
fn names_numbers(line: Field, rows: &[Field]) -> bool {
    let is_word =
        |field: Field| !is_blank(field) && !field.text.contains(char::is_numeric);
    columns(line, rows).any(|(name, has_numbers)| has_numbers && is_word(name))
}

/// A date counts too.
fn is_number(field: Field) -> bool {
    field.text.contains(char::is_numeric) && !field.text.contains(char::is_alphabetic)
}

/// The fields of a line, at whichever separators stand outside quotes.
fn fields(line: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let mut is_quoted = false;
    let ends_field = move |c| {
        is_quoted ^= c == '"';
        !is_quoted && SEPARATORS.contains(&c)
    };
    line.text
        .split(ends_field)
        .map(move |field| line.part(field).trimmed())
}

fn filled(line: Field) -> usize {
    fields(line).filter(|&field| !is_blank(field)).count()
}

fn is_title(line: Field) -> bool {
    let count = fields(line).count();
    // A header too may leave a name out, but hardly all except one of several.
    let is_padded = count > 3 || count == 3 && !line.text.starts_with(SEPARATORS);
    let has_open_quote = line.text.matches('"').count() % 2 == 1;
    filled(line) == 1 && !has_open_quote && (count == 1 || is_padded)
}
