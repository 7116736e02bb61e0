//! The short cut for a tiling: its elements are cut one by one, and not at every place.

use kurbo::{BezPath, PathEl, PathSeg, Point, Rect, Shape};

use super::area::is_on_an_edge;
use super::curves::{SIDE, TOLERANCE};
use super::cutting::{Cut, Options};
use super::part::{Ink, Part};
use super::vertices::Vertices;
use super::{Drawing, Repeat};
use crate::base::control::Control;
use crate::base::fault::Result;

/// Whether the elements are paths that stay within their places, so that none cuts
/// another.
pub(super) fn keeps_to_places(repeat: &Repeat) -> bool {
    let place = Rect::new(0.0, 0.0, SIDE, SIDE).inflate(TOLERANCE, TOLERANCE);
    let segment_stays = |segment: PathSeg| {
        // A curve that is flat may run along an edge, where only straight lines are
        // matched.
        let within = segment.bounding_box();
        let is_flat_curve =
            !matches!(segment, PathSeg::Line(_)) && within.size().min_side() <= TOLERANCE;
        place.contains_rect(within) && !is_flat_curve
    };
    let stays =
        |part: Part| part.content.is_path() && part.path().segments().all(segment_stays);
    // Whether a line on an edge shows beside its own fill depends on the neighbour's.
    let covers_an_edge_line = |element: &Drawing| {
        let is_edge_line = |part: &Part| {
            part.width().is_some() && part.path().segments().any(is_on_an_edge)
        };
        element
            .parts()
            .skip_while(|part| !is_edge_line(part))
            .any(|part| part.width().is_none())
    };
    repeat
        .elements
        .iter()
        .all(|it| it.parts().all(stays) && !covers_an_edge_line(it))
}

/// An element that the pattern does not use gets no parts.
pub(super) fn cut_elements<'a>(
    repeat: &'a Repeat,
    resolve: &dyn Fn(Ink) -> Ink,
    options: Options,
    control: &Control,
) -> Result<Vec<Cut<'a>>> {
    let mut is_used = vec![false; repeat.elements.len()];
    repeat
        .pattern
        .entries
        .iter()
        .for_each(|&index| is_used[usize::from(index)] = true);
    let mut rim = Rim::new();
    let cut = |(index, element): (usize, &'a Drawing)| {
        let mut parts =
            element.resolved_parts(&|ink| resolve(ink.or(Ink::Element(index))));
        parts.retain(|_| is_used[index]);
        Cut::new(
            parts,
            &mut |part| rim.snapped_path(part.path()),
            options,
            control,
        )
    };
    repeat.elements.iter().enumerate().map(cut).collect()
}

/// Makes the points on the edges of the elements agree exactly with their neighbours',
/// where they agree within the tolerance.
struct Rim {
    /// The coordinates along an edge that have been seen, as points on one line.
    seen: Vertices,
}

impl Rim {
    fn new() -> Self {
        let mut rim = Self { seen: Vertices::default() };
        rim.snapped(Point::new(0.0, SIDE));
        rim
    }

    fn snapped(&mut self, point: Point) -> Point {
        let is_on_edge =
            |at: f64| at.abs() <= TOLERANCE || (at - SIDE).abs() <= TOLERANCE;
        if !is_on_edge(point.x) && !is_on_edge(point.y) {
            return point;
        }
        let [x, y] =
            [point.x, point.y].map(|at| self.seen.snapped(Point::new(at, 0.0)).x);
        Point::new(x, y)
    }

    fn snapped_path(&mut self, mut path: BezPath) -> BezPath {
        for element in path.elements_mut() {
            if let PathEl::MoveTo(end)
            | PathEl::LineTo(end)
            | PathEl::QuadTo(_, end)
            | PathEl::CurveTo(_, _, end) = element
            {
                *end = self.snapped(*end);
            }
        }
        path
    }
}
