//! The `gridlang` command: files, the terminal, and exit statuses.

mod arguments;
mod check;
mod console;
mod count;
mod doc;
mod ending;
mod excerpt;
mod format;
mod help;
mod identify;
mod lsp;
mod memory;
pub(crate) mod message;
mod scripts;
mod session;
mod shard_dir;
mod signals;
mod solve;
mod usage;
mod watch;

use std::process::ExitCode;

use crate::base::stack::with_deep_stack;
use arguments::{Arguments, Command};
use console::Console;
use ending::{Ending, Errors};
pub use memory::CountingAllocator;
use session::Session;

/// Runs the `gridlang` command on this process's arguments. The binary does nothing else.
pub fn run_command() -> ExitCode {
    let Arguments { command, options } = usage::read_arguments();
    let console = Console::new(&options);
    let control = options.control();

    signals::stop_on_request(control.clone());
    memory::set_limit((options.memory_limit * 1e9) as u64);

    // `watch` applies the time limit to each run by itself.
    let is_watching = matches!(command, Command::Watch { .. });
    let time_limit = options.time_limit.filter(|_| !is_watching);

    let work = || {
        let mut session = Session::new(&options, &console, &control);
        dispatch(command, &mut session)
            .unwrap_or_else(|Errors(errors)| console.errors(&errors))
    };
    match with_deep_stack(work, |ended| console.supervise(ended, &control, time_limit)) {
        Ok(status) => status.into(),
        Err(fault) => console.errors(&[fault.into()]).into(),
    }
}

fn dispatch(command: Command, session: &mut Session) -> Ending {
    match command {
        Command::Run { file } => scripts::run(session, &file),
        Command::Check(arguments) => check::check(session, &arguments),
        Command::Eval { expression, output, with } => {
            scripts::eval(session, &expression, output.as_deref(), with.as_deref())
        }
        Command::Count(arguments) => count::count(session, &arguments),
        Command::Identify(arguments) => identify::identify(session, &arguments),
        Command::Solve { file, level } => solve::solve(session, &file, level),
        Command::Watch { file, port } => watch::watch(session, &file, port),
        Command::Lsp { .. } => lsp::serve(session),
        Command::Fmt { files, check } => format::format(session, &files, check),
        Command::Doc { name, markdown } => doc::doc(session, name.as_deref(), markdown),
        Command::Completions { shell } => help::completions(session, shell),
        Command::Man => help::manual(session),
    }
}
