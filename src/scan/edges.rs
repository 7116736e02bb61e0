//! Finds edges as Canny's detector does: at the local maxima of the gradient's magnitude.

use super::matrix::Point;
use super::raster::{Raster, quantile};

/// In pixels. An edge is judged against the strongest within about two such blocks.
const BLOCK: usize = 8;
const SHARE_OF_NEARBY: f32 = 0.3;
/// An edge also needs this share of the image's strong edges, so bare paper has none.
const SHARE_OF_WHOLE: f32 = 0.2;
/// The least change of tone over two pixels that is an edge. Anything fainter is grain.
const FAINTEST: f32 = 0.03;

#[derive(Clone, Copy)]
pub struct Edge {
    pub place: Point,
    /// The unit vector towards the lighter side.
    pub normal: Point,
}

/// Finds about one point for each pixel along an edge. Places are multiplied by `scale`.
pub fn edges_of(tones: &Raster, scale: f64) -> Vec<Edge> {
    let soft = tones.softened();
    let gradient = |x: usize, y: usize| {
        let across = soft.at(x + 1, y) - soft.at(x.saturating_sub(1), y);
        [across, soft.at(x, y + 1) - soft.at(x, y.saturating_sub(1))]
    };
    let magnitude = Raster::from_fn(soft.width, soft.height, |x, y| {
        let [across, down] = gradient(x, y);
        (across * across + down * down).sqrt()
    });
    let least = thresholds(&magnitude);

    let mut edges = Vec::new();
    for y in 1..soft.height.saturating_sub(1) {
        for x in 1..soft.width.saturating_sub(1) {
            let here = magnitude.at(x, y);
            if here < least.at(x / BLOCK, y / BLOCK) {
                continue;
            }
            let [across, down] = gradient(x, y);
            let [dx, dy] = if across.abs() > down.abs() {
                [1, 0]
            } else {
                [0, 1]
            };
            let before = magnitude.at(x - dx, y - dy);
            let after = magnitude.at(x + dx, y + dy);
            if here <= before || here < after {
                continue;
            }

            // The sub-pixel place is the top of a parabola through the three magnitudes.
            let offset =
                f64::from(0.5 * (before - after) / (before - 2.0 * here + after));
            let place = [(x, dx), (y, dy)]
                .map(|(at, step)| at as f64 + 0.5 + offset * step as f64);
            edges.push(Edge {
                place: place.map(|at| at * scale),
                normal: [across, down].map(|part| f64::from(part / here)),
            });
        }
    }
    edges
}

/// For each block, the least gradient magnitude of an edge.
fn thresholds(magnitude: &Raster) -> Raster {
    let [columns, rows] =
        [magnitude.width, magnitude.height].map(|side| side.div_ceil(BLOCK));
    let peaks = Raster::from_fn(columns, rows, |column, row| {
        let pixel = |index: usize| {
            magnitude.at(column * BLOCK + index % BLOCK, row * BLOCK + index / BLOCK)
        };
        (0..BLOCK * BLOCK).map(pixel).fold(0.0, f32::max)
    });
    let floor =
        (SHARE_OF_WHOLE * quantile(peaks.values.iter().copied(), 0.98)).max(FAINTEST);
    let nearby = peaks.highest_within(1);
    Raster::from_fn(columns, rows, |x, y| {
        (SHARE_OF_NEARBY * nearby.at(x, y)).max(floor)
    })
}
