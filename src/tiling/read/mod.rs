//! Reads tilings and pictures from each form of text that they are written in.

mod archive;
mod json;
mod pictures;

use super::recover::exact_tiling;
use super::{Picture, Tiling};
use crate::base::fault::{Result, bail};
use crate::read::Field;
use crate::read::wrapping::is_json;
pub use json::read_tile;

pub fn read_tiling(text: &str) -> Result<Tiling> {
    archive::only_one(read_tilings(text)?)
}

/// Also reads pictures, since a tiling that is written as text is its picture.
pub fn read_tilings(text: &str) -> Result<Vec<Tiling>> {
    if is_json(text)
        && let Some(tilings) = json::read_json(text)?
    {
        return Ok(tilings);
    }

    let may_be_pictures =
        || is_json(text) || Field::whole(text).lines().any(pictures::is_row);
    if !archive::names_a_principle(text) && may_be_pictures() {
        return pictures::read_square_pictures(text)?
            .iter()
            .map(exact_tiling)
            .collect();
    }
    archive::read_archive_lines(text)
}

pub fn read_picture(text: &str) -> Result<Picture> {
    let picture = pictures::read_rows(text);
    // As text a tiling is its picture, but as JSON it is its input.
    if picture.is_err()
        && is_json(text)
        && let Ok(tiling) = read_tiling(text)
    {
        if tiling.has_tiles() {
            bail!(BadText, "this text holds a tiling of tiles, which has no squares";
                hint: "read it with `tiling(…)`");
        }
        return Ok(tiling.picture().as_ref().clone());
    }
    picture
}
