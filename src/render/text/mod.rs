//! Sets text: shapes it and breaks it into lines, once for all the formats.

mod accents;
mod breaking;
mod font;
mod font_files;
mod glyph;
mod language;
mod line;
mod shaping;
#[cfg(not(all(feature = "playground", target_family = "wasm")))]
mod syllables;
#[cfg(test)]
mod tests;
mod typeface;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::styled::Stretch;
pub use crate::base::styled::{Emphasis, Markup, Styled};
pub use font::{Font, REGULAR_WEIGHT, WEIGHT_AXIS};
pub use glyph::Glyph;
#[cfg(all(feature = "playground", target_family = "wasm"))]
pub use language::DIVISION_SUPPLIER;
pub use language::Language;
pub use line::{Line, SLANT, Span, THICKENING};
use shaping::{Paragraph, ShapePlans};
#[cfg(target_family = "wasm")]
pub use typeface::FONT_SUPPLIER;
pub use typeface::{
    Description, FONT_NOTICES, Face, MONO_FAMILIES, SANS_FAMILIES, Typeface, Typefaces,
};

/// A grid may have millions of different numbers, so only this many texts are remembered.
const MOST_REMEMBERED: usize = 30_000;

/// Sets text in one list of typefaces. All lengths are in ems.
pub struct Typesetter {
    pub digit_height: f64,
    description: Rc<Description>,
    typefaces: Typefaces,
    plans: RefCell<ShapePlans>,
    shaped: RefCell<FxHashMap<Styled, Rc<[Rc<Paragraph>]>>>,
}

impl Typesetter {
    pub fn new(typefaces: Typefaces) -> Rc<Self> {
        Rc::new(Self {
            description: typefaces.description().into(),
            digit_height: typefaces.first().regular().digit_height,
            typefaces,
            plans: RefCell::default(),
            shaped: RefCell::default(),
        })
    }

    pub fn is_sans(&self) -> bool {
        self.description.families == SANS_FAMILIES
    }

    /// The text in lines no wider than `room`. A paragraph's last line is made at least
    /// the share `shortest_end` of its longest, where that can be done. With a
    /// `language`, words are hyphenated.
    pub fn lines(
        &self,
        text: &Styled,
        room: f64,
        shortest_end: f64,
        language: Option<&Language>,
    ) -> Vec<Line> {
        let mut lines = Vec::new();
        for paragraph in self.paragraphs(text).iter() {
            for line in paragraph.break_lines(room, shortest_end, language) {
                lines.push(match line.is_hyphenated {
                    true => self.with_hyphen(paragraph.styled.part(line.range)),
                    false => Line { paragraph: paragraph.clone(), range: line.range },
                });
            }
        }
        lines
    }

    /// The line is shaped anew, so that the hyphen is kerned with the last letter.
    fn with_hyphen(&self, mut text: Styled) -> Line {
        let emphasis = text.emphasis_at(text.text.len() - 1);
        text.push("-", &Stretch { emphasis, ..Stretch::default() });
        let range = 0..text.text.len();
        Line {
            paragraph: Paragraph::new(text, self).into(),
            range,
        }
    }

    /// Sets a number or a few words on one line. `None` if there is nothing to see.
    pub fn label(&self, text: &Styled) -> Option<Line> {
        let paragraph = self.paragraphs(text).first()?.clone();
        let range = 0..paragraph.styled.text.trim_end().len();
        (!range.is_empty()).then_some(Line { paragraph, range })
    }

    /// The least width at which no word is broken, and the least at which no line is.
    pub fn widths(&self, text: &Styled) -> [f64; 2] {
        let mut widest = [0.0; 2];
        for paragraph in self.paragraphs(text).iter() {
            let [word, line] = paragraph.widths();
            widest = [word.max(widest[0]), line.max(widest[1])];
        }
        widest
    }

    fn paragraphs(&self, text: &Styled) -> Rc<[Rc<Paragraph>]> {
        let mut shaped = self.shaped.borrow_mut();
        if let Some(known) = shaped.get(text) {
            return known.clone();
        }

        let shape = |part| Rc::new(Paragraph::new(part, self));
        let paragraphs: Rc<[_]> = text.paragraphs().into_iter().map(shape).collect();
        if shaped.len() >= MOST_REMEMBERED {
            shaped.clear();
        }
        shaped.insert(text.clone(), paragraphs.clone());
        paragraphs
    }
}
