//! `==` on values that have unknowns in them, at any depth. It builds a test.

use super::operand::Operand;
use crate::base::control::Control;
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::Fault;
use crate::base::limits::FORMULA_SIZE;
use crate::eval::equality::{Equality, equality, incomparable};
use crate::eval::value::Value;
use crate::grid::{Comparison, Expression, Formula, Operation, within_limit};

/// Why no test can be built.
pub enum EqualityError {
    /// The two values, or two parts of them, are of these kinds, which `==` does not mix.
    Incomparable([&'static str; 2]),
    Fault(Fault),
}

impl From<Fault> for EqualityError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl EqualityError {
    pub fn into_fault(self) -> Fault {
        match self {
            Self::Incomparable(kinds) => incomparable(kinds),
            Self::Fault(fault) => fault,
        }
    }

    pub fn between(self, left: Operand, right: Operand) -> Diagnostic {
        match self {
            Self::Incomparable(kinds) => Diagnostic::from(incomparable(kinds))
                .at(left.span, left.value.kind())
                .at(right.span, right.value.kind()),
            Self::Fault(fault) => {
                Diagnostic::from(fault).at(&left.span.to(right.span), "here")
            }
        }
    }
}

/// The test that two values are equal.
pub fn unknown_equality(
    left: &Value,
    right: &Value,
    control: &Control,
) -> Result<Expression, EqualityError> {
    control.check()?;
    if let (Some(a), Some(b)) = (left.as_list(), right.as_list()) {
        return all_pairs(a.iter().zip(b.iter()), a.len() == b.len(), control);
    }
    if let (Some(a), Some(b)) = (left.as_record(), right.as_record()) {
        let Some(others) = b.values_for(a.names()) else {
            return Ok(Formula::FALSE);
        };
        let pairs = a.fields().zip(others).map(|((_, a), b)| (a.clone(), b.clone()));
        return all_pairs(pairs, true, control);
    }
    if let (Some(a), Some(b)) = (left.as_test(), right.as_test()) {
        return Ok(a?.compared(Comparison::EQUAL, b?)?);
    }
    if let (Some(a), Some(b)) = (left.as_known(), right.as_known()) {
        return match equality(a, b, control)? {
            Equality::Equal => Ok(Formula::TRUE),
            Equality::Unequal => Ok(Formula::FALSE),
            Equality::Incomparable(kinds) => Err(EqualityError::Incomparable(kinds)),
        };
    }

    match (
        left.as_compared().as_expression(),
        right.as_compared().as_expression(),
    ) {
        (Some(a), Some(b)) => Ok(a.compared(Comparison::EQUAL, b)?),
        (Some(_), None) if right.is_blank() => Ok(Formula::FALSE),
        (None, Some(_)) if left.is_blank() => Ok(Formula::FALSE),
        _ => equal_grids(left, right),
    }
}

/// Compares every pair, even after one differs, so that incomparable kinds are reported.
fn all_pairs(
    pairs: impl Iterator<Item = (Value, Value)>,
    have_equal_lengths: bool,
    control: &Control,
) -> Result<Expression, EqualityError> {
    let mut tests = vec![Formula::Number(have_equal_lengths.into())];
    let mut size = 0;
    for (a, b) in pairs {
        let test = unknown_equality(&a, &b, control)?;
        if test.as_number() != Some(1) {
            size = FORMULA_SIZE.admit(size + test.own_size())?;
            tests.push(test);
        }
    }
    Ok(Formula::new(Operation::All, tests)?)
}

fn equal_grids(left: &Value, right: &Value) -> Result<Expression, EqualityError> {
    let (Some(a), Some(b)) = (left.to_unknown_grid(), right.to_unknown_grid()) else {
        return Err(EqualityError::Incomparable([left.kind(), right.kind()]));
    };
    let has_blanks =
        |side: &Value| matches!(side.to_grid(), Some(Ok(grid)) if grid.has_blanks());
    if has_blanks(left) || has_blanks(right) {
        return Ok(Formula::FALSE);
    }

    let (a, b) = (a?, b?);
    if a.shape != b.shape {
        return Ok(Formula::FALSE);
    }
    let pairs = a.cells.iter().zip(&b.cells);
    let tests = pairs.map(|(a, b)| a.clone().compared(Comparison::EQUAL, b.clone()));
    Ok(Formula::new(Operation::All, within_limit(tests)?)?)
}
