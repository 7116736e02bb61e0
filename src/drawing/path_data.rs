//! Reads and writes the SVG path data of a drawing.

use std::ops::Range;

use kurbo::{BezPath, PathEl, Point};
use svgtypes::{PathParser, SimplePathSegment, SimplifyingPathParser};

use super::curves::SIDE;
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::DRAWING_SEGMENTS;
use crate::base::words::clipped;

/// The limit on any number in a path. A huge radius would make an arc of countless
/// curves.
const LARGEST_NUMBER: f64 = 1_000_000.0;

const COMMANDS: &str = "MLHVCSQTAZ";

/// Gives the path in units. A fault's place is a range in `data`.
pub fn read(data: &str) -> Result<BezPath> {
    check_commands(data)?;

    let point = Point::new;
    let mut path = BezPath::new();
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        use SimplePathSegment::*;
        path.push(match segment {
            MoveTo { x, y } => PathEl::MoveTo(point(x, y)),
            LineTo { x, y } => PathEl::LineTo(point(x, y)),
            Quadratic { x1, y1, x, y } => PathEl::QuadTo(point(x1, y1), point(x, y)),
            CurveTo { x1, y1, x2, y2, x, y } => {
                PathEl::CurveTo(point(x1, y1), point(x2, y2), point(x, y))
            }
            ClosePath => PathEl::ClosePath,
        });
        DRAWING_SEGMENTS.admit(path.elements().len())?;
    }
    if !path.is_finite() {
        bail!(BadText, "this path has an arc that cannot be drawn";
            hint: "give it a larger radius"; at(0..data.len(), "here"));
    }
    Ok(path)
}

/// The parser's own errors seldom have a place, so each command is tried by itself.
fn check_commands(data: &str) -> Result<()> {
    let example = "path data starts with M and a point, as in \"M 0 0 L 1 0 L 0 1 Z\"";
    for (index, range) in commands(data).enumerate() {
        let command = &data[range.clone()];
        let letter = command.chars().next().unwrap_or('M').to_ascii_uppercase();
        let fault = if index == 0 && letter != 'M' {
            Fault::text("this path does not say where it starts", example)
        } else if !COMMANDS.contains(letter) {
            fault!(BadText, "`{}` is no command of SVG path data", clipped(command);
                hint: "the commands are M, L, H, V, C, S, Q, T, A and Z")
        } else if PathParser::from(&*format!("M0 0{command}")).any(|step| step.is_err()) {
            fault!(BadText, "{letter} does not have the numbers that it needs";
                hint: "{letter} takes {}", arguments_of(letter))
        } else if has_huge_number(command) {
            fault!(BadText, "this has a number that is far too large for a drawing";
                hint: "a tile runs from 0 to 1 each way, so divide all the numbers by \
                    the side of your drawing")
        } else {
            continue;
        };
        return Err(fault.at(range, "here"));
    }
    Ok(())
}

/// Each command with its numbers. An `e` is part of a number.
fn commands(data: &str) -> impl Iterator<Item = Range<usize>> {
    let is_command = |c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E');
    let ends = data.match_indices(is_command).map(|(at, _)| at).chain([data.len()]);
    let mut start = data.len() - data.trim_ascii_start().len();
    ends.filter_map(move |end| {
        let from = std::mem::replace(&mut start, end);
        (from < end).then(|| from..from + data[from..end].trim_ascii_end().len())
    })
}

fn arguments_of(letter: char) -> &'static str {
    match letter {
        'M' | 'L' | 'T' => "a point: x and y, with a point for decimals",
        'H' => "one number: x",
        'V' => "one number: y",
        'S' | 'Q' => "four numbers: a control point and the end",
        'C' => "six numbers: two control points and the end",
        'A' => {
            "seven numbers: two radii, an angle, 0 or 1 for the long way round, 0 or 1 \
             for clockwise, and the end"
        }
        _ => "no numbers",
    }
}

fn has_huge_number(command: &str) -> bool {
    use svgtypes::PathSegment::*;
    let is_huge = |numbers: &[f64]| numbers.iter().any(|it| it.abs() > LARGEST_NUMBER);
    let alone = format!("M0 0{command}");
    PathParser::from(&*alone).flatten().any(|segment| match segment {
        MoveTo { x, y, .. } | LineTo { x, y, .. } | SmoothQuadratic { x, y, .. } => {
            is_huge(&[x, y])
        }
        HorizontalLineTo { x: at, .. } | VerticalLineTo { y: at, .. } => is_huge(&[at]),
        Quadratic { x1, y1, x, y, .. } | SmoothCurveTo { x2: x1, y2: y1, x, y, .. } => {
            is_huge(&[x1, y1, x, y])
        }
        CurveTo { x1, y1, x2, y2, x, y, .. } => is_huge(&[x1, y1, x2, y2, x, y]),
        EllipticalArc { rx, ry, x_axis_rotation, x, y, .. } => {
            is_huge(&[rx, ry, x_axis_rotation, x, y])
        }
        ClosePath { .. } => false,
    })
}

/// `path` is in steps, and the text is in units.
pub fn write(path: &BezPath) -> String {
    let mut words = Vec::new();
    for element in path {
        let (letter, points) = match element {
            PathEl::MoveTo(to) => ("M", vec![to]),
            PathEl::LineTo(to) => ("L", vec![to]),
            PathEl::QuadTo(control, to) => ("Q", vec![control, to]),
            PathEl::CurveTo(first, second, to) => ("C", vec![first, second, to]),
            PathEl::ClosePath => ("Z", Vec::new()),
        };
        words.push(letter.to_owned());
        // Adding zero turns -0 into 0.
        let numbers = points.iter().flat_map(|point| [point.x, point.y]);
        words.extend(numbers.map(|number| (number / SIDE + 0.0).to_string()));
    }
    words.join(" ")
}
