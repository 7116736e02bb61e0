//! Makes paths of straight lines, and takes any path apart for a writer.

use kurbo::{BezPath, PathEl, QuadBez};

use super::point::Point;

/// A closed line through the corners.
pub fn polygon(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for [x, y] in corners {
        if path.elements().is_empty() {
            path.move_to((x, y));
        } else {
            path.line_to((x, y));
        }
    }
    path.close_path();
    path
}

pub fn rectangle([x, y]: Point, [width, height]: Point) -> BezPath {
    let [right, bottom] = [x + width, y + height];
    polygon([[x, y], [right, y], [right, bottom], [x, bottom]])
}

/// Separate lines, each from one point to another.
pub fn lines(ends: impl IntoIterator<Item = [Point; 2]>) -> BezPath {
    let mut path = BezPath::new();
    for [[from_x, from_y], [to_x, to_y]] in ends {
        path.move_to((from_x, from_y));
        path.line_to((to_x, to_y));
    }
    path
}

/// The inner lines of a grid whose cells have a side of `unit`. `every` gives the rows
/// and the columns from one line to the next.
pub fn rules(size: [usize; 2], every: [usize; 2], unit: f64) -> BezPath {
    let [bottom, right] = size.map(|cells| cells as f64 * unit);
    let places = |axis: usize| {
        let indices = (every[axis]..size[axis]).step_by(every[axis]);
        indices.map(move |index| index as f64 * unit)
    };

    let level = places(0).map(|y| [[0.0, y], [right, y]]);
    let upright = places(1).map(|x| [[x, 0.0], [x, bottom]]);
    lines(level.chain(upright))
}

/// An element of a path, in the precision that the PNG and PDF crates work in.
pub enum PathStep {
    Move([f32; 2]),
    Line([f32; 2]),
    /// Two control points, and the end.
    Curve([[f32; 2]; 3]),
    Close,
}

pub fn steps(path: &BezPath) -> impl Iterator<Item = PathStep> {
    let narrow = |point: kurbo::Point| [point.x as f32, point.y as f32];
    let mut pen = kurbo::Point::ZERO;
    path.iter().map(move |element| {
        let step = match element {
            PathEl::MoveTo(to) => PathStep::Move(narrow(to)),
            PathEl::LineTo(to) => PathStep::Line(narrow(to)),
            PathEl::QuadTo(control, to) => {
                let cubic = QuadBez::new(pen, control, to).raise();
                PathStep::Curve([cubic.p1, cubic.p2, to].map(narrow))
            }
            PathEl::CurveTo(first, second, to) => {
                PathStep::Curve([first, second, to].map(narrow))
            }
            PathEl::ClosePath => PathStep::Close,
        };
        pen = element.end_point().unwrap_or(pen);
        step
    })
}
