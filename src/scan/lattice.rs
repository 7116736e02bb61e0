//! The lattice on which a picture's edges lie, and how it is grown from a seed.
//!
//! An *edge* is one point on a border between dark and light. A *seed* is a small patch
//! whose edges lie on evenly spaced lines. A *place* is a point in the image's pixels,
//! and a *cell* is a point in the lattice's squares, which may be fractional.
//!
//! A lattice is a homography, plus a gentle warp for what perspective cannot explain.
//! Each round of growth takes in the edges a little further out, gives each the nearest
//! line, and fits both parts again. So no line is ever predicted from far away.

use std::f64::consts::TAU;

use super::edges::Edge;
use super::matrix::{Homography, HomographyFit, Point, distance, dot, length};
use super::pyramid::PyramidLevel;
use super::raster::{Raster, WeightedSamples};
use super::seeds::LatticeSeed;
use crate::base::control::Control;
use crate::base::fault::Result;

/// This many rows or columns of one colour, side by side, may still lie inside a picture.
pub const WIDEST_BAND: i64 = 16;
/// A fit uses at most about this many edges, which bounds the work.
const MOST_EDGES: usize = 20_000;
/// The warp has one value for each block of the image. A block's side is this many
/// squares, or more if the image would otherwise be over `MOST_BLOCKS` blocks long.
const BLOCK: f64 = 1.25;
const MOST_BLOCKS: f64 = 96.0;
/// In each round the lattice's radius grows by `STEP` squares, or by `STEP_SHARE` of
/// itself if that is more.
const STEP: f64 = 1.5;
const STEP_SHARE: f64 = 0.08;
/// In squares. An edge further than this from its line has no weight in a fit.
const TOLERANCE: f64 = 0.36;
/// In squares. An edge within this is on its line.
const ON_LINE: f64 = 0.22;
/// The cosine of the angle by which an edge may be off the way that its line faces.
const LEAST_ALIGNMENT: f64 = 0.88;
/// In squares. Ink that spreads or shrinks moves every edge by up to this.
const MOST_INK_SPREAD: f64 = 0.18;

/// A map from pixels to cells, `[column, row]`. A square's corners are whole numbers.
#[derive(Clone)]
pub struct Lattice {
    to_cells: Homography,
    /// For each axis and each block, the shift in squares that is added to `to_cells`.
    warp: [Raster; 2],
    /// The side of a block, in pixels.
    block: f64,
    /// For each axis, how far edges are moved towards the light side, in squares.
    ink_spread: [f64; 2],
}

/// An edge, as a lattice sees it.
#[derive(Clone, Copy)]
pub struct LocatedEdge {
    pub place: Point,
    pub cell: Point,
    /// The axis whose coordinate changes across the edge.
    pub axis: usize,
    /// The signed distance from the nearest line in squares, less the ink's spread.
    pub offset: f64,
    /// 1 if the light side is that of the higher coordinate, and else -1.
    polarity: f64,
    /// Whether the edge runs nearly parallel to its line.
    pub is_aligned: bool,
}

impl LocatedEdge {
    pub fn is_on_line(&self) -> bool {
        self.is_aligned && self.offset.abs() < ON_LINE
    }

    /// The coordinate of the nearest line along `axis`, which is a whole number.
    pub fn line(&self) -> f64 {
        (self.cell[self.axis] - self.offset).round()
    }

    /// How well the edge keeps to the lattice: 1 on a line, and -1 halfway between two.
    pub fn agreement(&self) -> f64 {
        (TAU * self.offset).cos()
    }

    /// Tukey's biweight, which falls from 1 on the line to 0 at `TOLERANCE`.
    fn weight(&self) -> f64 {
        let nearness = (1.0 - (self.offset / TOLERANCE).powi(2)).max(0.0);
        if self.is_aligned {
            nearness * nearness
        } else {
            0.0
        }
    }
}

