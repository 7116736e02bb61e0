//! Writes pages as PDF, with krilla. It embeds only the glyphs that are used, maps them
//! back to their text, and writes no date.

mod links;

use std::collections::hash_map::Entry;
use std::io::{self, Write};
use std::sync::Arc;

use krilla::annotation::Annotation;
use krilla::color::rgb;
use krilla::geom::{self, PathBuilder, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, FillRule, Stroke};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph, Tag};
use krilla::{Document, SerializeSettings};
use kurbo::BezPath;
use rustc_hash::FxHashMap;

use super::Page;
use super::paths::{PathStep, steps};
use super::scene::{Mark, PlacedImage, Selection, Text};
use super::squares::Squares;
use super::text::{Font, Glyph, SLANT, THICKENING, WEIGHT_AXIS};
use crate::base::colour::Colour;
use crate::base::control::Control;
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::{PDF_PAGE, PDF_POINTS};
use crate::drawing::MITRE_LIMIT;
use crate::read::image::Image;
use crate::tiling::trace;

const POINTS_PER_PIXEL: f32 = 0.75;
/// A text takes about as much memory as this many points of a path.
const POINTS_FOR_A_TEXT: usize = 8;

pub fn write(pages: &[Page], control: &Control, out: &mut dyn Write) -> io::Result<()> {
    let settings = SerializeSettings {
        enable_tagging: false,
        ..SerializeSettings::default()
    };
    let mut document = Document::new_with(settings);
    let mut writer = Writer::default();
    for (page, links) in pages.iter().zip(links::of(pages)) {
        writer.add_page(page, links, &mut document, control)?;
    }

    document.set_metadata(metadata(&pages[0]));
    if let Some(bookmarks) = links::bookmarks(pages) {
        document.set_outline(bookmarks);
    }
    out.write_all(&document.finish().map_err(unwritable)?)
}

fn metadata(page: &Page) -> Metadata {
    let metadata = Metadata::new()
        .creator("gridlang".into())
        .title(page.title.clone().unwrap_or_default())
        .authors(page.author.iter().cloned().collect());
    match &page.language {
        Some(language) => metadata.language(language.code.to_string()),
        None => metadata,
    }
}

fn unwritable(error: krilla::error::KrillaError) -> Fault {
    match error {
        krilla::error::KrillaError::Font(..) => Font::damaged(),
        other => Fault::value(
            format!("this cannot be a PDF: {other}"),
            "write .svg or .png",
        ),
    }
}

#[derive(Default)]
struct Writer {
    fonts: FxHashMap<*const Font, krilla::text::Font>,
    images: FxHashMap<*const Image, krilla::image::Image>,
    /// The points of all paths so far. They are limited, as the file is made in memory.
    points: usize,
}

impl Writer {
    fn add_page(
        &mut self,
        page: &Page,
        links: Vec<Annotation>,
        document: &mut Document,
        control: &Control,
    ) -> io::Result<()> {
        let [width, height] = page.size.map(|pixels| pixels as f32 * POINTS_PER_PIXEL);
        PDF_PAGE.admit(width.max(height).round() as u64)?;
        let mut settings = PageSettings::from_wh(width, height).unwrap_or_default();
        if page.bleed > 0.0 {
            let bleed = page.bleed as f32 * POINTS_PER_PIXEL;
            let inset = |by: f32| geom::Rect::from_ltrb(by, by, width - by, height - by);
            settings = settings.with_trim_box(inset(bleed)).with_bleed_box(inset(0.0));
        }
        let mut sheet = document.start_page_with(settings);
        for link in links {
            sheet.add_annotation(link);
        }
        let surface = &mut sheet.surface();

        surface
            .push_transform(&Transform::from_scale(POINTS_PER_PIXEL, POINTS_PER_PIXEL));
        // White is left bare, so that a figure can be placed on any page.
        if page.paper != Colour::WHITE && page.paper.alpha > 0 {
            set_paint(surface, Some(page.paper), None);
            draw_path(surface, &super::paths::rectangle([0.0; 2], page.size));
        }
        let painted = page.paint(Selection::All, control, &mut |mark| {
            Ok(self.draw(mark, surface)?)
        });
        surface.pop();
        painted
    }

    fn count(&mut self, points: usize) -> Result<()> {
        self.points = PDF_POINTS.admit(self.points + points)?;
        Ok(())
    }

    fn draw(&mut self, mark: Mark, surface: &mut Surface) -> Result<()> {
        let path = match mark {
            Mark::Fill { path, colour } => {
                set_paint(surface, Some(colour), None);
                path
            }
            Mark::Stroke { path, width, colour } => {
                set_paint(surface, None, Some((colour, width)));
                path
            }
            Mark::Text(text) => return self.draw_text(&text, surface),
            Mark::Squares(squares) => return self.draw_squares(&squares, surface),
            Mark::Image(image) => return self.draw_image(&image, surface),
            Mark::Layer(_) => return Ok(()),
        };
        self.count(path.elements().len())?;
        draw_path(surface, &path);
        Ok(())
    }

    /// Coordinates are written in units of a square, because whole numbers are short.
    fn draw_squares(&mut self, squares: &Squares, surface: &mut Surface) -> Result<()> {
        let [x, y] = squares.corner.map(|place| place as f32);
        let unit = squares.unit as f32;
        for &colour in &squares.colours {
            let mut builder = PathBuilder::new();
            trace(&squares.inks.part_in(colour, squares.picture), |corners| {
                let [first_x, first_y] = corners[0];
                builder.move_to(first_x as f32, first_y as f32);
                for &[x, y] in &corners[1..] {
                    builder.line_to(x as f32, y as f32);
                }
                builder.close();
                self.count(corners.len())
            })?;

            let Some(path) = builder.finish() else {
                continue;
            };
            set_paint(surface, Some(colour), None);
            surface.push_transform(&Transform::from_row(unit, 0.0, 0.0, unit, x, y));
            surface.draw_path(&path);
            surface.pop();
        }
        Ok(())
    }

