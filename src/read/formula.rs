//! Guards against CSV injection: an apostrophe keeps a spreadsheet from running a field
//! as a formula.
//!
//! A spreadsheet that splits rows at semicolons or tabs honours a quote only at the start
//! of one of its own cells. So quotes do not hold a later field together, and a cell may
//! start after any semicolon, tab or line end inside it.

const SIGNS: [char; 4] = ['=', '+', '-', '@'];
const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];

/// Puts an apostrophe wherever a formula could start. Apostrophes that stand there
/// already get one more, so that `unguarded` can tell them apart.
pub fn guarded(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for (index, cell) in text.split_inclusive(CELL_ENDS).enumerate() {
        if index > 0 && is_formula_cell(cell) {
            result.push('\'');
        }
        result.push_str(cell);
    }

    if is_formula_field(&result) && !is_signed_number(&result) {
        result.insert(0, '\'');
    }
    result
}

/// Undoes `guarded`.
pub fn unguarded(text: &str) -> String {
    let rest = text.strip_prefix('\'').filter(|rest| is_formula_field(rest));
    let text = rest.unwrap_or(text);

    let mut result = String::with_capacity(text.len());
    for (index, cell) in text.split_inclusive(CELL_ENDS).enumerate() {
        match cell.strip_prefix('\'') {
            Some(rest) if index > 0 && is_formula_cell(rest) => result.push_str(rest),
            _ => result.push_str(cell),
        }
    }
    result
}

/// Whether a formula could start in the middle of a field, guarded or not.
pub fn has_inner_formula(text: &str) -> bool {
    text.split(CELL_ENDS).skip(1).any(is_formula_cell)
}

/// A spreadsheet runs nothing for `-5` or `+1.250,50`.
fn is_signed_number(field: &str) -> bool {
    let is_digit_or_mark = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',');
    let magnitude = field.strip_prefix(['-', '+']).unwrap_or_default();
    !magnitude.is_empty() && magnitude.chars().all(is_digit_or_mark)
}

fn is_formula_field(field: &str) -> bool {
    let field = field.trim_start_matches('\'');
    field.trim_start().starts_with(SIGNS) || field.starts_with(['\t', '\r'])
}

/// A spreadsheet takes off the quotes at the start of a cell, and may trim it.
fn is_formula_cell(cell: &str) -> bool {
    cell.trim_start_matches('\'')
        .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(SIGNS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::chance::Chance;

    #[test]
    fn an_apostrophe_goes_wherever_a_formula_could_start() {
        for (text, written) in [
            ("=1", "'=1"),
            ("'=1", "''=1"),
            ("-5", "-5"),
            ("-5+A1", "'-5+A1"),
            ("'-5", "''-5"),
            ("a;=1+1", "a;'=1+1"),
            ("a\t @b\n\"-1", "a\t' @b\n'\"-1"),
            ("'tis a-b; c", "'tis a-b; c"),
        ] {
            assert_eq!(guarded(text), written);
        }
    }

    #[test]
    fn any_text_is_made_harmless_and_comes_back() {
        let pieces = [";", "\t", "\n", "\r", "\"", "'", " ", "=", "-", "é"];
        let chance = &mut Chance::new(7);
        for _ in 0..20_000 {
            let length = chance.below(8);
            let text: String =
                (0..length).map(|_| pieces[chance.below(pieces.len())]).collect();
            let written = guarded(&text);

            assert_eq!(unguarded(&written), text);
            for cell in written.split(CELL_ENDS).skip(1) {
                assert!(!cell.trim_start_matches([' ', '"']).starts_with(SIGNS));
            }
        }
    }
}
