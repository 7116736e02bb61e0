//! The scene that all the writers share: a stream of marks, so that none is stored.
//!
//! A drawing paints itself with a `Pen`, which turns the drawing's coordinates into the
//! page's, and hands each `Mark` to a writer's `Canvas`.

use std::io;
use std::sync::Arc;

use kurbo::{Affine, BezPath};

use super::point::Point;
use super::squares::{Inks, Layer, Squares};
use super::text::{Line, THICKENING};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::read::image::Image;
use crate::tiling::Picture;

/// One thing to draw. It is measured in pixels of the page, from its top left.
pub enum Mark<'a> {
    /// A path that is filled by the non-zero winding rule.
    Fill {
        path: BezPath,
        colour: Colour,
    },
    /// A path that is stroked with SVG's defaults: butt caps and mitred joins.
    Stroke {
        path: BezPath,
        width: f64,
        colour: Colour,
    },
    Text(Text<'a>),
    Squares(Squares<'a>),
    Image(PlacedImage<'a>),
    /// Says that the page has this layer. It draws nothing.
    Layer(Layer),
}

pub struct PlacedImage<'a> {
    pub image: &'a Arc<Image>,
    /// Takes the unit square of the stored pixels to the page.
    pub place: Affine,
    /// If given, only what is inside this fill shows.
    pub window: Option<BezPath>,
}

impl Mark<'_> {
    /// The colour of the pen that would draw it, unless it is in a layer of its own.
    pub fn colour(&self) -> Option<Colour> {
        match self {
            Self::Fill { colour, .. } | Self::Stroke { colour, .. } => Some(*colour),
            Self::Text(text) => Some(text.style.colour),
            Self::Squares(_) | Self::Image(_) | Self::Layer(_) => None,
        }
    }
}

/// Which part of a text lies at its given place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Left,
    Middle,
    Right,
}

impl Anchor {
    /// The share of a line's width that lies to the left of it.
    pub fn share_before(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Middle => 0.5,
            Self::Right => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub size: f64,
    pub anchor: Anchor,
    pub colour: Colour,
}

impl TextStyle {
    pub fn centred(size: f64, colour: Colour) -> Self {
        Self { size, anchor: Anchor::Middle, colour }
    }
}

pub struct Text<'a> {
    pub line: &'a Line,
    /// Where the anchor lies, on the baseline.
    pub place: Point,
    pub style: TextStyle,
}

impl Text<'_> {
    /// The left end of the baseline.
    pub fn start(&self) -> Point {
        let share_before_anchor = self.style.anchor.share_before();
        let [x, y] = self.place;
        [
            x - share_before_anchor * self.style.size * self.line.width(),
            y,
        ]
    }

    /// The letters as paths.
    pub fn outlines(&self) -> Vec<Mark<'static>> {
        let TextStyle { size, colour, .. } = self.style;
        let onto_page = placement(self.start(), size);
        let mut marks = Vec::new();
        for span in self.line.spans() {
            let path = onto_page * span.outline();
            if span.face.is_thickened {
                let width = THICKENING * size;
                marks.push(Mark::Stroke { path: path.clone(), width, colour });
            }
            marks.push(Mark::Fill { path, colour });
        }
        marks
    }
}

/// Which marks a writer wants. To group marks, it paints the page once per layer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    All,
    Unlayered,
    /// The unlayered marks, and all the text of drawings, which are not merged for it.
    Survey,
    Only(Layer),
}

/// Takes the marks of a page, from the back to the front.
pub type Canvas<'a> = dyn FnMut(Mark) -> io::Result<()> + 'a;

/// Makes marks in a drawing's own coordinates.
pub struct Pen<'a, 'c> {
    pub control: &'a Control,
    canvas: &'a mut Canvas<'c>,
    selection: Selection,
    origin: Point,
    scale: f64,
}

impl<'a, 'c> Pen<'a, 'c> {
    pub fn new(
        canvas: &'a mut Canvas<'c>,
        selection: Selection,
        control: &'a Control,
    ) -> Self {
        Self {
            control,
            canvas,
            selection,
            origin: [0.0; 2],
            scale: 1.0,
        }
    }

    /// A pen for a part of the drawing, with its origin at `corner`.
    pub fn moved(&mut self, corner: Point, scale: f64) -> Pen<'_, 'c> {
        Pen {
            origin: self.on_page(corner),
            scale: self.scale * scale,
            canvas: self.canvas,
            ..*self
        }
    }

