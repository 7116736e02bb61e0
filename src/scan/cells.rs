//! Reads the cells of a lattice, against the ink and the paper that lie near each.

use super::extent::{Extent, cell_in};
use super::misfit::misfits;
use super::oddness::{Look, looks};
use super::raster::{Raster, WeightedSamples, quantile};
use super::samples::CellSamples;
use crate::tiling::Picture;

const MOST_SHARPENING: f32 = 1.2;
/// If more than this share of the cells is foreign, ink and paper are measured again
/// without those.
const HARMLESS_SHARE: f32 = 0.005;
/// About one true deviation in a hundred has such a misfit beside it.
const LEAST_MISFIT: f32 = 7.0;

/// The shades of a lattice's cells. A cell is `[column, row]`, as the lattice counts.
pub struct CellShades {
    origin: [i64; 2],
    /// Ink is 0, and paper is 1.
    shades: Raster,
    is_seen: Vec<bool>,
    /// Whether a quarter of the cell has the other colour.
    is_mixed: Vec<bool>,
    looks: Vec<Look>,
    misfits: Raster,
    pub is_ruled: bool,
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
    /// Ink and paper are measured only within the pattern.
    pub fn read(samples: CellSamples) -> Self {
        let CellSamples { tones, quarters, inside, .. } = &samples;
        let Raster { width, height, .. } = *tones;
        let index = |[x, y]: [usize; 2]| y * width + x;

        let in_view: Vec<_> = inside
            .iter()
            .copied()
            .filter(|&it| !samples.is_hidden[index(it)])
            .collect();
        let mut shading = Shading::by(&samples, &in_view);
        let mut cell_looks = looks(&samples, &shading.sharp, &shading.shades);
        let is_own = |&cell: &[usize; 2]| !cell_looks[index(cell)].has_other_colour();
        let own: Vec<_> = in_view.iter().copied().filter(is_own).collect();
        let foreign_share = 1.0 - own.len() as f32 / in_view.len() as f32;
        if (HARMLESS_SHARE..0.5).contains(&foreign_share) {
            shading = Shading::by(&samples, &own);
            cell_looks = looks(&samples, &shading.sharp, &shading.shades);
        }
        let Shading { blurred, near, shades, .. } = shading;

        let is_mixed = |index: usize| {
            let [x, y] = [index % width, index / width];
            if shades.at(x, y) < 0.5 {
                blurred.shade(x, y, quarters[1].at(x, y)) > 0.7
            } else {
                blurred.shade(x, y, quarters[0].at(x, y)) < 0.3
            }
        };
        let corner_shade = |cell @ [x, y]: [usize; 2], corner: usize| {
            near.shade(x, y, samples.corners[index(cell)][corner])
        };
        Self {
            misfits: misfits(&shades, &in_view, corner_shade),
            origin: samples.origin,
            is_mixed: (0..width * height).map(is_mixed).collect(),
            is_seen: samples.is_seen,
            looks: cell_looks,
            is_ruled: samples.is_ruled,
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

    /// The likelier colour of each cell of an extent.
    pub fn picture(&self, extent: &Extent) -> Picture {
        let size = [1, 0].map(|axis| (extent[axis].end - extent[axis].start) as usize);
        Picture::from_fn(size, |row, column| {
            self.is_black(cell_in(extent, row, column))
        })
    }

    pub fn is_mixed(&self, cell: [i64; 2]) -> bool {
        self.index(cell).is_some_and(|index| self.is_mixed[index])
    }

    /// Whether an edge a little off the lattice seems to cut the cell.
    pub fn is_misfit(&self, cell: [i64; 2]) -> bool {
        self.index(cell)
            .is_some_and(|index| self.misfits.values[index] > LEAST_MISFIT)
    }

    pub fn look(&self, cell: [i64; 2]) -> Look {
        self.index(cell).map_or(Look::Foreign, |index| self.looks[index])
    }
}

/// The stages from the cells' tones to their shades.
struct Shading {
    /// Ink and paper, as the blurred tones show them.
    blurred: InkAndPaper,
    /// The tones without blur, and ink and paper as those show them.
    sharp: Raster,
    near: InkAndPaper,
    shades: Raster,
}

impl Shading {
    /// All is measured on the cells `inside`.
    fn by(samples: &CellSamples, inside: &[[usize; 2]]) -> Self {
        let tones = &samples.tones;
        let blurred = measured(tones, &first_guess(samples, inside), inside);
        let sharp = sharpened(tones, &blurred, inside);
        let near = measured(&sharp, &measured(&sharp, &blurred, inside), inside);
        let shades = Raster::from_fn(tones.width, tones.height, |x, y| {
            near.shade(x, y, sharp.at(x, y))
        });
        Self { blurred, sharp, near, shades }
    }
}

/// The darkest and the lightest tone nearby, or in a plain stretch those of the pattern.
fn first_guess(samples: &CellSamples, inside: &[[usize; 2]]) -> InkAndPaper {
    const REACH: usize = 3;
    let tones = &samples.tones;
    let mut overall = [0.02, 0.98]
        .map(|share| quantile(inside.iter().map(|&[x, y]| tones.at(x, y)), share));
    // A ruled grid may have too few black squares to show the tone of its ink.
    if samples.is_ruled {
        overall[0] = overall[0].min(overall[1] / 3.0);
    }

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
