//! A picture, with what it remembers of where it came from.

use std::sync::Arc;

use super::Value;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::motion::Motion;
use crate::read::image::Image;
use crate::scan::Scan;
use crate::tiling::{Colouring, Picture, recover};

#[derive(Clone)]
pub struct PictureValue {
    pub squares: Arc<Picture>,
    /// The tiling that the picture was made from, if any. A palette needs it.
    pub colouring: Option<Colouring>,
    pub scan: Option<Scanned>,
}

/// What a picture remembers of the photograph that it was read from.
#[derive(Clone)]
pub struct Scanned {
    /// The picture with each square's likelier colour. It follows every transform.
    pub guessed: Arc<Picture>,
    pub source: Arc<Scan>,
}

impl PictureValue {
    pub fn of_scan(scan: Scan) -> Self {
        let squares = scan.picture().into();
        let scan = Scanned {
            guessed: scan.guessed.clone().into(),
            source: scan.into(),
        };
        Self { squares, colouring: None, scan: Some(scan) }
    }

    pub fn moved(&self, motion: Motion) -> Self {
        let colouring = self.colouring.as_ref().map(|it| it.moved(motion));
        Self {
            colouring,
            ..self.changed(|picture| picture.moved(motion))
        }
    }

    pub fn inverted(&self) -> Self {
        self.changed(Picture::inverted)
    }

    /// Applies a change to the squares, and to the guesses of a scan.
    pub fn changed(&self, change: impl Fn(&Picture) -> Picture) -> Self {
        let changed = |scan: &Scanned| Scanned {
            guessed: change(&scan.guessed).into(),
            ..scan.clone()
        };
        Self {
            squares: change(&self.squares).into(),
            colouring: self.colouring.clone(),
            scan: self.scan.as_ref().map(changed),
        }
    }
}

/// A scan's overlay, on which the squares are boxed that deviate from the tiling behind
/// it, if there is one.
pub fn overlay_of(scan: &Scan, control: &Control) -> Result<Image> {
    let picture = scan.picture();
    let tiling = recover(&picture, control).map(|recovered| recovered.tiling);
    control.check()?;
    let deviations = tiling.and_then(|tiling| picture.differences(tiling.picture()));
    scan.overlay(deviations.ok().as_ref())
}

impl Value {
    /// The picture of a picture or of a tiling of squares. `None` for any other value.
    pub fn picture_value(&self) -> Option<PictureValue> {
        match self.content() {
            Self::Picture(picture) => Some(PictureValue::clone(picture)),
            Self::Tiling(tiling) => Some(PictureValue {
                squares: self.picture()?.clone(),
                colouring: Some(Colouring::of(tiling)),
                scan: None,
            }),
            _ => None,
        }
    }
}
