//! Built-ins that count, pick and rearrange the items of a list. Some work on collections
//! too.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{FromValue, Items, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use crate::base::chance::Seed;
use crate::base::fault::{Code, Fault, bail};
use crate::base::sorting::Order;
use crate::base::words::counted;
use crate::eval::distinct::occurrences;
use crate::eval::fields;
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
            .summary("One item or member, counting from 1.")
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
            .summary(
                "A table with the `value` and the `count` of each different item, in \
                 order of first appearance.",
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

fn count(call: &mut Call, items: Items, limit: Option<u128>) -> Outcome<i128> {
    let limit = limit.unwrap_or(u128::MAX);
    let members = match items {
        Items::List(list) => return Ok((list.len() as u128).min(limit) as i128),
        Items::Collection(members) => members,
    };
    let counting = Counting {
        method: call.control.method(),
        ..Counting::up_to(limit)
    };
    let count = members.collection.count(counting, call.control)?;
    let is_empty = count == 0 && limit > 0;
    if is_empty
        && call.said.is_new(call.span, Code::NoMembers.name())
        && let Some(note) = members.note_on_emptiness(Some(call.span), call.control)?
    {
        call.host.warn(note);
    }
    Ok(count)
}

fn first(call: &mut Call, items: Items) -> Outcome {
    nth(call, items, 1)
}

fn find(call: &mut Call, members: Members, seed: Option<Seed>) -> Outcome {
    call.member(&members, members.collection.find(seed, call.control)?)
}

fn nth(call: &mut Call, items: Items, number: i128) -> Outcome {
    if number < 1 {
        bail!(OutOfRange, "there is no item {number}";
            hint: "count from 1"; in_field("number"));
    }
    let index = usize::try_from(number - 1).unwrap_or(usize::MAX);
    let fault = match items {
        Items::List(list) if index < list.len() => return Ok(list.item(index)),
        Items::List(list) => past_the_end(number, list.len(), "item"),
        Items::Collection(members) => {
            match members.collection.member(index, call.control)? {
                Ok(grid) => return Ok(members.member(grid.numbers()?)),
                Err(0) => return call.member(&members, None),
                Err(size) => past_the_end(number, size, "member"),
            }
        }
    };
    Err(fault.into())
}

fn past_the_end(number: i128, size: usize, noun: &str) -> Fault {
    let message = format!("there is no {noun} {number} among {}", counted(size, noun));
    let hint = match size {
        0 => "check with `count` first".into(),
        _ => format!("use a number from 1 to {size}"),
    };
    Fault::new(Code::OutOfRange, message, hint).in_field("number")
}

fn take(_: &mut Call, items: Items, number: usize) -> Outcome {
    Ok(match items {
        Items::List(list) => List::of(list.iter().take(number))?.into(),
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
    let names: FieldNames = ["value", "count"].map(String::from).into();
    let mut table = List::default();
    for found in occurrences(list.known()?, call.control)? {
        let row = Record::new(names.clone(), vec![found.item, found.count.into()])?;
        table.push(row.into())?;
    }
    Ok(table)
}
