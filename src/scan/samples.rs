//! Measures each cell of a lattice in the image.

use super::extent::Extent;
use super::lattice::{Lattice, LocatedEdge, WIDEST_BAND};
use super::matrix::Point;
use super::pyramid::Pyramid;
use super::raster::{Raster, quantile};

/// This many cells round the pattern are read too, for its plain outer lines.
const MARGIN: i64 = WIDEST_BAND + 3;

// In squares.
/// Where a cell is sampled for its tone, and for its quarters, from its middle.
const MIDDLE: f64 = 0.1;
const QUARTER: f64 = 0.22;
const NEAR_CORNER: f64 = 0.33;
/// An edge strays if it is this many times as far from its line as most are, within limits.
const STRAY_OVER_USUAL: f64 = 6.0;
const STRAY_LIMITS: [f64; 2] = [0.14, 0.25];
/// Blur rounds a square's corners, so that within this of one an edge may run any way.
const CORNER: f64 = 0.36;

/// In a ruled grid a cell may hold a letter. So its tone is this quantile of many samples.
const SHARE_OF_LETTER: f64 = 0.85;

/// A raster with a pixel for each cell. A cell is `[column, row]`, as the lattice counts.
pub struct CellSamples {
    /// The cell of the first pixel.
    pub origin: [i64; 2],
    pub tones: Raster,
    /// The tones of each cell's darkest quarter, and of its lightest.
    pub quarters: [Raster; 2],
    /// The tones near each cell's corners, in the order of reading.
    pub corners: Vec<[f32; 4]>,
    pub chroma: [Raster; 2],
    /// The length of the edges that run through each cell, off the lattice, in squares.
    pub strays: Raster,
    /// Whether each cell's middle is in the image.
    pub is_seen: Vec<bool>,
    /// Whether the user has hidden some of each cell.
    pub is_hidden: Vec<bool>,
    /// The pixels of the pattern's cells.
    pub inside: Vec<[usize; 2]>,
    /// Whether lines are ruled between the white squares, which may then hold letters.
    pub is_ruled: bool,
}

impl CellSamples {
    /// `pitch` is the side of a square, in pixels.
    pub fn of(
        lattice: &Lattice,
        pyramid: &Pyramid,
        pitch: f64,
        pattern: &Extent,
        is_ruled: bool,
    ) -> Self {
        let origin = pattern.each_ref().map(|range| range.start - MARGIN);
        let [width, height] = pattern
            .each_ref()
            .map(|range| (range.end - range.start + 2 * MARGIN) as usize);
        let margin = MARGIN as usize;
        let rows = margin..height - margin;
        let empty = Raster::filled(width, height, 0.0);
        let mut samples = Self {
            origin,
            tones: empty.clone(),
            quarters: [empty.clone(), empty.clone()],
            corners: Vec::with_capacity(width * height),
            chroma: [empty.clone(), empty.clone()],
            strays: empty,
            is_ruled,
            is_seen: Vec::with_capacity(width * height),
            is_hidden: Vec::with_capacity(width * height),
            inside: rows
                .flat_map(|y| (margin..width - margin).map(move |x| [x, y]))
                .collect(),
        };

        let corners_of_row = |y: usize| -> Vec<Point> {
            let cell = |x: usize| {
                [origin[0] + x as i64, origin[1] + y as i64].map(|at| at as f64)
            };
            (0..=width).map(|x| lattice.place_of(cell(x))).collect()
        };
        let mut below = corners_of_row(0);
        for y in 0..height {
            let above = std::mem::replace(&mut below, corners_of_row(y + 1));
            for x in 0..width {
                let square =
                    Quadrilateral([above[x], above[x + 1], below[x], below[x + 1]]);
                samples.measure([x, y], &square, pyramid, pitch);
            }
        }
        if !is_ruled {
            samples.add_strays(lattice, pyramid, pitch);
        }
        samples
    }

