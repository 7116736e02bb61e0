//! The commands `run`, `eval` and `count`.

use std::path::{Path, PathBuf};

use super::ending::{Ending, Errors};
use super::session::Session;
use crate::diagnostic::{Diagnostic, Locate, Source};
use crate::eval::{Format, Host, Mode, Output, Value};
use crate::fault::Code;
use crate::lattice::{Counting, Shard};
use crate::words::{clipped, closest, listed};

/// How many collections a hint names.
const MOST_LISTED: usize = 30;

pub fn run(session: &mut Session, file: &Path) -> Ending {
    let outcome = session.execute(Some(file), Mode::Everything, None);
    let status_of_checks = u8::from(session.has_failed);
    if let Err(Errors(errors)) = outcome {
        // A reader that leaves early does not undo a failed check.
        return Ok(session.console.errors(&errors).max(status_of_checks));
    }

    if !session.has_shown_something {
        session.console.say(
            "The script ran, and shows nothing: \
             add `print NAME`, or `emit NAME to \"FILE.svg\"`.",
        );
    }
    Ok(status_of_checks)
}

pub fn eval(
    session: &mut Session,
    expression: &str,
    output_file: Option<&Path>,
    script: Option<&Path>,
) -> Ending {
    let text = expression.replace("\r\n", "\n");
    let source = Source::new("<expression>", text, PathBuf::new());
    let finished = session.execute(script, Mode::Names, Some(source))?;
    let Some((value, span)) = finished.value else {
        return Ok(0);
    };

    let output = Output {
        value,
        style: Default::default(),
        control: session.control,
    };
    if let Some(file) = output_file {
        let path = session.files.out_dir.join(file);
        session.files.save(&path, &output)?;
        session.wrote(&path);
        if let Some(warning) = output.misfit(Format::of_path(&path)?) {
            session.warn(warning);
        }
    } else {
        session.print(&output).at(&span)?;
    }
    if let Some(note) = output.obstacle() {
        session.warn(note);
    }
    Ok(0)
}

pub fn count(
    session: &mut Session,
    file: &Path,
    name: &str,
    shard: Option<Shard>,
) -> Ending {
    let shard = shard.unwrap_or(Shard::WHOLE);
    let names = session.execute(Some(file), Mode::Names, None)?.names;
    let Some((_, value)) = names.iter().find(|(known, _)| known == name) else {
        let message = format!("{} has no collection `{}`", file.display(), clipped(name));
        let hint = collections_hint(name, &names);
        return Err(Diagnostic::new(Code::UnknownName, message, hint).into());
    };

    let count = match value.content() {
        Value::List(list) => shard.part_of(list.len() as u128) as i128,
        Value::Collection(members) => {
            let counting = Counting { shard, ..Counting::ALL };
            let count = members.collection.count(counting, session.control)?;
            if count == 0
                && let Some(note) = members.obstacle()
            {
                session.warn(note);
            }
            count
        }
        other => {
            let message = format!("`{name}` is {}, not a collection", other.kind());
            let hint = collections_hint(name, &names);
            return Err(Diagnostic::new(Code::WrongKind, message, hint).into());
        }
    };
    session.console.result(|out| writeln!(out, "{count}"))?;
    Ok(0)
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
        "declare one in the script, with `squares` or `cubes`".into()
    } else {
        let first_few = listed(collections.iter().take(MOST_LISTED), "and");
        format!("its collections are {first_few}")
    }
}
