//! Tiles: elements that are drawn with paths, and not with squares.
//!
//! A tile's coordinates are whole numbers, from 0 to `SIDE`. So turning a tile is exact,
//! and the ends of lines in neighbouring tiles meet exactly or not at all.

mod area;
mod coats;
mod cutting;
mod joining;
mod path_data;
#[cfg(test)]
mod tests;

use kurbo::{Affine, BezPath, PathEl, Rect, Shape};

use super::{Picture, trace};
use crate::base::colour::Colour;
use crate::base::fault::{Result, bail};
use crate::base::limits::TILE_SEGMENTS;
use crate::base::motion::Turn;
pub use coats::{Coat, coats};

pub const SIDE: f64 = 100_000.0;

/// The widths that a stroke may have, in tile sides.
const STROKES: std::ops::RangeInclusive<f64> = 0.0001..=2.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// The parts from the lowest to the topmost.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    path: BezPath,
    /// The width of the stroke, in tile sides. `None` for a fill.
    pub stroke: Option<f64>,
    /// `None` leaves the colour to the style.
    pub ink: Option<Colour>,
}

impl Part {
    /// The path as SVG path data in the unit square.
    pub fn data(&self) -> String {
        path_data::write(&self.path)
    }
}

impl Tile {
    /// Reads SVG path data in the unit square. A fault's place is a range in `data`.
    pub fn new(data: &str, stroke: Option<f64>, ink: Option<Colour>) -> Result<Self> {
        if let Some(width) = stroke {
            check_stroke(width)?;
        }
        Ok(Self::of_part(Part {
            path: path_data::read(data)?,
            stroke,
            ink,
        }))
    }

    fn of_part(part: Part) -> Self {
        let parts = if part.path.is_empty() {
            Vec::new()
        } else {
            vec![part]
        };
        Self { parts }
    }

    /// The black squares of a picture, stretched over a tile.
    pub(super) fn of_picture(picture: &Picture) -> Result<Self> {
        let [rows, columns] = picture.size().map(|squares| squares as f64);
        let place = |[x, y]: [u32; 2]| {
            kurbo::Point::new(f64::from(x) * SIDE / columns, f64::from(y) * SIDE / rows)
                .round()
        };

        let mut path = BezPath::new();
        trace(picture, |corners| {
            path.move_to(place(corners[0]));
            path.extend(corners[1..].iter().map(|&corner| PathEl::LineTo(place(corner))));
            path.close_path();
            TILE_SEGMENTS.admit(path.elements().len()).map(drop)
        })?;
        Ok(Self::of_part(Part { path, stroke: None, ink: None }))
    }

    pub fn segments(&self) -> usize {
        self.parts.iter().map(|part| part.path.elements().len()).sum()
    }

    /// Whether the tile has a fill of which nothing shows.
    pub fn is_empty_fill(&self) -> bool {
        let visible_parts = cutting::visible_parts(&self.parts, |_| Colour::BLACK);
        visible_parts
            .iter()
            .any(|part| part.stroke.is_none() && part.outlines.is_empty())
    }

    /// This tile with `upper` laid over it.
    pub fn under(&self, upper: &Self) -> Result<Self> {
        TILE_SEGMENTS.admit(self.segments() + upper.segments())?;
        Ok(Self { parts: [&self.parts[..], &upper.parts].concat() })
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let mirror = Affine::new([-1.0, 0.0, 0.0, 1.0, SIDE, 0.0]);
        let quarter = Affine::new([0.0, 1.0, -1.0, 0.0, SIDE, 0.0]);
        let first = if turn.mirrored {
            mirror
        } else {
            Affine::IDENTITY
        };
        let motion = (0..turn.quarters).fold(first, |so_far, _| quarter * so_far);

        let turned = |part: &Part| Part { path: motion * &part.path, ..*part };
        Self { parts: self.parts.iter().map(turned).collect() }
    }

    /// The complement: a tile that is filled wherever this one is bare.
    pub fn inverted(&self) -> Result<Self> {
        let ink = self.parts.first().and_then(|part| part.ink);
        if self.parts.iter().any(|part| part.stroke.is_some() || part.ink != ink) {
            bail!(BadValue,
                "only a tile that is filled, and in one colour, can be inverted";
                hint: "swap the colours of `ink` and `paper` in the style");
        }

        let path = Rect::new(0.0, 0.0, SIDE, SIDE).to_path(1.0);
        let mut parts = vec![Part { path, stroke: None, ink: None }];
        parts.extend(self.parts.iter().cloned());
        let colour_of = |index| {
            if index == 0 {
                Colour::BLACK
            } else {
                Colour::WHITE
            }
        };
        let visible_parts = cutting::visible_parts(&parts, colour_of);

        let mut path = BezPath::new();
        for outline in &visible_parts[0].outlines {
            path.extend(BezPath::from_path_segments(outline.iter().copied()));
            path.close_path();
        }
        TILE_SEGMENTS.admit(path.elements().len())?;
        Ok(Self::of_part(Part { path, stroke: None, ink }))
    }
}

pub fn check_stroke(width: f64) -> Result<()> {
    if STROKES.contains(&width) {
        return Ok(());
    }
    bail!(BadValue, "a line cannot be {width} times as wide as its tile";
        hint: "use a number from {} to {}, as in `stroke: 0.1`", STROKES.start(),
            STROKES.end();
        in_field("stroke"))
}
