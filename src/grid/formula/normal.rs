//! A normal form, in which equivalent formulas are mostly equal. The search relies on it
//! to recognise symmetries and plain sums.
//!
//! Sums are collected, operands that may come in any order are sorted, a comparison has a
//! number on its right, and `not` is pushed inwards.

use super::{Formula, Linear, Operation};
use crate::base::fault::Result;
use crate::grid::Comparison;
use crate::grid::moves::symmetries;

impl Formula {
    /// The normal form of a formula, which must have no provisos.
    pub fn normalised(&self) -> Self {
        self.normalised_with(&Self::Leaf)
    }

    /// The normal form, with a cell or a number in place of each cell.
    pub fn normalised_with(&self, replacement: &dyn Fn(usize) -> Self) -> Self {
        self.normalised_after(&[], replacement)
    }

    /// The normal form, once a cell holds a number.
    pub fn given(&self, cell: usize, number: i64) -> Self {
        self.normalised_with(&|other| match other == cell {
            true => Self::Number(number.into()),
            false => Self::Leaf(other),
        })
    }

    /// The normal form of the test that some cell does not hold the number given for it.
    pub fn unlike(numbers: impl Iterator<Item = (usize, i64)>) -> Result<Self> {
        let differs = |(cell, number): (usize, i64)| {
            Self::Leaf(cell).compared(Comparison::UNEQUAL, Self::Number(number.into()))
        };
        let tests = numbers.map(differs).collect::<Result<_>>()?;
        Ok(Self::new(Operation::Any, tests)?.normalised())
    }

    /// The normal form, with each cell replaced by its index in an ascending list.
    pub fn renumbered(&self, cells: &[usize]) -> Self {
        self.normalised_with(&|cell| Self::Leaf(cells.partition_point(|&it| it < cell)))
    }

    /// The sum, the comparison and the bound, if this normal form is a comparison. The sum
    /// has no constant.
    pub fn as_bounded_sum(&self) -> Option<(Linear, Comparison, i128)> {
        let (Operation::Compare(comparison), [left, Self::Number(right)]) =
            self.parts()?
        else {
            return None;
        };
        let mut sum = Linear::of(&[(left, 1)])?;
        let bound = right.checked_sub(std::mem::take(&mut sum.constant))?;
        Some((sum, comparison, bound))
    }

    /// As `normalised_with`, for a step. `steps` stand in for the steps before it.
    pub fn normalised_after(
        &self,
        steps: &[Self],
        replacement: &dyn Fn(usize) -> Self,
    ) -> Self {
        let node = match self {
            Self::Leaf(cell) => return replacement(*cell),
            Self::Number(_) => return self.clone(),
            Self::Node(node) => node,
        };
        match node.operation {
            Operation::Step(index) => steps[index as usize].clone(),
            Operation::Steps => Self::normal_steps(&node.operands, replacement),
            operation => {
                let operands = node.operands.iter();
                let operands = operands.map(|it| it.normalised_after(steps, replacement));
                normal(operation, operands.collect())
            }
        }
    }

    fn is_truth(&self) -> bool {
        self.parts().is_some_and(|(operation, _)| operation.gives_truth())
    }
}

/// The normal form of an operation on normal operands. What would overflow is not folded.
fn normal(operation: Operation, mut operands: Vec<Formula>) -> Formula {
    if operation.is_associative() {
        let parts = operands.iter().flat_map(|operand| operand.operands_of(operation));
        operands = parts.cloned().collect();
    }
    if operation.is_commutative() {
        operands.sort_unstable();
    }
    let formula = Formula::new(operation, operands.clone())
        .unwrap_or_else(|_| Formula::node(operation, operands));
    rewritten(&formula).unwrap_or(formula)
}

fn rewritten(formula: &Formula) -> Option<Formula> {
    use Operation::{Abs, All, Any, Compare, If, Not, Product, Sum};
    Some(match formula.parts()? {
        (Sum | Product, _) => Linear::of(&[(formula, 1)])?.into_formula(),
        (Compare(comparison), [left, right]) => compared(left, comparison, right)?,
        (Abs, [inner]) if Linear::of(&[(inner, 1)])?.starts_negative() => {
            Formula::node(Abs, vec![Linear::of(&[(inner, -1)])?.into_formula()])
        }
        (Not, [inner]) => negated(inner)?,
        (If, [test, then, Formula::Number(0)]) if then.is_truth() => {
            normal(All, vec![test.clone(), then.clone()])
        }
        (If, [test, Formula::Number(1), Formula::Number(0)]) => test.clone(),
        (If, [test, Formula::Number(1), otherwise]) if otherwise.is_truth() => {
            normal(Any, vec![test.clone(), otherwise.clone()])
        }
        (If, [_, then, otherwise]) if then == otherwise => then.clone(),
        (Operation::Connected(_), _) => least_image(formula)?,
        (operation, operands) if operation.is_associative() => {
            let mut operands = operands.to_vec();
            operands.dedup();
            Formula::new(operation, operands).ok()?
        }
        _ => return None,
    })
}

/// A grid is connected just if its turns and reflections are, so the least stands for all.
fn least_image(connected: &Formula) -> Option<Formula> {
    let (shape, cells) = connected.as_connected()?;
    let moves = (shape.dimensions() <= 3).then(|| symmetries(shape))?.ok()?;
    let moved = |sources: &Vec<usize>| -> Vec<&Formula> {
        sources.iter().map(|&source| &cells[source]).collect()
    };
    let least: Vec<Formula> =
        moves.iter().map(moved).min()?.into_iter().cloned().collect();
    Formula::connected(shape, &least).ok()
}

fn compared(left: &Formula, comparison: Comparison, right: &Formula) -> Option<Formula> {
    let mut difference = Linear::of(&[(left, 1), (right, -1)])?;
    let mut comparison = comparison;
    if difference.starts_negative() {
        difference = Linear::of(&[(left, -1), (right, 1)])?;
        comparison = comparison.swapped();
    }
    let bound = std::mem::take(&mut difference.constant).checked_neg()?;
    difference
        .into_formula()
        .compared(comparison, Formula::Number(bound))
        .ok()
}

fn negated(test: &Formula) -> Option<Formula> {
    use Operation::{All, Any, Compare, Not};
    let each_negated = |tests: &[Formula]| {
        tests.iter().map(|test| normal(Not, vec![test.clone()])).collect()
    };
    Some(match test.parts()? {
        (Compare(comparison), sides) => {
            Formula::node(Compare(comparison.negated()), sides.to_vec())
        }
        (All, tests) => normal(Any, each_negated(tests)),
        (Any, tests) => normal(All, each_negated(tests)),
        (Not, [inner]) => inner.clone(),
        _ => return None,
    })
}
