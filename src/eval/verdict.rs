//! The outcome of a check or a claim, with the reason in words and in pictures.

use super::describe::describe;
use super::output::brief;
use super::value::{Meaning, Reason, Value};
use crate::control::Control;
use crate::diagnostic::{Diagnostic, Label, Locate, Span};
use crate::fault::{Code, Result};
use crate::render::Figure;
use crate::words::clipped;

pub struct Verdict {
    pub label: String,
    pub span: Span,
    pub is_claim: bool,
    pub holds: bool,
    pub detail: String,
    /// The places that bear on it.
    pub labels: Vec<Label>,
    reasons: Vec<Reason>,
    is_labelled: bool,
}

pub fn judge(
    label: Option<String>,
    outcome: &Value,
    test: &Span,
    span: &Span,
    is_claim: bool,
    control: &Control,
) -> Result<Verdict, Diagnostic> {
    let Value::Truth(truth) = outcome.content() else {
        let hint = match (outcome.meaning(), outcome) {
            (Some(Meaning::Constraint(_)), _) => {
                "test a grid against it: `grid.satisfies(…)`"
            }
            (_, Value::Text(_)) => {
                "after a label comes a colon and a test: `check \"label\": a == b`"
            }
            _ => {
                "compare it with what you expect, as in `a == b`; to see a value, use `print`"
            }
        };
        let message = format!(
            "a {} needs true or false, but this is {}",
            if is_claim { "claim" } else { "check" },
            outcome.kind()
        );
        return Err(Diagnostic::new(Code::WrongKind, message, hint).at(test, "here"));
    };
    let reasons = truth.reasons.as_deref().cloned().unwrap_or_default();
    let (mut facts, mut labels) = (Vec::new(), Vec::new());
    for reason in &reasons {
        let fact = match reason {
            Reason::Stated { fact, places, .. } => {
                labels.extend(places.iter().cloned());
                fact.clone()
            }
            Reason::Compared(sides) => {
                let remark = |value: &Value| {
                    value
                        .title()
                        .map_or_else(|| format!("this is {}", brief(value)), clipped)
                };
                labels.extend(
                    sides
                        .iter()
                        .map(|(value, span)| Label {
                            span: span.clone(),
                            remark: remark(value),
                        })
                        .filter(|label| !label.remark.ends_with(label.span.text())),
                );
                // To say that `a` equals `a.mirror()` after a mirror would tell nothing.
                let [left, right] = sides.each_ref().map(|(_, span)| span.text());
                let extends = |long: &str, short: &str| {
                    long.strip_prefix(short).is_some_and(|rest| rest.starts_with('.'))
                };
                let fact = describe(
                    &sides[0].0,
                    &sides[1].0,
                    extends(left, right) || extends(right, left),
                    control,
                )
                .at(test)?;
                match sides.each_ref().map(|(value, _)| value.title()) {
                    [Some(left), Some(right)] => {
                        format!("{left} against {right}: {fact}")
                    }
                    [Some(title), None] | [None, Some(title)] => {
                        format!("{title}: {fact}")
                    }
                    _ => fact,
                }
            }
        };
        if !facts.contains(&fact) {
            facts.push(fact);
        }
    }
    let detail = if facts.is_empty() {
        format!("it is {}", truth.holds)
    } else {
        facts.join("; ")
    };
    let is_labelled = label.is_some();
    let label = label.unwrap_or_else(|| {
        test.text()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(200)
            .collect()
    });
    Ok(Verdict {
        label,
        span: span.clone(),
        is_claim,
        holds: truth.holds,
        detail,
        labels,
        reasons,
        is_labelled,
    })
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        [["failed", "passed"], ["refuted", "confirmed"]][usize::from(self.is_claim)]
            [usize::from(self.holds)]
    }

    pub fn failure(&self) -> Diagnostic {
        let name = if self.is_labelled {
            format!(" \"{}\":", self.label.chars().take(200).collect::<String>())
        } else {
            String::new()
        };
        let message = format!(
            "{} {}:{name} {}",
            if self.is_claim { "claim" } else { "check" },
            self.word(),
            self.detail
        );
        let error = Diagnostic::new(
            Code::CheckFailed,
            message,
            "correct the data or the expectation; to report a statement without failing, make it a `claim`",
        );
        // The check's own line comes first, unless a place in it or in the data says more.
        match self.labels.first() {
            Some(first)
                if first.span.line() == self.span.line()
                    && first.span.source.name == self.span.source.name =>
            {
                Diagnostic { labels: self.labels.clone(), ..error }
            }
            Some(_) => Diagnostic { labels: self.labels.clone(), ..error }
                .at(&self.span, "checked here"),
            None => error.at(&self.span, "this is false"),
        }
    }

    /// What there is to see.
    pub fn figures(&self, control: &Control) -> Vec<Figure> {
        let drawn =
            |value: &Value| value.table().and_then(|_| value.figure(control).ok());
        let figures = |reason: &Reason| match reason {
            Reason::Stated { about, .. } => drawn(about).into_iter().collect(),
            Reason::Compared([(left, left_span), (right, right_span)]) => {
                let title = |value: &Value, span: &Span| {
                    Some(value.title().map_or_else(|| clipped(span.text()), Into::into))
                };
                let titles = [title(left, left_span), title(right, right_span)];
                match left.picture().zip(right.picture()).map(|(a, b)| {
                    super::figure::comparison([a.clone(), b.clone()], titles)
                }) {
                    Some(Ok(figure)) => vec![figure],
                    _ => {
                        let figures: Vec<Figure> =
                            [left, right].into_iter().filter_map(drawn).collect();
                        Vec::from_iter((!figures.is_empty()).then_some(Figure::Sheet {
                            figures,
                            title: None,
                            columns: Some(2),
                        }))
                    }
                }
            }
        };
        self.reasons.iter().flat_map(figures).collect()
    }
}
