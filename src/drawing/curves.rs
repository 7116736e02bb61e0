//! Paths on the grid of whole steps, and their curves as short straight sides.
//!
//! Cutting works in whole steps, so that points which meet are exactly equal.

use kurbo::{Affine, BezPath, CubicBez, Line, ParamCurve, PathEl, PathSeg, Point, Vec2};

use super::arcs::TrueSegment;

/// The number of steps in a unit.
pub const SIDE: f64 = 100_000.0;
/// Points and edges that are no more steps apart than this are one.
pub const TOLERANCE: f64 = 10.0;
/// How many steps the sides of a flattened curve may stray from it. It is within the
/// tolerance, so that two flattenings of one curve become one.
const FLATNESS: f64 = 9.0;
/// A curve that would need more sides is so large that it hides a greater error.
const MOST_SIDES: usize = 128;

/// A mitre reaches at most this many half widths from its corner, as in SVG.
pub const MITRE_LIMIT: f64 = 4.0;

/// Segments that follow each other. There is at least one.
pub type Subpath = Vec<PathSeg>;

/// Places a path that is in units, and rounds it to whole steps.
pub fn in_steps(place: Affine, path: &BezPath) -> BezPath {
    let onto_steps = Affine::scale(SIDE) * place;
    // Adding zero turns -0 into 0.
    let at = |point: Point| (onto_steps * point).round() + Vec2::ZERO;
    let placed = |element| match element {
        PathEl::MoveTo(to) => PathEl::MoveTo(at(to)),
        PathEl::LineTo(to) => PathEl::LineTo(at(to)),
        PathEl::QuadTo(control, to) => PathEl::QuadTo(at(control), at(to)),
        PathEl::CurveTo(first, second, to) => {
            PathEl::CurveTo(at(first), at(second), at(to))
        }
        PathEl::ClosePath => PathEl::ClosePath,
    };
    path.iter().map(placed).collect()
}

pub fn in_units(path: BezPath) -> BezPath {
    Affine::scale(1.0 / SIDE) * path
}

/// The elements of each subpath.
pub fn split(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

/// Splits a path into its subpaths, and drops the segments that are only a point.
pub fn subpaths(path: &BezPath) -> Vec<Subpath> {
    let subpath = |line: &[PathEl]| -> Subpath {
        let segments = kurbo::segments(line.iter().copied());
        segments.filter(|&segment| heading(segment) != Vec2::ZERO).collect()
    };
    split(path)
        .map(subpath)
        .filter(|subpath| !subpath.is_empty())
        .collect()
}

/// The direction in which a segment sets out, with a length of 1; or zero for a point.
pub fn heading(segment: PathSeg) -> Vec2 {
    let curve = segment.to_cubic();
    let mut ways = [curve.p1, curve.p2, curve.p3]
        .into_iter()
        .map(|point| point - curve.p0);
    ways.find(|&way| way != Vec2::ZERO)
        .map_or(Vec2::ZERO, |way| way / way.length())
}

/// A segment as a polyline: each corner with its time, from 0 to 1. The times are evenly
/// spaced, so a curve has the same corners whichever way it runs.
pub fn flattened(segment: PathSeg) -> impl Iterator<Item = (f64, Point)> {
    let sides = match segment {
        PathSeg::Line(_) => 1,
        _ => sides_for(segment.to_cubic()),
    };
    let segment = TrueSegment::from(segment);
    (0..=sides).map(move |corner| {
        let time = corner as f64 / sides as f64;
        (time, segment.at(time))
    })
}

/// A path with straight sides in the place of its curves. Winding numbers are taken on
/// this, as kurbo's are wrong beside a cubic that is nearly a quadratic.
pub fn polygon(path: &BezPath) -> BezPath {
    let mut polygon = BezPath::new();
    kurbo::flatten(path, 1.0, |element| polygon.push(element));
    polygon
}

/// Wang's formula, rounded up to a multiple of four so that rounding seldom changes it.
fn sides_for(CubicBez { p0, p1, p2, p3 }: CubicBez) -> usize {
    let bend = ((p2 - p1) - (p1 - p0)).length().max(((p3 - p2) - (p2 - p1)).length());
    let needed = (0.75 * bend / FLATNESS).sqrt().min(MOST_SIDES as f64);
    (needed.ceil() as usize).max(1).next_multiple_of(4)
}

/// The sides of a flattened segment, each with the times of its ends.
pub fn sides(segment: PathSeg) -> impl Iterator<Item = (Line, [f64; 2])> {
    let mut corners = flattened(segment);
    let mut last = corners.next().unwrap_or_default();
    corners.map(move |(end, to)| {
        let (start, from) = std::mem::replace(&mut last, (end, to));
        (Line::new(from, to), [start, end])
    })
}

/// The same segment between other ends, which lie close to its own.
pub fn with_ends(segment: PathSeg, [from, to]: [Point; 2]) -> PathSeg {
    match segment {
        PathSeg::Line(_) => PathSeg::Line(Line::new(from, to)),
        _ if [segment.start(), segment.end()] == [from, to] => segment,
        _ => {
            let CubicBez { p1, p2, .. } = segment.to_cubic();
            PathSeg::Cubic(CubicBez::new(from, p1.round(), p2.round(), to))
        }
    }
}

/// Where a point lies beside a line: its share of the way along, and its distance.
pub fn beside(line: Line, point: Point) -> (f64, f64) {
    let (way, offset) = (line.p1 - line.p0, point - line.p0);
    (
        offset.dot(way) / way.hypot2(),
        way.cross(offset).abs() / way.length(),
    )
}

/// The distance from a point to the nearest point of a line's stretch.
pub fn distance(line: Line, point: Point) -> f64 {
    let (share, _) = beside(line, point);
    // A line that is only a point gives NaN, and `max` makes that 0.
    (point - line.eval(f64::max(share, 0.0).min(1.0))).length()
}

/// The share of the way along `line` at which `other` crosses it, if it does.
pub fn crossing(line: Line, other: Line) -> Option<f64> {
    let (way, other_way) = (line.p1 - line.p0, other.p1 - other.p0);
    let offset = other.p0 - line.p0;
    let shares = [other_way, way].map(|it| offset.cross(it) / way.cross(other_way));
    shares
        .iter()
        .all(|share| (0.0..=1.0).contains(share))
        .then_some(shares[0])
}

/// The distance between the stretches of two lines.
pub fn gap(a: Line, b: Line) -> f64 {
    if crossing(a, b).is_some() {
        return 0.0;
    }
    let of_ends = [(a, b.p0), (a, b.p1), (b, a.p0), (b, a.p1)];
    of_ends
        .map(|(line, end)| distance(line, end))
        .into_iter()
        .fold(f64::INFINITY, f64::min)
}

/// A segment's chord, and how far from that the segment may stray.
pub fn corridor(segment: PathSeg) -> (Line, f64) {
    let chord = Line::new(segment.start(), segment.end());
    let cubic = segment.to_cubic();
    (
        chord,
        distance(chord, cubic.p1).max(distance(chord, cubic.p2)) + TOLERANCE,
    )
}
