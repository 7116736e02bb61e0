//! Counts and lists the grids that meet a model.
//!
//! `problem` restates the model without its geometry. Two engines search it and report to
//! a `tally`: `walk` follows a `plan` that the `planner` made in advance, and `propagate`
//! decides as it goes. `engine` chooses between them, by an `estimate`.
//!
//! `count` splits a problem into `components`, and for each runs a `strategy`: a fixed
//! list of tasks, which `frame` and `symmetry` have shortened. `ordered` lists members in
//! reading order.
//!
//! *Work* and *cost* are roughly nanoseconds, but they are counted and never timed. The
//! small factors in sums of work are the rough cost of the loop beside them. Changing one
//! can change a plan, and so the boundaries between shards, but never a count.

mod automorphism;
mod bits;
mod components;
mod count;
mod disjoint_sets;
mod effort;
mod engine;
mod estimate;
mod frame;
mod hash;
mod linear;
mod obstacle;
mod ordered;
mod plan;
mod planner;
mod probe;
mod problem;
mod propagate;
mod strategy;
mod symmetry;
mod tally;
mod trail;
mod values;
mod walk;

use super::counting::{Counting, Visitor};
use super::model::Model;
use crate::control::Control;
use crate::fault::Result;
pub(super) use effort::Effort;
#[cfg(test)]
pub(super) use effort::Preference;
use problem::Problem;

/// Runs code on a model as a `Problem`, with the narrowest domains that hold its values.
macro_rules! with_problem {
    ($model:expr, $problem:ident => $body:expr) => {
        match $model.values.len() {
            0..=64 => (|$problem: Problem<1>| $body)(Problem::new($model)),
            65..=256 => (|$problem: Problem<4>| $body)(Problem::new($model)),
            _ => (|$problem: Problem<64>| $body)(Problem::new($model)),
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
        with_problem!(self, problem => count::count(problem, counting, effort, control))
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
