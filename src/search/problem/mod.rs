//! A model without its geometry: cells with domains, and constraints on them.

pub mod components;
mod constraint;
pub mod general;
pub mod integers;
pub mod linear;
pub mod sums;
mod translate;
pub mod values;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::base::bits::Bits;
use crate::grid::{Condition, Model};
pub use constraint::Constraint;
use values::Values;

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
        Self::of_conditions(&model.values, model.shape.cells(), &model.conditions)
    }

    pub fn of_conditions(
        numbers: &Arc<[i64]>,
        cells: usize,
        conditions: &[Condition],
    ) -> Self {
        let values = Values::new(numbers.clone());
        let domains = vec![Bits::below(values.count()); cells];
        let mut problem = Self { values, domains, constraints: Vec::new() };
        for condition in conditions {
            problem.add(condition);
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

    pub fn cells(&self) -> usize {
        self.domains.len()
    }

    /// Whether every constraint is value-symmetric. The domains need not be.
    pub fn is_value_symmetric(&self) -> bool {
        self.constraints.iter().all(Constraint::is_value_symmetric)
    }

    /// Whether some equation has too many terms to be encoded well as clauses.
    pub fn has_long_sums(&self) -> bool {
        const MOST_CELLS: usize = 3;
        let mut equations = self.constraints.iter().filter_map(Constraint::as_equation);
        equations.any(|(terms, _)| terms.len() > MOST_CELLS)
    }

    /// The cells of each `Distinct` constraint.
    pub fn lines(&self) -> impl Iterator<Item = &Vec<usize>> {
        self.constraints.iter().filter_map(Constraint::as_line)
    }

    /// The equation that a line implies if it must use every value open to it.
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

    fn implied_sums(&self) -> impl Iterator<Item = Constraint> {
        self.lines().filter_map(|line| self.implied_sum(line))
    }

    /// Drops the sums that a line already implies.
    pub fn without_implied_sums(mut self) -> Self {
        let implied: FxHashSet<Constraint> = self.implied_sums().collect();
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
