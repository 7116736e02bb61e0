//! The scene that the SVG and PNG writers share: a stream of marks, so that none is stored.

use std::io;

use super::Colour;
use super::font::DIGIT_HEIGHT;
use crate::tiling::Picture;

pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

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

/// In pixels of the page, from its top left.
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
    /// The black squares of a picture.
    Squares {
        picture: &'a Picture,
        corner: Point,
        unit: f64,
        colour: Colour,
    },
}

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

    pub fn moved(&mut self, corner: Point, scale: f64) -> Pen<'_, 'c> {
        Pen {
            origin: self.on_page(corner),
            scale: self.scale * scale,
            canvas: self.canvas,
        }
    }

    pub fn area(&mut self, corners: &[Point], colour: Colour) -> io::Result<()> {
        let corners = corners.iter().map(|&corner| self.on_page(corner)).collect();
        if colour.alpha == 0 {
            Ok(())
        } else {
            (self.canvas)(Mark::Area { corners, colour })
        }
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
            Ok(())
        } else {
            (self.canvas)(Mark::Lines { lines, width: width * self.scale, colour })
        }
    }

    /// `middle` is halfway up a digit.
    pub fn text(&mut self, middle: Point, text: &str, face: Type) -> io::Result<()> {
        let baseline =
            self.on_page([middle[0], middle[1] + face.size * DIGIT_HEIGHT / 2.0]);
        (self.canvas)(Mark::Text {
            baseline,
            text,
            face: Type { size: face.size * self.scale, ..face },
        })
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
        let across = places(0).map(|y| vec![[0.0, y], [right, y]]);
        self.lines(
            across.chain(places(1).map(|x| vec![[x, 0.0], [x, bottom]])),
            width,
            colour,
        )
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
        Self::placed(
            self.size.map(|length| length + 2.0 * by),
            vec![([by; 2], self)],
        )
    }

    /// Drawings, each with its top left corner.
    pub fn placed(size: Point, parts: Vec<(Point, Self)>) -> Self {
        Self::new(size, move |pen| {
            parts
                .iter()
                .try_for_each(|(corner, part)| (part.paint)(&mut pen.moved(*corner, 1.0)))
        })
    }

    /// One after another along an axis: 0 is across, and 1 is down.
    pub fn lined_up(
        parts: impl IntoIterator<Item = Self>,
        axis: usize,
        gap: f64,
    ) -> Self {
        let (mut size, mut placed) = ([0.0; 2], Vec::new());
        for part in parts.into_iter().filter(|part| part.size[1] > 0.0) {
            let mut corner = [0.0; 2];
            corner[axis] = size[axis] + if placed.is_empty() { 0.0 } else { gap };
            size =
                [0, 1].map(|each| f64::max(size[each], corner[each] + part.size[each]));
            placed.push((corner, part));
        }
        Self::placed(size, placed)
    }

    /// With the rows and columns of its table numbered along the left and the top.
    pub fn numbered(
        self,
        [rows, columns]: [usize; 2],
        unit: f64,
        colour: Colour,
    ) -> Self {
        // Numbers that label other numbers stay smaller than those.
        let largest = if unit >= 40.0 { 0.36 * unit } else { f64::MAX };
        let size = (self.size[0].max(self.size[1]) / 50.0).clamp(10.0, largest);
        let digits = rows.max(columns).ilog10() as f64 + 1.0;
        let room = (0.64 * digits + 0.5) * size;
        let step = (0..)
            .flat_map(|power| [1, 2, 5].map(|first| first * 10_usize.pow(power)))
            .find(|&step| step as f64 * unit >= room)
            .unwrap_or(1);
        let (corner, inset) = (
            [room, 1.4 * size],
            (self.size[0] - columns as f64 * unit) / 2.0,
        );
        Self::new(
            [
                self.size[0] + corner[0] + (room - unit).max(0.0) / 2.0,
                self.size[1] + corner[1],
            ],
            move |pen| {
                let middle = |number: usize| inset + (number as f64 - 0.5) * unit;
                let face = Type::centred(size, colour);
                for number in (step..=columns).step_by(step) {
                    pen.text(
                        [corner[0] + middle(number), 0.5 * size],
                        &number.to_string(),
                        face,
                    )?;
                }
                for number in (step..=rows).step_by(step) {
                    pen.text(
                        [room - 0.45 * size, corner[1] + middle(number)],
                        &number.to_string(),
                        Type { anchor: Anchor::End, ..face },
                    )?;
                }
                (self.paint)(&mut pen.moved(corner, 1.0))
            },
        )
    }
}
