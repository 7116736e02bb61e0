//! Reads a picture from a scan or a photograph.
//!
//! The page is evened out (`page`), and the points where it turns from light to dark are found.
//! Those of a picture lie on a lattice, whose angle, pitch and exact place are fitted to them
//! (`lattice`). Every cell of the lattice is then read, and the picture is cut out of the page
//! (`reading`).

mod lattice;
mod matrix;
mod page;
mod reading;

use std::io::Read;
use std::path::Path;

use crate::control::Control;
use crate::fault::{Code, Fault, Result};
use crate::limits::IMAGE_FILE;
use crate::tiling::Picture;
use crate::words::{counted, position, some_of};
use lattice::Edges;
use matrix::Homography;
use page::Page;
use reading::Reading;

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
    corners: Option<[[f64; 2]; 4]>,
}

impl Hints {
    pub fn new(squares: Option<i128>, corners: Option<&[[i128; 2]]>) -> Result<Self> {
        if let Some(squares) = squares.filter(|squares| !(1..=3000).contains(squares)) {
            let hint = "give the number of squares along one side, from 1 to 3000";
            return Err(Fault::value(
                format!("a scan cannot have {squares} squares to a side"),
                hint,
            )
            .in_field("squares"));
        }
        let four = |corners: &[[i128; 2]]| {
            let wrong = |_| {
                Fault::value(
                    format!("a picture has 4 corners, not {}", corners.len()),
                    CORNERS_HINT,
                )
                .in_field("corners")
            };
            <[[i128; 2]; 4]>::try_from(corners)
                .map(|corners| corners.map(|corner| corner.map(|at| at as f64)))
                .map_err(wrong)
        };
        Ok(Self {
            squares: squares.map(|squares| squares as usize),
            corners: corners.map(four).transpose()?,
        })
    }
}

impl Scan {
    /// What the user must be told, so that nothing is guessed silently.
    pub fn warnings(&self) -> Vec<Fault> {
        let (count, [rows, columns]) = (self.doubtful.black_count(), self.picture.size());
        let doubtful = (count > 0).then(|| {
            let squares = some_of(
                self.doubtful.black_squares().map(|square| position(&square)),
                count,
                50,
            );
            let message = format!(
                "{}, neither clearly black nor clearly white: {squares}",
                counted(count, "doubtful square")
            );
            Fault::new(
                Code::Doubt,
                message,
                "look at them in the image, and correct them with `paint` if need be",
            )
        });
        let misshapen = (rows != columns || rows % 2 == 1).then(|| {
            let message = format!(
                "the picture was read as {}, which is doubtful: no tiling has that size",
                self.picture.size_in_words()
            );
            Fault::new(
                Code::Doubt,
                message,
                format!("if its edge is white, {CORNERS_HINT}"),
            )
        });
        doubtful.into_iter().chain(misshapen).collect()
    }
}

/// Larger images are first read at about this size, which is quicker and less noisy.
const WORKING_SIDE: usize = 1500;

