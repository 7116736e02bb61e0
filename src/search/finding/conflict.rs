//! Finds the fewest of a model's requirements that cannot be met together.
//!
//! First each is left out in turn, and stays out if the rest still conflict. Then any
//! smaller set is tried, since one may exist that shares little with what was left.

use crate::base::control::Control;
use crate::base::diagnostic::Span;
use crate::base::fault::Result;
use crate::grid::constraint::Test;
use crate::grid::{Condition, Model};

/// No note is worth more work than this to show that there is a conflict at all.
const MOST_WORK: u64 = 1_000_000_000;
/// Testing one set of constraints may take `WORK_FOR_A_SET` times the work that the whole
/// model took, and at least `LEAST_WORK_FOR_A_SET`. All the tests together may take
/// `QUESTIONS_WORTH` times that.
const WORK_FOR_A_SET: u64 = 3;
const LEAST_WORK_FOR_A_SET: u64 = 30_000_000;
const QUESTIONS_WORTH: u64 = 10;
/// What it costs to put a question, for each cell on a line.
const WORK_FOR_A_CELL: u64 = 200;

/// Why a model has no members.
pub struct Conflict {
    /// The constraints that cannot be met together, in the script's order.
    pub places: Vec<Span>,
    /// The cause in words, if it is plain.
    pub reason: Option<String>,
    pub has_sums: bool,
}

/// The outcome of an attempt to show that a model has no members.
pub struct Emptiness {
    pub is_shown: bool,
    pub work: u64,
}

/// `None` unless the model is soon shown to have no members.
pub fn conflict(model: &Model, control: &Control) -> Result<Option<Conflict>> {
    let whole = model.test_emptiness(MOST_WORK, control)?;
    if !whole.is_shown {
        return Ok(None);
    }

    let is_same = |a: &Condition, b: &Condition| match (&a.origin, &b.origin) {
        (Some(a), Some(b)) => a.is_at(b),
        (a, b) => a.is_none() && b.is_none(),
    };
    let size: usize = model.conditions.iter().map(Condition::size).sum();
    let setting_up = WORK_FOR_A_CELL * size as u64;
    let for_a_set = LEAST_WORK_FOR_A_SET.max(WORK_FOR_A_SET * whole.work);
    let mut inquiry = Inquiry {
        model,
        requirements: model.conditions.chunk_by(is_same).collect(),
        for_a_set,
        setting_up,
        work_left: QUESTIONS_WORTH * (for_a_set + setting_up),
        control,
    };

    let irreducible = inquiry.irreducible()?;
    let smallest = inquiry.smaller_than(irreducible.len())?.unwrap_or(irreducible);
    let part = inquiry.model_of(&smallest);
    let origin =
        |&index: &usize| inquiry.requirements[index][0].origin.as_deref().cloned();
    Ok(Some(Conflict {
        places: smallest.iter().filter_map(origin).collect(),
        reason: part.obstacle(),
        has_sums: part.conditions.iter().any(|it| matches!(it.test, Test::Sum(_))),
    }))
}

/// A set is a list of places among the requirements, ascending.
struct Inquiry<'a> {
    model: &'a Model,
    requirements: Vec<&'a [Condition]>,
    for_a_set: u64,
    setting_up: u64,
    work_left: u64,
    control: &'a Control,
}

impl Inquiry<'_> {
    fn model_of(&self, set: &[usize]) -> Model {
        let conditions = set.iter().flat_map(|&index| self.requirements[index]);
        self.model.with_only(conditions.cloned().collect())
    }

    /// False also if that cannot be shown in time.
    fn conflicts(&mut self, set: &[usize]) -> Result<bool> {
        if self.work_left == 0 {
            return Ok(false);
        }
        let emptiness =
            self.model_of(set).test_emptiness(self.for_a_set, self.control)?;
        self.work_left = self.work_left.saturating_sub(emptiness.work + self.setting_up);
        Ok(emptiness.is_shown)
    }

    /// The last ones go first, so that of two equal causes the earlier is named.
    fn irreducible(&mut self) -> Result<Vec<usize>> {
        let mut set: Vec<usize> = (0..self.requirements.len()).collect();
        for left_out in (0..set.len()).rev() {
            if self.work_left == 0 {
                break;
            }
            let rest: Vec<usize> =
                set.iter().copied().filter(|&it| it != left_out).collect();
            if self.conflicts(&rest)? {
                set = rest;
            }
        }
        Ok(set)
    }

    fn smaller_than(&mut self, size: usize) -> Result<Option<Vec<usize>>> {
        // If none could be left out, every smaller set has been seen to have members.
        if size == self.requirements.len() {
            return Ok(None);
        }
        for size in 1..size {
            let mut set: Vec<usize> = (0..size).collect();
            while self.work_left > 0 {
                if self.conflicts(&set)? {
                    return Ok(Some(set));
                }
                if !next_combination(&mut set, self.requirements.len()) {
                    break;
                }
            }
        }
        Ok(None)
    }
}

/// Steps to the next set of as many numbers below `end`; false after the last.
fn next_combination(set: &mut [usize], end: usize) -> bool {
    let spare = end - set.len();
    let Some(place) = (0..set.len()).rfind(|&place| set[place] < spare + place) else {
        return false;
    };
    let first = set[place] + 1;
    for (entry, number) in set[place..].iter_mut().zip(first..) {
        *entry = number;
    }
    true
}
