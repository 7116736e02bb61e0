//! Tells which squares cannot be trusted: those that are neither black nor white, and
//! those under glare.
//!
//! Glare only lightens. At its rim it turns black to grey, which shows. At its heart it
//! turns black to a white that looks like any other, so the doubt of the rim is carried
//! inwards over all that is white.

use super::cells::CellShades;
use super::extent::{Extent, cell_in};
use super::raster::quantile;
use crate::tiling::Picture;

/// A shade this near to halfway is neither colour.
const UNCLEAR: f32 = 0.13;
/// In a clean image, a shade this far from its colour is odd. In a noisy one it must be
/// further.
const LEAST_ODD: f32 = 0.17;
const ODD_OVER_USUAL: f32 = 5.0;
/// Where the ink nearby is this much lighter than usual, there is glare.
const VEILED: f32 = 0.2;
/// A small spot of glare veils the ink only this much, and may show in one odd square.
const FAINTLY_VEILED: f32 = 0.05;

pub struct Doubt {
    /// The squares that are neither black nor white.
    pub unclear: Picture,
    /// The unclear squares, and any under glare.
    pub all: Picture,
}

pub fn doubt(cells: &CellShades, extent: &Extent) -> Doubt {
    let size = [1, 0].map(|axis| (extent[axis].end - extent[axis].start) as usize);
    let cell = |row, column| cell_in(extent, row, column);
    let shade = |row, column| cells.shade(cell(row, column)).unwrap_or(0.5);
    let unclear = Picture::from_fn(size, |row, column| {
        (shade(row, column) - 0.5).abs() < UNCLEAR || cells.is_mixed(cell(row, column))
    });

    let error = |row, column| shade(row, column) - f32::from(shade(row, column) >= 0.5);
    let errors = (0..size[0])
        .flat_map(|row| (0..size[1]).map(move |column| error(row, column).abs()));
    let least_odd = (ODD_OVER_USUAL * quantile(errors, 0.5)).max(LEAST_ODD);
    let odd = Picture::from_fn(size, |row, column| {
        unclear.is_black(row, column) || error(row, column).abs() > least_odd
    });

    let is_veiled = |row, column| cells.veil(cell(row, column)) > VEILED;
    let white = Picture::from_fn(size, |row, column| shade(row, column) >= 0.5);
    let rim = Picture::from_fn(size, |row, column| {
        let odd_nearby = around([row, column], size)
            .filter(|&[row, column]| odd.is_black(row, column));
        let is_faintly_veiled = cells.veil(cell(row, column)) > FAINTLY_VEILED;
        let enough = if is_faintly_veiled { 1 } else { 2 };
        is_veiled(row, column) || odd_nearby.count() >= enough
    });
    let solid = Picture::from_fn(size, |row, column| {
        !white.is_black(row, column)
            && !odd.is_black(row, column)
            && !is_veiled(row, column)
    });

    let glare = flood_filled(rim, &solid);
    let all = Picture::from_fn(size, |row, column| {
        let is_suspect = glare.is_black(row, column) || odd.is_black(row, column);
        unclear.is_black(row, column) || white.is_black(row, column) && is_suspect
    });
    Doubt { unclear, all }
}

/// Flood-fills the glare. It spreads from no square that touches a `solid` black one.
fn flood_filled(mut glare: Picture, solid: &Picture) -> Picture {
    let size = glare.size();
    let mut waiting: Vec<[usize; 2]> = glare.black_squares().collect();
    while let Some(square) = waiting.pop() {
        if around(square, size).any(|[row, column]| solid.is_black(row, column)) {
            continue;
        }
        for [row, column] in around(square, size) {
            if !glare.is_black(row, column) {
                glare.paint([row, column], true);
                waiting.push([row, column]);
            }
        }
    }
    glare
}

/// A square, and the up to eight that touch it.
fn around(
    [row, column]: [usize; 2],
    [rows, columns]: [usize; 2],
) -> impl Iterator<Item = [usize; 2]> {
    let near = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    near(row, rows)
        .flat_map(move |row| near(column, columns).map(move |column| [row, column]))
}
