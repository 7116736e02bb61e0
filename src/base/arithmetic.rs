//! Arithmetic on whole numbers that the standard library lacks.

use num_bigint::BigInt;

use super::fault::{Fault, Result};
use super::limits::DIGITS;

/// Reads digits, which may have a sign in front.
pub fn read_whole(text: &str) -> Result<BigInt> {
    DIGITS.admit(text.trim_start_matches(['+', '-', '0']).len())?;
    text.parse()
        .map_err(|_| Fault::text("this is not a whole number", "write it in digits"))
}

/// The greatest common divisor, with `gcd(0, n) == n`.
pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Floor division. It is `None` for a divisor of 0, and on overflow.
#[inline]
pub fn quotient(a: i128, b: i128) -> Option<i128> {
    if let Some((a, b)) = in_64_bits(a, b) {
        return Some(a.div_euclid(b).into());
    }
    let rounded = a.checked_div(b)?;
    Some(rounded - i128::from(was_rounded_up(a % b, b)))
}

/// The remainder of floor division, which has the divisor's sign. `None` if `b` is 0.
#[inline]
pub fn remainder(a: i128, b: i128) -> Option<i128> {
    if let Some((a, b)) = in_64_bits(a, b) {
        return Some(a.rem_euclid(b).into());
    }
    if b == 0 {
        return None;
    }
    let remainder = a.wrapping_rem(b);
    Some(remainder + if was_rounded_up(remainder, b) { b } else { 0 })
}

/// The operands for a far faster 64-bit division, if they fit and `b` is positive.
#[inline]
fn in_64_bits(a: i128, b: i128) -> Option<(i64, i64)> {
    let (a, b) = (i64::try_from(a).ok()?, i64::try_from(b).ok()?);
    (b > 0).then_some((a, b))
}

fn was_rounded_up(remainder: i128, divisor: i128) -> bool {
    remainder != 0 && (remainder < 0) != (divisor < 0)
}

/// `None` for a negative exponent, and on overflow.
pub fn power(base: i128, exponent: i128) -> Option<i128> {
    // Only the powers of -1, 0 and 1 stay small, and they repeat every second step.
    let exponent = if (-1..=1).contains(&base) && exponent > 2 {
        2 - exponent % 2
    } else {
        exponent
    };
    base.checked_pow(exponent.try_into().ok()?)
}
