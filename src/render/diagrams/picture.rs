//! Draws pictures.

use std::io;
use std::sync::Arc;

use kurbo::BezPath;

use super::Lettering;
use super::differences::{CLOSE_UP, paint_differences};
use crate::drawing::in_pen_order;
use crate::render::Style;
use crate::render::panel::Panel;
use crate::render::paths::{polygon, rectangle, rules};
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::scene::Pen;
use crate::render::squares::{Inks, Layer};
use crate::tiling::{Colouring, Picture, trace};

/// A picture's longer side comes as near to this many pixels as whole squares allow.
pub const NATURAL_SIDE: usize = 640;
/// The largest side of a square in pixels. It keeps a small picture from being huge.
const LARGEST_SQUARE: usize = 60;

/// The outlines of this many black squares always fit one path.
const MOST_IN_PEN_ORDER: usize = 80_000;

/// The side of a square: a whole number of pixels, so that a PNG of the natural size is
/// sharp.
pub fn unit_for([rows, columns]: [usize; 2]) -> f64 {
    (NATURAL_SIDE / rows.max(columns)).clamp(1, LARGEST_SQUARE) as f64
}

/// The width and the height of the drawing, for a `size` in rows and columns.
fn extent_of(size: [usize; 2]) -> Point {
    let [rows, columns] = size;
    [columns, rows].map(|squares| squares as f64 * unit_for(size))
}

pub fn picture(
    picture: &Arc<Picture>,
    colouring: Option<&Colouring>,
    differences: Option<&Arc<Picture>>,
    style: &Style,
) -> Panel {
    let inks = match (&style.colours.palette, colouring) {
        (Some(palette), Some(colouring)) => Inks::by_element(palette, colouring),
        _ => Inks::plain(Layer { depth: 0, colour: style.ink_of_element(0) }),
    };
    let picture = picture.clone();
    let differences = differences.cloned();
    let style = style.clone();

    let size = picture.size();
    let is_for_a_pen =
        style.paper().alpha == 0 && picture.black_count() <= MOST_IN_PEN_ORDER;
    Panel::new(extent_of(size), move |pen| {
        paint_gridlines(pen, size, unit_for(size), &style)?;
        match style.outline {
            Some(width) => paint_outlines(pen, &picture, &inks, width.pixels())?,
            None if is_for_a_pen => paint_fills_in_pen_order(pen, &picture, &inks)?,
            None => pen.squares(&picture, &inks, unit_for(size))?,
        }
        if let Some(doubtful) = picture.doubtful() {
            let grey = Layer { depth: 0, colour: style.tint(Picture::DOUBT_TINT) };
            pen.squares(doubtful, &Inks::plain(grey), unit_for(size))?;
        }
        if let Some(differences) = &differences {
            paint_differences(pen, differences, unit_for(size))?;
        }
        Ok(())
    })
}

pub fn numbered_on_request(
    drawing: Panel,
    size: [usize; 2],
    unit: f64,
    style: &Style,
    lettering: &Lettering,
) -> Panel {
    /// Squares this large keep their labels no larger than a grid's would be.
    const LARGE_SQUARE: f64 = 40.0;

    let largest = if unit >= LARGE_SQUARE {
        0.36 * unit
    } else {
        f64::MAX
    };
    let longer_side = drawing.size[ACROSS].max(drawing.size[DOWN]);
    let font_size = match style.numbered_from {
        // A report shows the picture at half the width of a page.
        Some(_) => longer_side / 26.0,
        None => (longer_side / 50.0).clamp(10.0, largest),
    };
    super::labels::on_request(drawing, size, unit, font_size, style, lettering)
}

/// Gridlines are painted first, so that they do not cut through the ink.
pub fn paint_gridlines(
    pen: &mut Pen,
    size: [usize; 2],
    unit: f64,
    style: &Style,
) -> io::Result<()> {
    let is_close_up =
        style.numbered_from.is_some() && size.iter().all(|&side| side <= CLOSE_UP);
    if style.gridlines != Some(true) && !is_close_up {
        return Ok(());
    }
    let width = unit.min(LARGEST_SQUARE as f64) / 24.0;
    let mut lines = rules(size, [1, 1], unit);

    // The border lies wholly inside the picture, which may fill its page.
    let inside = [size[1], size[0]].map(|count| count as f64 * unit - width);
    lines.extend(rectangle([width / 2.0; 2], inside));
    pen.stroke(lines, width, style.tint(0.45))
}

/// Strokes the outline of each island and hole. `width` is in pixels of the page.
fn paint_outlines(
    pen: &mut Pen,
    picture: &Picture,
    inks: &Inks,
    width: f64,
) -> io::Result<()> {
    /// A huge picture is passed on in paths of about this many corners.
    const LONG_PATH: usize = 100_000;

    let width = pen.unscaled(width);
    for layer in inks.layers() {
        pen.in_layer(layer, |pen| {
            let part = inks.part_in(layer.colour, picture);
            in_paths(&part, LONG_PATH, |path| {
                pen.stroke(path, width, layer.colour)
            })
        })?;
    }
    Ok(())
}

/// Without paper, the page is likely to go to a plotter.
fn paint_fills_in_pen_order(
    pen: &mut Pen,
    picture: &Picture,
    inks: &Inks,
) -> io::Result<()> {
    for layer in inks.layers() {
        pen.in_layer(layer, |pen| {
            let part = inks.part_in(layer.colour, picture);
            in_paths(&part, usize::MAX, |path| pen.fill(path, layer.colour))
        })?;
    }
    Ok(())
}

/// Passes on a picture's outlines in paths of about `corners`, each in a pen's order.
fn in_paths(
    picture: &Picture,
    corners: usize,
    mut paint: impl FnMut(BezPath) -> io::Result<()>,
) -> io::Result<()> {
    let unit = unit_for(picture.size());
    let mut path = BezPath::new();
    trace(picture, |outline| {
        path.extend(polygon(
            outline.iter().map(|at| at.map(|at| f64::from(at) * unit)),
        ));
        if path.elements().len() < corners {
            return Ok(());
        }
        paint(in_pen_order(&std::mem::take(&mut path)))
    })?;
    paint(in_pen_order(&path))
}
