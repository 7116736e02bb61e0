//! Turns the bytes of a PNG, JPEG, TIFF or WebP file into pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::jpeg;
use crate::base::fault::{Result, fault};
use crate::base::limits::{IMAGE_PIXELS, SCAN_SIDE};

/// In bytes, for what a decoder needs beside the image. A TIFF may state any size of
/// strip.
const MOST_MEMORY: u64 = 1 << 31;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// A colour profile and the three kinds of text. None changes the pixels that are read.
const UNUSED_CHUNKS: [&[u8]; 4] = [b"iCCP", b"iTXt", b"tEXt", b"zTXt"];
/// The length, the name and the checksum round a chunk's data.
const CHUNK_FRAME: usize = 12;

/// The pixels as they are stored, and the turn that sets them upright.
pub fn decode(file: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let unreadable = |error: image::ImageError| {
        fault!(BadImage, "this is not an image that can be read ({error})";
            hint: "give a whole PNG, JPEG, TIFF or WebP file; save any other kind as one \
                of those first")
    };
    let mut reader = ImageReader::new(Cursor::new(file))
        .with_guessed_format()
        .map_err(|error| unreadable(error.into()))?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_MEMORY);
    reader.limits(limits);
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    IMAGE_PIXELS.admit(u64::from(width) * u64::from(height))?;
    // The PNG decoder holds several whole rows beside the image.
    SCAN_SIDE.admit(width.max(height))?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);

    let decoded = if is_jpeg {
        jpeg::decode(file)?
    } else {
        DynamicImage::from_decoder(decoder).map_err(unreadable)?
    };
    Ok((decoded, orientation))
}

/// An image in grey and upright, on white where it is transparent.
pub fn in_grey(image: DynamicImage, orientation: Orientation) -> GrayImage {
    let (width, height) = (image.width(), image.height());
    let tones = match image {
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
    let grey =
        GrayImage::from_raw(width, height, tones).expect("each pixel has one tone");
    let mut image = DynamicImage::from(grey);
    image.apply_orientation(orientation);
    image.into_luma8()
}

/// Drops a PNG's `UNUSED_CHUNKS`, which the decoder would store, or inflate as much as a
/// thousandfold. Bytes that are not a whole chunk are left for the decoder to judge.
pub fn drop_unused_chunks(file: &mut Vec<u8>) {
    if !file.starts_with(PNG_SIGNATURE) {
        return;
    }

    let mut read = PNG_SIGNATURE.len();
    let mut kept = read;
    while let Some(length) = chunk_length(&file[read..]) {
        let name = &file[read + 4..read + 8];
        if !UNUSED_CHUNKS.contains(&name) {
            file.copy_within(read..read + length, kept);
            kept += length;
        }
        read += length;
    }
    file.drain(kept..read);
}

/// The length, frame included, of the chunk that the bytes start with, if it is whole.
fn chunk_length(bytes: &[u8]) -> Option<usize> {
    let data = u32::from_be_bytes(*bytes.first_chunk()?) as usize;
    data.checked_add(CHUNK_FRAME).filter(|&length| length <= bytes.len())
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
