//! Arithmetic on whole numbers, which never wraps round.

use crate::fault::{Fault, Result};
use crate::syntax::ast::Operator;

pub fn calculate(operator: Operator, a: i128, b: i128) -> Result<i128> {
    exact(operator, a, b).ok_or_else(|| refusal(operator, a, b))
}

/// `None` if there is no such whole number, or the operator does not calculate.
#[inline(always)]
pub fn exact(operator: Operator, a: i128, b: i128) -> Option<i128> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => quotient(a, b),
        Operator::Remainder => remainder(a, b),
        Operator::Power => power(a, b),
        _ => None,
    }
}

/// Rounds down, where Rust's division rounds towards zero.
#[inline]
fn quotient(a: i128, b: i128) -> Option<i128> {
    if let Some((a, b)) = narrow(a, b) {
        return Some(a.div_euclid(b).into());
    }
    let rounded = a.checked_div(b)?;
    Some(rounded - i128::from(was_rounded_up(a % b, b)))
}

/// Has the sign of the divisor.
#[inline]
fn remainder(a: i128, b: i128) -> Option<i128> {
    if let Some((a, b)) = narrow(a, b) {
        return Some(a.rem_euclid(b).into());
    }
    if b == 0 {
        return None;
    }
    let remainder = a.wrapping_rem(b);
    Some(remainder + if was_rounded_up(remainder, b) { b } else { 0 })
}

/// The usual division, by a positive number within 64 bits, which is much faster.
#[inline]
fn narrow(a: i128, b: i128) -> Option<(i64, i64)> {
    let (a, b) = (i64::try_from(a).ok()?, i64::try_from(b).ok()?);
    (b > 0).then_some((a, b))
}

fn was_rounded_up(remainder: i128, divisor: i128) -> bool {
    remainder != 0 && (remainder < 0) != (divisor < 0)
}

fn power(base: i128, exponent: i128) -> Option<i128> {
    // Only the powers of -1, 0 and 1 stay small, and they repeat every second step.
    let exponent = if (-1..=1).contains(&base) && exponent > 2 {
        2 - exponent % 2
    } else {
        exponent
    };
    base.checked_pow(exponent.try_into().ok()?)
}

#[cold]
fn refusal(operator: Operator, a: i128, b: i128) -> Fault {
    match operator {
        Operator::Divide | Operator::Remainder if b == 0 => division_by_zero(),
        Operator::Power if b < 0 && a == 0 => division_by_zero(),
        Operator::Power if b < 0 => {
            let hint = format!("for a fraction, write the base as a decimal: `{a}.0`");
            Fault::value("a whole number has no negative power", hint)
        }
        _ => Fault::overflow("this result"),
    }
}

pub fn division_by_zero() -> Fault {
    Fault::value("this is a division by zero", "divide by another number")
}
