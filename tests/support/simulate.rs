//! Simulated scans: a tiling on a page, with seeded faults. Shared by the tests and the benchmark.

use gridlang::Tiling;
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

/// `pitch` is the pixels to a square. A `slant` above 0 is a photograph taken at an angle.
pub fn simulate(tiling: &Tiling, pitch: f64, slant: f64, dice: &mut Dice) -> Simulated {
    let (side, half) = (tiling.side() as f64, tiling.side() as f64 * pitch / 2.0);
    let margins =
        [(); 4].map(|()| dice.between(0.12 + 2.0 * slant, 0.5 + 2.0 * slant) * half);
    let size = [0, 1].map(|axis| (2.0 * half + margins[axis] + margins[axis + 2]) as u32);
    let middle = [0, 1].map(|axis| half + margins[axis]);
    let (sin, cos) = dice.between(-3.0, 3.0).to_radians().sin_cos();
    let lean = [(); 2].map(|()| dice.between(-slant, slant) / half);
    let ink_at = |x: f64, y: f64| {
        let (x, y) = (x - middle[0], y - middle[1]);
        let depth = 1.0 + lean[0] * x + lean[1] * y;
        let [column, row] = [x * cos + y * sin, y * cos - x * sin]
            .map(|at| at / depth / pitch + side / 2.0);
        // A line of small print stands under the picture.
        let is_print = (0.0..0.45).contains(&(row - side - 0.8))
            && (0.0..side * 0.6).contains(&column)
            && (column * 2.7).fract() < 0.4;
        is_print
            || row >= 0.0
                && column >= 0.0
                && tiling.is_black(row as usize + 1, column as usize + 1) == Some(true)
    };
    let sharp = GrayImage::from_fn(size[0], size[1], |x, y| {
        let samples = [
            [0.125, 0.375],
            [0.375, 0.875],
            [0.625, 0.125],
            [0.875, 0.625],
        ];
        let inked = samples
            .iter()
            .filter(|[dx, dy]| ink_at(f64::from(x) + dx, f64::from(y) + dy));
        Luma([63 * inked.count() as u8])
    });
    let blurred = imageops::blur(&sharp, dice.between(0.3, 0.22 * pitch) as f32);
    let paper = [
        dice.between(225.0, 250.0),
        dice.between(215.0, 240.0),
        dice.between(185.0, 230.0),
    ];
    let (ink, noise) = (dice.between(15.0, 60.0), dice.between(2.0, 14.0));
    let (lamp, dimming) = (
        [(); 2].map(|()| dice.between(0.0, 1.0)),
        dice.between(0.0, 0.4),
    );
    let page = RgbImage::from_fn(size[0], size[1], |x, y| {
        let away = (f64::from(x) / f64::from(size[0]) - lamp[0])
            .hypot(f64::from(y) / f64::from(size[1]) - lamp[1]);
        let grain = (0..3).map(|_| dice.between(-noise, noise)).sum::<f64>();
        let cover = f64::from(blurred[(x, y)][0]) / 252.0;
        Rgb(paper.map(|paper| {
            ((paper + (ink - paper) * cover) * (1.0 - dimming * away.min(1.0)) + grain)
                as u8
        }))
    });
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[u, v]| {
        let flat = [half * (u * cos - v * sin), half * (u * sin + v * cos)];
        let depth = 1.0 - lean[0] * flat[0] - lean[1] * flat[1];
        // A hand picks a corner to within a fifth of a square.
        [0, 1].map(|axis| {
            (middle[axis] + flat[axis] / depth + dice.between(-0.2, 0.2) * pitch).round()
                as i64
        })
    });
    Simulated { jpeg: encode(page, dice), corners }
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
    let is_white = |square: &dyn Fn(usize) -> (usize, usize)| {
        (1..=tiling.side())
            .map(square)
            .all(|(row, column)| tiling.is_black(row, column) == Some(false))
    };
    [1, tiling.side()]
        .into_iter()
        .any(|edge| is_white(&|along| (edge, along)) || is_white(&|along| (along, edge)))
}
