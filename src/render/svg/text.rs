//! Writes text as text, a line to an element.
//!
//! Whatever shows the file may put another font in the place of ours. So the parts of a
//! line are left to follow each other, and only its anchor is fixed.

use std::io;
use std::rc::Rc;

use svg::Node;
use svg::node::element::{Element, TSpan};

use super::stream::Stream;
use super::{paint, rounded};
use crate::render::scene::{Anchor, Mark, Text, TextStyle};
use crate::render::text::{
    Description, Emphasis, MONO_FAMILIES, REGULAR_WEIGHT, SANS_FAMILIES, Span,
};

/// What texts that follow each other have in common.
#[derive(PartialEq)]
pub struct Group {
    style: TextStyle,
    font: Rc<Description>,
    is_right_to_left: bool,
}

impl Group {
    pub fn of(mark: &Mark) -> Option<Self> {
        let Mark::Text(text) = mark else { return None };
        let paragraph = &text.line.paragraph;
        Some(Self {
            style: text.style,
            font: paragraph.description.clone(),
            is_right_to_left: paragraph.is_right_to_left,
        })
    }

    /// Closes the group that is open and opens the next, if they differ.
    pub fn change(
        open: &mut Option<Self>,
        next: Option<Self>,
        out: &mut Stream,
    ) -> io::Result<()> {
        if *open == next {
            return Ok(());
        }
        if open.is_some() {
            out.close()?;
        }
        *open = next;
        open.as_ref().map_or(Ok(()), |group| out.open(&group.element()))
    }

    fn element(&self) -> Element {
        let mut group = Element::new("g");
        group.assign("font-size", rounded(self.style.size));
        if self.font.families != SANS_FAMILIES {
            group.assign("font-family", &*self.font.families);
        }
        if self.font.weight != REGULAR_WEIGHT {
            group.assign("font-weight", self.font.weight);
        }
        if self.font.is_italic {
            group.assign("font-style", "italic");
        }
        if self.is_right_to_left {
            group.assign("direction", "rtl");
        }
        let anchor = match (self.style.anchor, self.is_right_to_left) {
            (Anchor::Middle, _) => "middle",
            (Anchor::Left, false) | (Anchor::Right, true) => "start",
            (Anchor::Left, true) | (Anchor::Right, false) => "end",
        };
        group.assign("text-anchor", anchor);
        paint(&mut group, "fill", self.style.colour);
        group
    }
}

fn stretches<'a, 's>(spans: &'a [Span<'s>]) -> impl Iterator<Item = &'a [Span<'s>]> {
    spans.chunk_by(|a, b| a.emphasis == b.emphasis)
}

/// The number of elements that `write` makes.
pub fn elements(text: &Text) -> usize {
    let spans = text.line.spans();
    1 + stretches(&spans)
        .filter(|part| part[0].emphasis != Emphasis::PLAIN)
        .count()
}

pub fn write(text: &Text, out: &mut Stream) -> io::Result<()> {
    let [x, y] = text.place.map(rounded);
    let mut line = Element::new("text");
    line.assign("x", x);
    line.assign("y", y);
    if text.line.text().starts_with(' ') || text.line.text().contains("  ") {
        line.assign("xml:space", "preserve");
    }

    let node_for = |stretch: &[Span]| -> Box<dyn Node> {
        let words: String = stretch.iter().map(|span| span.text).collect();
        match stretch[0].emphasis {
            Emphasis::PLAIN => svg::node::Text::new(words).into(),
            _ => emphasised(words, &stretch[0], text.style.size).into(),
        }
    };
    out.inline(&line, stretches(&text.line.spans()).map(node_for))
}

fn emphasised(words: String, span: &Span, size: f64) -> TSpan {
    let mut stretch = TSpan::new(words);
    if span.emphasis.italic {
        stretch.assign("font-style", "italic");
    }
    if span.emphasis.bold {
        stretch.assign("font-weight", "bold");
    }
    if span.emphasis.mono {
        stretch.assign("font-family", MONO_FAMILIES);
        stretch.assign("font-size", rounded(size * span.face.scale));
    }
    stretch
}
