//! Cuts out of each fill of a tile what the fills above it cover, and merges the fills of
//! one colour.
//!
//! i_overlay clips only polygons. So each curve is flattened first, and what is left of
//! it afterwards is restored to a curve.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use kurbo::{BezPath, CubicBez, Line, ParamCurve, PathSeg, Point};
use rustc_hash::FxHashMap;

use super::Part;
use super::joining::{Subpath, subpaths};
use crate::base::colour::Colour;

/// A curve is flattened to this many sides. A quarter circle across a tile is then off by
/// a three-thousandth of the tile.
const STEPS: i32 = 32;

type Polygon = Vec<IntPoint<i32>>;

/// What shows of one or more parts of a tile.
pub struct VisiblePart {
    pub colour: Colour,
    /// The width of the line, in tile sides. `None` for a fill.
    pub stroke: Option<f64>,
    /// The subpaths. For a fill they are closed, and have the fill on their right.
    pub outlines: Vec<Subpath>,
}

/// The visible parts, lowest first. `colour_of` takes an index into `parts`.
pub fn visible_parts(
    parts: &[Part],
    colour_of: impl Fn(usize) -> Colour,
) -> Vec<VisiblePart> {
    let mut curves = Curves::default();
    let mut covered: Vec<Polygon> = Vec::new();
    // The parts from the top down, each with the polygons of its fill.
    let mut found: Vec<(VisiblePart, Vec<Polygon>)> = Vec::new();

    for (index, part) in parts.iter().enumerate().rev() {
        let mut shown = VisiblePart {
            colour: colour_of(index),
            stroke: part.stroke,
            outlines: Vec::new(),
        };
        if part.stroke.is_some() {
            shown.outlines = subpaths(&part.path);
            found.push((shown, Vec::new()));
            continue;
        }

        let polygons = curves.flattened(&part.path);
        let uncovered = combined(&polygons, OverlayRule::Difference, &covered);
        if index > 0 {
            covered = combined(&polygons, OverlayRule::Union, &covered);
        }

        // Two fills can be merged unless a line lies between them.
        let mut fills_above =
            found.iter_mut().rev().take_while(|(it, _)| it.stroke.is_none());
        match fills_above.find(|(it, _)| it.colour == shown.colour) {
            Some((_, above)) => *above = combined(above, OverlayRule::Union, &uncovered),
            None => found.push((shown, uncovered)),
        }
    }

    let finish = |(mut shown, polygons): (VisiblePart, Vec<Polygon>)| {
        shown
            .outlines
            .extend(polygons.iter().map(|polygon| curves.restored(polygon)));
        shown
    };
    found.into_iter().rev().map(finish).collect()
}

fn combined(first: &[Polygon], rule: OverlayRule, second: &[Polygon]) -> Vec<Polygon> {
    // Every corner is kept, so that the curves can be found again.
    let options = IntOverlayOptions::keep_all_points();
    let mut overlay =
        Overlay::from_subj_and_clip_custom(first, second, options, Default::default());
    overlay.overlay(rule, FillRule::NonZero).concat()
}

/// The part of a curve between two of its steps.
#[derive(Clone, Copy)]
struct Subcurve {
    curve: CubicBez,
    steps: [i32; 2],
}

/// Maps each side of a flattened curve, in both directions, to the subcurve behind it.
#[derive(Default)]
struct Curves(FxHashMap<[[i32; 2]; 2], Subcurve>);

impl Curves {
    fn flattened(&mut self, path: &BezPath) -> Vec<Polygon> {
        let mut polygons = Vec::new();
        for subpath in subpaths(path) {
            let mut corners = vec![whole(subpath[0].start())];
            for segment in subpath {
                match segment {
                    PathSeg::Line(line) => corners.push(whole(line.p1)),
                    curved => self.push_steps(curved.to_cubic(), &mut corners),
                }
            }
            polygons
                .push(corners.into_iter().map(|[x, y]| IntPoint::new(x, y)).collect());
        }
        polygons
    }

    fn push_steps(&mut self, curve: CubicBez, corners: &mut Vec<[i32; 2]>) {
        for step in 0..STEPS {
            let [from, to] = [step, step + 1].map(|at| whole(curve.eval(time_of(at))));
            self.0.insert([from, to], Subcurve { curve, steps: [step, step + 1] });
            self.0.insert([to, from], Subcurve { curve, steps: [step + 1, step] });
            corners.push(to);
        }
    }

    fn restored(&self, polygon: &Polygon) -> Subpath {
        let corner = |index: usize| polygon[index % polygon.len()];
        let mut sides: Vec<(Line, Option<Subcurve>)> = Vec::new();
        for index in 0..polygon.len() {
            let ends = [corner(index), corner(index + 1)].map(|point| [point.x, point.y]);
            let [from, to] = ends.map(|[x, y]| Point::new(x.into(), y.into()));
            let subcurve = self.0.get(&ends).copied();

            if let (Some((line, Some(last))), Some(next)) = (sides.last_mut(), subcurve)
                && last.curve == next.curve
                && last.steps[1] == next.steps[0]
            {
                line.p1 = to;
                last.steps[1] = next.steps[1];
            } else {
                sides.push((Line::new(from, to), subcurve));
            }
        }

        let segment = |(line, subcurve): (Line, Option<Subcurve>)| match subcurve {
            None => PathSeg::Line(line),
            Some(Subcurve { curve, steps: [from, to] }) => {
                let part = curve.subsegment(time_of(from)..time_of(to));
                PathSeg::Cubic(CubicBez::new(
                    line.p0,
                    part.p1.round(),
                    part.p2.round(),
                    line.p1,
                ))
            }
        };
        sides.into_iter().map(segment).collect()
    }
}

fn time_of(step: i32) -> f64 {
    f64::from(step) / f64::from(STEPS)
}

fn whole(point: Point) -> [i32; 2] {
    [point.x, point.y].map(|coordinate| coordinate.round() as i32)
}
