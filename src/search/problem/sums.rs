//! Sums that must all differ, in a form that is quick to propagate. Orthogonal squares,
//! queens and Costas arrays all reduce to this constraint.

use crate::grid::formula::{Formula, Linear};

/// The sums may come to at most this many different numbers.
const WIDEST_RANGE: i128 = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DistinctSums {
    pub sums: Vec<Sum>,
    /// The sums are all shifted by one constant, so that they lie in `0..range`.
    pub range: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sum {
    /// Cells with their factors.
    pub terms: Vec<(usize, i64)>,
    pub constant: i64,
}

impl DistinctSums {
    /// `None` unless the formulas are linear and span at most `WIDEST_RANGE` numbers.
    /// `numbers` are the lowest and the highest that a cell may hold.
    pub fn new(formulas: &[Formula], numbers: [i64; 2]) -> Option<Self> {
        let mut sums = Vec::new();
        let [mut least, mut most] = [i128::MAX, i128::MIN];
        for formula in formulas {
            let linear = Linear::of(&[(formula, 1)])?;
            let mut terms = Vec::new();
            let mut reach = [linear.constant; 2];
            for (cell, factor) in linear.cells()? {
                // A number has 40 bits, so this keeps every term within 64.
                let factor = i64::from(i16::try_from(factor).ok()?);
                let ends = numbers.map(|number| i128::from(factor * number));
                reach[0] = reach[0].checked_add(ends[0].min(ends[1]))?;
                reach[1] = reach[1].checked_add(ends[0].max(ends[1]))?;
                terms.push((cell, factor));
            }
            least = least.min(reach[0]);
            most = most.max(reach[1]);
            sums.push((terms, linear.constant));
        }

        let range = most.checked_sub(least).filter(|&range| range < WIDEST_RANGE)? + 1;
        let moved = |(terms, constant): (Vec<_>, i128)| {
            Some(Sum {
                terms,
                constant: constant.checked_sub(least)?.try_into().ok()?,
            })
        };
        let mut sums: Vec<Sum> = sums.into_iter().map(moved).collect::<Option<_>>()?;
        sums.sort_unstable();
        Some(Self { sums, range: range as usize })
    }

    pub fn renamed(&self, name: impl Fn(usize) -> usize) -> Self {
        let mut renamed = self.clone();
        for sum in &mut renamed.sums {
            for (cell, _) in &mut sum.terms {
                *cell = name(*cell);
            }
            sum.terms.sort_unstable();
        }
        renamed.sums.sort_unstable();
        renamed
    }
}
