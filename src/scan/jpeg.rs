//! Tells whether a JPEG holds all of its image.
//!
//! The decoder forgives much, which the files of real cameras need. But it also makes up
//! the pixels that a cut file lacks, and those would be read as squares.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::refusal;
use crate::fault::Result;

/// How the decoder's errors start when a scan ends too soon, or runs into other data.
/// They have no variants of their own.
const SIGNS_OF_DAMAGE: [&str; 2] = ["Premature marker", "Bad Huffman Code"];

/// The image's size must be within the limit.
pub fn check_whole(file: &[u8]) -> Result<()> {
    match decode_strictly(file) {
        Err(error) if shows_loss(&error) => {
            let message = "this JPEG is cut off or damaged: part of its image is missing";
            let hint = "copy or download the file again, or make a new scan";
            Err(refusal(message, hint))
        }
        _ => Ok(()),
    }
}

fn decode_strictly(file: &[u8]) -> Result<(), DecodeErrors> {
    // An oddity in the headers must not hide a loss further on.
    let lenient = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), lenient);
    decoder.decode_headers()?;

    // The pixels are not used, and grey ones are the quickest to make.
    let colours = match decoder.input_colorspace() {
        Some(ColorSpace::YCbCr | ColorSpace::Luma) => ColorSpace::Luma,
        _ => ColorSpace::RGB,
    };
    decoder.set_options(lenient.set_strict_mode(true).jpeg_set_out_colorspace(colours));
    decoder.decode()?;
    Ok(())
}

fn shows_loss(error: &DecodeErrors) -> bool {
    match error {
        DecodeErrors::FormatStatic(words) => {
            SIGNS_OF_DAMAGE.iter().any(|sign| words.starts_with(sign))
        }
        other => other.is_recoverable_eof(),
    }
}
