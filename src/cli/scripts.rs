//! The commands `run`, `eval`, `count` and `fmt`.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::ending::{Ending, Errors};
use super::session::Session;
use crate::diagnostic::{Diagnostic, Locate, Source};
use crate::eval::{Host, Mode, Output, Value};
use crate::fault::{Code, Fault};
use crate::lattice::{Counting, Shard};
use crate::limits::SCRIPT_SIZE;
use crate::text::decode;
use crate::words::{clipped, closest, listed};
use crate::{files, syntax};

pub fn run(session: &mut Session, file: &Path) -> Ending {
    if let Err(Errors(errors)) = session.execute(Some(file), Mode::Everything, None) {
        // A reader that leaves early does not undo a failed check.
        return Ok(session.console.errors(&errors).max(session.has_failed.into()));
    }
    if !session.has_shown_something {
        session.console.say(
            "The script ran, and shows nothing: add `print NAME`, or `emit NAME to \"FILE.svg\"`.",
        );
    }
    Ok(session.has_failed.into())
}

pub fn eval(
    session: &mut Session,
    expression: &str,
    file: Option<&Path>,
    with: Option<&Path>,
) -> Ending {
    let source = Source::new(
        "<expression>",
        expression.replace("\r\n", "\n"),
        PathBuf::new(),
    );
    let Some((value, span)) = session.execute(with, Mode::Names, Some(source))?.value
    else {
        return Ok(0);
    };
    let output = Output {
        value,
        style: Default::default(),
        control: session.control,
    };
    match file.map(|file| session.files.out_dir.join(file)) {
        Some(path) => {
            session.files.save(&path, &output).map(|()| session.wrote(&path))?
        }
        None => session.print(&output).at(&span)?,
    }
    output.obstacle().into_iter().for_each(|note| session.warn(note));
    Ok(0)
}

pub fn count(
    session: &mut Session,
    file: &Path,
    name: &str,
    shard: Option<Shard>,
) -> Ending {
    let (names, shard) = (
        session.execute(Some(file), Mode::Names, None)?.names,
        shard.unwrap_or(Shard::WHOLE),
    );
    let count = match names
        .iter()
        .find(|(known, _)| known == name)
        .map(|(_, value)| value.content())
    {
        Some(Value::List(list)) => shard.part_of(list.len() as u128) as i128,
        Some(Value::Collection(members)) => {
            let count = members
                .collection
                .count(Counting { shard, ..Counting::ALL }, session.control)?;
            (count == 0)
                .then(|| members.obstacle())
                .flatten()
                .into_iter()
                .for_each(|note| session.warn(note));
            count
        }
        other => {
            let collections = || {
                names
                    .iter()
                    .filter(|(_, value)| matches!(value.content(), Value::Collection(_)))
                    .map(|(name, _)| name.as_str())
            };
            let hint = match closest(name, collections()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None if collections().count() == 0 => {
                    "declare one in the script, with `squares` or `cubes`".into()
                }
                None => format!(
                    "its collections are {}",
                    listed(collections().take(30), "and")
                ),
            };
            return Err(match other {
                Some(value) => Diagnostic::new(
                    Code::WrongKind,
                    format!("`{name}` is {}, not a collection", value.kind()),
                    hint,
                ),
                None => Diagnostic::new(
                    Code::UnknownName,
                    format!("{} has no collection `{}`", file.display(), clipped(name)),
                    hint,
                ),
            }
            .into());
        }
    };
    session.console.result(|out| writeln!(out, "{count}"))?;
    Ok(0)
}

pub fn format(session: &mut Session, files: &[PathBuf], only_check: bool) -> Ending {
    let statuses = files.iter().map(|file| {
        format_file(session, file, only_check)
            .unwrap_or_else(|Errors(errors)| session.console.errors(&errors))
    });
    Ok(statuses.max().unwrap_or(0))
}

fn format_file(session: &mut Session, file: &Path, only_check: bool) -> Ending {
    let (mut bytes, unreadable) = (Vec::new(), |error| Fault::io(error, "read", file));
    session
        .open(file)
        .and_then(|input| input.take(4 * SCRIPT_SIZE.most).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    let source = Source::new(
        file.display().to_string(),
        decode(&bytes[..], &SCRIPT_SIZE).map_err(unreadable)?,
        PathBuf::new(),
    );
    let mut tidy = syntax::format(&source).map_err(Errors)?;
    // A file from Windows keeps its line ends, and its mark.
    if bytes.windows(2).any(|pair| pair == b"\r\n") {
        tidy = tidy.replace('\n', "\r\n");
    }
    tidy.insert_str(
        0,
        if bytes.starts_with("\u{feff}".as_bytes()) {
            "\u{feff}"
        } else {
            ""
        },
    );
    let is_tidy = tidy.as_bytes() == bytes;
    if only_check && !is_tidy {
        session
            .console
            .result(|out| writeln!(out, "{} is not formatted", file.display()))?;
    } else if !only_check && file == "-" {
        session.console.result(|out| out.write_all(tidy.as_bytes()))?;
    } else if !is_tidy {
        files::replace(file, |out| out.write_all(tidy.as_bytes()))
            .map_err(|error| Fault::io(error, "write", file))?;
        session.wrote(file);
    }
    Ok((only_check && !is_tidy).into())
}
