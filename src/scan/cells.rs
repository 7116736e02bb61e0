//! Reads the cells of a lattice, against the ink and the paper that lie near each.

use super::extent::Extent;
use super::lattice::{Lattice, WIDEST_BAND};
use super::pyramid::PyramidLevel;
use super::raster::{Raster, WeightedSamples, quantile};

/// This many cells round the pattern are read too, for its plain outer lines.
const MARGIN: i64 = WIDEST_BAND + 3;
/// Where a cell is sampled for its tone, and for its quarters, in squares from its
/// middle.
const MIDDLE: f64 = 0.1;
const QUARTER: f64 = 0.22;
const MOST_SHARPENING: f32 = 1.2;

/// The shades of a lattice's cells. A cell is `[column, row]`, as the lattice counts.
pub struct CellShades {
    origin: [i64; 2],
    /// Ink is 0, and paper is 1.
    shades: Raster,
    is_seen: Vec<bool>,
    /// Whether a quarter of the cell has the other colour.
    is_mixed: Vec<bool>,
    /// Veiling glare: how much lighter than usual the ink nearby is, where paper is 1.
    veil: Raster,
}

/// The tones of ink and of paper at each cell.
struct InkAndPaper {
    ink: Raster,
    paper: Raster,
}

impl InkAndPaper {
    fn shade(&self, x: usize, y: usize, tone: f32) -> f32 {
        let ink = self.ink.at(x, y);
        (tone - ink) / (self.paper.at(x, y) - ink).max(0.02)
    }
}

impl CellShades {
    /// Ink and paper are measured only within the `pattern`.
    pub fn read(lattice: &Lattice, level: &PyramidLevel, pattern: &Extent) -> Self {
        let origin = pattern.each_ref().map(|range| range.start - MARGIN);
        let [width, height] = pattern
            .each_ref()
            .map(|range| (range.end - range.start + 2 * MARGIN) as usize);
        let (tones, quarters, is_seen) = sampled(lattice, level, origin, [width, height]);

        let margin = MARGIN as usize;
        let rows = margin..height - margin;
        let inside: Vec<[usize; 2]> = rows
            .flat_map(|y| (margin..width - margin).map(move |x| [x, y]))
            .collect();

        let blurred = measured(&tones, &first_guess(&tones, &inside), &inside);
        let sharp = sharpened(&tones, &blurred, &inside);
        let near = measured(&sharp, &measured(&sharp, &blurred, &inside), &inside);
        let shades =
            Raster::from_fn(width, height, |x, y| near.shade(x, y, sharp.at(x, y)));

        let is_mixed = |(index, [darkest, lightest]): (usize, [f32; 2])| {
            let [x, y] = [index % width, index / width];
            if shades.at(x, y) < 0.5 {
                blurred.shade(x, y, lightest) > 0.7
            } else {
                blurred.shade(x, y, darkest) < 0.3
            }
        };
        let usual_ink = quantile(inside.iter().map(|&[x, y]| near.ink.at(x, y)), 0.4);
        Self {
            origin,
            is_seen,
            is_mixed: quarters.into_iter().enumerate().map(is_mixed).collect(),
            veil: Raster::from_fn(width, height, |x, y| {
                (near.ink.at(x, y) - usual_ink)
                    / (near.paper.at(x, y) - usual_ink).max(0.02)
            }),
            shades,
        }
    }

    fn index(&self, cell: [i64; 2]) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| (cell[axis] - self.origin[axis]) as usize);
        let Raster { width, height, .. } = self.shades;
        (x < width && y < height)
            .then(|| y * width + x)
            .filter(|&index| self.is_seen[index])
    }

    /// Ink is 0, and paper is 1. `None` beyond the image.
    pub fn shade(&self, cell: [i64; 2]) -> Option<f32> {
        Some(self.shades.values[self.index(cell)?])
    }

    pub fn is_black(&self, cell: [i64; 2]) -> bool {
        self.shade(cell).is_some_and(|shade| shade < 0.5)
    }

    pub fn is_mixed(&self, cell: [i64; 2]) -> bool {
        self.index(cell).is_some_and(|index| self.is_mixed[index])
    }

    pub fn veil(&self, cell: [i64; 2]) -> f32 {
        self.index(cell).map_or(0.0, |index| self.veil.values[index])
    }
}

