//! The kinds of constraint that the engines know.

use super::general::General;
use crate::grid::Comparison;
use crate::grid::formula::{Formula, Linear, Operation};

/// Each constraint is kept in a normal form, so that two that say the same are equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Constraint {
    /// The cells, ascending, hold different values. This is what the search calls a line.
    Distinct(Vec<usize>),
    /// The cells, ascending and each times its factor, add up to the total. No factor is
    /// 0, and the first is positive.
    Equation {
        terms: Vec<(usize, i64)>,
        total: i64,
    },
    /// Cell `low` holds less than cell `high`, or the same unless it is `strict`.
    Order {
        low: usize,
        high: usize,
        strict: bool,
    },
    General(General),
}

impl Constraint {
    pub fn distinct(mut cells: Vec<usize>) -> Self {
        cells.sort_unstable();
        Self::Distinct(cells)
    }

    pub fn equation(mut terms: Vec<(usize, i64)>, total: i64) -> Self {
        terms.sort_unstable();
        let mut merged: Vec<(usize, i64)> = terms
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|&(_, factor)| factor).sum()))
            .filter(|&(_, factor)| factor != 0)
            .collect();

        let sign = merged.first().map_or(1, |&(_, factor)| factor.signum());
        for (_, factor) in &mut merged {
            *factor *= sign;
        }
        Self::Equation { terms: merged, total: total * sign }
    }

    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Distinct(cells) => cells.clone(),
            Self::Equation { terms, .. } => terms.iter().map(|&(cell, _)| cell).collect(),
            Self::Order { low, high, .. } => vec![*low, *high],
            Self::General(general) => general.cells.clone(),
        }
    }

    /// About how many steps it takes to test the constraint.
    pub fn size(&self) -> usize {
        match self {
            Self::Distinct(cells) => cells.len(),
            Self::Equation { terms, .. } => terms.len(),
            Self::Order { .. } => 2,
            Self::General(general) => general.formula.size(),
        }
    }

    /// Whether a full grid meets the constraint.
    pub fn holds(&self, number_in: impl Fn(usize) -> i64) -> bool {
        match *self {
            Self::Distinct(ref cells) => {
                let numbers = cells.iter().map(|&cell| number_in(cell).into());
                Operation::Distinct.apply(numbers) == Some(1)
            }
            Self::Equation { ref terms, total } => {
                let terms = terms.iter().map(|&(cell, factor)| factor * number_in(cell));
                terms.sum::<i64>() == total
            }
            Self::Order { low, high, strict } => {
                number_in(low) + i64::from(strict) <= number_in(high)
            }
            Self::General(ref general) => general.formula.value(&number_in) != 0,
        }
    }

    /// The constraint as a formula.
    pub fn formula(&self) -> Formula {
        let compared = |terms: &[(usize, i64)], comparison, bound: i64| {
            let term =
                |&(cell, factor): &(usize, i64)| (Formula::Leaf(cell), factor.into());
            let sum = Linear {
                terms: terms.iter().map(term).collect(),
                constant: 0,
            };
            let sides = vec![sum.into_formula(), Formula::Number(bound.into())];
            Formula::node(Operation::Compare(comparison), sides)
        };
        match *self {
            Self::Distinct(ref cells) => {
                let cells = cells.iter().copied().map(Formula::Leaf);
                Formula::node(Operation::Distinct, cells.collect())
            }
            Self::Equation { ref terms, total } => {
                compared(terms, Comparison::EQUAL, total)
            }
            Self::Order { low, high, strict } => compared(
                &[(low, 1), (high, -1)],
                Comparison::LESS,
                i64::from(!strict),
            ),
            Self::General(ref general) => general.formula.clone(),
        }
    }

    /// The cells, if the constraint is a line.
    pub fn as_line(&self) -> Option<&Vec<usize>> {
        match self {
            Self::Distinct(cells) => Some(cells),
            Self::Equation { .. } | Self::Order { .. } | Self::General(_) => None,
        }
    }

    pub fn is_equation(&self) -> bool {
        self.as_equation().is_some()
    }

    /// The terms and the total, if the constraint is an equation.
    pub fn as_equation(&self) -> Option<(&[(usize, i64)], i64)> {
        match self {
            Self::Equation { terms, total } => Some((terms, *total)),
            Self::Distinct(_) | Self::Order { .. } | Self::General(_) => None,
        }
    }

    /// The same constraint, with each cell replaced by `name(cell)`.
    pub fn renamed(&self, name: impl Fn(usize) -> usize) -> Self {
        match *self {
            Self::Distinct(ref cells) => {
                Self::distinct(cells.iter().map(|&cell| name(cell)).collect())
            }
            Self::Equation { ref terms, total } => {
                let terms = terms.iter().map(|&(cell, factor)| (name(cell), factor));
                Self::equation(terms.collect(), total)
            }
            Self::Order { low, high, strict } => {
                Self::Order { low: name(low), high: name(high), strict }
            }
            Self::General(ref general) => Self::General(general.renamed(name)),
        }
    }

    /// Whether the constraint depends only on which cells are equal, and so is invariant
    /// under every permutation of the values.
    pub fn is_value_symmetric(&self) -> bool {
        match self {
            Self::Distinct(_) => true,
            Self::Equation { terms, total } => {
                *total == 0 && matches!(terms[..], [(_, 1), (_, -1)])
            }
            Self::Order { .. } => false,
            Self::General(general) => general.is_value_symmetric,
        }
    }
}
