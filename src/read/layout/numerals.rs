//! Whole numbers, as people and programs write them.

use crate::read::decimals::{self, split_sign};
use crate::read::fields::are_digits;

/// Reads `-4`, and also `−4`, `1,000`, `4.`, `4.00` and `4.000e+00`.
pub fn whole_number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let (sign, magnitude) = split_sign(text);
    let digits = if is_grouped(magnitude) {
        magnitude.replace(|c: char| !c.is_ascii_digit(), "")
    } else {
        digits_of_decimal(magnitude)?
    };
    format!("{sign}{digits}").parse().ok()
}

/// Whether a number has its digits in groups of three. In a grid, a point is decimal.
pub fn is_grouped(text: &str) -> bool {
    let (_, magnitude) = split_sign(text);
    decimals::is_grouped(magnitude) && !magnitude.contains('.')
}

/// The digits of a decimal that is a whole number and has every digit written. `1.2E+15`
/// gives `None`, as it may have been rounded.
fn digits_of_decimal(magnitude: &str) -> Option<String> {
    let (mantissa, exponent) = match magnitude.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse().ok()?),
        None => (magnitude, 0),
    };
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (moved, left) = decimals.split_at_checked(exponent)?;
    let is_whole = left.bytes().all(|digit| digit == b'0');
    (are_digits(whole) && (moved.is_empty() || are_digits(moved)) && is_whole)
        .then(|| format!("{whole}{moved}"))
}

/// Whether a number is like `2.000`, which is two thousand in much of the world.
pub fn may_be_thousands(text: &str) -> bool {
    let (_, magnitude) = split_sign(text);
    let whole = magnitude.strip_suffix(".000").unwrap_or_default();
    (1..=3).contains(&whole.len()) && !whole.starts_with('0')
}
