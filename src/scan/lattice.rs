//! Finds the lattice on which a picture's edges lie.

use std::f64::consts::TAU;

use super::matrix::{Fit, Homography, Point};
use super::raster::Raster;
use super::{CORNERS_HINT, refusal};
use crate::fault::{Fault, Result};

/// Where the page crosses from light to dark: on upright edges, and on level ones.
pub struct Edges([Vec<Point>; 2]);

/// The points of each axis are thinned to about this many, which bounds the work.
const MOST_POINTS: usize = 12_000;
/// Five degrees. A page that is tilted further needs its corners given.
const MOST_TILT: f64 = 5.0 * TAU / 360.0;
/// In pixels. Smaller squares cannot be told from noise.
const SMALLEST_PITCH: f64 = 2.5;

pub fn no_grid() -> Fault {
    let message = "no grid of black and white squares was found in this image";
    refusal(
        message,
        format!("if it was taken at an angle, {CORNERS_HINT}"),
    )
}

/// Where the tone passes 0.5 between a pixel and its neighbour one step on, if it does.
#[inline]
fn crossing(page: &Raster, [x, y]: [usize; 2], [dx, dy]: [usize; 2]) -> Option<Point> {
    let here = page.at(x, y);
    let next = page.at(x + dx, y + dy);
    if (here < 0.5) == (next < 0.5) {
        return None;
    }

    // An edge that runs the other way, or round a corner, says nothing of this axis.
    let sideways = |x: usize, y: usize| {
        page.at(x + dy, y + dx) - page.at(x.saturating_sub(dy), y.saturating_sub(dx))
    };
    let sideways_change = (sideways(x, y) + sideways(x + dx, y + dy)).abs();
    (sideways_change < 2.0 * (next - here).abs()).then(|| {
        let share = f64::from((0.5 - here) / (next - here));
        [
            x as f64 + 0.5 + share * dx as f64,
            y as f64 + 0.5 + share * dy as f64,
        ]
    })
}

/// About `MOST_POINTS` of the points. The golden ratio picks them evenly, without falling
/// in step with the picture.
fn thinned(points: Vec<Point>) -> Vec<Point> {
    let share = MOST_POINTS as f64 / points.len() as f64;
    (0..)
        .zip(points)
        .filter(|&(index, _)| (f64::from(index) * 0.618_033_988_75).fract() < share)
        .map(|(_, point)| point)
        .collect()
}

/// A point's distance along one axis of a tilted page.
fn along([x, y]: Point, axis: usize, (sin, cos): (f64, f64)) -> f64 {
    if axis == 0 {
        x * cos + y * sin
    } else {
        y * cos - x * sin
    }
}

impl Edges {
    pub fn of(page: &Raster) -> Result<Self> {
        let mut points = [Vec::new(), Vec::new()];
        for y in 0..page.height {
            for x in 0..page.width {
                for (axis, step) in [[1, 0], [0, 1]].into_iter().enumerate() {
                    if let Some(point) = crossing(page, [x, y], step) {
                        points[axis].push(point);
                    }
                }
            }
        }

        if points.iter().all(|points| points.len() < 8) {
            return Err(no_grid());
        }
        Ok(Self(points.map(thinned)))
    }

    pub fn within(self, low: f64, high: f64) -> Self {
        Self(self.0.map(|points| {
            points
                .into_iter()
                .filter(|point| point.iter().all(|at| (low..=high).contains(at)))
                .collect()
        }))
    }

    /// The largest coordinate of any point.
    fn reach(&self) -> f64 {
        self.0
            .iter()
            .flatten()
            .flatten()
            .fold(1.0, |reach, &at| at.max(reach))
    }

    /// How many edge points lie at each distance along an axis, in bins of `1 / fineness`
    /// pixel.
    fn profile(&self, axis: usize, tilt: f64, fineness: f64, reach: f64) -> Vec<f64> {
        let mut bins = vec![0.0; (1.4 * reach * fineness) as usize + 4];
        let turn = tilt.sin_cos();
        for &point in &self.0[axis] {
            let at = (along(point, axis, turn) + 0.2 * reach) * fineness;
            bins[at as usize] += 1.0 - at.fract();
            bins[at as usize + 1] += at.fract();
        }
        bins
    }

    /// The angle at which the edges line up best.
    pub fn tilt(&self) -> f64 {
        let reach = self.reach();
        let sharpness = |tilt: f64| {
            (0..2)
                .flat_map(|axis| self.profile(axis, tilt, 0.7, reach))
                .map(|count| count * count)
                .sum::<f64>()
        };

        // A coarse sweep, and then a fine one round its best angle.
        let mut best = 0.0;
        for (step, steps) in [(MOST_TILT / 50.0, 50), (MOST_TILT / 500.0, 10)] {
            best = (-steps..=steps)
                .map(|index| best + step * f64::from(index))
                .map(|tilt| (sharpness(tilt), tilt))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(best, |(_, tilt)| tilt);
        }
        best
    }

    /// A function from a frequency, in lines per pixel, to how well the edges keep to
    /// such lines, from 0 to 1. It is the profile's Fourier amplitude on the weaker axis.
    fn agreement(&self, tilt: f64) -> impl Fn(f64) -> f64 {
        const FINENESS: f64 = 4.0;
        let profiles =
            [0, 1].map(|axis| self.profile(axis, tilt, FINENESS, self.reach()));
        move |frequency| {
            let (sin, cos) = (TAU * frequency / FINENESS).sin_cos();
            let strength = |bins: &Vec<f64>| {
                let [real, imaginary] = bins.iter().fold([0.0, 0.0], |[x, y], count| {
                    [x * cos - y * sin + count, x * sin + y * cos]
                });
                real.hypot(imaginary) / bins.iter().sum::<f64>()
            };
            // An axis without edges, as in stripes, gives NaN, which `min` passes over.
            profiles.iter().map(strength).fold(1.0, f64::min)
        }
    }

