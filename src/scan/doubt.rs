//! Tells which squares cannot be trusted.
//!
//! A *suspect* does not look like a square of the picture. But an obstruction may have the
//! very colour of the ink or the paper, as a black coat or the heart of glare has. Then
//! only its outline is suspect, and the doubt is carried inwards from there, over the plain
//! area of that colour. If the picture repeats, its slips show how far that area reaches.

use super::cells::CellShades;
use super::extent::{Extent, cell_in};
use super::masks::{Square, Touch, around, is_hemmed_in, mask, patches, squares};
use super::oddness::Look;
use super::scene::Scene;
use crate::tiling::Picture;

/// A shade this near to halfway is neither colour.
const UNCLEAR: f32 = 0.13;
/// Fewer doubtful squares side by side may be noise.
const SMALLEST_OBSTRUCTION: usize = 3;
/// A patch that its copies do not confirm is doubtful if it touches an obstruction, or has
/// doubt on both sides within this many steps.
const WIDEST_STRIPE: usize = 4;

pub struct Doubt {
    /// The squares that are neither black nor white, but for those inside an obstruction.
    pub unclear: Picture,
    pub all: Picture,
    /// The same, with the squares that only the repeats have cleared. A lattice that is too
    /// coarse repeats as well, so these count against a lattice.
    pub odd: Picture,
    /// If the picture repeats, each square as most of its copies have it.
    pub expected: Option<Picture>,
    /// False if there is no doubt, or if the repeats show that it is not the pattern's own.
    /// A lattice that is too coarse has the same suspects in each copy.
    pub may_be_in_the_pattern: bool,
}

pub fn doubt(cells: &CellShades, extent: &Extent) -> Doubt {
    let size = [1, 0].map(|axis| (extent[axis].end - extent[axis].start) as usize);
    let cell = |[row, column]: Square| cell_in(extent, row, column);
    let shade = |square| cells.shade(cell(square)).unwrap_or(0.5);
    let look = |square| match cells.look(cell(square)) {
        look @ (Look::Crossed | Look::Foreign) => look,
        _ if cells.is_mixed(cell(square)) => Look::Crossed,
        _ if (shade(square) - 0.5).abs() < UNCLEAR => Look::Foreign,
        look => look,
    };
    let looks: Vec<Look> = squares(size).map(look).collect();
    let look = |[row, column]: Square| looks[row * size[1] + column];

    // Noise makes a square a little odd now and then, but not several side by side.
    let suspects = mask(size, |square| {
        let company =
            || around(square, size).filter(|&other| !look(other).is_usual()).count();
        look(square) == Look::Foreign
            || cells.is_mixed(cell(square))
            || !look(square).is_usual() && company() > 1
    });
    let picture = cells.picture(extent).with_doubt(&suspects);

    let is_in_plain_obstruction = |square| {
        let is_alike = |&other: &Square| {
            look(other) == Look::Foreign && (shade(other) - shade(square)).abs() < UNCLEAR
        };
        around(square, size).filter(is_alike).count() >= 4
    };

    let mut scene = Scene::new(picture);
    // A crossword only seems to repeat.
    if !cells.is_ruled {
        scene.find_repeats();
    }
    let is_misfit_at_a_slip = |square| {
        cells.is_misfit(cell(square)) && around(square, size).any(|it| scene.is_slip(it))
    };
    let mut all = suspects;
    for is_black in [false, true] {
        let has_the_colour = |&square: &Square| cells.is_black(cell(square)) == is_black;
        let is_outline = |square: Square| match look(square) {
            // Slips are few, so a slight flaw at one is seldom chance.
            Look::Tinged if scene.is_slip(square) => true,
            _ if is_misfit_at_a_slip(square) => true,
            Look::Own => false,
            // A patch of faint squares is no noise.
            Look::Faint | Look::Tinged => {
                let alike = around(square, size).filter(has_the_colour);
                has_the_colour(&square)
                    && alike.filter(|&it| look(it) != Look::Own).count() >= 7
            }
            Look::Odd => has_the_colour(&square),
            // Something foreign beside a square explains why an edge crosses it.
            Look::Crossed | Look::Foreign => {
                !around(square, size).any(is_in_plain_obstruction)
            }
        };
        for square in scene.covered_in(is_black, &is_outline) {
            all.paint(square, true);
        }
    }
    for square in scene.islands(&all) {
        all.paint(square, true);
    }

    // Noise and blur also make a few squares side by side a little odd. A patch of those is
    // cleared if it is all that the other copies lead one to expect.
    let is_as_expected = |&square: &Square| {
        let has_no_slip_beside = !around(square, size).any(|other| scene.is_slip(other));
        let is_clear = look(square) != Look::Foreign
            && !cells.is_mixed(cell(square))
            && (shade(square) - 0.5).abs() >= UNCLEAR;
        is_clear
            && has_no_slip_beside
            && scene.expected(square) == Some(cells.is_black(cell(square)))
    };
    let odd = all.clone();
    for patch in patches(&all, Touch::Anywhere) {
        if !scene.has_recurring_suspects && patch.iter().all(is_as_expected) {
            patch.into_iter().for_each(|square| all.paint(square, false));
        }
    }

    // An obstruction may have stripes that look like ink or paper, between others that do not.
    let mut obstructions = mask(size, |_| false);
    for patch in patches(&all, Touch::Anywhere) {
        if patch.len() >= SMALLEST_OBSTRUCTION {
            patch.into_iter().for_each(|square| obstructions.paint(square, true));
        }
    }
    let unconfirmed = scene.unconfirmed(&all).without(&all);
    let doubtful = all.clone();
    let may_be_covered = |&square: &Square| {
        around(square, size).any(|[row, column]| obstructions.is_black(row, column))
            || is_hemmed_in(square, &obstructions, &doubtful, WIDEST_STRIPE)
            || scene.is_at_a_tip(square, &obstructions)
    };
    for patch in patches(&unconfirmed, Touch::AtASide) {
        if patch.iter().any(may_be_covered) {
            patch.into_iter().for_each(|square| all.paint(square, true));
        }
    }

    let is_obstructed = is_obstructed(&all);
    let unclear = mask(size, |square| {
        let is_unclear =
            (shade(square) - 0.5).abs() < UNCLEAR || cells.is_mixed(cell(square));
        let is_inside =
            || around(square, size).all(|[row, column]| all.is_black(row, column));
        is_unclear && !(is_obstructed && is_inside())
    });
    let may_be_in_the_pattern = all.black_count() > 0 && scene.has_recurring_suspects;
    Doubt {
        unclear,
        all,
        odd,
        may_be_in_the_pattern,
        expected: scene.majority,
    }
}

/// Whether so much doubt can be put down to something in front of the work. A wrong lattice
/// puts most squares in doubt.
pub fn is_obstructed(doubtful: &Picture) -> bool {
    2 * doubtful.black_count() < doubtful.size().iter().product()
}
