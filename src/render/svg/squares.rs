//! Writes the black squares of a picture as outlines, so that there are no seams at any
//! zoom: in one path if libxml2 can read that, and otherwise in bands of rows.

use std::io;

use svg::Node;
use svg::node::element::Element;

use super::stream::{LONGEST_PATH, Stream};
use super::{opacity, painted_path, rounded};
use crate::base::colour::Colour;
use crate::render::point::Point;
use crate::render::squares::Squares;
use crate::tiling::{Picture, trace};

/// The worst case is chequers, at 20 bytes for two squares: `M32767 32767h1v1h-1z`. This
/// leaves a wide margin above that.
const MOST_BYTES_FOR_A_SQUARE: usize = 17;

pub fn write_all(squares: &Squares, out: &mut Stream) -> io::Result<()> {
    for &colour in &squares.colours {
        let part = squares.inks.part_in(colour, squares.picture);
        write(&part, squares.corner, squares.unit, colour, out)?;
    }
    Ok(())
}

fn write(
    picture: &Picture,
    corner: Point,
    unit: f64,
    colour: Colour,
    out: &mut Stream,
) -> io::Result<()> {
    if picture.black_count() == 0 {
        return Ok(());
    }

    let [x, y] = corner.map(rounded);
    let scale = unit as f32;
    let transform = format!("translate({x} {y}) scale({scale})");
    match outlines(picture, 0) {
        Some(data) => {
            let mut path = painted_path("fill", colour);
            path.assign("transform", transform);
            out.path(path, data)
        }
        None => write_bands(picture, &transform, colour, out),
    }
}

/// Smoothed edges would let the paper show where two bands meet, so smoothing is off. The
/// bands also overlap, for programs that smooth anyway, and so any transparency belongs
/// to the group as a whole.
fn write_bands(
    picture: &Picture,
    transform: &str,
    colour: Colour,
    out: &mut Stream,
) -> io::Result<()> {
    let mut group = Element::new("g");
    group.assign("fill", colour.to_string());
    if let Some(opacity) = opacity(colour) {
        group.assign("opacity", opacity);
    }
    group.assign("transform", transform);
    group.assign("shape-rendering", "crispEdges");
    out.open(&group)?;

    let [height, width] = picture.size();
    let rows = rows_in_a_band(picture);
    for top in (0..height).step_by(rows) {
        let size = [(rows + 1).min(height - top), width];
        let band =
            Picture::from_fn(size, |row, column| picture.is_black(top + row, column));
        let data = outlines(&band, top as u32).ok_or(io::ErrorKind::FileTooLarge)?;
        if !data.is_empty() {
            out.path(Element::new("path"), data)?;
        }
    }
    out.close()
}

/// The number of rows that always fit one path, with the row that overlaps the next band.
fn rows_in_a_band(picture: &Picture) -> usize {
    let [_, width] = picture.size();
    let fitting = LONGEST_PATH / MOST_BYTES_FOR_A_SQUARE / width.next_multiple_of(2);
    fitting.saturating_sub(1).max(1)
}

/// A closed outline for each island and hole, moved down by `top`. `None` if that is too
/// long for one path.
fn outlines(picture: &Picture, top: u32) -> Option<String> {
    let mut data = String::new();
    let traced = trace(picture, |corners| {
        push_outline(corners, top, &mut data);
        if data.len() > LONGEST_PATH {
            Err(())
        } else {
            Ok(())
        }
    });
    traced.is_ok().then_some(data)
}

/// The sides of an outline alternate, and the first is horizontal.
fn push_outline(corners: &[[u32; 2]], top: u32, data: &mut String) {
    let mut push = |command: char, number: i64| {
        data.push(command);
        data.push_str(itoa::Buffer::new().format(number));
    };

    let [x, y] = corners[0];
    push('M', x.into());
    push(' ', (top + y).into());
    for (index, side) in corners.windows(2).enumerate() {
        let [from_x, from_y] = side[0].map(i64::from);
        let [to_x, to_y] = side[1].map(i64::from);
        if index % 2 == 0 {
            push('h', to_x - from_x);
        } else {
            push('v', to_y - from_y);
        }
    }
    data.push('z');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_too_long_for_one_path_comes_in_bands_that_overlap() {
        let chequers =
            Picture::from_fn([1100, 1100], |row, column| (row + column) % 2 == 0);
        let mut bytes = Vec::new();
        let out = &mut Stream::new(&mut bytes);
        let colour = Colour { alpha: 51, ..Colour::BLACK };
        write(&chequers, [0.0; 2], 1.0, colour, out).unwrap();

        let text = String::from_utf8(bytes).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        assert!(lines[0].contains(r#" opacity="0.2""#));
        assert!(lines.iter().all(|line| line.len() < LONGEST_PATH));

        // Each of the three bands is followed by a gap, and starts on the last row of the
        // one before.
        assert_eq!(lines.len(), 8);
        assert!([2, 4, 6].iter().all(|&gap| lines[gap].trim().is_empty()));
        assert!(lines[1].ends_with(r#"M1098 480h1v1h-1z"/>"#));
        assert!(lines[3].starts_with(r#"<path d="M0 480h1v1h-1z"#));
        assert_eq!(text.matches('M').count(), (1100 + 2) * 550);
    }
}
