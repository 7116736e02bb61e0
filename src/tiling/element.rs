//! What a tiling places at each entry of its pattern.

use std::sync::Arc;

use super::{ArchiveElement, Picture};
use crate::fault::Result;
use crate::motion::{Motion, Turn};

#[derive(Clone, Debug)]
pub enum Element {
    Archive(ArchiveElement),
    Picture(Arc<Picture>),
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

    /// Its height and width in squares.
    pub fn size(&self) -> [usize; 2] {
        match self {
            Self::Archive(_) => [2, 2],
            Self::Picture(picture) => picture.size(),
        }
    }

    #[inline]
    pub fn is_black(&self, row: usize, column: usize) -> bool {
        match self {
            Self::Archive(element) => element.is_black(row, column),
            Self::Picture(picture) => picture.is_black(row, column),
        }
    }

    /// Any picture of 2 x 2 squares has a code too.
    pub fn code(&self) -> Option<u8> {
        let is_black = |row, column| self.is_black(row, column);
        (self.size() == [2, 2]).then(|| ArchiveElement::from_fn(is_black).code())
    }

    pub fn inverted(&self) -> Self {
        match self {
            Self::Archive(element) => Self::Archive(element.inverted()),
            Self::Picture(picture) => Self::Picture(picture.inverted().into()),
        }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        match self {
            Self::Archive(element) => Self::Archive(element.turned(turn)),
            Self::Picture(picture) => {
                Self::Picture(picture.moved(Motion::Turn(turn)).into())
            }
        }
    }
}
