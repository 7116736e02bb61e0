//! Reads a picture from a scan or a photograph.
//!
//! The points where the image turns from dark to light are found (`edges`), at several
//! sizes (`pyramid`). The edges in a small patch give a first lattice (`seeds`), which is
//! grown outwards (`lattice`). The picture is the part of the lattice that has a pattern
//! (`extent`), and any plain lines that belong to it (`rim`). Its squares are read
//! against the tones nearby (`samples`, `cells`). Those that do not look like the others
//! are doubtful (`oddness`, `misfit`), and so is what the same obstruction may hide (`doubt`).
//! Ruled lines, as in a crossword, settle the extent by themselves (`ruling`).

mod cells;
mod choosing;
mod coarsening;
mod corners;
mod covering;
mod doubt;
mod edges;
mod extent;
mod judge;
mod lattice;
mod masks;
mod matrix;
mod misfit;
mod oddness;
mod overlay;
mod photograph;
mod pyramid;
mod raster;
mod reading;
mod repeats;
mod rim;
mod ruling;
mod samples;
mod scene;
mod seeds;
mod trimming;

use kurbo::BezPath;

use crate::base::control::Control;
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::limits::HIDDEN_CORNERS;
use crate::base::words::{counted, position, some_of};
use crate::read::image::{drop_unused_chunks, in_grey, pixels_of};
use crate::tiling::Picture;
use corners::{checked_corners, within_corners};
use lattice::Lattice;
use matrix::Point;
use pyramid::{Chroma, Pyramid};
use reading::Reading;

/// In pixels. An image is first read at no more than this size, which is quick. If that
/// fails, or the squares come out small, it is read again at up to three times the size.
const WORKING_SIDE: usize = 1400;
/// Squares with a side of fewer pixels, at the working size, call for the second reading.
const COMFORTABLE_PITCH: f64 = 5.0;

/// A warning lists no more doubtful squares than this.
const MOST_LISTED: usize = 50;

pub const CORNERS_HINT: &str = "give the picture's corners in pixels, clockwise from the top \
    left: `corners: [[x, y], [x, y], [x, y], [x, y]]` in a script, \
    or `--corners` for `identify`";

pub struct Scan {
    /// Each square in its likelier colour.
    pub guessed: Picture,
    /// Black where a square is hidden, or is neither clearly black nor clearly white.
    pub doubtful: Picture,
    /// Whether whole repeats, or corners from the user, confirm where the picture ends.
    pub is_whole: bool,
    /// The image is kept compressed, since few scans are shown.
    file: Vec<u8>,
    /// Its rows and columns of pixels.
    image_shape: [usize; 2],
    /// Where the squares lie in the image.
    lattice: Lattice,
}

/// All places are in pixels of the upright image.
#[derive(Clone, Default)]
pub struct ScanOptions {
    /// The number of squares along a side.
    squares: Option<usize>,
    /// Top left, top right, bottom right, bottom left.
    corners: Option<[Point; 4]>,
    /// What stands in front of the work.
    hidden: Vec<BezPath>,
}

impl ScanOptions {
    pub fn new(
        squares: Option<i128>,
        corners: Option<&[[i128; 2]]>,
        hidden: &[Vec<[i128; 2]>],
    ) -> Result<Self> {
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
        HIDDEN_CORNERS.admit(hidden.iter().map(Vec::len).sum::<usize>())?;
        Ok(Self {
            squares: squares.map(|squares| squares as usize),
            corners,
            hidden: hidden.iter().map(|points| polygon(points)).collect::<Result<_>>()?,
        })
    }
}

fn polygon(points: &[[i128; 2]]) -> Result<BezPath> {
    let [first, others @ ..] = points else {
        return Ok(BezPath::new());
    };
    if others.len() < 2 {
        bail!(BadValue, "a polygon has at least 3 corners, not {}", points.len();
            hint: "list points `[x, y]` in pixels, in order round what is to be hidden";
            in_field("hide"));
    }
    let point = |[x, y]: &[i128; 2]| (*x as f64, *y as f64);
    let mut polygon = BezPath::new();
    polygon.move_to(point(first));
    others.iter().for_each(|other| polygon.line_to(point(other)));
    polygon.close_path();
    Ok(polygon)
}

impl Scan {
    /// The picture, with its doubtful squares.
    pub fn picture(&self) -> Picture {
        self.guessed.with_doubt(&self.doubtful)
    }

    /// Names the doubtful squares, if there are any.
    pub fn warning(&self) -> Option<Fault> {
        let count = self.doubtful.black_count();
        let places = self.doubtful.black_squares().map(|square| position(&square));
        let message = format!(
            "{}, hidden or neither clearly black nor white: {}",
            counted(count, "doubtful square"),
            some_of(places, count, MOST_LISTED)
        );
        let hint = "look at them in the image, and settle them with `paint` if need be";
        (count > 0).then(|| Fault::new(Code::Doubt, message, hint))
    }
}

pub fn scan(mut file: Vec<u8>, hints: &ScanOptions, control: &Control) -> Result<Scan> {
    drop_unused_chunks(&mut file);
    let pixels = pixels_of(&file)?;
    let (image, chroma) = (in_grey(&pixels), Chroma::of(&pixels, WORKING_SIDE));
    drop(pixels);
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
        let pyramid = Pyramid::new(&image, longest_side, chroma.as_ref(), &hints.hidden);
        let reading = match corners {
            Some(corners) => within_corners(&pyramid, corners, hints.squares, control)?,
            None => choosing::best(&pyramid, control)?,
        };
        let Some(reading) = reading else { continue };

        let is_comfortable =
            reading.pitch() >= COMFORTABLE_PITCH * pyramid.levels[0].scale;
        let is_ruled = reading.is_ruled;
        let judged = judge::accepted(reading, hints);
        // A refusal does not replace a reading that was accepted.
        if judged.is_ok() || !matches!(outcome, Some(Ok(_))) {
            outcome = Some(judged);
        }
        // A closer look at a ruled grid could only take its rules for squares.
        if is_comfortable && (is_ruled || matches!(outcome, Some(Ok(_)))) {
            break;
        }
    }

    let Reading { picture, doubtful, repeats, lattice, .. } =
        outcome.ok_or_else(|| judge::no_grid(&image))??;
    Ok(Scan {
        guessed: picture,
        doubtful,
        is_whole: repeats,
        file,
        image_shape: [image.height(), image.width()].map(|side| side as usize),
        lattice,
    })
}
