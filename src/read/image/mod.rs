//! Reads the files of images.

mod decode;
mod jpeg;
mod means;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, RgbaImage};
use kurbo::Affine;

use crate::base::fault::{Result, bail};
use decode::{decode, drop_unused_chunks, in_grey};
pub use means::means;

/// The image in a file, in grey and upright.
pub fn read_in_grey(mut file: Vec<u8>) -> Result<GrayImage> {
    drop_unused_chunks(&mut file);
    decode(&file).map(|(image, orientation)| in_grey(image, orientation))
}

/// An image for a page. It is kept compressed, and has lost its metadata.
#[derive(PartialEq)]
pub struct Image {
    /// The JPEG that it came in, or else a PNG.
    pub file: Vec<u8>,
    pub is_jpeg: bool,
    orientation: Orientation,
    /// The rows and columns of pixels, once it is upright.
    pub shape: [usize; 2],
}

impl Image {
    pub fn read(mut file: Vec<u8>) -> Result<Self> {
        drop_unused_chunks(&mut file);
        let (pixels, orientation) = decode(&file)?;
        let stored = [pixels.height(), pixels.width()].map(|side| side as usize);
        let is_jpeg = image::guess_format(&file).ok() == Some(ImageFormat::Jpeg);
        let file = if is_jpeg {
            jpeg::without_metadata(&file)
        } else {
            as_png(pixels)?
        };

        let mut image = Self { file, is_jpeg, orientation, shape: stored };
        let is_on_its_side = image.turn().as_coeffs()[0] == 0.0;
        if is_on_its_side {
            image.shape.reverse();
        }
        Ok(image)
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
        Ok(in_grey(decode(&self.file)?.0, self.orientation))
    }
}

fn as_png(pixels: DynamicImage) -> Result<Vec<u8>> {
    let pixels: DynamicImage = match pixels.color() {
        colour if colour.has_alpha() => pixels.into_rgba8().into(),
        colour if colour.has_color() => pixels.into_rgb8().into(),
        _ => pixels.into_luma8().into(),
    };
    let mut file = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up);
    let written = encoder.write_image(
        pixels.as_bytes(),
        pixels.width(),
        pixels.height(),
        pixels.color().into(),
    );
    if let Err(error) = written {
        bail!(BadImage, "this image cannot be used ({error})";
            hint: "save it as a PNG or a JPEG");
    }
    Ok(file)
}
