//! A plan: the order in which a walk fills the cells, and what it checks at each.
//!
//! A walk keeps a *mask* for each constraint. A line's mask holds the values taken on it.
//! A walk also keeps a *slot* for each number that later steps compute with.

use super::narrow::WORK_FOR_A_STEP;
use crate::grid::formula::Formula;
use crate::search::problem::linear::AffineForm;

pub struct WalkPlan {
    pub steps: Vec<Step>,
    /// The number of slots: first one for each cell, then one for each `Follower`.
    pub slots: usize,
    /// The work that it took to make the plan.
    pub work: u64,
}

impl WalkPlan {
    /// Roughly nanoseconds for the formulas of one descent. They may outweigh all else.
    pub fn cost_of_formulas(&self) -> u64 {
        self.steps.iter().map(|step| step.cost_of_formulas).sum()
    }
}

pub struct Step {
    pub cell: usize,
    /// The cell's lines that have earlier cells, whose values it must avoid.
    pub reads: MaskList,
    /// The cell's lines that have later cells, which must learn of its value.
    pub writes: MaskList,
    pub checks: Vec<Check>,
    /// The cost of its formulas and long sums, which may outweigh all else.
    pub cost_of_formulas: u64,
}

impl Step {
    /// Roughly nanoseconds for one visit.
    pub fn cost(&self) -> u64 {
        let further_masks = self.reads.more.len() + self.writes.more.len();
        9 + further_masks as u64 + self.checks.iter().map(Check::cost).sum::<u64>()
    }
}

impl Check {
    pub fn cost(&self) -> u64 {
        /// A formula is evaluated once for each value that a step tries, which is about
        /// this many times.
        const OPTIONS: u64 = 2;

        if let Self::Holds { formula, .. } = self {
            return OPTIONS * WORK_FOR_A_STEP * formula.size() as u64;
        }
        6 + self.cost_of_long_sum()
    }

    /// The terms of a sum cost nothing more, as long as they are as few as on a line.
    pub fn cost_of_long_sum(&self) -> u64 {
        const FEW_TERMS: usize = 12;
        match self {
            Self::Equals(form)
            | Self::Congruent(form)
            | Self::Within { rest: form, .. } => {
                form.terms.len().saturating_sub(FEW_TERMS) as u64
            }
            Self::Above { .. }
            | Self::Below { .. }
            | Self::Follower { .. }
            | Self::Holds { .. } => 0,
        }
    }
}

/// A restriction on the value of a step's cell. Its forms are over slots.
pub enum Check {
    Equals(AffineForm),
    /// As `Equals`, for factors that are fractions or too large for plain arithmetic.
    Congruent(AffineForm),
    /// The cell, times the factor, lies from `rest - most` to `rest - least`.
    Within {
        rest: AffineForm,
        factor: i64,
        least: i64,
        most: i64,
    },
    /// The cell is above an earlier one, or equal to it unless this is `strict`.
    Above {
        cell: usize,
        strict: bool,
    },
    /// The cell is below an earlier one, or equal to it unless this is `strict`.
    Below {
        cell: usize,
        strict: bool,
    },
    /// Looks ahead to the later `cell`, whose number will be `base` plus that of the
    /// step's cell, or minus it if `negated`. So the values that are free on the later
    /// cell's `lines` restrict the step's cell. The value of `base` is left in `slot`.
    Follower {
        cell: usize,
        lines: MaskList,
        base: AffineForm,
        negated: bool,
        slot: usize,
    },
    /// The step's `cell` is the last of a formula, which must be true.
    Holds {
        cell: usize,
        formula: Formula,
    },
}

/// A step handles this many masks without a loop, which covers most cells.
const UNROLLED: usize = 4;

/// A walk has this many masks after those of the constraints, to pad lists with. The
/// first stays empty, and pads reading. The others pad writing, and are never read.
pub const SPARE_MASKS: usize = 1 + UNROLLED;

/// Indices into a walk's masks. A short list is padded with spare masks, because a loop
/// of changing length costs more than a few idle steps.
pub struct MaskList {
    pub first: [u32; UNROLLED],
    pub more: Vec<u32>,
}

impl MaskList {
    /// `constraints` is the number of constraints, after whose masks come the spare ones.
    pub fn for_reading(lines: &[usize], constraints: usize) -> Self {
        Self::padded(lines, |_| constraints)
    }

    /// Each padding entry has its own spare mask, so that no write waits for another.
    pub fn for_writing(lines: &[usize], constraints: usize) -> Self {
        Self::padded(lines, |place| constraints + 1 + place)
    }

    fn padded(lines: &[usize], spare: impl Fn(usize) -> usize) -> Self {
        let mask =
            |place: usize| lines.get(place).copied().unwrap_or(spare(place)) as u32;
        Self {
            first: std::array::from_fn(mask),
            more: (UNROLLED..lines.len()).map(mask).collect(),
        }
    }
}
