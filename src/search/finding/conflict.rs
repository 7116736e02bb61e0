//! Finds a smallest set of a model's requirements that conflict (an unsatisfiable core).
//!
//! First each requirement is left out in turn, and stays out if the rest still conflict.
//! That gives an irreducible core. Then all smaller sets are tried while work remains,
//! since a smaller core may share little with the first.

use crate::base::control::Control;
use crate::base::diagnostic::Span;
use crate::base::fault::Result;
use crate::grid::constraint::Test;
use crate::grid::{Condition, Model};

/// The most work that may go into proving that the whole model has no members.
const MOST_WORK: u64 = 1_000_000_000;
/// Testing one set of requirements may take `ONE_TEST_FACTOR` times the work that the
/// whole model took, and at least `LEAST_WORK_FOR_A_TEST`. All the tests together may
/// take `ALL_TESTS_FACTOR` times as much as one.
const ONE_TEST_FACTOR: u64 = 3;
const LEAST_WORK_FOR_A_TEST: u64 = 30_000_000;
const ALL_TESTS_FACTOR: u64 = 10;
/// The work of setting up a test, for each unit of the conditions' size.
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
    let setup_work = WORK_FOR_A_CELL * size as u64;
    let allowance = LEAST_WORK_FOR_A_TEST.max(ONE_TEST_FACTOR * whole.work);
    let mut search = CoreSearch {
        model,
        requirements: model.conditions.chunk_by(is_same).collect(),
        allowance,
        setup_work,
        work_left: ALL_TESTS_FACTOR * (allowance + setup_work),
        control,
    };

    let irreducible = search.irreducible()?;
    let smallest = search.smaller_than(irreducible.len())?.unwrap_or(irreducible);
    let part = search.model_of(&smallest);
    let origin =
        |&index: &usize| search.requirements[index][0].origin.as_deref().cloned();
    Ok(Some(Conflict {
        places: smallest.iter().filter_map(origin).collect(),
        reason: part.obstacle(),
        has_sums: part.conditions.iter().any(|it| matches!(it.test, Test::Sum(_))),
    }))
}

/// The search for a core. A *set* is an ascending list of indices into `requirements`.
struct CoreSearch<'a> {
    model: &'a Model,
    requirements: Vec<&'a [Condition]>,
    allowance: u64,
    setup_work: u64,
    work_left: u64,
    control: &'a Control,
}

impl CoreSearch<'_> {
    fn model_of(&self, set: &[usize]) -> Model {
        let conditions = set.iter().flat_map(|&index| self.requirements[index]);
        self.model.with_only(conditions.cloned().collect())
    }

    /// Whether a set is proved to conflict. False also if the work runs out first.
    fn conflicts(&mut self, set: &[usize]) -> Result<bool> {
        if self.work_left == 0 {
            return Ok(false);
        }
        let emptiness =
            self.model_of(set).test_emptiness(self.allowance, self.control)?;
        self.work_left = self.work_left.saturating_sub(emptiness.work + self.setup_work);
        Ok(emptiness.is_shown)
    }

    /// A core found by deletion. The last requirements are left out first, so that of two
    /// equal causes the earlier is named.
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
        // If no requirement could be left out, no smaller set can be shown to conflict.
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

/// Steps to the next subset of `0..end` of the same size. False after the last.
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
