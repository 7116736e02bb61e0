//! Simulated scans: a tiling on a page, with seeded faults. Shared by the tests and the
//! benchmark.

use gridlang::{Script, Tiling};
use image::codecs::jpeg::JpegEncoder;
use image::{GrayImage, ImageEncoder, Luma, Rgb, RgbImage, imageops};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }
}

pub struct Simulated {
    pub jpeg: Vec<u8>,
    /// Clockwise from the top left, in pixels of the upright image.
    pub corners: [[i64; 2]; 4],
}

/// `pitch` is the pixels to a square. A `slant` above 0 is a photograph taken at an
/// angle.
pub fn simulate(tiling: &Tiling, pitch: f64, slant: f64, dice: &mut Dice) -> Simulated {
    let layout = Layout::random(tiling, pitch, slant, dice);
    let sharp = layout.ink_cover(tiling);
    let blurred = imageops::blur(&sharp, dice.between(0.3, 0.22 * pitch) as f32);
    let page = photographed(&blurred, dice);
    let corners = layout.picked_corners(dice);
    Simulated { jpeg: encode(page, dice), corners }
}

/// Where a pixel is sampled for ink: a rotated grid, which smooths edges well.
const SAMPLES: [[f64; 2]; 4] = [
    [0.125, 0.375],
    [0.375, 0.875],
    [0.625, 0.125],
    [0.875, 0.625],
];

/// The cover that each inked sample adds to its pixel. Four must fit in a byte.
const COVER_PER_SAMPLE: u8 = 63;

/// How the picture lies in the image. Lengths are in pixels.
struct Layout {
    size: [u32; 2],
    middle: [f64; 2],
    pitch: f64,
    half_side: f64,
    /// The sine and the cosine of the tilt.
    tilt: (f64, f64),
    /// How fast the page recedes from the camera, along x and along y.
    lean: [f64; 2],
}

impl Layout {
    fn random(tiling: &Tiling, pitch: f64, slant: f64, dice: &mut Dice) -> Self {
        let half_side = tiling.side() as f64 * pitch / 2.0;
        let [left, top, right, bottom] = [(); 4]
            .map(|()| dice.between(0.12 + 2.0 * slant, 0.5 + 2.0 * slant) * half_side);
        let tilt = dice.between(-3.0, 3.0).to_radians().sin_cos();
        let lean = [(); 2].map(|()| dice.between(-slant, slant) / half_side);

        let width = (2.0 * half_side + left + right) as u32;
        let height = (2.0 * half_side + top + bottom) as u32;
        let middle = [half_side + left, half_side + top];
        Self {
            size: [width, height],
            middle,
            pitch,
            half_side,
            tilt,
            lean,
        }
    }

    fn has_ink_at(&self, tiling: &Tiling, x: f64, y: f64) -> bool {
        let side = tiling.side() as f64;
        let (sin, cos) = self.tilt;
        let x = x - self.middle[0];
        let y = y - self.middle[1];
        let depth = 1.0 + self.lean[0] * x + self.lean[1] * y;
        let [column, row] = [x * cos + y * sin, y * cos - x * sin]
            .map(|at| at / depth / self.pitch + side / 2.0);

        // A line of small print stands under the picture.
        let is_print = (0.0..0.45).contains(&(row - side - 0.8))
            && (0.0..side * 0.6).contains(&column)
            && (column * 2.7).fract() < 0.4;
        let is_black_square = row >= 0.0
            && column >= 0.0
            && tiling.is_black(row as usize + 1, column as usize + 1) == Some(true);
        is_print || is_black_square
    }

    /// How much of each pixel is ink.
    fn ink_cover(&self, tiling: &Tiling) -> GrayImage {
        GrayImage::from_fn(self.size[0], self.size[1], |x, y| {
            let inked = SAMPLES.iter().filter(|[dx, dy]| {
                self.has_ink_at(tiling, f64::from(x) + dx, f64::from(y) + dy)
            });
            Luma([COVER_PER_SAMPLE * inked.count() as u8])
        })
    }

