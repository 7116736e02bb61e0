//! Reads the files of images.

mod decode;
mod jpeg;
mod means;
mod tiff;

use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageEncoder, ImageFormat, RgbImage, RgbaImage,
};
use kurbo::Affine;

use crate::base::fault::{Fault, Result, fault};
pub use decode::drop_unused_chunks;
use decode::{decode, format_of, headers, opaque};
pub use means::means;

/// An image on a web page has at most this many pixels along a side.
const SCREEN_SIDE: usize = 1600;
/// On a web page, an image of more bytes than this is made a JPEG.
const SCREEN_BYTES: usize = 500_000;
/// Of 100.
const JPEG_QUALITY: u8 = 85;

/// The pixels of a file, upright and on white, in 8 bits of grey or of each colour.
pub fn pixels_of(file: &[u8]) -> Result<DynamicImage> {
    let (image, orientation) = decode(file)?;
    let mut image = opaque(image);
    image.apply_orientation(orientation);
    Ok(image)
}

/// The grey of each pixel that `pixels_of` gives, by the weights of Rec. 601 in 256ths.
pub fn in_grey(image: &DynamicImage) -> GrayImage {
    let DynamicImage::ImageRgb8(image) = image else {
        return image.to_luma8();
    };
    let luma = |pixel: &[u8]| {
        let [red, green, blue] = [0, 1, 2].map(|channel| u32::from(pixel[channel]));
        ((77 * red + 150 * green + 29 * blue) >> 8) as u8
    };
    let tones = image.chunks_exact(3).map(luma).collect();
    GrayImage::from_raw(image.width(), image.height(), tones)
        .expect("each pixel has one tone")
}

/// An image for a page. It is kept compressed, and has lost its metadata.
#[derive(PartialEq)]
pub struct Image {
    /// The JPEG that it came in, or else a PNG.
    pub file: Arc<Vec<u8>>,
    pub is_jpeg: bool,
    orientation: Orientation,
    /// The rows and columns of pixels, once it is upright.
    pub shape: [usize; 2],
    /// The same for the file that it shows in whole, if it does, at whatever scale.
    pub photograph: Option<[usize; 2]>,
}

impl Image {
    /// A JPEG is not decoded unless it seems to be cut off, since a book may have hundreds.
    pub fn read(file: Vec<u8>) -> Result<Self> {
        let image = Self::without_metadata(file)?;
        Ok(Self { photograph: Some(image.shape), ..image })
    }

    fn without_metadata(mut file: Vec<u8>) -> Result<Self> {
        drop_unused_chunks(&mut file);
        if format_of(&file)? != ImageFormat::Jpeg {
            let (pixels, orientation) = decode(&file)?;
            return Ok(Self::lossless(pixels)?.turned(orientation));
        }

        let mut headers = headers(&file)?;
        if !jpeg::seems_whole(&file) {
            jpeg::decode(&file)?;
        }
        let (width, height) = headers.dimensions();
        let image = Self::of(jpeg::without_metadata(&file), true, [height, width]);
        Ok(image.turned(headers.orientation().unwrap_or(Orientation::NoTransforms)))
    }

    fn of(file: Vec<u8>, is_jpeg: bool, shape: [u32; 2]) -> Self {
        let shape = shape.map(|side| side as usize);
        Self {
            file: file.into(),
            is_jpeg,
            orientation: Orientation::NoTransforms,
            shape,
            photograph: None,
        }
    }

    /// Says how the stored pixels are to be set upright.
    fn turned(mut self, orientation: Orientation) -> Self {
        self.orientation = orientation;
        let is_on_its_side = self.turn().as_coeffs()[0] == 0.0;
        if is_on_its_side {
            self.shape.reverse();
        }
        self
    }

    /// The pixels as a PNG.
    pub fn lossless(pixels: DynamicImage) -> Result<Self> {
        let pixels = match pixels.color().has_alpha() {
            true => pixels.into_rgba8().into(),
            false => opaque(pixels),
        };
        let mut file = Vec::new();
        let encoder = PngEncoder::new_with_quality(
            &mut file,
            CompressionType::Fast,
            FilterType::Up,
        );
        encode(&pixels, encoder)?;
        Ok(Self::of(file, false, [pixels.height(), pixels.width()]))
    }

