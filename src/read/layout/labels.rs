//! Takes off a first row or column that only names the others.
//!
//! Numbers that count up may be labels, or the first row or column of a Latin square.
//! They are dropped only on other evidence: an empty corner, a heading in words, or a
//! shape that fits without them and not with them.

use std::collections::HashSet;

use super::damage::{are_rows_of_a_square, may_be_spare_row};
use super::row::Row;
use super::{Alphabet, Context};
use crate::read::fields::Field;

/// Splits a label such as `V3` or `C` into its prefix and its number in the sequence.
fn ordinal(word: &str) -> Option<(&str, i64)> {
    if let [letter] = word.as_bytes()
        && letter.is_ascii_alphabetic()
    {
        return Some(("letter", i64::from(letter.to_ascii_lowercase() - b'a')));
    }
    let (name, number) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let is_name = name.chars().all(char::is_alphabetic);
    Some((name, number.parse().ok().filter(|_| is_name)?))
}

/// Whether two or more words go like `1 2 3`, `A B C` or `V1 V2 V3`. The first number
/// must be at most `latest`, where `A` counts as 0.
pub fn counts_up<'a>(
    words: impl Iterator<Item = Field<'a>>,
    latest: Option<i64>,
) -> bool {
    let mut ordinals = words.map(|word| ordinal(word.text)).peekable();
    let Some(Some((name, first))) = ordinals.next() else {
        return false;
    };
    latest.is_none_or(|latest| first <= latest)
        && ordinals.peek().is_some()
        && ordinals
            .zip(1..)
            .all(|(found, step)| found == Some((name, first.saturating_add(step))))
}

/// Drops a row that names the columns and a column that names the rows, with any margin
/// that lies outside them.
pub fn drop_labels(rows: &mut Vec<Row>, alphabet: &impl Alphabet, context: Context) {
    let Some(top) = rows.iter().position(|row| !row.is_empty()) else {
        return;
    };
    let (heading, body) = (&rows[top], &rows[top + 1..]);

    if let Some(labels) = LabelColumn::of(body, alphabet)
        && let Some(columns) = labels.columns_named_by(heading, body, alphabet)
    {
        let named = labels.column + 1..labels.column + 1 + columns;
        rows.drain(..=top);
        rows.retain(|row| !row.is_empty());
        for row in rows {
            row.keep_columns(|column| named.contains(&column));
        }
    } else if let Some(labels) = LabelColumn::of(&rows[top..], alphabet)
        && labels.are_real(&rows[top..], alphabet, context)
    {
        rows.retain(|row| !row.is_empty());
        rows.iter_mut()
            .for_each(|row| row.keep_columns(|column| column > labels.column));
    } else if is_label_row(heading, body, alphabet) {
        rows.drain(..=top);
    }
}

fn filled_rows(rows: &[Row]) -> impl Iterator<Item = &Row> + Clone {
    rows.iter().filter(|row| !row.is_empty())
}

/// The first column of some rows, which could be their labels.
struct LabelColumn {
    column: usize,
    /// The number of cells after the label in the first row.
    width: usize,
    /// The number of columns after the labels, up to the last that is not empty.
    used_width: usize,
    height: usize,
    has_non_cell: bool,
}

impl LabelColumn {
    fn of(rows: &[Row], alphabet: &impl Alphabet) -> Option<Self> {
        let first = filled_rows(rows).next()?;
        let column = first.filled_columns().next()?;
        if filled_rows(rows).any(|row| row.filled_columns().next() != Some(column)) {
            return None;
        }

        let labels = filled_rows(rows).map(|row| row.cell(column));
        let mut seen = HashSet::new();
        let is_new_name = |label: Field<'_>| {
            label.text.starts_with(char::is_alphabetic)
                && !alphabet.is_cell(label.text)
                && seen.insert(label.text.to_owned())
        };
        let height = labels.clone().count();
        let last_used = filled_rows(rows)
            .filter_map(|row| row.filled_columns().next_back())
            .max()?;
        let are_labels =
            counts_up(labels.clone(), Some(1)) || labels.clone().all(is_new_name);
        (are_labels && height > 1 && first.len() > column + 1).then(|| Self {
            column,
            width: first.len() - column - 1,
            used_width: last_used - column,
            height,
            has_non_cell: labels.clone().any(|label| !alphabet.is_cell(label.text)),
        })
    }

    /// The number of columns, if this row names them and has no cell above the labels.
    fn columns_named_by(
        &self,
        heading: &Row,
        body: &[Row],
        alphabet: &impl Alphabet,
    ) -> Option<usize> {
        let corner = heading.words().next().filter(|word| {
            !alphabet.is_cell(word.text) && !counts_up(heading.words(), Some(1))
        });
        // `A 1 2 3` is no heading above the rows B and C.
        let labels = filled_rows(body).map(|row| row.cell(self.column));
        if corner.is_some() && counts_up(corner.into_iter().chain(labels), None) {
            return None;
        }
        let names = heading.words().skip(usize::from(corner.is_some()));
        let columns = names.clone().count();

        let covers_the_cells = (self.used_width..=self.width).contains(&columns);
        let is_over_labels = heading.len() == self.column + 1 + self.width
            && corner.is_none()
            && !heading.cell(self.column).text.is_empty();
        let has_lost_its_corner =
            heading.len() == self.width && are_rows_of_a_square(body);
        let is_cells = is_over_labels || has_lost_its_corner;
        (counts_up(names, Some(1)) && covers_the_cells && !is_cells).then_some(columns)
    }

    /// Whether the column holds labels, even though no heading row numbers the columns.
    fn are_real(&self, rows: &[Row], alphabet: &impl Alphabet, context: Context) -> bool {
        if self.has_non_cell {
            return true;
        }
        if !alphabet.is_square() {
            return context.heading == Some(self.used_width);
        }
        // Far more rows than columns suggest a numbered list with a whole grid to a row.
        let is_index = self.height > 2 * (self.used_width + 1) && self.used_width > 3;
        let is_named = context.heading == Some(self.height);
        let leaves_a_square = if is_named {
            self.height == self.used_width || self.height == self.width && self.height > 3
        } else {
            self.height == self.used_width && self.height > 2
        };
        (leaves_a_square || is_index) && !are_rows_of_a_square(rows)
    }
}

/// Whether a first row names the columns, though no column names the rows.
fn is_label_row(heading: &Row, body: &[Row], alphabet: &impl Alphabet) -> bool {
    if filled_rows(body).next().is_none() || !counts_up(heading.words(), Some(1)) {
        return false;
    }
    if heading.words().any(|word| !alphabet.is_cell(word.text)) {
        return true;
    }

    let width = heading.words().count();
    let has_blank_rows = width > 3 && body.len() == width;
    let is_square = filled_rows(body).count() == width || has_blank_rows;
    alphabet.is_square()
        && width > 2
        && is_square
        && !may_be_spare_row(heading, body)
        && filled_rows(body).all(|row| row.len() >= width)
}
