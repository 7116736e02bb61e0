//! An image pyramid: the image at several sizes, each half the one before. Whatever the
//! size of the squares, there is a level at which they have a few pixels each.

use image::{DynamicImage, GrayImage};
use kurbo::{BezPath, Shape};

use super::edges::{Edge, edges_of};
use super::matrix::Point;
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

/// How far the image's colours are from grey.
pub struct Chroma {
    /// Blue less the grey, and red less the grey, where white is 1.
    planes: [Raster; 2],
    /// The side of one of their pixels, in pixels of the image.
    scale: f64,
}

impl Chroma {
    /// At most about `longest_side` pixels each way. `None` for an image in grey.
    pub fn of(image: &DynamicImage, longest_side: usize) -> Option<Self> {
        let image = image.as_rgb8()?;
        let [width, height] = [image.width(), image.height()].map(|side| side as usize);
        let by = width.max(height).div_ceil(longest_side).min(width.min(height)).max(1);
        // Two rows of each block are enough, as a JPEG has its colours at half the size.
        let rows = [by / 4, 3 * by / 4];
        let mut planes = [(); 2].map(|()| Raster::filled(width / by, height / by, 0.0));
        for y in 0..height / by {
            for row in
                rows.map(|row| &image.as_raw()[3 * width * (y * by + row)..][..3 * width])
            {
                for (x, block) in row.chunks_exact(3 * by).enumerate() {
                    let sum = |channel: usize| {
                        block[channel..]
                            .iter()
                            .step_by(3)
                            .map(|&it| u32::from(it))
                            .sum::<u32>()
                    };
                    let [red, green, blue] =
                        [0, 1, 2].map(|it| sum(it) as f32 / (2 * 255 * by) as f32);
                    let grey = 0.3 * red + 0.59 * green + 0.11 * blue;
                    planes[0].add(x, y, blue - grey);
                    planes[1].add(x, y, red - grey);
                }
            }
        }
        Some(Self { planes, scale: by as f64 })
    }

    pub fn at(&self, place: Point) -> [f32; 2] {
        self.planes
            .each_ref()
            .map(|plane| plane.sample(place.map(|at| at / self.scale)))
    }
}

pub struct Pyramid<'a> {
    /// From the finest level to the coarsest.
    pub levels: Vec<PyramidLevel>,
    pub chroma: Option<&'a Chroma>,
    /// What the user says stands in front of the work. It has no edges.
    hidden: &'a [BezPath],
}

impl<'a> Pyramid<'a> {
    /// The finest level has at most about `longest_side` pixels each way.
    pub fn new(
        image: &GrayImage,
        longest_side: usize,
        chroma: Option<&'a Chroma>,
        hidden: &'a [BezPath],
    ) -> Self {
        let [width, height] = [image.width(), image.height()].map(|side| side as usize);
        let reduction = width.max(height).div_ceil(longest_side).min(width.min(height));
        let mut tones = Raster::reduced(image, reduction);
        let mut scale = reduction as f64;

        let mut pyramid = Self { levels: Vec::new(), chroma, hidden };
        let mut add = |tones: Raster, scale: f64| {
            let mut edges = edges_of(&tones, scale);
            edges.retain(|edge| !pyramid.is_hidden(edge.place));
            pyramid.levels.push(PyramidLevel { edges, tones, scale });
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
        pyramid
    }

    pub fn is_hidden(&self, [x, y]: Point) -> bool {
        self.hidden.iter().any(|polygon| polygon.contains((x, y).into()))
    }

    /// The coarsest level that shows squares of this side well.
    pub fn for_pitch(&self, pitch: f64) -> &PyramidLevel {
        let mut levels = self.levels.iter().rev();
        levels
            .find(|level| pitch / level.scale >= GOOD_PITCH)
            .unwrap_or(&self.levels[0])
    }
}
