//! The segments of a drawing's lines, and where they show among its fills.

use kurbo::{ParamCurve, ParamCurveDeriv, PathSeg, Point, Vec2};

use super::arcs::TrueSegment;
use super::curves::{TOLERANCE, flattened, with_ends};
use super::faces::{Cover, Faces};
use super::part::{Ink, Width};
use super::vertices::Vertices;

/// One segment of a line, in steps.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub segment: PathSeg,
    /// The index of the part that it belongs to; or, once the parts have coats, of its
    /// coat.
    pub part: usize,
    pub width: Width,
    pub ink: Ink,
}

impl Stroke {
    /// The stretch between two times, with its ends snapped. `None` if that is a point.
    pub fn between(self, times: [f64; 2], vertices: &mut Vertices) -> Option<Self> {
        let segment = TrueSegment::from(self.segment).between(times);
        let ends = [segment.start(), segment.end()].map(|end| vertices.snapped(end));
        let is_point = ends[0] == ends[1]
            && (segment.eval(0.5) - ends[0]).length() <= 2.0 * TOLERANCE;
        (!is_point).then(|| Self { segment: with_ends(segment, ends), ..self })
    }
}

/// The times between which a stroke shows. `inks` has the ink of each part. If the
/// drawing `is_clipped`, a line ends where its middle leaves the window.
///
/// Under a fill a line goes on for as long as one of its sides is in view. Its end would
/// otherwise leave a notch where it meets the fill at a slant.
pub fn shown_times(
    stroke: &Stroke,
    faces: &Faces,
    inks: &[Ink],
    is_clipped: bool,
) -> Vec<[f64; 2]> {
    let cover_above = |cover: Cover| cover.top_opaque.filter(|&fill| fill > stroke.part);
    let is_cut_away = |cover: Cover| {
        is_clipped && !cover.is_in_window
            || cover_above(cover).is_some_and(|fill| inks[fill].is_clear())
    };

    let reach = stroke.width.reach();
    let offsets: &[f64] = if reach > TOLERANCE {
        &[0.0, -reach, reach]
    } else {
        &[0.0]
    };
    let [mut in_view, mut kept] = [Vec::new(), Vec::new()];
    for &offset in offsets {
        faces.follow(
            &offset_corners(stroke.segment, offset),
            &mut |times, covers| {
                if offset == 0.0 && !covers.into_iter().all(is_cut_away) {
                    kept.push(times);
                }
                let is_bare = covers.map(|cover| cover_above(cover).is_none());
                // A side that only touches the edge of a fill shows nothing there.
                if is_bare == [true; 2] || offset == 0.0 && is_bare.contains(&true) {
                    in_view.push(times);
                }
            },
        );
    }

    intersection(&united(in_view), &united(kept))
}

/// The corners of a flattened segment, moved sideways by `offset`.
fn offset_corners(segment: PathSeg, offset: f64) -> Vec<(f64, Point)> {
    let tangents = segment.to_cubic().deriv();
    let moved = |(time, corner): (f64, Point)| {
        // At the very ends a tangent may vanish.
        let tangent = tangents.eval(time.clamp(1e-6, 1.0 - 1e-6)).to_vec2();
        let sideways = tangent.turn_90() * (offset / tangent.length());
        (
            time,
            corner
                + if sideways.is_finite() {
                    sideways
                } else {
                    Vec2::ZERO
                },
        )
    };
    flattened(segment).map(moved).collect()
}

fn united(mut intervals: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    intervals.sort_by(|a, b| a[0].total_cmp(&b[0]));
    intervals.dedup_by(|next, last| {
        let touches = next[0] <= last[1];
        if touches {
            last[1] = last[1].max(next[1]);
        }
        touches
    });
    intervals
}

/// Both lists ascend, and neither overlaps itself.
fn intersection(first: &[[f64; 2]], second: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut shared = Vec::new();
    for &[start, end] in first {
        let later = &second[second.partition_point(|&[_, stop]| stop <= start)..];
        let meeting = later.iter().take_while(|&&[from, _]| from < end);
        shared.extend(meeting.map(|&[from, stop]| [start.max(from), end.min(stop)]));
    }
    shared
}
