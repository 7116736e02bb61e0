//! Runs a script for the page, as `gridlang run` or `gridlang check --report` would.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::editing::problem;
use super::files::PageFiles;
use super::offsets::Offsets;
use super::{clock, note_number, offer_file, offer_printed, show_result, show_status};
use crate::analysis::Analysis;
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::{Result, bail};
use crate::eval::{
    Finished, Format, Host, Inputs, Job, Mode, Output, Value, Verdict, execute,
    load_script,
};
use crate::host::files::ledger::{Ledger, without_dots};
use crate::host::report::{Report, require_report_format};
use crate::host::results::{Conclusion, Results, Status};
use crate::render::Figure;

/// The limit on all that one run offers for download, which the page keeps in memory.
const MOST_MEGABYTES: usize = 200;
const SECONDS_BETWEEN_STATUSES: f64 = 0.3;

#[wasm_bindgen]
pub fn run(script_name: &str, script: &str) -> String {
    let control = control();
    let show = |key: String, html: String| show_result(&key, &html);
    let mut page = Page::new(
        PageFiles { script_name, script },
        Results::new(&control, &show),
    );

    let errors = page.execute(Mode::Everything, &control).err().unwrap_or_default();
    if !page.printed.is_empty() {
        offer_printed(&page.printed);
    }
    page.answer(&errors)
}

/// Offers the report for download as `path`, whose extension chooses HTML or PDF.
#[wasm_bindgen]
pub fn report(script_name: &str, script: &str, path: &str) -> String {
    let control = control();
    let results = Results::new(&control, &|_, _| ());
    let mut page = Page::new(PageFiles { script_name, script }, results);
    page.report = Some(Report::on(&[script_name.into()]));

    let outcome = page.execute(Mode::Verdicts, &control).and_then(|_| {
        page.offer_report(path, &control).map_err(|fault| vec![fault.into()])
    });
    page.answer(&outcome.err().unwrap_or_default())
}

thread_local!(static LAST_STATUS: Cell<f64> = const { Cell::new(0.0) });

fn control() -> Control {
    LAST_STATUS.set(clock());
    Control::default().timed_by(clock).with_pulse(|control| {
        let now = clock();
        if now - LAST_STATUS.get() > SECONDS_BETWEEN_STATUSES {
            LAST_STATUS.set(now);
            show_status(&Status::running(control.progress()).to_json().to_string());
        }
    })
}

struct Page<'a> {
    files: PageFiles<'a>,
    results: Results<'a>,
    /// The script's analysis. It is made only after an error, to place it in the editor.
    analysis: Option<Analysis>,
    ledger: Ledger,
    printed: Vec<u8>,
    bytes_left: usize,
    has_verdicts: bool,
    report: Option<Report>,
}

impl<'a> Page<'a> {
    fn new(files: PageFiles<'a>, results: Results<'a>) -> Self {
        Self {
            files,
            results,
            analysis: None,
            ledger: Ledger::default(),
            printed: Vec::new(),
            bytes_left: MOST_MEGABYTES * 1_000_000,
            has_verdicts: false,
            report: None,
        }
    }

    fn execute(
        &mut self,
        mode: Mode,
        control: &Control,
    ) -> Result<Finished, Vec<Diagnostic>> {
        let path = Path::new(self.files.script_name);
        let script = load_script(self, path).map_err(|error| vec![error])?;
        let job = Job {
            script: Some(script.clone()),
            expression: None,
            mode,
            settings: &[],
        };
        execute(job, self, control)
            .inspect_err(|_| self.analysis = Some(Analysis::of(script, &mut self.files)))
    }

    fn bytes_of(&mut self, output: &Output, format: Format) -> Result<Vec<u8>> {
        let (bytes, is_whole) = output.start(format, self.bytes_left)?;
        if !is_whole {
            bail!(Limit, "a web page holds only {MOST_MEGABYTES} MB of results";
                hint: "ask for less, or run this script with the command `gridlang run`");
        }
        self.bytes_left -= bytes.len();
        Ok(bytes)
    }

    fn offer_report(&mut self, path: &str, control: &Control) -> Result<()> {
        let report = self.report.take().unwrap_or_default();
        require_report_format(path.as_ref())?;
        report.to_document(control).to_files(path, &mut |_, file| {
            offer_file(path, &self.bytes_of(file, Format::of_path(path.as_ref())?)?);
            Ok(())
        })?;
        Ok(())
    }

    fn answer(self, errors: &[Diagnostic]) -> String {
        let mut problems = Vec::new();
        if let Some(analysis) = &self.analysis {
            let offsets = Offsets::of(&analysis.source.text);
            problems
                .extend(errors.iter().map(|error| problem(analysis, error, &offsets)));
        }
        let Conclusion { status, notices } = self.results.conclude(errors);
        let answer = json!({
            "status": status.to_json(),
            "notices": notices,
            "problems": problems,
            "hasVerdicts": self.has_verdicts,
        });
        answer.to_string()
    }
}

impl Inputs for Page<'_> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        let input = self.files.open(path)?;
        self.ledger.read.insert(self.identity(path));
        Ok(match &mut self.report {
            Some(report) => report.tapping(path, input),
            None => input,
        })
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }
}

impl Host for Page<'_> {
    fn print(&mut self, output: &Output, place: &Span) -> Result<()> {
        self.results.print(output, place)?;
        let text = self.bytes_of(output, Format::Text)?;
        self.printed.extend(text);
        Ok(())
    }

    /// Shows the result before making the file, as a large file takes far longer.
    fn emit(&mut self, name: &str, output: &Output) -> Result<()> {
        let path = without_dots(name.as_ref())?;
        self.ledger.require_unused(&path, &path)?;
        self.results.emit(name, output)?;

        let bytes = self.bytes_of(output, Format::of_path(&path)?)?;
        offer_file(&path.to_string_lossy(), &bytes);
        self.ledger.written.insert(path);
        Ok(())
    }

    fn verdict(&mut self, verdict: Verdict) -> Result<()> {
        self.has_verdicts = true;
        if let Some(report) = &mut self.report {
            report.add_verdict(&verdict, self.results.control)?;
            self.results.tally.add(&verdict);
            return Ok(());
        }
        if verdict.is_claim {
            self.printed.extend(verdict.lines().bytes());
        }
        self.results.verdict(&verdict)
    }

    fn warn(&mut self, warning: Diagnostic) {
        self.results.warn(&warning);
    }

    fn note_param(&mut self, written: &Span, value: &Value) {
        if matches!(
            value,
            Value::Integer(_) | Value::Decimal(_) | Value::Length(_)
        ) {
            let output = Output::new(value.clone(), self.results.control);
            if let Ok(Some(text)) = output.to_text(Format::Text, 100) {
                note_number(written.text(), text.trim());
            }
        }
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
