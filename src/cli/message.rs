//! Writes a diagnostic for people, through miette, or as JSON.

use std::fmt;
use std::sync::Arc;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    Severity, SourceCode, SourceSpan, SpanContents,
};
use serde_json::json;

use crate::diagnostic::{Diagnostic, Label};
use crate::fault::Code;

/// So many characters are shown on each side of a place.
const CONTEXT: usize = 56;
const MOST_LABELS: usize = 6;

fn severity(code: Code) -> (Severity, &'static str) {
    match code {
        Code::Doubt => (Severity::Warning, "warning"),
        Code::NoMembers => (Severity::Advice, "note"),
        _ => (Severity::Error, "error"),
    }
}

pub fn as_json(diagnostic: &Diagnostic) -> String {
    let place = |Label { span, remark }: &Label| json!({"file": span.source.name, "line": span.line(), "column": span.column(), "length": span.text().chars().count(), "label": remark});
    let first = diagnostic.labels.first().map(place).unwrap_or_default();
    let object = json!({
        "severity": severity(diagnostic.code).1,
        "code": diagnostic.code.name(),
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "file": first["file"],
        "line": first["line"],
        "column": first["column"],
        "labels": diagnostic.labels.iter().map(place).collect::<Vec<_>>(),
    });
    object.to_string()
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
    handler
        .render_report(&mut text, &Report::new(diagnostic))
        .map_or_else(|_| diagnostic.one_line(), |()| text)
}

/// The lines that labels point at, cut short where they are long; miette floods on those.
#[derive(Debug, Default)]
struct Excerpt {
    name: String,
    text: String,
    /// For each line of the excerpt, its number in the file and the characters cut from its start.
    lines: Vec<(usize, usize)>,
}

impl Excerpt {
    /// Adds a line for labels that share one, and gives their places in the excerpt.
    fn add(&mut self, labels: &[&Label]) -> Vec<(usize, usize)> {
        let source = &labels[0].span.source;
        let (number, start) = source.line_at(labels[0].span.range.start);
        let line = source.text[start..].split('\n').next().unwrap_or_default();
        let within = |offset: usize| {
            line.get(..(offset - start).min(line.len()))
                .map_or(0, |before| before.chars().count())
        };
        let (first, length) = (within(labels[0].span.range.start), line.chars().count());
        let skipped = if length <= 2 * CONTEXT {
            0
        } else {
            first.saturating_sub(CONTEXT)
        };
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let mut shown: Vec<char> =
            line.chars().skip(skipped).take(2 * CONTEXT).map(visible).collect();
        if skipped > 0 {
            shown[0] = '…';
        }
        shown.push(if skipped + shown.len() < length {
            '…'
        } else {
            ' '
        });
        let offset = |at: usize| {
            self.text.len()
                + shown
                    .iter()
                    .take((at - skipped).min(shown.len() - 1))
                    .map(|c| c.len_utf8())
                    .sum::<usize>()
        };
        let places = labels
            .iter()
            .map(|label| {
                (
                    offset(within(label.span.range.start)),
                    offset(within(label.span.range.end)),
                )
            })
            .collect();
        self.text.extend(shown);
        // The gap keeps miette from joining lines that are not neighbours in the file.
        self.text.push_str("\n\n");
        self.lines.extend([(number, skipped), (number + 1, 0)]);
        places
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let before = self.text.get(..span.offset()).ok_or(MietteError::OutOfBounds)?;
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let end = span.offset()
            + self.text[span.offset()..]
                .find('\n')
                .ok_or(MietteError::OutOfBounds)?;
        let (number, skipped) = self.lines[before.matches('\n').count()];
        let column = skipped + before[start..].chars().count();
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            &self.text.as_bytes()[start..end],
            (start..end).into(),
            number - 1,
            column,
            0,
        )))
    }
}

#[derive(Debug)]
struct Report<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: Excerpt,
    labels: Vec<LabeledSpan>,
    help: String,
}

impl<'a> Report<'a> {
    /// Places in other files than the first one's are named below the hint.
    fn new(diagnostic: &'a Diagnostic) -> Self {
        let mut report = Self {
            diagnostic,
            excerpt: Excerpt::default(),
            labels: Vec::new(),
            help: diagnostic.hint.clone(),
        };
        let Some(first) = diagnostic.labels.first() else {
            return report;
        };
        report.excerpt.name.clone_from(&first.span.source.name);
        let (mut here, elsewhere): (Vec<&Label>, _) = diagnostic
            .labels
            .iter()
            .take(MOST_LABELS)
            .partition(|label| Arc::ptr_eq(&label.span.source, &first.span.source));
        for Label { span, remark } in elsewhere {
            report.help += &format!(
                "\n{}:{}:{}: {remark}",
                span.source.name,
                span.line(),
                span.column()
            );
        }
        here.sort_by_key(|label| label.span.range.start);
        for line in here.chunk_by(|a, b| a.span.line() == b.span.line()) {
            for (label, (start, end)) in line.iter().zip(report.excerpt.add(line)) {
                let labelled = if std::ptr::eq(*label, first) {
                    LabeledSpan::new_primary_with_span
                } else {
                    LabeledSpan::new_with_span
                };
                report.labels.push(labelled(Some(label.remark.clone()), start..end));
            }
        }
        report
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostic.message.replace(char::is_control, " "))
    }
}

impl std::error::Error for Report<'_> {}

impl miette::Diagnostic for Report<'_> {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(format!(
            "{} [{}]",
            severity(self.diagnostic.code).1,
            self.diagnostic.code.name()
        )))
    }

    fn severity(&self) -> Option<Severity> {
        Some(severity(self.diagnostic.code).0)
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
