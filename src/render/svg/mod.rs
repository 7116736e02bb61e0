//! Writes a page as SVG, mark by mark.

mod images;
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
pub use images::Images;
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
    write_in(root(page), page, &mut Images::default(), control, out)
}

/// As `write`, with large images reduced.
pub fn write_for_a_screen(
    page: &Page,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_in(root(page), page, &mut Images::for_a_screen(), control, out)
}

/// Writes a page as an element of a web page, whose other drawings share `images`.
pub fn write_inline(
    page: &Page,
    class: &str,
    images: &mut Images,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut root = root(page);
    root.assign("class", class);
    if let Some(title) = &page.title {
        root.assign("role", "img");
        root.assign("aria-label", &**title);
    }
    write_in(root, page, images, control, out)
}

fn write_in(
    root: Element,
    page: &Page,
    images: &mut Images,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let out = &mut Stream::new(out);
    out.open(&root)?;
    write_title_and_paper(page, out)?;
    let mut writer = Writer {
        page,
        control,
        out,
        pens: FxHashMap::default(),
        images,
    };
    let mut layers = writer.write_marks(Selection::Unlayered)?;
    layers.order_by_key(|layer| layer.depth);
    for layer in layers {
        writer.open_layer(layer.colour)?;
        writer.write_marks(Selection::Only(layer))?;
        writer.out.close()?;
    }
    writer.out.close()
}

struct Writer<'a, 's> {
    page: &'a Page,
    control: &'a Control,
    out: &'a mut Stream<'s>,
    /// The number of each colour's pen.
    pens: FxHashMap<Colour, usize>,
    images: &'a mut Images,
}

impl Writer<'_, '_> {
    /// vpype and AxiDraw choose the pen by the number that a layer's label starts with.
    fn open_layer(&mut self, colour: Colour) -> io::Result<()> {
        let next_pen = self.pens.len() + 1;
        let pen = self.pens.entry(colour).or_insert(next_pen);
        let mut group = Element::new("g");
        group.assign("inkscape:groupmode", "layer");
        group.assign("inkscape:label", format!("{pen} {colour}"));
        self.out.open(&group)
    }

    /// Gives the page's layers, in the order in which they first come.
    ///
    /// A page without paper is for a plotter, so there even the marks that belong to no
    /// layer get one, for as long as they keep their colour.
    fn write_marks(&mut self, selection: Selection) -> io::Result<Vec<Layer>> {
        let needs_layers =
            selection == Selection::Unlayered && self.page.paper.alpha == 0;
        let mut layers = Vec::new();
        let mut open_layer = None;
        let mut open_group = None;
        self.page.paint(selection, self.control, &mut |mark| {
            if let Some(colour) =
                mark.colour().filter(|&it| needs_layers && open_layer != Some(it))
            {
                Group::change(&mut open_group, None, self.out)?;
                open_layer.replace(colour).map_or(Ok(()), |_| self.out.close())?;
                self.open_layer(colour)?;
            }
            Group::change(&mut open_group, Group::of(&mark), self.out)?;
            match mark {
                Mark::Fill { path, colour } => {
                    paths::write_fill(&path, colour, self.out)?
                }
                Mark::Stroke { path, width, colour } => {
                    paths::write_stroke(&path, width, colour, self.out)?
                }
                Mark::Text(text) => text::write(&text, self.out)?,
                Mark::Squares(squares) => squares::write_all(&squares, self.out)?,
                Mark::Image(image) => self.images.write(&image, self.out)?,
                Mark::Layer(layer) => layers.push(layer),
            }
            Ok(())
        })?;
        Group::change(&mut open_group, None, self.out)?;
        open_layer.map_or(Ok(()), |_| self.out.close())?;

        let mut seen = FxHashSet::default();
        layers.retain(|&layer| seen.insert(layer));
        Ok(layers)
    }
}

fn root(page: &Page) -> Element {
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
    root
}

fn write_title_and_paper(page: &Page, out: &mut Stream) -> io::Result<()> {
    let [right, bottom] = page.size.map(rounded);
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
