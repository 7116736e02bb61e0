//! Finds the lines that are ruled between the white squares of a crossword or a chart.
//!
//! They show that a plain white row belongs to the grid, and that the lattice is right.

use super::extent::{Extent, MOST_SQUARES};
use super::lattice::Lattice;
use super::pyramid::{Pyramid, PyramidLevel};
use super::raster::quantile;

type Cell = [i64; 2];

/// A rule is darker than the paper on both its sides by at least this share.
const FAINTEST_RULE: f32 = 0.05;
/// In a ruled grid, at least this share of the borders between white squares has a rule.
const SHARE_RULED: f32 = 0.85;
/// The most and the fewest borders that are looked at, to tell whether a grid is ruled.
const MOST_TRIED: i64 = 300;
const FEWEST_TRIED: usize = 6;
/// This many black lines may lie between the pattern and a further white one.
const MOST_BLACK_LINES: i64 = 3;

pub struct Ruling<'a> {
    lattice: &'a Lattice,
    level: &'a PyramidLevel,
    /// A lighter tone than this is paper.
    darkest_paper: f32,
    /// A border has a rule if it is darker by this share.
    least_depth: f32,
}

impl<'a> Ruling<'a> {
    /// `None` unless the pattern is ruled. `pitch` is the side of a square, in pixels.
    pub fn of(
        lattice: &'a Lattice,
        pyramid: &'a Pyramid,
        pitch: f64,
        pattern: &Extent,
    ) -> Option<Self> {
        // A pattern that is mostly black shows its rules only in the white lines round it.
        let with_ring = pattern.clone().map(|range| range.start - 1..range.end + 1);
        [pattern, &with_ring]
            .into_iter()
            .find_map(|area| Self::within(lattice, pyramid, pitch, area))
    }

    fn within(
        lattice: &'a Lattice,
        pyramid: &'a Pyramid,
        pitch: f64,
        pattern: &Extent,
    ) -> Option<Self> {
        let level = pyramid.for_pitch(pitch / 3.0);
        let [columns, rows] = pattern.clone().map(|range| range.end - range.start);
        let step = ((columns * rows / MOST_TRIED) | 1) as usize;
        let cell = |index: i64| {
            [
                pattern[0].start + index % columns,
                pattern[1].start + index / columns,
            ]
        };
        let tried: Vec<Cell> = (0..columns * rows).step_by(step).map(cell).collect();

        let mut ruling = Self {
            lattice,
            level,
            darkest_paper: 0.0,
            least_depth: FAINTEST_RULE,
        };
        let tones: Vec<f32> = tried.iter().map(|&cell| ruling.tone(cell)).collect();
        let [ink, paper] =
            [0.01, 0.95].map(|share| quantile(tones.iter().copied(), share));
        ruling.darkest_paper = (ink.min(paper / 3.0) + paper) / 2.0;

        let mut usual_depth = f32::MAX;
        for axis in 0..2 {
            let is_between_whites = |&&cell: &&Cell| {
                let next = beside(cell, axis, 1);
                next[axis] < pattern[axis].end
                    && ruling.is_white(cell)
                    && ruling.is_white(next)
            };
            let borders = tried.iter().filter(is_between_whites);
            let depths: Vec<f32> =
                borders.map(|&cell| ruling.depth(cell, axis, 1, true)).collect();
            let least = quantile(depths.iter().copied(), f64::from(1.0 - SHARE_RULED));
            let median = quantile(depths.iter().copied(), 0.5);
            if depths.len() < FEWEST_TRIED || least < FAINTEST_RULE.max(median / 4.0) {
                return None;
            }
            usual_depth = usual_depth.min(median);
        }
        ruling.least_depth = FAINTEST_RULE.max(usual_depth / 3.0);
        Some(ruling)
    }

    /// The pattern with the ruled lines round it, and without any unruled ones.
    pub fn extent(&self, pattern: &Extent) -> Extent {
        let mut extent = pattern.clone();
        for axis in [0, 1, 0, 1] {
            while extent[axis].end - extent[axis].start > 1
                && self.is_outside(&extent, axis, extent[axis].start)
            {
                extent[axis].start += 1;
            }
            while extent[axis].end - extent[axis].start > 1
                && self.is_outside(&extent, axis, extent[axis].end - 1)
            {
                extent[axis].end -= 1;
            }
        }
        for axis in [0, 1, 0, 1] {
            while let Some(line) = self.next_line(&extent, axis, extent[axis].start, -1) {
                extent[axis].start = line;
            }
            while let Some(line) = self.next_line(&extent, axis, extent[axis].end - 1, 1)
            {
                extent[axis].end = line + 1;
            }
        }
        extent
    }

