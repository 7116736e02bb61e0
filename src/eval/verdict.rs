//! The outcome of a check or a claim, with the reason in words and in pictures.

use super::compare::{differing_cells, equal, number_tables};
use super::output::brief;
use super::value::{Meaning, Reason, Value};
use crate::control::Control;
use crate::diagnostic::{Diagnostic, Label, Locate, Span};
use crate::fault::{Code, Result};
use crate::lattice::Counting;
use crate::render::Figure;
use crate::tiling::{Picture, Relation, relations};
use crate::words::{clipped, counted, listed, position, some_of};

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

const SHOWN: usize = 8;

/// Beyond so many squares, looking for a turn or a shift would hold up the report.
const LARGEST_RELATED: usize = 300 * 300;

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
            (Some(Meaning::Constraint(_)), _) => "test a grid against it: `grid.satisfies(…)`",
            (_, Value::Text(_)) => {
                "after a label comes a colon and a test: `check \"label\": a == b`"
            }
            _ => "compare it with what you expect, as in `a == b`; to see a value, use `print`",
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
                    value.title().map_or_else(|| format!("this is {}", brief(value)), clipped)
                };
                labels.extend(
                    sides
                        .iter()
                        .map(|(value, span)| Label { span: span.clone(), remark: remark(value) })
                        .filter(|label| !label.remark.ends_with(label.span.text())),
                );
                let fact = describe(&sides[0].0, &sides[1].0, control).at(test)?;
                match sides.each_ref().map(|(value, _)| value.title()) {
                    [Some(left), Some(right)] => format!("{left} against {right}: {fact}"),
                    [Some(title), None] | [None, Some(title)] => format!("{title}: {fact}"),
                    _ => fact,
                }
            }
        };
        if !facts.contains(&fact) {
            facts.push(fact);
        }
    }
    let detail = if facts.is_empty() { format!("it is {}", truth.holds) } else { facts.join("; ") };
    let is_labelled = label.is_some();
    let label = label.unwrap_or_else(|| {
        test.text().split_whitespace().collect::<Vec<_>>().join(" ").chars().take(200).collect()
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
            Some(_) => {
                Diagnostic { labels: self.labels.clone(), ..error }.at(&self.span, "checked here")
            }
            None => error.at(&self.span, "this is false"),
        }
    }

    /// What there is to see.
    pub fn figures(&self, control: &Control) -> Vec<Figure> {
        let drawn = |value: &Value| value.table().and_then(|_| value.figure(control).ok());
        let figures = |reason: &Reason| match reason {
            Reason::Stated { about, .. } => drawn(about).into_iter().collect(),
            Reason::Compared([(left, left_span), (right, right_span)]) => {
                let title = |value: &Value, span: &Span| {
                    Some(value.title().map_or_else(|| clipped(span.text()), Into::into))
                };
                match super::figure::comparison(
                    left,
                    right,
                    [title(left, left_span), title(right, right_span)],
                ) {
                    Some(Ok(figure)) => vec![figure],
                    _ => [left, right].into_iter().filter_map(drawn).collect::<Vec<_>>(),
                }
            }
        };
        self.reasons.iter().flat_map(figures).collect()
    }
}

