//! Accepts a reading, or says why it cannot be used.

use image::GrayImage;

use super::raster::quantile;
use super::reading::{LEAST_AGREEMENT, Reading};
use super::{CORNERS_HINT, ScanOptions};
use crate::base::fault::{Fault, Result, bail, fault};

/// With a larger share of squares that are neither black nor white, a reading is refused.
const MOST_UNCLEAR: f64 = 0.15;
/// With a larger share of doubtful squares of any kind, a reading is refused too.
const MOST_DOUBTFUL: f64 = 0.75;
/// In pixels. If smaller squares cannot be read, their size is the likely cause.
const SMALL_PITCH: f64 = 3.5;
/// Tones that are nearer than this, of 255, count as one.
const LEAST_CONTRAST: f32 = 30.0;

/// The fault for an image in which no lattice is found.
pub fn no_grid(image: &GrayImage) -> Fault {
    let step = (image.len() / 50_000) | 1;
    let tones = || image.iter().step_by(step).map(|&tone| f32::from(tone));
    if quantile(tones(), 0.999) - quantile(tones(), 0.001) < LEAST_CONTRAST {
        return fault!(BadImage,
            "this image has no black and white squares: it is nearly one tone";
            hint: "scan the picture itself, with more contrast");
    }
    no_lattice()
}

fn no_lattice() -> Fault {
    fault!(BadImage, "no grid of black and white squares was found in this image";
        hint: "use a sharp image in which a square has 3 pixels or more. If the picture \
            has very few squares, or only stripes, give the number of `squares`, and \
            {CORNERS_HINT}")
}

pub fn accepted(mut reading: Reading, hints: &ScanOptions) -> Result<Reading> {
    let is_placed = hints.corners.is_some();
    let [rows, columns] = reading.picture.size();
    let has_pattern = reading.agreement >= LEAST_AGREEMENT
        && rows.min(columns) >= 4
        && reading.picture.black_count() > 0;
    if !is_placed && !has_pattern {
        return Err(no_lattice());
    }
    check_clarity(&reading)?;

    if let Some(is_black) = reading.hidden_edge {
        return Err(hidden_edge(&reading, is_black));
    }
    if let Some(side) = hints.squares.filter(|&side| [rows, columns] != [side; 2]) {
        // A stated number of squares may be a multiple of what the edges alone can show.
        if rows != columns || !side.is_multiple_of(rows) {
            let size = reading.picture.size_in_words();
            bail!(BadImage, "the picture has {size}, not {side} to a side";
                hint: "correct `squares`; or if a plain edge is hidden, {CORNERS_HINT}";
                in_field("squares"));
        }
        reading = reading.resampled([rows as f64 / side as f64; 2]);
    }
    Ok(reading)
}

fn check_clarity(reading: &Reading) -> Result<()> {
    let size = reading.picture.size_in_words();
    let squares: usize = reading.picture.size().iter().product();
    let doubtful = reading.doubtful.black_count() as f64 / squares as f64;
    let (unclear, pitch) = (reading.unclear_share(), reading.pitch());

    if unclear > MOST_UNCLEAR {
        let percent = 100.0 * unclear;
        let hint = if pitch < SMALL_PITCH {
            format!("a square has only {pitch:.1} pixels; use a larger image")
        } else {
            format!("use a sharper image; if that size is wrong, {CORNERS_HINT}")
        };
        bail!(BadImage, "a grid of {size} was found, but {percent:.0}% of them are \
            neither black nor white"; hint: "{hint}");
    }
    if doubtful > MOST_DOUBTFUL {
        bail!(BadImage, "a grid of {size} was found, but most of it is hidden or unlike the rest";
            hint: "photograph it again, in even light and with nothing in front; if that size \
                is wrong, {CORNERS_HINT}");
    }
    Ok(())
}

fn hidden_edge(reading: &Reading, is_black: bool) -> Fault {
    let colour = if is_black { "black" } else { "white" };
    let size = reading.picture.size_in_words();
    let [bottom, right] = reading.picture.size().map(|count| count as f64);
    let corners = [[0.0, 0.0], [right, 0.0], [right, bottom], [0.0, bottom]]
        .map(|cell| reading.lattice.place_of(cell).map(|at| at.round() as i64));
    fault!(BadImage, "the picture's edge is {colour}, like what lies round it, so the \
        place of its {size} cannot be seen";
        hint: "{CORNERS_HINT}. If the {colour} is at the right or the bottom, they are \
            {corners:?}")
}
