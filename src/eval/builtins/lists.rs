//! Built-ins that count, pick and rearrange the items of a list. Some work on collections
//! too.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::call::{Call, Outcome};
use super::convert::{FromValue, Items, Whole, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::questions;
use super::unknowns::OrUnknown;
use crate::base::chance::Seed;
use crate::base::fault::{Code, Fault, bail};
use crate::base::limits::FORMULA_SIZE;
use crate::base::sorting::Order;
use crate::base::words::{clipped, counted};
use crate::eval::distinct::occurrences;
use crate::eval::fields;
use crate::eval::number::Number;
use crate::eval::order::Sorter;
use crate::eval::value::{FieldNames, Known, List, Members, Record, Value};
use crate::search::Counting;

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("count")
            .form([Positional("items"), Named("limit")], count)
            .takes_unknowns()
            .summary(
                "The size of a list or a collection, capped at `limit`. A declared \
                 collection is counted without being stored.",
            )
            .example("squares(order: 5, require: distinct(rows, columns)).count()"),
        Builtin::new("first")
            .form([Positional("items")], first)
            .takes_unknowns()
            .summary(
                "The first item of a list, or member of a collection. If any member \
                 will do, `find` is quicker.",
            )
            .example("squares(order: 3, require: distinct(rows, columns)).first()"),
        Builtin::new("find")
            .form([Positional("collection"), Named("seed")], find)
            .summary(
                "Any member, by whatever is quickest. Other seeds usually give others. \
                 Another release may too, so write it to a file to keep it.",
            )
            .example(
                "squares(order: 6, values: 1..36, require: distinct(cells) and \
                 sum(111, rows, columns, diagonals)).find().satisfies(sum(111, rows))",
            ),
        Builtin::new("nth")
            .form([Positional("items"), Positional("number")], nth)
            .takes_unknowns()
            .summary("One item or member, counting from 1. In a declared collection it is found by counting.")
            .example("[10, 20, 30].nth(2)"),
        Builtin::new("take")
            .form([Positional("items"), Positional("number")], take)
            .takes_unknowns()
            .summary(
                "The first so many, or all if there are fewer. A list gives a list, and \
                 a collection a collection.",
            )
            .example("(1..100).take(3)"),
        Builtin::new("reverse")
            .form([Positional("list")], reverse)
            .takes_unknowns()
            .summary("The list from its last item to its first.")
            .example("reverse(1..3)"),
        Builtin::new("flatten")
            .form([Positional("list")], flatten)
            .takes_unknowns()
            .summary(
                "The items of the lists in a list: one level of brackets is taken off.",
            )
            .example("flatten([[1, 2], [3, [4]], 5])"),
        Builtin::new("sort")
            .form([Positional("list"), Named("by")], sort)
            .takes_unknowns()
            .summary(
                "The list in ascending order: numbers by size, text by code point, and \
                 lists item by item. `by` gives a key for each item. Equal ones keep \
                 their order.",
            )
            .example(r#"sort(["Nine", "Four", "Eleven"], by: [9 4 11])"#),
        Builtin::new("tally")
            .form([Positional("list")], tally)
            .advice("to tally a collection, say by what: `by: sum(values(this))`")
            .form([Positional("collection"), Named("by")], questions::tally)
            .binds_this_in("by")
            .summary(
                "A table with the `value` and the `count` of each different item, in \
                 order of first appearance. Of a collection, it counts the members for each \
                 value of `by`, ascending. There `this` is the member.",
            )
            .example("tally([40 21 40])"),
        Builtin::new("dedup")
            .form([Positional("items")], dedup)
            .summary(
                "The first occurrence of each item or member. A list of full squares, \
                 cubes or sudokus of one order gives a collection.",
            )
            .example("dedup([40 21 40 0])"),
    ]
}

/// The most that a count is to come to, which may be of any size.
struct CountLimit(BigUint);

from_value!(CountLimit, u128::wanted(), |value| {
    Whole::from_value(value)?.0.truncated().to_biguint().map(Self)
});

fn count(call: &mut Call, items: Items, limit: Option<CountLimit>) -> Outcome {
    let capped = |count: BigUint| match &limit {
        Some(CountLimit(limit)) => Value::from(count.min(limit.clone())),
        None => count.into(),
    };
    let members = match items {
        Items::List(list) if limit.is_none() => return Ok(list.len().into()),
        Items::List(list) => return Ok(capped(list.len().into())),
        Items::Collection(members) => members,
    };
    let counting = Counting {
        method: call.control.method(),
        ..Counting::up_to(
            limit.as_ref().and_then(|it| it.0.to_u128()).unwrap_or(u128::MAX),
        )
    };
    let count = members.collection.count(counting, call.control)?;
    let is_empty = count.is_zero() && counting.limit > 0;
    if is_empty
        && call.said.is_new(call.span, Code::NoMembers.name())
        && let Some(note) = members.note_on_emptiness(Some(call.span), call.control)?
    {
        call.host.warn(note);
    }
    Ok(capped(count))
}

fn first(call: &mut Call, items: Items) -> Outcome {
    nth(call, items, OrUnknown::Known(Whole(Number::Whole(1))))
}

fn find(call: &mut Call, members: Members, seed: Option<Seed>) -> Outcome {
    call.member(&members, members.collection.find(seed, call.control)?)
}