const CORNERS_HINT: &str = "give the picture's corners in pixels, clockwise from the top left: \
    `corners: [[x, y], [x, y], [x, y], [x, y]]` in a script, or `--corners` for `identify`";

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
    let image = page::decode(&bytes)?;
    drop(bytes);
    let corners = hints
        .corners
        .map(|corners| checked_corners(corners, [image.width(), image.height()]))
        .transpose()?;
    let extent = match corners {
        Some(corners) => (0..4)
            .map(|index| distance(corners[index], corners[(index + 1) % 4]))
            .fold(0.0, f64::max) as usize,
        None => image.width().max(image.height()) as usize,
    };
    let mut reduction = extent.div_ceil(WORKING_SIDE).max(1);
    loop {
        let page = Page::reduced(&image, reduction);
        let in_page = |corners: [[f64; 2]; 4]| {
            corners.map(|corner| corner.map(|at| at / reduction as f64))
        };
        let outcome = match corners {
            Some(corners) => {
                within_corners(&page, in_page(corners), hints.squares, control)
            }
            None => unaided(page, hints.squares, control),
        };
        // Small squares need the full detail.
        let is_coarse = outcome.as_ref().map_or(true, |reading| reading.pitch < 7.0);
        if reduction == 1 || !is_coarse || extent / (reduction / 2) > 4 * WORKING_SIDE {
            return outcome?.into_scan(hints, reduction as f64);
        }
        reduction /= 2;
    }
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Corners may come in any order: they are put clockwise from the one nearest the top left, unless
/// they run clockwise already, which lets the user say which way is up.
fn checked_corners(mut corners: [[f64; 2]; 4], size: [u32; 2]) -> Result<[[f64; 2]; 4]> {
    let outside = |corner: &[f64; 2]| {
        (0..2).any(|axis| !(-1.0..=f64::from(size[axis]) + 1.0).contains(&corner[axis]))
    };
    if let Some(item) = corners.iter().position(outside) {
        let message = format!(
            "this corner is outside the image, which is {} pixels wide and {} high",
            size[0], size[1]
        );
        return Err(Fault::new(Code::OutOfRange, message, CORNERS_HINT)
            .in_field("corners")
            .in_item(item));
    }
    let is_clockwise = |corners: &[[f64; 2]; 4]| {
        (0..4).all(|index| {
            let [a, b, c] = [0, 1, 2].map(|step| corners[(index + step) % 4]);
            (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > 16.0
        })
    };
    if !is_clockwise(&corners) {
        let middle = [0, 1]
            .map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / 4.0);
        let angle =
            |corner: &[f64; 2]| (corner[1] - middle[1]).atan2(corner[0] - middle[0]);
        corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    }
    match is_clockwise(&corners) {
        true => Ok(corners),
        false => Err(Fault::value(
            "these corners do not enclose a picture",
            CORNERS_HINT,
        )
        .in_field("corners")),
    }
}

fn unaided(page: Page, squares: Option<usize>, control: &Control) -> Result<Reading> {
    let page = page.evened()?.without_dark_surround();
    let edges = Edges::of(&page)?;
    let tilt = edges.tilt();
    let readings = edges.pitches(tilt, &page).into_iter().map(|pitch| {
        control.check()?;
        let coarse = Reading::cut_out(&page, edges.fitted(Edges::lattice(tilt, pitch))?)?;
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

fn within_corners(
    page: &Page,
    corners: [[f64; 2]; 4],
    squares: Option<usize>,
    control: &Control,
) -> Result<Reading> {
    let side = (0..4)
        .map(|index| distance(corners[index], corners[(index + 1) % 4]))
        .fold(0.0, f64::max)
        .ceil();
    let border = (side / 40.0).ceil();
    let square = [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]]
        .map(|corner| corner.map(|at| at + border));
    let to_page = Homography::through(square, corners).ok_or_else(|| {
        Fault::value("these corners do not enclose a picture", CORNERS_HINT)
    })?;
    let page = page.warped(&to_page, (side + 2.0 * border) as usize).evened()?;
    let edges = Edges::of(&page)?.within(border + 1.5, border + side - 1.5);
    let counts = squares.map_or_else(|| edges.counts(side), |squares| vec![squares]);
    let readings = counts.into_iter().map(|count| {
        control.check()?;
        let stated = Homography::shift([-border; 2]).scaled(count as f64 / side);
        // Corners that were picked by hand are a little off; the edges know better.
        let is_near = |fitted: &Homography| {
            square.iter().all(|&corner| {
                distance(fitted.apply(corner), stated.apply(corner)) < 0.75
            })
        };
        Reading::whole(
            &page,
            edges.fitted(stated).ok().filter(is_near).unwrap_or(stated),
            count,
        )
    });
    reading::clearest(readings)
}
