//! A page that is laid out, and ready for any of the writers.

use std::io;

use super::panel::Panel;
use super::point::Point;
use super::scene::{Canvas, Mark, Pen, Selection};
use super::{Language, Style};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::length::Length;

/// Drawings are measured in the pixels of CSS.
pub(super) const PIXELS_PER_INCH: f64 = 96.0;
pub(super) const PIXELS_PER_POINT: f64 = PIXELS_PER_INCH / 72.0;

#[derive(Clone)]
pub struct Page {
    /// The width and the height, in pixels.
    pub(super) size: Point,
    /// The width and the height, in the unit that the user chose.
    pub(super) lengths: [Length; 2],
    pub(super) dpi: f64,
    /// The title of the whole figure, which all its pages share.
    pub(super) title: Option<String>,
    pub(super) paper: Colour,
    pub(super) author: Option<String>,
    pub(super) language: Option<Language>,
    /// In pixels, the strip on each side that a printer cuts off. `size` includes it.
    pub(super) bleed: f64,
    /// Whether letters are written as paths.
    pub outlines_text: bool,
    /// Whether the prose is in a font other than the sans, which a viewer may well lack.
    pub has_non_sans_font: bool,
    pub(super) drawing: Panel,
}

impl Page {
    /// A page of the drawing's size, with the style's bleed round it. The `given` lengths
    /// state that size exactly.
    pub(super) fn new(
        mut drawing: Panel,
        given: [Option<Length>; 2],
        style: &Style,
    ) -> Self {
        let bleed = style.bleed.unwrap_or(Length::ZERO);
        if bleed.ticks > 0 {
            drawing = drawing.padded(bleed.pixels());
        }
        let size = drawing.size;
        let unit = given[0].or(given[1]).unwrap_or(Length::ZERO);
        let grown = |side: Length| side.with_ticks(side.ticks + 2 * bleed.ticks);
        Self {
            size,
            lengths: [0, 1].map(|axis| given[axis].map_or(unit.like(size[axis]), grown)),
            bleed: bleed.pixels(),
            dpi: style.dpi.unwrap_or(PIXELS_PER_INCH),
            title: None,
            paper: style.paper(),
            author: None,
            language: style.language.clone(),
            outlines_text: style.outline_text == Some(true),
            has_non_sans_font: false,
            drawing,
        }
    }

    pub(super) fn paint(
        &self,
        selection: Selection,
        control: &Control,
        canvas: &mut Canvas,
    ) -> io::Result<()> {
        let mut pass_on = |mark: Mark| match mark {
            Mark::Text(text) if self.outlines_text => {
                text.outlines().into_iter().try_for_each(&mut *canvas)
            }
            other => canvas(other),
        };
        self.drawing.paint(&mut Pen::new(&mut pass_on, selection, control))
    }
}
