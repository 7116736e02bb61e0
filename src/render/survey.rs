//! Checks pages before they are written: for tiny text, missing characters and huge SVG.

use std::collections::BTreeSet;
use std::path::Path;

use super::Page;
use super::page::PIXELS_PER_POINT;
use super::scene::{Mark, Pen, Selection, Text};
use super::svg::ElementCount;
use super::text::Font;
use crate::base::control::Control;
use crate::base::fault::{Code, Fault, Result, fault};
use crate::base::words::{clipped, some_of};

/// Text below this size, in points, gets a warning.
const SMALLEST_LEGIBLE: f64 = 5.0;
const MOST_NAMED: usize = 8;

#[derive(Default)]
pub struct Survey {
    /// The smallest text that is too small, and its size in points.
    smallest: Option<(String, f64)>,
    /// The characters that no font has.
    missing: BTreeSet<char>,
    /// The warning for a page that would have too many elements as SVG.
    pub crowded_svg: Option<Fault>,
}

impl Survey {
    /// Fails if a font is damaged in a glyph that is used.
    pub fn of(pages: &[Page], control: &Control) -> Result<Self> {
        let mut survey = Self::default();
        for page in pages {
            let mut count = ElementCount::default();
            let mut look = |mark: Mark| {
                count.add(&mark);
                if let Mark::Text(text) = mark {
                    survey.look_at(&text)?;
                }
                Ok(())
            };
            let painted =
                page.drawing
                    .paint(&mut Pen::new(&mut look, Selection::Survey, control));
            painted.map_err(|error| Fault::io(error, "draw", Path::new("the page")))?;
            survey.crowded_svg = survey.crowded_svg.or(count.warning());
        }
        Ok(survey)
    }

    fn look_at(&mut self, text: &Text) -> Result<()> {
        for span in text.line.spans() {
            let pixels = text.style.size * span.face.scale;
            // Rounded as in the warning, so that "5 pt" is never called too small.
            let points = (10.0 * pixels / PIXELS_PER_POINT).round() / 10.0;
            let least =
                self.smallest.as_ref().map_or(SMALLEST_LEGIBLE, |&(_, size)| size);
            if points < least {
                self.smallest = Some((clipped(span.text), points));
            }

            let font = &span.face.font;
            for glyph in span.glyphs {
                if glyph.id == 0 {
                    let characters =
                        text.line.paragraph.styled.text[glyph.cluster()].chars();
                    self.missing.extend(characters.filter(|&c| !font.has(c)));
                } else if font.outline(glyph.id).is_none() {
                    return Err(Font::damaged());
                }
            }
        }
        Ok(())
    }

    /// The warnings that apply to every format.
    pub fn warnings(&self) -> Vec<Fault> {
        let mut warnings = Vec::new();
        if let Some((text, points)) = &self.smallest {
            warnings.push(fault!(Doubt,
                "the text \"{text}\" comes out at {points} pt, which is too small to \
                    read";
                hint: "make the drawing or its page larger, or put fewer figures side by \
                    side; a long catalogue runs over several pages with `page: a4`"));
        }

        warnings.extend(self.missing_characters().map(|message| {
            let hint = "it shows only where the reader has a font for it; name a font \
                file that has it, as in `font: \"NAME.ttf\"`";
            Fault::new(Code::Doubt, message, hint)
        }));
        warnings
    }

    /// Fails if no font has some character. It is for formats that hold the glyphs.
    pub fn require_all_characters(&self) -> Result<()> {
        let Some(message) = self.missing_characters() else {
            return Ok(());
        };
        let hint = "name a font file that has it, as in `font: \"NAME.ttf\"`; or write \
                    .svg without outlines, or a report as .html, which keep it as text";
        Err(Fault::value(message, hint))
    }

    fn missing_characters(&self) -> Option<String> {
        let named = self.missing.iter().map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
        let named = some_of(named, self.missing.len(), MOST_NAMED);
        (!self.missing.is_empty()).then(|| format!("no font has {named}"))
    }
}
