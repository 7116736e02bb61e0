//! Reads a picture from a scan or a photograph.
//!
//! The points where the image turns from dark to light are found (`edges`), at several
//! sizes (`pyramid`). The edges in a small patch give a first lattice (`seeds`), which is
//! grown outwards (`lattice`). The picture is the part of the lattice that has a pattern
//! (`extent`), and any plain lines that belong to it (`rim`). Its squares are read
//! against the tones nearby (`cells`, `doubt`).

mod cells;
mod corners;
mod doubt;
mod edges;
mod extent;
mod judge;
mod lattice;
mod matrix;
mod overlay;
mod pyramid;
mod raster;
mod reading;
mod rim;
mod seeds;

use std::io::Read;
use std::path::Path;

use image::GrayImage;

use crate::base::control::Control;
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::limits::IMAGE_FILE;
use crate::base::words::{counted, position, some_of};
use crate::read::image::read_in_grey;
use crate::tiling::Picture;
use corners::{checked_corners, within_corners};
use lattice::Lattice;
use matrix::Point;
use pyramid::Pyramid;
use reading::Reading;

/// In pixels. An image is first read at no more than this size, which is quick. If that
/// fails, or the squares come out small, it is read again at up to three times the size.
const WORKING_SIDE: usize = 1400;
/// Squares with a side of fewer pixels, at the working size, call for the second reading.
const COMFORTABLE_PITCH: f64 = 5.0;

/// A warning lists no more doubtful squares than this.
const MOST_LISTED: usize = 50;

const CORNERS_HINT: &str = "give the picture's corners in pixels, clockwise from the top \
    left: `corners: [[x, y], [x, y], [x, y], [x, y]]` in a script, \
    or `--corners` for `identify`";

pub struct Scan {
    pub picture: Picture,
    /// Black where a square was neither clearly black nor clearly white.
    pub doubtful: Picture,
    /// Whether whole repeats, or corners from the user, confirm where the picture ends.
    is_whole: bool,
    image: GrayImage,
    /// Where the squares lie in the image.
    lattice: Lattice,
}

#[derive(Clone, Copy, Default)]
pub struct ScanOptions {
    /// The number of squares along a side.
    squares: Option<usize>,
    /// In pixels: top left, top right, bottom right, bottom left.
    corners: Option<[Point; 4]>,
}

impl ScanOptions {
    pub fn new(squares: Option<i128>, corners: Option<&[[i128; 2]]>) -> Result<Self> {
        if let Some(squares) = squares.filter(|squares| !(1..=3000).contains(squares)) {
            bail!(BadValue, "a scan cannot have {squares} squares to a side";
                hint: "give the number of squares along one side, from 1 to 3000";
                in_field("squares"));
        }

        let corners = match corners {
            None => None,
            Some(&[a, b, c, d]) => {
                Some([a, b, c, d].map(|corner| corner.map(|at| at as f64)))
            }
            Some(corners) => {
                bail!(BadValue, "a picture has 4 corners, not {}", corners.len();
                    hint: "{CORNERS_HINT}"; in_field("corners"));
            }
        };
        Ok(Self {
            squares: squares.map(|squares| squares as usize),
            corners,
        })
    }
}

impl Scan {
    /// What the user must be told, so that nothing is guessed silently.
    pub fn warnings(&self) -> Vec<Fault> {
        let mut warnings = Vec::new();

        let count = self.doubtful.black_count();
        if count > 0 {
            let places = self.doubtful.black_squares().map(|square| position(&square));
            let places = some_of(places, count, MOST_LISTED);
            let squares = counted(count, "doubtful square");
            let message = format!(
                "{squares}, under glare or neither clearly black nor white: {places}"
            );
            let hint =
                "look at them in the image, and correct them with `paint` if need be";
            warnings.push(Fault::new(Code::Doubt, message, hint));
        }

        let [rows, columns] = self.picture.size();
        if rows != columns && !self.is_whole || rows % 2 == 1 {
            let message = format!(
                "the picture was read as {}, which is doubtful: no archived tiling has that size",
                self.picture.size_in_words()
            );
            let hint =
                format!("if that is wrong, a plain edge may be hidden: {CORNERS_HINT}");
            warnings.push(Fault::new(Code::Doubt, message, hint));
        }
        warnings
    }
}

pub fn scan(
    file: impl Read,
    name: &Path,
    hints: ScanOptions,
    control: &Control,
) -> Result<Scan> {
    let mut bytes = Vec::new();
    file.take(IMAGE_FILE.most + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Fault::io(error, "read", name))?;
    IMAGE_FILE.admit(bytes.len())?;
    let image = read_in_grey(bytes)?;
    if image.width().min(image.height()) < 4 {
        bail!(BadImage, "this image is too small to hold a picture";
            hint: "use a larger scan");
    }

    let corners = hints
        .corners
        .map(|corners| checked_corners(corners, [image.width(), image.height()]))
        .transpose()?;

    let first_size = WORKING_SIDE.min(image.width().max(image.height()) as usize);
    let mut outcome = None;
    for longest_side in [first_size, 3 * first_size] {
        let pyramid = Pyramid::new(&image, longest_side);
        let reading = match corners {
            Some(corners) => within_corners(&pyramid, corners, hints.squares, control)?,
            None => reading::best(&pyramid, control)?,
        };
        let Some(reading) = reading else { continue };

        let is_comfortable = reading.pitch() >= COMFORTABLE_PITCH * pyramid.0[0].scale;
        let judged = judge::accepted(reading, hints);
        // A refusal does not replace a reading that was accepted.
        if judged.is_ok() || !matches!(outcome, Some(Ok(_))) {
            outcome = Some(judged);
        }
        if matches!(outcome, Some(Ok(_))) && is_comfortable {
            break;
        }
    }

    let Reading { picture, doubtful, repeats, lattice, .. } =
        outcome.ok_or_else(|| judge::no_grid(&image))??;
    Ok(Scan {
        picture,
        doubtful,
        is_whole: repeats,
        image,
        lattice,
    })
}