    /// Opaque pixels as a JPEG, with the colour profile if there is one.
    pub fn lossy(pixels: &DynamicImage, profile: Option<Vec<u8>>) -> Result<Self> {
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
        if let Some(profile) = profile {
            encoder.set_icc_profile(profile).map_err(unusable)?;
        }
        encode(pixels, encoder)?;
        Ok(Self::of(file, true, [pixels.height(), pixels.width()]))
    }

    /// The image with no more pixels and bytes than a screen needs. `None` if it is so already.
    pub fn for_a_screen(&self) -> Result<Option<Self>> {
        if self.shape[0].max(self.shape[1]) <= SCREEN_SIDE
            && self.file.len() <= SCREEN_BYTES
        {
            return Ok(None);
        }
        let pixels = reduced(decode(&self.file)?.0, SCREEN_SIDE);
        if !self.is_jpeg {
            let image = Self::lossless(pixels.clone())?;
            let is_transparent = pixels
                .as_rgba8()
                .is_some_and(|it| it.pixels().any(|pixel| pixel[3] < u8::MAX));
            if is_transparent || image.file.len() <= SCREEN_BYTES {
                return Ok(Some(image.turned(self.orientation)));
            }
        }
        // A profile for inks does not fit pixels that have been turned into light.
        let profile = headers(&self.file)?.icc_profile().ok().flatten();
        let profile = profile.filter(|profile| profile.get(16..20) != Some(b"CMYK"));
        Ok(Some(
            Self::lossy(&opaque(pixels), profile)?.turned(self.orientation),
        ))
    }

    /// Its height over its width.
    pub fn aspect(&self) -> f64 {
        self.shape[0] as f64 / self.shape[1] as f64
    }

    /// Takes the unit square of the stored pixels to the upright image, one unit wide.
    pub fn upright(&self) -> Affine {
        Affine::scale_non_uniform(1.0, self.aspect()) * self.turn()
    }

    /// The orientation, as a symmetry of the unit square.
    fn turn(&self) -> Affine {
        let coefficients = match self.orientation {
            Orientation::NoTransforms => [1, 0, 0, 1, 0, 0],
            Orientation::FlipHorizontal => [-1, 0, 0, 1, 1, 0],
            Orientation::FlipVertical => [1, 0, 0, -1, 0, 1],
            Orientation::Rotate180 => [-1, 0, 0, -1, 1, 1],
            Orientation::Rotate90 => [0, 1, -1, 0, 1, 0],
            Orientation::Rotate270 => [0, -1, 1, 0, 0, 1],
            Orientation::Rotate90FlipH => [0, 1, 1, 0, 0, 0],
            Orientation::Rotate270FlipH => [0, -1, -1, 0, 1, 1],
        };
        Affine::new(coefficients.map(f64::from))
    }

    /// The pixels as they are stored, which need not be upright.
    pub fn stored_pixels(&self) -> Result<RgbaImage> {
        Ok(decode(&self.file)?.0.into_rgba8())
    }

    /// The pixels in grey and upright, on white where they are transparent.
    pub fn greys(&self) -> Result<GrayImage> {
        let mut greys = DynamicImage::from(in_grey(&pixels_of(&self.file)?));
        greys.apply_orientation(self.orientation);
        Ok(greys.into_luma8())
    }
}

/// An image of 8 bits to a channel, with at most `longest` pixels along a side.
pub fn reduced(image: DynamicImage, longest: usize) -> DynamicImage {
    let size = [image.height(), image.width()].map(|side| side as usize);
    let own_longest = size[0].max(size[1]);
    if own_longest <= longest {
        return image;
    }
    let new_size = size
        .map(|side| (side as u64 * longest as u64).div_ceil(own_longest as u64) as usize);
    let channels = usize::from(image.color().channel_count());
    let bytes = means(image.as_bytes(), channels, size, new_size);
    let [height, width] = new_size.map(|side| side as u32);
    let smaller = match channels {
        1 => GrayImage::from_raw(width, height, bytes).map(Into::into),
        3 => RgbImage::from_raw(width, height, bytes).map(Into::into),
        _ => RgbaImage::from_raw(width, height, bytes).map(Into::into),
    };
    smaller.expect("each pixel has all its channels")
}

fn encode(pixels: &DynamicImage, encoder: impl ImageEncoder) -> Result<()> {
    let (width, height) = (pixels.width(), pixels.height());
    encoder
        .write_image(pixels.as_bytes(), width, height, pixels.color().into())
        .map_err(unusable)
}

fn unusable(error: impl std::fmt::Display) -> Fault {
    fault!(BadImage, "this image cannot be used ({error})"; hint: "save it as a PNG or a JPEG")
}
