//! Writes a page as SVG, mark by mark.

use std::io::{self, Write};

use svg::node::element::{Path, Rectangle, Title};
use svg::node::{Node, Text};

use super::font::FAMILY;
use super::scene::{Anchor, Mark, Point, Type};
use super::{Colour, Page};
use crate::tiling::{Picture, trace};

pub fn write(page: &Page, out: &mut dyn Write) -> io::Result<()> {
    let ([width, height], size) = (page.lengths, page.size.map(number));
    let view = format!("0 0 {} {}", size[0], size[1]);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}" font-family="{FAMILY}">"#
    )?;
    if let Some(title) = page.title {
        writeln!(
            out,
            "{}",
            Title::new(super::font::wrap(title, 0.0, false, 1.0).join(" "))
        )?;
    }
    if page.paper.alpha > 0 {
        writeln!(
            out,
            "{}",
            painted(
                Rectangle::new().set("width", size[0]).set("height", size[1]),
                "fill",
                page.paper
            )
        )?;
    }
    // Texts that follow each other in one face share a group.
    let mut open_face: Option<Type> = None;
    page.paint(&mut |mark| {
        let face = if let Mark::Text { face, .. } = mark {
            Some(face)
        } else {
            None
        };
        if face != open_face {
            open_face.map_or(Ok(()), |_| writeln!(out, "</g>"))?;
            face.map_or(Ok(()), |face| open_group(face, out))?;
            open_face = face;
        }
        match mark {
            Mark::Area { corners, colour } => writeln!(
                out,
                "{}",
                painted(Path::new().set("d", path(&corners) + "Z"), "fill", colour)
            ),
            Mark::Lines { lines, width, colour } => {
                let data: String = lines.iter().map(|line| path(line)).collect();
                let lines = Path::new()
                    .set("d", data)
                    .set("fill", "none")
                    .set("stroke-width", number(width));
                writeln!(out, "{}", painted(lines, "stroke", colour))
            }
            Mark::Text { baseline: [x, y], text, .. } => writeln!(
                out,
                r#"<text x="{}" y="{}">{}</text>"#,
                number(x),
                number(y),
                Text::new(text)
            ),
            Mark::Squares { picture, corner, unit, colour } => {
                squares(picture, corner, unit, colour, out)
            }
        }
    })?;
    open_face.map_or(Ok(()), |_| writeln!(out, "</g>"))?;
    writeln!(out, "</svg>")
}

fn number(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

fn opacity(colour: Colour) -> Option<f64> {
    (colour.alpha < 255).then(|| number(f64::from(colour.alpha) / 255.0))
}

fn painted<N: Node>(mut node: N, paint: &str, colour: Colour) -> N {
    node.assign(paint, colour.to_string());
    opacity(colour)
        .into_iter()
        .for_each(|opacity| node.assign(format!("{paint}-opacity"), opacity));
    node
}

/// For the two elements that are streamed, and so cannot be built as nodes.
fn fill(colour: Colour) -> String {
    format!(r#"fill="{colour}""#)
        + &opacity(colour).map_or(String::new(), |opacity| {
            format!(r#" fill-opacity="{opacity}""#)
        })
}

fn path(points: &[Point]) -> String {
    let step = |(index, &[x, y]): (usize, &Point)| match index {
        0 => format!("M{} {}", number(x), number(y)),
        _ if [x, y] == points[0] => "Z".into(),
        _ => format!("L{} {}", number(x), number(y)),
    };
    points.iter().enumerate().map(step).collect()
}

fn open_group(face: Type, out: &mut dyn Write) -> io::Result<()> {
    let anchor = match face.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let weight = if face.bold {
        r#" font-weight="bold""#
    } else {
        ""
    };
    writeln!(
        out,
        r#"<g font-size="{}"{weight} text-anchor="{anchor}" {}>"#,
        number(face.size),
        fill(face.colour)
    )
}

/// One path for all the squares, with a closed outline for each island: no seams at any zoom.
fn squares(
    picture: &Picture,
    [x, y]: Point,
    unit: f64,
    colour: Colour,
    out: &mut dyn Write,
) -> io::Result<()> {
    if picture.black_count() == 0 {
        return Ok(());
    }
    write!(
        out,
        r#"<path {} transform="translate({} {}) scale({})" d=""#,
        fill(colour),
        number(x),
        number(y),
        unit as f32
    )?;
    let mut data = Vec::new();
    trace(picture, |corners| {
        data.clear();
        write!(data, "M{} {}", corners[0][0], corners[0][1])?;
        for (index, pair) in corners.windows(2).enumerate() {
            write!(
                data,
                "{}{}",
                ["h", "v"][index % 2],
                i64::from(pair[1][index % 2]) - i64::from(pair[0][index % 2])
            )?;
        }
        data.push(b'z');
        out.write_all(&data)
    })?;
    writeln!(out, r#""/>"#)
}