fn nth(call: &mut Call, items: Items, number: OrUnknown<Whole>) -> Outcome {
    let number = match (number, &items) {
        (OrUnknown::Known(Whole(Number::Whole(number))), Items::List(list))
            if (1..=list.len() as i128).contains(&number) =>
        {
            return Ok(list.item(number as usize - 1));
        }
        (OrUnknown::Known(Whole(number)), _) => number.truncated().into_owned(),
        (OrUnknown::Unknown(number), Items::List(list)) if list.len() > 0 => {
            FORMULA_SIZE.admit(list.len())?;
            return call.item_at(&[(number, list.len())], &Vec::from_iter(list.iter()));
        }
        (OrUnknown::Unknown(_), _) => {
            bail!(WrongKind, "a position that is not known yet needs a list with items";
                hint: "of a collection, list the members first: `[member for member in …]`";
                in_field("items"));
        }
    };
    let Some(index) = (&number - 1_u8).to_biguint() else {
        bail!(OutOfRange, "there is no item {}", clipped(&number.to_string());
            hint: "count from 1"; in_field("number"));
    };
    let fault = match items {
        Items::List(list) => past_the_end(&number, &list.len().into(), "item"),
        Items::Collection(members) => {
            match members.collection.member(&index, call.control)? {
                Ok(grid) => return Ok(members.member(grid.numbers()?)),
                Err(size) if size.is_zero() => return call.member(&members, None),
                Err(size) => past_the_end(&number, &size, "member"),
            }
        }
    };
    Err(fault.into())
}

fn past_the_end(number: &BigInt, size: &BigUint, noun: &str) -> Fault {
    let number = clipped(&number.to_string());
    let message = format!("there is no {noun} {number} among {}", counted(size, noun));
    let hint = match size.is_zero() {
        true => "check with `count` first".into(),
        false => format!("use a number from 1 to {size}"),
    };
    Fault::new(Code::OutOfRange, message, hint).in_field("number")
}

fn take(_: &mut Call, items: Items, CountLimit(number): CountLimit) -> Outcome {
    Ok(match items {
        Items::List(list) => {
            List::of(list.iter().take(number.to_usize().unwrap_or(usize::MAX)))?.into()
        }
        Items::Collection(members) => {
            members.replaced(members.collection.take(number)?).into()
        }
    })
}

fn reverse(_: &mut Call, list: Arc<List>) -> Outcome<List> {
    Ok(List::of(list.iter().rev())?)
}

fn flatten(_: &mut Call, list: Arc<List>) -> Outcome<List> {
    let mut flat = List::default();
    for item in list.iter() {
        match item.as_list() {
            Some(inner) => inner.iter().try_for_each(|item| flat.push(item))?,
            None => flat.push(item)?,
        }
    }
    Ok(flat)
}

/// What a list is sorted by.
struct Keys(Arc<List>);

impl FromValue for Keys {
    fn wanted() -> String {
        Arc::<List>::wanted()
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_list().cloned().map(Self)
    }

    fn advice(found: &Value) -> Option<String> {
        Some(fields::keys_hint(found.as_text().unwrap_or_default()))
    }
}

fn sort(call: &mut Call, list: Arc<List>, by: Option<Keys>) -> Outcome<List> {
    let by = by.map(|Keys(keys)| keys);
    let field = if by.is_some() { "by" } else { "list" };
    let keys: Vec<Value> = by.as_ref().unwrap_or(&list).iter().collect();
    if keys.len() != list.len() {
        let [given, wanted] = [counted(keys.len(), "key"), counted(list.len(), "item")];
        bail!(BadValue, "this gives {given} for {wanted}";
            hint: "work out one for each item: `by: [… for item in …]`"; in_field(field));
    }

    call.require_known(field)?;
    let keys: Vec<Known> = keys.iter().map(Value::known).collect::<Result<_, _>>()?;
    let mut sorter = Sorter::default();
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.order_by(|&a, &b| sorter.compare(keys[a], keys[b]));
    sorter.finish().map_err(|fault| fault.in_field(field))?;
    Ok(List::of(order.into_iter().map(|index| list.item(index)))?)
}

/// The items of `dedup`. Full squares, cubes or sudokus of one order become a collection.
struct DedupItems(Items);

from_value!(DedupItems, Items::wanted(), |value| {
    let is_picture =
        |item: Value| matches!(item.content(), Value::Tiling(_) | Value::Picture(_));
    let has_pictures = match value.as_list() {
        Some(list) => list.iter().any(is_picture),
        None => is_picture(value.clone()),
    };
    if !has_pictures
        && let Some(members) = Members::from_value(value)
        && let shape = members.collection.shape
        && (shape.is_square() || shape.is_cube())
    {
        return Some(Self(Items::Collection(members.into())));
    }
    Items::from_value(value).map(Self)
});

fn dedup(call: &mut Call, DedupItems(items): DedupItems) -> Outcome {
    Ok(match items {
        Items::Collection(members) => {
            members.replaced(members.collection.dedup()?).into()
        }
        Items::List(list) => {
            let different = occurrences(list.known()?, call.control)?;
            List::of(different.into_iter().map(|found| found.item))?.into()
        }
    })
}

fn tally(call: &mut Call, list: Arc<List>) -> Outcome<List> {
    let found = occurrences(list.known()?, call.control)?;
    tally_table(found.into_iter().map(|found| [found.item, found.count.into()]))
}

/// A table of values with their counts.
pub fn tally_table(rows: impl Iterator<Item = [Value; 2]>) -> Outcome<List> {
    let names: FieldNames = ["value", "count"].map(String::from).into();
    let mut table = List::default();
    for row in rows {
        table.push(Record::new(names.clone(), row.into())?.into())?;
    }
    Ok(table)
}
