//! Built-ins that draw by chance. docs/chance.md fixes their draws.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{FromValue, Items};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use crate::base::chance::{self, Chance, Seed};
use crate::base::fault::{Result, bail};
use crate::base::words::counted;
use crate::eval::decimal::Decimal;
use crate::eval::value::{List, Value};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("shuffle")
            .form([Positional("list"), Named("seed")], shuffle)
            .takes_unknowns()
            .summary("The list in a seeded order.")
            .example("shuffle(1..9, seed: 2006)"),
        Builtin::new("pick")
            .form([Positional("items"), Named("seed"), Named("weights")], pick)
            .takes_unknowns()
            .summary(
                "One item or member, by a seeded draw. With `weights`, each item is as \
                 likely as its weight says. The members of a declared collection are not \
                 all equally likely.",
            )
            .example("[pick(1..3, seed: [7, n], weights: [1 1 4]) for n in 1..8]"),
        Builtin::new("random")
            .form([Named("seed")], random)
            .summary("A seeded decimal from 0 up to, but not including, 1.")
            .example("[round(random(seed: [7, n]), digits: 2) for n in 1..4]"),
        Builtin::new("noise")
            .form([Positional("point"), Named("seed")], noise)
            .summary(
                "Smooth noise from 0 to 1, whose hills are about a unit wide. The point \
                 has one to three coordinates.",
            )
            .example("[round(noise([x / 4.0, 0], seed: 1), digits: 2) for x in 0..5]"),
    ]
}

fn shuffle(_: &mut Call, list: Arc<List>, seed: Seed) -> Outcome<List> {
    let order = Chance::new(seed).permutation(list.len());
    Ok(List::of(order.into_iter().map(|index| list.item(index)))?)
}

fn random(_: &mut Call, seed: Seed) -> Outcome<Decimal> {
    Ok(Decimal::new(Chance::new(seed).fraction())?)
}

/// A point in space. The coordinates that a script leaves out are 0.
struct Coordinates([f64; 3]);

impl FromValue for Coordinates {
    fn wanted() -> String {
        "a number, or a list of one to three".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let Some(list) = value.as_list().filter(|list| list.len() > 0) else {
            return Some(Self([f64::from_value(value)?, 0.0, 0.0]));
        };
        let mut point = [0.0; 3];
        for (axis, item) in list.iter().enumerate() {
            *point.get_mut(axis)? = f64::from_value(&item)?;
        }
        Some(Self(point))
    }

    fn advice(found: &Value) -> Option<String> {
        let hint = "noise has three dimensions; for other hills, change the seed";
        (found.as_list()?.len() > 3).then(|| hint.into())
    }
}

fn noise(_: &mut Call, Coordinates(point): Coordinates, seed: Seed) -> Outcome<Decimal> {
    const FURTHEST: f64 = 1e9;
    if point.iter().any(|coordinate| coordinate.abs() > FURTHEST) {
        bail!(BadValue, "this point is too far out for `noise`";
            hint: "keep its coordinates within 1,000,000,000 of 0"; in_field("point"));
    }
    Ok(Decimal::new(chance::noise(point, seed))?)
}

pub struct Weight(pub u128);

impl FromValue for Weight {
    fn wanted() -> String {
        u128::wanted()
    }

    fn from_value(value: &Value) -> Option<Self> {
        u128::from_value(value).map(Self)
    }

    fn advice(found: &Value) -> Option<String> {
        let hint = "only their ratios matter, so scale all the weights to whole numbers: \
                    `[round(1000 * weight) for weight in …]`";
        matches!(found.content(), Value::Decimal(_)).then(|| hint.into())
    }
}

fn pick(
    call: &mut Call,
    items: Items,
    seed: Seed,
    weights: Option<Vec<Weight>>,
) -> Outcome {
    let members = match items {
        Items::List(list) => return pick_item(&list, seed, weights),
        Items::Collection(members) => members,
    };
    let collection = &members.collection;
    let Some(weights) = weights else {
        return call.member(&members, collection.pick(seed, call.control)?);
    };
    if collection.is_declared() {
        bail!(BadValue, "the members of a declared collection take no weights";
            hint: "list them first: `[member for member in …]`"; in_field("weights"));
    }

    let cells = collection.stored(call.control)?;
    let listed = cells.chunks(collection.shape.cells()).map(|it| members.member(it));
    pick_item(&List::of(listed)?, seed, Some(weights))
}

fn pick_item(list: &List, seed: Seed, weights: Option<Vec<Weight>>) -> Outcome {
    if list.len() == 0 {
        bail!(NoAnswer, "there is nothing to pick from an empty list";
            hint: "check with `count` first"; in_field("items"));
    }
    let mut chance = Chance::new(seed);
    let index = match weights {
        Some(weights) => {
            let checked = checked_weights(&weights, list.len());
            chance.weighted(&checked.map_err(|fault| fault.in_field("weights"))?)
        }
        None => chance.below(list.len()),
    };
    Ok(list.item(index))
}

fn checked_weights(weights: &[Weight], items: usize) -> Result<Vec<u64>> {
    if weights.len() != items {
        let [given, wanted] = [counted(weights.len(), "weight"), counted(items, "item")];
        bail!(BadValue, "this gives {given} for {wanted}";
            hint: "give one for each item");
    }
    let total = weights
        .iter()
        .fold(0, |total: u128, weight| total.saturating_add(weight.0));
    if total == 0 {
        bail!(BadValue, "all the weights are 0";
            hint: "give some item a weight of 1 or more");
    }
    if total > u128::from(u64::MAX) {
        bail!(BadValue, "the weights add up to more than {}", u64::MAX;
            hint: "use smaller ones; only their ratios matter");
    }
    Ok(weights.iter().map(|weight| weight.0 as u64).collect())
}
