//! Arithmetic on whole numbers, which never wraps round.

use crate::base::arithmetic::{power, quotient, remainder};
use crate::base::fault::{Fault, Result, fault};
use crate::syntax::ast::Operator;

pub fn calculate(operator: Operator, a: i128, b: i128) -> Result<i128> {
    exact(operator, a, b).ok_or_else(|| arithmetic_fault(operator, a, b))
}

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

#[cold]
fn arithmetic_fault(operator: Operator, a: i128, b: i128) -> Fault {
    match operator {
        Operator::Divide | Operator::Remainder if b == 0 => division_by_zero(),
        Operator::Power if b < 0 && a == 0 => division_by_zero(),
        Operator::Power if b < 0 => {
            fault!(BadValue, "a whole number has no negative power";
                hint: "for a fraction, write the base as a decimal: `{a}.0`")
        }
        _ => Fault::overflow("this result"),
    }
}

pub fn division_by_zero() -> Fault {
    Fault::value("this is a division by zero", "divide by another number")
}