    /// A JPEG goes in as it is, without being compressed again.
    fn draw_image(&mut self, placed: &PlacedImage, surface: &mut Surface) -> Result<()> {
        let image = match self.images.entry(Arc::as_ptr(placed.image)) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => {
                let file = placed.image.file.clone().into();
                let read = match placed.image.is_jpeg {
                    true => krilla::image::Image::from_jpeg(file, true),
                    false => krilla::image::Image::from_png(file, true),
                };
                let read = read.map_err(|cause| {
                    fault!(BadImage, "this image cannot go into a PDF: {cause}";
                        hint: "save it as a PNG")
                })?;
                place.insert(read).clone()
            }
        };

        let window = placed.window.as_ref().and_then(as_krilla_path);
        self.count(
            placed
                .window
                .as_ref()
                .map_or(POINTS_FOR_A_TEXT, |it| it.elements().len()),
        )?;
        window
            .iter()
            .for_each(|window| surface.push_clip_path(window, &FillRule::NonZero));
        let [a, b, c, d, x, y] = placed.place.as_coeffs().map(|number| number as f32);
        surface.push_transform(&Transform::from_row(a, b, c, d, x, y));
        surface.draw_image(
            image,
            geom::Size::from_wh(1.0, 1.0).expect("both sides are positive"),
        );
        surface.pop();
        window.iter().for_each(|_| surface.pop());
        Ok(())
    }

    fn draw_text(&mut self, text: &Text, surface: &mut Surface) -> Result<()> {
        let [left, baseline] = text.start();
        let (size, colour) = (text.style.size, text.style.colour);
        for span in text.line.spans() {
            self.count(POINTS_FOR_A_TEXT + span.glyphs.len())?;
            let font = self.font(&span.face.font)?;
            let glyphs: Vec<KrillaGlyph> = span.glyphs.iter().map(converted).collect();
            let start =
                geom::Point::from_xy((left + size * span.left) as f32, baseline as f32);
            let font_size = (size * span.face.scale) as f32;

            let thickening =
                span.face.is_thickened.then_some((colour, THICKENING * size));
            set_paint(surface, Some(colour), thickening);
            if span.face.is_slanted {
                let slant = SLANT as f32;
                let shear =
                    Transform::from_row(1.0, 0.0, -slant, 1.0, slant * start.y, 0.0);
                surface.push_transform(&shear);
            }
            surface.draw_glyphs(
                start,
                &glyphs,
                font,
                &text.line.paragraph.styled.text,
                font_size,
                false,
            );
            if span.face.is_slanted {
                surface.pop();
            }
        }
        Ok(())
    }

    fn font(&mut self, font: &Arc<Font>) -> Result<krilla::text::Font> {
        let key = Arc::as_ptr(font);
        if let Some(known) = self.fonts.get(&key) {
            return Ok(known.clone());
        }
        if !font.may_be_embedded() {
            bail!(BadValue, "the maker of this font does not allow it to be put in a PDF";
                hint: "choose another font; or, if its licence allows that, draw the \
                    letters as paths with `outline_text: true`";
                in_field("font"));
        }
        let weight =
            font.is_variable.then(|| (Tag::new(WEIGHT_AXIS), font.weight.into()));
        let bytes = font.bytes.clone().into();
        let read = krilla::text::Font::new_variable(bytes, 0, weight.as_slice());
        let read = read.ok_or_else(Font::damaged)?;
        self.fonts.insert(key, read.clone());
        Ok(read)
    }
}

fn converted(glyph: &Glyph) -> KrillaGlyph {
    KrillaGlyph {
        glyph_id: GlyphId::new(glyph.id),
        text_range: glyph.cluster(),
        x_advance: glyph.advance,
        y_advance: 0.0,
        x_offset: glyph.offset[0],
        y_offset: glyph.offset[1],
        location: None,
    }
}

/// `stroke` is a colour and a width.
fn set_paint(surface: &mut Surface, fill: Option<Colour>, stroke: Option<(Colour, f64)>) {
    surface.set_fill(fill.map(|colour| Fill {
        paint: paint(colour),
        opacity: opacity(colour),
        rule: FillRule::NonZero,
    }));
    surface.set_stroke(stroke.map(|(colour, width)| Stroke {
        paint: paint(colour),
        opacity: opacity(colour),
        width: width as f32,
        miter_limit: MITRE_LIMIT as f32,
        ..Stroke::default()
    }));
}

/// Black and greys are written as grey, so that a press prints them with black ink alone.
fn paint(Colour { rgb: [red, green, blue], .. }: Colour) -> krilla::paint::Paint {
    if red == green && green == blue {
        krilla::color::luma::Color::new(red).into()
    } else {
        rgb::Color::new(red, green, blue).into()
    }
}

fn opacity(colour: Colour) -> NormalizedF32 {
    NormalizedF32::new(f32::from(colour.alpha) / 255.0).unwrap_or(NormalizedF32::ONE)
}

fn draw_path(surface: &mut Surface, path: &BezPath) {
    if let Some(path) = as_krilla_path(path) {
        surface.draw_path(&path);
    }
}

fn as_krilla_path(path: &BezPath) -> Option<geom::Path> {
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
