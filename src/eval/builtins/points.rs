//! The arguments that drawings take: distances, points, widths and angles.

use kurbo::{Affine, Point};

use super::convert::{FromValue, from_value};
use crate::drawing::Width;
use crate::eval::decimal::Decimal;
use crate::eval::number::Number;
use crate::eval::value::Value;

impl FromValue for f64 {
    fn wanted() -> String {
        Number::wanted()
    }

    fn from_value(value: &Value) -> Option<Self> {
        Some(value.as_number()?.to_decimal().ok()?.to_f64())
    }

    fn advice(found: &Value) -> Option<String> {
        let hint = "a drawing is measured in its own units, so give a plain number; \
                    it gets its size on paper from the `width` of its `emit`";
        matches!(found.content(), Value::Length(_)).then(|| hint.into())
    }
}

impl FromValue for Point {
    fn wanted() -> String {
        "a point, `[x, y]`".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let list = value.as_list().filter(|list| list.len() == 2)?;
        Some(Self::new(
            f64::from_value(&list.item(0))?,
            f64::from_value(&list.item(1))?,
        ))
    }

    fn advice(found: &Value) -> Option<String> {
        let of_items = found
            .as_list()
            .and_then(|it| it.iter().find_map(|item| f64::advice(&item)));
        of_items.or_else(|| {
            Some("write each point as two numbers in brackets, as in `[0.5, 2]`".into())
        })
    }
}

from_value!(
    Width,
    "a number of units, or a length on the paper",
    |value| {
        match value.content() {
            Value::Length(length) => Some(Self::OnPaper(**length)),
            other => f64::from_value(other).map(Self::Units),
        }
    }
);

/// A clockwise turn about the origin. It is exact for quarter turns.
pub fn rotation(degrees: &Number) -> Affine {
    let angle = super::numbers::angle(degrees);
    let [sine, cosine] = [angle.sin(), angle.cos()].map(Decimal::to_f64);
    Affine::new([cosine, sine, -sine, cosine, 0.0, 0.0])
}
