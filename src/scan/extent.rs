//! Finds the rectangle of a lattice in which there is a pattern.
//!
//! Along a row of a picture, black and white alternate, and do so on the lattice's lines.
//! Along a frame, a mount or a gutter nothing changes, and along lettering the changes
//! keep to no lines. So a rectangle is grown from the seed, line by line.

use std::ops::Range;

use super::lattice::{LocatedEdge, WIDEST_BAND};
use super::matrix::Point;

/// No picture is read as more squares than this along a side.
pub const MOST_SQUARES: i64 = 3000;

/// A line needs this share of the changes that the lines inside have. Beyond a band of
/// plain lines it needs more, since that is where captions and paper edges are.
const SHARE_BESIDE: f32 = 0.12;
const SHARE_BEYOND: f32 = 0.3;
/// Likewise, a line's `Changes::fit` must be this share of that of the lines inside.
const FIT_BESIDE: f32 = 0.65;
const FIT_BEYOND: f32 = 0.85;
/// Only the middle of a square's side is counted, away from the rounded corners.
const MIDDLE: Range<f64> = 0.2..0.8;

/// A rectangle of a lattice: its columns, and its rows.
pub type Extent = [Range<i64>; 2];

pub fn corners_of(extent: &Extent) -> [Point; 2] {
    let [columns, rows] = extent;
    [[columns.start, rows.start], [columns.end, rows.end]]
        .map(|corner| corner.map(|at| at as f64))
}

/// The cell of the lattice at a row and a column of the extent.
pub fn cell_in([columns, rows]: &Extent, row: usize, column: usize) -> [i64; 2] {
    [columns.start + column as i64, rows.start + row as i64]
}

/// The edges that cross a line, counted in sides of squares.
#[derive(Clone, Copy, Default)]
struct Changes {
    on_lattice: f32,
    all: f32,
}

impl Changes {
    fn fit(self) -> f32 {
        self.on_lattice / self.all.max(1e-6)
    }
}

/// For each column and each row, the changes along it, as prefix sums.
pub struct ChangeSums {
    whole: Extent,
    /// Indexed by the axis that numbers the lines, by line, and by the place along it.
    totals: [Vec<Vec<Changes>>; 2],
}

impl ChangeSums {
    /// `home` is a cell in the picture, and a side of a square has `per_side` edges.
    pub fn new(edges: &[LocatedEdge], home: Point, per_side: f64) -> Self {
        let whole = [0, 1].map(|axis| {
            let home = home[axis] as i64;
            let cells = edges
                .iter()
                .filter(|edge| edge.is_on_line())
                .map(|edge| edge.cell[axis] as i64);
            let cells = cells
                .filter(|cell| cell.abs_diff(home) < MOST_SQUARES as u64)
                .chain([home]);
            let low = cells.clone().min().unwrap_or(home);
            low - 3..cells.max().unwrap_or(home) + 4
        });
        let length = |axis: usize| (whole[axis].end - whole[axis].start) as usize;
        let mut totals = [0, 1].map(|axis| {
            vec![vec![Changes::default(); length(1 - axis) + 1]; length(axis)]
        });

        let amount = (1.0 / (per_side * (MIDDLE.end - MIDDLE.start))) as f32;
        for edge in edges {
            // An edge between two columns is a change along a row.
            let axis = 1 - edge.axis;
            let [line, along] = [edge.cell[axis].floor() as i64, edge.line() as i64];
            let is_inside =
                whole[axis].contains(&line) && whole[edge.axis].contains(&along);
            if is_inside && MIDDLE.contains(&(edge.cell[axis] - line as f64)) {
                let line = &mut totals[axis][(line - whole[axis].start) as usize];
                let changes = &mut line[(along - whole[edge.axis].start) as usize + 1];
                changes.all += amount;
                changes.on_lattice += if edge.is_on_line() { amount } else { 0.0 };
            }
        }

        for line in totals.iter_mut().flatten() {
            for index in 1..line.len() {
                line[index].on_lattice += line[index - 1].on_lattice;
                line[index].all += line[index - 1].all;
            }
        }
        Self { whole, totals }
    }

