//! The scene that the SVG and PNG writers share: a stream of marks, so that none is
//! stored.
//!
//! A `Drawing` knows its size, and how to paint itself with a `Pen`. The pen turns the
//! drawing's coordinates into the page's, and hands each `Mark` to a writer's `Canvas`.

use std::io;

use super::Colour;
use super::font::DIGIT_HEIGHT;
use crate::tiling::Picture;

/// `[x, y]`, with y downwards, or `[width, height]`.
pub type Point = [f64; 2];

/// The index of x in a `Point`.
pub const ACROSS: usize = 0;
/// The index of y in a `Point`.
pub const DOWN: usize = 1;

/// Which part of a text lies at its given place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How a text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub size: f64,
    pub bold: bool,
    pub anchor: Anchor,
    pub colour: Colour,
}

impl Type {
    pub fn centred(size: f64, colour: Colour) -> Self {
        Self { size, bold: false, anchor: Anchor::Middle, colour }
    }
}

/// One thing to draw. It is measured in pixels of the page, from its top left.
pub enum Mark<'a> {
    Area {
        corners: Vec<Point>,
        colour: Colour,
    },
    /// A line that ends where it starts is closed.
    Lines {
        lines: Vec<Vec<Point>>,
        width: f64,
        colour: Colour,
    },
    Text {
        baseline: Point,
        text: &'a str,
        face: Type,
    },
    /// The black squares of a picture, each with a side of `unit`.
    Squares {
        picture: &'a Picture,
        corner: Point,
        unit: f64,
        colour: Colour,
    },
}

/// Takes the marks of a page, from the back to the front.
pub type Canvas<'a> = dyn FnMut(Mark) -> io::Result<()> + 'a;

/// Makes marks in a drawing's own coordinates.
pub struct Pen<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    origin: Point,
    scale: f64,
}

impl<'a, 'c> Pen<'a, 'c> {
    pub fn new(canvas: &'a mut Canvas<'c>) -> Self {
        Self { canvas, origin: [0.0; 2], scale: 1.0 }
    }

    fn on_page(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + self.scale * point[axis])
    }

    /// A pen for a part of the drawing, with its origin at `corner`.
    pub fn moved(&mut self, corner: Point, scale: f64) -> Pen<'_, 'c> {
        Pen {
            origin: self.on_page(corner),
            scale: self.scale * scale,
            canvas: self.canvas,
        }
    }

    pub fn area(&mut self, corners: &[Point], colour: Colour) -> io::Result<()> {
        if colour.alpha == 0 {
            return Ok(());
        }
        let corners = corners.iter().map(|&corner| self.on_page(corner)).collect();
        (self.canvas)(Mark::Area { corners, colour })
    }

    pub fn rectangle(
        &mut self,
        corner: Point,
        size: Point,
        colour: Colour,
    ) -> io::Result<()> {
        self.area(&outline(corner, size)[..4], colour)
    }

    pub fn lines(
        &mut self,
        lines: impl IntoIterator<Item = Vec<Point>>,
        width: f64,
        colour: Colour,
    ) -> io::Result<()> {
        let lines: Vec<Vec<Point>> = lines
            .into_iter()
            .map(|line| line.into_iter().map(|point| self.on_page(point)).collect())
            .collect();
        if lines.is_empty() {
            return Ok(());
        }
        (self.canvas)(Mark::Lines { lines, width: width * self.scale, colour })
    }

    /// `middle` is halfway up a digit.
    pub fn text(&mut self, middle: Point, text: &str, face: Type) -> io::Result<()> {
        let [x, y] = middle;
        let baseline = self.on_page([x, y + face.size * DIGIT_HEIGHT / 2.0]);
        let face = Type { size: face.size * self.scale, ..face };
        (self.canvas)(Mark::Text { baseline, text, face })
    }

    pub fn squares(
        &mut self,
        picture: &Picture,
        unit: f64,
        colour: Colour,
    ) -> io::Result<()> {
        (self.canvas)(Mark::Squares {
            picture,
            corner: self.origin,
            unit: unit * self.scale,
            colour,
        })
    }

    /// The lines between the cells of a table, every so many rows and columns.
    pub fn rules(
        &mut self,
        size: [usize; 2],
        every: [usize; 2],
        unit: f64,
        width: f64,
        colour: Colour,
    ) -> io::Result<()> {
        let [bottom, right] = size.map(|cells| cells as f64 * unit);
        let places = |axis: usize| {
            (every[axis]..size[axis])
                .step_by(every[axis])
                .map(|index| index as f64 * unit)
        };

        let level = places(0).map(|y| vec![[0.0, y], [right, y]]);
        let upright = places(1).map(|x| vec![[x, 0.0], [x, bottom]]);
        self.lines(level.chain(upright), width, colour)
    }
}

