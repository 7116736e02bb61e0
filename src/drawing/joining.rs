//! Joins subpaths whose ends meet, so that a plotter lifts its pen less often.

use std::borrow::Cow;

use kurbo::{BezPath, CubicBez, ParamCurve, PathSeg, Point, QuadBez, Vec2};

use super::curves::heading;

/// Where very many ends meet, each is compared with only this many of the others.
const MOST_COMPARED: usize = 8;

/// A subpath of a tile, and where that tile's top left corner lies.
pub struct PlacedSubpath<'a> {
    pub segments: Cow<'a, [PathSeg]>,
    pub corner: Vec2,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathKind {
    /// A subpath may be run either way, and a line goes on as straight as it can.
    Strokes,
    /// A subpath keeps its direction, and an outline turns right where it can. So islands
    /// that touch at a corner stay apart.
    Outlines,
}

/// End 2n is the start of subpath n, and end 2n + 1 its finish.
type End = usize;

struct Ends<'a> {
    subpaths: &'a [PlacedSubpath<'a>],
    kind: PathKind,
}

impl Ends<'_> {
    /// The segments of a subpath, from this end of it.
    fn segments_from(&self, end: End) -> impl Iterator<Item = PathSeg> {
        let PlacedSubpath { segments, corner } = &self.subpaths[end / 2];
        (0..segments.len()).map(move |index| {
            let segment = if is_start(end) {
                segments[index]
            } else {
                segments[segments.len() - 1 - index].reverse()
            };
            moved(segment, *corner)
        })
    }

    fn place(&self, end: End) -> Point {
        let PlacedSubpath { segments, corner } = &self.subpaths[end / 2];
        let own = if is_start(end) {
            segments[0].start()
        } else {
            segments[segments.len() - 1].end()
        };
        own + *corner
    }

    fn heading(&self, end: End) -> Vec2 {
        self.segments_from(end).next().map_or(Vec2::ZERO, heading)
    }

    /// Scores the join of two ends that meet: higher is better, and `None` is impossible.
    fn fit(&self, a: End, b: End) -> Option<f64> {
        let [arrival, departure] = if is_start(a) { [b, a] } else { [a, b] };
        let before = -self.heading(arrival);
        let after = self.heading(departure);
        // The turn runs from 0 for straight on to 2 for right back.
        let turn = 1.0 - before.dot(after);
        match self.kind {
            PathKind::Strokes => Some(-turn),
            PathKind::Outlines if is_start(a) == is_start(b) => None,
            PathKind::Outlines => Some(turn.copysign(before.cross(after))),
        }
    }

    /// For each end, the one that it is joined to.
    fn partners(&self) -> Vec<Option<End>> {
        // A place is packed into one number, which sorts much faster than two.
        let located = |end| {
            let Point { x, y } = self.place(end);
            (
                i128::from(y as i64) << 64 | i128::from(x as i64 as u64),
                end,
            )
        };
        let mut by_place: Vec<_> = (0..2 * self.subpaths.len()).map(located).collect();
        by_place.sort_unstable();

        let mut partners = vec![None; by_place.len()];
        let mut pairs = Vec::new();
        for meeting in by_place.chunk_by(|a, b| a.0 == b.0) {
            // Nearly always only two ends meet, and there is nothing to choose.
            if let [(_, a), (_, b)] = *meeting
                && (self.kind == PathKind::Strokes || is_start(a) != is_start(b))
            {
                (partners[a], partners[b]) = (Some(b), Some(a));
                continue;
            }
            for (index, &(_, a)) in meeting.iter().enumerate() {
                let fits = |&(_, b): &(_, End)| Some((self.fit(a, b)?, [a, b]));
                pairs.extend(
                    meeting[index + 1..].iter().filter_map(fits).take(MOST_COMPARED),
                );
            }
            pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
            for (_, [a, b]) in pairs.drain(..) {
                if partners[a].is_none() && partners[b].is_none() {
                    partners[a] = Some(b);
                    partners[b] = Some(a);
                }
            }
            pair_the_rest(meeting.iter().map(|&(_, end)| end), &mut partners);
        }
        partners
    }
}

/// An outline must close, so ends that were never compared are joined all the same.
fn pair_the_rest(ends: impl Iterator<Item = End>, partners: &mut [Option<End>]) {
    let loose = ends.filter(|&end| partners[end].is_none());
    let (starts, finishes): (Vec<End>, Vec<End>) = loose.partition(|&end| is_start(end));
    for (a, b) in starts.into_iter().zip(finishes) {
        partners[a] = Some(b);
        partners[b] = Some(a);
    }
}

fn moved(segment: PathSeg, by: Vec2) -> PathSeg {
    match segment {
        PathSeg::Line(line) => (line + by).into(),
        PathSeg::Quad(QuadBez { p0, p1, p2 }) => {
            QuadBez::new(p0 + by, p1 + by, p2 + by).into()
        }
        PathSeg::Cubic(CubicBez { p0, p1, p2, p3 }) => {
            CubicBez::new(p0 + by, p1 + by, p2 + by, p3 + by).into()
        }
    }
}

fn is_start(end: End) -> bool {
    end.is_multiple_of(2)
}

fn other_end(end: End) -> End {
    end ^ 1
}

/// One path, with a line for each chain of subpaths.
pub fn joined(subpaths: Vec<PlacedSubpath>, kind: PathKind) -> BezPath {
    let ends = Ends { subpaths: &subpaths, kind };
    let partners = ends.partners();

    // Open lines are followed from a loose end. Whatever is left after them is a loop.
    let loose_ends = (0..partners.len()).filter(|&end| partners[end].is_none());
    let starts = (0..partners.len()).step_by(2);
    let mut is_drawn = vec![false; subpaths.len()];
    let mut path =
        BezPath::with_capacity(subpaths.iter().map(|it| it.segments.len()).sum());
    for first in loose_ends.chain(starts) {
        if is_drawn[first / 2] {
            continue;
        }
        path.move_to(ends.place(first));
        let mut last_line = None;
        let mut next = Some(first);
        while let Some(end) = next.filter(|end| !is_drawn[end / 2]) {
            is_drawn[end / 2] = true;
            for segment in ends.segments_from(end) {
                push_segment(&mut path, segment, &mut last_line);
            }
            next = partners[other_end(end)];
        }
        if next.is_some() {
            path.close_path();
        }
    }
    path
}

/// Adds a segment, and merges it with the last if both are straight and collinear.
/// `last_line` is the direction of the last segment, if that was straight.
fn push_segment(path: &mut BezPath, segment: PathSeg, last_line: &mut Option<Vec2>) {
    let direction = match segment {
        PathSeg::Line(line) => Some(line.p1 - line.p0),
        _ => None,
    };
    if let (Some(before), Some(after)) = (*last_line, direction)
        && before.cross(after) == 0.0
        && before.dot(after) > 0.0
    {
        path.pop();
    }
    path.push(segment.as_path_el());
    *last_line = direction;
}
