//! The report of an audit, for someone who has never seen the script or the manual.
//!
//! This module settles the report's wording. `html` and `pdf` only lay it out.

mod digests;
pub mod html;
mod paths;
mod pdf;
mod tally;

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::eval::{Exhibit, Finding, Output, Verdict};
use crate::render::{Figure, Styled};
use digests::Digests;
use paths::CommonFolder;
pub use tally::VerdictTally;

#[derive(Clone, Copy)]
pub enum ReportFormat {
    Html,
    Pdf,
}

impl ReportFormat {
    pub fn of_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match &*extension.to_lowercase() {
            "html" | "htm" => Ok(Self::Html),
            "pdf" => Ok(Self::Pdf),
            _ => {
                bail!(Usage, "a report cannot be written as {}", path.display();
                    hint: "end its name in .html or .pdf")
            }
        }
    }
}

#[derive(Default)]
pub struct Report {
    title: Option<Styled>,
    items: Vec<Item>,
    tally: VerdictTally,
    digests: Digests,
    folder: CommonFolder,
}

enum Item {
    Remark(Figure),
    Entry(Box<Entry>),
}

/// A verdict, as a reader sees it.
pub struct Entry {
    /// The entry's number in the report, counted from 1.
    number: usize,
    finding: Finding,
    word: &'static str,
    label: String,
    detail: String,
    /// The verdict's source and assumptions, as pairs of a name and a text.
    claim_fields: Vec<(&'static str, Styled)>,
    exhibits: Vec<Exhibit>,
    place: String,
}

impl Entry {
    pub fn new(
        number: usize,
        verdict: &Verdict,
        file: &str,
        exhibits: Vec<Exhibit>,
    ) -> Self {
        Self {
            number,
            finding: verdict.finding,
            word: verdict.word(),
            label: verdict.label.clone(),
            detail: as_sentence(&verdict.detail),
            claim_fields: verdict
                .claim_fields()
                .map(|(name, text)| (name, text.clone()))
                .collect(),
            exhibits,
            place: format!("{file}, line {}", verdict.span.line()),
        }
    }

    /// The verdict's word after a symbol, so that verdicts differ in more than colour.
    fn badge(&self) -> String {
        let sign = match self.finding {
            Finding::Holds => '✓',
            Finding::Fails => '✗',
            Finding::Untested => '?',
        };
        format!("{sign}\u{a0}{}", capitalised(self.word))
    }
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

fn as_sentence(text: &str) -> String {
    let stop = if text.ends_with(['.', '?', '!']) || text.is_empty() {
        ""
    } else {
        "."
    };
    capitalised(text) + stop
}

/// The front and back matter: the text before and after the entries.
struct OuterText {
    title: Styled,
    summary: String,
    /// Explains each verdict word that occurs in the report.
    key: String,
    colophon: String,
    /// Each path, and its SHA-256.
    files: Vec<(String, String)>,
}

const COLOPHON_HEADING: &str = "How this report was made";
const ENTRIES_HEADING: &str = "The evidence";

impl Report {
    pub fn on(scripts: &[PathBuf]) -> Self {
        Self {
            folder: CommonFolder::of(scripts),
            ..Self::default()
        }
    }

    /// Lists a file among those that the report rests on, as it is being read.
    pub fn tapping(&mut self, path: &Path, input: Box<dyn Read>) -> Box<dyn Read> {
        self.digests.tapping(self.folder.name_of(path), input)
    }

    /// Adds a remark's figures. A heading that comes before all else becomes the title.
    pub fn add_remark(&mut self, parts: Vec<Figure>) {
        for part in parts {
            match part {
                Figure::Heading(title)
                    if self.items.is_empty() && self.title.is_none() =>
                {
                    self.title = Some(title)
                }
                other => self.items.push(Item::Remark(other)),
            }
        }
    }

    pub fn add_verdict(&mut self, verdict: &Verdict, exhibits: Vec<Exhibit>) {
        self.tally.add(verdict);
        let file = self.folder.name_of(verdict.span.source.name.as_ref());
        let entry = Entry::new(self.tally.total(), verdict, &file, exhibits);
        self.items.push(Item::Entry(entry.into()));
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.items.iter().filter_map(|item| match item {
            Item::Entry(entry) => Some(&**entry),
            Item::Remark(_) => None,
        })
    }

    /// Whether the script has a heading of its own above the first entry.
    fn starts_with_heading(&self) -> bool {
        matches!(
            self.items.first(),
            None | Some(Item::Remark(Figure::Heading(_)))
        )
    }

    fn key(&self) -> String {
        let meanings = [
            (
                "confirmed",
                "A statement is confirmed if it agrees with the data that were tested.",
            ),
            (
                "refuted",
                "It is refuted if it does not, which may also be the fault of what the \
                 test assumes.",
            ),
            (
                "untested",
                "An untested one could not be tried, for the reason that is given.",
            ),
            (
                "passed",
                "What passed is a check that the auditor made, and expected to hold.",
            ),
            (
                "failed",
                "What failed is a check that the auditor expected to hold.",
            ),
        ];
        let occurs = |word: &str| self.entries().any(|entry| entry.word == word);
        let needed =
            |word: &str| occurs(word) || word == "confirmed" && occurs("refuted");
        let mut sentences: Vec<&str> = meanings
            .iter()
            .filter(|(word, _)| needed(word))
            .map(|&(_, meaning)| meaning)
            .collect();
        if self.entries().any(|entry| !entry.exhibits.is_empty()) {
            sentences.push(
                "A position such as [2, 5] is a row and a column, counted \
                from 1 at the top left.",
            );
        }
        sentences.join(" ")
    }

    /// The report as a web page. Without a title, it is named after `scripts`.
    pub fn to_html(&self, scripts: &str, control: &Control) -> Result<String> {
        html::page(self, &self.outer_text(scripts), control)
    }

    /// The report as a paged document, to be written as PDF.
    pub fn to_document<'a>(&self, scripts: &str, control: &'a Control) -> Output<'a> {
        pdf::document(self, &self.outer_text(scripts), control)
    }

    fn outer_text(&self, scripts: &str) -> OuterText {
        OuterText {
            title: self
                .title
                .clone()
                .unwrap_or_else(|| format!("Audit of {scripts}").into()),
            summary: self.tally.summary(),
            key: self.key(),
            colophon: format!(
                "By gridlang {}, from the files below. Each has its SHA-256, a number that \
                 any change to the file would alter.",
                env!("CARGO_PKG_VERSION")
            ),
            files: self.digests.listed(),
        }
    }
}
