//! Arithmetic on whole numbers, which never wraps round. It is done in 128 bits where
//! those are enough.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::base::arithmetic::{power, quotient, remainder};
use crate::base::fault::{Fault, Result, bail};
use crate::base::limits::DIGITS;
use crate::syntax::ast::Operator;

/// A number with fewer bits is within the limit on digits, and one with more is past it.
const BITS_AT_THE_LIMIT: u64 =
    (DIGITS.most as f64 * std::f64::consts::LOG2_10) as u64 + 1;

/// `None` if the result is no `i128`, or the operator is not an arithmetic one.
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

/// The result for numbers of any size. The operator must be an arithmetic one.
pub fn calculate(operator: Operator, a: &BigInt, b: &BigInt) -> Result<BigInt> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide | Operator::Remainder if b.is_zero() => {
            return Err(division_by_zero());
        }
        Operator::Divide => a.div_floor(b),
        Operator::Remainder => a.mod_floor(b),
        _ => raised(a, b)?,
    };
    let has_too_many_digits = result.bits() >= BITS_AT_THE_LIMIT
        && result.abs() >= BigInt::from(10).pow(DIGITS.most as u32);
    if has_too_many_digits {
        return Err(DIGITS.exceeded());
    }
    Ok(result)
}

fn raised(base: &BigInt, exponent: &BigInt) -> Result<BigInt> {
    if exponent.is_negative() && base.is_zero() {
        return Err(division_by_zero());
    }
    if exponent.is_negative() {
        let base = base.to_i128().map_or("1.0 * …".into(), |base| format!("{base}.0"));
        bail!(BadValue, "a whole number has no negative power";
            hint: "for a fraction, write the base as a decimal: `{base}`");
    }
    // The powers of -1, 0 and 1 repeat every second step.
    if base.bits() <= 1 && !exponent.is_zero() {
        return Ok(base.pow(if exponent.is_even() { 2 } else { 1 }));
    }
    // A result that is far too large is refused before it is worked out.
    let fewest_bits =
        |exponent: &u32| base.bits().saturating_sub(1) * u64::from(*exponent);
    let exponent = exponent.to_u32().filter(|it| fewest_bits(it) <= BITS_AT_THE_LIMIT);
    Ok(base.pow(exponent.ok_or_else(|| DIGITS.exceeded())?))
}

pub fn division_by_zero() -> Fault {
    Fault::value("this is a division by zero", "divide by another number")
}
