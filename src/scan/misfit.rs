//! Tells how well each cell keeps to its square, by a finer test than `samples` has.
//!
//! Blur mixes into the tone near a cell's corner those of the three cells that it meets
//! there. So the corners with the same four colours should all have much the same shade.
//! One that has not is cut by an edge a little off the lattice.

use super::raster::{Raster, quantile};

/// From a cell to the one that it meets at each corner, in the order of reading.
const DIAGONALS: [[isize; 2]; 4] = [[-1, -1], [1, -1], [-1, 1], [1, 1]];
/// A corner is compared only if at least this many have its four colours.
const FEWEST_ALIKE: usize = 12;
/// This share of those corners shows how far their shades usually scatter.
const USUAL_SHARE: f64 = 0.8;
/// A smaller scatter of shades counts as this.
const LEAST_SCATTER: f32 = 0.02;

/// For each cell, how far its worst corner is from its like, as a multiple of their usual
/// scatter. `corner_shade` takes a cell and the number of a corner. Only the cells `inside`
/// are judged, and they must not lie at the edge of the raster.
pub fn misfits(
    shades: &Raster,
    inside: &[[usize; 2]],
    corner_shade: impl Fn([usize; 2], usize) -> f32,
) -> Raster {
    let is_white = |x, y| usize::from(shades.at(x, y) >= 0.5);
    let mut classes: [Vec<([usize; 2], f32)>; 16] = Default::default();
    for &cell @ [x, y] in inside {
        for (corner, [right, down]) in DIAGONALS.into_iter().enumerate() {
            let [far_x, far_y] =
                [x.wrapping_add_signed(right), y.wrapping_add_signed(down)];
            let beside = is_white(far_x, y) + is_white(x, far_y);
            let class = 4 * beside + 2 * is_white(far_x, far_y) + is_white(x, y);
            classes[class].push((cell, corner_shade(cell, corner)));
        }
    }

    let mut misfits = Raster::filled(shades.width, shades.height, 0.0);
    for class in classes.iter().filter(|class| class.len() >= FEWEST_ALIKE) {
        let median = quantile(class.iter().map(|&(_, shade)| shade), 0.5);
        let distances = class.iter().map(|(_, shade)| (shade - median).abs());
        let scatter = quantile(distances.clone(), USUAL_SHARE).max(LEAST_SCATTER);
        for (&([x, y], _), distance) in class.iter().zip(distances) {
            let worst = &mut misfits.values[y * shades.width + x];
            *worst = worst.max(distance / scatter);
        }
    }
    misfits
}
