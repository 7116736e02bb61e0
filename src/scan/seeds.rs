//! Finds small patches whose edges keep to a lattice, for it to be grown from.
//!
//! The edges that face one way lie on evenly spaced lines, so they have a peak in their
//! spectrum. In a patch, perspective and warp are too slight to blur that peak.

use std::f64::consts::TAU;

use rustfft::algorithm::Radix4;
use rustfft::num_complex::Complex;
use rustfft::{Fft, FftDirection};

use super::edges::Edge;
use super::matrix::{Point, dot, length};
use super::pyramid::{Pyramid, PyramidLevel};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::sorting::Order;

/// The radius of a patch, in pixels of its level.
const RADIUS: f64 = 30.0;
/// Patches are tried at the corners of blocks with this side.
const BLOCK: f64 = RADIUS / 2.0;
const MOST_PATCHES: usize = 40;
/// The side of the two-dimensional FFT, and the spacing of its samples in pixels.
const SPECTRUM: usize = 64;
const SAMPLE: f64 = 1.5;
/// The spacings of lines that are looked for, in pixels of the level.
const PITCHES: std::ops::Range<f64> = 3.6..17.0;
const PEAKS_TRIED: usize = 6;
/// Of the peaks with this share of the highest's height, that of the largest pitch wins.
const NEARLY: f64 = 0.9;
/// The cosine of the angle by which a peak may be off the way that its edges face.
const LEAST_ALIGNMENT: f64 = 0.985;
/// A seed of less merit may be chance.
const LEAST_MERIT: f64 = 0.1;

/// Evenly spaced straight lines.
#[derive(Clone, Copy)]
pub struct Wave {
    /// The spatial frequency along x and along y, in lines per pixel.
    pub frequency: Point,
    /// How far past a line the seed's centre lies, as a share of their spacing.
    pub phase: f64,
}

#[derive(Clone, Copy)]
pub struct LatticeSeed {
    pub centre: Point,
    pub radius: f64,
    /// The lines between columns, counting to the right, and between rows, downwards.
    pub waves: [Wave; 2],
    /// How much better than by chance the patch's edges keep to the waves.
    pub merit: f64,
}

impl Wave {
    pub fn pitch(self) -> f64 {
        1.0 / length(self.frequency)
    }

    pub fn times(self, factor: f64) -> Self {
        Self {
            frequency: self.frequency.map(|part| part * factor),
            phase: self.phase * factor,
        }
    }
}

impl LatticeSeed {
    pub fn pitch(&self) -> f64 {
        self.waves[0].pitch().min(self.waves[1].pitch())
    }

    pub fn subdivided(self, parts: f64) -> Self {
        Self {
            waves: self.waves.map(|wave| wave.times(parts)),
            ..self
        }
    }
}

/// Squares may look stretched by up to this much. Beyond it, the edges of one direction
/// are taken to use only every second or third line.
pub const MOST_STRETCH: f64 = 1.6;

/// The seeds from all levels, in order of falling merit.
pub fn seeds(pyramid: &Pyramid, control: &Control) -> Result<Vec<LatticeSeed>> {
    let fft = Radix4::new(SPECTRUM, FftDirection::Forward);
    let mut seeds = Vec::new();
    for level in &pyramid.levels {
        let blocks = EdgeBlocks::of(level);
        for corner in blocks.likeliest_corners() {
            control.check()?;
            let centre = corner.map(|at| at as f64 * BLOCK * level.scale);
            let edges = blocks.edges_near(corner);
            seeds.extend(seed_at(centre, &edges, level.scale, &fft));
        }
    }
    seeds.order_by(|a, b| b.merit.total_cmp(&a.merit));
    Ok(seeds)
}

/// The edges of a level, sorted into blocks.
struct EdgeBlocks {
    columns: usize,
    edges: Vec<Vec<Edge>>,
}

impl EdgeBlocks {
    fn of(level: &PyramidLevel) -> Self {
        let count = |pixels: usize| (pixels as f64 / BLOCK) as usize + 1;
        let columns = count(level.tones.width);
        let mut edges = vec![Vec::new(); columns * count(level.tones.height)];
        for &edge in &level.edges {
            let [column, row] = edge.place.map(|at| (at / level.scale / BLOCK) as usize);
            edges[row * columns + column].push(edge);
        }
        Self { columns, edges }
    }

    /// The indices of the blocks within `reach` blocks of a corner.
    fn near(
        &self,
        [column, row]: [usize; 2],
        reach: usize,
    ) -> impl Iterator<Item = usize> {
        let rows =
            row.saturating_sub(reach)..(row + reach).min(self.edges.len() / self.columns);
        let columns = column.saturating_sub(reach)..(column + reach).min(self.columns);
        rows.flat_map(move |row| {
            columns.clone().map(move |column| row * self.columns + column)
        })
    }

    fn edges_near(&self, corner: [usize; 2]) -> Vec<Edge> {
        self.near(corner, 2)
            .flat_map(|block| &self.edges[block])
            .copied()
            .collect()
    }

