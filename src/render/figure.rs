//! What is to be drawn, before it has a size or a place.

use std::sync::Arc;

use super::{Anchor, Colours, Diagram, Markings, Style, Styled};
use crate::base::length::Length;
use crate::base::styled::Target;

#[derive(Clone)]
pub enum Figure {
    Diagram(Diagram),
    Words(Styled),
    Heading(Heading),
    /// The entries are filled in when the document's references are resolved.
    Contents(Arc<[ContentsEntry]>),
    /// Each item is a document without a title. With a `first_number` they are numbered.
    List {
        items: Arc<[Figure]>,
        first_number: Option<u64>,
    },
    Quotation(Arc<Figure>),
    /// A line between two passages.
    Rule,
    PageBreak,
    Table(Arc<Table>),
    Plate(Box<Figure>, Box<Caption>),
    Sheet(Sheet),
    Document(Arc<Document>),
}

#[derive(Clone)]
pub struct Heading {
    pub text: Styled,
    /// From 1 for a chapter to `DEEPEST`.
    pub level: usize,
    pub target: Option<Target>,
}

impl Heading {
    pub const DEEPEST: usize = 3;
}

pub struct ContentsEntry {
    pub level: usize,
    pub text: Styled,
    pub target: Target,
}

#[derive(Clone, Default)]
pub struct Document {
    pub parts: Vec<Figure>,
    pub title: Option<Styled>,
    pub author: Option<Styled>,
    pub date: Option<Styled>,
    pub cover: Option<Figure>,
}

impl Document {
    /// The lines that stand under the rule of the title: any further lines of the title,
    /// the author and the date.
    pub(super) fn subtitles(&self) -> Vec<Styled> {
        let further = self
            .title
            .iter()
            .flat_map(|title| title.paragraphs().into_iter().skip(1));
        further.chain(self.author.clone()).chain(self.date.clone()).collect()
    }

    /// The first line of the title.
    pub(super) fn main_title(&self) -> Option<Styled> {
        self.title.as_ref()?.paragraphs().into_iter().next()
    }
}

impl From<Document> for Figure {
    fn from(document: Document) -> Self {
        Self::Document(document.into())
    }
}

#[derive(Clone, Default)]
pub struct Caption {
    pub title: Option<Styled>,
    pub note: Option<Styled>,
    /// What `page_of` and links call the plate.
    pub name: Option<Arc<str>>,
    /// The width of the content on the page.
    pub width: Option<Length>,
    /// For a table, what stands above its columns in place of its own headings.
    pub headings: Option<Arc<[Styled]>>,
    pub colours: Colours,
    pub markings: Arc<Markings>,
    /// What a report calls a plate that a transform has made from one with a title.
    pub derivation: Option<String>,
    /// If the rows and columns are numbered, how many of each come before the first that
    /// is shown.
    pub numbered_from: Option<[usize; 2]>,
}

/// Figures in rows and columns.
#[derive(Clone, Default)]
pub struct Sheet {
    pub figures: Arc<[Figure]>,
    pub title: Option<Styled>,
    pub columns: Option<usize>,
    /// The number of rows on each page.
    pub rows: Option<usize>,
}

#[derive(Clone)]
pub struct Table {
    pub kind: TableKind,
    /// For each column, the side on which its text lines up.
    pub alignments: Vec<Anchor>,
    /// Each row has a cell for every column.
    pub rows: Vec<Vec<Figure>>,
}

#[derive(Clone)]
pub enum TableKind {
    /// It has these headings, one for each column, or else none at all.
    Rows(Vec<Styled>),
    /// Each row is the name of a field, and its value.
    Record,
}

impl Table {
    /// Each row is a name and a value.
    pub fn record(rows: Vec<Vec<Figure>>) -> Self {
        Self {
            kind: TableKind::Record,
            alignments: vec![Anchor::Left; 2],
            rows,
        }
    }

    pub(super) fn headings(&self) -> &[Styled] {
        match &self.kind {
            TableKind::Rows(headings) => headings,
            TableKind::Record => &[],
        }
    }
}

impl Caption {
    /// The style of this caption's plate. The plate's own choices override `style`.
    pub(super) fn applied_to(&self, style: &Style) -> Style {
        Style {
            colours: self.colours.clone().or(&style.colours),
            labels: self.numbered_from.map(|_| true).or(style.labels),
            numbered_from: self.numbered_from,
            markings: self.markings.clone(),
            ..style.clone()
        }
    }

    /// Whether it makes a plate more than its content in other colours.
    pub(super) fn affects_layout(&self) -> bool {
        self.texts().next().is_some() || self.name.is_some() || self.width.is_some()
    }

    /// The title and the note, where present.
    pub fn texts(&self) -> impl Iterator<Item = &Styled> {
        self.title.iter().chain(&self.note)
    }
}

impl Figure {
    pub fn plate(content: Self, caption: Caption) -> Self {
        Self::Plate(content.into(), caption.into())
    }

    /// What stands before an item of a list: its number, or else a bullet.
    pub fn marker_of_item(first_number: Option<u64>, index: usize) -> Styled {
        match first_number {
            Some(first) => format!("{}.", first + index as u64).into(),
            None => "•".into(),
        }
    }

    /// Parts one below the other.
    pub fn passage(parts: Vec<Self>) -> Self {
        Document { parts, ..Document::default() }.into()
    }

    pub fn title(&self) -> Option<&Styled> {
        match self {
            Self::Plate(content, caption) => caption.title.as_ref().or(content.title()),
            Self::Sheet(sheet) => sheet.title.as_ref(),
            Self::Document(document) => document.title.as_ref(),
            _ => None,
        }
    }

    /// The document that this is, or is a plate of.
    pub fn as_document(&self) -> Option<&Document> {
        match self.parts().0 {
            Self::Document(document) => Some(document),
            _ => None,
        }
    }

    /// Calls `visit` with this figure and all those inside it, in the order of reading.
    pub(super) fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        let mut walk = |figure: &'a Self| figure.walk(visit);
        match self {
            Self::List { items, .. } => items.iter().for_each(walk),
            Self::Quotation(content) => walk(content),
            Self::Table(table) => table.rows.iter().flatten().for_each(walk),
            Self::Plate(content, _) => walk(content),
            Self::Sheet(sheet) => sheet.figures.iter().for_each(walk),
            Self::Document(it) => it.cover.iter().chain(&it.parts).for_each(walk),
            Self::Diagram(_)
            | Self::Words(_)
            | Self::Heading(_)
            | Self::Contents(_)
            | Self::Rule
            | Self::PageBreak => {}
        }
    }

    /// Splits a plate into its content and its caption. Any other figure has no caption.
    pub(super) fn parts(&self) -> (&Self, Option<&Caption>) {
        match self {
            Self::Plate(content, caption) => (content, Some(caption)),
            other => (other, None),
        }
    }

    /// Whether the figure flows over pages even if the style names no page size.
    pub(super) fn asks_for_pages(&self) -> bool {
        match self.parts().0 {
            Self::Document(_) => true,
            Self::Sheet(sheet) => sheet.rows.is_some(),
            _ => false,
        }
    }
}