impl Lattice {
    /// A lattice without a warp. `pitch` is the side of a square, in pixels.
    pub fn flat(to_cells: Homography, pitch: f64, level: &PyramidLevel) -> Self {
        let size =
            [level.tones.width, level.tones.height].map(|side| side as f64 * level.scale);
        let block = (BLOCK * pitch).max(size[0].max(size[1]) / MOST_BLOCKS);
        let [columns, rows] = size.map(|side| (side / block) as usize + 1);
        let none = Raster::filled(columns, rows, 0.0);
        Self {
            to_cells,
            warp: [none.clone(), none],
            block,
            ink_spread: [0.0; 2],
        }
    }

    pub fn grown(
        seed: &LatticeSeed,
        level: &PyramidLevel,
        control: &Control,
    ) -> Result<Self> {
        // A wave is the seed's lines for one axis. It gives that axis's coordinate.
        let matrix_row = |axis: usize| {
            let wave = seed.waves[axis];
            let [x, y] = wave.frequency;
            [x, y, wave.phase - dot(wave.frequency, seed.centre)]
        };
        let first = Homography([matrix_row(0), matrix_row(1), [0.0, 0.0, 1.0]]);
        let mut lattice = Self::flat(first, seed.pitch(), level);

        let mut edges = subsampled(&level.edges, MOST_EDGES);
        let from_seed = |edge: &Edge| distance(edge.place, seed.centre);
        edges.sort_by_cached_key(|edge| from_seed(edge).to_bits());

        let mut reach_in_pixels = 0.7 * seed.radius;
        let mut taken = 0;
        // Growth stops once no edge has been on a line for `WIDEST_BAND` squares.
        let mut confirmed_reach = reach_in_pixels;
        while taken < edges.len()
            && reach_in_pixels - confirmed_reach < WIDEST_BAND as f64 * seed.pitch()
        {
            control.check()?;
            let within = edges.partition_point(|edge| from_seed(edge) <= reach_in_pixels);
            let new = &edges[taken..within];
            if !new.is_empty() {
                if new.iter().any(|edge| lattice.locate(edge).is_on_line()) {
                    confirmed_reach = reach_in_pixels;
                }
                lattice.fit(&edges[..within], seed.centre);
            }
            taken = within;
            reach_in_pixels += (STEP * seed.pitch()).max(STEP_SHARE * reach_in_pixels);
        }
        Ok(lattice)
    }

    /// Fits again to only the edges in a rectangle of cells, which leaves out any frame.
    pub fn refit(&mut self, edges: &[Edge], [low, high]: [Point; 2]) {
        const ROUNDS: usize = 3;
        let is_inside = |edge: &&Edge| {
            let cell = self.cell_at(edge.place);
            (0..2).all(|axis| (low[axis] - 0.2..high[axis] + 0.2).contains(&cell[axis]))
        };
        let inside: Vec<Edge> = edges.iter().filter(is_inside).copied().collect();
        let inside = subsampled(&inside, MOST_EDGES);
        let middle = self.place_of([0, 1].map(|axis| (low[axis] + high[axis]) / 2.0));
        for _ in 0..ROUNDS {
            self.fit(&inside, middle);
        }
    }

    fn warp_at(&self, place: Point) -> Point {
        let in_blocks = place.map(|at| at / self.block);
        [0, 1].map(|axis| f64::from(self.warp[axis].sample(in_blocks)))
    }

    pub fn cell_at(&self, place: Point) -> Point {
        let [flat, warp] = [self.to_cells.apply(place), self.warp_at(place)];
        [0, 1].map(|axis| flat[axis] + warp[axis])
    }

    pub fn place_of(&self, cell: Point) -> Point {
        let to_image = self.to_cells.inverse();
        let mut place = to_image.apply(cell);
        // Fixed-point iteration inverts the warp, and converges fast as the warp is
        // gentle.
        for _ in 0..3 {
            let warp = self.warp_at(place);
            place = to_image.apply([0, 1].map(|axis| cell[axis] - warp[axis]));
        }
        place
    }

