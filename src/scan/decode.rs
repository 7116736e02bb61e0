//! Turns the bytes of a PNG or JPEG file into tones of grey.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageReader};

use super::refusal;
use crate::fault::Result;
use crate::limits::IMAGE_PIXELS;

/// The image in grey, the right way up, on white where it is transparent.
pub fn decode(file: &[u8]) -> Result<GrayImage> {
    let hint = "give a whole PNG or JPEG file; save any other kind as one of those first";
    let unreadable = |error: image::ImageError| {
        let message =
            format!("this is not a PNG or JPEG image that can be read ({error})");
        refusal(message, hint)
    };
    let mut reader = ImageReader::new(Cursor::new(file))
        .with_guessed_format()
        .map_err(|error| unreadable(error.into()))?;
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    IMAGE_PIXELS.admit(u64::from(width) * u64::from(height))?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);

    let tones = match DynamicImage::from_decoder(decoder).map_err(unreadable)? {
        DynamicImage::ImageLuma8(image) => image.into_raw(),
        DynamicImage::ImageRgb8(image) => {
            image.as_raw().chunks_exact(3).map(luma).collect()
        }
        other => other
            .into_rgba8()
            .as_raw()
            .chunks_exact(4)
            .map(luma_on_white)
            .collect(),
    };
    let Some(image) =
        GrayImage::from_raw(width, height, tones).filter(|_| width.min(height) >= 4)
    else {
        let message = "this image is too small to hold a picture";
        return Err(refusal(message, "use a larger scan"));
    };

    let mut image = DynamicImage::from(image);
    image.apply_orientation(orientation);
    Ok(image.into_luma8())
}

/// The grey of an RGB pixel, by the weights of Rec. 601 in 256ths.
fn luma(pixel: &[u8]) -> u8 {
    let [red, green, blue] = [0, 1, 2].map(|channel| u32::from(pixel[channel]));
    ((77 * red + 150 * green + 29 * blue) >> 8) as u8
}

fn luma_on_white(pixel: &[u8]) -> u8 {
    let darkness = u32::from(255 - luma(pixel));
    255 - (darkness * u32::from(pixel[3]) / 255) as u8
}
