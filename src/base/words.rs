//! Small pieces of English for messages.

use std::fmt::{Display, Write};

/// "1 square", "2 squares".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    match (count.as_str(), noun.strip_suffix("ex")) {
        ("1", _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ices"),
        _ => format!("{count} {noun}s"),
    }
}

/// "1 square differs", "2 squares differ".
pub fn differ(count: usize, noun: &str) -> String {
    let verb = if count == 1 { "differs" } else { "differ" };
    format!("{} {verb}", counted(count, noun))
}

/// "a, b and c", where `last` is the conjunction.
pub fn listed(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => {
            format!("{} {last} {end}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The first few of `total` items: "a, b, c and 95 more".
pub fn some_of(
    items: impl IntoIterator<Item = String>,
    total: usize,
    shown: usize,
) -> String {
    let more = (total > shown).then(|| format!("{} more", total - shown));
    listed(items.into_iter().take(shown).chain(more), "and")
}

/// A position as users count, from 1: `[1, 2]` becomes "[2, 3]".
pub fn position(from_zero: &[usize]) -> String {
    let mut text = String::with_capacity(16);
    text.push('[');
    for (axis, index) in from_zero.iter().enumerate() {
        let separator = if axis == 0 { "" } else { ", " };
        // Writing to a string cannot fail.
        let _ = write!(text, "{separator}{}", index + 1);
    }
    text + "]"
}

/// A number with thousands separators: "1,234,567".
pub fn grouped(number: u128) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A user's text, cut short enough to quote, with its control characters escaped.
pub fn clipped(text: &str) -> String {
    const SHOWN: usize = 60;
    let visible = |c: char| {
        if c.is_control() {
            c.escape_default().to_string()
        } else {
            c.into()
        }
    };
    let mut short: String = text.chars().take(SHOWN).map(visible).collect();
    if text.chars().nth(SHOWN).is_some() {
        short.push('…');
    }
    short
}

/// The text, if a hint can quote it as the name of a field.
pub fn as_field(text: &str) -> Option<&str> {
    let is_letter = |c: char| c.is_lowercase() || c.is_ascii_digit() || c == '_';
    let is_name = text.chars().all(is_letter) && text.starts_with(char::is_lowercase);
    (is_name && clipped(text) == text).then_some(text)
}

/// The known word nearest to `typed` by edit distance, if it is near enough for a typo.
pub fn closest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let allowed = (typed.chars().count() + 1) / 3;
    known
        .into_iter()
        .filter(|word| word.len() <= 64)
        .map(|word| (strsim::osa_distance(&typed, &word.to_lowercase()), word))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, word)| word)
}

/// The parts of a message, each with whether it stands between backquotes. A user's own
/// text stands between double quotes, and keeps any backquotes that it has.
pub fn parts_of_code(text: &str) -> Vec<(&str, bool)> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' if is_quoted => drop(characters.next()),
            '"' | '“' | '”' => is_quoted = !is_quoted,
            '`' if !is_quoted => {
                let Some((end, _)) = characters.find(|&(_, next)| next == '`') else {
                    break;
                };
                parts.extend([(&text[start..at], false), (&text[at + 1..end], true)]);
                start = end + 1;
            }
            _ => {}
        }
    }
    parts.push((&text[start..], false));
    parts
}

#[cfg(test)]
mod tests {
    use super::parts_of_code;

    #[test]
    fn backquotes_in_a_users_text_are_not_code() {
        assert_eq!(
            parts_of_code(r#"in `a "b`, "x \" `y`" differs ` here"#),
            [
                ("in ", false),
                ("a \"b", true),
                (r#", "x \" `y`" differs ` here"#, false)
            ]
        );
    }
}
