//! Reads a picture whose corners the user has given.

use std::f64::consts::TAU;

use rustfft::num_complex::Complex;

use super::CORNERS_HINT;
use super::cells::CellShades;
use super::extent::MOST_SQUARES;
use super::lattice::{Lattice, LocatedEdge, subsampled};
use super::matrix::{Homography, Point, distance};
use super::pyramid::{Pyramid, PyramidLevel};
use super::reading::{LEAST_AGREEMENT, Reading, SMALLEST_PITCH};
use super::ruling::Ruling;
use super::samples::CellSamples;
use super::seeds::MOST_STRETCH;
use crate::base::control::Control;
use crate::base::fault::{Fault, Result, bail};
use crate::base::sorting::Order;

/// Corners may come in any order: they are put clockwise from the one nearest the top
/// left, unless they run clockwise already, which lets the user say which way is up.
pub fn checked_corners(mut corners: [Point; 4], size: [u32; 2]) -> Result<[Point; 4]> {
    let is_outside = |corner: &Point| {
        (0..2).any(|axis| !(-1.0..=f64::from(size[axis]) + 1.0).contains(&corner[axis]))
    };
    if let Some(item) = corners.iter().position(is_outside) {
        let [width, height] = size;
        bail!(OutOfRange, "this corner is outside the image, which is {width} pixels \
            wide and {height} high";
            hint: "{CORNERS_HINT}"; in_field("corners"); in_item(item));
    }

    if !is_clockwise(&corners) {
        let middle = [0, 1]
            .map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / 4.0);
        let angle = |corner: &Point| (corner[1] - middle[1]).atan2(corner[0] - middle[0]);
        corners.order_by(|a, b| angle(a).total_cmp(&angle(b)));
    }
    if !is_clockwise(&corners) {
        return Err(nothing_enclosed().in_field("corners"));
    }
    Ok(corners)
}

/// Whether the outline makes a clear right turn at every corner.
fn is_clockwise(corners: &[Point; 4]) -> bool {
    // The cross product of two sides of 4 pixels at a right angle.
    const LEAST_TURN: f64 = 16.0;
    (0..4).all(|index| {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(index + step) % 4]);
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > LEAST_TURN
    })
}

fn nothing_enclosed() -> Fault {
    Fault::value("these corners do not enclose a picture", CORNERS_HINT)
}

/// Reads the picture within the corners. `None` if its edges suggest no number of
/// squares.
pub fn within_corners(
    pyramid: &Pyramid,
    corners: [Point; 4],
    squares: Option<usize>,
    control: &Control,
) -> Result<Option<Reading>> {
    let unit_square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let to_unit_square = Homography::through(
        corners,
        unit_square.map(|corner| corner.map(|at| 1000.0 * at)),
    );
    let outline = Quadrilateral {
        corners,
        to_unit_square: to_unit_square.ok_or_else(nothing_enclosed)?.scaled(0.001),
    };

    if let Some(side) = squares {
        if outline.pitch([side; 2]) < SMALLEST_PITCH {
            bail!(BadImage, "the image has too few pixels for {side} squares to a side";
                hint: "check `squares`, or use a larger scan");
        }
        return Ok(Some(outline.read([side; 2], pyramid)));
    }

    let mut readings = Vec::new();
    for counts in outline.likely_counts(pyramid, control)? {
        control.check()?;
        readings.push(outline.read(counts, pyramid).coarsest());
    }
    Ok(Reading::best_of(readings))
}

struct Quadrilateral {
    corners: [Point; 4],
    /// Maps pixels of the image to shares of the picture's width and height.
    to_unit_square: Homography,
}

impl Quadrilateral {
    /// The width and the height, in pixels.
    fn sides(&self) -> [f64; 2] {
        let [a, b, c, d] = self.corners;
        [
            distance(a, b) + distance(d, c),
            distance(a, d) + distance(b, c),
        ]
        .map(|both| both / 2.0)
    }

    fn pitch(&self, [columns, rows]: [usize; 2]) -> f64 {
        let [width, height] = self.sides();
        f64::min(width / columns as f64, height / rows as f64)
    }

