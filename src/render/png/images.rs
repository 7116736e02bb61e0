//! Draws images on a PNG.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use kurbo::{Affine, Shape, Vec2};
use rustc_hash::FxHashMap;
use tiny_skia::{
    FillRule, FilterQuality, IntSize, Paint, Pattern, Pixmap, SpreadMode, Transform,
};

use crate::base::fault::Result;
use crate::base::limits::IMAGE_PIXELS;
use crate::drawing::UNIT_SQUARE;
use crate::read::image::{Image, means};
use crate::render::point::Point;
use crate::render::scene::PlacedImage;

/// Images are forgotten when those that are kept have more pixels than this.
const MOST_KEPT: usize = 30_000_000;

/// The images that have been drawn, each in the sizes that were needed. A drawing may
/// show one image thousands of times.
#[derive(Default)]
pub struct Images {
    kept: FxHashMap<(*const Image, [usize; 2]), Pixmap>,
    pixels: usize,
}

impl Images {
    /// `scale` takes the page's pixels to those of the PNG.
    pub fn draw(
        &mut self,
        pixmap: &mut Pixmap,
        placed: &PlacedImage,
        scale: Point,
    ) -> Result<()> {
        let onto_png = Affine::scale_non_uniform(scale[0], scale[1]);
        let place = onto_png * placed.place;
        let [a, b, c, d, ..] = place.as_coeffs();
        let lengths = [Vec2::new(c, d), Vec2::new(a, b)].map(Vec2::length);
        // Sizes are rounded up, so that few are needed.
        let wanted = lengths
            .map(|length| (length.ceil() as usize).min(1 << 30).next_power_of_two());
        if self.pixels > MOST_KEPT {
            *self = Self::default();
        }
        let source = match self.kept.entry((Arc::as_ptr(placed.image), wanted)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let source = place.insert(shrunk(placed.image, wanted)?);
                self.pixels += source.pixels().len();
                source
            }
        };

        let of_a_pixel = Affine::scale_non_uniform(
            1.0 / f64::from(source.width()),
            1.0 / f64::from(source.height()),
        );
        let [a, b, c, d, x, y] =
            (place * of_a_pixel).as_coeffs().map(|number| number as f32);
        let transform = Transform::from_row(a, b, c, d, x, y);
        let shader = Pattern::new(
            source.as_ref(),
            SpreadMode::Pad,
            FilterQuality::Bilinear,
            1.0,
            transform,
        );
        let area = match &placed.window {
            Some(window) => onto_png * window,
            None => place * UNIT_SQUARE.to_path(0.0),
        };
        if let Some(area) = super::converted(&area) {
            let paint = Paint { shader, ..Paint::default() };
            pixmap.fill_path(
                &area,
                &paint,
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
        Ok(())
    }
}

/// The stored pixels, shrunk to at most `most` rows and columns. Sampling a much larger image
/// would pass over most of its pixels, and show moiré.
fn shrunk(image: &Image, most: [usize; 2]) -> Result<Pixmap> {
    let mut pixels = image.stored_pixels()?;
    for pixel in pixels.chunks_exact_mut(4).filter(|pixel| pixel[3] < u8::MAX) {
        let colour =
            tiny_skia::ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3])
                .premultiply();
        pixel[..3].copy_from_slice(&[colour.red(), colour.green(), colour.blue()]);
    }
    let size = [pixels.height(), pixels.width()].map(|side| side as usize);
    let [rows, columns] = [0, 1].map(|axis| size[axis].min(most[axis]));
    let smaller = means(&pixels, 4, size, [rows, columns]);
    let size = IntSize::from_wh(columns as u32, rows as u32);
    size.and_then(|size| Pixmap::from_vec(smaller, size))
        .ok_or_else(|| IMAGE_PIXELS.exceeded())
}
