//! Arithmetic on whole numbers, which never wraps round.

use crate::fault::{Fault, Result};
use crate::syntax::ast::Operator;

pub fn calculate(operator: Operator, a: i128, b: i128) -> Result<i128> {
    exact(operator, a, b).ok_or_else(|| refusal(operator, a, b))
}

/// `None` if there is no such whole number, or the operator does not calculate.
#[inline]
pub fn exact(operator: Operator, a: i128, b: i128) -> Option<i128> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => Some(a.checked_div(b)? - i128::from(rounds_down(a % b, b))),
        Operator::Remainder if b != 0 => {
            let remainder = a.wrapping_rem(b);
            Some(if rounds_down(remainder, b) {
                remainder + b
            } else {
                remainder
            })
        }
        Operator::Power => power(a, b),
        _ => None,
    }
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

/// Rust's division rounds towards zero. Ours rounds down, so that a remainder has the sign of
/// the divisor.
#[inline]
fn rounds_down(remainder: i128, divisor: i128) -> bool {
    remainder != 0 && (remainder < 0) != (divisor < 0)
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
