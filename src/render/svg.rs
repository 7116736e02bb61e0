//! Writes a page as SVG, mark by mark.

use std::io::{self, Write};

use svg::node::element::{Path, Rectangle, Title};
use svg::node::{Node, Text};

use super::font::{self, FAMILY};
use super::scene::{Anchor, Mark, Point, Type};
use super::{Colour, Page};
use crate::tiling::{Picture, trace};

pub fn write(page: &Page, out: &mut dyn Write) -> io::Result<()> {
    write_opening(page, out)?;

    // Texts that follow each other in one face share a group.
    let mut open_group: Option<Type> = None;
    page.paint(&mut |mark| {
        let group = match mark {
            Mark::Text { face, .. } => Some(face),
            _ => None,
        };
        change_group(open_group, group, out)?;
        open_group = group;
        write_mark(mark, out)
    })?;
    change_group(open_group, None, out)?;

    writeln!(out, "</svg>")
}

/// The root's start tag, the title and the paper.
fn write_opening(page: &Page, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = page.lengths;
    let [right, bottom] = page.size.map(rounded);
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg""#)?;
    write!(out, r#" width="{width}" height="{height}""#)?;
    writeln!(
        out,
        r#" viewBox="0 0 {right} {bottom}" font-family="{FAMILY}">"#
    )?;

    if let Some(title) = page.title {
        // At size 0 everything fits, so this only drops what XML cannot hold.
        let one_line = font::wrap(title, 0.0, false, 1.0).join(" ");
        writeln!(out, "{}", Title::new(one_line))?;
    }
    if page.paper.alpha > 0 {
        let paper = Rectangle::new().set("width", right).set("height", bottom);
        writeln!(out, "{}", painted(paper, "fill", page.paper))?;
    }
    Ok(())
}

/// Closes the group of texts that is open and opens the next, if they differ.
fn change_group(
    from: Option<Type>,
    to: Option<Type>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if from == to {
        return Ok(());
    }
    if from.is_some() {
        writeln!(out, "</g>")?;
    }
    let Some(face) = to else { return Ok(()) };

    write!(out, r#"<g font-size="{}""#, rounded(face.size))?;
    if face.bold {
        write!(out, r#" font-weight="bold""#)?;
    }
    let anchor = match face.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let fill = fill_attributes(face.colour);
    writeln!(out, r#" text-anchor="{anchor}" {fill}>"#)
}

fn write_mark(mark: Mark, out: &mut dyn Write) -> io::Result<()> {
    match mark {
        Mark::Area { corners, colour } => {
            let area = Path::new().set("d", path_data(&corners) + "Z");
            writeln!(out, "{}", painted(area, "fill", colour))
        }
        Mark::Lines { lines, width, colour } => {
            let data: String = lines.iter().map(|line| path_data(line)).collect();
            let lines = Path::new()
                .set("d", data)
                .set("fill", "none")
                .set("stroke-width", rounded(width));
            writeln!(out, "{}", painted(lines, "stroke", colour))
        }
        Mark::Text { baseline, text, .. } => {
            let [x, y] = baseline.map(rounded);
            let escaped = Text::new(text);
            writeln!(out, r#"<text x="{x}" y="{y}">{escaped}</text>"#)
        }
        Mark::Squares { picture, corner, unit, colour } => {
            write_squares(picture, corner, unit, colour, out)
        }
    }
}

/// One path for all the squares, with a closed outline for each island, so that there are
/// no seams at any zoom.
fn write_squares(
    picture: &Picture,
    corner: Point,
    unit: f64,
    colour: Colour,
    out: &mut dyn Write,
) -> io::Result<()> {
    if picture.black_count() == 0 {
        return Ok(());
    }

    let fill = fill_attributes(colour);
    let [x, y] = corner.map(rounded);
    let scale = unit as f32;
    write!(
        out,
        r#"<path {fill} transform="translate({x} {y}) scale({scale})" d=""#
    )?;

    let mut data = Vec::new();
    trace(picture, |corners| {
        data.clear();
        write_outline(corners, &mut data)?;
        out.write_all(&data)
    })?;
    writeln!(out, r#""/>"#)
}

/// The sides of an outline alternate, and the first is horizontal.
fn write_outline(corners: &[[u32; 2]], data: &mut Vec<u8>) -> io::Result<()> {
    let [x, y] = corners[0];
    write!(data, "M{x} {y}")?;
    for (index, side) in corners.windows(2).enumerate() {
        let [from_x, from_y] = side[0].map(i64::from);
        let [to_x, to_y] = side[1].map(i64::from);
        if index % 2 == 0 {
            write!(data, "h{}", to_x - from_x)?;
        } else {
            write!(data, "v{}", to_y - from_y)?;
        }
    }
    data.push(b'z');
    Ok(())
}

/// A line through the points, which closes where it comes back to the first.
fn path_data(points: &[Point]) -> String {
    let mut data = String::new();
    for (index, &point) in points.iter().enumerate() {
        let [x, y] = point.map(rounded);
        if index == 0 {
            data += &format!("M{x} {y}");
        } else if point == points[0] {
            data.push('Z');
        } else {
            data += &format!("L{x} {y}");
        }
    }
    data
}

/// To four decimals. Adding zero turns -0 into 0.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

/// `None` for an opaque colour, which needs no attribute.
fn opacity(colour: Colour) -> Option<f64> {
    (colour.alpha < 255).then(|| rounded(f64::from(colour.alpha) / 255.0))
}

/// Gives a node its colour. `paint` is "fill" or "stroke".
fn painted<N: Node>(mut node: N, paint: &str, colour: Colour) -> N {
    node.assign(paint, colour.to_string());
    if let Some(opacity) = opacity(colour) {
        node.assign(format!("{paint}-opacity"), opacity);
    }
    node
}

/// The fill as text, for groups and for the path of squares. Those are streamed, and so
/// cannot be built as nodes.
fn fill_attributes(colour: Colour) -> String {
    match opacity(colour) {
        Some(opacity) => format!(r#"fill="{colour}" fill-opacity="{opacity}""#),
        None => format!(r#"fill="{colour}""#),
    }
}
