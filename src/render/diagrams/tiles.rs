//! Draws a tiling of tiles, with a layer for each coat of colour.

use std::cell::OnceCell;
use std::io;
use std::sync::Arc;

use super::picture::{NATURAL_SIDE, paint_gridlines};
use crate::render::Style;
use crate::render::panel::Panel;
use crate::render::scene::Pen;
use crate::render::squares::Layer;
use crate::tiling::Tiling;
use crate::tiling::tile::{Coat, SIDE, coats};

/// The largest side of a tile, in pixels, so that a tiling of a few tiles is not huge.
const LARGEST_TILE: usize = 240;
/// An SVG path may have 10 MB, and a segment takes up to 60 bytes.
const SEGMENTS_IN_A_FILL: usize = 150_000;

/// The side of a tile, in pixels.
pub fn unit_for(tiling: &Tiling) -> f64 {
    let [rows, columns] = tiling.places();
    (NATURAL_SIDE / rows.max(columns)).clamp(4, LARGEST_TILE) as f64
}

pub fn tiles(tiling: &Arc<Tiling>, style: &Style) -> Panel {
    let unit = unit_for(tiling);
    let [rows, columns] = tiling.places();
    let tiling = tiling.clone();
    let style = style.clone();

    // The coats are worked out at most once: a drawing may be painted never, or often.
    let known: OnceCell<Vec<Coat>> = OnceCell::new();
    Panel::new([columns as f64 * unit, rows as f64 * unit], move |pen| {
        paint_gridlines(pen, [rows, columns], unit, &style)?;
        if known.get().is_none() {
            let found = coats(&tiling, |index| style.ink_of_element(index), pen.control)?;
            known.get_or_init(|| found);
        }

        let pen = &mut pen.moved([0.0; 2], unit / SIDE);
        for (depth, coat) in known.get().into_iter().flatten().enumerate() {
            let layer = Layer { depth, colour: coat.colour };
            pen.in_layer(layer, |pen| paint_coat(pen, coat, &tiling, &style))?;
        }
        Ok(())
    })
}

fn paint_coat(
    pen: &mut Pen,
    coat: &Coat,
    tiling: &Tiling,
    style: &Style,
) -> io::Result<()> {
    let [rows, _] = tiling.places();
    let outline = coat.fill(tiling, 0..rows);
    let bands = outline.elements().len().div_ceil(SEGMENTS_IN_A_FILL);
    match style.outline {
        Some(width) => pen.stroke(outline, pen.unscaled(width.pixels()), coat.colour)?,
        None if bands <= 1 => pen.fill(outline, coat.colour)?,
        None => paint_bands(pen, coat, tiling, rows.div_ceil(2 * bands))?,
    }

    for (width, lines) in coat.strokes(tiling) {
        pen.stroke(lines, width * SIDE, coat.colour)?;
    }
    Ok(())
}

/// Paints a fill that is too long for one path, in bands of rows. Opaque bands overlap by
/// a row, so that no seam shows between them.
fn paint_bands(
    pen: &mut Pen,
    coat: &Coat,
    tiling: &Tiling,
    rows_in_a_band: usize,
) -> io::Result<()> {
    let [rows, _] = tiling.places();
    let overlap = usize::from(coat.colour.alpha == u8::MAX);
    for top in (0..rows).step_by(rows_in_a_band) {
        let bottom = rows.min(top + rows_in_a_band + overlap);
        pen.fill(coat.fill(tiling, top..bottom), coat.colour)?;
    }
    Ok(())
}
