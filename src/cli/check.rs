//! The command `check`: verdicts as lines, as JSON, and as a report.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::json;

use super::arguments::Check;
use super::console::Console;
use super::ending::{Ending, Errors};
use super::report::{Digests, Form, Report};
use super::session::Session;
use crate::eval::{Finding, Mode, Verdict};
use crate::fault::{Code, Result};
use crate::words::counted;

pub fn check(session: &mut Session, arguments: &Check) -> Ending {
    if let Some(path) = &arguments.report {
        Form::of_path(path)?;
        session.report = Some(Report::default());
        session.digests = Some(Digests::default());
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
        let names = arguments
            .files
            .iter()
            .map(|file| file.file_name().unwrap_or_default().to_string_lossy());
        report.write(
            path,
            &names.collect::<Vec<_>>().join(", "),
            audit.summary(),
            session,
        )?;
    }
    if arguments.json {
        console.result(|out| writeln!(out, "{}", audit.json()))?;
    } else {
        console.say(&audit.summary());
    }

    let fails_on_claim = arguments.strict && audit.claims.failing > 0;
    Ok(u8::from(session.has_failed || fails_on_claim))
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
    checks: Tally,
    claims: Tally,
    untested_objects: Vec<String>,
}

/// The verdicts of one kind.
#[derive(Default)]
struct Tally {
    holding: usize,
    failing: usize,
    untested: usize,
    json_objects: Vec<String>,
}

impl Tally {
    /// "3 checks: 2 passed, 1 failed.", unless there are none.
    fn sentence(&self, noun: &str, held: &str, failed: &str) -> Option<String> {
        let Self { holding, failing, untested, .. } = self;
        let total = holding + failing + untested;
        let rest = if *untested > 0 {
            format!(", {untested} untested")
        } else {
            String::new()
        };
        (total > 0).then(|| {
            format!(
                "{}: {holding} {held}, {failing} {failed}{rest}.",
                counted(total, noun)
            )
        })
    }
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
        let tally = if verdict.is_claim {
            &mut self.claims
        } else {
            &mut self.checks
        };
        match verdict.finding {
            Finding::Holds => tally.holding += 1,
            Finding::Fails => tally.failing += 1,
            Finding::Untested => tally.untested += 1,
        }

        if self.is_strict && verdict.is_claim && verdict.fails() {
            console.show(&verdict.failure());
        }
        if self.wants_json {
            let objects = match verdict.finding {
                Finding::Untested => &mut self.untested_objects,
                _ => &mut tally.json_objects,
            };
            objects.push(json_object(verdict));
            return Ok(());
        }
        if console.is_quiet && !verdict.fails() {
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
        // Without any that are untested, it is just as the first release wrote it.
        let untested = match &self.untested_objects[..] {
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
    for (name, text) in verdict.provisos() {
        object[name] = json!(text.text);
    }
    object.to_string()
}
