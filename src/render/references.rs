//! Resolves what a document's parts say of each other: its contents, the pages of its
//! targets, and the numbers of its footnotes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::figure::ContentsEntry;
use super::{Caption, Document, Figure, Heading, Sheet, Table, TableKind};
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::styled::{Reference, Stretch, Styled, Target};
use crate::base::words::{clipped, closest};

/// The contents list the headings down to this level.
const DEEPEST_IN_CONTENTS: usize = 2;

/// All that a reference in one figure can lead to.
#[derive(Default)]
pub struct Targets {
    /// For each name, the title of its heading or plate.
    titles: FxHashMap<Arc<str>, Styled>,
    contents: Arc<[ContentsEntry]>,
}

impl Targets {
    pub fn of(figure: &Figure) -> Result<Self> {
        let mut named = Vec::new();
        let mut headings = Vec::new();
        figure.walk(&mut |part| match part {
            Figure::Heading(heading) => {
                let target = target_of(heading, headings.len());
                if let Target::Named(name) = &target {
                    named.push((name.clone(), Some(&heading.text)));
                }
                let text = heading.text.without_references();
                headings.push(ContentsEntry { level: heading.level, text, target });
            }
            Figure::Plate(_, caption) => {
                named.extend(caption.name.clone().map(|name| (name, part.title())));
            }
            _ => {}
        });

        let mut titles = FxHashMap::default();
        for (name, title) in named {
            let title =
                title.map(Styled::without_references).filter(|it| !it.text.is_empty());
            if titles.insert(name.clone(), title.unwrap_or((*name).into())).is_some() {
                bail!(BadValue, "two parts have the name \"{}\"", clipped(&name);
                    hint: "give each heading and plate a `name` of its own, as in `name: \
                        \"work-{{w.no}}\"`");
            }
        }
        headings.retain(|heading| heading.level <= DEEPEST_IN_CONTENTS);
        Ok(Self { titles, contents: headings.into() })
    }

    /// What stands for a target where there are no pages.
    pub fn title_of(&self, target: &Target) -> Styled {
        match target {
            Target::Named(name) => {
                // A caption may end in a full stop, and the sentence round it has its own.
                let title = self.titles.get(name).cloned().unwrap_or_default();
                let length = title.text.trim_end_matches('.').len();
                if length > 0 {
                    title.part(0..length)
                } else {
                    title
                }
            }
            Target::Heading(_) => Styled::default(),
        }
    }

    /// The figure with its contents filled in, its footnotes numbered, and each reference
    /// to a page replaced by what `page_of` gives.
    pub fn resolved(
        &self,
        figure: &Figure,
        page_of: &dyn Fn(&Target) -> Styled,
    ) -> Result<Figure> {
        Resolver { targets: self, page_of, headings: 0, notes: 0 }.figure(figure)
    }

    fn require(&self, target: &Target) -> Result<()> {
        match target {
            Target::Named(name) if !self.titles.contains_key(name) => {
                Err(self.missing(name))
            }
            _ => Ok(()),
        }
    }

    fn missing(&self, name: &str) -> Fault {
        let mut names: Vec<&str> = self.titles.keys().map(|name| &**name).collect();
        names.sort_unstable();
        let name = clipped(name);
        let hint = match closest(&name, names) {
            Some(meant) => format!("did you mean \"{}\"?", clipped(meant)),
            None => format!(
                "give one `name: \"{name}\"`, or in Markdown end a heading with `{{#{name}}}`"
            ),
        };
        fault!(BadValue, "this refers to \"{name}\", but no heading or plate in it has that \
            name"; hint: "{hint}")
    }
}

fn target_of(heading: &Heading, number: usize) -> Target {
    heading.target.clone().unwrap_or(Target::Heading(number))
}

/// A footnote's number in raised digits.
pub fn mark_of(number: usize) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let digits = number.to_string().into_bytes();
    digits
        .into_iter()
        .map(|digit| RAISED[usize::from(digit - b'0')])
        .collect()
}

