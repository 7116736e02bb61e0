//! Makes the name of a field from its heading.

use pest::unicode::{MARK, XID_CONTINUE, XID_START};

use crate::read::composed;

const RESERVED_WORDS: [&str; 6] = ["and", "or", "not", "if", "true", "false"];

/// "Input line" gives `input_line`. The `column` counts from 1.
pub fn field_name(header: &str, column: usize) -> String {
    let mut name = String::new();
    let mut is_in_word = false;
    for c in composed(&header.to_lowercase()).chars() {
        // A combining mark that has no composed form belongs to its letter.
        let belongs = XID_CONTINUE(c) && (c.is_alphanumeric() || is_in_word && MARK(c));
        if belongs {
            if !is_in_word && !name.is_empty() {
                name.push('_');
            }
            name.push(c);
        }
        is_in_word = belongs;
    }

    if name.is_empty() {
        format!("column_{column}")
    } else if !name.starts_with(XID_START) || RESERVED_WORDS.contains(&name.as_str()) {
        format!("_{name}")
    } else {
        name
    }
}
