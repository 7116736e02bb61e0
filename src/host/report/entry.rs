//! A verdict, as a reader sees it.

use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::styled::Emphasis;
use crate::base::words::parts_of_code;
use crate::eval::{Finding, Verdict};
use crate::render::{Figure, Styled, Table};

/// Each verdict's words, and what they mean.
pub const MEANINGS: [(&str, &str); 6] = [
    (
        "Confirmed",
        "The statement agrees with the data that were tested.",
    ),
    (
        "Refuted",
        "The statement does not agree with the data that were tested.",
    ),
    (
        UNDER_AN_ASSUMPTION,
        "The statement does not agree with the data if the auditor’s assumption, which the \
         entry gives, is right. Either of the two may be at fault.",
    ),
    (
        "Untested",
        "The statement could not be tried, for the reason that the entry gives.",
    ),
    (
        "Passed",
        "A check of the auditor’s own came out as expected.",
    ),
    (
        "Failed",
        "A check of the auditor’s own did not come out as expected.",
    ),
];

const UNDER_AN_ASSUMPTION: &str = "Refuted under an assumption";

pub struct Entry {
    pub finding: Finding,
    /// One of the words of `MEANINGS`.
    pub words: String,
    pub label: String,
    /// What was found, where the statement comes from, and what it assumes.
    pub facts: Vec<(String, Styled)>,
    pub exhibits: Vec<Figure>,
}

impl Entry {
    /// `file` is the name under which the verdict's script is shown.
    pub fn new(verdict: &Verdict, file: &str, control: &Control) -> Result<Self> {
        let claim_fields = verdict
            .claim_fields()
            .map(|(name, text)| (capitalised(name), text.clone()));
        let sentence = as_sentence(&verdict.detail);
        // The reason for leaving a statement untested is the auditor's own text.
        let finding = match verdict.finding {
            Finding::Untested => sentence.into(),
            Finding::Holds | Finding::Fails => with_code(&sentence),
        };
        let mut facts = vec![("Finding".into(), finding)];
        facts.extend(claim_fields);
        facts.push((
            "Stated in".into(),
            format!("{file}, line {}", verdict.span.line()).into(),
        ));
        Ok(Self {
            finding: verdict.finding,
            words: match verdict.fails_under_assumption() {
                true => UNDER_AN_ASSUMPTION.into(),
                false => capitalised(verdict.word()),
            },
            label: verdict.label.clone(),
            facts,
            exhibits: verdict.exhibits(control)?,
        })
    }

    /// The verdict's words after a symbol, so that verdicts can be told apart at a glance.
    pub fn badge(&self) -> String {
        let sign = match self.finding {
            Finding::Holds => '✓',
            Finding::Fails if self.words == UNDER_AN_ASSUMPTION => '△',
            Finding::Fails => '✗',
            Finding::Untested => '?',
        };
        format!("{sign}\u{a0}{}", self.words)
    }

    /// The facts as a record, and then the pictures. `first` comes before the facts.
    pub fn parts(&self, first: Option<(String, Styled)>) -> Vec<Figure> {
        let facts = first.into_iter().chain(self.facts.clone());
        [record(facts)].into_iter().chain(self.exhibits.clone()).collect()
    }
}

pub fn record(fields: impl Iterator<Item = (String, Styled)>) -> Figure {
    let row = |(name, text): (String, Styled)| {
        vec![Figure::Words(name.into()), Figure::Words(text)]
    };
    Figure::Table(Table::record(fields.map(row).collect()).into())
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Sets what stands between backquotes as code.
fn with_code(text: &str) -> Styled {
    let mut styled = Styled::default();
    for (part, is_code) in parts_of_code(text) {
        let mut part = Styled::from(part.to_owned());
        if is_code {
            part = part.emphasised(Emphasis::MONO);
        }
        styled.append(&part.text, &part.markup);
    }
    styled
}

fn as_sentence(text: &str) -> String {
    let has_stop = text.ends_with(['.', '?', '!']) || text.is_empty();
    capitalised(text) + if has_stop { "" } else { "." }
}
