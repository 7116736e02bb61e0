//! Finds the input behind a picture.
//!
//! For each size that divides the side, the copies vote on every square of the pattern. The size
//! that outvotes the fewest squares wins, and of those the smallest. A larger size only does better
//! where a difference repeats in most of its copies, and then that belongs to the pattern.

use super::{Element, Picture, Principle, Tiling};
use crate::control::Control;
use crate::fault::{Code, Fault, Result};
use crate::limits::TILING_SIZE;
use crate::words::{counted, position};

/// At most one square in this many may be a slip.
const SQUARES_PER_SLIP: usize = 20;

pub struct Recovered {
    pub tiling: Tiling,
    repeats: bool,
}

impl Recovered {
    pub fn warning(&self) -> Option<Fault> {
        let hint =
            "the input has a single copy, so slips cannot be told from the pattern";
        (!self.repeats)
            .then(|| Fault::new(Code::Doubt, "this picture does not repeat", hint))
    }
}

struct Vote {
    majority: Picture,
    ties: Picture,
    slips: usize,
}

impl Vote {
    fn hold(picture: &Picture, size: usize) -> Self {
        let (side, period) = (picture.size()[0], 2 * size);
        let voters = (side / period).pow(2);
        let mut blacks = vec![0; period];
        let (mut slips, mut ties) = (
            0,
            Picture::from_fn([1, period], |_, _| false).stacked(period),
        );
        let majority = Picture::from_fn([period, period], |row, column| {
            if column == 0 {
                blacks.fill(0);
                for row in (row..side).step_by(period) {
                    for start in (0..side).step_by(period) {
                        for (column, count) in blacks.iter_mut().enumerate() {
                            *count += usize::from(picture.is_black(row, start + column));
                        }
                    }
                }
            }
            slips += blacks[column].min(voters - blacks[column]);
            ties.paint([row, column], 2 * blacks[column] == voters);
            2 * blacks[column] > voters
        });
        Self { majority, ties, slips }
    }
}

pub fn recover(picture: &Picture, control: &Control) -> Result<Recovered> {
    search(
        picture,
        picture.size()[0].pow(2) / SQUARES_PER_SLIP,
        control,
    )
}

pub(super) fn exact_tiling(picture: &Picture) -> Result<Tiling> {
    Ok(search(picture, 0, &Control::default())?.tiling)
}

fn search(picture: &Picture, most_slips: usize, control: &Control) -> Result<Recovered> {
    let [side, width] = picture.size();
    if side != width || side % 2 == 1 {
        let message = format!("a picture of {} is no tiling", picture.size_in_words());
        let hint =
            "a tiling is square, with an even side; look for a missing row or column";
        return Err(Fault::new(Code::NoAnswer, message, hint));
    }
    let across = side / 2;
    let mut votes = Vec::new();
    for size in (1..across).filter(|&size| across.is_multiple_of(size)) {
        control.check()?;
        votes.push(Vote::hold(picture, size));
        if votes[votes.len() - 1].slips == 0 {
            break;
        }
    }
    let Some(vote) = votes
        .iter()
        .min_by_key(|vote| vote.slips)
        .filter(|vote| vote.slips <= most_slips)
    else {
        return Ok(Recovered { tiling: written(picture, across)?, repeats: false });
    };
    if let Some(square) = vote.ties.black_squares().next() {
        let message = format!(
            "the vote on square {} is tied: half of the copies have it black",
            position(&square)
        );
        return Err(Fault::new(
            Code::NoAnswer,
            message,
            "settle it in one copy with `paint`",
        ));
    }
    Ok(Recovered {
        tiling: written(&vote.majority, across)?,
        repeats: true,
    })
}

/// The smallest input that repeats `unit` to a side of `across` elements.
fn written(unit: &Picture, across: usize) -> Result<Tiling> {
    let period = TILING_SIZE.admit(unit.size()[0] / 2)?;
    let element = |row: usize, column: usize| {
        Element::from_fn(|down, right| {
            unit.is_black(row % period * 2 + down, column % period * 2 + right)
        })
    };
    let first_row: Vec<Element> = (0..period).map(|column| element(0, column)).collect();
    for principle in [Principle::Vertidub, Principle::Sercydub] {
        let fits = |pattern: &Vec<u16>| {
            (0..).zip(pattern).all(|(cell, &index)| {
                element(cell / period, cell % period) == first_row[usize::from(index)]
            })
        };
        if let Some(pattern) = principle.fixed_pattern(period).filter(fits) {
            return Ok(Tiling::of(across / period, first_row, principle, pattern));
        }
    }
    let mut elements = Vec::new();
    for found in (0..period * period).map(|cell| element(cell / period, cell % period)) {
        if !elements.contains(&found) {
            elements.push(found);
        }
    }
    // A line lists exactly as many elements as its size, so many elements force a larger one.
    let sizes = (period..=across).step_by(period);
    let Some(size) = sizes
        .into_iter()
        .find(|&size| across.is_multiple_of(size) && size >= elements.len())
    else {
        let message = format!(
            "this picture does not repeat as a tiling does: it has {}, and its side has room for {across}",
            counted(elements.len(), "different element"),
        );
        return Err(Fault::new(
            Code::NoAnswer,
            message,
            "check that it is a whole work; it can still be used as a picture",
        ));
    };
    let index = |cell| {
        elements
            .iter()
            .position(|&known| known == element(cell / size, cell % size))
            .unwrap_or(0) as u16
    };
    let pattern = (0..size * size).map(index).collect();
    elements.resize(size, elements[elements.len() - 1]);
    Ok(Tiling::of(
        across / size,
        elements,
        Principle::Aleadub,
        pattern,
    ))
}
