//! Reads a picture from a scan or a photograph.
//!
//! The page is evened out (`raster`), and the points where it turns from light to dark
//! are found. Those of a picture lie on a lattice, whose angle, pitch and exact place are
//! fitted to them (`lattice`). Every cell of the lattice is then read, and the picture is
//! cut out of the page (`reading`).

mod decode;
mod jpeg;
mod lattice;
mod matrix;
mod raster;
mod reading;

use std::io::Read;
use std::path::Path;

use crate::control::Control;
use crate::fault::{Code, Fault, Result};
use crate::limits::IMAGE_FILE;
use crate::tiling::Picture;
use crate::words::{counted, position, some_of};
use lattice::Edges;
use matrix::{Homography, Point};
use raster::Raster;
use reading::Reading;

/// Larger images are first read at about this size, which is quicker and less noisy.
const WORKING_SIDE: usize = 1500;

/// Squares of fewer pixels than this are read again in more detail, if the image has it.
const COMFORTABLE_PITCH: f64 = 7.0;

/// A warning lists no more doubtful squares than this.
const MOST_LISTED: usize = 50;

const CORNERS_HINT: &str = "give the picture's corners in pixels, clockwise from the top \
    left: `corners: [[x, y], [x, y], [x, y], [x, y]]` in a script, \
    or `--corners` for `identify`";

pub struct Scan {
    pub picture: Picture,
    /// Black where a square was neither clearly black nor clearly white.
    pub doubtful: Picture,
}

#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// The number of squares along a side.
    squares: Option<usize>,
    /// In pixels: top left, top right, bottom right, bottom left.
    corners: Option<[Point; 4]>,
}

