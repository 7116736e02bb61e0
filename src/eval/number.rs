//! A number of either kind: whole, or a decimal.

use std::cmp::Ordering;
use std::fmt;

use super::decimal::Decimal;
use super::whole;
use crate::base::fault::{Fault, Result};
use crate::read::plain_number;
use crate::syntax::ast::Operator;

#[derive(Clone, Copy)]
pub enum Number {
    Whole(i128),
    Decimal(Decimal),
}

impl Number {
    /// Reads a number as people write it. `decimal` is its decimal mark, if known.
    pub fn read(text: &str, decimal: Option<char>) -> Result<Self> {
        let plain = plain_number(text, decimal)?;
        if plain.contains(['.', 'e', 'E']) {
            return Decimal::new(plain.parse().unwrap_or(f64::NAN)).map(Self::Decimal);
        }
        plain
            .parse()
            .map(Self::Whole)
            .map_err(|_| Fault::overflow("this number"))
    }

    /// Whether a text is a number with either decimal mark.
    pub fn is_spelt_by(text: &str) -> bool {
        ['.', ',']
            .into_iter()
            .any(|mark| Self::read(text, Some(mark)).is_ok())
    }

    pub fn to_decimal(self) -> Decimal {
        match self {
            Self::Whole(number) => Decimal::of_whole(number),
            Self::Decimal(decimal) => decimal,
        }
    }

    /// Two whole numbers give a whole number, and any other pair a decimal.
    pub fn calculate(self, operator: Operator, other: Self) -> Result<Self> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => {
                whole::calculate(operator, a, b).map(Self::Whole)
            }
            _ => self
                .to_decimal()
                .calculate(operator, other.to_decimal())
                .map(Self::Decimal),
        }
    }

    pub fn order(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(&b),
            (Self::Decimal(a), Self::Decimal(b)) => a.order(b),
            (Self::Decimal(a), Self::Whole(b)) => a.order_with_whole(b),
            (Self::Whole(a), Self::Decimal(b)) => b.order_with_whole(a).reverse(),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Decimal(decimal) => decimal.fmt(f),
        }
    }
}