    /// The corners with the most edges at right angles nearby. No two are adjacent.
    fn likeliest_corners(&self) -> Vec<[usize; 2]> {
        let sums = |edges: &Vec<Edge>| {
            let doubled = edges.iter().map(|edge| complex_normal(edge).powu(2));
            [
                doubled.clone().sum(),
                doubled.map(|angle| angle * angle).sum(),
            ]
        };
        let sums: Vec<[Complex<f64>; 2]> = self.edges.iter().map(sums).collect();

        // The sums are of the normals with their angles doubled and quadrupled. Parallel
        // edges add up in both, and the edges of a grid only in the second.
        let scored = |index: usize| {
            let corner = [index % self.columns, index / self.columns];
            let total = |which: usize| -> Complex<f64> {
                self.near(corner, 2).map(|block| sums[block][which]).sum()
            };
            (total(1).norm() - 0.8 * total(0).norm(), corner)
        };
        let mut corners: Vec<(f64, [usize; 2])> = (0..sums.len()).map(scored).collect();
        corners.order_by(|a, b| b.0.total_cmp(&a.0));

        let mut chosen: Vec<[usize; 2]> = Vec::new();
        for (_, corner) in corners {
            let is_beside = |other: &[usize; 2]| {
                other[0].abs_diff(corner[0]) + other[1].abs_diff(corner[1]) < 2
            };
            if chosen.len() == MOST_PATCHES {
                break;
            } else if !chosen.iter().any(is_beside) {
                chosen.push(corner);
            }
        }
        chosen
    }
}

fn complex_normal(edge: &Edge) -> Complex<f64> {
    Complex::new(edge.normal[0], edge.normal[1])
}

/// An edge in a patch. Its place is from the patch's centre, in pixels of the level.
struct EdgeSample {
    place: Point,
    weight: f64,
}

fn seed_at(
    centre: Point,
    edges: &[Edge],
    scale: f64,
    fft: &dyn Fft<f32>,
) -> Option<LatticeSeed> {
    // A quarter turn makes no difference to four times the angle.
    let tilt = edges
        .iter()
        .map(|edge| complex_normal(edge).powu(4))
        .sum::<Complex<f64>>()
        .arg()
        / 4.0;
    let across = [tilt.cos(), tilt.sin()];
    let down = [-across[1], across[0]];

    let mut samples = [Vec::new(), Vec::new()];
    let mut facing = [[0.0; 2]; 2];
    for edge in edges {
        let place = [0, 1].map(|axis| (edge.place[axis] - centre[axis]) / scale);
        let parts = [across, down].map(|way| dot(edge.normal, way));
        let axis = usize::from(parts[1].abs() > parts[0].abs());
        // An edge round a corner says little about either direction.
        let squareness = (parts[0].powi(2) - parts[1].powi(2)).powi(2);
        let weight = squareness * (1.0 - dot(place, place) / RADIUS.powi(2));
        if weight > 0.0 {
            samples[axis].push(EdgeSample { place, weight });
            let signed = weight.copysign(parts[axis]);
            facing[axis] =
                [0, 1].map(|each| facing[axis][each] + signed * edge.normal[each]);
        }
    }

    let (columns, first_merit) = best_wave(&samples[0], facing[0], fft)?;
    let (rows, second_merit) = best_wave(&samples[1], facing[1], fft)?;
    let in_image = |wave: Wave| Wave {
        frequency: wave.frequency.map(|part| part / scale),
        ..wave
    };
    Some(LatticeSeed {
        centre,
        radius: RADIUS * scale,
        waves: upright(nearly_square([columns, rows].map(in_image))),
        merit: first_merit.min(second_merit) + first_merit + second_merit,
    })
}

fn nearly_square(mut waves: [Wave; 2]) -> [Wave; 2] {
    let wider = usize::from(waves[1].pitch() > waves[0].pitch());
    let stretch = waves[wider].pitch() / waves[1 - wider].pitch();
    if stretch > MOST_STRETCH {
        waves[wider] = waves[wider].times(stretch.round());
    }
    waves
}

/// Turns the waves by quarters, so that the rows run as nearly left to right as they can.
fn upright([columns, rows]: [Wave; 2]) -> [Wave; 2] {
    let turns = [
        [columns, rows],
        [rows, columns.times(-1.0)],
        [rows.times(-1.0), columns],
    ];
    let uprightness = |[columns, rows]: &[Wave; 2]| {
        columns.frequency[0] * columns.pitch() + rows.frequency[1] * rows.pitch()
    };
    let best = turns
        .into_iter()
        .max_by(|a, b| uprightness(a).total_cmp(&uprightness(b)));
    best.unwrap_or([columns, rows])
}

