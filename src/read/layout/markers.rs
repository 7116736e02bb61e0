//! Strips row labels whose spelling tells them from cells: `3:`, `3)`, `3.`, `(3)`,
//! `[3,]`, `C:` and `Row 3`.

use crate::read::fields::{Field, are_digits, is_space};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The line without such a label at its start.
pub fn without_marker(line: Field<'_>) -> Field<'_> {
    let text = line.text.trim_start_matches(is_space);
    let Some(rest) = after_number(text).or_else(|| after_name(text)) else {
        return line;
    };
    let is_apart = rest.starts_with(|c| is_space(c) || matches!(c, ',' | ';' | '|'));

    // The separator after a label makes no empty cell.
    let cells = line.part(rest.strip_prefix(SEPARATORS).unwrap_or(rest));
    let has_cells = cells.words().next().is_some() || cells.text.contains(SEPARATORS);
    if is_apart && has_cells { cells } else { line }
}

fn after_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

fn after_number(text: &str) -> Option<&str> {
    let rest = after_digits(text.strip_prefix(['[', '(']).unwrap_or(text))?;
    let (certain, doubtful) = match text.as_bytes()[0] {
        b'[' => (rest.strip_prefix(",]"), rest.strip_prefix(']')),
        b'(' => (None, rest.strip_prefix(')')),
        _ => (rest.strip_prefix([':', ')']), rest.strip_prefix('.')),
    };
    certain.or(doubtful.filter(|cells| are_spelt_otherwise(cells)))
}

fn after_name(text: &str) -> Option<&str> {
    let names = ["Row ", "row ", "Row", "row", "R", "r"];
    match names.iter().find_map(|name| after_digits(text.strip_prefix(name)?)) {
        Some(rest) => Some(rest.strip_prefix(':').unwrap_or(rest)),
        None => {
            let rest = text.strip_prefix(|c: char| c.is_ascii_alphabetic())?;
            rest.strip_prefix([':', ')'])
        }
    }
}

/// `1.` or `(1)` is a label only if several cells follow, and none is spelt like it.
fn are_spelt_otherwise(cells: &str) -> bool {
    let is_like_marker = |word: Field| {
        let number = word.text.trim_matches(['(', ')', '[', ']']);
        let is_in_brackets = number.len() < word.text.len() && number.len() < 4;
        let has_point = after_digits(word.text) == Some(".");
        has_point || is_in_brackets && are_digits(number)
    };
    let words = || Field::whole(cells).words();
    let are_several = words().count() > 2 || words().any(|word| word.text.len() > 3);
    cells.starts_with(is_space) && are_several && !words().any(is_like_marker)
}
