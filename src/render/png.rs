//! Writes a page as PNG, with the built-in font.

use std::io::{self, Write};

use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::scene::{Anchor, Mark, Point, Type};
use super::{Colour, Page, font};
use crate::fault::Result;
use crate::limits::IMAGE_PIXELS;
use crate::tiling::Picture;

/// The width and the height in pixels.
pub fn size(page: &Page) -> Result<[u32; 2]> {
    let [width, height] =
        page.size.map(|length| (length * page.dpi / 96.0).round().max(1.0));
    IMAGE_PIXELS.admit((width * height) as u128)?;
    Ok([width as u32, height as u32])
}

pub fn write(page: &Page, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = size(page)?;
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| IMAGE_PIXELS.exceeded())?;
    let [red, green, blue] = page.paper.rgb;
    pixmap.fill(tiny_skia::Color::from_rgba8(
        red,
        green,
        blue,
        page.paper.alpha,
    ));
    let scale = [
        f64::from(width) / page.size[0],
        f64::from(height) / page.size[1],
    ];
    page.paint(&mut |mark| {
        draw(&mut pixmap, mark, scale);
        Ok(())
    })?;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Balanced);
    encoder.set_filter(png::Filter::Up);
    let per_metre = (page.dpi / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixmap.take_demultiplied())?;
    Ok(writer.finish()?)
}

fn paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.rgb[0], colour.rgb[1], colour.rgb[2], colour.alpha);
    paint
}

fn draw(pixmap: &mut Pixmap, mark: Mark, scale: Point) -> Option<()> {
    let transform = Transform::from_scale(scale[0] as f32, scale[1] as f32);
    let mut path = PathBuilder::new();
    match mark {
        Mark::Area { corners, colour } => {
            add_line(&mut path, &corners);
            pixmap.fill_path(
                &path.finish()?,
                &paint(colour),
                FillRule::Winding,
                transform,
                None,
            );
        }
        Mark::Lines { lines, width, colour } => {
            lines.iter().for_each(|line| add_line(&mut path, line));
            pixmap.stroke_path(
                &path.finish()?,
                &paint(colour),
                &Stroke { width: width as f32, ..Stroke::default() },
                transform,
                None,
            );
        }
        Mark::Text { baseline, text, face } => {
            pixmap.fill_path(
                &lettering(text, baseline, face).finish()?,
                &paint(face.colour),
                FillRule::Winding,
                transform,
                None,
            );
        }
        Mark::Squares { picture, corner, unit, colour } => {
            squares(
                pixmap,
                picture,
                [0, 1].map(|axis| corner[axis] * scale[axis]),
                scale.map(|scale| unit * scale),
                colour,
            );
        }
    }
    Some(())
}

fn add_line(path: &mut PathBuilder, points: &[Point]) {
    for (index, &[x, y]) in points.iter().enumerate() {
        match index {
            0 => path.move_to(x as f32, y as f32),
            _ if [x, y] == points[0] => path.close(),
            _ => path.line_to(x as f32, y as f32),
        }
    }
}

/// Inks each pixel by the share of it that black squares cover, which leaves no seams.
fn squares(
    pixmap: &mut Pixmap,
    picture: &Picture,
    corner: Point,
    unit: Point,
    colour: Colour,
) {
    let ([rows, columns], width) = (picture.size(), pixmap.width() as usize);
    let overlaps = |axis: usize, count: usize, pixel: usize| {
        let [from, to] =
            [pixel, pixel + 1].map(|edge| (edge as f64 - corner[axis]) / unit[axis]);
        let share = move |square: usize| {
            (
                square,
                (to.min(square as f64 + 1.0) - from.max(square as f64)) * unit[axis],
            )
        };
        (from.max(0.0) as usize..(to.ceil().max(0.0) as usize).min(count)).map(share)
    };
    let pixels = |axis: usize, count: usize| {
        corner[axis] as usize..(corner[axis] + unit[axis] * count as f64).ceil() as usize
    };
    let (across, down) = (pixels(0, columns), pixels(1, rows));
    let mut blackness = vec![0.0; columns];
    for (y, line) in pixmap
        .data_mut()
        .chunks_mut(4 * width)
        .enumerate()
        .take(down.end)
        .skip(down.start)
    {
        blackness.fill(0.0);
        for (row, share) in overlaps(1, rows, y) {
            (0..columns)
                .filter(|&column| picture.is_black(row, column))
                .for_each(|column| blackness[column] += share);
        }
        for (x, pixel) in
            line.chunks_mut(4).enumerate().take(across.end).skip(across.start)
        {
            let cover = overlaps(0, columns, x)
                .map(|(column, share)| blackness[column] * share)
                .sum::<f64>()
                .min(1.0)
                * f64::from(colour.alpha)
                / 255.0;
            for (channel, ink) in
                pixel.iter_mut().zip(colour.rgb.into_iter().chain([255]))
            {
                *channel = (f64::from(*channel) * (1.0 - cover)
                    + f64::from(ink) * cover
                    + 0.5) as u8;
            }
        }
    }
}

fn lettering(text: &str, [x, y]: Point, face: Type) -> PathBuilder {
    let before = match face.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => 0.5,
        Anchor::End => 1.0,
    };
    let font = font::face(face.bold);
    let start =
        [x - before * font::width(text, face.size, face.bold), y].map(|at| at as f32);
    let mut glyphs = Glyphs {
        path: PathBuilder::new(),
        origin: start,
        scale: face.size as f32 / f32::from(font.units_per_em()),
    };
    for (id, advance) in text.chars().map(|character| font::glyph(character, face.bold)) {
        font.outline_glyph(id, &mut glyphs);
        glyphs.origin[0] += (advance * face.size) as f32;
    }
    glyphs.path
}

struct Glyphs {
    path: PathBuilder,
    origin: [f32; 2],
    scale: f32,
}

impl Glyphs {
    fn at(&self, x: f32, y: f32) -> (f32, f32) {
        (
            self.origin[0] + x * self.scale,
            self.origin[1] - y * self.scale,
        )
    }
}

impl ttf_parser::OutlineBuilder for Glyphs {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) =
            (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
