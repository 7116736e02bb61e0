//! Built-ins for lists and text. Those that pick items work on collections too.

use super::Builtin;
use crate::chance::{Chance, Seed};
use crate::diagnostic::Span;
use crate::eval::call::{Call, Outcome};
use crate::eval::host::load_text;
use crate::eval::list::List;
use crate::eval::value::{Members, Value};
use crate::fault::{Code, Fault};
use crate::lattice::Counting;
use crate::limits::TEXT_LENGTH;
use crate::words::counted;

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "count",
        parameters: "items, [limit:]",
        summary: "The size of a list or a collection, capped at `limit`. A declared collection is counted without being stored.",
        example: "squares(order: 5, require: distinct(rows, columns)).count()",
        run: count,
    },
    Builtin {
        name: "first",
        parameters: "items",
        summary: "The first item of a list, or member of a collection. The rest is not searched.",
        example: "squares(order: 3, require: distinct(rows, columns)).first()",
        run: |call| pick(call, 1),
    },
    Builtin {
        name: "nth",
        parameters: "items, number",
        summary: "One item or member, counting from 1.",
        example: "[10, 20, 30].nth(2)",
        run: |call| pick(call, call.get("number")?),
    },
    Builtin {
        name: "take",
        parameters: "items, number",
        summary: "The first so many, or all if there are fewer. A list gives a list, and a collection a collection.",
        example: "(1..100).take(3)",
        run: take,
    },
    Builtin {
        name: "shuffle",
        parameters: "list, seed:",
        summary: "The list in a seeded order.",
        example: "shuffle(1..9, seed: 2006)",
        run: shuffle,
    },
    Builtin {
        name: "pad",
        parameters: "number, digits",
        summary: "A number as text, with zeros in front up to so many digits.",
        example: "\"L{pad(3, 2)}.svg\"",
        run: pad,
    },
    Builtin {
        name: "read",
        parameters: "path",
        summary: "A file's text. The path starts from the script's folder, and \"-\" is standard input.",
        example: "count(tilings(read(\"examples/struycken/inputs.txt\")))",
        run: |call| {
            let path = call.path("path")?;
            let source = load_text(call.host(), &path, &TEXT_LENGTH)
                .map_err(|fault| fault.in_field("path"))?;
            Ok(Value::verbatim(Span::new(&source, 0..source.text.len())))
        },
    },
];

const ITEMS: &str = "a list or a collection";

fn count(call: &mut Call) -> Outcome {
    call.optional::<usize>("limit")?;
    let limit = call.optional::<i128>("limit")?.map_or(u128::MAX, i128::unsigned_abs);
    match call.value("items")?.content() {
        Value::List(list) => Ok(Value::Integer((list.len() as u128).min(limit) as i128)),
        Value::Collection(members) => {
            let count =
                members.collection.count(Counting::up_to(limit), call.control())?;
            (count == 0 && limit > 0)
                .then(|| members.obstacle())
                .flatten()
                .into_iter()
                .for_each(|note| call.warn(note));
            Ok(Value::Integer(count))
        }
        _ => Err(call.refuse("items", ITEMS)),
    }
}

fn pick(call: &Call, number: i128) -> Outcome {
    if number < 1 {
        return Err(Fault::new(
            Code::OutOfRange,
            format!("there is no item {number}"),
            "count from 1",
        )
        .in_field("number")
        .into());
    }
    let index = usize::try_from(number - 1).unwrap_or(usize::MAX);
    let (size, noun) = match call.value("items")?.content() {
        Value::List(list) if index < list.len() => return Ok(list.item(index)),
        Value::List(list) => (list.len(), "item"),
        Value::Collection(members) => {
            match members.collection.member(index, call.control())? {
                Ok(grid) => return Ok(members.member(grid.numbers()?)),
                Err(0) => {
                    let why = members
                        .collection
                        .obstacle()
                        .map_or(String::new(), |why| format!(": {why}"));
                    return Err(Fault::new(
                        Code::NoAnswer,
                        format!("this collection is empty{why}"),
                        "loosen a constraint, or check `values:`",
                    )
                    .into());
                }
                Err(size) => (size, "member"),
            }
        }
        _ => return Err(call.refuse("items", ITEMS)),
    };
    let hint = if size == 0 {
        "check with `count` first".into()
    } else {
        format!("use a number from 1 to {size}")
    };
    Err(Fault::new(
        Code::OutOfRange,
        format!("there is no {noun} {number} among {}", counted(size, noun)),
        hint,
    )
    .in_field("number")
    .into())
}

fn take(call: &mut Call) -> Outcome {
    let number = call.get::<usize>("number")?;
    match call.value("items")?.content() {
        Value::List(list) => Ok(List::of(list.iter().take(number))?.into()),
        Value::Collection(members) => Ok(Members {
            collection: members.collection.take(number)?,
            boxes: members.boxes,
        }
        .into()),
        _ => Err(call.refuse("items", ITEMS)),
    }
}

fn shuffle(call: &mut Call) -> Outcome {
    let (value, seed) = (call.value("list")?, call.get::<Seed>("seed")?);
    let Value::List(list) = value.content() else {
        return Err(call.refuse("list", "a list"));
    };
    Ok(List::of(
        Chance::new(seed)
            .permutation(list.len())
            .into_iter()
            .map(|index| list.item(index)),
    )?
    .into())
}

fn pad(call: &mut Call) -> Outcome {
    let (number, digits) = (
        call.get::<i128>("number")?,
        TEXT_LENGTH.admit(call.get::<usize>("digits")?)?,
    );
    let size = number.unsigned_abs().to_string();
    Ok(Value::text(
        [
            if number < 0 { "-" } else { "" },
            &"0".repeat(digits.saturating_sub(size.len())),
            &size,
        ]
        .concat(),
    )?)
}
