//! The questions about a whole collection, beside its count: how a quantity is spread, its
//! best member, a fair sample, and whether it has just one member.

use std::cmp::Ordering;

use num_traits::ToPrimitive;

use super::call::{Call, Outcome};
use super::convert::FromValue;
use super::lists::tally_table;
use crate::base::chance::Seed;
use crate::base::fault::{Fault, bail};
use crate::base::words::clipped;
use crate::eval::value::{List, Members, Truth, Value};
use crate::grid::{Expression, Formula, Rule};
use crate::search::Counting;

/// A whole number that is computed from `this`.
pub struct Quantity(Expression);

impl FromValue for Quantity {
    fn wanted() -> String {
        "a whole number, worked out from `this`".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_expression().map(Self)
    }

    fn advice(found: &Value) -> Option<String> {
        let hint = match found.content() {
            Value::Constraint(_) | Value::Truth(_) => {
                "choose a number for it: `if … then 1 else 0`"
            }
            Value::UnknownGrid(_) => "to add up its cells, write `sum(values(…))`",
            Value::List(_) => "make one number of the list, as with `sum(…)`",
            _ => return None,
        };
        Some(hint.into())
    }
}

impl Quantity {
    /// The quantity as a formula on the members' cells. Every member must have a value.
    fn of(&self, members: &Members, call: &Call) -> Outcome<Formula> {
        let collection = &members.collection;
        let (shape, range) = (collection.shape, collection.range);
        let in_field = |fault: Fault| fault.in_field("by");
        if self.0.has_provisos() {
            let is_undefined = Rule::Holds(self.0.is_defined()?.negated()?);
            let undefined = collection
                .filtered(is_undefined.conditions(shape, range).map_err(in_field)?)?;
            if let Some(member) = undefined.find(None, call.control)? {
                bail!(BadValue, "this has no value for the member {}", clipped(&member.as_script());
                    hint: "it divides by zero there, or takes a negative power or a position \
                        out of range; leave such members out with `where`"; in_field("by"));
            }
        }
        Ok(self.0.on_cells(shape, range).map_err(in_field)?)
    }
}

pub fn tally(call: &mut Call, members: Members, by: Quantity) -> Outcome<List> {
    let quantity = by.of(&members, call)?;
    let distribution = members.collection.distribution(
        &quantity,
        call.control.method(),
        call.control,
    )?;
    tally_table(
        distribution
            .into_iter()
            .map(|(value, count)| [value.into(), count.into()]),
    )
}

pub fn least(call: &mut Call, members: Members, by: Quantity) -> Outcome {
    best(call, &members, &by, Ordering::Less)
}

pub fn greatest(call: &mut Call, members: Members, by: Quantity) -> Outcome {
    best(call, &members, &by, Ordering::Greater)
}

fn best(call: &Call, members: &Members, by: &Quantity, side: Ordering) -> Outcome {
    let quantity = by.of(members, call)?;
    call.member(
        members,
        members.collection.best(&quantity, side, call.control)?,
    )
}

pub fn sample(call: &mut Call, members: Members, seed: Seed) -> Outcome {
    call.member(&members, members.collection.sample(seed, call.control)?)
}

pub fn unique(call: &mut Call, members: Members) -> Outcome {
    let counting = Counting {
        method: call.control.method(),
        ..Counting::up_to(2)
    };
    let count = members.collection.count(counting, call.control)?.to_u8();
    let fact = match count {
        Some(0) => "it has no member",
        Some(1) => "it has exactly one member",
        _ => "it has more than one member; `take(2)` shows two",
    };
    Ok(Truth::stated(count == Some(1), fact.into()))
}
