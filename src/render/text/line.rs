//! One line of a paragraph, as the writers need it.

use std::ops::Range;
use std::rc::Rc;

use kurbo::{Affine, BezPath};
use unicode_bidi::{BidiInfo, Level};

use super::glyph::Glyph;
use super::shaping::{Paragraph, Run};
use super::{Emphasis, Face};
use crate::base::fault::{Fault, fault};
use crate::base::styled::Reference;

/// The shear of a synthetic italic: how far a letter leans, over its height.
pub const SLANT: f64 = 0.2;
/// The width in ems of the stroke round a letter in synthetic bold.
pub const THICKENING: f64 = 0.03;

#[derive(Clone)]
pub struct Line {
    pub paragraph: Rc<Paragraph>,
    pub(super) range: Range<usize>,
}

/// The part of a run that is on a line.
pub struct Span<'a> {
    pub text: &'a str,
    pub face: &'a Face,
    pub emphasis: Emphasis,
    /// The glyphs from left to right.
    pub glyphs: &'a [Glyph],
    /// The distance from the left end of the line, in ems.
    pub left: f64,
}

impl Line {
    pub fn text(&self) -> &str {
        &self.paragraph.styled.text[self.range.clone()]
    }

    /// In ems.
    pub fn width(&self) -> f64 {
        self.paragraph.width(&self.range)
    }

    /// The references on this line, each with the distances of its two ends, in ems, from
    /// where the line starts to be read.
    pub fn references(&self) -> impl Iterator<Item = (&Reference, [f64; 2])> {
        let Range { start, end } = self.range;
        let width_to =
            move |byte: usize| self.paragraph.width(&(start..byte.clamp(start, end)));
        let markup = self.paragraph.styled.markup_in(&self.range);
        markup.iter().filter_map(move |stretch| {
            let ends = [stretch.range.start, stretch.range.end].map(width_to);
            Some((stretch.reference.as_ref()?, ends))
        })
    }

    /// The spans in the order of the text, which need not be from left to right.
    pub fn spans(&self) -> Vec<Span<'_>> {
        let all = &self.paragraph.runs;
        let first = all.partition_point(|run| run.range.end <= self.range.start);
        let end = all.partition_point(|run| run.range.start < self.range.end);
        let runs = &all[first..end.max(first)];

        let mut spans: Vec<Span> = runs.iter().map(|run| self.span(run)).collect();
        let levels: Vec<Level> = runs.iter().map(|run| run.level).collect();
        let mut left = 0.0;
        for index in BidiInfo::reorder_visual(&levels) {
            let span = &mut spans[index];
            span.left = left;
            let width: f64 =
                span.glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum();
            left += width * span.face.scale;
        }
        spans
    }

    /// The letters as one path, in ems, with the middle of the baseline at the origin.
    pub fn centred_outline(&self) -> BezPath {
        let letters: BezPath = self.spans().iter().flat_map(Span::outline).collect();
        Affine::translate((-self.width() / 2.0, 0.0)) * letters
    }

    /// The error for making a shape of this line, if no font has one of its characters.
    pub fn lack(&self) -> Option<Fault> {
        let spans = self.spans();
        let missing = spans
            .iter()
            .flat_map(|span| span.glyphs)
            .find(|glyph| glyph.id == 0)?;
        let character = &self.paragraph.styled.text[missing.cluster()];
        Some(
            fault!(BadValue, "no font has {character}, so it cannot be made a shape";
            hint: "keep the text upright and uncut, and name a font file that has it, \
                as in `font: \"NAME.ttf\"`"),
        )
    }

    /// A cluster belongs to the line on which it ends, as its width does.
    fn span<'a>(&'a self, run: &'a Run) -> Span<'a> {
        let Range { start, end } = self.range;
        let place_of = |byte: usize| {
            let is_left_of_it =
                |glyph: &Glyph| (glyph.cluster().end <= byte) != run.level.is_rtl();
            run.glyphs.partition_point(is_left_of_it)
        };
        let [from, to] = [start, end].map(place_of);
        Span {
            text: &self.paragraph.styled.text
                [start.max(run.range.start)..end.min(run.range.end)],
            face: &run.face,
            emphasis: run.emphasis,
            glyphs: &run.glyphs[from.min(to)..from.max(to)],
            left: 0.0,
        }
    }
}

impl Span<'_> {
    /// The glyphs as one path, in ems from the left end of the line's baseline.
    pub fn outline(&self) -> BezPath {
        let slant = if self.face.is_slanted { SLANT } else { 0.0 };
        let onto_line = Affine::translate((self.left, 0.0))
            * Affine::scale(self.face.scale)
            * Affine::skew(-slant, 0.0);

        let mut path = BezPath::new();
        let mut pen = 0.0;
        for glyph in self.glyphs {
            let [right, up] = glyph.offset.map(f64::from);
            let place = onto_line * Affine::translate((pen + right, -up));
            if let Some(outline) = self.face.font.outline(glyph.id) {
                path.extend(outline.iter().map(|element| place * element));
            }
            pen += f64::from(glyph.advance);
        }
        path
    }
}
