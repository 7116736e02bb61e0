//! The command `watch`: runs a script again whenever a file that it read changes.

mod preview;
mod server;
mod watched;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::ending::Ending;
use super::session::Session;
use crate::control::Stop;
use crate::diagnostic::Diagnostic;
use crate::eval::{Job, Mode, execute, load_script};
use crate::fault::{Code, Fault};
use crate::html;
use crate::stack::with_deep_stack;
use preview::Preview;
use server::LivePage;
use watched::Watched;

/// How often the files are looked at.
const POLL: Duration = Duration::from_millis(15);
/// A run that takes longer says so on the page.
const NOTICEABLE: Duration = Duration::from_millis(300);

const RUNNING: &str = "<p class=status>Running…</p>\n";

/// The body of a page, or the errors that ended the script.
type Outcome = Result<String, Vec<Diagnostic>>;

pub fn watch(session: &mut Session, file: &Path, port: Option<u16>) -> Ending {
    if file == "-" {
        let message = "standard input cannot be watched";
        return Err(Fault::new(Code::Usage, message, "give the name of a script").into());
    }
    file.metadata().map_err(|error| Fault::io(error, "read", file))?;

    let page = Arc::new(LivePage::new(file.display().to_string()));
    let address = server::start(page.clone(), port)?;
    session.console.result(|out| writeln!(out, "http://{address}/"))?;
    session.console.say(
        "Open that address in a browser, and save the script to see it change. \
         Ctrl-C ends this.",
    );

    let mut last_good = String::new();
    while !session.control.is_stopped() {
        let watched = Watched::default();
        let is_current = || !watched.has_changed() && !session.control.is_stopped();
        let announce = || page.show(above_stale(RUNNING, &last_good));
        let outcome = run_once(session, file, &watched, announce)?;

        // A file that changed during the run may have been read half-written.
        if is_current() {
            match outcome {
                Ok(body) => {
                    page.show(body.clone());
                    last_good = body;
                }
                Err(errors) => {
                    session.console.errors(&errors);
                    let notices: String =
                        errors.iter().map(|error| html::notice("error", error)).collect();
                    page.show(above_stale(&notices, &last_good));
                }
            }
        }

        while is_current() {
            std::thread::sleep(POLL);
        }
        // Lets a save that takes several steps finish.
        std::thread::sleep(POLL);
    }
    Ok(0)
}

/// News, above the results of the last run that worked.
fn above_stale(news: &str, last_good: &str) -> String {
    format!("{news}<div class=stale>{last_good}</div>")
}

/// Runs the script to the end, or until a file changes. Calls `on_slow` at most once.
fn run_once(
    session: &Session,
    file: &Path,
    watched: &Watched,
    on_slow: impl Fn(),
) -> Result<Outcome, Fault> {
    let options = session.options;
    let control = options.control();

    let work = || {
        let mut preview = Preview::new(watched, &control);
        let script =
            load_script(&mut preview, file).map_err(|fault| vec![fault.into()])?;
        let job = Job {
            script: Some(script),
            expression: None,
            mode: Mode::Everything,
            settings: &options.settings,
        };
        execute(job, &mut preview, &control)?;
        Ok(preview.into_body())
    };

    with_deep_stack(work, |ended| {
        let started = Instant::now();
        let mut is_announced = false;
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            session.console.explain(&control);
            let elapsed = started.elapsed();
            if watched.has_changed() || session.control.is_stopped() {
                control.stop(Stop::Interrupt);
            } else if options.time_limit.is_some_and(|most| elapsed.as_secs_f64() >= most)
            {
                control.stop(Stop::TimeLimit);
            } else if elapsed > NOTICEABLE && !is_announced {
                on_slow();
                is_announced = true;
            }
        }
        session.console.explain(&control);
    })
}
