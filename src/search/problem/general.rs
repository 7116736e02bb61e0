//! A constraint that is none of the plain kinds: any formula that must be true.

use super::sums::DistinctSums;
use crate::grid::Comparison;
use crate::grid::formula::{Formula, Linear, Operation};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct General {
    /// The cells, ascending and at least one. They include every cell of the formula.
    pub cells: Vec<usize>,
    /// The formula that must be true, in normal form.
    pub formula: Formula,
    /// Whether the formula depends only on which cells are equal.
    pub is_value_symmetric: bool,
    /// A quicker form of the formula, if it says that some linear sums all differ.
    pub sums: Option<DistinctSums>,
    /// Whether the formula looks cells up at positions that other cells give.
    pub is_indirect: bool,
}

impl General {
    /// `range` is the lowest and the highest number that a cell may hold.
    pub fn new(formula: Formula, cells: Vec<usize>, range: [i64; 2]) -> Self {
        let is_value_symmetric =
            is_value_symmetric(&formula, (range[1] - range[0]).into());
        let is_indirect = is_indirect(&formula);
        let mut general = Self {
            cells,
            formula,
            is_value_symmetric,
            sums: None,
            is_indirect,
        };
        general.sums =
            general.distinct_terms().and_then(|it| DistinctSums::new(it, range));
        general
    }

    pub fn renamed(&self, name: impl Fn(usize) -> usize) -> Self {
        let mut cells: Vec<usize> = self.cells.iter().map(|&cell| name(cell)).collect();
        cells.sort_unstable();
        let formula = self.formula.normalised_with(&|cell| Formula::Leaf(name(cell)));
        let sums = self.sums.as_ref().map(|sums| sums.renamed(&name));
        Self { cells, formula, sums, ..*self }
    }

    /// The operands, if the formula says that they are all different.
    pub fn distinct_terms(&self) -> Option<&[Formula]> {
        let (operation, operands) = self.formula.parts()?;
        (operation == Operation::Distinct).then_some(operands)
    }
}

/// A lazy evaluation cannot follow steps, so a formula with those does not count.
fn is_indirect(formula: &Formula) -> bool {
    let looks_up_cells = |operation, operands: &[Formula]| {
        operation == Operation::Element
            && operands[1..].iter().any(|item| item.ranks().is_some())
    };
    has_part(formula, &looks_up_cells)
        && !has_part(formula, &|it, _| it == Operation::Steps)
}

fn has_part(formula: &Formula, is_it: &dyn Fn(Operation, &[Formula]) -> bool) -> bool {
    formula.parts().is_some_and(|(operation, operands)| {
        is_it(operation, operands)
            || operands.iter().any(|operand| has_part(operand, is_it))
    })
}

/// Whether a formula is seen to depend only on which cells are equal. `span` is the
/// highest number less the lowest.
fn is_value_symmetric(formula: &Formula, span: i128) -> bool {
    let Some((operation, operands)) = formula.parts() else {
        return formula.as_number().is_some();
    };
    let cells_of = |term: &Formula| {
        let linear = Linear::of(&[(term, 1)])?;
        Some((linear.cells()?, linear.constant))
    };

    if let (Operation::Compare(comparison), [left, Formula::Number(0)]) =
        (operation, operands)
        && [Comparison::EQUAL, Comparison::UNEQUAL].contains(&comparison)
        && let Some((cells, 0)) = cells_of(left)
    {
        return matches!(cells[..], [(_, 1), (_, -1)]);
    }
    if operation == Operation::Distinct
        && let Some(terms) = operands.iter().map(cells_of).collect::<Option<Vec<_>>>()
    {
        return are_tuples(&terms, span);
    }
    operands.iter().all(|operand| is_value_symmetric(operand, span))
}

/// Whether all the terms write their cells as the digits of a number, in the same way, as
/// `n * a + b` does. Two terms are then equal only if all their digits are equal.
fn are_tuples(terms: &[(Vec<(usize, i128)>, i128)], span: i128) -> bool {
    let factors_of = |cells: &[(usize, i128)]| {
        let mut factors: Vec<i128> = cells.iter().map(|&(_, factor)| factor).collect();
        factors.sort_unstable_by_key(|factor| (factor.unsigned_abs(), *factor));
        factors
    };
    let Some((longest, constant)) = terms.iter().max_by_key(|(cells, _)| cells.len())
    else {
        return true;
    };

    let places = factors_of(longest);
    let mut reach_of_lower: u128 = 0;
    let mut all_together: i128 = 0;
    for &place in &places {
        if place.unsigned_abs() <= reach_of_lower {
            return false;
        }
        let reach = place.unsigned_abs().saturating_mul(span.unsigned_abs());
        reach_of_lower = reach_of_lower.saturating_add(reach);
        all_together = all_together.saturating_add(place);
    }

    // One cell may stand in every place, as on the diagonal of `n * g + g.transpose()`.
    terms.iter().all(|(cells, own_constant)| {
        let factors = factors_of(cells);
        own_constant == constant && (factors == places || factors == [all_together])
    })
}
