//! Decodes a JPEG, and refuses one that lacks part of its image.
//!
//! A lenient decoder makes up the pixels that a cut file lacks, and those would be read
//! as squares. So only the headers are read leniently, which the files of real cameras
//! need.

use image::{DynamicImage, GrayImage, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::fault::{Result, fault};

const PROGRESSIVE_FRAME: u8 = 0xc2;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;

/// The caller must have checked the image's size against the limits.
pub fn decode(file: &[u8]) -> Result<DynamicImage> {
    let whole = if lacks_last_pass(file) {
        None
    } else {
        decode_strictly(file)
    };
    whole.ok_or_else(|| {
        fault!(BadImage, "this JPEG is cut off or damaged: part of its image is missing";
            hint: "copy or download the file again, or make a new scan")
    })
}

/// Whether the file goes on to the end of its image, as far as its markers tell.
pub fn seems_whole(file: &[u8]) -> bool {
    let mut rest = file;
    let mut has_pixels = false;
    while let Some((marker, _)) = next_segment(&mut rest) {
        has_pixels |= marker == START_OF_SCAN;
    }
    let is_closed =
        next_marker(rest).is_some_and(|start| rest[start + 1] == END_OF_IMAGE);
    has_pixels && is_closed && !lacks_last_pass(file)
}

/// The same file without what a camera or an editor has noted in it, such as a place, a
/// date or a thumbnail, and without anything after the image. Its pixels are untouched.
pub fn without_metadata(file: &[u8]) -> Vec<u8> {
    let mut bare = Vec::with_capacity(file.len() + 2);
    bare.extend([0xff, START_OF_IMAGE]);
    let mut rest = file;
    let mut follows_scan_header = false;
    loop {
        let before = rest;
        let segment = next_segment(&mut rest);
        if follows_scan_header {
            bare.extend(&before[..next_marker(before).unwrap_or(before.len())]);
        }
        let Some((marker, data)) = segment else { break };
        follows_scan_header = marker == START_OF_SCAN;
        if is_needed(marker, data) {
            bare.extend([0xff, marker]);
            bare.extend((data.len() as u16 + 2).to_be_bytes());
            bare.extend(data);
        }
    }
    bare.extend([0xff, END_OF_IMAGE]);
    bare
}

/// Of the comments and the segments for applications, only those on colour are needed.
fn is_needed(marker: u8, data: &[u8]) -> bool {
    /// A JFIF segment is longer if it has a thumbnail.
    const BARE_JFIF: usize = 14;
    match marker {
        0xe0 => data.starts_with(b"JFIF\0") && data.len() == BARE_JFIF,
        0xe2 => data.starts_with(b"ICC_PROFILE\0"),
        0xee => data.starts_with(b"Adobe"),
        0xe1..=0xef | 0xfe => false,
        _ => true,
    }
}

/// Whether a progressive JPEG ends before the scan that completes its luma. The decoder
/// cannot tell, if the file was closed after the cut.
fn lacks_last_pass(file: &[u8]) -> bool {
    let mut luma_id = None;
    let mut rest = file;
    while let Some((marker, data)) = next_segment(&mut rest) {
        match marker {
            // The first component's id follows the precision, the size and a count.
            PROGRESSIVE_FRAME => luma_id = data.get(6),
            START_OF_SCAN if luma_id.is_none_or(|&id| completes(data, id)) => {
                return false;
            }
            _ => {}
        }
    }
    luma_id.is_some()
}

/// Whether a scan with this header gives a component the last of its 64 coefficients,
/// down to the lowest bit.
fn completes(header: &[u8], component: u8) -> bool {
    let [_count, components @ .., _first, 63, bits] = header else {
        return false;
    };
    bits & 0x0f == 0 && components.iter().step_by(2).any(|&id| id == component)
}

/// Takes the next marker that has data, and passes over any coded pixels before it.
/// `None` at the end of the image.
fn next_segment<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let start = next_marker(rest)?;
    let marker = rest[start + 1];
    if marker == END_OF_IMAGE {
        return None;
    }

    // The length counts its own two bytes.
    let segment = &rest[start + 2..];
    let length = usize::from(u16::from_be_bytes(*segment.first_chunk()?));
    let data = segment.get(2..length)?;
    *rest = &segment[length..];
    Some((marker, data))
}

/// Where the next marker starts that has data or ends the image.
fn next_marker(bytes: &[u8]) -> Option<usize> {
    // After 0xff, these are an escape, padding, and markers that stand alone.
    let is_bare = |byte: u8| matches!(byte, 0x00 | 0xff | 0x01 | 0xd0..=START_OF_IMAGE);
    let is_marker =
        |&start: &usize| bytes.get(start + 1).is_some_and(|&byte| !is_bare(byte));
    memchr::memchr_iter(0xff, bytes).find(is_marker)
}

fn decode_strictly(file: &[u8]) -> Option<DynamicImage> {
    let lenient = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), lenient);
    decoder.decode_headers().ok()?;
    let info = decoder.info()?;
    let (width, height) = (info.width.into(), info.height.into());

    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colours = if is_grey {
        ColorSpace::Luma
    } else {
        ColorSpace::RGB
    };
    decoder.set_options(lenient.set_strict_mode(true).jpeg_set_out_colorspace(colours));
    let pixels = decoder.decode().ok()?;
    match is_grey {
        true => GrayImage::from_raw(width, height, pixels).map(Into::into),
        false => RgbImage::from_raw(width, height, pixels).map(Into::into),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_progressive_jpeg_needs_the_scan_that_completes_its_first_component() {
        let frame = [0xff, PROGRESSIVE_FRAME, 0, 11, 8, 0, 8, 0, 8, 1, 7, 0x11, 0];
        let scan = |component: u8, last: u8, bits: u8| {
            let header = [0xff, START_OF_SCAN, 0, 8, 1, component, 0, 1, last, bits];
            [&header[..], &[0x12, 0xff, 0x00, 0xff, 0xd0, 0x34]].concat()
        };
        let early =
            [&frame[..], &scan(7, 5, 0), &scan(7, 63, 1), &scan(8, 63, 0)].concat();
        let last = scan(7, 63, 0x10);
        let end = [0xff, END_OF_IMAGE];

        assert!(!lacks_last_pass(&[&early[..], &last, &end].concat()));
        assert!(lacks_last_pass(&[&early[..], &end].concat()));
        assert!(lacks_last_pass(&[&early[..], &end, &last].concat()));
    }
}
