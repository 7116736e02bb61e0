//! Writes fills and strokes.

use std::io;

use kurbo::{BezPath, PathEl, Point};
use svg::Node;

use super::stream::{LONGEST_PATH, Stream};
use super::{painted_path, rounded};
use crate::base::colour::Colour;

/// A stroke this long goes on in another element at its next break, if one comes before
/// `LONGEST_PATH`.
const LONG_STROKE: usize = LONGEST_PATH / 2;

pub fn write_fill(path: &BezPath, colour: Colour, out: &mut Stream) -> io::Result<()> {
    out.path(painted_path("fill", colour), data_of(path))
}

pub fn data_of(path: &BezPath) -> String {
    let mut data = String::new();
    for element in path {
        push_element(element, &mut data);
    }
    data
}

pub fn write_stroke(
    path: &BezPath,
    width: f64,
    colour: Colour,
    out: &mut Stream,
) -> io::Result<()> {
    let mut stroke = painted_path("stroke", colour);
    stroke.assign("fill", "none");
    stroke.assign("stroke-width", rounded(width));

    let mut data = String::new();
    let mut line_start = Point::ZERO;
    let mut is_line_cut = false;
    for mut element in path {
        match element {
            PathEl::MoveTo(start) => {
                line_start = start;
                is_line_cut = false;
                if data.len() > LONG_STROKE {
                    out.path(stroke.clone(), std::mem::take(&mut data))?;
                }
            }
            PathEl::ClosePath if is_line_cut => element = PathEl::LineTo(line_start),
            _ => {}
        }
        push_element(element, &mut data);

        if let Some(end) = element.end_point().filter(|_| data.len() > LONGEST_PATH) {
            out.path(stroke.clone(), std::mem::take(&mut data))?;
            push_element(PathEl::MoveTo(end), &mut data);
            is_line_cut = true;
        }
    }
    out.path(stroke, data)
}

fn push_element(element: PathEl, data: &mut String) {
    let (command, points): (char, &[Point]) = match element {
        PathEl::MoveTo(to) => ('M', &[to]),
        PathEl::LineTo(to) => ('L', &[to]),
        PathEl::QuadTo(control, to) => ('Q', &[control, to]),
        PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
        PathEl::ClosePath => ('Z', &[]),
    };
    data.push(command);
    for (index, number) in points.iter().flat_map(|point| [point.x, point.y]).enumerate()
    {
        if index > 0 {
            data.push(' ');
        }
        push_number(number, data);
    }
}

/// To a thousandth of a pixel. Whole numbers are written several times as fast as
/// decimals.
fn push_number(number: f64, data: &mut String) {
    let thousandths = (number * 1000.0).round() as i64;
    if thousandths < 0 {
        data.push('-');
    }
    let size = thousandths.unsigned_abs();
    data.push_str(itoa::Buffer::new().format(size / 1000));
    if !size.is_multiple_of(1000) {
        // The leading 1 keeps the zeros that follow the point.
        let mut buffer = itoa::Buffer::new();
        data.push('.');
        data.push_str(buffer.format(1000 + size % 1000)[1..].trim_end_matches('0'));
    }
}
