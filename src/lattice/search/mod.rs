//! Counts and lists the grids that meet a model.
//!
//! `problem` restates the model without its geometry, and `engines` search it. `counting`
//! and `finding` direct them, with the help of the problem's `symmetry`.
//!
//! *Work* and *cost* are roughly nanoseconds, but they are counted and never timed. The
//! small factors in sums of work are the rough cost of the loop beside them. Changing one
//! can change a plan, and so the boundaries between shards, but never a count.

mod counting;
mod disjoint_sets;
mod engines;
mod finding;
mod hash;
mod problem;
mod symmetry;

use super::counting::{Counting, Visitor};
use super::model::Model;
use crate::control::Control;
use crate::fault::Result;
pub(super) use counting::effort::Effort;
#[cfg(test)]
pub(super) use counting::effort::Preference;
use finding::{obstacle, ordered};
use problem::Problem;

/// Runs code on a model as a `Problem`, with the narrowest domains that hold its values.
macro_rules! with_problem {
    ($model:expr, $problem:ident => $body:expr) => {
        match $model.values.len() {
            0..=64 => (|$problem: Problem<1>| $body)(Problem::new($model)),
            65..=256 => (|$problem: Problem<4>| $body)(Problem::new($model)),
            257..=4096 => (|$problem: Problem<64>| $body)(Problem::new($model)),
            _ => (|$problem: Problem<256>| $body)(Problem::new($model)),
        }
    };
}

impl Model {
    /// The count saturates, and may pass the limit.
    pub(super) fn count(&self, counting: Counting, control: &Control) -> Result<u128> {
        self.count_with(counting, Effort::AsNeeded, control)
    }

    pub(super) fn count_with(
        &self,
        counting: Counting,
        effort: Effort,
        control: &Control,
    ) -> Result<u128> {
        with_problem!(self, problem => counting::count(problem, counting, effort, control))
    }

    /// In ascending order. `wanted` is a guess at how many the visitor will take.
    pub(super) fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        with_problem!(self, problem => ordered::visit(problem, wanted, control, visitor))
    }

    /// Whether moving the cells maps the constraints onto themselves.
    pub(super) fn is_kept_by(&self, permutation: &[usize]) -> bool {
        with_problem!(self, problem => {
            problem.is_kept_by(&problem.constraint_set(), permutation, None)
        })
    }

    /// A plain reason why nothing can meet the model, if there is one.
    pub(super) fn obstacle(&self) -> Option<String> {
        if let Some(reason) = obstacle::in_one_condition(self) {
            return Some(reason);
        }
        with_problem!(self, problem => obstacle::in_combination(problem, self))
    }
}
