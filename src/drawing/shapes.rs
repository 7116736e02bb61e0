//! Circles and polylines as paths, in units.

use std::f64::consts::TAU;

use kurbo::{BezPath, PathEl, Point, Vec2};

use super::curves::{SIDE, TOLERANCE};

/// A line through the points. It is closed if it ends where it starts.
pub fn polyline(points: &[Point]) -> BezPath {
    let Some((&first, rest)) = points.split_first() else {
        return BezPath::new();
    };
    let mut elements = vec![PathEl::MoveTo(first)];
    elements.extend(rest.iter().map(|&point| PathEl::LineTo(point)));
    if rest.len() > 2 && (rest[rest.len() - 1] - first).length() * SIDE <= TOLERANCE {
        elements[rest.len()] = PathEl::ClosePath;
    }
    BezPath::from_vec(elements)
}

pub fn circle(centre: Point, radius: f64) -> BezPath {
    // With this many arcs, the cubics stay within the tolerance of the circle.
    let arcs = if radius <= 8.0 { 8 } else { 16 };
    let angle = TAU / f64::from(arcs);
    let arm = 4.0 / 3.0 * libm::tan(angle / 4.0);
    let spoke = |arc: i32| {
        let (sine, cosine) = libm::sincos(f64::from(arc % arcs) * angle);
        radius * Vec2::new(cosine, sine)
    };

    let mut path = BezPath::new();
    path.move_to(centre + spoke(0));
    for arc in 0..arcs {
        let [from, to] = [spoke(arc), spoke(arc + 1)];
        let [first, second] = [from + arm * from.turn_90(), to - arm * to.turn_90()];
        path.curve_to(centre + first, centre + second, centre + to);
    }
    path.close_path();
    path
}
