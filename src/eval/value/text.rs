//! Text, and where it came from.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::Value;
use crate::base::diagnostic::{Source, Span};
use crate::base::fault::Result;
use crate::base::limits::TEXT_LENGTH;
use crate::read::{SheetNotes, composed};
use crate::render::{Emphases, Styled};

/// Text is always a stretch of some source, so that an error in it can be pointed at.
pub struct Text {
    pub span: Span,
    pub origin: Origin,
    /// The ranges that are italic, bold or monospaced. Only a drawing shows them.
    pub emphases: Emphases,
}

#[derive(Clone)]
pub enum Origin {
    /// The script computed the text, so its source holds nothing else.
    Made,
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
            emphases: self.emphases.clone(),
        }
    }

    pub fn sheet(&self) -> Option<&Arc<SheetNotes>> {
        match &self.origin {
            Origin::Sheet(notes) => Some(notes),
            _ => None,
        }
    }

    /// A substring, which loses the emphases but keeps its place in the source.
    pub fn part(&self, range: Range<usize>) -> Self {
        let origin = match self.origin {
            Origin::Made => Origin::Made,
            _ => Origin::Written,
        };
        Self {
            span: self.span.part(range),
            origin,
            emphases: Vec::new(),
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

    pub fn styled(Styled { text, emphases }: Styled) -> Result<Self> {
        let length = TEXT_LENGTH.admit(text.len())?;
        let span = Span::new(&Source::new("<text>", text, Default::default()), 0..length);
        Ok(Text { span, origin: Origin::Made, emphases }.into())
    }

    pub fn verbatim(span: Span) -> Self {
        Text {
            span,
            origin: Origin::Written,
            emphases: Vec::new(),
        }
        .into()
    }
}
