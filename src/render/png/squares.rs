//! Draws squares by exact area coverage: each pixel is inked by the shares of it that the
//! squares cover. That leaves no seams, not even between two colours.

use std::ops::Range;

use tiny_skia::Pixmap;

use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::squares::Squares;

/// Red, green, blue and alpha, from 0 to 255, with the first three scaled by the alpha.
type Premultiplied = [f32; 4];

/// A picture's rows, or its columns, as they lie along one axis of the image.
#[derive(Clone, Copy)]
struct SquareAxis {
    /// Where the first square begins, in pixels.
    start: f64,
    /// The length of a square, in pixels.
    unit: f64,
    count: usize,
}

impl SquareAxis {
    /// The pixels that any of the squares touch.
    fn pixels(self) -> Range<usize> {
        let end = self.start + self.unit * self.count as f64;
        self.start as usize..end.ceil() as usize
    }

    /// The squares that touch a pixel, each with the share of the pixel that it covers.
    #[inline]
    fn overlaps(self, pixel: usize) -> impl Iterator<Item = (usize, f64)> {
        // The pixel's two edges, measured in squares.
        let from = (pixel as f64 - self.start) / self.unit;
        let to = ((pixel + 1) as f64 - self.start) / self.unit;

        let first = from.max(0.0) as usize;
        let end = (to.ceil().max(0.0) as usize).min(self.count);
        (first..end).map(move |square| {
            let overlap = to.min(square as f64 + 1.0) - from.max(square as f64);
            (square, overlap * self.unit)
        })
    }
}

/// `scale` takes the page's pixels to the image's. It returns early if the run stops.
pub fn draw(pixmap: &mut Pixmap, squares: &Squares, scale: Point, control: &Control) {
    let Squares { picture, inks, corner, unit, .. } = *squares;
    let along = |axis: usize, count: usize| SquareAxis {
        start: corner[axis] * scale[axis],
        unit: unit * scale[axis],
        count,
    };
    let rows = along(DOWN, picture.size()[0]);
    let columns = along(ACROSS, picture.size()[1]);

    let across = columns.pixels();
    let down = rows.pixels();
    let line_length = 4 * pixmap.width() as usize;
    let lines = pixmap.data_mut().chunks_mut(line_length).enumerate();

    // For each column of squares, the ink that it has in this line of pixels.
    let mut in_column: Vec<Premultiplied> = vec![[0.0; 4]; columns.count];
    for (y, line) in lines.take(down.end).skip(down.start) {
        if control.is_stopped() {
            return;
        }
        in_column.fill([0.0; 4]);
        for (row, share) in rows.overlaps(y) {
            for (column, ink) in in_column.iter_mut().enumerate() {
                if picture.is_black(row, column) {
                    add(ink, premultiplied(inks.at(row, column)), share);
                }
            }
        }

        let pixels = line.chunks_mut(4).enumerate();
        for (x, pixel) in pixels.take(across.end).skip(across.start) {
            let mut ink = [0.0; 4];
            for (column, share) in columns.overlaps(x) {
                add(&mut ink, in_column[column], share);
            }
            lay_over(pixel, ink);
        }
    }
}

#[inline]
fn premultiplied(Colour { rgb: [red, green, blue], alpha }: Colour) -> Premultiplied {
    let opacity = f32::from(alpha) / 255.0;
    [red, green, blue, 255].map(|channel| f32::from(channel) * opacity)
}

#[inline]
fn add(total: &mut Premultiplied, ink: Premultiplied, share: f64) {
    for (channel, more) in total.iter_mut().zip(ink) {
        *channel += more * share as f32;
    }
}

#[inline]
fn lay_over(pixel: &mut [u8], ink: Premultiplied) {
    let showing = (1.0 - ink[3] / 255.0).max(0.0);
    for (channel, over) in pixel.iter_mut().zip(ink) {
        *channel = (f32::from(*channel) * showing + over + 0.5) as u8;
    }
}