    /// The corners as a hand would pick them: each to within a fifth of a square.
    fn picked_corners(&self, dice: &mut Dice) -> [[i64; 2]; 4] {
        let (sin, cos) = self.tilt;
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[u, v]| {
            let flat =
                [u * cos - v * sin, u * sin + v * cos].map(|at| self.half_side * at);
            let depth = 1.0 - self.lean[0] * flat[0] - self.lean[1] * flat[1];
            [0, 1].map(|axis| {
                let error = dice.between(-0.2, 0.2) * self.pitch;
                (self.middle[axis] + flat[axis] / depth + error).round() as i64
            })
        })
    }
}

/// Grey ink on yellowed paper, under a lamp to one side, with grain.
fn photographed(ink_cover: &GrayImage, dice: &mut Dice) -> RgbImage {
    let paper = [
        dice.between(225.0, 250.0),
        dice.between(215.0, 240.0),
        dice.between(185.0, 230.0),
    ];
    let ink = dice.between(15.0, 60.0);
    let noise = dice.between(2.0, 14.0);
    let lamp = [(); 2].map(|()| dice.between(0.0, 1.0));
    let dimming = dice.between(0.0, 0.4);

    let (width, height) = ink_cover.dimensions();
    RgbImage::from_fn(width, height, |x, y| {
        let across = f64::from(x) / f64::from(width) - lamp[0];
        let down = f64::from(y) / f64::from(height) - lamp[1];
        let light = 1.0 - dimming * across.hypot(down).min(1.0);
        let grain = (0..3).map(|_| dice.between(-noise, noise)).sum::<f64>();
        let cover = f64::from(ink_cover[(x, y)][0]) / f64::from(4 * COVER_PER_SAMPLE);
        Rgb(paper.map(|paper| ((paper + (ink - paper) * cover) * light + grain) as u8))
    })
}

/// Stores the page turned, with the EXIF orientation that turns it back.
fn encode(page: RgbImage, dice: &mut Dice) -> Vec<u8> {
    let (orientation, stored) = match dice.between(0.0, 4.0) as u8 {
        0 => (6, imageops::rotate270(&page)),
        1 => (3, imageops::rotate180(&page)),
        2 => (8, imageops::rotate90(&page)),
        _ => (1, page),
    };

    let mut jpeg = Vec::new();
    let mut encoder =
        JpegEncoder::new_with_quality(&mut jpeg, dice.between(40.0, 90.0) as u8);
    // A big-endian TIFF header, and a directory whose one entry is the orientation.
    let exif = [
        &b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..],
        &[orientation, 0, 0, 0, 0, 0, 0],
    ]
    .concat();
    encoder.set_exif_metadata(exif).unwrap();
    encoder
        .write_image(
            &stored,
            stored.width(),
            stored.height(),
            image::ExtendedColorType::Rgb8,
        )
        .unwrap();
    jpeg
}

pub fn has_white_edge(tiling: &Tiling) -> bool {
    let side = tiling.side();
    let is_white =
        |row: usize, column: usize| tiling.is_black(row, column) == Some(false);
    let is_white_row = |row| (1..=side).all(|column| is_white(row, column));
    let is_white_column = |column| (1..=side).all(|row| is_white(row, column));
    is_white_row(1) || is_white_row(side) || is_white_column(1) || is_white_column(side)
}

pub fn archive() -> Vec<Tiling> {
    include_str!("../../../examples/struycken/inputs.txt")
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}

pub fn seeded_tiling(seed: u64, dice: &mut Dice) -> Tiling {
    let size = dice.between(3.0, 7.0) as usize;
    let copies = dice.between(2.0, 7.0) as usize;
    let codes = "[0 11 12 13 14 21 22 23 24 25 26 31 32 33 34 40]";
    let script = format!(
        "print tiling(copies: {copies}, \
         elements: shuffle({codes}, seed: {seed}).take({size}), \
         choice: aleadub, seed: {seed}).input()"
    );
    Script::new(script).run().unwrap().printed().parse().unwrap()
}
