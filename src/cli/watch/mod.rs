//! The command `watch`: runs a script again whenever a file that it read changes.
//!
//! Files are polled by name, which also catches an editor that saves by renaming.

mod preview;
mod server;

use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use super::session::Session;
use super::{Ending, html, message};
use crate::control::{Stop, with_deep_stack};
use crate::diagnostic::Diagnostic;
use crate::eval::{Job, Mode, execute, load_script};
use crate::fault::{Code, Fault};
use preview::Preview;
use server::Board;

const POLL: Duration = Duration::from_millis(15);
/// A run that takes longer says so on the page.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// What tells one state of a file from another; `None` while it is missing.
type Stamp = Option<(Option<SystemTime>, Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata()
        .ok()
        .map(|file| (file.modified().ok(), file.created().ok(), file.len()))
}

/// The files that a run has read, as they were just before.
#[derive(Default)]
struct Watched(Mutex<Vec<(PathBuf, Stamp)>>);

impl Watched {
    fn add(&self, path: &Path) {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !files.iter().any(|(known, _)| known == path) {
            files.push((path.into(), stamp(path)));
        }
    }

    fn has_changed(&self) -> bool {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .any(|(path, old)| stamp(path) != *old)
    }
}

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
                        errors.iter().map(|error| notice("error", error)).collect();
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

fn notice(class: &str, diagnostic: &Diagnostic) -> String {
    format!(
        "<section class={class}><pre>{}</pre></section>\n",
        html::escaped(&message::for_people(diagnostic, false))
    )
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
