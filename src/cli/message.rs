//! Writes a diagnostic for people, through miette, or as JSON.

use std::fmt;
use std::sync::Arc;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};
use serde_json::json;

use super::excerpt::Excerpt;
use crate::base::diagnostic::{Diagnostic, Label};
use crate::base::fault::Severity;
use crate::base::sorting::Order;

const MOST_LABELS: usize = 6;

pub fn as_json(diagnostic: &Diagnostic) -> String {
    let labels: Vec<_> = diagnostic.labels.iter().map(label_as_json).collect();
    let first = labels.first().cloned().unwrap_or_default();
    let object = json!({
        "severity": diagnostic.code.severity().word(),
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "file": first["file"],
        "line": first["line"],
        "column": first["column"],
        "labels": labels,
    });
    object.to_string()
}

fn label_as_json(Label { span, remark }: &Label) -> serde_json::Value {
    json!({
        "file": span.source.name,
        "line": span.line(),
        "column": span.column(),
        "length": span.text().chars().count(),
        "label": remark,
    })
}

pub fn for_people(diagnostic: &Diagnostic, in_colour: bool) -> String {
    let theme = if in_colour {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_context_lines(0)
        .with_links(false)
        .with_wrap_lines(false);

    let mut text = String::new();
    match handler.render_report(&mut text, &Presentation::new(diagnostic)) {
        Ok(()) => text,
        Err(_) => diagnostic.one_line(),
    }
}

/// A diagnostic in the form that miette draws.
#[derive(Debug)]
struct Presentation<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: Excerpt,
    labels: Vec<LabeledSpan>,
    help: String,
}

impl<'a> Presentation<'a> {
    /// The excerpt is from the first label's file. Places in other files are named below
    /// the hint.
    fn new(diagnostic: &'a Diagnostic) -> Self {
        let mut presentation = Self {
            diagnostic,
            excerpt: Excerpt::default(),
            labels: Vec::new(),
            help: diagnostic.hint.clone(),
        };
        let Some(primary) = diagnostic.labels.first() else {
            return presentation;
        };

        let mut in_same_file = Vec::new();
        for label in diagnostic.labels.iter().take(MOST_LABELS) {
            if Arc::ptr_eq(&label.span.source, &primary.span.source) {
                in_same_file.push(label);
            } else {
                presentation.mention(label);
            }
        }
        presentation.quote(in_same_file, primary);
        presentation
    }

    fn mention(&mut self, Label { span, remark }: &Label) {
        let file = &span.source.name;
        self.help += &format!("\n{file}:{}:{}: {remark}", span.line(), span.column());
    }

    fn quote(&mut self, mut labels: Vec<&Label>, primary: &Label) {
        self.excerpt.file_name.clone_from(&primary.span.source.name);
        labels.order_by_key(|label| label.span.range.start);

        for on_one_line in labels.chunk_by(|a, b| a.span.line() == b.span.line()) {
            let places = self.excerpt.add_line(on_one_line);
            for (&label, place) in on_one_line.iter().zip(places) {
                let remark = Some(label.remark.clone());
                self.labels.push(if std::ptr::eq(label, primary) {
                    LabeledSpan::new_primary_with_span(remark, place)
                } else {
                    LabeledSpan::new_with_span(remark, place)
                });
            }
        }
    }
}

impl fmt::Display for Presentation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostic.message.replace(char::is_control, " "))
    }
}

impl std::error::Error for Presentation<'_> {}

impl miette::Diagnostic for Presentation<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        let code = self.diagnostic.code;
        Some(Box::new(format!(
            "{} [{}]",
            code.severity().word(),
            code.name()
        )))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.code.severity() {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Note => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(&self.help))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}
