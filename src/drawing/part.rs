//! The single things that a drawing is made of.

use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Rect, Shape};

use super::curves::{SIDE, in_steps};
use crate::base::colour::Colour;
use crate::base::fault::{Fault, Result, bail};
use crate::base::length::Length;
use crate::base::styled::Styled;
use crate::read::image::Image;

/// A colour, or how the style of the page will give one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    Style,
    /// The colour of a tiling's element with this index.
    Element(usize),
    /// The style's ink thinned towards its paper, in 255ths.
    Tint(u8),
    Own(Colour),
}

impl Ink {
    pub(super) fn or(self, default: Self) -> Self {
        if self == Self::Style { default } else { self }
    }

    /// Its colour in black on white, unless it is simply the style's.
    pub fn colour(self) -> Option<Colour> {
        match self {
            Self::Style | Self::Element(_) => None,
            Self::Tint(strength) => Some(Colour { rgb: [255 - strength; 3], alpha: 255 }),
            Self::Own(colour) => Some(colour),
        }
    }

    /// Whether it is "none": a fill in it cuts a hole.
    pub(super) fn is_clear(self) -> bool {
        matches!(self, Self::Own(colour) if colour.alpha == 0)
    }

    /// Whether something would show through it.
    pub(super) fn is_translucent(self) -> bool {
        matches!(self, Self::Own(Colour { alpha: 1..=254, .. }))
    }
}

impl From<Option<Colour>> for Ink {
    fn from(colour: Option<Colour>) -> Self {
        colour.map_or(Self::Style, Self::Own)
    }
}

/// The width of a line.
#[derive(Clone, Copy, Debug)]
pub enum Width {
    /// It grows with the drawing.
    Units(f64),
    /// It is that of a pen, whatever the size of the drawing.
    OnPaper(Length),
}

impl Width {
    pub fn checked(self) -> Result<Self> {
        match self {
            Self::Units(width) if !(0.0001..=1000.0).contains(&width) => {
                bail!(BadValue, "a line cannot be {width} units wide";
                    hint: "use a number from 0.0001 to 1000, as in `stroke: 0.1`";
                    in_field("stroke"))
            }
            Self::OnPaper(width) if !(0.001..=10_000.0).contains(&width.pixels()) => {
                bail!(BadValue, "a line cannot be {width} wide";
                    hint: "give the width of a pen, as in `stroke: 0.4mm`";
                    in_field("stroke"))
            }
            _ => Ok(self),
        }
    }

    /// Equal for widths that are the same but for rounding, and ascending for each kind.
    pub(super) fn key(self) -> (bool, i128) {
        match self {
            Self::Units(width) => (false, (width * SIDE * 1000.0).round() as i128),
            Self::OnPaper(width) => (true, width.ticks),
        }
    }

    /// The width in steps, on a page whose pixels have `pixel` steps each.
    pub fn in_steps(self, pixel: f64) -> f64 {
        match self {
            Self::Units(width) => width * SIDE,
            Self::OnPaper(width) => width.pixels() * pixel,
        }
    }

    /// How far the line reaches to each side, in steps. A pen counts as having no width,
    /// so that a drawing has the same shape at every size.
    pub(super) fn reach(self) -> f64 {
        self.in_steps(0.0) / 2.0
    }
}

/// A line of text, one unit in size, whose baseline has its middle at the origin.
pub struct Label {
    pub text: Styled,
    /// The letters in the default font, for when they are cut or measured.
    pub outline: BezPath,
    /// The error for such a use, if that font lacks a character.
    pub lack: Option<Fault>,
}

#[derive(Clone)]
pub enum Content {
    Fill(BezPath),
    Line(BezPath, Width),
    Label(Arc<Label>),
    /// A translucent fill that cuts nothing, such as the shade on a grid's cells.
    Wash(BezPath),
    /// An image is one unit wide. If it has a window, only what is inside that shows.
    Image(Arc<Image>, Option<BezPath>),
}

impl Content {
    pub fn path(path: BezPath, stroke: Option<Width>) -> Self {
        match stroke {
            Some(width) => Self::Line(path, width),
            None => Self::Fill(path),
        }
    }

    pub(super) fn is_path(&self) -> bool {
        matches!(self, Self::Fill(_) | Self::Line(..))
    }

    fn outline(&self) -> Option<&BezPath> {
        match self {
            Self::Fill(path) | Self::Wash(path) | Self::Line(path, _) => Some(path),
            Self::Label(label) => Some(&label.outline),
            Self::Image(_, window) => window.as_ref(),
        }
    }

    pub(super) fn segments(&self) -> usize {
        self.outline().map_or(4, |path| path.elements().len())
    }

    /// The box round it, without the width of a line. `None` if it is nothing.
    pub(super) fn frame(&self) -> Option<Rect> {
        if let Self::Image(image, None) = self {
            return Some(Rect::new(0.0, 0.0, 1.0, image.aspect()));
        }
        let path = self.outline()?;
        // A point that draws nothing still counts for the limit on coordinates.
        let first = path.elements().first()?.end_point()?;
        let points = path.iter().filter_map(|element: PathEl| element.end_point());
        let of_curves = path.segments().map(|segment| segment.bounding_box());
        let of_points =
            points.fold(Rect::from_points(first, first), |all, it| all.union_pt(it));
        Some(of_curves.fold(of_points, |all, it| all.union(it)))
    }
}

/// Content, as it lies in a whole drawing.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub content: &'a Content,
    pub ink: Ink,
    pub place: Affine,
}

impl Part<'_> {
    /// Its path, its letters or the edge of its image, in whole steps.
    pub fn path(&self) -> BezPath {
        match self.content.outline() {
            Some(path) => in_steps(self.place, path),
            None => {
                let edge = self.content.frame().unwrap_or_default();
                in_steps(self.place, &edge.to_path(0.0))
            }
        }
    }

    /// Fails if it is text whose outline would show a box in place of a letter.
    pub fn require_outline(&self) -> Result<()> {
        match self.content {
            Content::Label(label) => label.lack.clone().map_or(Ok(()), Err),
            _ => Ok(()),
        }
    }

    /// `None` unless it is a line.
    pub fn width(&self) -> Option<Width> {
        match *self.content {
            Content::Line(_, Width::Units(width)) => {
                Some(Width::Units(width * self.place.determinant().abs().sqrt()))
            }
            Content::Line(_, pen) => Some(pen),
            _ => None,
        }
    }

    /// A box round it in steps, with the width of a line but not its mitres.
    pub(super) fn rough_box(&self) -> Rect {
        let frame = self.content.frame().unwrap_or_default();
        let reach = self.width().map_or(0.0, Width::reach);
        (Affine::scale(SIDE) * self.place)
            .transform_rect_bbox(frame)
            .inflate(reach, reach)
    }
}

impl PartialEq for Part<'_> {
    fn eq(&self, other: &Self) -> bool {
        let shows_the_same = match (self.content, other.content) {
            (Content::Image(a, _), Content::Image(b, _)) => a == b,
            (Content::Image(..), _) | (_, Content::Image(..)) => false,
            _ => self.ink.colour() == other.ink.colour(),
        };
        shows_the_same
            && self.width().map(Width::key) == other.width().map(Width::key)
            && self.path() == other.path()
    }
}
