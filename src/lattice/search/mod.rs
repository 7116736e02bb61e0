//! Counts and lists the grids that meet a model.
//!
//! `problem` restates the model without its geometry. Two engines search it: `walk` follows a
//! `plan` made in advance, and `propagate` decides as it goes. `estimate` tells which will be
//! quicker. `count` adds `symmetry`, through a `strategy` that is a fixed list of tasks; `ordered`
//! lists members in reading order.

mod automorphism;
mod bits;
mod count;
mod engine;
mod estimate;
mod linear;
mod obstacle;
mod ordered;
mod plan;
mod probe;
mod problem;
mod propagate;
mod strategy;
mod symmetry;
mod walk;

use std::collections::HashSet;
use std::sync::Arc;

use super::constraint::Test;
use super::{Comparison, Condition, Counting, Shape, Visitor};
use crate::control::Control;
use crate::fault::{Fault, Result};
use crate::limits::{LINE_CELLS, ORDER, VALUE_SIZE, VALUES};
use problem::Problem;
#[cfg(test)]
pub(super) use {count::Effort, engine::Preference};

/// One of `of` parts of a count, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    pub fn owns(self, item: usize) -> bool {
        item % self.of == self.index
    }

    /// This shard's part of a count that is known already.
    pub fn part_of(self, total: u128) -> u128 {
        total / self.of as u128
            + u128::from((self.index as u128) < total % self.of as u128)
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    pub shape: Shape,
    /// Ascending, and all different.
    values: Arc<[i64]>,
    conditions: Vec<Condition>,
}

/// Runs code on the model as a `Problem` with the narrowest masks that hold its values.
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
    /// A model without constraints. The values default to 0 up to one less than the
    /// longest side.
    pub fn new(shape: Shape, values: Option<&[i128]>) -> Result<Self> {
        ORDER.admit(shape.cells()).map_err(|fault| fault.in_field("shape"))?;

        let longest = shape.sides().iter().copied().max().unwrap_or(1);
        let default: Vec<i128> = (0..longest as i128).collect();
        let values = checked_values(values.unwrap_or(&default))
            .map_err(|fault| fault.in_field("values"))?;
        Ok(Self {
            shape,
            values: values.into(),
            conditions: Vec::new(),
        })
    }

    /// As `new`, for an order as a script gives it.
    pub fn square(order: i128, values: Option<&[i128]>) -> Result<Self> {
        Self::new(Shape::square(checked_order(order, 2)?), values)
    }

    /// As `new`, for an order as a script gives it.
    pub fn cube(order: i128, values: Option<&[i128]>) -> Result<Self> {
        Self::new(Shape::cube(checked_order(order, 3)?), values)
    }

    pub fn range(&self) -> [i64; 2] {
        [self.values[0], self.values[self.values.len() - 1]]
    }

    pub fn with(&self, more: &[Condition]) -> Result<Self> {
        let all = || self.conditions.iter().chain(more);
        LINE_CELLS.admit(all().map(|condition| condition.cells.len()).sum::<usize>())?;
        Ok(Self {
            shape: self.shape,
            values: self.values.clone(),
            conditions: all().cloned().collect(),
        })
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.conditions
            .iter()
            .map(|condition| 150 + 8 * condition.cells.len())
            .sum()
    }

    pub fn admits(&self, grid: &[i64]) -> bool {
        self.conditions.iter().all(|condition| condition.holds(grid))
    }

    /// Whether moving the cells maps the constraints onto themselves.
    pub(super) fn is_kept_by(&self, permutation: &[usize]) -> bool {
        with_problem!(self, problem => problem.is_kept_by(&problem.keys(), permutation, None))
    }

    /// The members that a permutation leaves as they are.
    pub(super) fn fixed_by(&self, permutation: &[usize]) -> Result<Self> {
        let same = |(cell, &other): (usize, &usize)| {
            Condition::on_pair(Test::Chain(Comparison::EQUAL), [cell, other])
        };
        self.with(
            &permutation
                .iter()
                .enumerate()
                .filter(|(cell, other)| cell != *other)
                .map(same)
                .collect::<Vec<_>>(),
        )
    }

    /// Saturates, and may pass the limit.
    pub(super) fn count(&self, counting: Counting, control: &Control) -> Result<u128> {
        self.count_with(counting, count::Effort::AsNeeded, control)
    }

    pub(super) fn count_with(
        &self,
        counting: Counting,
        effort: count::Effort,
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

    /// A plain reason why nothing can meet the model, if there is one.
    pub(super) fn obstacle(&self) -> Option<String> {
        obstacle::in_one_condition(self).or_else(
            || with_problem!(self, problem => obstacle::in_combination(problem, self)),
        )
    }
}

fn checked_order(order: i128, dimensions: u32) -> Result<usize> {
    if order < 1 {
        let fault = Fault::value(
            format!("the order cannot be {order}"),
            "the order is the length of a row: 1 or more",
        );
        return Err(fault.in_field("order"));
    }
    ORDER
        .admit(order.saturating_pow(dimensions))
        .map_err(|fault| fault.in_field("order"))?;
    Ok(order as usize)
}

fn checked_values(given: &[i128]) -> Result<Vec<i64>> {
    if VALUES.admit(given.len())? == 0 {
        return Err(Fault::value(
            "there are no values to choose from",
            "write a range from low to high, such as `values: 1..16`",
        ));
    }
    let mut seen = HashSet::new();
    for (item, &value) in given.iter().enumerate() {
        VALUE_SIZE
            .admit_wide(value.unsigned_abs())
            .map_err(|fault| fault.in_item(item))?;
        if !seen.insert(value) {
            return Err(Fault::value(
                format!("the value {value} is listed twice"),
                "list each value once; cells may still share it",
            )
            .in_item(item));
        }
    }
    let mut values: Vec<i64> = given.iter().map(|&value| value as i64).collect();
    values.sort_unstable();
    Ok(values)
}