/// How two values stand to each other.
fn describe(left: &Value, right: &Value, control: &Control) -> Result<String> {
    if let Some((a, b)) = left.picture().zip(right.picture()) {
        return describe_pictures([left, right], a, b, control);
    }
    if let Some([a, b]) = number_tables(left, right) {
        if a.size() != b.size() {
            return Ok(format!(
                "the left side has order {}, and the right side order {}",
                a.size()[0],
                b.size()[0]
            ));
        }
        let show = |value: Option<i64>| value.map_or("a blank".into(), |value| value.to_string());
        let cells = differing_cells([a, b])
            .map(|(at, [a, b])| format!("{} has {} against {}", position(&at), show(a), show(b)));
        return Ok(match differing_cells([a, b]).count() {
            0 => "equal in every cell".into(),
            count => format!("{}: {}", differ(count, "cell"), some_of(cells, count, SHOWN)),
        });
    }
    Ok(match (left.content(), right.content()) {
        (Value::Collection(a), Value::Collection(b)) => {
            let [first, second] = [
                a.collection.count(Counting::ALL, control)?,
                b.collection.count(Counting::ALL, control)?,
            ];
            match a.collection.mismatch(&b.collection, control)? {
                None => format!("both have the same {}", counted(first, "member")),
                Some((member, [here, there])) => {
                    let rows: Vec<String> = member
                        .cells
                        .chunks(member.shape.order)
                        .take(30)
                        .map(|row| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
                        .collect();
                    let sizes = format!(
                        "the left side has {}, and the right side {second}",
                        counted(first, "member")
                    );
                    format!(
                        "{sizes}; {} is {} on the left, and {} on the right",
                        rows.join(" / "),
                        counted(here, "time"),
                        counted(there, "time")
                    )
                }
            }
        }
        (Value::List(a), Value::List(b)) => {
            let lengths = (a.len() != b.len()).then(|| {
                format!(
                    "the left side has {}, and the right side {}",
                    counted(a.len(), "item"),
                    b.len()
                )
            });
            let unequal = a
                .iter()
                .zip(b.iter())
                .enumerate()
                .find(|(_, (a, b))| !matches!(equal(a, b, control), Ok(Ok(true))));
            let item = unequal
                .map(|(index, (a, b))| {
                    describe(&a, &b, control).map(|fact| format!("in item {}, {fact}", index + 1))
                })
                .transpose()?;
            let facts: Vec<String> = lengths.into_iter().chain(item).collect();
            if facts.is_empty() {
                format!("both sides are {}", brief(left))
            } else {
                facts.join("; ")
            }
        }
        (Value::Text(a), Value::Text(b))
            if a.span.text() != b.span.text() && brief(left) == brief(right) =>
        {
            let same: usize = a
                .span
                .text()
                .chars()
                .zip(b.span.text().chars())
                .take_while(|(a, b)| a == b)
                .map(|(a, _)| a.len_utf8())
                .sum();
            format!(
                "after the same start, the left side goes on \"{}\", and the right side \"{}\"",
                clipped(&a.span.text()[same..]),
                clipped(&b.span.text()[same..])
            )
        }
        _ if brief(left) == brief(right) => format!("both sides are {}", brief(left)),
        _ => format!("the left side is {}, and the right side is {}", brief(left), brief(right)),
    })
}

fn differ(count: usize, noun: &str) -> String {
    format!("{} {}", counted(count, noun), if count == 1 { "differs" } else { "differ" })
}

fn describe_pictures(
    values: [&Value; 2],
    a: &Picture,
    b: &Picture,
    control: &Control,
) -> Result<String> {
    if a == b {
        return Ok(format!("equal in all {}", a.size_in_words()));
    }
    let differences = a.differences(b).ok();
    let count = differences.as_ref().map_or(usize::MAX, Picture::black_count);
    let mut fact = match &differences {
        None => format!(
            "the left side has {}, and the right side {}",
            a.size_in_words(),
            b.size_in_words()
        ),
        Some(differences) => {
            let shade = |[row, column]: [usize; 2]| {
                if a.is_black(row, column) { "black against white" } else { "white against black" }
            };
            let squares = differences.black_squares().map(|square| position(&square));
            let first = differences.black_squares().next().map_or("", shade);
            let alike = if differences.black_squares().all(|square| shade(square) == first) {
                format!(" ({first})")
            } else {
                String::new()
            };
            let origin = values
                .iter()
                .filter(|_| count > SHOWN)
                .find_map(|value| pattern_entry(value, differences))
                .unwrap_or_default();
            format!(
                "{}{origin}: {}{alike}",
                differ(count, "square"),
                some_of(squares, count, if count > SHOWN { 3 } else { SHOWN })
            )
        }
    };
    let is_small = a.size().iter().product::<usize>() <= LARGEST_RELATED;
    let nearest = if is_small { relations(a, b, control).unwrap_or_default() } else { Vec::new() };
    control.check()?;
    let steps = |relation: &Relation| format!("after {}", listed(relation.steps(), "and"));
    match nearest.first() {
        Some(best) if best.left_over == 0 => {
            let as_simple = nearest
                .iter()
                .filter(|other| other.left_over == 0 && other.steps().len() == best.steps().len());
            fact = format!(
                "equal {}; as they are, {fact}",
                as_simple.take(2).map(steps).collect::<Vec<_>>().join(", or ")
            );
        }
        Some(best) if best.left_over <= count / 2 => {
            fact += &format!("; {} only {}", steps(best), differ(best.left_over, "square"))
        }
        _ => {}
    }
    Ok(fact)
}

/// Names the one entry of a tiling's pattern that all the differences come from.
fn pattern_entry(value: &Value, differences: &Picture) -> Option<String> {
    let Value::Tiling(tiling) = value.content() else { return None };
    let mut entries =
        differences.black_squares().map(|square| square.map(|at| at / 2 % tiling.size() + 1));
    let first = entries.next()?;
    entries
        .all(|entry| entry == first)
        .then(|| format!(", all from pattern row {}, column {}", first[0], first[1]))
}
