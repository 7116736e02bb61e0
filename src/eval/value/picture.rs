//! A picture, with what it remembers of where it came from.

use std::sync::Arc;

use super::Value;
use crate::base::fault::Result;
use crate::base::motion::Motion;
use crate::tiling::{Colouring, Picture};

#[derive(Clone)]
pub struct PictureValue {
    pub squares: Arc<Picture>,
    /// The tiling that the picture was made from, if any. A palette needs it.
    pub colouring: Option<Colouring>,
    /// For a scanned picture, a mask that is black where a square may be misread.
    pub doubtful: Option<Arc<Picture>>,
}

impl PictureValue {
    pub fn moved(&self, motion: Motion) -> Self {
        Self {
            squares: self.squares.moved(motion).into(),
            colouring: self.colouring.as_ref().map(|it| it.moved(motion)),
            doubtful: self.doubtful.as_ref().map(|it| it.moved(motion).into()),
        }
    }

    pub fn inverted(&self) -> Self {
        Self {
            squares: self.squares.inverted().into(),
            ..self.clone()
        }
    }

    /// A picture that is black wherever the two differ, and neither is in doubt.
    pub fn differences(&self, other: &Self) -> Result<Picture> {
        let all = self.squares.differences(&other.squares)?;
        let doubts =
            [self, other].into_iter().filter_map(|side| side.doubtful.as_deref());
        Ok(doubts.fold(all, |rest, doubtful| rest.without(doubtful)))
    }
}

impl Value {
    /// The picture of a picture or of a tiling of squares. `None` for any other value.
    pub fn picture_value(&self) -> Option<PictureValue> {
        match self.content() {
            Self::Picture(picture) => Some(PictureValue::clone(picture)),
            Self::Tiling(tiling) => Some(PictureValue {
                squares: self.picture()?.clone(),
                colouring: Some(Colouring::of(tiling)),
                doubtful: None,
            }),
            _ => None,
        }
    }
}
