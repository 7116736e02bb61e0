//! Draws a puzzle's rules on a flat grid: the borders of regions, and cages.

use std::io;
use std::ops::Range;

use kurbo::BezPath;

use super::lettering::{CELL, Lettering, THIN_RULE};
use crate::base::colour::Colour;
use crate::render::Cage;
use crate::render::paths::lines;
use crate::render::point::{ACROSS, DOWN, Point};
use crate::render::scene::{Anchor, Pen, TextStyle};

/// How far a cage's outline lies inside its cells.
const CAGE_INSET: f64 = 4.0;
/// About the length of a dash, and of a gap.
const DASH: f64 = 2.6;
/// The font size of a cage's total.
const TOTAL_SIZE: f64 = 10.5;
/// The gap that a total cuts in the outline: its height, and its margin on the right.
const TOTAL_HEIGHT: f64 = 9.0;
const TOTAL_GAP: f64 = 1.5;

/// The maximal runs in `0..length` on which `holds` is true.
fn runs(length: usize, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for place in (0..length).filter(|&place| holds(place)) {
        match runs.last_mut() {
            Some(run) if run.end == place => run.end += 1,
            _ => runs.push(place..place + 1),
        }
    }
    runs
}

/// The pair with `along` on this axis, and `beside` on the other.
fn on_axis<T>(axis: usize, along: T, beside: T) -> [T; 2] {
    if axis == ACROSS {
        [along, beside]
    } else {
        [beside, along]
    }
}

/// The lines between those neighbours whose regions are `parted`. Beyond the grid there
/// is no region.
pub fn borders(
    regions: &[Option<i64>],
    [rows, columns]: [usize; 2],
    overshoot: f64,
    parted: fn(Option<i64>, Option<i64>) -> bool,
) -> BezPath {
    let mut ends = Vec::new();
    for axis in [ACROSS, DOWN] {
        let [length, breadth] = on_axis(axis, columns, rows);
        let region = |along, beside| {
            let [column, row] = on_axis(axis, along, beside);
            (beside < breadth).then(|| regions[row * columns + column]).flatten()
        };
        for rule in 0..=breadth {
            for run in runs(length, |along| {
                parted(region(along, rule.wrapping_sub(1)), region(along, rule))
            }) {
                let from = run.start as f64 * CELL - overshoot;
                let to = run.end as f64 * CELL + overshoot;
                ends.push(
                    [from, to].map(|along| on_axis(axis, along, rule as f64 * CELL)),
                );
            }
        }
    }
    lines(ends)
}

pub fn paint_cage(
    pen: &mut Pen,
    cage: &Cage,
    columns: usize,
    ink: Colour,
    lettering: &Lettering,
) -> io::Result<()> {
    let first = cage.cells[0];
    let corner =
        [first % columns, first / columns].map(|it| it as f64 * CELL + CAGE_INSET);
    let size = TOTAL_SIZE.min(0.7 * CELL / lettering.width(cage.total.clone()));
    let room = [
        size * lettering.width(cage.total.clone()) + TOTAL_GAP,
        TOTAL_HEIGHT,
    ];

    let mut dashes = Vec::new();
    for (axis, [mut from, to]) in outline(&cage.cells, columns) {
        // The total stands in a gap at the first corner.
        if from == corner && !cage.total.is_empty() {
            from[axis] += room[axis];
        }
        dashes.extend(dashed(from, to));
    }
    pen.stroke(lines(dashes), THIN_RULE, ink)?;

    let place = [corner[ACROSS] - 0.5, corner[DOWN] + TOTAL_HEIGHT / 3.0];
    let style = TextStyle { size, anchor: Anchor::Left, colour: ink };
    lettering.write(pen, cage.total.clone(), place, style)
}

/// The straight sides of a cage, each with the axis along which it runs.
fn outline(cells: &[usize], columns: usize) -> Vec<(usize, [Point; 2])> {
    let width = columns as isize;
    let holds = |[column, row]: [isize; 2]| {
        let cell = usize::try_from(row * width + column).ok();
        (0..width).contains(&column)
            && cell.is_some_and(|cell| cells.binary_search(&cell).is_ok())
    };

    let mut sides = Vec::new();
    for (axis, outwards) in [(ACROSS, -1), (ACROSS, 1), (DOWN, -1), (DOWN, 1)] {
        let is_inside = |along: isize, beside: isize| holds(on_axis(axis, along, beside));
        for &cell in cells {
            let [start, beside] =
                on_axis(axis, cell as isize % width, cell as isize / width);
            let is_on_edge =
                |along| is_inside(along, beside) && !is_inside(along, beside + outwards);
            if !is_on_edge(start) || is_on_edge(start - 1) {
                continue;
            }
            let end = (start..).find(|&along| !is_on_edge(along)).unwrap_or(start);

            // A side stops short of an outer corner, and goes past an inner one.
            let inset = |next: isize| {
                if is_inside(next, beside) {
                    -CAGE_INSET
                } else {
                    CAGE_INSET
                }
            };
            let from = start as f64 * CELL + inset(start - 1);
            let to = end as f64 * CELL - inset(end);
            let level = match outwards {
                ..0 => beside as f64 * CELL + CAGE_INSET,
                _ => (beside + 1) as f64 * CELL - CAGE_INSET,
            };
            sides.push((axis, [from, to].map(|along| on_axis(axis, along, level))));
        }
    }
    sides
}

/// Dashes and gaps of one length, with a dash at each end so that corners are closed.
fn dashed(from: Point, to: Point) -> impl Iterator<Item = [Point; 2]> {
    let length = to[ACROSS] - from[ACROSS] + to[DOWN] - from[DOWN];
    let gaps = (length / DASH / 2.0) as usize;
    let at = move |step: usize| {
        let share = step as f64 / (2 * gaps + 1) as f64;
        [ACROSS, DOWN].map(|axis| from[axis] + share * (to[axis] - from[axis]))
    };
    (0..=gaps).map(move |dash| [at(2 * dash), at(2 * dash + 1)])
}
