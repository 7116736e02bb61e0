//! Finds the input behind a picture.
//!
//! For each size that divides the side, the copies vote on every square of the pattern.
//! A square that is outvoted is a slip. The size with the fewest slips wins, and of those
//! the smallest. A larger size only does better where a difference repeats in most of its
//! copies, and then that belongs to the pattern.

use super::picture::SETTLE_DOUBT;
use super::{ArchiveElement, Element, Pattern, Picture, Principle, Tiling};
use crate::base::control::Control;
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::limits::TILING_SIZE;
use crate::base::words::{counted, position};

/// At most one square in this many may be a slip.
const SQUARES_PER_SLIP: usize = 20;

pub struct Recovered {
    pub tiling: Tiling,
    repeats: bool,
}

impl Recovered {
    pub fn warning(&self) -> Option<Fault> {
        if self.repeats {
            return None;
        }
        Some(fault!(Doubt, "this picture does not repeat";
            hint: "the input has a single copy, so slips cannot be told from the \
                pattern"))
    }
}

/// Finds the tiling behind a picture. A doubtful square abstains from the vote.
pub fn recover(picture: &Picture, control: &Control) -> Result<Recovered> {
    let most_slips = picture.size()[0].pow(2) / SQUARES_PER_SLIP;
    recover_within(picture, most_slips, control)
}

/// A tiling whose picture is this one, square for square.
pub(super) fn exact_tiling(picture: &Picture) -> Result<Tiling> {
    picture.require_certain("a tiling")?;
    Ok(recover_within(picture, 0, &Control::default())?.tiling)
}

fn recover_within(
    picture: &Picture,
    most_slips: usize,
    control: &Control,
) -> Result<Recovered> {
    let [side, width] = picture.size();
    if side != width || side % 2 == 1 {
        bail!(NoAnswer, "a picture of {} is no tiling", picture.size_in_words();
            hint: "the archive's tilings are square, with an even side; look for a \
                missing row or column");
    }

    let across = side / 2;
    let vote = best_vote(picture, across, control)?;
    let Some(vote) = vote.filter(|vote| vote.slips <= most_slips) else {
        picture.require_certain("a tiling that does not repeat")?;
        let tiling = smallest_tiling(picture, across)?;
        return Ok(Recovered { tiling, repeats: false });
    };

    if let Some(square) = vote.unseen.black_squares().next() {
        bail!(NoAnswer, "square {} is doubtful in every copy", position(&square);
            hint: "{SETTLE_DOUBT}");
    }
    if let Some(square) = vote.ties.black_squares().next() {
        let square = position(&square);
        bail!(NoAnswer,
            "the vote on square {square} is tied: half of the copies have it black";
            hint: "settle it in one copy with `paint`");
    }
    let tiling = smallest_tiling(&vote.majority, across)?;
    Ok(Recovered { tiling, repeats: true })
}

/// The first vote with the fewest slips, among the sizes that fit at least twice into a
/// side of `across` elements.
fn best_vote(
    picture: &Picture,
    across: usize,
    control: &Control,
) -> Result<Option<Vote>> {
    let mut best: Option<Vote> = None;
    for size in (1..across).filter(|&size| across.is_multiple_of(size)) {
        control.check()?;
        let vote = Vote::hold(picture, size);
        if vote.slips == 0 {
            return Ok(Some(vote));
        }
        if best.as_ref().is_none_or(|best| vote.slips < best.slips) {
            best = Some(vote);
        }
    }
    Ok(best)
}

/// The outcome of the vote among the copies, for one size of pattern.
struct Vote {
    /// One copy, black where most copies are black.
    majority: Picture,
    /// One copy, black where exactly half of the copies are black.
    ties: Picture,
    /// One copy, black where all the copies are doubtful.
    unseen: Picture,
    slips: usize,
}

