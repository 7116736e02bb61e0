//! Parameters that take a value whether or not it is known yet.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{AnyGrid, FromValue, from_value};
use crate::eval::number::Number;
use crate::eval::value::{Truth, Value};
use crate::grid::{Expression, Formula, Operation, UnknownGrid};

/// An argument of the type `T`, or one of the same kind that is not known yet.
pub enum OrUnknown<T: HasUnknown> {
    Known(T),
    Unknown(T::Unknown),
}

pub trait HasUnknown: FromValue {
    type Unknown;

    fn unknown(value: &Value) -> Option<Self::Unknown>;
}

impl<T: HasUnknown> FromValue for OrUnknown<T> {
    fn wanted() -> String {
        T::wanted()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let known = T::from_value(value).map(Self::Known);
        known.or_else(|| T::unknown(value).map(Self::Unknown))
    }
}

impl HasUnknown for AnyGrid {
    type Unknown = Arc<UnknownGrid>;

    fn unknown(value: &Value) -> Option<Self::Unknown> {
        value.as_unknown_grid().cloned()
    }
}

impl HasUnknown for Number {
    type Unknown = Expression;

    fn unknown(value: &Value) -> Option<Expression> {
        value.as_expression()
    }
}

impl HasUnknown for Truth {
    /// An unknown truth value is a constraint.
    type Unknown = Value;

    fn unknown(value: &Value) -> Option<Value> {
        value.is_constraint().then(|| value.clone())
    }
}

from_value!(Expression, i128::wanted(), |value| {
    value.as_expression()
});

impl Call<'_> {
    /// The result of a call that applies an operation to numbers that are not all known.
    pub fn formula(&self, operation: Operation, operands: Vec<Expression>) -> Outcome {
        let formula = Formula::new(operation, operands)?;
        Ok(if operation.gives_truth() {
            Value::of_test(formula, self.span, || self.spelling())
        } else {
            Value::of_expression(formula, || self.spelling())
        })
    }
}
