//! The report of an audit, for someone who has never seen the script or the manual. It is
//! an ordinary document.

mod digests;
mod entry;
mod paths;
mod tally;

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::base::length::Length;
use crate::base::styled::{Reference, Target};
use crate::eval::{Format, Output, Value, Verdict};
use crate::render::{
    Anchor, Document, Emphasis, Figure, Heading, Language, Margins, Style, Styled, Table,
    TableKind,
};
use digests::Digests;
pub use entry::Entry;
use entry::{MEANINGS, record};
use paths::ScriptFolders;
pub use tally::VerdictTally;

/// Fails unless the path's extension names a format that a report can have.
pub fn require_report_format(path: &Path) -> Result<()> {
    if matches!(Format::of_path(path), Ok(Format::Html | Format::Pdf)) {
        return Ok(());
    }
    bail!(Usage, "a report cannot be written as {}", path.display();
        hint: "end its name in .html or .pdf")
}

#[derive(Default)]
pub struct Report {
    /// The title, the author, the date and the cover, as the script gives them.
    front: Document,
    /// The title if the script gives none.
    default_title: String,
    items: Vec<Item>,
    tally: VerdictTally,
    digests: Digests,
    folders: ScriptFolders,
}

enum Item {
    Remark(Figure),
    Entry(Entry),
}

impl Item {
    fn is_heading(&self) -> bool {
        matches!(self, Self::Remark(Figure::Heading(_)))
    }
}

impl Report {
    pub fn on(scripts: &[PathBuf]) -> Self {
        let folders = ScriptFolders::of(scripts);
        let names: Vec<String> =
            scripts.iter().map(|script| folders.name_of(script)).collect();
        Self {
            default_title: format!("Audit of {}", names.join(", ")),
            folders,
            ..Self::default()
        }
    }

    /// Lists a file among those that the report rests on, as it is being read.
    pub fn tapping(&mut self, path: &Path, input: Box<dyn Read>) -> Box<dyn Read> {
        self.digests.tapping(self.folders.name_of(path), input)
    }

    /// Adds a remark's figures. A heading or a document that comes before all else gives
    /// the report its title.
    pub fn add_remark(&mut self, parts: Vec<Figure>) {
        for part in parts {
            let is_first = self.items.is_empty() && self.front.title.is_none();
            match part {
                Figure::Heading(heading) if is_first => {
                    self.front.title = Some(heading.text)
                }
                Figure::Document(document) if is_first => {
                    self.front = Document::clone(&document);
                    self.items.extend(self.front.parts.drain(..).map(Item::Remark));
                }
                other => self.items.push(Item::Remark(other)),
            }
        }
    }

    pub fn add_verdict(&mut self, verdict: &Verdict, control: &Control) -> Result<()> {
        self.tally.add(verdict);
        let file = self.folders.name_of(verdict.span.source.name.as_ref());
        self.items.push(Item::Entry(Entry::new(verdict, &file, control)?));
        Ok(())
    }

