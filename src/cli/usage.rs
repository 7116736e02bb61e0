//! Reports a wrong command line, in the colour and the format that it asks for.

use std::io::{self, Write};

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, ValueEnum};

use super::arguments::{Arguments, MessageFormat};
use super::message;
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::Code;

/// Exits with a message if the command line is wrong.
pub fn read_arguments() -> Arguments {
    let colour = last_choice("--color").unwrap_or_default();
    let command = Arguments::command().color(colour);
    Arguments::parse_with(command).unwrap_or_else(|error| exit(error))
}

/// Shows clap's error and exits. clap counts `--help` and `--version` as errors too.
fn exit(mut error: clap::Error) -> ! {
    if let Some(tip) = tip_for(&error) {
        let tips = ContextValue::StyledStrs(vec![tip.into()]);
        error.insert(ContextKind::Suggested, tips);
    }
    if !error.use_stderr() {
        error.exit();
    }

    let line = match last_choice("--message-format") {
        Some(MessageFormat::Short) => as_diagnostic(&error).one_line(),
        Some(MessageFormat::Json) => message::as_json(&as_diagnostic(&error)),
        Some(MessageFormat::Human) | None => error.exit(),
    };
    // There is nowhere left to report that standard error has failed.
    let _ = writeln!(io::stderr(), "{line}");
    std::process::exit(Code::Usage.exit_status().into())
}

/// The last valid value of an option. It is read from the raw arguments, because clap
/// stops at the first mistake.
fn last_choice<T: ValueEnum>(option: &str) -> Option<T> {
    let words: Vec<String> = std::env::args_os()
        .map(|word| word.to_string_lossy().into_owned())
        .take_while(|word| word != "--")
        .collect();

    words.windows(2).rev().find_map(|pair| {
        let value = match pair[1].split_once('=') {
            Some((name, value)) if name == option => value,
            _ if pair[0] == option => &pair[1],
            _ => return None,
        };
        T::from_str(value, false).ok()
    })
}

/// Parses clap's text: a paragraph with the cause, then others with tips and the usage.
fn as_diagnostic(error: &clap::Error) -> Diagnostic {
    let text = error.render().to_string();
    let (cause, advice) = text.split_once("\n\n").unwrap_or((&text, ""));

    let cause: Vec<&str> = cause.lines().map(str::trim).collect();
    let message = cause.join(" ");

    let mut remedies: Vec<&str> = advice
        .lines()
        .filter_map(|line| line.trim().strip_prefix("tip: "))
        .collect();
    remedies.push("--help shows the usage");

    let message = message.trim_start_matches("error: ");
    Diagnostic::new(Code::Usage, message, remedies.join("; "))
}

/// Advice on two mistakes that clap has none for: a script in place of a command, and an
/// option of another command.
fn tip_for(error: &clap::Error) -> Option<String> {
    let typed = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();

    let command = typed(ContextKind::InvalidSubcommand);
    if command.contains('.') {
        return Some(format!("to run a script, write: gridlang run {command}"));
    }
    if error.kind() != ErrorKind::UnknownArgument {
        return None;
    }

    let option = typed(ContextKind::InvalidArg);
    let all = Arguments::command();
    let owner = all.get_subcommands().find(|command| has_option(command, &option))?;
    Some(format!(
        "{option} belongs to `gridlang {}`",
        owner.get_name()
    ))
}

fn has_option(command: &clap::Command, option: &str) -> bool {
    command.get_arguments().any(|known| {
        known.get_long().is_some_and(|long| option == format!("--{long}"))
            || known.get_short().is_some_and(|short| option == format!("-{short}"))
    })
}
