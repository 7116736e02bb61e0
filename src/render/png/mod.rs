//! Writes a page as PNG.

mod images;
mod squares;

use std::io::{self, Write};

use kurbo::BezPath;
use png::EncodingError;
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use super::Page;
use super::page::PIXELS_PER_INCH;
use super::paths::{PathStep, steps};
use super::point::{ACROSS, DOWN, Point};
use super::scene::{Mark, Selection};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::IMAGE_PIXELS;

const METRES_PER_INCH: f64 = 0.0254;

/// The width and the height in pixels.
pub fn size(page: &Page) -> Result<[u32; 2]> {
    let [width, height] = page
        .size
        .map(|length| (length * page.dpi / PIXELS_PER_INCH).round().max(1.0));
    IMAGE_PIXELS.admit((width * height) as u128)?;
    Ok([width as u32, height as u32])
}

pub fn write(page: &Page, control: &Control, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = size(page)?;
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| IMAGE_PIXELS.exceeded())?;
    let Colour { rgb: [red, green, blue], alpha } = page.paper;
    pixmap.fill(tiny_skia::Color::from_rgba8(red, green, blue, alpha));

    // The size was rounded to whole pixels, so the two scales may differ a little.
    let scale = [
        f64::from(width) / page.size[ACROSS],
        f64::from(height) / page.size[DOWN],
    ];
    let mut images = images::Images::default();
    page.paint(Selection::All, control, &mut |mark| {
        match mark {
            Mark::Image(image) => images.draw(&mut pixmap, &image, scale)?,
            other => draw(&mut pixmap, other, scale, control),
        }
        Ok(control.check()?)
    })?;

    // The png crate's own conversion to `io::Error` would lose the error's kind.
    encode(pixmap, page.dpi, out).map_err(|error| match error {
        EncodingError::IoError(error) => error,
        other => other.into(),
    })
}

fn encode(pixmap: Pixmap, dpi: f64, out: &mut dyn Write) -> Result<(), EncodingError> {
    let mut encoder = png::Encoder::new(out, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Balanced);
    encoder.set_filter(png::Filter::Up);
    let per_metre = (dpi / METRES_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));

    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixmap.take_demultiplied())?;
    writer.finish()
}

/// `scale` takes the page's pixels to the image's.
fn draw(pixmap: &mut Pixmap, mark: Mark, scale: Point, control: &Control) {
    let transform = Transform::from_scale(scale[ACROSS] as f32, scale[DOWN] as f32);
    match mark {
        Mark::Fill { path, colour } => {
            if let Some(path) = converted(&path) {
                pixmap.fill_path(
                    &path,
                    &paint(colour),
                    FillRule::Winding,
                    transform,
                    None,
                );
            }
        }
        Mark::Stroke { path, width, colour } => {
            if let Some(path) = converted(&path) {
                let stroke = Stroke { width: width as f32, ..Stroke::default() };
                pixmap.stroke_path(&path, &paint(colour), &stroke, transform, None);
            }
        }
        Mark::Text(text) => {
            for outline in text.outlines() {
                draw(pixmap, outline, scale, control);
            }
        }
        Mark::Squares(squares) => squares::draw(pixmap, &squares, scale, control),
        Mark::Image(_) | Mark::Layer(_) => {}
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let [red, green, blue] = colour.rgb;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, colour.alpha);
    paint
}

fn converted(path: &BezPath) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for step in steps(path) {
        match step {
            PathStep::Move([x, y]) => builder.move_to(x, y),
            PathStep::Line([x, y]) => builder.line_to(x, y),
            PathStep::Curve([[x1, y1], [x2, y2], [x, y]]) => {
                builder.cubic_to(x1, y1, x2, y2, x, y)
            }
            PathStep::Close => builder.close(),
        }
    }
    builder.finish()
}
