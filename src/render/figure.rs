//! What is to be drawn, before it has a size or a place.

use std::sync::Arc;

use super::{Colours, Diagram, Link, Markings, Style, Styled};

#[derive(Clone)]
pub enum Figure {
    Diagram(Diagram),
    Words(Styled),
    Heading(Styled),
    PageBreak,
    Table(Arc<Table>),
    Plate(Box<Figure>, Caption),
    Sheet(Sheet),
    Document {
        parts: Arc<[Figure]>,
        title: Option<Styled>,
    },
    Linked(Link, Box<Figure>),
}

#[derive(Clone, Default)]
pub struct Caption {
    pub title: Option<Styled>,
    pub note: Option<Styled>,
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

pub struct Table {
    pub columns: Vec<Column>,
    /// Each row has a cell for every column.
    pub rows: Vec<Vec<Figure>>,
}

pub struct Column {
    pub heading: Styled,
    /// A column of numbers is aligned on the right.
    pub has_numbers: bool,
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

    /// The title and the note, where present.
    pub fn texts(&self) -> impl Iterator<Item = &Styled> {
        self.title.iter().chain(&self.note)
    }
}

impl Figure {
    pub fn title(&self) -> Option<&Styled> {
        match self {
            Self::Plate(content, caption) => caption.title.as_ref().or(content.title()),
            Self::Sheet(Sheet { title, .. }) | Self::Document { title, .. } => {
                title.as_ref()
            }
            _ => None,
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
            Self::Document { .. } => true,
            Self::Sheet(sheet) => sheet.rows.is_some(),
            _ => false,
        }
    }
}
