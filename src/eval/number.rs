//! A number of either kind: whole, or a decimal.

use std::cmp::Ordering;
use std::fmt;

use super::decimal::Decimal;
use super::whole;
use crate::fault::{Fault, Result};
use crate::syntax::ast::Operator;
use crate::text::is_space;
use crate::words::clipped;

#[derive(Clone, Copy)]
pub enum Number {
    Whole(i128),
    Decimal(Decimal),
}

impl Number {
    /// Reads a number as a script writes it, with any sign and any spaces round it.
    pub fn parse(text: &str) -> Result<Self> {
        let written = text.trim_matches(is_space).replacen('−', "-", 1);
        let size = written.strip_prefix(['-', '+']).unwrap_or(&written);
        let is_digits =
            |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
        match size.split_once('.') {
            None if is_digits(size) => written
                .parse()
                .map(Self::Whole)
                .map_err(|_| Fault::overflow("this number")),
            Some((before, after)) if is_digits(before) && is_digits(after) => {
                Decimal::new(written.parse().unwrap_or(f64::NAN)).map(Self::Decimal)
            }
            _ => Err(not_a_number(&written)),
        }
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

fn not_a_number(text: &str) -> Fault {
    let hint = if text.is_empty() {
        "the text is empty; fill it in, or pass over it with a test such as `!= \"\"`"
    } else if text.contains(',') {
        "write a decimal with a point, and thousands without a mark: 1234.5"
    } else {
        "a number is digits, with a point between them for a decimal: 1970, -3 or 0.5"
    };
    Fault::text(format!("\"{}\" is not a number", clipped(text)), hint)
}