/// Goes through a figure in the order of reading.
struct Resolver<'a> {
    targets: &'a Targets,
    page_of: &'a dyn Fn(&Target) -> Styled,
    /// The numbers of headings and of notes so far.
    headings: usize,
    notes: usize,
}

impl Resolver<'_> {
    fn figure(&mut self, figure: &Figure) -> Result<Figure> {
        Ok(match figure {
            Figure::Diagram(_) | Figure::Rule | Figure::PageBreak => figure.clone(),
            Figure::Words(text) => Figure::Words(self.text(text)?),
            Figure::Heading(heading) => {
                let target = Some(target_of(heading, self.headings));
                self.headings += 1;
                let text = self.text(&heading.text)?;
                Figure::Heading(Heading { text, target, level: heading.level })
            }
            Figure::Contents(_) => Figure::Contents(self.targets.contents.clone()),
            Figure::List { items, first_number } => Figure::List {
                items: self.figures(items)?.into(),
                first_number: *first_number,
            },
            Figure::Quotation(content) => Figure::Quotation(self.figure(content)?.into()),
            Figure::Table(table) => Figure::Table(self.table(table)?.into()),
            Figure::Plate(content, caption) => {
                let content = self.figure(content)?;
                let title = self.optional(&caption.title)?;
                let note = self.optional(&caption.note)?;
                Figure::plate(content, Caption { title, note, ..(**caption).clone() })
            }
            Figure::Sheet(sheet) => Figure::Sheet(Sheet {
                title: self.optional(&sheet.title)?,
                figures: self.figures(&sheet.figures)?.into(),
                ..*sheet
            }),
            Figure::Document(document) => Figure::from(Document {
                cover: document.cover.as_ref().map(|it| self.figure(it)).transpose()?,
                title: self.optional(&document.title)?,
                author: self.optional(&document.author)?,
                date: self.optional(&document.date)?,
                parts: self.figures(&document.parts)?,
            }),
        })
    }

    fn figures(&mut self, figures: &[Figure]) -> Result<Vec<Figure>> {
        figures.iter().map(|figure| self.figure(figure)).collect()
    }

    fn table(&mut self, table: &Table) -> Result<Table> {
        let kind = match &table.kind {
            TableKind::Rows(headings) => TableKind::Rows(
                headings.iter().map(|it| self.text(it)).collect::<Result<_>>()?,
            ),
            TableKind::Record => TableKind::Record,
        };
        let rows = table
            .rows
            .iter()
            .map(|row| self.figures(row))
            .collect::<Result<_>>()?;
        Ok(Table { kind, rows, alignments: table.alignments.clone() })
    }

    fn optional(&mut self, text: &Option<Styled>) -> Result<Option<Styled>> {
        text.as_ref().map(|text| self.text(text)).transpose()
    }

    fn text(&mut self, text: &Styled) -> Result<Styled> {
        let mut resolved = Styled::default();
        for stretch in text.stretches() {
            if let Some(Reference::Link(target) | Reference::Page(target)) =
                &stretch.reference
            {
                self.targets.require(target)?;
            }
            match &stretch.reference {
                Some(Reference::Page(target)) => {
                    let page = (self.page_of)(target).emphasised(stretch.emphasis);
                    let link = page.referring(Reference::Page(target.clone()));
                    resolved.append(&link.text, &link.markup);
                }
                Some(Reference::Footnote(note)) => {
                    self.notes += 1;
                    let mark = Reference::Mark(self.notes, self.text(note)?.into());
                    // Two marks side by side would read as one number.
                    let follows_mark = resolved.markup.last().is_some_and(|last| {
                        last.range.end == resolved.text.len()
                            && matches!(last.reference, Some(Reference::Mark(..)))
                    });
                    let gap = if follows_mark { "\u{202f}" } else { "" };
                    let like = Stretch { reference: Some(mark), ..Stretch::default() };
                    resolved.push(&format!("{gap}{}", mark_of(self.notes)), &like);
                }
                _ => resolved.push(&text.text[stretch.range.clone()], &stretch),
            }
        }
        Ok(resolved)
    }
}
