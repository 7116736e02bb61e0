//! Finds the points where an image turns from dark to light.

use super::matrix::Point;
use super::raster::{Raster, quantile};

/// In pixels. An edge is judged against the strongest within about two such blocks.
const BLOCK: usize = 8;
const SHARE_OF_NEARBY: f32 = 0.3;
/// Against the strong edges of the whole image, so that bare paper has none.
const SHARE_OF_WHOLE: f32 = 0.2;
/// A change of tone over two pixels. Anything fainter is grain.
const FAINTEST: f32 = 0.03;

#[derive(Clone, Copy)]
pub struct Edge {
    pub place: Point,
    /// Towards the lighter side, with a length of 1.
    pub normal: Point,
}

/// About one for each pixel along an edge. Their places are multiplied by `scale`.
pub fn edges_of(tones: &Raster, scale: f64) -> Vec<Edge> {
    let soft = tones.softened();
    let slope = |x: usize, y: usize| {
        let across = soft.at(x + 1, y) - soft.at(x.saturating_sub(1), y);
        [across, soft.at(x, y + 1) - soft.at(x, y.saturating_sub(1))]
    };
    let steepness = Raster::from_fn(soft.width, soft.height, |x, y| {
        let [across, down] = slope(x, y);
        (across * across + down * down).sqrt()
    });
    let least = thresholds(&steepness);

    let mut edges = Vec::new();
    for y in 1..soft.height.saturating_sub(1) {
        for x in 1..soft.width.saturating_sub(1) {
            let here = steepness.at(x, y);
            if here < least.at(x / BLOCK, y / BLOCK) {
                continue;
            }
            let [across, down] = slope(x, y);
            let [dx, dy] = if across.abs() > down.abs() {
                [1, 0]
            } else {
                [0, 1]
            };
            let before = steepness.at(x - dx, y - dy);
            let after = steepness.at(x + dx, y + dy);
            if here <= before || here < after {
                continue;
            }

            // The top of a parabola through the three.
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

/// For each block, the least steepness of an edge.
fn thresholds(steepness: &Raster) -> Raster {
    let [columns, rows] =
        [steepness.width, steepness.height].map(|side| side.div_ceil(BLOCK));
    let peaks = Raster::from_fn(columns, rows, |column, row| {
        let pixel = |index: usize| {
            steepness.at(column * BLOCK + index % BLOCK, row * BLOCK + index / BLOCK)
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
