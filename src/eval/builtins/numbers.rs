//! Built-ins that calculate with one number.

use num_traits::ToPrimitive;

use super::call::{Call, Outcome};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::unknowns::OrUnknown::{self, Known, Unknown};
use crate::eval::decimal::{Decimal, round_printed};
use crate::eval::number::Number;
use crate::grid::Operation;

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("abs")
            .form([Positional("number")], abs)
            .takes_unknowns()
            .summary("The number without its sign.")
            .example("abs(3 - 7)"),
        Builtin::new("sqrt")
            .form([Positional("number")], sqrt)
            .summary("The square root, as a decimal.")
            .example("sqrt(2)"),
        Builtin::new("floor")
            .form([Positional("number")], floor)
            .summary("The greatest whole number that is not above it.")
            .example("floor(-0.5)"),
        Builtin::new("round")
            .form([Positional("number"), Named("digits")], round)
            .summary(
                "The nearest whole number; halves go away from zero. With `digits`, a \
                 decimal: the printed form, rounded to so many digits after the point.",
            )
            .example("[round(2.5), round(2.675, digits: 2)]"),
        Builtin::new("sin")
            .form([Positional("degrees")], sin)
            .summary("The sine, as a decimal. It is exact where it is 0, ±0.5 or ±1.")
            .example("sin(30)"),
        Builtin::new("cos")
            .form([Positional("degrees")], cos)
            .summary("The cosine, as a decimal. It is exact where it is 0, ±0.5 or ±1.")
            .example("cos(180)"),
    ]
}

fn abs(call: &mut Call, number: OrUnknown<Number>) -> Outcome {
    Ok(match number {
        Known(number) if number.order(&Number::Whole(0)).is_lt() => {
            number.negated()?.into()
        }
        Known(number) => number.into(),
        Unknown(number) => call.formula(Operation::Abs, vec![number])?,
    })
}

fn sqrt(_: &mut Call, number: Number) -> Outcome<Decimal> {
    Ok(number
        .to_decimal()
        .and_then(Decimal::sqrt)
        .map_err(|fault| fault.in_field("number"))?)
}

fn floor(_: &mut Call, number: Number) -> Outcome<Number> {
    Ok(number.rounded(f64::floor)?)
}

fn round(_: &mut Call, number: Number, digits: Option<i128>) -> Outcome<Number> {
    Ok(match digits {
        Some(digits) => Number::Decimal(round_printed(&number.to_string(), digits)?),
        None => number.rounded(f64::round)?,
    })
}

/// A whole number is reduced modulo 360 first, since a decimal could lose its last
/// digits.
pub fn angle(degrees: &Number) -> Decimal {
    match degrees {
        Number::Whole(whole) => Decimal::of_whole(whole % 360),
        Number::Large(whole) => {
            Decimal::of_whole((&**whole % 360_i128).to_i128().unwrap_or_default())
        }
        Number::Decimal(decimal) => *decimal,
    }
}

fn sin(_: &mut Call, degrees: Number) -> Outcome<Decimal> {
    Ok(angle(&degrees).sin())
}

fn cos(_: &mut Call, degrees: Number) -> Outcome<Decimal> {
    Ok(angle(&degrees).cos())
}
