//! Draws what was read on the photograph itself, so that a person can check it.

use image::{DynamicImage, RgbaImage};
use tiny_skia::{Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::Scan;
use super::matrix::Point;
use super::photograph::colour_at;
use crate::base::fault::Result;
use crate::base::limits::IMAGE_PIXELS;
use crate::read::image::Image;
use crate::tiling::Picture;

/// The photograph is scaled so that a square is about this many pixels wide, unless that
/// makes it longer than `LONGEST_SIDE`.
const PITCH: f64 = 16.0;
const LONGEST_SIDE: f64 = 3000.0;

// Each kind of mark has a shape of its own too, for those who are colour-blind.
const GRID: [u8; 4] = [0, 170, 255, 150];
const DOUBT: [u8; 4] = [255, 170, 0, 255];
const DEVIATION: [u8; 4] = [230, 0, 90, 255];

impl Scan {
    /// A PNG with the grid, a cross on each doubtful square, and a box round each of the
    /// `deviations`.
    pub fn overlay(&self, deviations: Option<&Picture>) -> Result<Image> {
        let [rows, columns] = self.guessed.size();
        let pitch = self.pitch();
        let (pixmap, scale) = self.ground(PITCH / pitch)?;
        let mut overlay = Overlay { pixmap, scan: self, scale };
        let unit = (pitch * scale) as f32;
        let across = (0..=rows)
            .map(|row| (0..=columns).map(|column| [column as f64, row as f64]).collect());
        let down = (0..=columns)
            .map(|column| (0..=rows).map(|row| [column as f64, row as f64]).collect());
        overlay.stroke(across.chain(down), unit / 16.0, GRID);

        let cross = [[[0.2, 0.2], [0.8, 0.8]], [[0.8, 0.2], [0.2, 0.8]]];
        let crosses = self
            .doubtful
            .black_squares()
            .flat_map(|square| cross.map(|arm| within(square, &arm)));
        overlay.stroke(crosses, unit / 8.0, DOUBT);

        let outline = [
            [0.0, 0.0],
            [1.0, 0.0],
            [1.0, 1.0],
            [0.0, 1.0],
            [0.0, 0.0],
            [1.0, 0.0],
        ];
        let deviating = deviations.into_iter().flat_map(Picture::black_squares);
        overlay.stroke(
            deviating.map(|square| within(square, &outline)),
            unit / 4.0,
            DEVIATION,
        );

        let (width, height) = (overlay.pixmap.width(), overlay.pixmap.height());
        let pixels = RgbaImage::from_raw(width, height, overlay.pixmap.take());
        let pixels = pixels.ok_or_else(|| IMAGE_PIXELS.exceeded())?;
        let mut image = Image::lossless(DynamicImage::from(pixels).into_rgb8().into())?;
        image.photograph = Some(self.image_shape);
        Ok(image)
    }

    /// The photograph at the `wanted` scale, or at a smaller one if it would be too long;
    /// and the scale that it has. It is in grey, so that the marks stand out.
    fn ground(&self, wanted: f64) -> Result<(Pixmap, f64)> {
        let (source, reduction) = self.scaled_pixels(wanted)?;
        let size =
            [source.width(), source.height()].map(|side| f64::from(side) / reduction);
        let scale = wanted.min(LONGEST_SIDE / size[0].max(size[1]));

        let [width, height] = size.map(|side| (side * scale).ceil() as u32);
        let mut pixmap =
            Pixmap::new(width, height).ok_or_else(|| IMAGE_PIXELS.exceeded())?;
        for (index, pixel) in (0..).zip(pixmap.data_mut().chunks_mut(4)) {
            let place = [index % width, index / width]
                .map(|at| (f64::from(at) + 0.5) * reduction / scale);
            let sum: u32 = colour_at(&source, place).map(u32::from).iter().sum();
            let tone = (sum / 3) as u8;
            pixel.copy_from_slice(&[tone, tone, tone, 255]);
        }
        Ok((pixmap, scale))
    }
}

/// Converts points within a square to coordinates of the lattice.
fn within([row, column]: [usize; 2], points: &[Point]) -> Vec<Point> {
    points
        .iter()
        .map(|[right, down]| [column as f64 + right, row as f64 + down])
        .collect()
}

struct Overlay<'a> {
    pixmap: Pixmap,
    scan: &'a Scan,
    scale: f64,
}

impl Overlay<'_> {
    /// Draws polylines whose points are in coordinates of the lattice.
    fn stroke(
        &mut self,
        lines: impl Iterator<Item = Vec<Point>>,
        width: f32,
        colour: [u8; 4],
    ) {
        let mut path = PathBuilder::new();
        for line in lines {
            for (index, cell) in line.into_iter().enumerate() {
                let [x, y] = self.scan.place_of(cell, self.scale).map(|at| at as f32);
                if index == 0 {
                    path.move_to(x, y);
                } else {
                    path.line_to(x, y);
                }
            }
        }

        let Some(path) = path.finish() else { return };
        let [red, green, blue, alpha] = colour;
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        let stroke = Stroke { width, ..Stroke::default() };
        self.pixmap
            .stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    }
}
