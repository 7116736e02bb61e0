//! Refuses two texts that would pass for a table, but more likely mean another one.

use super::rows::SEPARATORS;
use crate::base::fault::{Result, bail};
use crate::read::fields::Field;
use crate::read::wrapping::is_json;

/// JSON has no comments or titles, so under one it would be taken for a row of names.
pub fn refuse_json_under_words(text: Field) -> Result<()> {
    const MOST_LINES: usize = 20;

    for line in text.lines().take(MOST_LINES) {
        if is_json(&text.text[line.start - text.start..]) {
            bail!(BadText, "this is JSON, but other lines stand above it";
                hint: "remove those; if they are a header, name it with `header: 1`";
                at(line.range(), "the JSON starts here"));
        }
        let is_comment = line.text.trim_start().starts_with(['/', '#', '*']);
        if line.text.contains(SEPARATORS) && !is_comment {
            break;
        }
    }
    Ok(())
}

/// Columns with single spaces between them, as R prints them, look like one column of
/// words. They give themselves away by a number at one place in every row.
pub fn refuse_spaced_columns(text: Field) -> Result<()> {
    let lines = || text.lines().filter(|line| !line.text.trim().is_empty());
    let words = |line: Field| line.text.split_whitespace().count();
    let (Some(header), Some(first)) = (lines().next(), lines().nth(1)) else {
        return Ok(());
    };
    // R puts a row's name before its fields.
    let fits_header =
        words(header) > 1 && [0, 1].contains(&words(first).wrapping_sub(words(header)));
    if !fits_header || !lines().skip(1).all(|line| words(line) == words(first)) {
        return Ok(());
    }

    let is_number = |word: &str| word.trim_matches('"').parse().is_ok_and(f64::is_finite);
    let mut has_numbers = vec![true; words(first)];
    for line in lines().skip(1) {
        for (has_numbers, word) in
            has_numbers.iter_mut().zip(line.text.split_whitespace())
        {
            *has_numbers &= is_number(word);
        }
    }
    if has_numbers.contains(&true) {
        bail!(BadText, "this may be one column, or several with a space between them";
            hint: "for several, save the table as CSV; for one, add `header: 1`";
            at(header.range(), "here"));
    }
    Ok(())
}
