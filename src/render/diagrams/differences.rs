//! Marks the squares in which a picture differs from another.
//!
//! A mark is a dot inside its square. So the square's own colour shows at its corners, no
//! neighbour is hidden, and in greyscale the shape tells it from a doubtful square.

use std::io;

use kurbo::{BezPath, Circle, Shape};

use crate::base::colour::Colour;
use crate::render::paths::rectangle;
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::scene::Pen;
use crate::render::squares::{Inks, Layer};
use crate::tiling::{Picture, trace};

/// In greyscale it lies halfway between black and white.
const ORANGE: Colour = Colour::hex(0xff4d00);
/// In squares.
const DOT_RADIUS: f64 = 0.36;
/// Beyond this many, dots are too small to see, and the squares are tinted instead.
const MOST_DOTS: usize = 20_000;
const TINT_ALPHA: u8 = 165;
/// Up to this many differing squares are easily missed, so each group gets a box too.
const MOST_BOXED: usize = 12;
/// In a picture with sides up to this, each square is large enough to see by itself.
pub const CLOSE_UP: usize = 12;

pub fn has_boxes(differences: &Picture) -> bool {
    (1..=MOST_BOXED).contains(&differences.black_count())
        && differences.size().iter().any(|&side| side > CLOSE_UP)
}

/// `unit` is the side of a square.
pub fn paint_differences(
    pen: &mut Pen,
    differences: &Picture,
    unit: f64,
) -> io::Result<()> {
    if differences.black_count() > MOST_DOTS {
        let colour = Colour { alpha: TINT_ALPHA, ..ORANGE };
        return pen.squares(differences, &Inks::plain(Layer { depth: 1, colour }), unit);
    }
    if differences.black_count() == 0 {
        return Ok(());
    }

    let [rows, columns] = differences.size();
    let extent = [columns, rows].map(|count| count as f64 * unit);
    pen.in_layer(Layer { depth: 1, colour: ORANGE }, |pen| {
        let dot = |[row, column]: [usize; 2]| {
            let middle = [column, row].map(|at| (at as f64 + 0.5) * unit);
            Circle::new((middle[ACROSS], middle[DOWN]), DOT_RADIUS * unit)
                .path_elements(unit / 100.0)
        };
        pen.fill(differences.black_squares().flat_map(dot).collect(), ORANGE)?;
        if !has_boxes(differences) {
            return Ok(());
        }
        // The line is thinner than a square, wherever the squares can be seen at all.
        let width = (unit / 4.0).max(extent[ACROSS] / 400.0);
        trace(differences, |corners| {
            pen.stroke(box_round(corners, unit, extent), width, ORANGE)
        })
    })
}

/// A rectangle that stands some whole squares clear of an outline, but stays within the
/// picture.
fn box_round(corners: &[[u32; 2]], unit: f64, extent: Point) -> BezPath {
    let clearance = (extent[ACROSS] / 30.0 / unit).ceil() * unit;
    let mut corner = [0.0; 2];
    let mut size = [0.0; 2];
    for axis in [ACROSS, DOWN] {
        let places = corners.iter().map(|corner| corner[axis]);
        let first = f64::from(places.clone().min().unwrap_or(0));
        let last = f64::from(places.max().unwrap_or(0));

        let low = (first * unit - clearance).clamp(0.0, extent[axis]);
        let high = (last * unit + clearance).clamp(0.0, extent[axis]);
        corner[axis] = low;
        size[axis] = high - low;
    }
    rectangle(corner, size)
}
