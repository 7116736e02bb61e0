//! Fits a figure to its page.

use std::io;

use super::scene::{Canvas, Drawing, Pen, Point};
use super::{Colour, Figure, Style};
use crate::fault::{Fault, Result};
use crate::length::Length;

pub struct Page<'a> {
    /// In pixels of 1/96 inch.
    pub(super) size: Point,
    /// The same, in the unit that the user chose.
    pub(super) lengths: [Length; 2],
    pub(super) dpi: f64,
    pub(super) title: Option<&'a str>,
    pub(super) paper: Colour,
    drawing: Drawing<'a>,
}

impl<'a> Page<'a> {
    /// The margin lies within the width and the height.
    pub fn new(figure: &'a Figure, style: &Style) -> Result<Self> {
        let (style, title) = match figure {
            Figure::Plate(_, caption) => {
                (style.under(&caption.colours), caption.title.as_deref())
            }
            Figure::Sheet { title, .. } => (style.clone(), title.as_deref()),
            _ => (style.clone(), None),
        };
        let drawing = figure.drawing(&style);
        let natural = drawing.size.map(|length| length.max(1.0));
        // A bare picture fills its page; anything else is given room to breathe.
        let is_bare = matches!(figure, Figure::Picture(..)) && style.labels != Some(true);
        let own_margin = if is_bare {
            0.0
        } else {
            (natural[0].max(natural[1]) * 0.035).max(12.0).round()
        };
        let (fixed, scaled) = style
            .margin
            .map_or((0.0, own_margin), |margin| (margin.pixels(), 0.0));
        let given = [style.width, style.height];
        let fitting = |axis: usize| {
            given[axis].map(|length| {
                (length.pixels() - 2.0 * fixed) / (natural[axis] + 2.0 * scaled)
            })
        };
        let scale = (0..2).filter_map(fitting).reduce(f64::min).unwrap_or(1.0);
        if scale <= 0.0 {
            let hint = "the margin lies inside the width and the height; make it smaller";
            return Err(
                Fault::value("the margin leaves no room for the drawing", hint)
                    .in_field("margin"),
            );
        }
        let size = [0, 1].map(|axis| {
            given[axis].map_or(
                (natural[axis] + 2.0 * scaled) * scale + 2.0 * fixed,
                Length::pixels,
            )
        });
        let unit = style.width.or(style.height).unwrap_or(Length::ZERO);
        let corner = [0, 1].map(|axis| (size[axis] - natural[axis] * scale) / 2.0);
        Ok(Self {
            size,
            lengths: [0, 1].map(|axis| given[axis].unwrap_or(unit.like(size[axis]))),
            dpi: style.dpi.unwrap_or(96.0),
            title,
            paper: style.paper(),
            drawing: Drawing::placed(size, vec![(corner, drawing.scaled(scale))]),
        })
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) -> io::Result<()> {
        (self.drawing.paint)(&mut Pen::new(canvas))
    }
}