impl Vote {
    fn hold(picture: &Picture, size: usize) -> Self {
        let period = 2 * size;
        let voters = (picture.size()[0] / period).pow(2);
        let mut vote = Self {
            majority: Picture::filled([period; 2], false),
            ties: Picture::filled([period; 2], false),
            unseen: Picture::filled([period; 2], false),
            slips: 0,
        };

        for row in 0..period {
            let black = black_votes(picture, row, period);
            let absent = picture.doubtful().map(|mask| black_votes(mask, row, period));
            for (column, black) in black.into_iter().enumerate() {
                let present = voters - absent.as_ref().map_or(0, |absent| absent[column]);
                let white = present - black;
                vote.unseen.paint([row, column], present == 0);
                vote.majority.paint([row, column], black > white);
                vote.ties.paint([row, column], black == white);
                vote.slips += black.min(white);
            }
        }
        vote
    }
}

/// For each square in one row of a copy, the number of copies that have it black.
fn black_votes(picture: &Picture, row_in_copy: usize, period: usize) -> Vec<usize> {
    let side = picture.size()[0];
    let mut counts = vec![0; period];
    for row in (row_in_copy..side).step_by(period) {
        for start in (0..side).step_by(period) {
            for (column, count) in counts.iter_mut().enumerate() {
                *count += usize::from(picture.is_black(row, start + column));
            }
        }
    }
    counts
}

/// A square picture that repeats for ever, read as elements.
struct Motif<'a> {
    picture: &'a Picture,
    /// The number of elements along its side.
    period: usize,
}

impl Motif<'_> {
    fn element(&self, row: usize, column: usize) -> ArchiveElement {
        let top = row % self.period * 2;
        let left = column % self.period * 2;
        ArchiveElement::from_fn(|down, right| {
            self.picture.is_black(top + down, left + right)
        })
    }

    /// The elements of the top left `size` x `size` places, row by row.
    fn elements(&self, size: usize) -> impl Iterator<Item = ArchiveElement> {
        (0..size * size).map(move |place| self.element(place / size, place % size))
    }
}

/// The smallest input that repeats a picture to a side of `across` elements.
fn smallest_tiling(picture: &Picture, across: usize) -> Result<Tiling> {
    let period = TILING_SIZE.admit(picture.size()[0] / 2)?;
    let motif = Motif { picture, period };
    match by_fixed_principle(&motif, across) {
        Some(tiling) => Ok(tiling),
        None => by_written_pattern(&motif, across),
    }
}

/// Both fixed principles have the list of elements as their first row.
fn by_fixed_principle(motif: &Motif, across: usize) -> Option<Tiling> {
    let size = motif.period;
    let first_row: Vec<ArchiveElement> = motif.elements(size).take(size).collect();
    for principle in [Principle::Vertidub, Principle::Sercydub] {
        let pattern = principle.fixed_pattern(size, [size; 2])?;
        let predicted =
            pattern.entries.iter().map(|&index| first_row[usize::from(index)]);
        if predicted.eq(motif.elements(size)) {
            return Some(Tiling::from_parts(
                [across / size; 2],
                first_row.into_iter().map(Element::Archive).collect(),
                principle,
                pattern,
            ));
        }
    }
    None
}

fn by_written_pattern(motif: &Motif, across: usize) -> Result<Tiling> {
    let mut elements = Vec::new();
    for element in motif.elements(motif.period) {
        if !elements.contains(&element) {
            elements.push(element);
        }
    }

    // A line lists exactly as many elements as its size. A long list of elements
    // therefore forces a size that is larger than the period.
    let size = (motif.period..=across)
        .step_by(motif.period)
        .find(|&size| across.is_multiple_of(size) && size >= elements.len())
        .ok_or_else(|| too_many_elements(elements.len(), across))?;

    let index_of = |element| elements.iter().position(|&known| known == element);
    let entries = motif
        .elements(size)
        .map(|element| index_of(element).unwrap_or(0) as u16)
        .collect();

    // The last element fills up the list.
    elements.resize(size, elements[elements.len() - 1]);
    Ok(Tiling::from_parts(
        [across / size; 2],
        elements.into_iter().map(Element::Archive).collect(),
        Principle::Aleadub,
        Pattern { size: [size; 2], entries },
    ))
}

fn too_many_elements(count: usize, across: usize) -> Fault {
    let elements = counted(count, "different element");
    fault!(NoAnswer, "this picture does not repeat as a tiling does: it has {elements}, \
        and its side has room for {across}";
        hint: "check that it is a whole work; it can still be used as a picture")
}
