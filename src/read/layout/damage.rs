//! Keeps a damaged Latin or magic square from passing for a sound one with labels.
//!
//! A Latin square whose first column counts up, and that has lost its last row, has
//! exactly the form of a smaller square with numbered rows. Only the sums tell the two
//! apart. Sums can only keep cells from being dropped as labels, so that the reader
//! refuses the square.

use super::numerals::whole_number;
use super::row::Row;

/// Whether all rows have the same sum, as those of a Latin or magic square do. Labels
/// would make the sums differ.
pub fn are_rows_of_a_square(rows: &[Row]) -> bool {
    let mut sums = rows.iter().filter(|row| !row.is_empty()).map(sum);
    let first = sums.next().flatten();
    first.is_some() && sums.all(|sum| sum == first)
}

/// Whether a first row that counts up may be a spare row of the square under it.
pub fn may_be_spare_row(first: &Row, body: &[Row]) -> bool {
    let mut written = body.iter().filter(|row| !row.is_empty());
    let is_like_the_next = written.clone().next().and_then(sum) == sum(first);
    // A list of Latin squares that breaks off ends in the row that it starts with.
    let comes_again =
        written.next_back().is_some_and(|last| texts(last).eq(texts(first)));
    let is_body_whole = are_rows_of_a_square(body) && have_equal_columns(body);
    comes_again || is_like_the_next && !is_body_whole
}

fn texts(row: &Row) -> impl Iterator<Item = &str> {
    row.words().map(|word| word.text)
}

/// `None` if a word is no number.
fn sum(row: &Row) -> Option<i128> {
    texts(row).map(|word| whole_number(word).map(i128::from)).sum()
}

fn have_equal_columns(rows: &[Row]) -> bool {
    let mut sums = vec![0; rows.iter().map(Row::len).max().unwrap_or(0)];
    for row in rows {
        for (sum, word) in sums.iter_mut().zip(texts(row)) {
            *sum += i128::from(whole_number(word).unwrap_or(0));
        }
    }
    sums.iter().all(|&sum| sum == sums[0] || sum == 0)
}