/// A closed line round a rectangle.
pub fn outline([x, y]: Point, [width, height]: Point) -> Vec<Point> {
    vec![
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
        [x, y],
    ]
}

type Paint<'a> = Box<dyn Fn(&mut Pen) -> io::Result<()> + 'a>;

/// A figure at its natural size, in pixels.
pub struct Drawing<'a> {
    pub size: Point,
    pub paint: Paint<'a>,
}

impl<'a> Drawing<'a> {
    pub fn new(size: Point, paint: impl Fn(&mut Pen) -> io::Result<()> + 'a) -> Self {
        Self { size, paint: Box::new(paint) }
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self::new(self.size.map(|length| length * scale), move |pen| {
            (self.paint)(&mut pen.moved([0.0; 2], scale))
        })
    }

    pub fn padded(self, by: f64) -> Self {
        let size = self.size.map(|length| length + 2.0 * by);
        Self::placed(size, vec![([by; 2], self)])
    }

    /// Drawings, each with its top left corner.
    pub fn placed(size: Point, parts: Vec<(Point, Self)>) -> Self {
        Self::new(size, move |pen| {
            for (corner, part) in &parts {
                (part.paint)(&mut pen.moved(*corner, 1.0))?;
            }
            Ok(())
        })
    }

    /// One after another, `ACROSS` or `DOWN`. A part without height takes no room.
    pub fn lined_up(
        parts: impl IntoIterator<Item = Self>,
        axis: usize,
        gap: f64,
    ) -> Self {
        let mut size = [0.0; 2];
        let mut placed = Vec::new();
        for part in parts.into_iter().filter(|part| part.size[DOWN] > 0.0) {
            let mut corner = [0.0; 2];
            if !placed.is_empty() {
                corner[axis] = size[axis] + gap;
            }
            size =
                [0, 1].map(|each| f64::max(size[each], corner[each] + part.size[each]));
            placed.push((corner, part));
        }
        Self::placed(size, placed)
    }

    /// With the rows and columns of its table numbered along the left and the top. A cell
    /// has a side of `unit`.
    pub fn numbered(
        self,
        [rows, columns]: [usize; 2],
        unit: f64,
        colour: Colour,
    ) -> Self {
        let [width, height] = self.size;
        let font_size = label_size(width.max(height), unit);
        let digits = rows.max(columns).ilog10() as f64 + 1.0;
        let label_width = (DIGIT_WIDTH * digits + 0.5) * font_size;
        let step = label_step(unit, label_width);

        let left = label_width;
        let top = 1.4 * font_size;
        // The last column's label may be wider than its column.
        let overhang = (label_width - unit).max(0.0) / 2.0;
        // The drawing may have a frame round its table.
        let inset = (width - columns as f64 * unit) / 2.0;

        Self::new([width + left + overhang, height + top], move |pen| {
            let middle = |number: usize| inset + (number as f64 - 0.5) * unit;
            let centred = Type::centred(font_size, colour);
            for column in (step..=columns).step_by(step) {
                let place = [left + middle(column), 0.5 * font_size];
                pen.text(place, &column.to_string(), centred)?;
            }

            let flush_right = Type { anchor: Anchor::End, ..centred };
            for row in (step..=rows).step_by(step) {
                let place = [left - 0.45 * font_size, top + middle(row)];
                pen.text(place, &row.to_string(), flush_right)?;
            }
            (self.paint)(&mut pen.moved([left, top], 1.0))
        })
    }
}

/// The width of a digit, as a share of the font's size, rounded up.
const DIGIT_WIDTH: f64 = 0.64;

/// The font size for the labels of a table: in step with its longer side, but legible.
fn label_size(longer_side: f64, unit: f64) -> f64 {
    // Cells this large may hold numbers, and the labels must stay smaller than those.
    let largest = if unit >= 40.0 { 0.36 * unit } else { f64::MAX };
    (longer_side / 50.0).clamp(10.0, largest)
}

/// The first of 1, 2, 5, 10, 20, … lines from label to label that keeps them apart.
fn label_step(unit: f64, label_width: f64) -> usize {
    (0..)
        .flat_map(|power| [1, 2, 5].map(|first| first * 10_usize.pow(power)))
        .find(|&step| step as f64 * unit >= label_width)
        .unwrap_or(1)
}