    /// The changes along a line, between those of its squares that lie in the extent.
    fn changes(&self, axis: usize, line: i64, extent: &Extent) -> Changes {
        if !self.whole[axis].contains(&line) {
            return Changes::default();
        }
        let totals = &self.totals[axis][(line - self.whole[axis].start) as usize];
        let before = |along: i64| {
            totals[(along - self.whole[1 - axis].start).clamp(0, totals.len() as i64 - 1)
                as usize]
        };
        let span = &extent[1 - axis];
        let [first, last] =
            [before(span.start + 1), before(span.end.max(span.start + 1))];
        Changes {
            on_lattice: last.on_lattice - first.on_lattice,
            all: last.all - first.all,
        }
    }

    /// The mean changes of the extent's lines, leaving out the plain lines.
    fn usual(&self, axis: usize, extent: &Extent) -> Changes {
        let lines = extent[axis].clone().map(|line| self.changes(axis, line, extent));
        let mut sum = Changes::default();
        let mut count: f32 = 0.0;
        for changes in lines.filter(|changes| changes.on_lattice > 0.5) {
            sum.on_lattice += changes.on_lattice;
            sum.all += changes.all;
            count += 1.0;
        }
        Changes {
            on_lattice: sum.on_lattice / count.max(1.0),
            all: sum.all / count.max(1.0),
        }
    }

    /// Grows the pattern's rectangle. `None` if none starts within `reach` of `home`.
    pub fn extent(&self, home: Point, reach: f64) -> Option<Extent> {
        let mut extent = self.busiest_block(home, reach)?;
        loop {
            // The narrowest band is crossed first, so the lines that judge a wide one
            // are as long as they can be.
            let steps = [0, 1].map(|axis| self.next_lines(axis, &extent));
            let Some(&shortest) = steps.iter().flatten().flatten().min() else {
                break;
            };
            for (range, [back, on]) in extent.iter_mut().zip(steps) {
                range.start -= back.filter(|&step| step == shortest).unwrap_or(0);
                range.end += on.filter(|&step| step == shortest).unwrap_or(0);
            }
        }
        self.trimmed(extent)
    }

    fn busiest_block(&self, home: Point, reach: f64) -> Option<Extent> {
        const SIDE: i64 = 4;
        let starts = |axis: usize| {
            (home[axis] - reach) as i64 - SIDE / 2
                ..=(home[axis] + reach) as i64 - SIDE / 2
        };
        let blocks =
            starts(0).flat_map(|x| starts(1).map(move |y| [x..x + SIDE, y..y + SIDE]));
        let score = |block: &Extent| {
            let along = |axis: usize| -> f32 {
                let lines =
                    block[axis].clone().map(|line| self.changes(axis, line, block));
                lines.map(|changes| 2.0 * changes.on_lattice - changes.all).sum()
            };
            along(0).min(along(1))
        };
        let scored = blocks.map(|block| (score(&block), block));
        let (best, block) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (best > 0.5).then_some(block)
    }

    /// How far it is to the next line of the pattern, before the extent and after it.
    fn next_lines(&self, axis: usize, extent: &Extent) -> [Option<i64>; 2] {
        let usual = self.usual(axis, extent);
        let range = &extent[axis];
        [(range.start, -1), (range.end - 1, 1)].map(|(last, way)| {
            (1..=WIDEST_BAND + 1).find(|step| {
                belongs(
                    self.changes(axis, last + way * step, extent),
                    usual,
                    *step == 1,
                )
            })
        })
    }

    /// Drops the outer lines that passed only while the rectangle was still small.
    fn trimmed(&self, mut extent: Extent) -> Option<Extent> {
        loop {
            let before = extent.clone();
            for axis in 0..2 {
                let usual = self.usual(axis, &extent);
                let is_patterned =
                    |&line: &i64| belongs(self.changes(axis, line, &extent), usual, true);
                let mut lines = extent[axis].clone().filter(is_patterned);
                let first = lines.next()?;
                extent[axis] = first..lines.next_back().unwrap_or(first) + 1;
            }
            if extent == before {
                return Some(extent);
            }
        }
    }
}

fn belongs(line: Changes, usual: Changes, is_beside: bool) -> bool {
    let (least, fit) = if is_beside {
        ((SHARE_BESIDE * usual.on_lattice).max(0.5), FIT_BESIDE)
    } else {
        let at_least = (0.75 * usual.on_lattice).clamp(0.5, 1.5);
        ((SHARE_BEYOND * usual.on_lattice).max(at_least), FIT_BEYOND)
    };
    line.on_lattice >= least && line.fit() >= fit * usual.fit()
}
