//! The command `watch`: runs a script again whenever a file that it read changes.

mod board;
mod preview;
mod server;
mod watched;

use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use tokio::sync::watch::Sender;

use super::ending::Ending;
use super::session::Session;
use crate::base::control::Stop;
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::{Code, Fault, bail};
use crate::base::stack::with_deep_stack;
use crate::eval::{Job, Mode, execute, load_script};
use crate::host::files::Files;
use crate::host::results::{Conclusion, Results, Status};
use board::Board;
use preview::Preview;
use watched::WatchedFiles;

/// How often the watched files are checked for changes.
const POLL: Duration = Duration::from_millis(15);
/// A run shows its progress on the page after this long, and then at this interval.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);

pub fn watch(session: &mut Session, file: &Path, port: Option<u16>) -> Ending {
    if file == "-" {
        bail!(Usage, "standard input cannot be watched";
            hint: "give the name of a script");
    }
    file.metadata().map_err(|error| Fault::io(error, "read", file))?;

    let board = Sender::new(Board::new(file.display().to_string()));
    let address = server::start(board.subscribe(), port)?;
    session.console.result(|out| writeln!(out, "http://{address}/"))?;
    session.console.say(
        "Open that address in a browser, and save the script to see it change. \
         Ctrl-C ends this.",
    );

    while !session.control.is_stopped() {
        let watched = WatchedFiles::default();
        let is_current = || !watched.has_changed() && !session.control.is_stopped();
        board.send_modify(Board::begin_run);
        let (conclusion, errors) = run_once(session, file, &watched, &board)?;

        // A file that changed during the run may have been read half-written.
        if is_current() {
            session.console.errors(&errors);
            board.send_modify(|board| board.conclude(conclusion));
        }

        while is_current() {
            std::thread::sleep(POLL);
        }
        // Lets a save that takes several steps finish.
        std::thread::sleep(POLL);
    }
    match session.control.check() {
        Err(shortage) if shortage.code == Code::Limit => Err(shortage.into()),
        _ => Ok(0),
    }
}

/// Runs the script to the end, or until a file changes. Gives its errors too.
fn run_once(
    session: &Session,
    file: &Path,
    watched: &WatchedFiles,
    board: &Sender<Board>,
) -> Result<(Conclusion, Vec<Diagnostic>), Fault> {
    let options = session.options;
    let control = options.control();

    let work = || {
        let post = |key, html| board.send_modify(|board| board.post(key, html));
        let mut preview = Preview {
            watched,
            files: Files::new(options.out_dir.clone().unwrap_or_default()),
            results: Results::new(&control, &post),
        };
        let script = load_script(&mut preview, file).map_err(|error| vec![error]);
        let outcome = script.and_then(|script| {
            let job = Job {
                script: Some(script),
                expression: None,
                mode: Mode::Everything,
                settings: &options.settings,
            };
            execute(job, &mut preview, &control)
        });
        let errors = outcome.err().unwrap_or_default();
        (preview.results.conclude(&errors), errors)
    };

    with_deep_stack(work, |ended| {
        let started = Instant::now();
        let mut announced = started;
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            session.console.explain(&control);
            let seconds = started.elapsed().as_secs_f64();
            if watched.has_changed() || session.control.is_stopped() {
                control.stop(Stop::Interrupt);
            } else if options.time_limit.is_some_and(|most| seconds >= most) {
                control.stop(Stop::TimeLimit);
            } else if announced.elapsed() > PROGRESS_INTERVAL {
                let status = Status::running(control.progress());
                board.send_modify(|board| board.announce(status));
                announced = Instant::now();
            }
        }
        session.console.explain(&control);
    })
}
