//! The command `count`.

use super::arguments::Count;
use super::ending::Ending;
use super::fingerprint::Fingerprint;
use super::session::Session;
use super::shard_dir::ShardDir;
use crate::base::fault::{Code, Fault, Result};
use crate::base::words::{clipped, closest, listed};
use crate::eval::{Host, Mode, Value};
use crate::search::{Counting, Shard};

/// How many collections a hint names.
const MOST_LISTED: usize = 30;

pub fn count(session: &mut Session, arguments: &Count) -> Ending {
    let fingerprint = Fingerprint::new(&arguments.name, session.options);
    if arguments.shard_dir.is_some() {
        session.fingerprint = Some(fingerprint.clone());
    }
    let names = session.execute(Some(&arguments.file), Mode::Names, None)?.names;
    let value = countable(arguments, &names)?;

    let folder = arguments.shard_dir.as_deref();
    let kept = folder.map(|folder| ShardDir::new(folder, &fingerprint));
    let count = match (kept, arguments.shard) {
        (None, shard) => count_shard(session, value, shard.unwrap_or(Shard::WHOLE))?,
        (Some(kept), Some(shard)) => {
            kept.count_once(shard, || count_shard(session, value, shard))?
        }
        (Some(kept), None) => kept.total()?,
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

fn count_shard(session: &mut Session, value: &Value, shard: Shard) -> Result<i128> {
    let Value::Collection(members) = value else {
        let length = value.as_list().map_or(0, |list| list.len());
        return Ok(shard.part_of(length as u128) as i128);
    };

    let counting = Counting {
        shard,
        method: session.control.method(),
        ..Counting::ALL
    };
    let count = members.collection.count(counting, session.control)?;
    if count == 0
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