    /// The width and the height of the square at a cell, in pixels.
    pub fn pitches_at(&self, [column, row]: Point) -> [f64; 2] {
        let to_image = self.to_cells.inverse();
        let corner = to_image.apply([column, row]);
        [[column + 1.0, row], [column, row + 1.0]]
            .map(|next| distance(corner, to_image.apply(next)))
    }

    /// The same lattice counted from `origin`, with `merged` of the present squares to
    /// each new one.
    pub fn reindexed(&self, origin: Point, merged: [f64; 2]) -> Self {
        let shifted = self.to_cells.then(&Homography::shift(origin.map(|at| -at)));
        let warp = [0, 1].map(|axis| {
            let mut warp = self.warp[axis].clone();
            for value in &mut warp.values {
                *value /= merged[axis] as f32;
            }
            warp
        });
        Self {
            to_cells: shifted.stretched(merged.map(f64::recip)),
            warp,
            block: self.block,
            ink_spread: [0, 1].map(|axis| self.ink_spread[axis] / merged[axis]),
        }
    }

    pub fn locate(&self, edge: &Edge) -> LocatedEdge {
        let cell = self.cell_at(edge.place);
        // For each axis, this is the cosine between it and the edge's normal.
        let facing = self
            .to_cells
            .jacobian(edge.place)
            .map(|gradient| dot(edge.normal, gradient) / length(gradient));
        let axis = usize::from(facing[1].abs() > facing[0].abs());
        let polarity = facing[axis].signum();
        let across = cell[axis] - polarity * self.ink_spread[axis];
        LocatedEdge {
            place: edge.place,
            cell,
            axis,
            offset: across - across.round(),
            polarity,
            is_aligned: facing[axis].abs() > LEAST_ALIGNMENT,
        }
    }

    pub fn locate_all(&self, level: &PyramidLevel) -> impl Iterator<Item = LocatedEdge> {
        level.edges.iter().map(|edge| self.locate(edge))
    }

    /// One round of reweighted least squares. `home` is a place inside the picture.
    fn fit(&mut self, edges: &[Edge], home: Point) {
        // The map divides by `depth`, which is 0 at the horizon. So edges whose depth is
        // far from that of `home` are left out.
        let is_near = |edge: &&Edge| {
            (0.4..2.5)
                .contains(&(self.to_cells.depth(edge.place) / self.to_cells.depth(home)))
        };
        let located: Vec<LocatedEdge> =
            edges.iter().filter(is_near).map(|edge| self.locate(edge)).collect();
        let weights = self.weights(&located);
        let total: f64 = weights.iter().sum();
        if total < 4.0 {
            return;
        }

        // Where the lattice should put each edge.
        let target =
            |edge: &LocatedEdge| edge.line() + edge.polarity * self.ink_spread[edge.axis];
        let targets: Vec<f64> = located.iter().map(target).collect();
        self.fit_ink_spread(&located, &weights);
        self.fit_homography(&located, &weights, &targets, home);
        self.fit_warp(&located, &weights, &targets);
    }

    /// An edge counts for more if those round it are on their lines too. In lettering or
    /// in the grain of a frame they are not.
    fn weights(&self, located: &[LocatedEdge]) -> Vec<f64> {
        let Raster { width, height, .. } = self.warp[0];
        let mut agreeing = WeightedSamples::new(width, height);
        for edge in located.iter().filter(|edge| edge.is_aligned) {
            let [x, y] = self.block_of(edge.place);
            agreeing.add(x, y, f32::from(edge.is_on_line()), 1.0);
        }
        // Trust is the share of edges on their lines, within about one block.
        let trust = agreeing.means(1, 0.01, &Raster::filled(width, height, 0.0));
        let weight = |edge: &LocatedEdge| {
            let [x, y] = self.block_of(edge.place);
            edge.weight() * f64::from(trust.at(x, y)).powi(3)
        };
        located.iter().map(weight).collect()
    }

