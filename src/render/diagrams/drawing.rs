//! Draws a drawing, with a layer for each coat of colour.

use std::cell::OnceCell;
use std::io;

use kurbo::{Affine, BezPath, Rect};

use super::Lettering;
use super::picture::{NATURAL_SIDE, numbered_on_request, paint_gridlines};
use crate::base::colour::Colour;
use crate::base::sorting::Order;
use crate::drawing::{Coat, Content, Drawing, Merged, Options, SIDE, in_bands};
use crate::render::Style;
use crate::render::panel::Panel;
use crate::render::scene::{Pen, TextStyle};
use crate::render::squares::Layer;

/// The largest side of a unit, in pixels, so that a tiling of a few tiles is not huge.
const LARGEST_UNIT: f64 = 240.0;
/// The least side of a tiling's tiles, in pixels.
const LEAST_TILE: f64 = 4.0;
/// A drawing of nothing, or of one level line, is given at least this many units.
const LEAST_EXTENT: f64 = 0.001;
/// An SVG path may have 10 MB, and a segment takes up to 60 bytes.
const SEGMENTS_IN_A_FILL: usize = 150_000;

/// The side of a unit, in pixels. Where it can be, it is a whole number.
fn unit_for(drawing: &Drawing, extent: Rect) -> f64 {
    let fitting = NATURAL_SIDE as f64 / extent.size().max_side();
    if drawing.is_tiling() {
        return fitting.floor().clamp(LEAST_TILE, LARGEST_UNIT);
    }
    match fitting {
        _ if drawing.is_tile() => fitting.min(LARGEST_UNIT),
        ..1.0 => fitting,
        _ => fitting.floor(),
    }
}

pub fn panel(drawing: &Drawing, style: &Style, lettering: &Lettering) -> Panel {
    let mut extent = drawing.extent();
    let cells = drawing.cells();
    if let (Some(frame), Some(true)) = (drawing.frame(), cells.and(style.labels)) {
        // Labels take the cells to be in the middle.
        let sides = [
            -extent.x0,
            -extent.y0,
            extent.x1 - frame.x1,
            extent.y1 - frame.y1,
        ];
        let overhang = sides.into_iter().fold(0.0, f64::max);
        extent = frame.inflate(overhang, overhang);
    }
    let extent = extent.with_size(extent.size().max((LEAST_EXTENT, LEAST_EXTENT).into()));
    let unit = unit_for(drawing, extent);

    let painter = Painter {
        drawing: drawing.clone(),
        style: style.clone(),
        lettering: lettering.clone(),
        merged: OnceCell::new(),
    };
    let panel = Panel::new(
        [extent.width() * unit, extent.height() * unit],
        move |pen| {
            let pen = &mut pen.moved([-extent.x0 * unit, -extent.y0 * unit], 1.0);
            if let Some(cells) = cells {
                paint_gridlines(pen, cells, unit, &painter.style)?;
            }
            painter.paint(&mut pen.moved([0.0; 2], unit / SIDE))
        },
    );
    match cells {
        Some(cells) => numbered_on_request(panel, cells, unit, style, lettering),
        None => panel,
    }
}

/// Its pens work in the steps of the drawing.
struct Painter {
    drawing: Drawing,
    style: Style,
    lettering: Lettering,
    /// It is worked out at most once: a panel may be painted never, or often.
    merged: OnceCell<Merged>,
}

impl Painter {
    fn paint(&self, pen: &mut Pen) -> io::Result<()> {
        if pen.is_surveying() {
            return self.paint_all_text(pen);
        }
        let merged = match self.merged.get() {
            Some(merged) => merged,
            None => {
                let colour_of = |ink| self.style.colour_of(ink);
                let options = Options {
                    window: None,
                    outlines_text: self.style.outline.is_some(),
                    pixel: pen.unscaled(1.0),
                };
                let merged = self.drawing.merged(&colour_of, options, pen.control)?;
                self.merged.get_or_init(|| merged)
            }
        };
        for (depth, coat) in merged.coats.iter().enumerate() {
            let colour = self.style.colour_of(coat.ink);
            pen.in_layer(Layer { depth, colour }, |pen| {
                self.paint_coat(pen, merged, coat, colour)
            })?;
        }
        Ok(())
    }

    fn paint_all_text(&self, pen: &mut Pen) -> io::Result<()> {
        for part in self.drawing.labels() {
            self.paint_uncut(
                pen,
                part.content,
                part.place,
                self.style.colour_of(part.ink),
            )?;
        }
        Ok(())
    }

    fn paint_coat(
        &self,
        pen: &mut Pen,
        merged: &Merged,
        coat: &Coat,
        colour: Colour,
    ) -> io::Result<()> {
        match self.style.outline {
            Some(width) => {
                pen.stroke(merged.new_fill(coat), pen.unscaled(width.pixels()), colour)?
            }
            None => paint_fill(pen, merged.fill(coat), colour)?,
        }
        for (width, lines) in merged.strokes(coat) {
            pen.stroke(lines, width.in_steps(pen.unscaled(1.0)), colour)?;
        }
        for (content, place) in &coat.uncut {
            self.paint_uncut(pen, content, *place, colour)?;
        }
        Ok(())
    }

    fn paint_uncut(
        &self,
        pen: &mut Pen,
        content: &Content,
        place: Affine,
        colour: Colour,
    ) -> io::Result<()> {
        let place = Affine::scale(SIDE) * place;
        let line = match content {
            Content::Image(image, window) => {
                return pen.image(image, window.as_ref(), place);
            }
            Content::Wash(path) => return pen.fill(place * path, colour),
            Content::Label(label) => self.lettering.line(&label.text),
            Content::Fill(_) | Content::Line(..) => None,
        };
        let Some(line) = line else { return Ok(()) };

        let [size, rise, slant, height, x, y] = place.as_coeffs();
        let is_upright =
            [rise, slant, height - size].iter().all(|it| it.abs() < 1e-6 * size);
        if is_upright {
            return pen.text(&line, [x, y], TextStyle::centred(size, colour));
        }
        // Only upright text can be written as text.
        line.lack().map_or(Ok(()), Err)?;
        pen.fill(place * line.centred_outline(), colour)
    }
}

/// A fill that is too long for one path is painted in bands with about equally many
/// segments.
/// Opaque bands overlap, so that no seam shows between them.
fn paint_fill(pen: &mut Pen, fill: BezPath, colour: Colour) -> io::Result<()> {
    /// One in this many points is enough to place the bands by.
    const SAMPLING: usize = 64;

    if fill.elements().len() <= SEGMENTS_IN_A_FILL {
        return pen.fill(fill, colour);
    }
    let points = fill
        .iter()
        .filter_map(|element| element.end_point())
        .step_by(SAMPLING);
    let mut heights: Vec<f64> = points.map(|point| point.y).collect();
    heights.order_by(f64::total_cmp);
    let whole = fill.control_box();
    let mut ends: Vec<f64> = heights
        .into_iter()
        .step_by(SEGMENTS_IN_A_FILL / 2 / SAMPLING)
        .collect();
    ends[0] = whole.y0;
    ends.push(whole.y1);
    ends.dedup();

    let mut bands: Vec<[f64; 2]> =
        ends.windows(2).map(|pair| [pair[0], pair[1]]).collect();
    if colour.alpha == u8::MAX {
        for next in 1..bands.len() {
            bands[next - 1][1] += (bands[next][1] - bands[next][0]) / 8.0;
        }
    }
    in_bands(&fill, &bands)
        .into_iter()
        .try_for_each(|band| pen.fill(band, colour))
}
