//! The order in which `sort`, `min` and `max` put values.

use std::cmp::Ordering;

use super::value::{Known, List, Value};
use crate::base::fault::{Code, Fault, Result};

/// Compares values, and remembers whether any two had no order between them.
///
/// An unordered pair is compared by the names of its kinds, as sorting needs a total
/// order.
#[derive(Default)]
pub struct Sorter {
    unordered: Option<[&'static str; 2]>,
}

impl Sorter {
    pub fn compare(&mut self, a: Known, b: Known) -> Ordering {
        self.compare_values(a.get(), b.get())
    }

    fn compare_values(&mut self, a: &Value, b: &Value) -> Ordering {
        if let (Some(a), Some(b)) = (a.as_number(), b.as_number()) {
            return a.order(&b);
        }
        match (a.content(), b.content()) {
            (Value::Length(a), Value::Length(b)) => a.ticks.cmp(&b.ticks),
            (Value::Truth(a), Value::Truth(b)) => a.holds.cmp(&b.holds),
            // The order of UTF-8 bytes is that of the code points.
            (Value::Text(a), Value::Text(b)) => a.composed().cmp(&b.composed()),
            (Value::List(a), Value::List(b)) => self.compare_lists(a, b),
            _ => {
                let kind = |value: &Value| {
                    value.as_number().map_or(value.kind(), |_| "a number")
                };
                self.unordered.get_or_insert([kind(a), kind(b)]);
                kind(a).cmp(kind(b))
            }
        }
    }

    fn compare_lists(&mut self, a: &List, b: &List) -> Ordering {
        let mut orderings =
            a.iter().zip(b.iter()).map(|(a, b)| self.compare_values(&a, &b));
        orderings
            .find(|ordering| ordering.is_ne())
            .unwrap_or(a.len().cmp(&b.len()))
    }

    /// Fails if any two of the values that were compared have no order.
    pub fn finish(self) -> Result<()> {
        let Some([first, second]) = self.unordered else {
            return Ok(());
        };
        let message = format!("there is no order between {first} and {second}");
        let hint = if first == second {
            "numbers, lengths, text and lists have an order; work out one of those for \
             each item, and give them to `sort` as `by:`"
        } else {
            "make the items all numbers, all text or all lists"
        };
        Err(Fault::new(Code::WrongKind, message, hint))
    }
}
