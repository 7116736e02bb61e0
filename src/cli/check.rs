//! The command `check`: verdicts as lines, as JSON, and as a page.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::json;

use super::arguments::Check;
use super::ending::{Ending, Errors};
use super::html;
use super::session::Session;
use crate::eval::Mode;
use crate::fault::{Code, Fault};
use crate::words::counted;

#[derive(Default)]
struct Findings {
    /// How many checks, and how many claims, were false and true.
    tally: [[usize; 2]; 2],
    objects: [Vec<String>; 2],
    cards: String,
}

impl Findings {
    fn summary(&self) -> String {
        let [[failed, passed], [refuted, confirmed]] = self.tally;
        let checks = (failed + passed > 0).then(|| {
            format!(
                "{}: {passed} passed, {failed} failed.",
                counted(failed + passed, "check")
            )
        });
        let claims = (refuted + confirmed > 0).then(|| {
            format!(
                "{}: {confirmed} confirmed, {refuted} refuted.",
                counted(refuted + confirmed, "claim")
            )
        });
        let parts: Vec<String> = checks.into_iter().chain(claims).collect();
        if parts.is_empty() {
            "There are no checks or claims.".into()
        } else {
            parts.join(" ")
        }
    }
}

pub fn check(session: &mut Session, arguments: &Check) -> Ending {
    if let Some(path) = arguments.report.as_ref().filter(|path| {
        !path.extension().is_some_and(|end| {
            end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm")
        })
    }) {
        return Err(Fault::new(
            Code::Usage,
            format!("the report is a web page, and cannot be {}", path.display()),
            "end its name in .html",
        )
        .into());
    }
    let findings = Rc::new(RefCell::new(Findings::default()));
    let (gathered, console, control) =
        (findings.clone(), session.console, session.control);
    let (as_json, as_page, is_strict) =
        (arguments.json, arguments.report.is_some(), arguments.strict);
    session.on_verdict = Some(Box::new(move |verdict| {
        let (mut findings, kind) = (gathered.borrow_mut(), usize::from(verdict.is_claim));
        findings.tally[kind][usize::from(verdict.holds)] += 1;
        if is_strict && verdict.is_claim && !verdict.holds {
            console.show(&verdict.failure());
        }
        if as_page {
            findings.cards += &html::verdict(&verdict, control)?;
        }
        if as_json {
            let (span, key) = (&verdict.span, ["passed", "confirmed"][kind]);
            let object = json!({"label": verdict.label, "file": span.source.name, "line": span.line(), key: verdict.holds, "detail": verdict.detail});
            findings.objects[kind].push(object.to_string());
        } else if !(console.is_quiet && verdict.holds) {
            // The verdicts still decide the exit status after their reader has left.
            return console.verdict(&verdict).or_else(|fault| {
                if fault.code == Code::ClosedPipe {
                    Ok(())
                } else {
                    Err(fault)
                }
            });
        }
        Ok(())
    }));
    let mut status = 0;
    for file in arguments.files.iter().take_while(|_| !control.is_stopped()) {
        if let Err(Errors(errors)) = session.execute(Some(file), Mode::Verdicts, None) {
            status = status.max(console.errors(&errors));
        }
    }
    // Verdicts from a run that broke off would pass for a whole audit.
    if status > 0 || control.is_stopped() {
        return if status > 0 {
            Ok(status)
        } else {
            Ok(control.check().map(|()| 0)?)
        };
    }
    let findings = findings.borrow();
    if let Some(path) = &arguments.report {
        let names: Vec<String> = arguments
            .files
            .iter()
            .map(|file| file.file_name().unwrap_or_default().to_string_lossy().into())
            .collect();
        let body = format!(
            "<p class=summary>{}</p>\n{}",
            findings.summary(),
            findings.cards
        );
        let page = html::page(&format!("Audit of {}", names.join(", ")), &body, "");
        session
            .files
            .write(path, |out| out.write_all(page.as_bytes()))
            .map(|()| session.wrote(path))?;
    }
    match as_json {
        true => console.result(|out| {
            writeln!(
                out,
                "{{\"checks\":[{}],\"claims\":[{}]}}",
                findings.objects[0].join(",\n"),
                findings.objects[1].join(",\n")
            )
        })?,
        false => console.say(&findings.summary()),
    }
    Ok((session.has_failed || is_strict && findings.tally[1][0] > 0).into())
}
