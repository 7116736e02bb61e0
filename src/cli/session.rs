//! The command's `Host`, which gives a script the terminal and the file system.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::arguments::Options;
use super::console::Console;
use super::ending::Errors;
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::base::fault::Result;
use crate::eval::{
    Finished, Host, Inputs, Job, Mode, Output, Verdict, execute, load_script,
};
use crate::host::files::{self, Files};
use crate::host::report::Report;
use crate::render::Figure;

pub struct Session<'a> {
    pub options: &'a Options,
    pub console: &'a Console,
    pub control: &'a Arc<Control>,
    pub files: Files,
    /// Whether a check has failed.
    pub has_failed: bool,
    pub has_shown_something: bool,
    /// Receives each verdict, if the command prints verdicts in its own way.
    pub on_verdict: Option<Box<dyn FnMut(Verdict) -> Result<()> + 'a>>,
    /// The report so far, if `--report` asks for one.
    pub report: Option<Report>,
}

impl<'a> Session<'a> {
    pub fn new(
        options: &'a Options,
        console: &'a Console,
        control: &'a Arc<Control>,
    ) -> Self {
        let files = Files::new(options.out_dir.clone().unwrap_or_default());
        Self {
            options,
            console,
            control,
            files,
            has_failed: false,
            has_shown_something: false,
            on_verdict: None,
            report: None,
        }
    }

    pub fn execute(
        &mut self,
        script: Option<&Path>,
        mode: Mode,
        expression: Option<Arc<Source>>,
    ) -> Result<Finished, Errors> {
        let script = script.map(|path| load_script(self, path)).transpose()?;
        let job = Job {
            script,
            expression,
            mode,
            settings: &self.options.settings,
        };
        let control = self.control;
        execute(job, self, control).map_err(Errors)
    }

    /// Tells the user that a file has been written.
    pub fn wrote(&mut self, path: &Path) {
        self.has_shown_something = true;
        self.console.say(&format!("wrote {}", path.display()));
    }
}

impl Inputs for Session<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        let mut input = self.files.open(path)?;
        if let Some(report) = &mut self.report {
            input = report.tapping(path, input);
        }
        Ok(input)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        files::identity(path)
    }
}

impl Host for Session<'_> {
    fn print(&mut self, output: &Output, _: &Span) -> Result<()> {
        self.has_shown_something = true;
        let format = self.console.print_format();
        self.console.result(|out| output.write(format, out))
    }

    fn emit(&mut self, path: &str, output: &Output) -> Result<()> {
        let written = self.files.emit(path, output)?;
        self.wrote(&written);
        Ok(())
    }

    fn verdict(&mut self, verdict: Verdict) -> Result<()> {
        self.has_shown_something = true;
        if !verdict.is_claim && verdict.fails() {
            self.has_failed = true;
            self.console.show(&verdict.failure());
        }

        if let Some(report) = &mut self.report {
            report.add_verdict(&verdict, self.control)?;
        }

        match &mut self.on_verdict {
            Some(take) => take(verdict),
            None if verdict.is_claim => self.console.verdict(&verdict),
            None => Ok(()),
        }
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.console.show(&warning);
    }

    fn takes_remarks(&self) -> bool {
        self.report.is_some()
    }

    fn remark(&mut self, parts: Vec<Figure>) {
        if let Some(report) = &mut self.report {
            report.add_remark(parts);
        }
    }
}
