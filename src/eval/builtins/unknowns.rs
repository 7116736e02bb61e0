//! Parameters that take a value whether or not it is known yet.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{AnyGrid, FromValue, Whole, from_value};
use crate::base::fault::bail;
use crate::eval::number::Number;
use crate::eval::operators::Choice;
use crate::eval::value::{Truth, UNSPELT, Value};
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

impl HasUnknown for Whole {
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

    /// The item at a position that is not known yet. Each coordinate counts from 1, and
    /// comes with its side. The items are in reading order.
    pub fn item_at(
        &mut self,
        position: &[(Expression, usize)],
        items: &[Value],
    ) -> Outcome {
        let mut index = Formula::Number(0);
        let mut provisos = Vec::new();
        for (coordinate, side) in position {
            let side_as_number = Formula::Number(*side as i128);
            let before = Formula::new(Operation::Product, vec![index, side_as_number])?;
            let terms = vec![before, coordinate.clone(), Formula::Number(-1)];
            index = Formula::new(Operation::Sum, terms)?;
            provisos.extend(coordinate.is_among(*side)?);
        }
        let proviso = Formula::new(Operation::All, provisos)?;

        let choice = Choice {
            chosen: &|items| {
                let operands = [vec![index.clone()], items].concat();
                Formula::new(Operation::Element, operands)?.provided(proviso.clone())
            },
            // The call's spelling does not fit one item of the list that it gives.
            spell: &|_| match items[0].as_list() {
                Some(_) => UNSPELT.into(),
                None => self.spelling(),
            },
            place: self.span,
        };
        let Some(item) = choice.among(items)? else {
            bail!(WrongKind, "a position that is not known yet cannot choose among these items";
                hint: "give it only whole numbers, only constraints, or grids or lists of one shape");
        };
        self.proviso = Some(proviso);
        Ok(item)
    }
}