    pub fn to_document<'a>(&self, control: &'a Control) -> Output<'a> {
        let title =
            self.front.title.clone().unwrap_or(self.default_title.as_str().into());
        let (opening, evidence) = self.items.split_at(self.length_of_opening());
        let parts = [
            in_order(opening),
            self.overview(),
            evidence_in(evidence),
            self.colophon(),
        ];
        let document = Document {
            parts: parts.concat(),
            title: Some(title),
            ..self.front.clone()
        };
        // With these margins, two entries and their pictures fit a page.
        let margin = Length::parse("14mm");
        let style = Style {
            text_size: Length::parse("9.5pt"),
            facing_margins: Some(Margins {
                top: margin,
                bottom: margin,
                ..Margins::default()
            }),
            page_numbers: Some(true),
            running_heads: Some(true),
            language: Some(Language::without_hyphens("en")),
            ..Style::default()
        };
        Output::styled(
            Value::of_figure(document.into(), true.into()),
            style,
            control,
        )
    }

    /// The opening is the remarks before the first verdict, but for a last section that
    /// introduces that verdict: a bare heading, or one of a series.
    fn length_of_opening(&self) -> usize {
        let remarks = self
            .items
            .iter()
            .take_while(|it| matches!(it, Item::Remark(_)))
            .count();
        let (before, after) = self.items.split_at(remarks);
        let is_in_series = after.iter().any(Item::is_heading);
        match before.iter().rposition(Item::is_heading) {
            Some(last)
                if !after.is_empty()
                    && (last + 1 == remarks || last > 0 && is_in_series) =>
            {
                last
            }
            _ => remarks,
        }
    }

    /// The entries, each with its number.
    fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        let entries = self.items.iter().filter_map(|item| match item {
            Item::Entry(entry) => Some(entry),
            Item::Remark(_) => None,
        });
        (1..).zip(entries)
    }

    /// The counts, what each verdict means, and the table of them all.
    fn overview(&self) -> Vec<Figure> {
        let summary = Styled::from(self.tally.full_summary()).emphasised(Emphasis::BOLD);
        let mut parts = vec![heading("The verdicts", 1, None), Figure::Words(summary)];
        if self.tally.total() == 0 {
            return parts;
        }

        let meaning = |&(words, meaning): &(&str, &str)| {
            let (_, entry) = self.entries().find(|(_, entry)| entry.words == words)?;
            Some((entry.badge(), meaning.into()))
        };
        parts.push(record(MEANINGS.iter().filter_map(meaning)));
        let mut key = String::from(
            "Each statement has an entry further on, with its evidence. It can be cited by \
             this report’s title and the entry’s number.",
        );
        if self.entries().any(|(_, entry)| !entry.exhibits.is_empty()) {
            key += " A position such as [2, 5] is a row and a column, counted from 1 at the top \
                left. The left side is what a statement names first.";
        }
        parts.push(Figure::Words(key.into()));

        let row = |(number, entry): (usize, &Entry)| {
            let link = |text: String| {
                Styled::from(text).referring(Reference::Link(target_of(number)))
            };
            [
                link(number.to_string()),
                entry.badge().into(),
                link(entry.label.clone()),
            ]
            .map(Figure::Words)
            .into()
        };
        let table = Table {
            kind: TableKind::Rows(
                ["Entry", "Verdict", "Statement"].map(Styled::from).into(),
            ),
            alignments: vec![Anchor::Right, Anchor::Left, Anchor::Left],
            rows: self.entries().map(row).collect(),
        };
        parts.push(Figure::Table(table.into()));
        parts
    }

    fn colophon(&self) -> Vec<Figure> {
        let sentence = format!(
            "By gridlang {}, from the files below. Each has its SHA-256, a number that any \
             change to the file would alter.",
            env!("CARGO_PKG_VERSION")
        );
        let file = |(name, digest): (String, String)| {
            Figure::Words(Styled::on_lines([
                name.into(),
                Styled::from(digest).emphasised(Emphasis::MONO),
            ]))
        };
        let start = [
            heading("How this report was made", 1, None),
            Figure::Words(sentence.into()),
        ];
        start
            .into_iter()
            .chain(self.digests.listed().into_iter().map(file))
            .collect()
    }
}

/// The entries and their remarks, under a heading of the script's or else of our own.
fn evidence_in(items: &[Item]) -> Vec<Figure> {
    let lacks_heading = items.first().is_some_and(|first| !first.is_heading());
    let own = lacks_heading.then(|| heading("The evidence", 1, None));
    own.into_iter().chain(in_order(items)).collect()
}

/// Each entry is headed by its number, one level under the latest heading.
fn in_order(items: &[Item]) -> Vec<Figure> {
    let mut parts = Vec::new();
    let (mut level, mut number) = (1, 0);
    for item in items {
        match item {
            Item::Remark(figure) => {
                if let Figure::Heading(heading) = figure {
                    level = heading.level;
                }
                parts.push(figure.clone());
            }
            Item::Entry(entry) => {
                number += 1;
                let text = format!("Entry {number}. {}", entry.label);
                parts.push(heading(
                    &text,
                    (level + 1).min(Heading::DEEPEST),
                    Some(target_of(number)),
                ));
                let verdict = Styled::from(entry.badge()).emphasised(Emphasis::BOLD);
                parts.extend(entry.parts(Some(("Verdict".into(), verdict))));
            }
        }
    }
    parts
}

fn heading(text: &str, level: usize, target: Option<Target>) -> Figure {
    Figure::Heading(Heading { text: text.into(), level, target })
}

fn target_of(entry: usize) -> Target {
    Target::Named(format!("entry-{entry}").into())
}