    /// The cells must come in the order of reading.
    fn measure(
        &mut self,
        [x, y]: [usize; 2],
        square: &Quadrilateral,
        pyramid: &Pyramid,
        pitch: f64,
    ) {
        let level = pyramid.for_pitch(pitch / if self.is_ruled { 3.0 } else { 1.5 });
        let in_level = |offset: Point| square.place(offset).map(|at| at / level.scale);
        let tone_at = |offset: Point| level.tones.sample(in_level(offset));
        let four = |by: f64| [[-by, -by], [by, -by], [-by, by], [by, by]];

        let (tone, quarters) = if self.is_ruled {
            let steps = [-0.3, -0.15, 0.0, 0.15, 0.3];
            let all = steps
                .iter()
                .flat_map(|&down| steps.map(|right| tone_at([right, down])));
            let lightest_in = |[right, down]: Point| {
                four(0.11)
                    .map(|[x, y]| tone_at([right + x, down + y]))
                    .into_iter()
                    .fold(0.0, f32::max)
            };
            (quantile(all, SHARE_OF_LETTER), four(0.24).map(lightest_in))
        } else {
            let outer = four(QUARTER).map(tone_at);
            let inner: f32 = four(MIDDLE).map(tone_at).iter().sum();
            ((3.0 * inner + outer.iter().sum::<f32>()) / 16.0, outer)
        };
        self.tones.add(x, y, if tone.is_finite() { tone } else { 0.0 });
        self.quarters[0].add(x, y, quarters.into_iter().fold(1.0, f32::min));
        self.quarters[1].add(x, y, quarters.into_iter().fold(0.0, f32::max));
        self.corners.push(four(NEAR_CORNER).map(tone_at));
        self.is_seen.push(level.tones.contains(in_level([0.0; 2])));

        let places = four(QUARTER).map(|offset| square.place(offset));
        self.is_hidden
            .push(places.iter().any(|&place| pyramid.is_hidden(place)));
        for chroma in pyramid
            .chroma
            .iter()
            .flat_map(|chroma| places.map(|place| chroma.at(place)))
        {
            for (plane, part) in self.chroma.iter_mut().zip(chroma) {
                plane.add(x, y, if part.is_finite() { part / 4.0 } else { 0.0 });
            }
        }
    }

    fn add_strays(&mut self, lattice: &Lattice, pyramid: &Pyramid, pitch: f64) {
        let level = pyramid.for_pitch(pitch);
        let Raster { width, height, .. } = self.strays;
        let pixel_of = |edge: &LocatedEdge| {
            [0, 1].map(|axis| {
                (edge.cell[axis].floor() as i64).wrapping_sub(self.origin[axis]) as usize
            })
        };
        let is_within = |edge: &LocatedEdge, margin: usize| {
            let [x, y] = pixel_of(edge);
            (margin..width - margin).contains(&x)
                && (margin..height - margin).contains(&y)
        };
        let edges: Vec<LocatedEdge> =
            lattice.locate_all(level).filter(|it| is_within(it, 0)).collect();

        let in_pattern = edges
            .iter()
            .filter(|it| it.is_aligned && is_within(it, MARGIN as usize));
        let usual = f64::from(quantile(
            in_pattern.map(|edge| edge.offset.abs() as f32),
            0.5,
        ));
        let least = (STRAY_OVER_USUAL * usual).clamp(STRAY_LIMITS[0], STRAY_LIMITS[1]);
        let strays = |edge: &&LocatedEdge| {
            let [across, along] = [
                edge.offset,
                edge.cell[1 - edge.axis] - edge.cell[1 - edge.axis].round(),
            ];
            let is_at_corner = across.hypot(along) < CORNER;
            across.abs() > least && !is_at_corner
        };
        let pixels: Vec<[usize; 2]> = edges.iter().filter(strays).map(pixel_of).collect();
        for [x, y] in pixels {
            self.strays.add(x, y, (level.scale / pitch) as f32);
        }
    }
}

/// A square in the image: its top left, top right, bottom left and bottom right.
pub struct Quadrilateral(pub [Point; 4]);

impl Quadrilateral {
    /// The place that lies `right` and `down` from the middle, measured in squares.
    pub fn place(&self, [right, down]: Point) -> Point {
        let [a, b, c, d] = self.0;
        [0, 1].map(|axis| {
            let along = |from: Point, to: Point| {
                from[axis] + (0.5 + right) * (to[axis] - from[axis])
            };
            (0.5 - down) * along(a, b) + (0.5 + down) * along(c, d)
        })
    }
}
