//! Writes text as text, a line to an element.
//!
//! Whatever shows the file may put another font in the place of ours. So the parts of a
//! line are left to follow each other, and only its anchor is fixed.

use std::io::{self, Write};
use std::rc::Rc;

use quick_xml::escape::escape;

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
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if *open == next {
            return Ok(());
        }
        if open.is_some() {
            writeln!(out, "</g>")?;
        }
        *open = next;
        open.as_ref().map_or(Ok(()), |group| group.write_start(out))
    }

    fn write_start(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"<g font-size="{}""#, rounded(self.style.size))?;
        if self.font.families != SANS_FAMILIES {
            write!(out, r#" font-family="{}""#, self.font.families)?;
        }
        if self.font.weight != REGULAR_WEIGHT {
            write!(out, r#" font-weight="{}""#, self.font.weight)?;
        }
        if self.font.is_italic {
            write!(out, r#" font-style="italic""#)?;
        }
        if self.is_right_to_left {
            write!(out, r#" direction="rtl""#)?;
        }
        let anchor = match (self.style.anchor, self.is_right_to_left) {
            (Anchor::Middle, _) => "middle",
            (Anchor::Left, false) | (Anchor::Right, true) => "start",
            (Anchor::Left, true) | (Anchor::Right, false) => "end",
        };
        writeln!(
            out,
            r#" text-anchor="{anchor}"{}>"#,
            paint("fill", self.style.colour)
        )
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

pub fn write(text: &Text, out: &mut dyn Write) -> io::Result<()> {
    let [x, y] = text.place.map(rounded);
    write!(out, r#"<text x="{x}" y="{y}""#)?;
    if text.line.text().starts_with(' ') || text.line.text().contains("  ") {
        write!(out, r#" xml:space="preserve""#)?;
    }
    write!(out, ">")?;

    for stretch in stretches(&text.line.spans()) {
        let is_emphasised = stretch[0].emphasis != Emphasis::PLAIN;
        if is_emphasised {
            write_span_start(&stretch[0], text.style.size, out)?;
        }
        for span in stretch {
            write!(out, "{}", escape(span.text))?;
        }
        if is_emphasised {
            write!(out, "</tspan>")?;
        }
    }
    writeln!(out, "</text>")
}

fn write_span_start(span: &Span, size: f64, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "<tspan")?;
    if span.emphasis.italic {
        write!(out, r#" font-style="italic""#)?;
    }
    if span.emphasis.bold {
        write!(out, r#" font-weight="bold""#)?;
    }
    if span.emphasis.mono {
        let size = rounded(size * span.face.scale);
        write!(out, r#" font-family="{MONO_FAMILIES}" font-size="{size}""#)?;
    }
    write!(out, ">")
}