impl Hints {
    pub fn new(squares: Option<i128>, corners: Option<&[[i128; 2]]>) -> Result<Self> {
        if let Some(squares) = squares.filter(|squares| !(1..=3000).contains(squares)) {
            let message = format!("a scan cannot have {squares} squares to a side");
            let hint = "give the number of squares along one side, from 1 to 3000";
            return Err(Fault::value(message, hint).in_field("squares"));
        }

        let corners = match corners {
            None => None,
            Some(&[a, b, c, d]) => {
                Some([a, b, c, d].map(|corner| corner.map(|at| at as f64)))
            }
            Some(corners) => {
                let message = format!("a picture has 4 corners, not {}", corners.len());
                return Err(Fault::value(message, CORNERS_HINT).in_field("corners"));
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
            let message =
                format!("{squares}, neither clearly black nor clearly white: {places}");
            let hint =
                "look at them in the image, and correct them with `paint` if need be";
            warnings.push(Fault::new(Code::Doubt, message, hint));
        }

        let [rows, columns] = self.picture.size();
        if rows != columns || rows % 2 == 1 {
            let message = format!(
                "the picture was read as {}, which is doubtful: no tiling has that size",
                self.picture.size_in_words()
            );
            let hint = format!("if its edge is white, {CORNERS_HINT}");
            warnings.push(Fault::new(Code::Doubt, message, hint));
        }
        warnings
    }
}

fn refusal(message: impl Into<String>, hint: impl Into<String>) -> Fault {
    Fault::new(Code::BadImage, message, hint)
}

pub fn scan(
    file: impl Read,
    name: &Path,
    hints: Hints,
    control: &Control,
) -> Result<Scan> {
    let mut bytes = Vec::new();
    file.take(IMAGE_FILE.most + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Fault::io(error, "read", name))?;
    IMAGE_FILE.admit(bytes.len())?;
    let image = decode::decode(bytes)?;

    let corners = hints
        .corners
        .map(|corners| checked_corners(corners, [image.width(), image.height()]))
        .transpose()?;
    let extent = match corners {
        Some(corners) => longest_side(corners) as usize,
        None => image.width().max(image.height()) as usize,
    };

    let mut reduction = extent.div_ceil(WORKING_SIDE).max(1);
    loop {
        let page = Raster::reduced(&image, reduction);
        let in_page = |corners: [Point; 4]| {
            corners.map(|corner| corner.map(|at| at / reduction as f64))
        };
        let outcome = match corners {
            Some(corners) => {
                within_corners(&page, in_page(corners), hints.squares, control)
            }
            None => unaided(page, hints.squares, control),
        };

        let wants_detail = match &outcome {
            Ok(reading) => reading.pitch < COMFORTABLE_PITCH,
            Err(_) => true,
        };
        let can_refine = reduction > 1 && extent / (reduction / 2) <= 4 * WORKING_SIDE;
        if !(wants_detail && can_refine) {
            return outcome?.into_scan(hints, reduction as f64);
        }
        reduction /= 2;
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn longest_side(corners: [Point; 4]) -> f64 {
    (0..4)
        .map(|index| distance(corners[index], corners[(index + 1) % 4]))
        .fold(0.0, f64::max)
}

/// Corners may come in any order: they are put clockwise from the one nearest the top
/// left, unless they run clockwise already, which lets the user say which way is up.
fn checked_corners(mut corners: [Point; 4], size: [u32; 2]) -> Result<[Point; 4]> {
    let is_outside = |corner: &Point| {
        (0..2).any(|axis| !(-1.0..=f64::from(size[axis]) + 1.0).contains(&corner[axis]))
    };
    if let Some(item) = corners.iter().position(is_outside) {
        let [width, height] = size;
        let message = format!(
            "this corner is outside the image, \
             which is {width} pixels wide and {height} high"
        );
        let fault = Fault::new(Code::OutOfRange, message, CORNERS_HINT);
        return Err(fault.in_field("corners").in_item(item));
    }

    if !is_clockwise(&corners) {
        let middle = [0, 1]
            .map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / 4.0);
        let angle = |corner: &Point| (corner[1] - middle[1]).atan2(corner[0] - middle[0]);
        corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    }
    if !is_clockwise(&corners) {
        return Err(nothing_enclosed().in_field("corners"));
    }
    Ok(corners)
}

/// Whether the outline makes a clear right turn at every corner.
fn is_clockwise(corners: &[Point; 4]) -> bool {
    // The cross product of two sides of 4 pixels at a right angle.
    const LEAST_TURN: f64 = 16.0;
    (0..4).all(|index| {
        let [a, b, c] = [0, 1, 2].map(|step| corners[(index + step) % 4]);
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > LEAST_TURN
    })
}

fn nothing_enclosed() -> Fault {
    Fault::value("these corners do not enclose a picture", CORNERS_HINT)
}

/// Finds the picture on the page, and reads it at each likely pitch.
fn unaided(page: Raster, squares: Option<usize>, control: &Control) -> Result<Reading> {
    let page = page.evened()?.without_dark_surround();
    let edges = Edges::of(&page)?;
    let tilt = edges.tilt();

    let readings = edges.pitches(tilt, &page).into_iter().map(|pitch| {
        control.check()?;
        let to_cells = edges.fitted(Edges::lattice(tilt, pitch))?;
        let coarse = Reading::cut_out(&page, to_cells)?;
        // A stated number of squares may be a multiple of what the edges alone can show.
        match squares.map(|squares| squares as f64 / coarse.longest_side() as f64) {
            Some(parts) if parts >= 2.0 && parts.fract() == 0.0 => {
                Reading::cut_out(&page, coarse.to_cells.scaled(parts))
            }
            _ => Ok(coarse),
        }
    });
    reading::clearest(readings)
}

/// Straightens what lies within the corners, and reads it at each likely number of
/// squares.
fn within_corners(
    page: &Raster,
    corners: [Point; 4],
    squares: Option<usize>,
    control: &Control,
) -> Result<Reading> {
    let side = longest_side(corners).ceil();
    let border = (side / 40.0).ceil();
    let square = [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]]
        .map(|corner| corner.map(|at| at + border));
    let to_page = Homography::through(square, corners).ok_or_else(nothing_enclosed)?;
    let page = page.warped(&to_page, (side + 2.0 * border) as usize).evened()?;

    let edges = Edges::of(&page)?.within(border + 1.5, border + side - 1.5);
    let counts = match squares {
        Some(squares) => vec![squares],
        None => edges.counts(side),
    };

    let readings = counts.into_iter().map(|count| {
        control.check()?;
        let stated = Homography::shift([-border; 2]).scaled(count as f64 / side);
        // Corners that were picked by hand are a little off, so the fit to the edges is
        // preferred, as long as it moves no corner by most of a square.
        let is_near = |fitted: &Homography| {
            square.iter().all(|&corner| {
                distance(fitted.apply(corner), stated.apply(corner)) < 0.75
            })
        };
        let to_cells = edges.fitted(stated).ok().filter(is_near).unwrap_or(stated);
        Reading::whole(&page, to_cells, count)
    });
    reading::clearest(readings)
}
