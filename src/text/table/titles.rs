//! Passes over the titles above a table's header.

use super::rows::{SEPARATORS, is_blank};
use crate::fault::Result;
use crate::text::fields::Field;
use crate::text::layout::two_readings;

/// With more lines of one field, the text is a table of one column.
const MOST_TITLES: usize = 10;

/// The text from its header on. A title has one field, above rows that all have more.
pub fn below_titles(text: Field) -> Result<Field> {
    let mut lines = text.lines().filter(|&line| filled(line) > 0);
    let mut last_title = None;
    let header = loop {
        match lines.next() {
            Some(line) if is_title(line) => last_title = Some(line),
            Some(line) => break line,
            None => return Ok(text),
        }
    };
    let Some(title) = last_title else {
        return Ok(text);
    };

    let above = text.part(&text.text[..header.start - text.start]);
    let mut rows = lines.filter(|line| !line.is_fence()).take(MOST_TITLES).peekable();
    let has_names = filled(header) > 1 && !header.words().all(Field::is_digits);
    let is_table = rows.peek().is_some() && rows.all(|row| fields(row).count() > 1);
    if !has_names || !is_table || above.lines().count() > 2 * MOST_TITLES {
        return Ok(text);
    }

    // In one column of CSV, a comma would be in quotes, but a semicolon need not be.
    let stands_apart = above.text[title.range().end - text.start..].len() > 2
        || above.text.ends_with("\n\n")
        || title.is_fence()
        || fields(title).count() > 1;
    if !stands_apart && filled(header) == 2 && header.text.contains(';') {
        let readings = ["a title", "the header of a single column"];
        let hint = "put an empty line after a title, or quotes round the fields below";
        let fault = two_readings("this line", readings, hint);
        return Err(fault.at(title.range(), "this line"));
    }

    let body = &text.text[above.text.len()..];
    Ok(text.part(body.trim_end().strip_suffix("```").unwrap_or(body)))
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
