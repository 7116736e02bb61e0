//! The `gridlang` command: files, the terminal, and exit statuses.

mod arguments;
mod check;
mod console;
mod doc;
mod ending;
mod html;
mod identify;
pub(crate) mod message;
mod scripts;
mod session;
mod solve;
mod watch;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

use crate::control::Stop;
use crate::stack::with_deep_stack;
use arguments::{Arguments, Command};
use console::Console;
use ending::{Ending, Errors};
use session::Session;

/// Runs the `gridlang` command on this process's arguments. It is all that the binary does.
pub fn run_command() -> ExitCode {
    let Arguments { command, options } = Arguments::read();
    let (console, control) = (Console::new(&options), options.control());
    let interrupted = control.clone();
    // Without the handler Ctrl-C still ends the process; it only says less.
    let _ = ctrlc::set_handler(move || interrupted.stop(Stop::Interrupt));
    let time_limit = options
        .time_limit
        .filter(|_| !matches!(command, Command::Watch { .. }));
    let work = || {
        let ending = dispatch(command, &mut Session::new(&options, &console, &control));
        ending.unwrap_or_else(|Errors(errors)| console.errors(&errors))
    };
    let status =
        with_deep_stack(work, |ended| console.supervise(ended, &control, time_limit));
    status.unwrap_or_else(|fault| console.errors(&[fault.into()])).into()
}

fn dispatch(command: Command, session: &mut Session) -> Ending {
    match command {
        Command::Run { file } => scripts::run(session, &file),
        Command::Check(arguments) => check::check(session, &arguments),
        Command::Eval { expression, output, with } => {
            scripts::eval(session, &expression, output.as_deref(), with.as_deref())
        }
        Command::Count { file, name, shard } => {
            scripts::count(session, &file, &name, shard)
        }
        Command::Identify(arguments) => identify::identify(session, &arguments),
        Command::Solve { file } => solve::solve(session, &file),
        Command::Watch { file, port } => watch::watch(session, &file, port),
        Command::Fmt { files, check } => scripts::format(session, &files, check),
        Command::Doc { name, markdown } => doc::doc(session, name.as_deref(), markdown),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut Arguments::command(),
                "gridlang",
                &mut script,
            );
            Ok(session.console.result(|out| out.write_all(&script)).map(|()| 0)?)
        }
        Command::Man => Ok(session.console.result(write_manual).map(|()| 0)?),
    }
}

/// One page, with a section for each command.
fn write_manual(out: &mut dyn Write) -> std::io::Result<()> {
    let command = Arguments::command();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for subcommand in command.get_subcommands() {
        let name = subcommand.get_name();
        let help = subcommand
            .clone()
            .bin_name(format!("gridlang {name}"))
            .disable_help_flag(true)
            .term_width(72)
            .render_help()
            .to_string();
        writeln!(out, ".SH \"GRIDLANG {}\"\n.nf", name.to_uppercase())?;
        help.lines().try_for_each(|line| {
            writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))
        })?;
        writeln!(out, ".fi")?;
    }
    writeln!(out, ".SH EXAMPLES\n.nf")?;
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    examples
        .lines()
        .skip(1)
        .try_for_each(|line| writeln!(out, "\\&{line}"))
}
