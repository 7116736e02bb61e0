//! Turns the bytes of a PNG, JPEG, TIFF or WebP file into pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage,
};

use super::{jpeg, tiff};
use crate::base::fault::{Fault, Result, bail, fault};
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
    let plain =
        |file: &[u8]| DynamicImage::from_decoder(headers(file)?).map_err(unreadable);
    if format_of(file)? == ImageFormat::Tiff {
        let orientation = tiff::orientation(file).and_then(Orientation::from_exif);
        return Ok((
            tiff::decode(file, plain)?,
            orientation.unwrap_or(Orientation::NoTransforms),
        ));
    }

    let mut decoder = headers(file)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let decoded = match format_of(file)? {
        ImageFormat::Jpeg => jpeg::decode(file)?,
        _ => DynamicImage::from_decoder(decoder).map_err(unreadable)?,
    };
    Ok((decoded, orientation))
}

/// A decoder that has read the headers of an image whose size is within the limits.
pub fn headers(file: &[u8]) -> Result<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(file), format_of(file)?);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_MEMORY);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    IMAGE_PIXELS.admit(u64::from(width) * u64::from(height))?;
    // The PNG decoder holds several whole rows beside the image.
    SCAN_SIDE.admit(width.max(height))?;
    Ok(decoder)
}

/// One of the four formats that are read. Any other is refused, if possible by name.
pub fn format_of(file: &[u8]) -> Result<ImageFormat> {
    use ImageFormat::{Jpeg, Png, Tiff, WebP};

    let brand = file.get(4..12).and_then(|start| start.strip_prefix(b"ftyp"));
    let name = match (image::guess_format(file), brand) {
        (Ok(format @ (Jpeg | Png | Tiff | WebP)), _) => return Ok(format),
        _ if file.starts_with(b"II+\0") || file.starts_with(b"MM\0+") => return Ok(Tiff),
        (
            _,
            Some(b"heic" | b"heix" | b"hevc" | b"heim" | b"heis" | b"mif1" | b"msf1"),
        ) => {
            bail!(BadImage, "this is a HEIC image, which cannot be read";
                hint: "export it as a JPEG; an iPhone takes those with Settings, Camera, \
                    Formats, Most Compatible")
        }
        (Ok(other), _) => other.extensions_str()[0].to_uppercase(),
        _ if file.starts_with(b"%PDF") => "PDF".into(),
        _ if file.starts_with(b"8BPS") => "Photoshop's".into(),
        _ if file.get(4..8) == Some(b"jP  ") => "JPEG 2000".into(),
        _ => {
            bail!(BadImage, "this is not an image that can be read";
                hint: "give a PNG, JPEG, TIFF or WebP file; save any other kind as one of \
                    those first")
        }
    };
    bail!(BadImage, "this file's format is {name}, which cannot be read as an image";
        hint: "save it as a PNG, JPEG, TIFF or WebP file first")
}

fn unreadable(error: ImageError) -> Fault {
    match error {
        ImageError::Unsupported(kind) => {
            fault!(BadImage, "this image is of a rare kind, which cannot be read ({kind})";
                hint: "open it in an image editor, and save it as a PNG or a JPEG")
        }
        other => fault!(BadImage, "this image is cut off or damaged ({other})";
            hint: "copy or download the file again, or make a new scan"),
    }
}

/// An image in 8 bits of grey or of red, green and blue, on white where it is transparent.
pub fn opaque(image: DynamicImage) -> DynamicImage {
    let colour = image.color();
    if !colour.has_alpha() {
        return if colour.has_color() {
            image.into_rgb8().into()
        } else {
            image.into_luma8().into()
        };
    }
    let image = image.into_rgba8();
    let on_white = |x: u32, y: u32| {
        let [red, green, blue, alpha] = image[(x, y)].0.map(u32::from);
        [red, green, blue]
            .map(|level| 255 - ((255 - level) * alpha / 255) as u8)
            .into()
    };
    RgbImage::from_fn(image.width(), image.height(), on_white).into()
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