    /// Converts a length in the page's pixels to the drawing's own measure.
    pub fn unscaled(&self, pixels: f64) -> f64 {
        pixels / self.scale
    }

    fn on_page(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + self.scale * point[axis])
    }

    /// Whether a mark in this colour is visible and wanted. Inside a wanted layer, the
    /// selection is `All`.
    fn draws(&self, colour: Colour) -> bool {
        colour.alpha > 0 && !matches!(self.selection, Selection::Only(_))
    }

    fn mark(&mut self, mark: Mark) -> io::Result<()> {
        self.control.check()?;
        (self.canvas)(mark)
    }

    /// Runs `paint` only if the writer wants that layer.
    pub fn in_layer(
        &mut self,
        layer: Layer,
        paint: impl FnOnce(&mut Pen) -> io::Result<()>,
    ) -> io::Result<()> {
        if layer.colour.alpha == 0 {
            return Ok(());
        }
        self.mark(Mark::Layer(layer))?;
        if ![Selection::All, Selection::Only(layer)].contains(&self.selection) {
            return Ok(());
        }
        paint(&mut Pen {
            selection: Selection::All,
            canvas: self.canvas,
            ..*self
        })
    }

    /// Paints a drawing's layers where it stands, so that later marks can cover them.
    pub fn without_layers(
        &mut self,
        paint: impl FnOnce(&mut Pen) -> io::Result<()>,
    ) -> io::Result<()> {
        let selection = match self.selection {
            Selection::Only(_) => return Ok(()),
            Selection::Survey => Selection::Survey,
            Selection::All | Selection::Unlayered => Selection::All,
        };
        let canvas = &mut |mark: Mark| match mark {
            Mark::Layer(_) => Ok(()),
            _ => (self.canvas)(mark),
        };
        paint(&mut Pen {
            control: self.control,
            canvas,
            selection,
            origin: self.origin,
            scale: self.scale,
        })
    }

    pub fn fill(&mut self, mut path: BezPath, colour: Colour) -> io::Result<()> {
        if !self.draws(colour) || path.is_empty() {
            return Ok(());
        }
        path.apply_affine(placement(self.origin, self.scale));
        self.mark(Mark::Fill { path, colour })
    }

    pub fn stroke(
        &mut self,
        mut path: BezPath,
        width: f64,
        colour: Colour,
    ) -> io::Result<()> {
        if !self.draws(colour) || path.is_empty() {
            return Ok(());
        }
        path.apply_affine(placement(self.origin, self.scale));
        self.mark(Mark::Stroke { path, width: width * self.scale, colour })
    }

    pub fn text(
        &mut self,
        line: &Line,
        baseline: Point,
        style: TextStyle,
    ) -> io::Result<()> {
        if !self.draws(style.colour) || line.text().is_empty() {
            return Ok(());
        }
        let style = TextStyle { size: style.size * self.scale, ..style };
        self.mark(Mark::Text(Text {
            line,
            place: self.on_page(baseline),
            style,
        }))
    }

    pub fn is_surveying(&self) -> bool {
        self.selection == Selection::Survey
    }

    /// `place` takes the image, which is one unit wide, and its window to the drawing.
    pub fn image(
        &mut self,
        image: &Arc<Image>,
        window: Option<&BezPath>,
        place: Affine,
    ) -> io::Result<()> {
        let place = placement(self.origin, self.scale) * place;
        let window = window.map(|window| place * window);
        self.mark(Mark::Image(PlacedImage {
            image,
            place: place * image.upright(),
            window,
        }))
    }

    /// Marks a picture's black squares, each of side `unit`, in a layer for each ink.
    pub fn squares(
        &mut self,
        picture: &Picture,
        inks: &Inks,
        unit: f64,
    ) -> io::Result<()> {
        let mut colours = Vec::new();
        for layer in inks.layers() {
            self.in_layer(layer, |_| {
                colours.push(layer.colour);
                Ok(())
            })?;
        }
        if colours.is_empty() {
            return Ok(());
        }
        let (corner, unit) = (self.origin, unit * self.scale);
        self.mark(Mark::Squares(Squares {
            picture,
            inks,
            colours,
            corner,
            unit,
        }))
    }
}

fn placement([x, y]: Point, scale: f64) -> Affine {
    Affine::new([scale, 0.0, 0.0, scale, x, y])
}
