//! The command `check`: verdicts as lines, as JSON, and as a report.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use serde_json::json;

use super::arguments::Check;
use super::console::Console;
use super::ending::{Ending, Errors};
use super::session::Session;
use crate::base::fault::{Code, Result};
use crate::eval::{Finding, Host, Mode, Output, Verdict};
use crate::host::report::{Report, VerdictTally, require_report_format};

pub fn check(session: &mut Session, arguments: &Check) -> Ending {
    if let Some(path) = &arguments.report {
        require_report_format(path)?;
        session.report = Some(Report::on(&arguments.files));
    }
    let console = session.console;
    let control = session.control;

    let audit = Rc::new(RefCell::new(Audit::new(arguments)));
    let shared = audit.clone();
    session.on_verdict = Some(Box::new(move |verdict| {
        shared.borrow_mut().add(&verdict, console)
    }));

    // The verdicts of a run that broke off would pass for a whole audit, so such a run
    // gets no summary and no report.
    let status = run_scripts(session, arguments);
    if status > 0 {
        return Ok(status);
    }
    control.check()?;

    let audit = audit.borrow();
    if let (Some(path), Some(report)) = (&arguments.report, session.report.take()) {
        write_report(&report, path, session)?;
    }
    if arguments.json {
        console.result(|out| writeln!(out, "{}", audit.json()))?;
    } else {
        console.say(&audit.tally.summary());
    }

    let fails_on_claim = arguments.strict && audit.tally.claims.failing > 0;
    Ok(u8::from(session.has_failed || fails_on_claim))
}

fn write_report(report: &Report, path: &Path, session: &mut Session) -> Result<()> {
    let output = report.to_document(session.control);
    let save = &mut |_: &str, file: &Output| session.files.save(path, file);
    for warning in output.to_files(&path.to_string_lossy(), save)? {
        session.warn(warning);
    }
    session.wrote(path);
    Ok(())
}

/// Runs every script, even after one fails, and gives the highest exit status.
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
    tally: VerdictTally,
    /// The verdicts of each kind, as JSON objects.
    checks: Vec<String>,
    claims: Vec<String>,
    untested: Vec<String>,
}

impl Audit {
    fn new(arguments: &Check) -> Self {
        Self {
            is_strict: arguments.strict,
            wants_json: arguments.json,
            ..Self::default()
        }
    }

    fn add(&mut self, verdict: &Verdict, console: &Console) -> Result<()> {
        self.tally.add(verdict);
        if self.is_strict && verdict.is_claim && verdict.fails() {
            console.show(&verdict.failure());
        }
        if self.wants_json {
            let objects = match verdict.finding {
                Finding::Untested => &mut self.untested,
                _ if verdict.is_claim => &mut self.claims,
                _ => &mut self.checks,
            };
            objects.push(json_object(verdict));
            return Ok(());
        }
        if console.is_quiet && !verdict.fails() {
            return Ok(());
        }
        match console.verdict(verdict) {
            // The verdicts still decide the exit status after the pipe has closed.
            Err(fault) if fault.code == Code::ClosedPipe => Ok(()),
            outcome => outcome,
        }
    }

    /// One object, with a line for each verdict.
    fn json(&self) -> String {
        let checks = self.checks.join(",\n");
        let claims = self.claims.join(",\n");
        // The format has this array only where some claim is untested.
        let untested = match &self.untested[..] {
            [] => String::new(),
            objects => format!(r#","untested":[{}]"#, objects.join(",\n")),
        };
        format!(r#"{{"checks":[{checks}],"claims":[{claims}]{untested}}}"#)
    }
}

fn json_object(verdict: &Verdict) -> String {
    let mut object = json!({
        "label": verdict.label,
        "file": verdict.span.source.name,
        "line": verdict.span.line(),
    });
    if verdict.finding != Finding::Untested {
        let outcome = if verdict.is_claim {
            "confirmed"
        } else {
            "passed"
        };
        object[outcome] = (!verdict.fails()).into();
    }
    object["detail"] = json!(verdict.detail);
    for (name, text) in verdict.claim_fields() {
        object[name] = json!(text.text);
    }
    object.to_string()
}
