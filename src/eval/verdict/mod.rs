//! The outcome of a check or a claim, with the reason in words and in pictures.

mod describe;
mod exhibits;
mod pictures;

use super::output::brief;
use super::program::Check;
use super::value::{Evidence, Meaning, Reason, Value};
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Label, Locate, Span};
use crate::base::fault::{Code, Result};
use crate::base::words::clipped;
use crate::render::Styled;
use describe::describe;
use pictures::NearMisses;

/// A label is cut off after this many characters.
const LONGEST_LABEL: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    Holds,
    Fails,
    Untested,
}

/// The fields of a claim, such as `source` and `assumes`, each with its name.
pub type ClaimFields = Vec<(&'static str, Styled)>;

pub struct Verdict {
    pub label: String,
    pub span: Span,
    pub is_claim: bool,
    pub finding: Finding,
    pub detail: String,
    claim_fields: ClaimFields,
    /// The places in scripts and data that the reasons point at.
    places: Vec<Label>,
    reasons: Vec<Reason>,
    is_labelled: bool,
}

/// `outcome` is the value of the check's test.
pub fn judge(
    check: &Check,
    label: Option<String>,
    claim_fields: ClaimFields,
    outcome: &Value,
    control: &Control,
) -> Result<Verdict, Diagnostic> {
    let test = &check.test.span;
    let (finding, reasons, fallback) = match (outcome.content(), outcome.meaning()) {
        (Value::Truth(truth), _) => {
            let finding = if check.is_claim && rests_on_doubt(truth.reasons()) {
                Finding::Untested
            } else if truth.holds {
                Finding::Holds
            } else {
                Finding::Fails
            };
            (finding, truth.reasons(), format!("it is {}", truth.holds))
        }
        (_, Some(Meaning::Untested(reason))) if check.is_claim => {
            (Finding::Untested, &[][..], reason.clone())
        }
        _ => return Err(no_test(check, outcome).at(test, "here")),
    };

    let mut facts = Vec::new();
    let mut places = Vec::new();
    for reason in reasons {
        places.extend(places_of(&reason.evidence));
        let fact = fact_of(reason, control).at(test)?;
        if !facts.contains(&fact) {
            facts.push(fact);
        }
    }
    if facts.is_empty() {
        facts.push(fallback);
    }

    Ok(Verdict {
        is_labelled: label.is_some(),
        label: label.unwrap_or_else(|| on_one_line(test.text())),
        span: check.span.clone(),
        is_claim: check.is_claim,
        finding,
        detail: facts.join("; "),
        claim_fields,
        places,
        reasons: reasons.to_vec(),
    })
}

/// Whether all that tells the compared things apart is squares whose colour is not known.
fn rests_on_doubt(reasons: &[Reason]) -> bool {
    let is_doubt = |reason: &Reason| {
        let Evidence::Compared([(left, _), (right, _)]) = &reason.evidence else {
            return false;
        };
        let is_colour = |side: &Value| matches!(side.meaning(), Some(Meaning::Shade(_)));
        match (left.picture(), right.picture()) {
            (Some(left), Some(right)) => {
                left.doubtful().or(right.doubtful()).is_some()
                    && left.differences(right).is_ok_and(|sure| sure.black_count() == 0)
            }
            _ => {
                left.is_blank() && is_colour(right) || right.is_blank() && is_colour(left)
            }
        }
    };
    !reasons.is_empty() && reasons.iter().all(is_doubt)
}

fn noun(is_claim: bool) -> &'static str {
    if is_claim { "claim" } else { "check" }
}

fn on_one_line(code: &str) -> String {
    let words: Vec<&str> = code.split_whitespace().collect();
    words.join(" ").chars().take(LONGEST_LABEL).collect()
}

fn no_test(check: &Check, outcome: &Value) -> Diagnostic {
    let hint = match (outcome, outcome.meaning()) {
        (Value::Constraint(_), _) => "test a grid against it: `grid.satisfies(…)`",
        (_, Some(Meaning::Untested(_))) => "make it a `claim`, which may be untested",
        (Value::Text(_), _) => {
            "after a label comes a colon and a test: `check \"label\": a == b`"
        }
        _ => {
            "compare it with what you expect, as in `a == b`; to see a value, use `print`"
        }
    };
    let noun = noun(check.is_claim);
    let message = format!(
        "a {noun} needs true or false, but this is {}",
        outcome.kind()
    );
    Diagnostic::new(Code::WrongKind, message, hint)
}