    /// Likely sizes of a square in pixels, largest first.
    pub fn pitches(&self, tilt: f64, page: &Raster) -> Vec<f64> {
        let step = 0.2 / page.width.max(page.height) as f64;
        let spread = |axis: usize| {
            let places = self.0[axis].iter().map(|point| point[axis]);
            places.clone().fold(0.0, f64::max) - places.fold(f64::MAX, f64::min)
        };
        let first = (0.9 / spread(0).max(spread(1)).max(4.0) / step) as usize;
        let frequencies: Vec<f64> = (first..(1.0 / SMALLEST_PITCH / step) as usize)
            .map(|index| index as f64 * step)
            .collect();
        let agreement = self.agreement(tilt);
        // Any thin line is nearly a row of tiny squares, so those must fit closely.
        let is_credible =
            |&frequency: &f64| frequency < 0.25 || agreement(frequency) > 0.8;
        peaks(&frequencies, &agreement)
            .into_iter()
            .filter(is_credible)
            .map(f64::recip)
            .collect()
    }

    /// Likely numbers of squares along a side of so many pixels, fewest first.
    pub fn counts(&self, side: f64) -> Vec<usize> {
        let agreement = self.agreement(self.tilt());
        let counts: Vec<f64> = (8..(8.0 * side / SMALLEST_PITCH) as u32)
            .map(|eighths| f64::from(eighths) / 8.0)
            .collect();
        peaks(&counts, |count| agreement(count / side))
            .into_iter()
            .map(|count| count.round() as usize)
            .collect()
    }

    /// A first map from the page to cells.
    pub fn lattice(tilt: f64, pitch: f64) -> Homography {
        let (sin, cos) = tilt.sin_cos();
        Homography([[cos, sin, 0.0], [-sin, cos, 0.0], [0.0, 0.0, 1.0]])
            .scaled(1.0 / pitch)
    }

    /// Shifts a map by less than half a cell, to put the edges on whole numbers.
    fn aligned(&self, to_cells: Homography) -> Homography {
        let phase = |axis: usize| {
            let turns = self.0[axis]
                .iter()
                .map(|&point| (TAU * to_cells.apply(point)[axis]).sin_cos());
            let (sin, cos) =
                turns.fold((0.0, 0.0), |sum, (sin, cos)| (sum.0 + sin, sum.1 + cos));
            -f64::atan2(sin, cos) / TAU
        };
        to_cells.then(&Homography::shift([phase(0), phase(1)]))
    }

    /// Improves a map by least squares on the edges that are near its lines.
    pub fn fitted(&self, first: Homography) -> Result<Homography> {
        let mut to_cells = self.aligned(first);
        for tolerance in [0.4, 0.3, 0.25, 0.2] {
            to_cells = self.refitted(to_cells, tolerance)?;
        }
        Ok(to_cells)
    }

    /// One round of fitting, to the edges within `tolerance` of a cell from their lines.
    fn refitted(&self, to_cells: Homography, tolerance: f64) -> Result<Homography> {
        let cells = || {
            (0..2).flat_map(|axis| {
                self.0[axis].iter().map(move |&point| (axis, to_cells.apply(point)))
            })
        };
        // The fit wants its points centred, and of a size near 1.
        let total = cells().count().max(1) as f64;
        let middle = [0, 1].map(|axis| {
            (cells().map(|(_, cell)| cell[axis]).sum::<f64>() / total).round()
        });
        let size = cells()
            .map(|(axis, cell)| (cell[axis] - middle[axis]).abs())
            .fold(1.0, f64::max);

        let mut fit = Fit::new(1e-4 * total);
        let mut near = 0.0;
        for (axis, cell) in cells() {
            let line = cell[axis].round();
            if (cell[axis] - line).abs() < tolerance {
                let point = [0, 1].map(|each| (cell[each] - middle[each]) / size);
                fit.add(point, axis, (line - middle[axis]) / size);
                near += 1.0;
            }
        }
        if near <= 0.55 * total {
            return Err(no_grid());
        }

        let correction = fit.solve().ok_or_else(no_grid)?;
        let centred = to_cells
            .then(&Homography::shift(middle.map(|at| -at)))
            .scaled(1.0 / size);
        Ok(centred
            .then(&correction)
            .scaled(size)
            .then(&Homography::shift(middle)))
    }
}

/// The first few arguments at which a function has a peak that is high, and near its
/// highest.
fn peaks(arguments: &[f64], function: impl Fn(f64) -> f64) -> Vec<f64> {
    let values: Vec<f64> = arguments.iter().map(|&argument| function(argument)).collect();
    let floor = values.iter().fold(0.25, |floor, value| f64::max(floor, 0.62 * value));
    let is_peak = |&index: &usize| {
        let around = &values[index.saturating_sub(1)..(index + 2).min(values.len())];
        values[index] >= floor && around.iter().all(|&other| other <= values[index])
    };
    (0..values.len())
        .filter(is_peak)
        .map(|index| arguments[index])
        .take(8)
        .collect()
}
