//! Writes a page as PNG, with the built-in font.

use std::io::{self, Write};
use std::ops::Range;

use png::EncodingError;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::page::PIXELS_PER_INCH;
use super::scene::{ACROSS, Anchor, DOWN, Mark, Point, Type};
use super::{Colour, Page, font};
use crate::control::Control;
use crate::fault::Result;
use crate::limits::IMAGE_PIXELS;
use crate::tiling::Picture;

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
    page.paint(&mut |mark| {
        draw(&mut pixmap, mark, scale, control);
        Ok(control.check()?)
    })?;

    // The crate's own conversion keeps only the words of an error, and loses its kind.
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

/// `scale` takes the page's pixels to the image's. A stop may leave the mark unfinished.
fn draw(pixmap: &mut Pixmap, mark: Mark, scale: Point, control: &Control) {
    let transform = Transform::from_scale(scale[ACROSS] as f32, scale[DOWN] as f32);
    match mark {
        Mark::Area { corners, colour } => {
            let mut path = PathBuilder::new();
            add_line(&mut path, &corners);
            fill(pixmap, path, colour, transform);
        }
        Mark::Lines { lines, width, colour } => {
            let mut path = PathBuilder::new();
            for line in &lines {
                add_line(&mut path, line);
            }
            if let Some(path) = path.finish() {
                let stroke = Stroke { width: width as f32, ..Stroke::default() };
                pixmap.stroke_path(&path, &paint(colour), &stroke, transform, None);
            }
        }
        Mark::Text { baseline, text, face } => {
            fill(
                pixmap,
                text_path(text, baseline, face),
                face.colour,
                transform,
            );
        }
        Mark::Squares { picture, corner, unit, colour } => {
            let strip = |axis: usize, count: usize| Strip {
                start: corner[axis] * scale[axis],
                unit: unit * scale[axis],
                count,
            };
            let [rows, columns] = picture.size();
            draw_squares(
                pixmap,
                picture,
                strip(DOWN, rows),
                strip(ACROSS, columns),
                colour,
                control,
            );
        }
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let [red, green, blue] = colour.rgb;
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, colour.alpha);
    paint
}

fn fill(pixmap: &mut Pixmap, path: PathBuilder, colour: Colour, transform: Transform) {
    if let Some(path) = path.finish() {
        pixmap.fill_path(&path, &paint(colour), FillRule::Winding, transform, None);
    }
}

/// A line through the points, which closes where it comes back to the first.
fn add_line(path: &mut PathBuilder, points: &[Point]) {
    for (index, &[x, y]) in points.iter().enumerate() {
        if index == 0 {
            path.move_to(x as f32, y as f32);
        } else if [x, y] == points[0] {
            path.close();
        } else {
            path.line_to(x as f32, y as f32);
        }
    }
}

/// A picture's rows, or its columns, as they lie along one axis of the image.
#[derive(Clone, Copy)]
struct Strip {
    /// Where the first square begins, in pixels.
    start: f64,
    /// The length of a square, in pixels.
    unit: f64,
    count: usize,
}

impl Strip {
    /// The pixels that any of the squares touch.
    fn pixels(self) -> Range<usize> {
        let end = self.start + self.unit * self.count as f64;
        self.start as usize..end.ceil() as usize
    }

    /// The squares that touch a pixel, each with the share of the pixel that it covers.
    #[inline]
    fn overlaps(self, pixel: usize) -> impl Iterator<Item = (usize, f64)> {
        // The pixel's two edges, measured in squares.
        let from = (pixel as f64 - self.start) / self.unit;
        let to = ((pixel + 1) as f64 - self.start) / self.unit;

        let first = from.max(0.0) as usize;
        let end = (to.ceil().max(0.0) as usize).min(self.count);
        (first..end).map(move |square| {
            let overlap = to.min(square as f64 + 1.0) - from.max(square as f64);
            (square, overlap * self.unit)
        })
    }
}

/// Inks each pixel by the share of it that black squares cover, which leaves no seams.
fn draw_squares(
    pixmap: &mut Pixmap,
    picture: &Picture,
    rows: Strip,
    columns: Strip,
    colour: Colour,
    control: &Control,
) {
    let across = columns.pixels();
    let down = rows.pixels();
    let line_length = 4 * pixmap.width() as usize;
    let lines = pixmap.data_mut().chunks_mut(line_length).enumerate();

    // For each column of squares, the share of this line of pixels that is black in it.
    let mut blackness = vec![0.0; columns.count];
    for (y, line) in lines.take(down.end).skip(down.start) {
        if control.is_stopped() {
            return;
        }
        blackness.fill(0.0);
        for (row, share) in rows.overlaps(y) {
            for (column, black) in blackness.iter_mut().enumerate() {
                if picture.is_black(row, column) {
                    *black += share;
                }
            }
        }

        let pixels = line.chunks_mut(4).enumerate();
        for (x, pixel) in pixels.take(across.end).skip(across.start) {
            let coverage: f64 = columns
                .overlaps(x)
                .map(|(column, share)| blackness[column] * share)
                .sum();
            blend(pixel, colour, coverage.min(1.0));
        }
    }
}

/// Lays a colour over a share of a pixel, whose channels are premultiplied RGBA.
#[inline]
fn blend(pixel: &mut [u8], colour: Colour, coverage: f64) {
    let opacity = coverage * f64::from(colour.alpha) / 255.0;
    let [red, green, blue] = colour.rgb;
    for (channel, ink) in pixel.iter_mut().zip([red, green, blue, 255]) {
        let mixed = f64::from(*channel) * (1.0 - opacity) + f64::from(ink) * opacity;
        *channel = (mixed + 0.5) as u8;
    }
}

/// The outlines of a text's glyphs.
fn text_path(text: &str, [x, y]: Point, face: Type) -> PathBuilder {
    let share_before_anchor = match face.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => 0.5,
        Anchor::End => 1.0,
    };
    let left = x - share_before_anchor * font::width(text, face.size, face.bold);

    let font = font::face(face.bold);
    let mut tracer = GlyphTracer {
        path: PathBuilder::new(),
        origin: [left as f32, y as f32],
        scale: face.size as f32 / f32::from(font.units_per_em()),
    };
    for character in text.chars() {
        let (id, advance) = font::glyph(character, face.bold);
        font.outline_glyph(id, &mut tracer);
        tracer.origin[ACROSS] += (advance * face.size) as f32;
    }
    tracer.path
}

/// Adds the outlines of glyphs to a path.
struct GlyphTracer {
    path: PathBuilder,
    /// Where the next glyph starts, on the baseline.
    origin: [f32; 2],
    /// Pixels to one unit of the font.
    scale: f32,
}

impl GlyphTracer {
    /// In a font, y runs upwards.
    fn on_page(&self, x: f32, y: f32) -> (f32, f32) {
        let [left, baseline] = self.origin;
        (left + x * self.scale, baseline - y * self.scale)
    }
}

impl ttf_parser::OutlineBuilder for GlyphTracer {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.on_page(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.on_page(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (x1, y1) = self.on_page(x1, y1);
        let (x, y) = self.on_page(x, y);
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (x1, y1) = self.on_page(x1, y1);
        let (x2, y2) = self.on_page(x2, y2);
        let (x, y) = self.on_page(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
