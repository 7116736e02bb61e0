//! A model without its geometry: cells with domains, and three kinds of constraint.

pub mod bits;
pub mod components;
mod constraint;
pub mod linear;
pub mod values;

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::lattice::constraint::{Comparison, Test};
use crate::lattice::model::Model;
use bits::Bits;
pub use constraint::Constraint;
use values::{Values, spacing};

/// `W` is the number of words in a domain.
#[derive(Clone, Debug)]
pub struct Problem<const W: usize> {
    pub values: Values,
    /// For each cell, the values that it may hold.
    pub domains: Vec<Bits<W>>,
    pub constraints: Vec<Constraint>,
}

impl<const W: usize> Problem<W> {
    pub fn new(model: &Model) -> Self {
        let values = Values::new(model.values.clone());
        let domains = vec![Bits::below(values.count()); model.shape.cells()];
        let mut problem = Self { values, domains, constraints: Vec::new() };
        for condition in &model.conditions {
            problem.add(condition.test, &condition.cells);
        }
        problem.normalise();
        problem
    }

    /// Another problem over the same values.
    pub fn with_same_values(
        &self,
        domains: Vec<Bits<W>>,
        constraints: Vec<Constraint>,
    ) -> Self {
        Self { values: self.values.clone(), domains, constraints }
    }

    /// Sorts the constraints and drops repeats, so that plans do not depend on the order
    /// in which a script states them.
    pub fn normalise(&mut self) {
        self.constraints.sort_unstable();
        self.constraints.dedup();
    }

    fn add(&mut self, test: Test, cells: &[usize]) {
        match test {
            Test::Distinct => self.constraints.push(Constraint::distinct(cells.to_vec())),
            Test::Sum(total) => self.add_sum(cells, total),
            Test::Chain(comparison) => {
                for pair in cells.windows(2) {
                    self.add_comparison(pair[0], comparison, pair[1]);
                }
            }
            Test::Against(comparison, number) => {
                let passes = |&value: &usize| {
                    comparison
                        .accepts(i128::from(self.values.numbers[value]).cmp(&number))
                };
                let domain = self.domains[cells[0]];
                self.domains[cells[0]] = domain.iter().filter(passes).collect();
            }
        }
    }

    /// A total that cannot be reached empties a domain instead. So every total that is
    /// kept fits in 64 bits.
    fn add_sum(&mut self, cells: &[usize], total: i128) {
        let [least, most] =
            self.values.range().map(|end| i128::from(end) * cells.len() as i128);
        let step = i128::from(spacing(&self.values.numbers));
        if (least..=most).contains(&total) && (total - least) % step == 0 {
            let terms = cells.iter().map(|&cell| (cell, 1)).collect();
            self.constraints.push(Constraint::equation(terms, total as i64));
        } else {
            self.domains[cells[0]] = Bits::EMPTY;
        }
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

    pub fn cells(&self) -> usize {
        self.domains.len()
    }

    /// Whether all its constraints are. The domains may still tell values apart.
    pub fn is_value_symmetric(&self) -> bool {
        self.constraints.iter().all(Constraint::is_value_symmetric)
    }

    /// The cells of each `Distinct` constraint.
    pub fn lines(&self) -> impl Iterator<Item = &Vec<usize>> {
        self.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Distinct(cells) => Some(cells),
            Constraint::Equation { .. } | Constraint::Order { .. } => None,
        })
    }

    /// The sum of a line that has to use every value open to it.
    pub fn implied_sum(&self, line: &[usize]) -> Option<Constraint> {
        let open = line.iter().fold(Bits::EMPTY, |open, &cell| open | self.domains[cell]);
        if open.len() != line.len() {
            return None;
        }
        Some(Constraint::Equation {
            terms: line.iter().map(|&cell| (cell, 1)).collect(),
            total: open.iter().map(|value| self.values.numbers[value]).sum(),
        })
    }

    /// Drops the sums that a line already implies.
    pub fn without_implied_sums(mut self) -> Self {
        let implied: FxHashSet<Constraint> =
            self.lines().filter_map(|line| self.implied_sum(line)).collect();
        self.constraints.retain(|constraint| !implied.contains(constraint));
        self
    }

    pub fn constraint_set(&self) -> FxHashSet<&Constraint> {
        self.constraints.iter().collect()
    }

    /// The exact test that a permutation of the cells, and perhaps one of the values, is
    /// a symmetry. `constraint_set` is this problem's own, made once for many tests.
    pub fn is_kept_by(
        &self,
        constraint_set: &FxHashSet<&Constraint>,
        cells: &[usize],
        values: Option<&[usize]>,
    ) -> bool {
        if values.is_some_and(|values| !is_identity(values) && !self.is_value_symmetric())
        {
            return false;
        }

        let image = |domain: Bits<W>| match values {
            Some(values) => domain.iter().map(|value| values[value]).collect(),
            None => domain,
        };
        let keeps_domain =
            |(&domain, &to): (&Bits<W>, &usize)| image(domain) == self.domains[to];
        let keeps_constraint = |constraint: &Constraint| {
            constraint_set.contains(&constraint.renamed(|cell| cells[cell]))
        };
        self.domains.iter().zip(cells).all(keeps_domain)
            && self.constraints.iter().all(keeps_constraint)
    }
}

pub fn is_identity(permutation: &[usize]) -> bool {
    permutation.iter().enumerate().all(|(from, &to)| from == to)
}
