//! Takes off what other programs wrap round a table: brackets, JSON, HTML, XML and LaTeX.
//!
//! What comes out is plain lines. Every byte of data stays in its place, so that a later
//! error still points into the file as it was written.

mod brackets;
pub mod json;
mod latex;
mod markup;
mod mask;

use super::fields::Field;
use super::header::Header;
use crate::base::fault::Result;
use crate::base::limits::TEXT_LENGTH;
pub use json::{is_json, records, refuse_plain_list};

pub enum Piece<'a> {
    Line(Field<'a>),
    /// The shape of the grids that follow.
    Shape(Header, Field<'a>),
    /// A grid as it is written, and its cells in reading order.
    Cells(Field<'a>, Vec<Field<'a>>),
}

pub type Visit<'a> = &'a mut dyn FnMut(Piece) -> Result<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    /// Brackets end with the line that closes them. The others end with the text.
    Brackets,
    Markup,
    Latex,
}

impl Notation {
    fn opened_by(line: &str) -> Option<Self> {
        if markup::is_opened_by(line) {
            Some(Self::Markup)
        } else if latex::is_opened_by(line) {
            Some(Self::Latex)
        } else {
            brackets::first_bracket(line).map(|_| Self::Brackets)
        }
    }
}

/// The lines of a wrapping that has not ended yet.
struct Passage {
    notation: Notation,
    text: String,
    start: usize,
    open_brackets: isize,
}

impl Passage {
    fn push(&mut self, line: Field) -> Result<()> {
        // Pad after a line that ended in `\r\n`, so that every byte keeps its offset.
        let offset = line.start - self.start;
        TEXT_LENGTH.admit(offset + line.text.len())?;
        while self.text.len() < offset {
            self.text.push(' ');
        }
        self.text.push_str(line.text);
        self.text.push('\n');
        self.open_brackets += brackets::balance(line.text);
        Ok(())
    }

    fn unwrap(&self, visit: Visit) -> Result<()> {
        let text = Field { text: &self.text, start: self.start };
        match self.notation {
            Notation::Brackets if is_json(text.text) => json::unwrap(text, visit),
            Notation::Brackets => brackets::unwrap(text)?.visit_lines(visit),
            Notation::Markup => markup::unwrap(text)?.visit_lines(visit),
            Notation::Latex => latex::unwrap(text)?.visit_lines(visit),
        }
    }
}

/// Passes plain lines straight on, and holds wrapped ones back until their wrapping ends.
#[derive(Default)]
pub struct Unwrapper {
    open: Option<Passage>,
}

impl Unwrapper {
    pub fn is_idle(&self) -> bool {
        self.open.is_none()
    }

    /// Takes the next line of the text.
    pub fn feed(&mut self, line: Field, visit: Visit) -> Result<()> {
        let mut passage = match self.open.take() {
            Some(passage) => passage,
            None => match Notation::opened_by(line.trimmed().text) {
                None => return visit(Piece::Line(line)),
                Some(notation) => Passage {
                    notation,
                    text: String::new(),
                    start: line.start,
                    open_brackets: 0,
                },
            },
        };

        passage.push(line)?;
        if passage.notation == Notation::Brackets && passage.open_brackets <= 0 {
            return passage.unwrap(visit);
        }
        self.open = Some(passage);
        Ok(())
    }

    /// Unwraps the passage that is still open after the last line, if there is one.
    pub fn finish(&mut self, visit: Visit) -> Result<()> {
        self.open.take().map_or(Ok(()), |passage| passage.unwrap(visit))
    }
}

/// The rows of a text that is an HTML, XML or LaTeX table. `None` for any other text, as
/// a field of a CSV file may hold tags and backslashes too.
pub fn unwrapped_table(text: &str) -> Result<Option<String>> {
    let whole = Field::whole(text);
    let first_line = whole.trimmed().lines().next().map_or("", |line| line.text);
    let mask = if markup::is_opened_by(first_line) && first_line.starts_with('<') {
        markup::unwrap(whole)?
    } else if latex::is_opened_by(first_line) {
        latex::unwrap(whole)?
    } else {
        return Ok(None);
    };
    Ok(mask.has_rows.then(|| mask.into_text()))
}
