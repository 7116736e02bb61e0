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
