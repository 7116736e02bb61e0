//! The command `check`: verdicts as lines, as JSON, and as a page.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use serde_json::json;

use super::arguments::Check;
use super::console::Console;
use super::ending::{Ending, Errors};
use super::html;
use super::session::Session;
use crate::control::Control;
use crate::eval::{Mode, Verdict};
use crate::fault::{Code, Fault, Result};
use crate::words::counted;

pub fn check(session: &mut Session, arguments: &Check) -> Ending {
    if let Some(path) = &arguments.report {
        require_html_name(path)?;
    }
    let console = session.console;
    let control = session.control;

    let audit = Rc::new(RefCell::new(Audit::new(arguments)));
    let shared = audit.clone();
    session.on_verdict = Some(Box::new(move |verdict| {
        shared.borrow_mut().add(&verdict, console, control)
    }));

    // The verdicts of a run that broke off would pass for a whole audit, so such a run
    // gets no summary and no report.
    let status = run_scripts(session, arguments);
    if status > 0 {
        return Ok(status);
    }
    control.check()?;

    let audit = audit.borrow();
    if let Some(path) = &arguments.report {
        let page = audit.page(arguments);
        session.files.write(path, |out| out.write_all(page.as_bytes()))?;
        session.wrote(path);
    }
    if arguments.json {
        console.result(|out| writeln!(out, "{}", audit.json()))?;
    } else {
        console.say(&audit.summary());
    }

    let fails_on_claim = arguments.strict && audit.claims.failing > 0;
    Ok(u8::from(session.has_failed || fails_on_claim))
}

fn require_html_name(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm") {
        return Ok(());
    }
    let message = format!("the report is a web page, and cannot be {}", path.display());
    Err(Fault::new(Code::Usage, message, "end its name in .html"))
}

/// Goes on after a script with an error, and gives the exit status for all the errors.
fn run_scripts(session: &mut Session, arguments: &Check) -> u8 {
    let mut status = 0;
    for file in &arguments.files {
        if session.control.is_stopped() {
            break;
        }
        if let Err(Errors(errors)) = session.execute(Some(file), Mode::Verdicts, None) {
            status = status.max(session.console.errors(&errors));
        }
    }
    status
}

/// The verdicts so far, in the forms that the command line asks for.
#[derive(Default)]
struct Audit {
    is_strict: bool,
    wants_json: bool,
    wants_page: bool,
    checks: Tally,
    claims: Tally,
    /// A section of HTML for each verdict.
    sections: String,
}

/// The verdicts of one kind.
#[derive(Default)]
struct Tally {
    holding: usize,
    failing: usize,
    json_objects: Vec<String>,
}

impl Tally {
    /// "3 checks: 2 passed, 1 failed.", unless there are none.
    fn sentence(&self, noun: &str, held: &str, failed: &str) -> Option<String> {
        let Self { holding, failing, .. } = self;
        if holding + failing == 0 {
            return None;
        }
        let total = counted(holding + failing, noun);
        Some(format!("{total}: {holding} {held}, {failing} {failed}."))
    }
}

impl Audit {
    fn new(arguments: &Check) -> Self {
        Self {
            is_strict: arguments.strict,
            wants_json: arguments.json,
            wants_page: arguments.report.is_some(),
            ..Self::default()
        }
    }

    fn add(
        &mut self,
        verdict: &Verdict,
        console: &Console,
        control: &Control,
    ) -> Result<()> {
        let tally = if verdict.is_claim {
            &mut self.claims
        } else {
            &mut self.checks
        };
        if verdict.holds {
            tally.holding += 1;
        } else {
            tally.failing += 1;
        }

        if self.is_strict && verdict.is_claim && !verdict.holds {
            console.show(&verdict.failure());
        }
        if self.wants_page {
            self.sections += &html::verdict(verdict, control)?;
        }
        if self.wants_json {
            tally.json_objects.push(json_object(verdict));
            return Ok(());
        }
        if console.is_quiet && verdict.holds {
            return Ok(());
        }
        match console.verdict(verdict) {
            // The verdicts still decide the exit status after their reader has left.
            Err(fault) if fault.code == Code::ClosedPipe => Ok(()),
            outcome => outcome,
        }
    }

    fn summary(&self) -> String {
        let checks = self.checks.sentence("check", "passed", "failed");
        let claims = self.claims.sentence("claim", "confirmed", "refuted");
        match (checks, claims) {
            (Some(checks), Some(claims)) => format!("{checks} {claims}"),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => "There are no checks or claims.".into(),
        }
    }

    /// One object, with a line for each verdict.
    fn json(&self) -> String {
        let checks = self.checks.json_objects.join(",\n");
        let claims = self.claims.json_objects.join(",\n");
        format!(r#"{{"checks":[{checks}],"claims":[{claims}]}}"#)
    }

    fn page(&self, arguments: &Check) -> String {
        let names: Vec<_> = arguments
            .files
            .iter()
            .map(|file| file.file_name().unwrap_or_default().to_string_lossy())
            .collect();
        let title = format!("Audit of {}", names.join(", "));
        let body = format!("<p class=summary>{}</p>\n{}", self.summary(), self.sections);
        html::page(&title, &body, "")
    }
}

fn json_object(verdict: &Verdict) -> String {
    let outcome = if verdict.is_claim {
        "confirmed"
    } else {
        "passed"
    };
    let object = json!({
        "label": verdict.label,
        "file": verdict.span.source.name,
        "line": verdict.span.line(),
        outcome: verdict.holds,
        "detail": verdict.detail,
    });
    object.to_string()
}
