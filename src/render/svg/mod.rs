//! Writes a page as SVG, mark by mark.
//!
//! Many programs read SVG through libxml2, which holds at most 10 MB of a file at once.
//! So long paths are split, and blank lines between them let it drop what it has read.

mod paths;
mod squares;
mod text;

use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::escape::escape;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Page;
use super::scene::{Layer, Mark, Selection};
use super::text::SANS_FAMILIES;
use crate::colour::Colour;
use crate::control::Control;
use crate::fault::{Code, Fault};
use text::Group;

/// The bytes of data in one path. With `BYTES_BETWEEN_GAPS` it stays below 10 MB.
const LONGEST_PATH: usize = 9_000_000;
const BYTES_BETWEEN_GAPS: usize = 500_000;
/// libxml2 reads 4,000 bytes at a time, and drops what it has read only if such a piece
/// ends between elements.
const GAP_WIDTH: usize = 4_500;
/// librsvg refuses a file with more.
const MOST_ELEMENTS: usize = 1_000_000;

/// A writer that leaves a gap after each long stretch of path data.
struct Spaced<'a> {
    out: &'a mut dyn Write,
    since_gap: usize,
}

impl Spaced<'_> {
    /// Writes a path element, with its other attributes before its data.
    fn path(&mut self, attributes: impl Display, data: &str) -> io::Result<()> {
        writeln!(self.out, r#"<path{attributes} d="{data}"/>"#)?;
        self.since_gap += data.len();
        if self.since_gap > BYTES_BETWEEN_GAPS {
            self.since_gap = 0;
            writeln!(self.out, "{}", " ".repeat(GAP_WIDTH))?;
        }
        Ok(())
    }
}

impl Write for Spaced<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Counts the elements that the marks of a page would make.
#[derive(Default)]
pub struct ElementCount {
    elements: usize,
    open_group: Option<Group>,
}

impl ElementCount {
    pub fn add(&mut self, mark: &Mark) {
        let group = Group::of(mark);
        self.elements += usize::from(group.is_some() && group != self.open_group);
        self.open_group = group;
        self.elements += match mark {
            Mark::Text(text) => text::elements(text),
            // A layer is announced by each tiling that has a path in it.
            _ => 1,
        };
    }

    pub fn warning(&self) -> Option<Fault> {
        let message = "this SVG has over a million elements, and rsvg-convert and other \
                       programs that use librsvg will not open it";
        let hint = "write a .png, or draw fewer cells in each file";
        // The root, the title and the paper count too.
        (self.elements + 3 > MOST_ELEMENTS)
            .then(|| Fault::new(Code::Doubt, message, hint))
    }
}

pub fn write(page: &Page, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    let out = &mut Spaced { out, since_gap: 0 };
    write_opening(page, out)?;
    let mut layers = write_marks(page, Selection::Unlayered, control, out)?;
    layers.sort_by_key(|layer| layer.depth);

    // vpype and AxiDraw choose the pen by the number that a layer's label starts with.
    let mut pens: FxHashMap<Colour, usize> = FxHashMap::default();
    for layer in layers {
        let next_pen = pens.len() + 1;
        let pen = pens.entry(layer.colour).or_insert(next_pen);
        let colour = layer.colour;
        writeln!(
            out,
            r#"<g inkscape:groupmode="layer" inkscape:label="{pen} {colour}">"#
        )?;
        write_marks(page, Selection::Only(layer), control, out)?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// The root's start tag, the title and the paper.
fn write_opening(page: &Page, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = page.lengths;
    let [right, bottom] = page.size.map(rounded);
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg""#)?;
    write!(
        out,
        r#" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#
    )?;
    write!(out, r#" width="{width}" height="{height}""#)?;
    writeln!(
        out,
        r#" viewBox="0 0 {right} {bottom}" font-family="{SANS_FAMILIES}">"#
    )?;

    if let Some(title) = &page.title {
        writeln!(out, "<title>{}</title>", escape(title.as_str()))?;
    }
    if page.paper.alpha > 0 {
        let fill = paint("fill", page.paper);
        writeln!(out, r#"<rect width="{right}" height="{bottom}"{fill}/>"#)?;
    }
    Ok(())
}

/// Gives the page's layers, in the order in which they first come.
fn write_marks(
    page: &Page,
    selection: Selection,
    control: &Control,
    out: &mut Spaced,
) -> io::Result<Vec<Layer>> {
    let mut layers = Vec::new();
    let mut open_group = None;
    page.paint(selection, control, &mut |mark| {
        Group::change(&mut open_group, Group::of(&mark), out)?;
        match mark {
            Mark::Fill { path, colour } => paths::write_fill(&path, colour, out)?,
            Mark::Stroke { path, width, colour } => {
                paths::write_stroke(&path, width, colour, out)?
            }
            Mark::Text(text) => text::write(&text, out)?,
            Mark::Squares(squares) => squares::write_all(&squares, out)?,
            Mark::Layer(layer) => layers.push(layer),
            Mark::Link(..) => {}
        }
        Ok(())
    })?;
    Group::change(&mut open_group, None, out)?;

    let mut seen = FxHashSet::default();
    layers.retain(|&layer| seen.insert(layer));
    Ok(layers)
}

/// To four decimals. Adding zero turns -0 into 0.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

/// `None` for an opaque colour, which needs no attribute.
fn opacity(colour: Colour) -> Option<f64> {
    (colour.alpha < 255).then(|| rounded(f64::from(colour.alpha) / 255.0))
}

/// The attributes for a colour, each after a space. `part` is "fill" or "stroke".
fn paint(part: &str, colour: Colour) -> String {
    match opacity(colour) {
        Some(opacity) => format!(r#" {part}="{colour}" {part}-opacity="{opacity}""#),
        None => format!(r#" {part}="{colour}""#),
    }
}
