//! Tells how far each cell looks like the picture's other squares of its colour.
//!
//! Ink and paper are taken from *witnesses*: even cells beside one of the other colour.
//! The inside of a coat has none, so it cannot become the norm for its own place.

use super::raster::{Raster, WeightedSamples, quantile};
use super::samples::CellSamples;

/// Ink and paper are kept for blocks of this many cells a side.
const BLOCK: usize = 4;
/// In blocks, how far witnesses count in each round. Those that are odd after one round
/// have no say in the next.
const REACHES: [usize; 3] = [3, 2, 1];

// These are distances between colours, as shares of that between ink and paper.
/// A cell is odd from this distance on, and in a noisy image from a multiple of the median.
const LEAST_ODD: f32 = 0.11;
const ODD_OVER_USUAL: f32 = 5.0;
/// In a clean image a cell is tinged from this distance on, and from a multiple of the median.
const LEAST_TINGED: f32 = 0.03;
const TINGED_OVER_USUAL: f32 = 6.0;
/// A cell is foreign at this many times the distance at which it is odd.
const FOREIGN_OVER_ODD: f32 = 2.2;
/// A cell is crossed if it has stray edges of this length, in squares, and in a blurred
/// image a multiple of what most cells have.
const LEAST_STRAY: f32 = 0.25;
const STRAY_OVER_USUAL: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// It is like the other squares of its colour.
    Own,
    /// It is off its colour by no more than noise may make one square.
    Faint,
    /// It is no further off, but this image has too little noise to explain that.
    Tinged,
    /// An edge runs through it, off the lattice.
    Crossed,
    /// It is a little off its colour.
    Odd,
    /// It is far from both colours, or the user has hidden it.
    Foreign,
}

impl Look {
    pub fn is_usual(self) -> bool {
        matches!(self, Self::Own | Self::Faint | Self::Tinged)
    }

    pub fn has_other_colour(self) -> bool {
        matches!(self, Self::Odd | Self::Foreign)
    }
}

/// A tone and its chroma.
type Colour = [f32; 3];

/// A colour that changes smoothly over the cells.
struct ColourField([Raster; 3]);

impl ColourField {
    /// Where there are no witnesses nearby, it gives way to a broader mean, and that to
    /// their median.
    fn through(
        witnesses: &[([usize; 2], Colour)],
        size: [usize; 2],
        reach: usize,
    ) -> Self {
        let [width, height] = size.map(|side| side.div_ceil(BLOCK));
        Self([0, 1, 2].map(|channel| {
            let mut samples = WeightedSamples::new(width, height);
            for &([x, y], colour) in witnesses {
                samples.add(x / BLOCK, y / BLOCK, colour[channel], 1.0);
            }
            let median =
                quantile(witnesses.iter().map(|(_, colour)| colour[channel]), 0.5);
            let broad = samples.means(
                2 * reach + 1,
                0.01,
                &Raster::filled(width, height, median),
            );
            samples.means(reach, 0.3, &broad)
        }))
    }

    fn at(&self, cell: [usize; 2]) -> Colour {
        let place = cell.map(|at| (at as f64 + 0.5) / BLOCK as f64);
        self.0.each_ref().map(|channel| channel.sample(place))
    }
}

/// A look for each cell, in the order of reading. `sharp` has the cells' tones without
/// blur, and `shades` says which colour each is taken for.
pub fn looks(samples: &CellSamples, sharp: &Raster, shades: &Raster) -> Vec<Look> {
    let Raster { width, height, .. } = *sharp;
    let colour = |[x, y]: [usize; 2]| {
        [sharp, &samples.chroma[0], &samples.chroma[1]].map(|it| it.at(x, y))
    };
    let is_white = |[x, y]: [usize; 2]| shades.at(x, y) >= 0.5;
    let usual_stray = quantile(
        samples.inside.iter().map(|&[x, y]| samples.strays.at(x, y)),
        0.6,
    );
    let least_stray = LEAST_STRAY.max(STRAY_OVER_USUAL * usual_stray);
    let is_even = |[x, y]: [usize; 2]| {
        samples.strays.at(x, y) < least_stray && !samples.is_hidden[y * width + x]
    };
    let is_witness = |&&[x, y]: &&[usize; 2]| {
        let mut beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter();
        is_even([x, y])
            && beside.any(|other| is_even(other) && is_white(other) != is_white([x, y]))
    };
    let all: Vec<_> = samples
        .inside
        .iter()
        .filter(is_witness)
        .map(|&cell| (cell, colour(cell)))
        .collect();

    // How far a cell is from the colour that it is taken for.
    let distance = |[ink, paper]: &[ColourField; 2], cell: [usize; 2]| {
        let (ink, paper, own) = (ink.at(cell), paper.at(cell), colour(cell));
        let expected = if is_white(cell) { paper } else { ink };
        let squares: f32 =
            (0..3).map(|channel| (own[channel] - expected[channel]).powi(2)).sum();
        squares.sqrt() / (paper[0] - ink[0]).max(0.02)
    };
    let fields_through = |witnesses: &[([usize; 2], Colour)], reach: usize| {
        let (white, black): (Vec<_>, Vec<_>) =
            witnesses.iter().partition(|&&(cell, _)| is_white(cell));
        [black, white].map(|it| ColourField::through(&it, [width, height], reach))
    };
    let usual_distance = |fields: &[ColourField; 2]| {
        quantile(all.iter().map(|&(cell, _)| distance(fields, cell)), 0.5)
    };
    let least_odd = |usual: f32| (ODD_OVER_USUAL * usual).max(LEAST_ODD);

    let mut fields = fields_through(&all, REACHES[0]);
    for reach in &REACHES[1..] {
        let least = least_odd(usual_distance(&fields));
        let trusted: Vec<_> = all
            .iter()
            .copied()
            .filter(|&(cell, _)| distance(&fields, cell) < least)
            .collect();
        fields = fields_through(&trusted, *reach);
    }

    // A picture of one colour has no witnesses, and nothing to compare with.
    let usual = if all.is_empty() {
        f32::INFINITY
    } else {
        usual_distance(&fields)
    };
    let least_tinged = (TINGED_OVER_USUAL * usual).max(LEAST_TINGED);
    let look = |index: usize| {
        let cell = [index % width, index / width];
        let distance = distance(&fields, cell);
        match distance / least_odd(usual) {
            _ if samples.is_hidden[index] => Look::Foreign,
            _ if !is_even(cell) => Look::Crossed,
            FOREIGN_OVER_ODD.. => Look::Foreign,
            1.0.. => Look::Odd,
            _ if distance > least_tinged => Look::Tinged,
            0.5.. => Look::Faint,
            _ => Look::Own,
        }
    };
    (0..width * height).map(look).collect()
}