    fn block_of(&self, place: Point) -> [usize; 2] {
        place.map(|at| (at / self.block) as usize)
    }

    /// A misplaced lattice shifts all edges alike, but spreading ink shifts the two
    /// polarities opposite ways. So half the gap between their offsets is further spread.
    fn fit_ink_spread(&mut self, located: &[LocatedEdge], weights: &[f64]) {
        for axis in 0..2 {
            let mean_offset = |polarity: f64| {
                // The total starts at 1, so that with few edges the mean is near 0.
                let [mut sum, mut total] = [0.0, 1.0];
                for (edge, weight) in located.iter().zip(weights) {
                    if (edge.axis, edge.polarity) == (axis, polarity) {
                        sum += weight * edge.offset;
                        total += weight;
                    }
                }
                sum / total
            };
            let ink_spread =
                self.ink_spread[axis] + (mean_offset(1.0) - mean_offset(-1.0)) / 2.0;
            self.ink_spread[axis] = ink_spread.clamp(-MOST_INK_SPREAD, MOST_INK_SPREAD);
        }
    }

    fn fit_homography(
        &mut self,
        located: &[LocatedEdge],
        weights: &[f64],
        targets: &[f64],
        home: Point,
    ) {
        // The fit wants its points centred, and of a size near 1.
        let middle = self.to_cells.apply(home);
        let total: f64 = weights.iter().sum();
        let squared = |(edge, weight): (&LocatedEdge, &f64)| {
            weight * distance(edge.cell, middle).powi(2)
        };
        let rms_radius = (located.iter().zip(weights).map(squared).sum::<f64>() / total)
            .sqrt()
            .max(1.0);
        let centred = self
            .to_cells
            .then(&Homography::shift(middle.map(|at| -at)))
            .scaled(1.0 / rms_radius);

        // The ridge keeps the correction small where the edges say little about it.
        let mut fit = HomographyFit::new(2e-3 * total);
        for ((edge, &weight), target) in located.iter().zip(weights).zip(targets) {
            if weight > 0.0 {
                let wanted = (target - middle[edge.axis]) / rms_radius;
                fit.add(centred.apply(edge.place), edge.axis, wanted, weight);
            }
        }
        if let Some(correction) = fit.solve() {
            self.to_cells = centred
                .then(&correction)
                .scaled(rms_radius)
                .then(&Homography::shift(middle));
        }
    }

    /// Sets the warp to the homography's residuals, averaged over about one block. Where
    /// edges are few, it falls back on a broader average, and then on 0.
    fn fit_warp(&mut self, located: &[LocatedEdge], weights: &[f64], targets: &[f64]) {
        let Raster { width, height, .. } = self.warp[0];
        for axis in 0..2 {
            let mut residuals = WeightedSamples::new(width, height);
            for ((edge, &weight), target) in located.iter().zip(weights).zip(targets) {
                if edge.axis == axis && weight > 0.0 {
                    let [x, y] = self.block_of(edge.place);
                    let error = target - self.to_cells.apply(edge.place)[axis];
                    residuals.add(x, y, error as f32, weight as f32);
                }
            }
            let broad = residuals.means(3, 0.03, &Raster::filled(width, height, 0.0));
            self.warp[axis] = residuals.means(1, 0.25, &broad);
        }
    }
}

/// Keeps about `most` of the edges. The golden ratio gives a low-discrepancy sequence,
/// which picks evenly without falling in step with the picture.
pub fn subsampled<T: Copy>(edges: &[T], most: usize) -> Vec<T> {
    let share = most as f64 / edges.len() as f64;
    let is_kept = |index: usize| (index as f64 * 0.618_033_988_75).fract() < share;
    (0..edges.len())
        .filter(|&index| is_kept(index))
        .map(|index| edges[index])
        .collect()
}