/// For each cell: its tone, those of its darkest and lightest quarter, and whether it is
/// in the image.
fn sampled(
    lattice: &Lattice,
    level: &PyramidLevel,
    origin: [i64; 2],
    [width, height]: [usize; 2],
) -> (Raster, Vec<[f32; 2]>, Vec<bool>) {
    let corners_of_row = |y: usize| -> Vec<[f64; 2]> {
        let cell =
            |x: usize| [origin[0] + x as i64, origin[1] + y as i64].map(|at| at as f64);
        (0..=width)
            .map(|x| lattice.place_of(cell(x)).map(|at| at / level.scale))
            .collect()
    };

    let mut tones = Raster::filled(width, height, 0.0);
    let mut quarters = Vec::with_capacity(width * height);
    let mut is_seen = Vec::with_capacity(width * height);
    let mut below = corners_of_row(0);
    for y in 0..height {
        let above = std::mem::replace(&mut below, corners_of_row(y + 1));
        for x in 0..width {
            let place = |right: f64, down: f64| {
                let along = |row: &[[f64; 2]], axis: usize| {
                    row[x][axis] + (0.5 + right) * (row[x + 1][axis] - row[x][axis])
                };
                [0, 1].map(|axis| {
                    (0.5 - down) * along(&above, axis)
                        + (0.5 + down) * along(&below, axis)
                })
            };
            let four = |by: f64| {
                [[-by, -by], [by, -by], [-by, by], [by, by]]
                    .map(|[right, down]| level.tones.sample(place(right, down)))
            };
            let outer = four(QUARTER);
            let tone = (3.0 * four(MIDDLE).iter().sum::<f32>()
                + outer.iter().sum::<f32>())
                / 16.0;
            is_seen.push(level.tones.contains(place(0.0, 0.0)));
            tones.add(x, y, if tone.is_finite() { tone } else { 0.0 });
            quarters.push([
                outer.into_iter().fold(1.0, f32::min),
                outer.into_iter().fold(0.0, f32::max),
            ]);
        }
    }
    (tones, quarters, is_seen)
}

/// The darkest and the lightest tone nearby, or in a plain stretch those of the pattern.
fn first_guess(tones: &Raster, inside: &[[usize; 2]]) -> InkAndPaper {
    const REACH: usize = 3;
    let overall = [0.02, 0.98]
        .map(|share| quantile(inside.iter().map(|&[x, y]| tones.at(x, y)), share));

    // What lies outside the pattern is left out.
    let only_inside = |elsewhere: f32| {
        let mut masked = Raster::filled(tones.width, tones.height, elsewhere);
        for &[x, y] in inside {
            masked.values[y * tones.width + x] = tones.at(x, y);
        }
        masked
    };
    let nearby = [
        only_inside(1.0).lowest_within(REACH),
        only_inside(0.0).highest_within(REACH),
    ];
    let [ink, paper] = [0, 1].map(|which| {
        Raster::from_fn(tones.width, tones.height, |x, y| {
            let is_plain =
                nearby[1].at(x, y) - nearby[0].at(x, y) < 0.4 * (overall[1] - overall[0]);
            if is_plain {
                overall[which]
            } else {
                nearby[which].at(x, y)
            }
        })
    });
    InkAndPaper { ink, paper }
}

/// The mean tones of the black and of the white cells nearby, as `guess` tells them
/// apart.
fn measured(tones: &Raster, guess: &InkAndPaper, inside: &[[usize; 2]]) -> InkAndPaper {
    let [ink, paper] = [true, false].map(|is_black| {
        let has_colour = |&&[x, y]: &&[usize; 2]| {
            (guess.shade(x, y, tones.at(x, y)) < 0.5) == is_black
        };
        let mut samples = WeightedSamples::new(tones.width, tones.height);
        for &[x, y] in inside.iter().filter(has_colour) {
            samples.add(x, y, tones.at(x, y), 1.0);
        }
        let usual = quantile(
            inside.iter().filter(has_colour).map(|&[x, y]| tones.at(x, y)),
            0.5,
        );
        let broad =
            samples.means(8, 0.001, &Raster::filled(tones.width, tones.height, usual));
        samples.means(2, 0.01, &broad)
    });
    InkAndPaper { ink, paper }
}

/// An unsharp mask, which undoes the blur between a square and the four beside it. Its
/// amount is the slope of a regression of each cell's shade on its neighbours' colours.
fn sharpened(tones: &Raster, near: &InkAndPaper, inside: &[[usize; 2]]) -> Raster {
    let shade = |x: usize, y: usize| near.shade(x, y, tones.at(x, y));
    let is_white = |x: usize, y: usize| f32::from(shade(x, y) >= 0.5);
    let beside = |x: usize, y: usize, of: &dyn Fn(usize, usize) -> f32| {
        (of(x.saturating_sub(1), y)
            + of(x + 1, y)
            + of(x, y.saturating_sub(1))
            + of(x, y + 1))
            / 4.0
    };

    let [mut covariance, mut variance] = [0.0, 0.005 * inside.len() as f32];
    for colour in [0.0, 1.0] {
        let cells = inside.iter().filter(|&&[x, y]| is_white(x, y) == colour);
        let pairs: Vec<[f32; 2]> =
            cells.map(|&[x, y]| [beside(x, y, &is_white), shade(x, y)]).collect();
        let mean =
            pairs.iter().map(|pair| pair[0]).sum::<f32>() / pairs.len().max(1) as f32;
        for [whiteness, shade] in pairs {
            covariance += (whiteness - mean) * (shade - colour);
            variance += (whiteness - mean).powi(2);
        }
    }

    let amount = (covariance / variance).clamp(0.0, MOST_SHARPENING);
    Raster::from_fn(tones.width, tones.height, |x, y| {
        tones.at(x, y) + amount * (tones.at(x, y) - beside(x, y, &|x, y| tones.at(x, y)))
    })
}