/// The wave that the samples keep to, and how far its coherence exceeds chance.
fn best_wave(
    samples: &[EdgeSample],
    facing: Point,
    fft: &dyn Fft<f32>,
) -> Option<(Wave, f64)> {
    let facing = facing.map(|part| part / length(facing));
    let is_likely = |frequency: Point| {
        PITCHES.contains(&(1.0 / length(frequency)))
            && dot(frequency, facing) > LEAST_ALIGNMENT * length(frequency)
    };
    let peaks = peaks(samples, is_likely, fft);
    let waves: Vec<(Wave, f64)> =
        peaks.into_iter().map(|peak| refined(samples, peak)).collect();

    let highest = waves.iter().map(|&(_, coherence)| coherence).fold(0.0, f64::max);
    let high = waves
        .into_iter()
        .filter(|&(_, coherence)| coherence >= NEARLY * highest);
    let (wave, coherence) = high.max_by(|a, b| a.0.pitch().total_cmp(&b.0.pitch()))?;

    // As many lines at random places would have about this coherence.
    let chance = 1.0 / lines_used(samples, wave).sqrt();
    let merit = coherence - 0.9 * chance;
    (merit > LEAST_MERIT).then_some((wave, merit))
}

/// The frequencies of the highest peaks of the samples' spectrum.
fn peaks(
    samples: &[EdgeSample],
    is_likely: impl Fn(Point) -> bool,
    fft: &dyn Fft<f32>,
) -> Vec<Point> {
    let mut field = vec![Complex::new(0.0, 0.0); SPECTRUM * SPECTRUM];
    for sample in samples {
        let [x, y] = sample
            .place
            .map(|at| (at / SAMPLE + SPECTRUM as f64 / 2.0).round() as usize);
        field[y * SPECTRUM + x].re += sample.weight as f32;
    }
    fft.process(&mut field);
    let transposed = |index: usize| field[index % SPECTRUM * SPECTRUM + index / SPECTRUM];
    let mut spectrum: Vec<_> = (0..field.len()).map(transposed).collect();
    fft.process(&mut spectrum);

    let height = |[x, y]: [i32; 2]| {
        let [x, y] = [x, y].map(|at| at.rem_euclid(SPECTRUM as i32) as usize);
        spectrum[x * SPECTRUM + y].norm_sqr()
    };
    let half = SPECTRUM as i32 / 2;
    let mut peaks = Vec::new();
    for (x, y) in (-half..half).flat_map(|x| (-half..half).map(move |y| (x, y))) {
        let frequency = [x, y].map(|at| f64::from(at) / (SPECTRUM as f64 * SAMPLE));
        if !is_likely(frequency) {
            continue;
        }
        let beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        if beside.into_iter().all(|other| height(other) <= height([x, y])) {
            peaks.push((height([x, y]), frequency));
        }
    }
    peaks.order_by(|a, b| b.0.total_cmp(&a.0));
    peaks.truncate(PEAKS_TRIED);
    peaks.into_iter().map(|(_, frequency)| frequency).collect()
}

/// Refines a peak's frequency, and gives its coherence: 1 if every sample is on a line.
fn refined(samples: &[EdgeSample], mut frequency: Point) -> (Wave, f64) {
    const STEPS: usize = 3;

    let total: f64 = samples.iter().map(|sample| sample.weight).sum();
    let mean = |of: &dyn Fn(&EdgeSample) -> f64| {
        samples.iter().map(|sample| sample.weight * of(sample)).sum::<f64>() / total
    };
    let middle = [0, 1].map(|axis| mean(&|sample| sample.place[axis]));
    let spread = [0, 1]
        .map(|axis| mean(&|sample| (sample.place[axis] - middle[axis]).powi(2)) + 1.0);

    let mut sum = Complex::new(0.0, 0.0);
    for step in 0..=STEPS {
        sum = Complex::new(0.0, 0.0);
        let mut moments = [sum; 2];
        for sample in samples {
            let turned = Complex::from_polar(
                sample.weight / total,
                TAU * dot(frequency, sample.place),
            );
            sum += turned;
            moments = [0, 1]
                .map(|axis| moments[axis] + turned * (sample.place[axis] - middle[axis]));
        }
        if step < STEPS {
            // The drift of the phase across the patch is the frequency's error.
            let drift = |axis: usize| {
                (moments[axis] * sum.conj()).im / (sum.norm() + 1e-9) / spread[axis]
            };
            frequency = [0, 1].map(|axis| frequency[axis] - drift(axis) / TAU);
        }
    }
    (Wave { frequency, phase: -sum.arg() / TAU }, sum.norm())
}

/// The effective number of lines that the samples lie on (the participation ratio).
fn lines_used(samples: &[EdgeSample], wave: Wave) -> f64 {
    const MOST_LINES: i64 = 32;
    let mut on_line = [0.0; MOST_LINES as usize];
    for sample in samples {
        let line = (dot(wave.frequency, sample.place) + wave.phase).round() as i64;
        on_line[line.rem_euclid(MOST_LINES) as usize] += sample.weight;
    }
    on_line.iter().sum::<f64>().powi(2)
        / on_line.iter().map(|weight| weight * weight).sum::<f64>()
}
