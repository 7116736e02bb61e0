//! Things of any colour, shape and size that stand in front of a simulated painting.

use super::simulate::Dice;

type Point = [f64; 2];

/// Lengths are shares of the painting's side.
#[derive(Clone, Copy)]
pub struct Obstruction {
    middle: Point,
    half_sides: Point,
    radians: f64,
    /// That of a superellipse: 1 gives a diamond, 2 an ellipse, and more a rectangle.
    exponent: f64,
    colour: [f64; 3],
    /// The colour of its stripes, and their distance.
    stripes: Option<([f64; 3], f64)>,
}

impl Obstruction {
    /// It hides up to a third of the work. One in three has the very tone of `ink` or `paper`.
    pub fn random(ink: f64, paper: f64, dice: &mut Dice) -> Self {
        let any_colour = |dice: &mut Dice| [(); 3].map(|()| dice.between(0.0, 255.0));
        let area = dice.between(0.05, 1.0).powi(2) / 3.0;
        let stretch = dice.between(-1.5, 1.5).exp();
        let is_upright = dice.between(0.0, 1.0) < 0.5;
        Self {
            middle: [(); 2].map(|()| dice.between(0.1, 0.9)),
            half_sides: [stretch, 1.0 / stretch].map(|by| area.sqrt() * by / 2.0),
            radians: if is_upright {
                0.0
            } else {
                dice.between(0.0, 3.2)
            },
            exponent: [1.0, 2.0, 4.0, 40.0][dice.between(0.0, 4.0) as usize],
            colour: match dice.between(0.0, 6.0) as usize {
                0 => [ink; 3],
                1 => [paper; 3],
                2 => [dice.between(0.0, 255.0); 3],
                _ => any_colour(dice),
            },
            stripes: (dice.between(0.0, 1.0) < 0.2)
                .then(|| (any_colour(dice), dice.between(0.02, 0.1))),
        }
    }

    /// Its red, green and blue at a place, if it is there.
    pub fn colour_at(&self, [x, y]: Point) -> Option<[f64; 3]> {
        let (sin, cos) = self.radians.sin_cos();
        let [x, y] = [x - self.middle[0], y - self.middle[1]];
        let own = [x * cos + y * sin, y * cos - x * sin];
        let shares = [
            (own[0] / self.half_sides[0]).abs(),
            (own[1] / self.half_sides[1]).abs(),
        ];
        if shares[0].max(shares[1]) > 1.0
            || shares[0].powf(self.exponent) + shares[1].powf(self.exponent) > 1.0
        {
            return None;
        }
        let stripe = self.stripes.filter(|(_, distance)| {
            ((own[0] + own[1] / 3.0) / distance).rem_euclid(1.0) < 0.4
        });
        Some(stripe.map_or(self.colour, |(colour, _)| colour))
    }

    /// Whether it covers any of the square at a row and a column, from 1.
    pub fn touches(&self, [row, column]: [usize; 2], side: usize) -> bool {
        let steps = [0.0, 0.25, 0.5, 0.75, 1.0];
        let place = |right: f64, down: f64| {
            [column as f64 - right, row as f64 - down].map(|at| at / side as f64)
        };
        steps.iter().any(|&right| {
            steps.iter().any(|&down| self.colour_at(place(right, down)).is_some())
        })
    }
}
