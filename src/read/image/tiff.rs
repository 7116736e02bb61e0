//! Reads the kinds of TIFF that the crate `image` does not, and refuses by name those that
//! cannot be read.

use std::borrow::Cow;
use std::io::Cursor;

use image::{DynamicImage, RgbImage};
use tiff::decoder::{Decoder, Limits};
use tiff::tags::{PhotometricInterpretation as Colours, Tag};
use tiff::{TiffError, TiffResult};

use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::IMAGE_PIXELS;

/// Pages beyond this many are not looked at.
const MOST_PAGES: usize = 64;
/// The bits of `NewSubfileType` that mark a thumbnail or a mask, which are no pages.
const IS_AUXILIARY: u32 = 0b101;
const LOWEST_BIT_FIRST: u16 = 2;
const JPEG_COMPRESSION: u16 = 7;

/// What the file says of its first image.
struct Directory {
    colours: Colours,
    bits: u16,
    compression: u16,
}

/// `plain` decodes the kinds that need no help.
pub fn decode(
    file: &[u8],
    plain: impl Fn(&[u8]) -> Result<DynamicImage>,
) -> Result<DynamicImage> {
    if has_second_page(file).map_err(unreadable)? {
        bail!(BadImage, "this TIFF has a second page, so it is unclear which is meant";
            hint: "save the page that you want as a file of its own");
    }
    let directory = directory(file).map_err(unreadable)?;
    require_known_kind(&directory, file)?;

    let file = with_highest_bit_first(file, &directory).map_err(unreadable)?;
    match directory {
        Directory { colours: Colours::RGBPalette, .. }
        | Directory {
            colours: Colours::BlackIsZero | Colours::WhiteIsZero,
            bits: 2 | 4,
            ..
        } => indexed(&file, &directory),
        Directory { colours: Colours::YCbCr, .. } => {
            let mut pixels = plain(&relabelled(&file, Colours::RGB)?)?.into_rgb8();
            pixels.chunks_exact_mut(3).for_each(ycbcr_to_rgb);
            Ok(pixels.into())
        }
        _ => plain(&file),
    }
}

/// The turn that sets the image upright, as Exif numbers it.
pub fn orientation(file: &[u8]) -> Option<u8> {
    decoder(file).ok()?.find_tag_unsigned(Tag::Orientation).ok()?
}

fn decoder(file: &[u8]) -> TiffResult<Decoder<Cursor<&[u8]>>> {
    Decoder::new(Cursor::new(file))
}

fn unreadable(error: TiffError) -> Fault {
    match error {
        TiffError::UnsupportedError(kind) => {
            unknown_kind(&format!("of a rare kind ({kind})"))
        }
        other => fault!(BadImage, "this TIFF is cut off or damaged ({other})";
            hint: "copy or download the file again, or make a new scan"),
    }
}

fn unknown_kind(kind: &str) -> Fault {
    fault!(BadImage, "this TIFF is {kind}, which cannot be read";
        hint: "open it in an image editor, and save it as a PNG, or as a TIFF in RGB with \
            LZW compression")
}

fn has_second_page(file: &[u8]) -> TiffResult<bool> {
    let mut decoder = decoder(file)?;
    for _ in 0..MOST_PAGES {
        if !decoder.more_images() {
            break;
        }
        decoder.next_image()?;
        let kind: Option<u32> = decoder.find_tag_unsigned(Tag::NewSubfileType)?;
        if kind.unwrap_or(0) & IS_AUXILIARY == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

fn directory(file: &[u8]) -> TiffResult<Directory> {
    let mut decoder = decoder(file)?;
    let colours = decoder.get_tag_unsigned(Tag::PhotometricInterpretation)?;
    let bits = decoder.find_tag_unsigned_vec(Tag::BitsPerSample)?.unwrap_or_default();
    Ok(Directory {
        colours: Colours::from_u16(colours).unwrap_or(Colours::TransparencyMask),
        bits: bits.first().copied().unwrap_or(1),
        compression: decoder.find_tag_unsigned(Tag::Compression)?.unwrap_or(1),
    })
}

fn require_known_kind(directory: &Directory, file: &[u8]) -> Result<()> {
    let is_subsampled = || {
        let factors = decoder(file)
            .and_then(|mut it| it.find_tag_unsigned_vec::<u16>(Tag::ChromaSubsampling));
        factors.ok().flatten() != Some(vec![1, 1])
    };
    let kind = match (directory.compression, directory.colours) {
        (2 | 3, _) => "compressed as a fax of Group 3",
        (6, _) => "compressed as a JPEG in the old style",
        (34712, _) => "compressed as JPEG 2000",
        (34925, _) => "compressed with LZMA",
        (50000, _) => "compressed with Zstandard",
        (_, Colours::CIELab | Colours::IccLab | Colours::ItuLab) => "in Lab colours",
        (compression, Colours::YCbCr)
            if compression != JPEG_COMPRESSION && is_subsampled() =>
        {
            "in YCbCr with subsampled colours"
        }
        _ => return Ok(()),
    };
    Err(unknown_kind(kind))
}

/// Fax machines and some scanners store each byte of the pixels in reverse.
fn with_highest_bit_first<'a>(
    file: &'a [u8],
    directory: &Directory,
) -> TiffResult<Cow<'a, [u8]>> {
    let mut decoder = decoder(file)?;
    let is_reversed =
        decoder.find_tag_unsigned(Tag::FillOrder)? == Some(LOWEST_BIT_FIRST);
    if !is_reversed || directory.compression == JPEG_COMPRESSION {
        return Ok(file.into());
    }

    let mut mended = file.to_vec();
    let mut room = file.len();
    for tags in [
        [Tag::StripOffsets, Tag::StripByteCounts],
        [Tag::TileOffsets, Tag::TileByteCounts],
    ] {
        let [starts, lengths] =
            tags.map(|tag| decoder.find_tag_unsigned_vec::<usize>(tag));
        for (start, length) in
            starts?.into_iter().flatten().zip(lengths?.into_iter().flatten())
        {
            // Strips that overlap could otherwise take any time.
            let length = length.min(room);
            room -= length;
            for (new, old) in mended.iter_mut().zip(file).skip(start).take(length) {
                *new = old.reverse_bits();
            }
        }
    }
    Ok(mended.into())
}