    /// The white cells of a column (axis 0) or a row. `None` if it leaves the image.
    fn whites_on(&self, extent: &Extent, axis: usize, line: i64) -> Option<Vec<Cell>> {
        let cells = extent[1 - axis].clone().map(|along| {
            if axis == 0 {
                [line, along]
            } else {
                [along, line]
            }
        });
        let is_seen = |cell: Cell| self.level.tones.contains(self.place(cell, [0.0; 2]));
        cells
            .clone()
            .all(is_seen)
            .then(|| cells.filter(|&cell| self.is_white(cell)).collect())
    }

    /// For each border between two white cells of a line, whether it has a rule.
    fn cross_rules(&self, whites: &[Cell], axis: usize) -> Vec<bool> {
        let pairs = whites
            .windows(2)
            .filter(|pair| beside(pair[0], 1 - axis, 1) == pair[1]);
        pairs
            .map(|pair| self.depth(pair[0], 1 - axis, 1, true) >= self.least_depth)
            .collect()
    }

    /// Whether a line of the pattern is no part of the grid, as a caption is not.
    fn is_outside(&self, extent: &Extent, axis: usize, line: i64) -> bool {
        let Some(whites) = self.whites_on(extent, axis, line) else {
            return true;
        };
        let rules = self.cross_rules(&whites, axis);
        rules.len() >= 2
            && 2 * rules.iter().filter(|&&has_rule| has_rule).count() < rules.len()
    }

    /// The next line with white cells after `last`, if rules enclose those.
    fn next_line(
        &self,
        extent: &Extent,
        axis: usize,
        last: i64,
        way: i64,
    ) -> Option<i64> {
        if extent[axis].end - extent[axis].start >= MOST_SQUARES {
            return None;
        }
        for line in (1..=MOST_BLACK_LINES + 1).map(|step| last + way * step) {
            let whites = self.whites_on(extent, axis, line)?;
            if whites.is_empty() {
                continue;
            }
            let is_closed =
                |&cell: &Cell| self.depth(cell, axis, way, false) >= self.least_depth;
            // The lattice is least exact at the ends of a line, so one test of four may fail.
            let holds = |tests: Vec<bool>| {
                let failed = tests.iter().filter(|&&it| !it).count();
                failed as f32 <= (1.0 - SHARE_RULED) * tests.len() as f32
                    || (failed == 1 && tests.len() >= 4)
            };
            let is_ruled = holds(self.cross_rules(&whites, axis))
                && holds(whites.iter().map(is_closed).collect());
            return is_ruled.then_some(line);
        }
        None
    }

    /// The place in the level that lies `offset` squares from the middle of a cell.
    fn place(&self, cell: Cell, offset: [f64; 2]) -> [f64; 2] {
        let place = self
            .lattice
            .place_of([0, 1].map(|axis| cell[axis] as f64 + 0.5 + offset[axis]));
        place.map(|at| at / self.level.scale)
    }

    /// The tone of a cell, whatever letter it holds.
    fn tone(&self, cell: Cell) -> f32 {
        let offsets = [-0.3, 0.0, 0.3]
            .into_iter()
            .flat_map(|down| [-0.3, 0.0, 0.3].map(|right| [right, down]));
        quantile(
            offsets.map(|offset| self.level.tones.sample(self.place(cell, offset))),
            0.8,
        )
    }

    fn is_white(&self, cell: Cell) -> bool {
        self.tone(cell) > self.darkest_paper
    }

    /// How much darker than its paper a cell's border is, as a share, on the side that `way`
    /// points to. With `is_between` it must be so against the paper beyond too; otherwise
    /// the edge of the image serves as a rule.
    fn depth(&self, cell: Cell, axis: usize, way: i64, is_between: bool) -> f32 {
        const STEPS: i32 = 8;
        const REACH: f64 = 0.32;

        let depth_at = |along: f64| {
            let offset = |across: f64| {
                if axis == 0 {
                    [across, along]
                } else {
                    [along, across]
                }
            };
            let [from, to] = [-REACH, REACH]
                .map(|by| self.place(cell, offset(way as f64 * (0.5 + by))));
            let tone = |step: i32| {
                let share = f64::from(step + STEPS) / f64::from(2 * STEPS);
                self.level
                    .tones
                    .sample([0, 1].map(|it| from[it] + share * (to[it] - from[it])))
            };
            let darkest = (-STEPS / 2..=STEPS / 2).map(tone).fold(1.0, f32::min);
            let [before, beyond] = [-1, 1]
                .map(|side| (2..=STEPS).map(|it| tone(side * it)).fold(0.0, f32::max));
            match is_between {
                true => 1.0 - darkest / before.min(beyond).max(0.01),
                false if !self.level.tones.contains(to) => 1.0,
                false => 1.0 - darkest / before.max(0.01),
            }
        };
        // A rule runs all along the border, and a stroke of a letter does not.
        [-0.28, 0.0, 0.28].map(depth_at).into_iter().fold(1.0, f32::min)
    }
}

fn beside(mut cell: Cell, axis: usize, way: i64) -> Cell {
    cell[axis] += way;
    cell
}
