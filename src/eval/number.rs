//! A number of either kind: whole, or a decimal.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use super::decimal::Decimal;
use super::whole;
use crate::base::arithmetic::read_whole;
use crate::base::fault::Result;
use crate::read::plain_number;
use crate::syntax::ast::Operator;

#[derive(Clone)]
pub enum Number {
    Whole(i128),
    /// A whole number that is no `i128`.
    Large(Arc<BigInt>),
    Decimal(Decimal),
}

impl Number {
    /// Reads a number as people write it. `decimal` is its decimal mark, if known.
    pub fn read(text: &str, decimal: Option<char>) -> Result<Self> {
        let plain = plain_number(text, decimal)?;
        if plain.contains(['.', 'e', 'E']) {
            return Decimal::new(plain.parse().unwrap_or(f64::NAN)).map(Self::Decimal);
        }
        read_whole(&plain).map(Self::from)
    }

    /// Whether a text is a number with either decimal mark.
    pub fn is_spelt_by(text: &str) -> bool {
        ['.', ',']
            .into_iter()
            .any(|mark| Self::read(text, Some(mark)).is_ok())
    }

    /// The nearest decimal. It fails for a whole number beyond them all.
    pub fn to_decimal(&self) -> Result<Decimal> {
        match self {
            Self::Whole(number) => Ok(Decimal::of_whole(*number)),
            Self::Large(number) => Decimal::new(number.to_f64().unwrap_or(f64::NAN)),
            Self::Decimal(decimal) => Ok(*decimal),
        }
    }

    /// The number without any fraction that it has.
    pub fn truncated(&self) -> Cow<'_, BigInt> {
        match self {
            Self::Whole(number) => Cow::Owned((*number).into()),
            Self::Large(number) => Cow::Borrowed(number),
            Self::Decimal(decimal) => {
                Cow::Owned(BigInt::from_f64(decimal.to_f64()).unwrap_or_default())
            }
        }
    }

    /// The whole number that `rounding` makes of it.
    pub fn rounded(self, rounding: fn(f64) -> f64) -> Result<Self> {
        let Self::Decimal(decimal) = self else {
            return Ok(self);
        };
        let rounded = Decimal::new(rounding(decimal.to_f64()))?;
        Ok(match rounded.floor() {
            Ok(whole) => Self::Whole(whole),
            Err(_) => Self::Decimal(rounded).truncated().into_owned().into(),
        })
    }

    /// Two whole numbers give a whole number, and any other pair a decimal.
    pub fn calculate(&self, operator: Operator, other: &Self) -> Result<Self> {
        if let (Self::Whole(a), Self::Whole(b)) = (self, other)
            && let Some(result) = whole::exact(operator, *a, *b)
        {
            return Ok(Self::Whole(result));
        }
        if matches!(self, Self::Decimal(_)) || matches!(other, Self::Decimal(_)) {
            let result = self.to_decimal()?.calculate(operator, other.to_decimal()?);
            return result.map(Self::Decimal);
        }
        whole::calculate(operator, &self.truncated(), &other.truncated()).map(Self::from)
    }

    pub fn negated(&self) -> Result<Self> {
        Self::Whole(0).calculate(Operator::Subtract, self)
    }

    pub fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(b),
            (Self::Decimal(a), Self::Decimal(b)) => a.order(*b),
            (Self::Decimal(a), Self::Whole(b)) => a.order_with_whole(*b),
            (Self::Whole(a), Self::Decimal(b)) => b.order_with_whole(*a).reverse(),
            // A decimal that comes near a large number has no fraction.
            (Self::Large(_), _) | (_, Self::Large(_)) => {
                self.truncated().cmp(&other.truncated())
            }
        }
    }
}

impl From<BigInt> for Number {
    fn from(number: BigInt) -> Self {
        number
            .to_i128()
            .map_or_else(|| Self::Large(number.into()), Self::Whole)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(number) => number.fmt(f),
            Self::Large(number) => number.fmt(f),
            Self::Decimal(decimal) => decimal.fmt(f),
        }
    }
}