/// The same file, saying that it has other colours. The decoder then gives the samples
/// as they are stored, where it would have refused them.
fn relabelled(file: &[u8], colours: Colours) -> Result<Vec<u8>> {
    const SHORT: u16 = 3;
    let mut decoder = decoder(file).map_err(unreadable)?;
    let in_order = |number: u16| match file[0] {
        b'I' => number.to_le_bytes(),
        _ => number.to_be_bytes(),
    };
    // These are the bytes before the first entry, in an entry, and before its value.
    let is_big_tiff = file[2..4] == in_order(43);
    let [header, entry, value] = if is_big_tiff { [8, 20, 12] } else { [2, 12, 8] };

    let start = decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize) + header;
    let wanted = [Tag::PhotometricInterpretation.to_u16(), SHORT].map(in_order);
    let mut relabelled = file.to_vec();
    let mut entries = relabelled
        .get_mut(start..)
        .unwrap_or_default()
        .chunks_exact_mut(entry);
    let entry = entries.find(|entry| entry.starts_with(wanted.as_flattened()));
    entry.ok_or_else(|| unknown_kind("of a rare kind"))?[value..][..2]
        .copy_from_slice(&in_order(colours.to_u16()));
    Ok(relabelled)
}

/// An image whose samples are places in a palette, or are greys of under 8 bits.
fn indexed(file: &[u8], directory: &Directory) -> Result<DynamicImage> {
    let bits = usize::from(directory.bits);
    let samples =
        decoder(file).and_then(|mut it| it.find_tag_unsigned(Tag::SamplesPerPixel));
    if !matches!(bits, 1 | 2 | 4 | 8)
        || samples.map_err(unreadable)?.unwrap_or(1_u16) != 1
    {
        return Err(unknown_kind(
            "in indexed colours, with transparency or over 256 of them",
        ));
    }
    let palette = palette(file, directory).map_err(unreadable)?;

    let file = relabelled(file, Colours::BlackIsZero)?;
    let mut decoder = decoder(&file).map_err(unreadable)?;
    let (width, height) = decoder.dimensions().map_err(unreadable)?;
    IMAGE_PIXELS.admit(u64::from(width) * u64::from(height))?;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = IMAGE_PIXELS.most_usize();
    let mut packed = decoder.with_limits(limits).read_image().map_err(unreadable)?;
    let packed = packed.as_buffer(0);

    let row_length = (width as usize * bits).div_ceil(8);
    Ok(RgbImage::from_fn(width, height, |x, y| {
        let first_bit = x as usize * bits;
        let byte = packed
            .as_bytes()
            .get(y as usize * row_length + first_bit / 8)
            .unwrap_or(&0);
        palette[usize::from(byte << (first_bit % 8) >> (8 - bits))].into()
    })
    .into())
}

fn palette(file: &[u8], directory: &Directory) -> TiffResult<Vec<[u8; 3]>> {
    let count = 1_usize << directory.bits;
    let grey = |index: usize| [(255 * index / (count - 1)) as u8; 3];
    Ok(match directory.colours {
        Colours::BlackIsZero => (0..count).map(grey).collect(),
        Colours::WhiteIsZero => (0..count).rev().map(grey).collect(),
        _ => {
            // All the reds come first, then the greens, and then the blues.
            let map = decoder(file)?.get_tag_u16_vec(Tag::ColorMap)?;
            let level =
                |place: usize| map.get(place).map_or(0, |level| (level >> 8) as u8);
            (0..count)
                .map(|index| [0, 1, 2].map(|it| level(it * count + index)))
                .collect()
        }
    })
}

/// By the weights of Rec. 601, as in a JPEG.
fn ycbcr_to_rgb(pixel: &mut [u8]) {
    let luma = f32::from(pixel[0]) + 0.5;
    let [blue, red] = [pixel[1], pixel[2]].map(|chroma| f32::from(chroma) - 128.0);
    let rgb = [
        luma + 1.402 * red,
        luma - 0.344 * blue - 0.714 * red,
        luma + 1.772 * blue,
    ];
    pixel.copy_from_slice(&rgb.map(|level| level as u8));
}
