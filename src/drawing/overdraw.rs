//! Drops the stretches of lines that would be drawn twice.

use kurbo::{Line, ParamCurve, ParamCurveDeriv, ParamCurveNearest, PathSeg, Point, Rect};
use rustc_hash::FxHashSet;

use super::arcs::TrueSegment;
use super::box_tree::BoxTree;
use super::curves::{TOLERANCE, beside, corridor, distance, heading};
use super::lines::Stroke;
use super::part::Ink;
use super::vertices::{Vertex, Vertices};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::CUT_SIDES;

/// Curves may be one where the sine of the angle between them is less than this.
const PARALLEL: f64 = 0.01;

/// Keeps each stretch only in the topmost of the strokes that have it and one width. The
/// strokes' ends must be among the `vertices`.
pub fn drawn_once(
    strokes: Vec<Stroke>,
    vertices: &mut Vertices,
    control: &Control,
) -> Result<Vec<Stroke>> {
    let cuts = ends_of_overlaps(&strokes, vertices, control)?;
    let mut strokes = cut_at(strokes, &cuts, vertices, control)?;
    let mut inner_points = Vertices::default();
    let mut drawn = FxHashSet::default();
    strokes.reverse();
    strokes.retain(|stroke| {
        let shape = shape_of(stroke.segment, vertices, &mut inner_points);
        let key_for = |ink: Option<Ink>| (shape, stroke.width.key(), ink);
        // A translucent line leaves other colours to show through.
        let own_ink = Some(stroke.ink).filter(|ink| ink.is_translucent());
        !drawn.contains(&key_for(None)) && drawn.insert(key_for(own_ink))
    });
    strokes.reverse();
    Ok(strokes)
}

/// Equal for segments that agree, whichever way they run: each end, and for a curve the
/// point a third of the way from it.
fn shape_of(
    segment: PathSeg,
    ends: &mut Vertices,
    inner_points: &mut Vertices,
) -> [(Vertex, Option<Vertex>); 2] {
    let mut shape = [segment, segment.reverse()].map(|from_end| {
        let is_curved = !matches!(segment, PathSeg::Line(_));
        (
            ends.snap(from_end.start()),
            is_curved.then(|| inner_points.snap(at_a_third(from_end))),
        )
    });
    shape.sort_unstable();
    shape
}

/// Where a curve is a third of the way along its chord, by bisection. Its time would not
/// do, as two cubics on one circle need not keep the same pace.
fn at_a_third(segment: PathSeg) -> Point {
    let chord = Line::new(segment.start(), segment.end());
    let curve = TrueSegment::from(segment);
    if chord.p0 == chord.p1 {
        return curve.at(1.0 / 3.0);
    }
    let (mut time, mut step) = (0.5, 0.25);
    for _ in 0..24 {
        let offset = curve.at(time) - chord.p0;
        let is_short =
            3.0 * offset.dot(chord.p1 - chord.p0) < chord.p0.distance_squared(chord.p1);
        time += if is_short { step } else { -step };
        step /= 2.0;
    }
    curve.at(time)
}

/// The points at which one stroke ends, and another goes on in the same direction.
fn ends_of_overlaps(
    strokes: &[Stroke],
    vertices: &mut Vertices,
    control: &Control,
) -> Result<Vec<Point>> {
    // A segment that is drawn a thousand times is entered once.
    let mut seen = FxHashSet::default();
    let is_new = |segment: &PathSeg| {
        seen.insert([0.0, 0.5, 1.0].map(|time| {
            let Point { x, y } = segment.eval(time);
            [x as i64, y as i64]
        }))
    };
    let segments: Vec<PathSeg> =
        strokes.iter().map(|it| it.segment).filter(is_new).collect();
    let tree =
        BoxTree::of_lines(&segments.iter().copied().map(corridor).collect::<Vec<_>>());
    let mut ends: Vec<_> = segments
        .iter()
        .flat_map(|it| [it.start(), it.end()])
        .map(|end| vertices.snap(end))
        .collect();
    ends.sort_unstable();
    ends.dedup();

    let mut near = Vec::new();
    let mut cuts = Vec::new();
    for end in ends.into_iter().map(|end| vertices.at(end)) {
        control.check()?;
        tree.overlapping(Rect::from_points(end, end), &mut near);
        let near = || near.iter().map(|&index| segments[index]);
        let leaving = || {
            near()
                .flat_map(|it| [it, it.reverse()])
                .filter(|it| it.start() == end)
        };
        let mut passing = near().filter_map(|it| Some((it, time_on(it, end)?)));
        if passing.any(|(other, time)| leaving().any(|own| runs_along(own, other, time)))
        {
            cuts.push(end);
        }
    }
    Ok(cuts)
}

/// Cuts the strokes at the points that lie on them.
fn cut_at(
    strokes: Vec<Stroke>,
    cuts: &[Point],
    vertices: &mut Vertices,
    control: &Control,
) -> Result<Vec<Stroke>> {
    if cuts.is_empty() {
        return Ok(strokes);
    }
    let tree = BoxTree::new(cuts.iter().map(|&cut| Rect::from_points(cut, cut)).zip(0..));
    let mut near = Vec::new();
    let mut pieces = Vec::with_capacity(strokes.len());
    for stroke in strokes {
        control.check()?;
        let (chord, margin) = corridor(stroke.segment);
        tree.along(chord, margin, &mut near);
        let times = near.iter().filter_map(|&cut| time_on(stroke.segment, cuts[cut]));
        let mut stops: Vec<f64> = times.chain([0.0, 1.0]).collect();
        stops.sort_by(f64::total_cmp);
        pieces.extend(
            stops
                .windows(2)
                .filter_map(|it| stroke.between([it[0], it[1]], vertices)),
        );
        CUT_SIDES.admit(pieces.len())?;
    }
    Ok(pieces)
}

/// The time at which a segment passes a point, if it does so between its ends.
fn time_on(segment: PathSeg, point: Point) -> Option<f64> {
    let (chord, margin) = corridor(segment);
    if chord.p0 == point || chord.p1 == point || distance(chord, point) > margin {
        return None;
    }
    let time = segment.nearest(point, 1e-9).t;
    let is_on_it = TrueSegment::from(segment).at(time).distance(point) <= TOLERANCE;
    (is_on_it && 0.0 < time && time < 1.0).then_some(time)
}

/// Whether `own`, which starts on `other` at that time, sets out along it.
fn runs_along(own: PathSeg, other: PathSeg, time: f64) -> bool {
    if let (PathSeg::Line(a), PathSeg::Line(b)) = (own, other) {
        let lies_along = |line: Line, base| {
            [line.p0, line.p1].iter().all(|&end| beside(base, end).1 <= TOLERANCE)
        };
        return lies_along(a, b) || lies_along(b, a);
    }
    let tangent = other.to_cubic().deriv().eval(time).to_vec2();
    heading(own).cross(tangent).abs() < PARALLEL * tangent.length()
}
