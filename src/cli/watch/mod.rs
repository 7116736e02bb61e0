//! The command `watch`: runs a script again whenever a file that it read changes.

mod preview;
mod server;
mod watched;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::ending::Ending;
use super::html;
use super::session::Session;
use crate::control::Stop;
use crate::diagnostic::Diagnostic;
use crate::eval::{Job, Mode, execute, load_script};
use crate::fault::{Code, Fault};
use crate::stack::with_deep_stack;
use preview::Preview;
use server::Board;
use watched::Watched;

const POLL: Duration = Duration::from_millis(15);
/// A run that takes longer says so on the page.
const NOTICEABLE: Duration = Duration::from_millis(300);

pub fn watch(session: &mut Session, file: &Path, port: Option<u16>) -> Ending {
    if file == "-" {
        return Err(Fault::new(
            Code::Usage,
            "standard input cannot be watched",
            "give the name of a script",
        )
        .into());
    }
    file.metadata().map_err(|error| Fault::io(error, "read", file))?;
    let board = Arc::new(Board::new(file.display().to_string()));
    let address = server::start(board.clone(), port)?;
    session.console.result(|out| writeln!(out, "http://{address}/"))?;
    session.console.say(
        "Open that address in a browser, and save the script to see it change. Ctrl-C ends this.",
    );
    let mut last_good = String::new();
    while !session.control.is_stopped() {
        let watched = Watched::default();
        let outcome = run_once(session, file, &watched, || {
            board.post(format!(
                "<p class=status>Running…</p>\n<div class=stale>{last_good}</div>"
            ))
        })?;
        // A file that changed during the run may have been read half-written.
        if !watched.has_changed() && !session.control.is_stopped() {
            match outcome {
                Ok(body) => {
                    board.post(body.clone());
                    last_good = body;
                }
                Err(errors) => {
                    session.console.errors(&errors);
                    let cards: String =
                        errors.iter().map(|error| html::notice("error", error)).collect();
                    board.post(format!("{cards}<div class=stale>{last_good}</div>"));
                }
            }
        }
        while !watched.has_changed() && !session.control.is_stopped() {
            std::thread::sleep(POLL);
        }
        // Lets a save that takes several steps finish.
        std::thread::sleep(POLL);
    }
    Ok(0)
}

/// Runs the script to the end, or until a file changes.
fn run_once(
    session: &Session,
    file: &Path,
    watched: &Watched,
    on_slow: impl FnOnce(),
) -> Result<Result<String, Vec<Diagnostic>>, Fault> {
    let (options, control) = (session.options, session.options.control());
    let work = || {
        let mut preview = Preview::new(watched, &control);
        let script =
            load_script(&mut preview, file).map_err(|fault| vec![fault.into()])?;
        execute(
            Job {
                script: Some(script),
                expression: None,
                mode: Mode::Everything,
                settings: &options.settings,
            },
            &mut preview,
            &control,
        )?;
        Ok(preview.into_body())
    };
    with_deep_stack(work, |ended| {
        let (started, mut on_slow) = (Instant::now(), Some(on_slow));
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if watched.has_changed() || session.control.is_stopped() {
                control.stop(Stop::Interrupt);
            } else if options
                .time_limit
                .is_some_and(|limit| started.elapsed().as_secs_f64() >= limit)
            {
                control.stop(Stop::TimeLimit);
            } else if let Some(announce) =
                on_slow.take_if(|_| started.elapsed() > NOTICEABLE)
            {
                announce();
            }
        }
    })
}
