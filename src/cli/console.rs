//! The terminal: results on standard output, and everything else on standard error.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{MessageFormat, Options};
use super::{memory, message};
use crate::base::control::{Control, Stop};
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::{Code, Fault, Result, Severity};
use crate::base::progress::Progress;
use crate::base::sync::lock;
use crate::eval::{Finding, Format, Verdict};
use crate::host::files::draft;

pub struct Console {
    format: MessageFormat,
    colour: ColorChoice,
    pub is_quiet: bool,
    /// Whoever writes to the terminal holds this lock, and first removes the bar.
    bar: Mutex<Option<ProgressBar>>,
}

/// How often the limits are checked and the progress bar is redrawn.
const TICK: Duration = Duration::from_millis(40);
/// How long work may ignore a stop, as when it waits for input, before the process exits.
const GRACE: Duration = Duration::from_millis(1200);
/// A search that ends sooner gets no progress bar.
const SECONDS_BEFORE_BAR: f64 = 1.0;
const BAR_STEPS: u64 = 1000;
const OUTPUT_BUFFER: usize = 1 << 15;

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
        match self.colour {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => stream.is_terminal() && !environment_forbids_colour(),
        }
    }

    fn results_have_colour(&self) -> bool {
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

    /// Takes the progress bar away, and keeps it away while the guard lives.
    fn hide_bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        let mut bar = lock(&self.bar);
        remove_bar(&mut bar);
        bar
    }

    /// Writes to standard output.
    pub fn result(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let is_terminal = io::stdout().is_terminal();
        let _no_bar = is_terminal.then(|| self.hide_bar());
        let capacity = if is_terminal { 0 } else { OUTPUT_BUFFER };
        let mut out = BufWriter::with_capacity(capacity, io::stdout().lock());

        write(&mut out)
            .and_then(|()| out.flush())
            .map_err(|error| Fault::io(error, "write", Path::new("the output")))
    }

    /// Prints a verdict as a result.
    pub fn verdict(&self, verdict: &Verdict) -> Result<()> {
        let mut lines = verdict.lines();
        if self.results_have_colour() && verdict.finding != Finding::Untested {
            let colour = if verdict.fails() { BOLD_RED } else { GREEN };
            lines.insert_str(Verdict::WORD_WIDTH, PLAIN);
            lines.insert_str(0, colour);
        }
        self.result(|out| out.write_all(lines.as_bytes()))
    }

    /// Writes a line to standard error.
    fn write_message(&self, text: &str) {
        let _no_bar = self.hide_bar();
        // There is nowhere left to report that standard error has failed.
        let _ = writeln!(io::stderr(), "{}", text.trim_end());
    }

    /// Writes a remark to standard error, unless `--quiet` is on or messages are JSON.
    pub fn say(&self, remark: &str) {
        if !self.is_quiet && self.format != MessageFormat::Json {
            self.write_message(remark);
        }
    }

    /// Writes a diagnostic. `--quiet` drops notes, and keeps warnings and errors.
    pub fn show(&self, diagnostic: &Diagnostic) {
        if self.is_quiet && diagnostic.code.severity() == Severity::Note {
            return;
        }
        self.write_message(&self.render(diagnostic));
    }

    fn render(&self, diagnostic: &Diagnostic) -> String {
        match self.format {
            MessageFormat::Human => {
                message::for_people(diagnostic, self.has_colour(io::stderr()))
            }
            MessageFormat::Short => diagnostic.one_line(),
            MessageFormat::Json => message::as_json(diagnostic),
        }
    }

    /// Shows the explanations that counts have recorded for `--explain` since last time.
    pub fn explain(&self, control: &Control) {
        for text in control.take_explanations() {
            match self.format {
                MessageFormat::Human | MessageFormat::Short => self.write_message(&text),
                MessageFormat::Json => {
                    self.show(&Fault::new(Code::Plan, text, "").into())
                }
            }
        }
    }

    /// Shows errors, and gives the exit status that they call for.
    pub fn errors(&self, errors: &[Diagnostic]) -> u8 {
        let mut status = 0;
        for error in errors {
            if error.code != Code::ClosedPipe {
                self.show(error);
            }
            status = status.max(error.code.exit_status());
        }
        status
    }

    /// Enforces the limits and draws the progress bar, until the work has ended.
    pub fn supervise(
        &self,
        ended: &Receiver<()>,
        control: &Control,
        time_limit: Option<f64>,
    ) {
        let started = Instant::now();
        let mut stopped_at = None;

        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if time_limit.is_some_and(|limit| started.elapsed().as_secs_f64() >= limit) {
                control.stop(Stop::TimeLimit);
            }
            if let Some(shortage) = memory::shortage() {
                control.stop(shortage);
            }
            if let Err(fault) = control.check() {
                let stopped_at = stopped_at.get_or_insert_with(Instant::now);
                if stopped_at.elapsed() > GRACE || memory::has_halted_a_thread() {
                    self.end_by_force(fault, control);
                }
            }
            self.explain(control);
            self.update_bar(control);
        }
        self.explain(control);
        drop(self.hide_bar());
    }

    /// Reports the fault and exits, without waiting for the bar: the work may hold it.
    fn end_by_force(&self, fault: Fault, control: &Control) -> ! {
        draft::abandon_all();
        if let Ok(mut bar) = self.bar.try_lock() {
            remove_bar(&mut bar);
        }
        let mut error = Diagnostic::from(fault);
        if let Some(place) = &*control.place() {
            error = error.at(place, "here");
        }
        let _ = writeln!(io::stderr(), "{}", self.render(&error).trim_end());
        std::process::exit(error.code.exit_status().into())
    }

    fn update_bar(&self, control: &Control) {
        if self.is_quiet || !io::stderr().is_terminal() {
            return;
        }
        // While a result is being written, the bar waits for a later tick.
        let Ok(mut bar) = self.bar.try_lock() else {
            return;
        };
        match control.progress() {
            Some(progress) if progress.seconds_searching >= SECONDS_BEFORE_BAR => {
                draw_progress(bar.get_or_insert_with(new_bar), progress);
            }
            _ => remove_bar(&mut bar),
        }
    }
}

fn environment_forbids_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:28} {percent:>3}% {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_STEPS).with_style(style)
}

fn remove_bar(bar: &mut Option<ProgressBar>) {
    if let Some(bar) = bar.take() {
        bar.finish_and_clear();
    }
}

fn draw_progress(bar: &ProgressBar, progress: Progress) {
    bar.set_position((progress.done * BAR_STEPS as f64) as u64);
    bar.set_message(progress.outlook());
}
