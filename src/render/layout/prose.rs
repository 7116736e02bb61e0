//! Sets paragraphs, headings and captions. Sizes and spaces are in ems.

use super::{Container, Flow, Setter};
use crate::base::colour::Colour;
use crate::base::fault::{Fault, Result, fault};
use crate::base::limits::ALL_DRAWN_TEXT;
use crate::render::Caption;
use crate::render::panel::Panel;
use crate::render::point::DOWN;
use crate::render::scene::{Anchor, TextStyle};
use crate::render::text::{Line, Styled};

pub const HEADING: f64 = 1.7;
/// The size of a catalogue's title inside a document or another catalogue.
pub const SUBHEADING: f64 = 1.25;

/// The longest line: about 85 letters of the serif. A longer one is hard to read.
const MEASURE: f64 = 36.0;
const PARAGRAPH_SPACE: f64 = 0.7;
/// The space between a figure and its caption.
pub const CAPTION_SPACE: f64 = 0.6;
/// A note's share of the ink.
const NOTE_TINT: f64 = 0.66;

/// How a kind of text is set.
#[derive(Clone, Copy)]
pub struct ProseStyle {
    pub size: f64,
    /// The distance between baselines, as a multiple of the size.
    pub leading: f64,
    /// The least width of the last line, as a share of the longest.
    pub shortest_end: f64,
    /// `Left` stands for the side on which the text's own direction starts.
    pub anchor: Anchor,
    pub colour: Colour,
}

impl Setter<'_> {
    /// The style of captions and of table cells, from which the others derive.
    pub(super) fn body_style(&self) -> ProseStyle {
        ProseStyle {
            size: 1.0,
            leading: 1.3,
            shortest_end: 0.4,
            anchor: Anchor::Left,
            colour: self.style.ink(),
        }
    }

    /// The style of headings and titles.
    pub(super) fn heading_style(&self, size: f64) -> ProseStyle {
        ProseStyle { size, leading: 1.2, ..self.body_style() }
    }

    /// The paler style of notes, subtitles and page numbers.
    pub(super) fn note_style(&self) -> ProseStyle {
        let colour = self.style.tint(NOTE_TINT);
        ProseStyle { colour, ..self.body_style() }
    }

    /// The width that running text may take of the room.
    pub(super) fn measure(&self, room: f64) -> f64 {
        if self.container == Container::Document {
            room.min(MEASURE * self.em)
        } else {
            room
        }
    }

    /// Counts a text against the limit on all drawn text, before it is shaped.
    pub(super) fn admit(&self, text: &Styled) -> Result<()> {
        self.control.check()?;
        let total = ALL_DRAWN_TEXT.admit(self.text_so_far.get() + text.text.len())?;
        self.text_so_far.set(total);
        Ok(())
    }

    /// A drawing for each line, `room` pixels wide.
    pub(super) fn lines(
        &self,
        text: &Styled,
        room: f64,
        style: ProseStyle,
    ) -> Vec<Panel> {
        let size = style.size * self.em;
        let height = style.leading * size;
        // Half the spare height lies above the letters, and half below.
        let baseline = height / 2.0 + 0.3 * size;

        let drawn = |line: Line| {
            let (anchor, x) = match style.anchor {
                Anchor::Left if !line.paragraph.is_right_to_left => (Anchor::Left, 0.0),
                Anchor::Middle => (Anchor::Middle, room / 2.0),
                _ => (Anchor::Right, room),
            };
            let text_style = TextStyle { size, anchor, colour: style.colour };
            Panel::new([room, height], move |pen| {
                pen.text(&line, [x, baseline], text_style)
            })
        };
        let lines = self.prose.lines(text, room / size, style.shortest_end);
        lines.into_iter().map(drawn).collect()
    }

    /// All the lines of a text in one drawing. An empty text has no height.
    pub(super) fn text_block(
        &self,
        text: &Styled,
        room: f64,
        style: ProseStyle,
    ) -> Panel {
        Panel::lined_up(self.lines(text, room, style), DOWN, 0.0)
    }

    pub(super) fn paragraph(&self, text: &Styled, flow: &mut Flow) -> Result<()> {
        self.admit(text)?;
        let style = ProseStyle {
            leading: 1.38,
            shortest_end: 0.12,
            ..self.body_style()
        };
        let lines = self.lines(text, self.measure(flow.width()), style);
        let count = lines.len();

        flow.space(PARAGRAPH_SPACE * self.em);
        for (index, line) in lines.into_iter().enumerate() {
            // No orphans or widows: the first and the last line never stand alone.
            if index > 0 && (index == 1 || index + 1 == count) {
                flow.keep_with_next();
            }
            flow.push(line, text_too_large)?;
        }
        flow.space(PARAGRAPH_SPACE * self.em);
        Ok(())
    }

    pub(super) fn heading(
        &self,
        text: &Styled,
        size: f64,
        flow: &mut Flow,
    ) -> Result<()> {
        self.admit(text)?;
        let block = self.text_block(text, flow.width(), self.heading_style(size));
        flow.space(1.6 * size * self.em);
        flow.push(block, text_too_large)?;
        flow.bookmark(text.on_one_line());
        flow.attach(0.7 * size * self.em);
        Ok(())
    }

    /// Draws a caption: the title, and the note under it.
    pub(super) fn caption(&self, caption: Option<&Caption>, room: f64) -> Panel {
        let title = caption.and_then(|caption| caption.title.as_ref());
        let note = caption.and_then(|caption| caption.note.as_ref());

        let title = title.map(|text| self.text_block(text, room, self.body_style()));
        let note = note.map(|text| self.text_block(text, room, self.note_style()));
        Panel::lined_up(title.into_iter().chain(note), DOWN, 0.1 * self.em)
    }
}

pub fn text_too_large() -> Fault {
    fault!(BadValue, "some of this text is too tall for the page";
        hint: "use a smaller `text_size`, a larger page, or a shorter title or heading";
        in_field("text_size"))
}