fn places_of(evidence: &Evidence) -> Vec<Label> {
    let label = |(value, span): &(Value, Span)| {
        let remark = value
            .title()
            .map_or_else(|| format!("this is {}", brief(value)), clipped);
        Label { span: span.clone(), remark }
    };
    let is_informative = |label: &Label| !label.remark.ends_with(label.span.text());
    match evidence {
        Evidence::Stated { places, .. } => places.clone(),
        Evidence::Compared(sides) => {
            sides.iter().map(label).filter(is_informative).collect()
        }
    }
}

fn fact_of(reason: &Reason, control: &Control) -> Result<String> {
    let fact = match &reason.evidence {
        Evidence::Stated { fact, .. } => fact.clone(),
        Evidence::Compared(sides) => comparison_in_words(sides, control)?,
    };
    if reason.path.is_empty() {
        return Ok(fact);
    }
    let items: Vec<_> = reason
        .path
        .iter()
        .rev()
        .map(|index| format!("item {}", index + 1))
        .collect();
    Ok(format!("in {}, {fact}", items.join(" of ")))
}

fn comparison_in_words(sides: &[(Value, Span); 2], control: &Control) -> Result<String> {
    let [(left, left_span), (right, right_span)] = sides;
    // To say that `a` equals `a.mirror()` after a mirror would tell nothing.
    let is_call_on = |long: &Span, short: &Span| {
        long.text()
            .strip_prefix(short.text())
            .is_some_and(|rest| rest.starts_with('.'))
    };
    let near_misses =
        if is_call_on(left_span, right_span) || is_call_on(right_span, left_span) {
            NearMisses::OnlyShifts
        } else {
            NearMisses::Any
        };

    let fact = describe(left, right, near_misses, control)?;
    Ok(match (left.title(), right.title()) {
        (Some(left), Some(right)) => format!("{left} against {right}: {fact}"),
        (Some(title), None) | (None, Some(title)) => format!("{title}: {fact}"),
        (None, None) => fact,
    })
}

impl Verdict {
    /// The width of the column in which `lines` puts the word.
    pub const WORD_WIDTH: usize = 9;

    pub fn word(&self) -> &'static str {
        match (self.is_claim, self.finding) {
            (false, Finding::Fails) => "failed",
            (false, Finding::Holds) => "passed",
            (true, Finding::Fails) => "refuted",
            (true, Finding::Holds) => "confirmed",
            (_, Finding::Untested) => "untested",
        }
    }

    pub fn fails(&self) -> bool {
        self.finding == Finding::Fails
    }

    /// Whether it is a claim that is refuted only if what it `assumes` is so.
    pub fn fails_under_assumption(&self) -> bool {
        self.is_claim
            && self.fails()
            && self.claim_fields().any(|(name, _)| name == "assumes")
    }

    /// A claim's fields `source` and `assumes`, each with its name.
    pub fn claim_fields(&self) -> impl Iterator<Item = (&'static str, &Styled)> {
        self.claim_fields.iter().map(|(name, text)| (*name, text))
    }

    /// The verdict as plain text. The detail is left out only for a check that passed.
    pub fn lines(&self) -> String {
        let line = |word: &str, text: &str| {
            let printable = text.replace(char::is_control, " ");
            format!("{word:width$} {printable}\n", width = Self::WORD_WIDTH)
        };
        let mut lines = line(self.word(), &self.label);
        if self.is_claim || self.finding != Finding::Holds {
            lines += &line("", &self.detail);
        }
        for (name, text) in self.claim_fields() {
            lines += &line("", &format!("{name}: {}", text.text));
        }
        lines
    }

    pub fn failure(&self) -> Diagnostic {
        let mut message = format!("{} {}: ", noun(self.is_claim), self.word());
        if self.is_labelled {
            let label: String = self.label.chars().take(LONGEST_LABEL).collect();
            message += &format!("\"{label}\": ");
        }
        message += &self.detail;
        for (name, text) in self.claim_fields() {
            message += &format!("; {name}: {}", text.on_one_line());
        }
        let hint = "correct the data or the expectation; to report a statement without \
                    failing, make it a `claim`";
        let mut error = Diagnostic::new(Code::CheckFailed, message, hint);
        error.labels.clone_from(&self.places);

        // Point at the check, unless the first label is on its line already.
        let is_on_own_line = |place: &Span| {
            place.line() == self.span.line() && place.source.name == self.span.source.name
        };
        match self.places.first() {
            Some(first) if is_on_own_line(&first.span) => error,
            Some(_) => error.at(&self.span, "checked here"),
            None => error.at(&self.span, "this is false"),
        }
    }
}
