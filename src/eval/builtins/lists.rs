//! Built-ins that count, pick and rearrange the items of a list. Some work on collections too.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::Items;
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use crate::chance::{Chance, Seed};
use crate::eval::value::{List, Members};
use crate::fault::{Code, Fault};
use crate::lattice::Counting;
use crate::words::counted;

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("count")
            .form([Positional("items"), Named("limit")], count)
            .summary(
                "The size of a list or a collection, capped at `limit`. A declared \
                 collection is counted without being stored.",
            )
            .example("squares(order: 5, require: distinct(rows, columns)).count()"),
        Builtin::new("first")
            .form([Positional("items")], first)
            .summary(
                "The first item of a list, or member of a collection. The rest is not \
                 searched.",
            )
            .example("squares(order: 3, require: distinct(rows, columns)).first()"),
        Builtin::new("nth")
            .form([Positional("items"), Positional("number")], nth)
            .summary("One item or member, counting from 1.")
            .example("[10, 20, 30].nth(2)"),
        Builtin::new("take")
            .form([Positional("items"), Positional("number")], take)
            .summary(
                "The first so many, or all if there are fewer. A list gives a list, and \
                 a collection a collection.",
            )
            .example("(1..100).take(3)"),
        Builtin::new("shuffle")
            .form([Positional("list"), Named("seed")], shuffle)
            .summary("The list in a seeded order.")
            .example("shuffle(1..9, seed: 2006)"),
    ]
}

fn count(call: &mut Call, items: Items, limit: Option<u128>) -> Outcome<i128> {
    let limit = limit.unwrap_or(u128::MAX);
    let members = match items {
        Items::List(list) => return Ok((list.len() as u128).min(limit) as i128),
        Items::Collection(members) => members,
    };
    let count = members.collection.count(Counting::up_to(limit), call.control)?;
    let is_empty = count == 0 && limit > 0;
    if is_empty && let Some(note) = members.obstacle() {
        call.warn(note);
    }
    Ok(count)
}

fn first(call: &mut Call, items: Items) -> Outcome {
    nth(call, items, 1)
}

fn nth(call: &mut Call, items: Items, number: i128) -> Outcome {
    if number < 1 {
        let message = format!("there is no item {number}");
        let fault = Fault::new(Code::OutOfRange, message, "count from 1");
        return Err(fault.in_field("number").into());
    }
    let index = usize::try_from(number - 1).unwrap_or(usize::MAX);
    let fault = match items {
        Items::List(list) if index < list.len() => return Ok(list.item(index)),
        Items::List(list) => past_the_end(number, list.len(), "item"),
        Items::Collection(members) => {
            match members.collection.member(index, call.control)? {
                Ok(grid) => return Ok(members.member(grid.numbers()?)),
                Err(0) => no_members(&members),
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

fn no_members(members: &Members) -> Fault {
    let message = match members.collection.obstacle() {
        Some(why) => format!("this collection is empty: {why}"),
        None => "this collection is empty".into(),
    };
    Fault::new(
        Code::NoAnswer,
        message,
        "loosen a constraint, or check `values:`",
    )
}

fn take(_: &mut Call, items: Items, number: usize) -> Outcome {
    Ok(match items {
        Items::List(list) => List::of(list.iter().take(number))?.into(),
        Items::Collection(members) => {
            members.replaced(members.collection.take(number)?).into()
        }
    })
}

fn shuffle(_: &mut Call, list: Arc<List>, seed: Seed) -> Outcome<List> {
    let order = Chance::new(seed).permutation(list.len());
    Ok(List::of(order.into_iter().map(|index| list.item(index)))?)
}
