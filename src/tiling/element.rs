//! What a tiling places at each entry of its pattern.

use std::sync::Arc;

use kurbo::Affine;

use super::{ArchiveElement, Picture};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::motion::{Motion, Turn};
use crate::drawing::{Drawing, UNIT_SQUARE};

#[derive(Clone, Debug)]
pub enum Element {
    Archive(ArchiveElement),
    Picture(Arc<Picture>),
    Tile(Arc<Drawing>),
}

impl Element {
    /// The elements with these codes. A wrong one is blamed as an item of `elements`.
    pub fn from_codes(codes: &[i128]) -> Result<Vec<Self>> {
        let element = |(item, &code)| {
            Self::from_code(code)
                .map_err(|fault| fault.in_field("elements").in_item(item))
        };
        codes.iter().enumerate().map(element).collect()
    }

    pub fn from_code(code: i128) -> Result<Self> {
        ArchiveElement::from_code(code).map(Self::Archive)
    }

    /// The height and the width in squares. A tile has no squares.
    pub fn size(&self) -> Option<[usize; 2]> {
        match self {
            Self::Archive(_) => Some([2, 2]),
            Self::Picture(picture) => Some(picture.size()),
            Self::Tile(_) => None,
        }
    }

    /// The element as a tile. In a tiling with any tile, every element is drawn as one.
    pub fn drawing(&self) -> Result<Drawing> {
        let squares = match self {
            Self::Tile(tile) => return Ok(Drawing::clone(tile)),
            Self::Picture(picture) => &**picture,
            Self::Archive(element) => {
                &Picture::from_fn([2, 2], |row, column| element.is_black(row, column))
            }
        };
        let [rows, columns] = squares.size().map(|squares| squares as f64);
        squares
            .drawing(None)?
            .transformed(Affine::scale_non_uniform(1.0 / columns, 1.0 / rows))
    }

    #[inline]
    pub fn is_black(&self, row: usize, column: usize) -> bool {
        match self {
            Self::Archive(element) => element.is_black(row, column),
            Self::Picture(picture) => picture.is_black(row, column),
            Self::Tile(_) => false,
        }
    }

    /// The element's code in the archive. Any picture of 2 × 2 squares has one too.
    pub fn code(&self) -> Option<u8> {
        let is_black = |row, column| self.is_black(row, column);
        (self.size() == Some([2, 2])).then(|| ArchiveElement::from_fn(is_black).code())
    }

    pub fn inverted(&self) -> Result<Self> {
        Ok(match self {
            Self::Archive(element) => Self::Archive(element.inverted()),
            Self::Picture(picture) => Self::Picture(picture.inverted().into()),
            Self::Tile(tile) => {
                let in_place = Drawing::clone(tile).framed(Some(UNIT_SQUARE));
                Self::Tile(in_place.inverted(&Control::default())?.into())
            }
        })
    }

    pub fn turned(&self, turn: Turn) -> Self {
        match self {
            Self::Archive(element) => Self::Archive(element.turned(turn)),
            Self::Tile(tile) => {
                Self::Tile(tile.turned(turn, UNIT_SQUARE.center()).into())
            }
            Self::Picture(picture) => {
                Self::Picture(picture.moved(Motion::Turn(turn)).into())
            }
        }
    }
}

/// The size of the first element in squares, or `None` if any element is a tile.
pub fn shared_size(elements: &[Element]) -> Option<[usize; 2]> {
    let has_tiles = elements.iter().any(|element| element.size().is_none());
    elements.first()?.size().filter(|_| !has_tiles)
}
