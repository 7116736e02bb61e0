//! Compares lists of formulas, in the order of a dictionary.

use super::{Formula, Leaf, Operation};
use crate::base::fault::Result;
use crate::grid::Comparison;

/// A longer list is compared in runs of this many items, which keeps its formula shallow.
const RUN: usize = 64;

/// The tests that one thing comes before another, and that it does not come after it.
#[derive(Clone)]
pub struct Precedence<L> {
    pub is_less: Formula<L>,
    pub is_at_most: Formula<L>,
}

impl<L: Leaf> Precedence<L> {
    pub fn known(ordering: std::cmp::Ordering) -> Self {
        Self {
            is_less: Formula::Number(ordering.is_lt().into()),
            is_at_most: Formula::Number(ordering.is_le().into()),
        }
    }

    pub fn of_numbers(a: Formula<L>, b: Formula<L>) -> Result<Self> {
        Ok(Self {
            is_less: a.clone().compared(Comparison::LESS, b.clone())?,
            is_at_most: a.compared(Comparison::AT_MOST, b)?,
        })
    }

    /// The first of the pairs that is not equal decides.
    pub fn of_lists(pairs: &[Self]) -> Result<Self> {
        if pairs.len() > RUN {
            let runs = pairs.chunks(RUN).map(Self::of_lists);
            return Self::of_lists(&runs.collect::<Result<Vec<_>>>()?);
        }
        let mut rest = Self::known(std::cmp::Ordering::Equal);
        for pair in pairs.iter().rev() {
            rest = Self {
                is_less: pair.followed_by(rest.is_less)?,
                is_at_most: pair.followed_by(rest.is_at_most)?,
            };
        }
        Ok(rest)
    }

    /// The test that the first comes before the second, or that they tie and `tie` holds.
    fn followed_by(&self, tie: Formula<L>) -> Result<Formula<L>> {
        match tie.as_number() {
            Some(0) => return Ok(self.is_less.clone()),
            Some(_) => return Ok(self.is_at_most.clone()),
            None => {}
        }
        let either = Formula::new(Operation::Any, vec![self.is_less.clone(), tie])?;
        Formula::new(Operation::All, vec![self.is_at_most.clone(), either])
    }
}