    fn read(&self, counts: [usize; 2], pyramid: &Pyramid) -> Reading {
        let pitch = self.pitch(counts);
        let far = counts.map(|count| count as f64);
        let level = pyramid.for_pitch(pitch);
        let stated = Lattice::flat(self.to_unit_square.stretched(far), pitch, level);

        // Corners that were picked by hand are a little off, so the fit to the edges is
        // preferred, as long as it moves no corner by most of a square.
        let mut fitted = stated.clone();
        for _ in 0..2 {
            fitted.refit(&level.edges, [[0.0; 2], far]);
        }
        let is_near = |&corner: &Point| {
            distance(fitted.cell_at(corner), stated.cell_at(corner)) < 0.75
        };
        let lattice = if self.corners.iter().all(is_near) {
            &fitted
        } else {
            &stated
        };

        let extent = counts.map(|count| 0..count as i64);
        let is_ruled = Ruling::of(lattice, pyramid, pitch, &extent).is_some();
        let cells =
            CellShades::read(CellSamples::of(lattice, pyramid, pitch, &extent, is_ruled));
        Reading {
            repeats: true,
            ..Reading::of(lattice, &cells, &extent, pyramid)
        }
    }

    /// Numbers of columns and rows that the edges keep to, and whose squares are nearly
    /// square.
    fn likely_counts(
        &self,
        pyramid: &Pyramid,
        control: &Control,
    ) -> Result<Vec<[usize; 2]>> {
        const MOST_TRIED: usize = 5;

        let [columns, rows] = [
            self.spectrum(0, pyramid, control)?,
            self.spectrum(1, pyramid, control)?,
        ];
        let [width, height] = self.sides();
        let mut scored = Vec::new();
        for (across, &first) in columns.iter().enumerate().skip(1) {
            for (down, &second) in rows.iter().enumerate().skip(1) {
                let stretch = width * down as f64 / (height * across as f64);
                if !(1.0 / MOST_STRETCH..MOST_STRETCH).contains(&stretch) {
                    continue;
                }
                // Stripes have edges in one direction only, and then the stretch decides.
                let agreement = first.into_iter().chain(second).fold(1.0, f64::min);
                let score = agreement - 0.2 * stretch.ln().abs()
                    + if across == down { 0.05 } else { 0.0 };
                if agreement > LEAST_AGREEMENT && (first.is_some() || second.is_some()) {
                    scored.push((score, [across, down]));
                }
            }
        }
        scored.order_by(|a, b| b.0.total_cmp(&a.0));
        scored.truncate(MOST_TRIED);
        Ok(scored.into_iter().map(|(_, counts)| counts).collect())
    }

    /// For each number of lines along an axis, how well the edges keep to them, from 0 to
    /// 1. `None` where there are no edges to tell.
    fn spectrum(
        &self,
        axis: usize,
        pyramid: &Pyramid,
        control: &Control,
    ) -> Result<Vec<Option<f64>>> {
        let side = self.sides()[axis];
        let most = ((side / SMALLEST_PITCH) as usize).min(MOST_SQUARES as usize);
        let mut spectrum = vec![Some(0.0); most + 1];
        let mut profile = (f64::NAN, Vec::new());
        for (count, agreement) in spectrum.iter_mut().enumerate().skip(1) {
            control.check()?;
            let level = pyramid.for_pitch(side / count as f64);
            if level.scale != profile.0 {
                profile = (level.scale, self.places_of_edges(axis, level));
            }
            let turned = profile
                .1
                .iter()
                .map(|&share| Complex::cis(TAU * share * count as f64));
            let sum: Complex<f64> = turned.sum();
            *agreement =
                (profile.1.len() >= 8).then(|| sum.norm() / profile.1.len() as f64);
        }
        Ok(spectrum)
    }

    /// The positions, from 0 to 1 along an axis, of the inner edges that lie across it.
    fn places_of_edges(&self, axis: usize, level: &PyramidLevel) -> Vec<f64> {
        const MOST_EDGES: usize = 4000;

        let lattice = Lattice::flat(self.to_unit_square, self.sides()[axis], level);
        let rim = 2.0 * level.scale / self.sides()[axis];
        let is_inside = |edge: &LocatedEdge| {
            edge.cell.iter().all(|share| (rim..1.0 - rim).contains(share))
        };
        let located = lattice.locate_all(level).filter(is_inside);
        let across = located.filter(|edge| edge.axis == axis && edge.is_aligned);
        let shares: Vec<f64> = across.map(|edge| edge.cell[axis]).collect();
        subsampled(&shares, MOST_EDGES)
    }
}
