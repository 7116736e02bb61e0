//! Writes a page as SVG, mark by mark.
//!
//! Many programs read SVG through libxml2, which holds at most 10 MB of a file at once.
//! So long paths are split, and blank lines between them let it drop what it has read.

mod squares;

use std::fmt::Display;
use std::io::{self, Write};

use svg::node::element::{Path, Rectangle, Title};
use svg::node::{Node, Text};

use super::font::{self, FAMILY};
use super::scene::{Anchor, Mark, Point, Type};
use super::{Colour, Page};
use crate::control::Control;
use crate::fault::{Code, Fault};

/// The bytes of data in one path. With `BYTES_BETWEEN_GAPS` it stays below 10 MB.
const LONGEST_PATH: usize = 9_000_000;
const BYTES_BETWEEN_GAPS: usize = 500_000;
/// libxml2 reads 4,000 bytes at a time, and drops what it has read only if such a piece
/// ends between elements.
const GAP_WIDTH: usize = 4_500;
/// Marks with so many lines are rules, whose two points take about 50 bytes.
const LINES_IN_A_PATH: usize = 70_000;
/// librsvg refuses a file with more.
const MOST_ELEMENTS: usize = 1_000_000;

/// A writer that leaves a gap after each long stretch of path data.
struct Spaced<'a> {
    out: &'a mut dyn Write,
    since_gap: usize,
}

impl Spaced<'_> {
    /// Writes a path element that has so many bytes of data.
    fn path(&mut self, element: impl Display, bytes: usize) -> io::Result<()> {
        writeln!(self.out, "{element}")?;
        self.since_gap += bytes;
        if self.since_gap > BYTES_BETWEEN_GAPS {
            self.since_gap = 0;
            writeln!(self.out, "{}", " ".repeat(GAP_WIDTH))?;
        }
        Ok(())
    }
}

impl Write for Spaced<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A warning if the page has too many elements for some programs to open.
pub fn warning(page: &Page, control: &Control) -> Option<Fault> {
    // The root, the title and the paper.
    let mut elements = 3;
    let mut open_group = None;
    let counted = page.paint(&mut |mark| {
        let group = group_of(&mark);
        elements += usize::from(group.is_some() && group != open_group);
        open_group = group;
        elements += match mark {
            Mark::Area { .. } | Mark::Text { .. } => 1,
            Mark::Lines { lines, .. } => lines.len().div_ceil(LINES_IN_A_PATH),
            Mark::Squares { picture, .. } => squares::most_elements(picture),
        };
        if elements > MOST_ELEMENTS || control.is_stopped() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok(())
    });

    let message = "this SVG has over a million elements, and rsvg-convert and other \
                   programs that use librsvg will not open it";
    let hint = "write a .png, or draw fewer cells in each file";
    (counted.is_err() && elements > MOST_ELEMENTS)
        .then(|| Fault::new(Code::Doubt, message, hint))
}

/// Texts that follow each other in one face share a group.
fn group_of(mark: &Mark) -> Option<Type> {
    match *mark {
        Mark::Text { face, .. } => Some(face),
        _ => None,
    }
}

pub fn write(page: &Page, out: &mut dyn Write) -> io::Result<()> {
    let out = &mut Spaced { out, since_gap: 0 };
    write_opening(page, out)?;

    let mut open_group = None;
    page.paint(&mut |mark| {
        let group = group_of(&mark);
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

fn write_mark(mark: Mark, out: &mut Spaced) -> io::Result<()> {
    match mark {
        Mark::Area { corners, colour } => {
            let area = Path::new().set("d", path_data(&corners) + "Z");
            writeln!(out, "{}", painted(area, "fill", colour))
        }
        Mark::Lines { lines, width, colour } => {
            for part in lines.chunks(LINES_IN_A_PATH) {
                let data: String = part.iter().map(|line| path_data(line)).collect();
                let bytes = data.len();
                let path = Path::new()
                    .set("d", data)
                    .set("fill", "none")
                    .set("stroke-width", rounded(width));
                out.path(painted(path, "stroke", colour), bytes)?;
            }
            Ok(())
        }
        Mark::Text { baseline, text, .. } => {
            let [x, y] = baseline.map(rounded);
            let escaped = Text::new(text);
            writeln!(out, r#"<text x="{x}" y="{y}">{escaped}</text>"#)
        }
        Mark::Squares { picture, corner, unit, colour } => {
            squares::write(picture, corner, unit, colour, out)
        }
    }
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

/// The fill as text, for groups and for the path of squares. Those are too large to
/// build as nodes.
fn fill_attributes(colour: Colour) -> String {
    match opacity(colour) {
        Some(opacity) => format!(r#"fill="{colour}" fill-opacity="{opacity}""#),
        None => format!(r#"fill="{colour}""#),
    }
}
