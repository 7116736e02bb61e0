//! The image of a scan, for showing it: as it was taken, or straightened.

use image::{DynamicImage, RgbImage};

use super::Scan;
use super::matrix::Point;
use super::samples::Quadrilateral;
use crate::base::fault::Result;
use crate::read::image::{Image, pixels_of, reduced};

/// A straightened photograph has at most this many pixels along a side.
const LONGEST_SIDE: usize = 6000;

impl Scan {
    /// With at most `longest` pixels along a side.
    pub fn as_taken(&self, longest: usize) -> Result<Image> {
        Image::lossy(&reduced(pixels_of(&self.file)?, longest), None)
    }

    /// Only the picture, seen head on. Its squares keep about their number of pixels, unless
    /// it would then have more than `longest` along a side.
    pub fn straightened(&self, longest: usize) -> Result<Image> {
        let [rows, columns] = self.guessed.size();
        let most = longest.min(LONGEST_SIDE) / rows.max(columns);
        let unit = (self.pitch().ceil() as usize).min(most).max(1);
        let (source, scale) =
            self.scaled_pixels((1.5 * unit as f64 / self.pitch()).min(1.0))?;

        let corners_of_row = |row: usize| -> Vec<Point> {
            (0..=columns)
                .map(|column| self.place_of([column as f64, row as f64], scale))
                .collect()
        };
        let corners: Vec<Vec<Point>> = (0..=rows).map(corners_of_row).collect();
        let pixel = |x: u32, y: u32| {
            let [column, row] = [x, y].map(|at| at as usize / unit);
            let [above, below] = [&corners[row], &corners[row + 1]];
            let square = Quadrilateral([
                above[column],
                above[column + 1],
                below[column],
                below[column + 1],
            ]);
            let offset =
                [x, y].map(|at| ((at as usize % unit) as f64 + 0.5) / unit as f64 - 0.5);
            colour_at(&source, square.place(offset)).into()
        };
        let straight =
            RgbImage::from_fn((columns * unit) as u32, (rows * unit) as u32, pixel);
        Image::lossy(&DynamicImage::from(straight), None)
    }

    /// The width of a square in the middle of the picture, in pixels.
    pub(super) fn pitch(&self) -> f64 {
        let [rows, columns] = self.guessed.size();
        self.lattice
            .pitches_at([columns, rows].map(|count| count as f64 / 2.0))[0]
    }

    /// The image reduced by about `scale`, if that is below 1, and the scale that it has.
    pub(super) fn scaled_pixels(&self, scale: f64) -> Result<(RgbImage, f64)> {
        let whole = pixels_of(&self.file)?;
        let longest = |image: &DynamicImage| f64::from(image.width().max(image.height()));
        let before = longest(&whole);
        let smaller = reduced(whole, (before * scale).ceil().max(1.0) as usize);
        let scale = longest(&smaller) / before;
        Ok((smaller.into_rgb8(), scale))
    }

    /// Where a point of the lattice lies in the image at this scale. It is rounded, so that
    /// the last digit of a sine, which differs between machines, changes no pixel.
    pub(super) fn place_of(&self, cell: Point, scale: f64) -> Point {
        self.lattice
            .place_of(cell)
            .map(|at| (at * scale * 16.0).round() / 16.0)
    }
}

/// Interpolates bilinearly. The middle of the first pixel is at (0.5, 0.5).
pub fn colour_at(image: &RgbImage, place: Point) -> [u8; 3] {
    let [x, y] = place.map(|at| (at as f32 - 0.5).max(0.0));
    let pixel = |right: u32, down: u32| {
        let column = (x as u32).saturating_add(right).min(image.width() - 1);
        let row = (y as u32).saturating_add(down).min(image.height() - 1);
        image[(column, row)].0.map(f32::from)
    };
    let between = |a: [f32; 3], b: [f32; 3], share: f32| {
        [0, 1, 2].map(|it| a[it] + share * (b[it] - a[it]))
    };
    let [above, below] =
        [0, 1].map(|down| between(pixel(0, down), pixel(1, down), x.fract()));
    between(above, below, y.fract()).map(|level| (level + 0.5) as u8)
}
