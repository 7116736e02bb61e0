//! Built-ins that read images, and take their tones.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::FromValue;
use super::definition::Builtin;
use super::definition::ParameterName::Positional;
use crate::base::fault::{Result, bail};
use crate::base::limits::{IMAGE_FILE, PICTURE_SIDE};
use crate::drawing::Drawing;
use crate::eval::loading::load_bytes;
use crate::eval::value::Value;
use crate::grid::{Grid, Shape};
use crate::read::image::{Image, means};
use crate::tiling::Picture;

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("image")
            .form([Positional("path")], image)
            .summary(
                "The image in a JPEG, PNG, TIFF or WebP file, upright and without its \
                 metadata. It goes on a page like any figure, and is a drawing of one \
                 unit in width.",
            )
            .example(r#"image("examples/drawings/moon.png").shape"#),
        Builtin::new("tones")
            .form([Positional("image"), Positional("shape")], tones)
            .summary(
                "A grid of `[rows, columns]` with the mean grey of each part of an \
                 image, from 0 for black to 255 for white.",
            )
            .example(r#"tones(image("examples/drawings/moon.png"), [3, 4])"#),
    ]
}

impl FromValue for Arc<Image> {
    fn wanted() -> String {
        "an image".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        value.as_drawing()?.as_image().cloned()
    }

    fn advice(found: &Value) -> Option<String> {
        let of_text = found.as_text().map(|_| "read the file first, with `image(…)`");
        let of_drawing =
            found.as_drawing().map(|_| "give the image as it was read, unmoved");
        of_text.or(of_drawing).map(String::from)
    }
}

fn image(call: &mut Call, path: String) -> Outcome<Drawing> {
    Ok(load_image(call, &path).map_err(|fault| fault.in_field("path"))?)
}

/// `path` starts from the script's folder.
pub fn load_image(call: &mut Call, path: &str) -> Result<Drawing> {
    let path = call.path(path);
    Drawing::of_image(Image::read(load_bytes(call.host, &path, &IMAGE_FILE)?)?.into())
}

fn tones(_: &mut Call, image: Arc<Image>, shape: [i128; 2]) -> Outcome<Grid> {
    let sides = shape.map(|side| usize::try_from(side.max(0)).unwrap_or(usize::MAX));
    let shape = Shape::new(&sides).map_err(|fault| fault.in_field("shape"))?;
    let tones = means(&image.greys()?, 1, image.shape, sides);
    Ok(Grid::new(shape, tones.into_iter().map(i64::from).collect()))
}

/// A square for each pixel. Of two tones the darker is black, and one alone is whichever
/// it is nearer to.
pub fn picture_of_image(image: &Image) -> Result<Picture> {
    let [rows, columns] = image.shape;
    PICTURE_SIDE.admit(rows.max(columns))?;
    let greys = image.greys()?.into_raw();
    let mut occurs = [false; 256];
    greys.iter().for_each(|&grey| occurs[usize::from(grey)] = true);
    let tones: Vec<u8> =
        (0..=u8::MAX).filter(|&tone| occurs[usize::from(tone)]).collect();
    let lightest_black = match tones[..] {
        [_] => u8::MAX / 2,
        [darker, _] => darker,
        _ => {
            bail!(BadImage,
                "this image has {} tones, and a picture has only two", tones.len();
            hint: "read a photograph of a pattern with `scan(…)`, or take the greys \
                with `tones(…)`")
        }
    };
    Ok(Picture::from_fn(image.shape, |row, column| {
        greys[row * columns + column] <= lightest_black
    }))
}
