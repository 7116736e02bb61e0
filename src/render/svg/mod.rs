//! Writes a page as SVG, mark by mark.

mod paths;
mod squares;
mod stream;
mod text;

use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use svg::Node;
use svg::node::element::{Element, Rectangle, Title};

use super::Page;
use super::scene::{Mark, Selection};
use super::squares::Layer;
use super::text::SANS_FAMILIES;
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::{Code, Fault};
use crate::base::sorting::Order;
use stream::Stream;
use text::Group;

/// librsvg refuses a file with more.
const MOST_ELEMENTS: usize = 1_000_000;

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
    let out = &mut Stream::new(out);
    write_opening(page, out)?;
    let mut layers = write_marks(page, Selection::Unlayered, control, out)?;
    layers.order_by_key(|layer| layer.depth);

    // vpype and AxiDraw choose the pen by the number that a layer's label starts with.
    let mut pens: FxHashMap<Colour, usize> = FxHashMap::default();
    for layer in layers {
        let next_pen = pens.len() + 1;
        let pen = pens.entry(layer.colour).or_insert(next_pen);
        let mut group = Element::new("g");
        group.assign("inkscape:groupmode", "layer");
        group.assign("inkscape:label", format!("{pen} {}", layer.colour));
        out.open(&group)?;
        write_marks(page, Selection::Only(layer), control, out)?;
        out.close()?;
    }
    out.close()
}

/// The root's start tag, the title and the paper.
fn write_opening(page: &Page, out: &mut Stream) -> io::Result<()> {
    let [width, height] = page.lengths;
    let [right, bottom] = page.size.map(rounded);
    let mut root = Element::new("svg");
    root.assign("xmlns", "http://www.w3.org/2000/svg");
    root.assign(
        "xmlns:inkscape",
        "http://www.inkscape.org/namespaces/inkscape",
    );
    root.assign("width", width.to_string());
    root.assign("height", height.to_string());
    root.assign("viewBox", (0, 0, right, bottom));
    root.assign("font-family", SANS_FAMILIES);
    out.open(&root)?;

    if let Some(title) = &page.title {
        out.node(&Title::new(title))?;
    }
    if page.paper.alpha > 0 {
        let mut paper = Rectangle::new().set("width", right).set("height", bottom);
        paint(&mut paper, "fill", page.paper);
        out.node(&paper)?;
    }
    Ok(())
}

/// Gives the page's layers, in the order in which they first come.
fn write_marks(
    page: &Page,
    selection: Selection,
    control: &Control,
    out: &mut Stream,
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

/// `part` is "fill" or "stroke".
fn paint(node: &mut impl Node, part: &str, colour: Colour) {
    node.assign(part, colour.to_string());
    if let Some(opacity) = opacity(colour) {
        node.assign(format!("{part}-opacity"), opacity);
    }
}

/// A path that has no data yet.
fn painted_path(part: &str, colour: Colour) -> Element {
    let mut path = Element::new("path");
    paint(&mut path, part, colour);
    path
}
