//! The command `count`.

use std::hash::Hash;

use num_bigint::BigUint;

use super::arguments::Count;
use super::ending::Ending;
use super::session::Session;
use super::shard_dir::ShardDir;
use crate::base::fault::{Code, Fault, Result};
use crate::base::words::{clipped, closest, listed};
use crate::eval::{Host, Mode, Value};
use crate::search::{Counting, Digest, Shard};

/// How many collections a hint names.
const MOST_LISTED: usize = 30;

pub fn count(session: &mut Session, arguments: &Count) -> Ending {
    let names = session.execute(Some(&arguments.file), Mode::Names, None)?.names;
    let value = countable(arguments, &names)?;

    let counting = Counting {
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        method: session.control.method(),
        ..Counting::ALL
    };
    let count = match &arguments.shard_dir {
        Some(folder) if arguments.shard.is_none() => {
            ShardDir::new(folder, identity(value)).total()?
        }
        Some(folder) => {
            let mut plan = Digest::default();
            if let Value::Collection(members) = value {
                members.collection.identify_shards(
                    counting,
                    session.control,
                    &mut plan,
                )?;
            }
            let count = || count_shard(session, value, counting);
            ShardDir::new(folder, identity(value)).count_once(
                plan,
                counting.shard,
                count,
            )?
        }
        None => count_shard(session, value, counting)?,
    };
    session.console.result(|out| writeln!(out, "{count}"))?;
    Ok(0)
}

/// The list or the collection that the command line names.
fn countable<'a>(arguments: &Count, names: &'a [(String, Value)]) -> Result<&'a Value> {
    let Count { file, name, .. } = arguments;
    let refusal =
        |code, message| Fault::new(code, message, collections_hint(name, names));

    let Some((_, value)) = names.iter().find(|(known, _)| known == name) else {
        let message = format!("{} has no collection `{}`", file.display(), clipped(name));
        return Err(refusal(Code::UnknownName, message));
    };
    match value.content() {
        value @ (Value::List(_) | Value::Collection(_)) => Ok(value),
        other => {
            let message = format!("`{name}` is {}, not a collection", other.kind());
            Err(refusal(Code::WrongKind, message))
        }
    }
}

/// A digest of all that the count of a list or a collection depends on.
fn identity(value: &Value) -> Digest {
    let mut digest = Digest::default();
    match value {
        Value::Collection(members) => members.collection.identify(&mut digest),
        _ => value.as_list().map(|list| list.len()).hash(&mut digest),
    }
    digest
}

fn count_shard(
    session: &mut Session,
    value: &Value,
    counting: Counting,
) -> Result<BigUint> {
    let Value::Collection(members) = value else {
        let length = value.as_list().map_or(0, |list| list.len());
        return Ok(counting.shard.part_of(&length.into()));
    };

    let count = members.collection.count(counting, session.control)?;
    if count == BigUint::ZERO
        && let Some(note) = members.note_on_emptiness(None, session.control)?
    {
        session.warn(note);
    }
    Ok(count)
}

/// What to try when `wanted` is not one of a script's collections.
fn collections_hint(wanted: &str, names: &[(String, Value)]) -> String {
    let collections: Vec<&str> = names
        .iter()
        .filter(|(_, value)| matches!(value.content(), Value::Collection(_)))
        .map(|(name, _)| name.as_str())
        .collect();

    if let Some(meant) = closest(wanted, collections.iter().copied()) {
        format!("did you mean `{meant}`?")
    } else if collections.is_empty() {
        "declare one in the script, with `squares`, `cubes` or `grids`".into()
    } else {
        let first_few = listed(collections.iter().take(MOST_LISTED), "and");
        format!("its collections are {first_few}")
    }
}
