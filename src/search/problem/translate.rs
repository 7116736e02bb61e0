//! Turns a model's conditions into domains and constraints, each of the plainest kind that
//! can say it.

use std::cmp::Ordering;

use super::general::General;
use super::values::spacing;
use super::{Constraint, Problem};
use crate::base::arithmetic::gcd;
use crate::base::bits::Bits;
use crate::grid::Comparison;
use crate::grid::constraint::{Condition, Test};
use crate::grid::formula::{Formula, Linear, Operation};

/// A bound on the size of an equation's sum. It is far below the prime of `linear`.
const LARGEST_SUM: u128 = 1 << 55;

impl<const W: usize> Problem<W> {
    pub(super) fn add(&mut self, Condition { test, cells, .. }: &Condition) {
        match *test {
            Test::Distinct => self.constraints.push(Constraint::distinct(cells.clone())),
            Test::Sum(total) => {
                self.add_equation(cells.iter().map(|&cell| (cell, 1)).collect(), total);
            }
            Test::Chain(comparison) => {
                for pair in cells.windows(2) {
                    self.add_comparison(pair[0], comparison, pair[1]);
                }
            }
            Test::Against(comparison, bound) => self.restrict(cells[0], |number| {
                comparison.accepts(i128::from(number).cmp(&bound))
            }),
            Test::Holds(ref formula) if cells.len() == 1 => {
                self.restrict(cells[0], |number| formula.value(&|_| number) != 0);
            }
            Test::Holds(ref formula) => {
                if self.add_if_plain(formula).is_none() {
                    let general =
                        General::new(formula.clone(), cells.clone(), self.values.range());
                    self.constraints.push(Constraint::General(general));
                }
            }
        }
    }

    /// Adds a test in normal form. The constraints must be normalised afterwards.
    pub fn require(&mut self, test: &Formula) {
        for part in test.operands_of(Operation::All) {
            self.add(&Condition::of_formula(part));
        }
    }

    fn restrict(&mut self, cell: usize, passes: impl Fn(i64) -> bool) {
        for value in self.domains[cell].iter() {
            if !passes(self.values.numbers[value]) {
                self.domains[cell].toggle(value);
            }
        }
    }

    /// Adds a formula as a line, an equation or an order. `None` if it is none of those.
    fn add_if_plain(&mut self, formula: &Formula) -> Option<()> {
        if let (Operation::Distinct, terms) = formula.parts()? {
            return self.add_if_line(terms);
        }
        let (sum, comparison, total) = formula.as_bounded_sum()?;
        self.add_if_linear(&sum.cells()?, comparison, total)
    }

    /// Adds distinct terms as a line, if all are `a * cell + b` for one `a` and one `b`.
    fn add_if_line(&mut self, terms: &[Formula]) -> Option<()> {
        let mut cells = Vec::new();
        let mut common = None;
        for term in terms {
            let linear = Linear::of(&[(term, 1)])?;
            let &[(cell, factor)] = &linear.cells()?[..] else {
                return None;
            };
            let change = (factor, linear.constant);
            if *common.get_or_insert(change) != change {
                return None;
            }
            cells.push(cell);
        }

        cells.sort_unstable();
        if cells.windows(2).any(|pair| pair[0] == pair[1]) {
            self.domains[cells[0]] = Bits::EMPTY;
        } else {
            self.constraints.push(Constraint::Distinct(cells));
        }
        Some(())
    }

    fn add_if_linear(
        &mut self,
        terms: &[(usize, i128)],
        comparison: Comparison,
        total: i128,
    ) -> Option<()> {
        if let (&[(a, 1), (b, -1)], 0) = (terms, total) {
            self.add_comparison(a, comparison, b);
            return Some(());
        }

        let largest = self.values.range().map(i64::unsigned_abs).into_iter().max()?;
        let factors = terms.iter().map(|(_, factor)| factor.unsigned_abs());
        let most = factors.fold(0, u128::saturating_add);
        if comparison != Comparison::EQUAL
            || most.saturating_mul(u128::from(largest) + 1) > LARGEST_SUM
        {
            return None;
        }
        let terms = terms.iter().map(|&(cell, factor)| (cell, factor as i64));
        self.add_equation(terms.collect(), total);
        Some(())
    }

    /// Adds an equation, or empties a domain if its total cannot be reached. So every
    /// total that is kept fits in 64 bits.
    fn add_equation(&mut self, mut terms: Vec<(usize, i64)>, total: i128) {
        let mut reach = [0; 2];
        let mut common_factor = 0;
        for &(_, factor) in &terms {
            let ends = self.values.range().map(|end| i128::from(end * factor));
            reach[0] += ends[0].min(ends[1]);
            reach[1] += ends[0].max(ends[1]);
            common_factor = gcd(common_factor, factor.unsigned_abs());
        }

        let step = i128::from(spacing(&self.values.numbers)) * i128::from(common_factor);
        if !(reach[0]..=reach[1]).contains(&total) || (total - reach[0]) % step != 0 {
            self.domains[terms[0].0] = Bits::EMPTY;
            return;
        }
        for (_, factor) in &mut terms {
            *factor /= common_factor as i64;
        }
        let total = total as i64 / common_factor as i64;
        self.constraints.push(Constraint::equation(terms, total));
    }

    fn add_comparison(&mut self, a: usize, comparison: Comparison, b: usize) {
        if a == b {
            if !comparison.accepts(Ordering::Equal) {
                self.domains[a] = Bits::EMPTY;
            }
            return;
        }

        let Comparison([less, equal, greater]) = comparison;
        self.constraints.push(match (less, greater) {
            (true, true) => Constraint::distinct(vec![a, b]),
            (false, false) => Constraint::equation(vec![(a, 1), (b, -1)], 0),
            (true, false) => Constraint::Order { low: a, high: b, strict: !equal },
            (false, true) => Constraint::Order { low: b, high: a, strict: !equal },
        });
    }
}
