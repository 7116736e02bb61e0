//! Sets paragraphs, headings, captions and footnotes. Sizes and spaces are in ems.

use super::foot::Foot;
use super::{Container, Flow, Setter};
use crate::base::colour::Colour;
use crate::base::fault::{Fault, Result, fault};
use crate::base::limits::ALL_DRAWN_TEXT;
use crate::base::styled::Reference;
use crate::render::panel::{Landmark, LandmarkKind, Panel};
use crate::render::paths::lines;
use crate::render::point::{ACROSS, DOWN};
use crate::render::references::mark_of;
use crate::render::scene::{Anchor, TextStyle};
use crate::render::text::{Emphasis, Line, Styled};
use crate::render::{Caption, Heading};

pub const HEADING: f64 = 1.7;
/// The size of a heading of level 2, and of a catalogue's title inside something else.
pub const SUBHEADING: f64 = 1.3;
const FOOTNOTE: f64 = 0.85;
/// A footnote's lines stand in by this much, and its mark hangs before them.
const FOOTNOTE_INDENT: f64 = 1.3;

/// The longest line: about 85 letters of the serif. A longer one is hard to read.
const MEASURE: f64 = 36.0;
pub const PARAGRAPH_SPACE: f64 = 0.7;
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
    /// Whether words may be divided, if the style names a language.
    pub is_hyphenated: bool,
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
            is_hyphenated: true,
        }
    }

    pub(super) fn paragraph_style(&self) -> ProseStyle {
        ProseStyle {
            leading: 1.38,
            shortest_end: 0.12,
            ..self.body_style()
        }
    }

    /// The style of headings and titles.
    pub(super) fn heading_style(&self, size: f64) -> ProseStyle {
        ProseStyle {
            size,
            leading: 1.2,
            is_hyphenated: false,
            ..self.body_style()
        }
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
        let of_note = |reference: &Reference| match reference {
            Reference::Mark(_, note) => note.text.len(),
            _ => 0,
        };
        let bytes = text.text.len() + text.references().map(of_note).sum::<usize>();
        let total = ALL_DRAWN_TEXT.admit(self.text_so_far.get() + bytes)?;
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
            let landmarks = self.landmarks_on(&line, [x, height], text_style);
            let mut panel = Panel::new([room, height], move |pen| {
                pen.text(&line, [x, baseline], text_style)
            });
            panel.landmarks = landmarks;
            panel
        };
        let language = self.style.language.as_ref().filter(|_| style.is_hyphenated);
        let lines = self.prose.lines(text, room / size, style.shortest_end, language);
        lines.into_iter().map(drawn).collect()
    }

    /// The links and the marks of notes on a line of this height, whose anchor is at `x`.
    fn landmarks_on(
        &self,
        line: &Line,
        [x, height]: [f64; 2],
        style: TextStyle,
    ) -> Vec<Landmark> {
        let left = x - style.anchor.share_before() * style.size * line.width();
        let landmark = |(reference, ends): (&Reference, [f64; 2])| {
            let kind = match reference {
                Reference::Address(address) => LandmarkKind::Address(address.clone()),
                Reference::Link(target) | Reference::Page(target) => {
                    LandmarkKind::Link(target.clone())
                }
                Reference::Mark(number, note) => {
                    LandmarkKind::Note(self.footnote(*number, note).into())
                }
                Reference::Footnote(_) => return None,
            };
            let ends = match line.paragraph.is_right_to_left {
                true => [ends[1], ends[0]].map(|end| line.width() - end),
                false => ends,
            };
            let [start, end] = ends.map(|end| left + style.size * end);
            Some(Landmark { kind, area: [[start, 0.0], [end, height]] })
        };
        line.references().filter_map(landmark).collect()
    }

    fn footnote(&self, number: usize, note: &Styled) -> Vec<Panel> {
        let style = ProseStyle { size: FOOTNOTE, ..self.paragraph_style() };
        let mark = Styled::from(mark_of(number));
        let indent = FOOTNOTE_INDENT.max(self.prose.widths(&mark)[1] + 0.2) * self.em;
        let mut lines = self.lines(note, (self.note_width - indent).max(self.em), style);
        let mark = self.text_block(&mark, indent, style);
        if lines.is_empty() {
            lines.push(Panel::empty(mark.size));
        }

        let mut mark = Some(([0.0; 2], mark));
        let indented = |line: Panel| {
            let size = [indent + line.size[ACROSS], line.size[DOWN]];
            Panel::placed(
                size,
                mark.take().into_iter().chain([([indent, 0.0], line)]).collect(),
            )
        };
        lines.into_iter().map(indented).collect()
    }

    pub(super) fn empty_foot(&self) -> Foot {
        let rule = self.rule(5.0 * self.em, 0.04, self.style.tint(NOTE_TINT));
        let size = [rule.size[ACROSS], 1.9 * self.em];
        Foot::new(Panel::placed(size, vec![([0.0, 1.4 * self.em], rule)]))
    }

    /// A level line. Its `length` is in pixels, and its `thickness` in ems.
    pub(super) fn rule(&self, length: f64, thickness: f64, colour: Colour) -> Panel {
        let width = thickness * self.em;
        let ends = [[0.0, width / 2.0], [length, width / 2.0]];
        Panel::new([length, width], move |pen| {
            pen.stroke(lines([ends]), width, colour)
        })
    }

    pub(super) fn rule_between_passages(&self, flow: &mut Flow) -> Result<()> {
        let rule = self.rule(self.measure(flow.width()), 0.04, self.style.tint(0.4));
        flow.space(1.5 * self.em);
        flow.push(rule, text_too_large)?;
        flow.space(1.5 * self.em);
        Ok(())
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
        let lines = self.lines(text, self.measure(flow.width()), self.paragraph_style());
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

    pub(super) fn heading(&self, heading: &Heading, flow: &mut Flow) -> Result<()> {
        let size = [HEADING, SUBHEADING, 1.0][heading.level - 1];
        let bold = heading.level == Heading::DEEPEST;
        let text = heading.text.clone().emphasised(Emphasis { bold, ..Emphasis::PLAIN });
        flow.next_landmarks
            .extend(heading.target.clone().map(LandmarkKind::Target));
        self.headline(&text, size, heading.level, flow)
    }

    /// Sets a heading or a catalogue's title. `level` is that of its bookmark.
    pub(super) fn headline(
        &self,
        text: &Styled,
        size: f64,
        level: usize,
        flow: &mut Flow,
    ) -> Result<()> {
        self.admit(text)?;
        let block = self.text_block(text, flow.width(), self.heading_style(size));
        let bookmark = LandmarkKind::Heading { level, text: text.clone().into() };
        flow.space(1.6 * size * self.em);
        flow.push(block.marked(bookmark), text_too_large)?;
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
