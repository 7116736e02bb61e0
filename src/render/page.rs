//! Fits a figure to its page.

use std::io;

use super::drawing::Drawing;
use super::scene::{Canvas, Pen, Point, Selection};
use super::text::Styled;
use super::{Figure, Style, sheet};
use crate::colour::Colour;
use crate::control::Control;
use crate::fault::{Fault, Result};
use crate::length::Length;

/// Drawings are measured in the pixels of CSS.
pub(super) const PIXELS_PER_INCH: f64 = 96.0;

/// The default margin, as a share of the drawing's longer side.
const MARGIN_SHARE: f64 = 0.035;
/// The least default margin, in the drawing's own pixels.
const LEAST_MARGIN: f64 = 12.0;

/// A figure that is laid out, and ready for the SVG or the PNG writer.
#[derive(Clone)]
pub struct Page {
    /// The width and the height, in pixels.
    pub(super) size: Point,
    /// The same, in the unit that the user chose.
    pub(super) lengths: [Length; 2],
    pub(super) dpi: f64,
    pub(super) title: Option<String>,
    pub(super) paper: Colour,
    /// For bookmarks: each heading, and how far down it stands.
    pub(super) headings: Vec<(String, f64)>,
    drawing: Drawing,
}

impl Page {
    /// The margin lies within the width and the height.
    pub fn new(figure: &Figure, style: &Style) -> Result<Self> {
        let (style, title) = match figure {
            Figure::Plate(_, caption) => {
                (style.under(&caption.colours), caption.title.as_deref())
            }
            Figure::Sheet { title, .. } => (style.clone(), title.as_deref()),
            _ => (style.clone(), None),
        };

        let drawing = sheet::drawing(figure, &style);
        let natural = drawing.size.map(|length| length.max(1.0));
        let margin = Margin::of(figure, natural, &style);
        let given = [style.width, style.height];
        let scale = scale_to_fit(natural, &margin, given)?;

        let size = [0, 1].map(|axis| match given[axis] {
            Some(length) => length.pixels(),
            None => (natural[axis] + 2.0 * margin.scaled) * scale + 2.0 * margin.fixed,
        });
        let unit = style.width.or(style.height).unwrap_or(Length::ZERO);
        let lengths = [0, 1].map(|axis| given[axis].unwrap_or(unit.like(size[axis])));
        let centred = [0, 1].map(|axis| (size[axis] - natural[axis] * scale) / 2.0);

        Ok(Self {
            size,
            lengths,
            dpi: style.dpi.unwrap_or(PIXELS_PER_INCH),
            title: title.map(|title| Styled::from(title).on_one_line()),
            paper: style.paper(),
            headings: Vec::new(),
            drawing: Drawing::placed(size, vec![(centred, drawing.scaled(scale))]),
        })
    }

    pub(super) fn paint(
        &self,
        selection: Selection,
        control: &Control,
        canvas: &mut Canvas,
    ) -> io::Result<()> {
        self.drawing.paint(&mut Pen::new(canvas, selection, control))
    }
}

/// The room on each side of the drawing. At least one of the two parts is zero.
struct Margin {
    /// A margin that the user gave, in pixels of the page.
    fixed: f64,
    /// The default margin, which grows and shrinks with the drawing.
    scaled: f64,
}

impl Margin {
    fn of(figure: &Figure, [width, height]: Point, style: &Style) -> Self {
        if let Some(margin) = style.margin {
            return Self { fixed: margin.pixels(), scaled: 0.0 };
        }

        // A picture without labels fills its page.
        if matches!(figure, Figure::Diagram(diagram) if diagram.is_bare(style)) {
            return Self { fixed: 0.0, scaled: 0.0 };
        }
        let scaled = (width.max(height) * MARGIN_SHARE).max(LEAST_MARGIN).round();
        Self { fixed: 0.0, scaled }
    }
}

/// The largest scale at which the drawing and its margin fit the lengths that are given.
fn scale_to_fit(
    natural: Point,
    margin: &Margin,
    given: [Option<Length>; 2],
) -> Result<f64> {
    let scale_along = |axis: usize| {
        let room = given[axis]?.pixels() - 2.0 * margin.fixed;
        Some(room / (natural[axis] + 2.0 * margin.scaled))
    };
    let scale = (0..2).filter_map(scale_along).reduce(f64::min).unwrap_or(1.0);

    if scale <= 0.0 {
        let message = "the margin leaves no room for the drawing";
        let hint = "the margin lies inside the width and the height; make it smaller";
        return Err(Fault::value(message, hint).in_field("margin"));
    }
    Ok(scale)
}
