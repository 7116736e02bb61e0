//! Runs a script from Rust.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::Error;
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::base::fault::Result;
use crate::base::limits::TEXT_LENGTH;
use crate::base::stack::with_deep_stack;
use crate::eval::{self, Format, Host, Inputs, Job, Mode, Output, Setting};
use crate::host::files::{self, Files};
use crate::read::as_if_read;

#[derive(Clone, Debug)]
enum Origin {
    Text(String),
    File(PathBuf),
}

/// A script, ready to run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Script {
    origin: Origin,
    settings: Vec<Setting>,
    out_dir: PathBuf,
}

impl Script {
    /// A script from its text. Its paths start from the current folder.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            origin: Origin::Text(text.into()),
            settings: Vec::new(),
            out_dir: PathBuf::new(),
        }
    }

    /// A script in a file, which is read when it runs.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { origin: Origin::File(path.into()), ..Self::new("") }
    }

    /// Overrides a `param` with an expression, as `--set` does.
    pub fn set(mut self, name: &str, expression: &str) -> Self {
        self.settings
            .push(Setting { name: name.into(), value: expression.into() });
        self
    }

    /// The folder that `emit` writes to; by default the current one.
    pub fn out_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { out_dir: folder.into(), ..self }
    }

    /// Runs the whole script. A failed check is no error: see [`Report::passed`].
    ///
    /// ```
    /// let text = "check \"nine\": clues(sudoku(box: 3)) == 80";
    /// let report = gridlang::Script::new(text).run()?;
    /// assert!(!report.passed());
    /// assert_eq!(report.checks()[0].label(), "nine");
    /// # Ok::<(), gridlang::Error>(())
    /// ```
    pub fn run(&self) -> Result<Report, Error> {
        // WebAssembly has no threads, and its stack is sized when the program is linked.
        if cfg!(target_family = "wasm") {
            return self.run_on_this_thread();
        }
        with_deep_stack(|| self.run_on_this_thread(), |_| ()).map_err(Error::of)?
    }

    fn run_on_this_thread(&self) -> Result<Report, Error> {
        let mut host = Recorder {
            files: Files::new(self.out_dir.clone()),
            report: Report::default(),
        };
        let script = match &self.origin {
            Origin::Text(text) => {
                Source::new("<script>", as_if_read(text), PathBuf::new())
            }
            Origin::File(path) => {
                eval::load_script(&mut host, path).map_err(|error| Error(vec![error]))?
            }
        };

        let job = Job {
            script: Some(script),
            expression: None,
            mode: Mode::Everything,
            settings: &self.settings,
        };
        eval::execute(job, &mut host, &Control::default()).map_err(Error)?;
        Ok(host.report)
    }
}

/// What a script printed, wrote and found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    printed: String,
    files: Vec<PathBuf>,
    checks: Vec<Verdict>,
    claims: Vec<Verdict>,
    untested: Vec<Verdict>,
    warnings: Vec<String>,
}

impl Report {
    /// The text of every `print`.
    pub fn printed(&self) -> &str {
        &self.printed
    }

    /// The file of every `emit`.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether every check held. Claims do not count.
    pub fn passed(&self) -> bool {
        self.checks.iter().all(Verdict::holds)
    }

    /// The checks, in the order in which they ran.
    pub fn checks(&self) -> &[Verdict] {
        &self.checks
    }

    /// The claims that were tested, in the order in which they ran.
    pub fn claims(&self) -> &[Verdict] {
        &self.claims
    }

    /// The statements marked `untested`. None holds, and each one's detail is the reason.
    pub fn untested(&self) -> &[Verdict] {
        &self.untested
    }

    /// Doubts that did not stop the script, such as a doubtful square in a scan.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// The outcome of a check or a claim.
#[derive(Clone, Debug)]
pub struct Verdict {
    label: String,
    holds: bool,
    detail: String,
}

impl Verdict {
    /// The label of the check or claim, or its expression if it has no label.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Whether the check passed, or the claim was confirmed.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The reason, in words that may improve between releases.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}

/// The library's host: it has real files, and keeps everything else in a report.
struct Recorder {
    files: Files,
    report: Report,
}

impl Inputs for Recorder {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        self.files.open(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        files::identity(path)
    }
}

impl Host for Recorder {
    fn print(&mut self, output: &Output, _: &Span) -> Result<()> {
        let room = TEXT_LENGTH.most_usize().saturating_sub(self.report.printed.len());
        let text = output
            .to_text(Format::Text, room)?
            .ok_or_else(|| TEXT_LENGTH.exceeded())?;
        self.report.printed += &text;
        Ok(())
    }

    fn emit(&mut self, path: &str, output: &Output) -> Result<()> {
        let written = self.files.emit(path, output)?;
        self.report.files.push(written);
        Ok(())
    }

    fn verdict(&mut self, verdict: eval::Verdict) -> Result<()> {
        let list = if verdict.finding == eval::Finding::Untested {
            &mut self.report.untested
        } else if verdict.is_claim {
            &mut self.report.claims
        } else {
            &mut self.report.checks
        };
        list.push(Verdict {
            label: verdict.label,
            holds: verdict.finding == eval::Finding::Holds,
            detail: verdict.detail,
        });
        Ok(())
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.report.warnings.push(warning.one_line());
    }
}
