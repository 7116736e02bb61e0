//! Text, and where it came from.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::Value;
use crate::base::diagnostic::{Source, Span};
use crate::base::fault::Result;
use crate::base::limits::TEXT_LENGTH;
use crate::read::{SheetNotes, composed};
use crate::render::{Markup, Styled};

/// Text is always a stretch of some source, so that an error in it can be pointed at.
pub struct Text {
    pub span: Span,
    pub origin: Origin,
    /// Its emphases, links and notes. Only a drawing or a page shows them.
    pub markup: Markup,
}

#[derive(Clone)]
pub enum Origin {
    /// The script computed the text, so its source holds nothing else.
    Made,
    /// A paragraph that `markdown` made. A list with one in it is drawn as a document.
    Paragraph,
    /// The text stands verbatim in a script or a file.
    Written,
    /// A workbook or JSON stores the text as a number, so any point is a decimal point.
    Number,
    /// The text is a whole sheet of a workbook, as CSV.
    Sheet(Arc<SheetNotes>),
}

impl Text {
    pub fn as_str(&self) -> &str {
        self.span.text()
    }

    /// The form in which texts are compared.
    pub fn composed(&self) -> Cow<'_, str> {
        composed(self.as_str())
    }

    pub fn to_styled(&self) -> Styled {
        Styled {
            text: self.as_str().into(),
            markup: self.markup.clone(),
        }
    }

    pub fn sheet(&self) -> Option<&Arc<SheetNotes>> {
        match &self.origin {
            Origin::Sheet(notes) => Some(notes),
            _ => None,
        }
    }

    /// A substring, which loses the markup but keeps its place in the source.
    pub fn part(&self, range: Range<usize>) -> Self {
        let origin = match self.origin {
            Origin::Made | Origin::Paragraph => Origin::Made,
            _ => Origin::Written,
        };
        Self {
            span: self.span.part(range),
            origin,
            markup: Vec::new(),
        }
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::Text(Arc::new(text))
    }
}

impl Value {
    pub fn text(text: String) -> Result<Self> {
        Self::styled(text.into())
    }

    pub fn styled(text: Styled) -> Result<Self> {
        Self::made(text, Origin::Made)
    }

    pub fn paragraph(text: Styled) -> Result<Self> {
        Self::made(text, Origin::Paragraph)
    }

    fn made(Styled { text, markup }: Styled, origin: Origin) -> Result<Self> {
        let length = TEXT_LENGTH.admit(text.len())?;
        let span = Span::new(&Source::new("<text>", text, Default::default()), 0..length);
        Ok(Text { span, origin, markup }.into())
    }

    pub fn verbatim(span: Span) -> Self {
        Text { span, origin: Origin::Written, markup: Vec::new() }.into()
    }
}
