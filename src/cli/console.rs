//! The terminal: results on standard output, and everything else on standard error.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{MessageFormat, Options};
use super::message;
use crate::control::{Control, Stop, duration};
use crate::diagnostic::Diagnostic;
use crate::eval::{Format, Verdict};
use crate::fault::{Code, Fault, Result};

pub struct Console {
    format: MessageFormat,
    colour: ColorChoice,
    pub is_quiet: bool,
    /// Whoever writes to the terminal holds this, and takes the bar away first.
    bar: Mutex<Option<ProgressBar>>,
}

const TICK: Duration = Duration::from_millis(40);
/// Work that does not notice a stop, such as waiting for input, gets this long.
const GRACE: Duration = Duration::from_millis(1200);

const GREEN: &str = "\x1b[32m";
const BOLD_RED: &str = "\x1b[1;31m";
const PLAIN: &str = "\x1b[0m";

impl Console {
    pub fn new(options: &Options) -> Self {
        Self {
            format: options.message_format,
            colour: options.color,
            is_quiet: options.quiet,
            bar: Mutex::default(),
        }
    }

    fn has_colour(&self, stream: impl IsTerminal) -> bool {
        let is_unwanted = std::env::var_os("NO_COLOR")
            .is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        self.colour == ColorChoice::Always
            || self.colour == ColorChoice::Auto && stream.is_terminal() && !is_unwanted
    }

    pub fn results_have_colour(&self) -> bool {
        self.has_colour(io::stdout())
    }

    /// The form in which values are printed.
    pub fn print_format(&self) -> Format {
        if io::stdout().is_terminal() {
            Format::Terminal { in_colour: self.results_have_colour() }
        } else {
            Format::Text
        }
    }

    fn cleared(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        let mut bar = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
        bar.take().inspect(ProgressBar::finish_and_clear);
        bar
    }

    pub fn result(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let is_terminal = io::stdout().is_terminal();
        let _no_bar = is_terminal.then(|| self.cleared());
        let mut out = BufWriter::with_capacity(
            if is_terminal { 0 } else { 1 << 15 },
            io::stdout().lock(),
        );
        write(&mut out)
            .and_then(|()| out.flush())
            .map_err(|error| Fault::io(error, "write", Path::new("the output")))
    }

    /// Prints a verdict as a result. Only a check that passed goes without its detail.
    pub fn verdict(&self, verdict: &Verdict) -> Result<()> {
        let mut word = format!("{:9}", verdict.word());
        if self.results_have_colour() {
            let colour = if verdict.holds { GREEN } else { BOLD_RED };
            word = format!("{colour}{word}{PLAIN}");
        }
        let printable = |text: &str| text.replace(char::is_control, " ");

        self.result(|out| {
            writeln!(out, "{word} {}", printable(&verdict.label))?;
            if verdict.is_claim || !verdict.holds {
                writeln!(out, "{:9} {}", "", printable(&verdict.detail))?;
            }
            Ok(())
        })
    }

    fn aside(&self, text: &str) {
        let _no_bar = self.cleared();
        // There is nowhere left to report that standard error has failed.
        let _ = writeln!(io::stderr(), "{}", text.trim_end());
    }

    /// A remark for people, which `--quiet` drops. It would spoil a stream of JSON.
    pub fn say(&self, remark: &str) {
        if !self.is_quiet && self.format != MessageFormat::Json {
            self.aside(remark);
        }
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        self.aside(&match self.format {
            MessageFormat::Human => {
                message::for_people(diagnostic, self.has_colour(io::stderr()))
            }
            MessageFormat::Short => diagnostic.one_line(),
            MessageFormat::Json => message::as_json(diagnostic),
        });
    }

    /// Shows errors, and gives the exit status that they call for.
    pub fn errors(&self, errors: &[Diagnostic]) -> u8 {
        errors
            .iter()
            .filter(|error| error.code != Code::ClosedPipe)
            .for_each(|error| self.show(error));
        errors.iter().map(|error| error.code.exit_status()).max().unwrap_or(0)
    }

    /// Until the work has ended, keeps the time limit and draws the progress bar.
    pub fn supervise(
        &self,
        ended: &Receiver<()>,
        control: &Control,
        time_limit: Option<f64>,
    ) {
        let (started, mut stopped) = (Instant::now(), None);
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if time_limit.is_some_and(|limit| started.elapsed().as_secs_f64() >= limit) {
                control.stop(Stop::TimeLimit);
            }
            if let Err(fault) = control.check()
                && stopped.get_or_insert_with(Instant::now).elapsed() > GRACE
            {
                std::process::exit(self.errors(&[fault.into()]).into());
            }
            if !self.is_quiet
                && io::stderr().is_terminal()
                && let Ok(mut bar) = self.bar.try_lock()
            {
                draw_progress(&mut bar, control);
            }
        }
        drop(self.cleared());
    }
}

fn draw_progress(bar: &mut Option<ProgressBar>, control: &Control) {
    let Some(progress) = control.progress().filter(|progress| progress.seconds >= 1.0)
    else {
        return drop(bar.take().inspect(ProgressBar::finish_and_clear));
    };
    let bar = bar.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{bar:28} {percent:>3}% {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(1000).with_style(style)
    });
    let seconds = progress.seconds;
    let left = if progress.done > 0.0 {
        format!("about {} left", duration(seconds / progress.done - seconds))
    } else {
        "no estimate yet".into()
    };
    bar.set_position((progress.done * 1000.0) as u64);
    bar.set_message(format!("{} so far, {left}", duration(seconds)));
}
