//! An image pyramid: the image at several sizes, each half the one before. Whatever the
//! size of the squares, there is a level at which they have a few pixels each.

use image::GrayImage;

use super::edges::{Edge, edges_of};
use super::raster::Raster;

/// A level has at least this many pixels each way, unless it is the only one.
const SHORTEST_SIDE: usize = 24;
/// In pixels. Edges are found best in squares of at least this size.
const GOOD_PITCH: f64 = 5.5;

pub struct PyramidLevel {
    /// The side of one pixel of this level, in pixels of the image.
    pub scale: f64,
    pub tones: Raster,
    /// The edges' places are in pixels of the image, like all places outside a `Raster`.
    pub edges: Vec<Edge>,
}

/// From the finest level to the coarsest.
pub struct Pyramid(pub Vec<PyramidLevel>);

impl Pyramid {
    /// The finest level has at most about `longest_side` pixels each way.
    pub fn new(image: &GrayImage, longest_side: usize) -> Self {
        let [width, height] = [image.width(), image.height()].map(|side| side as usize);
        let reduction = width.max(height).div_ceil(longest_side).min(width.min(height));
        let mut tones = Raster::reduced(image, reduction);
        let mut scale = reduction as f64;

        let mut levels = Vec::new();
        let mut add = |tones: Raster, scale: f64| {
            levels.push(PyramidLevel { edges: edges_of(&tones, scale), tones, scale });
        };
        if 2 * width.max(height) <= longest_side {
            add(tones.doubled(), 0.5);
        }
        while tones.width.min(tones.height) >= 2 * SHORTEST_SIDE {
            let halved = tones.halved();
            add(std::mem::replace(&mut tones, halved), scale);
            scale *= 2.0;
        }
        add(tones, scale);
        Self(levels)
    }

    /// The coarsest level that shows squares of this side well.
    pub fn for_pitch(&self, pitch: f64) -> &PyramidLevel {
        let mut levels = self.0.iter().rev();
        levels
            .find(|level| pitch / level.scale >= GOOD_PITCH)
            .unwrap_or(&self.0[0])
    }
}
