//! Simulated photographs of a framed painting on a wall.
//!
//! The manual reports how these are read. So do not tune the reader on them.

use gridlang::Tiling;
use image::{GrayImage, Luma, imageops};

use super::obstruction::Obstruction;
use super::simulate::Dice;

type Point = [f64; 2];

/// Tones run from 0 to 255, and lengths are in squares unless they say otherwise.
pub struct Scene {
    /// In pixels.
    pub pitch: f64,
    pub ink: f64,
    pub paper: f64,
    pub frame: f64,
    pub frame_width: f64,
    pub wall: f64,
    pub degrees: f64,
    /// How far each corner is moved, as shares of the side.
    pub moves: [Point; 4],
    /// The middle of a spot of glare and its radius, as shares of the side.
    pub glare: Option<(Point, f64)>,
    /// Something in front, and which of its red, green and blue is photographed.
    pub obstruction: Option<(Obstruction, usize)>,
}

impl Scene {
    pub fn random(dice: &mut Dice) -> Self {
        let is_light_wall = dice.between(0.0, 1.0) < 0.5;
        Self {
            pitch: dice.between(5.0, 10.0),
            ink: dice.between(15.0, 50.0),
            paper: dice.between(205.0, 245.0),
            frame: dice.between(0.0, 255.0),
            frame_width: dice.between(0.5, 4.0),
            wall: if is_light_wall {
                dice.between(170.0, 245.0)
            } else {
                dice.between(10.0, 80.0)
            },
            degrees: dice.between(-30.0, 30.0),
            moves: [(); 4].map(|()| [(); 2].map(|()| dice.between(-0.1, 0.1))),
            glare: None,
            obstruction: None,
        }
    }

    /// `is_black` takes a row and a column, from 1.
    pub fn photograph(
        &self,
        side: usize,
        is_black: impl Fn(usize, usize) -> bool,
        dice: &mut Dice,
    ) -> GrayImage {
        let squares = side as f64;
        let (sin, cos) = self.degrees.to_radians().sin_cos();
        let reach = (0.65 * squares + 1.3 * self.frame_width + 2.0) * (sin.abs() + cos);
        let size = (2.0 * reach * self.pitch) as u32;
        let corners: [Point; 4] = std::array::from_fn(|corner| {
            let upright = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]][corner];
            let [x, y] =
                [0, 1].map(|axis| (upright[axis] + self.moves[corner][axis]) * squares);
            [x * cos - y * sin, x * sin + y * cos].map(|at| (at + reach) * self.pitch)
        });
        let to_shares = onto_unit_square(corners);

        let tone_at = |place: Point| {
            let shares = to_shares(place);
            let [column, row] = [shares[0] * squares, shares[1] * squares];
            let outside = (-column).max(-row).max(column - squares).max(row - squares);
            let tone = match outside {
                ..0.0 if is_black(row as usize + 1, column as usize + 1) => self.ink,
                ..0.0 => self.paper,
                _ if outside < self.frame_width => self.frame,
                _ => self.wall,
            };
            let in_front = self
                .obstruction
                .and_then(|(it, channel)| Some(it.colour_at(shares)?[channel]));
            in_front.unwrap_or(tone) + self.glare_at(shares)
        };
        let sharp = GrayImage::from_fn(size, size, |x, y| {
            let samples = [
                [0.125, 0.375],
                [0.375, 0.875],
                [0.625, 0.125],
                [0.875, 0.625],
            ];
            let tones =
                samples.map(|[dx, dy]| tone_at([f64::from(x) + dx, f64::from(y) + dy]));
            Luma([(tones.iter().sum::<f64>() / 4.0) as u8])
        });

        let mut image =
            imageops::blur(&sharp, dice.between(0.4, 0.16 * self.pitch) as f32);
        let slope = [(); 2].map(|()| dice.between(0.0, 0.15) / f64::from(size));
        let noise = dice.between(1.0, 8.0);
        for (x, y, Luma([tone])) in image.enumerate_pixels_mut() {
            let light = 1.0 - slope[0] * f64::from(x) - slope[1] * f64::from(y);
            let grain = dice.between(-noise, noise) + dice.between(-noise, noise);
            *tone = (f64::from(*tone) * light + grain) as u8;
        }
        image
    }

    /// At its heart it turns ink as white as paper.
    fn glare_at(&self, [x, y]: Point) -> f64 {
        let Some(([middle_x, middle_y], radius)) = self.glare else {
            return 0.0;
        };
        320.0 * (-((x - middle_x).hypot(y - middle_y) / radius).powi(2)).exp()
    }
}

/// The perspective that takes these corners, clockwise from the top left, to those of the
/// unit square.
fn onto_unit_square([a, b, c, d]: [Point; 4]) -> impl Fn(Point) -> Point {
    let cross = |p: Point, q: Point| p[0] * q[1] - p[1] * q[0];
    let minus = |p: Point, q: Point| [p[0] - q[0], p[1] - q[1]];

    // Forwards, (u, v) goes to (a + u * across + v * down) / (1 + g * u + h * v).
    let skew = minus(minus(a, b), minus(d, c));
    let area = cross(minus(b, c), minus(d, c));
    let [g, h] = [
        cross(skew, minus(d, c)) / area,
        cross(minus(b, c), skew) / area,
    ];
    let across = minus(b.map(|at| at * (1.0 + g)), a);
    let down = minus(d.map(|at| at * (1.0 + h)), a);

    // This runs for each sample, where the test build would call `map` and not inline it.
    move |[x, y]| {
        let first = minus(across, [x * g, y * g]);
        let second = minus(down, [x * h, y * h]);
        let wanted = minus([x, y], a);
        let whole = cross(first, second);
        [cross(wanted, second) / whole, cross(first, wanted) / whole]
    }
}

/// A photograph of a tiling, with the `changed` squares in the other colour.
pub fn photograph(
    scene: &Scene,
    tiling: &Tiling,
    changed: &[[usize; 2]],
    dice: &mut Dice,
) -> GrayImage {
    let is_black = |row, column| {
        (tiling.is_black(row, column) == Some(true)) != changed.contains(&[row, column])
    };
    scene.photograph(tiling.side(), is_black, dice)
}
