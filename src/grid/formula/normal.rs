//! A normal form, in which equivalent formulas are mostly equal. The search relies on it
//! to recognise symmetries and plain sums.
//!
//! Sums are collected, operands that may come in any order are sorted, a comparison has a
//! number on its right, and `not` is pushed inwards.

use super::{Formula, Linear, Operation};
use crate::grid::Comparison;

impl Formula {
    /// The normal form of a formula, which must have no provisos.
    pub fn normalised(&self) -> Self {
        self.normalised_with(&Self::Leaf)
    }

    /// The normal form, with a cell or a number in place of each cell.
    pub fn normalised_with(&self, replacement: &impl Fn(usize) -> Self) -> Self {
        match self {
            Self::Leaf(cell) => replacement(*cell),
            Self::Number(_) => self.clone(),
            Self::Node(node) => {
                let operands = node.operands.iter();
                let operands = operands.map(|it| it.normalised_with(replacement));
                normal(node.operation, operands.collect())
            }
        }
    }

    fn is_truth(&self) -> bool {
        self.parts().is_some_and(|(operation, _)| operation.gives_truth())
    }
}

/// The normal form of an operation on normal operands. What would overflow is not folded.
fn normal(operation: Operation, mut operands: Vec<Formula>) -> Formula {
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
        // Flattening has brought in operands that may be out of order, or twice.
        (operation, operands) if operation.is_associative() => {
            let mut operands = operands.to_vec();
            operands.sort_unstable();
            operands.dedup();
            Formula::new(operation, operands).ok()?
        }
        _ => return None,
    })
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
