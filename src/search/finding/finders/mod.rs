//! The ways to look for one solution. The `portfolio` gives them turns.

pub mod affine;
pub mod annealing;
pub mod beliefs;
pub mod clauses;
mod cuts;
mod encoding;
pub mod exhaustive;
mod ladders;
mod penalties;

use crate::base::bits::Bits;
use crate::base::control::Control;
use crate::search::engines::propagate::Propagator;
use crate::search::hash::QuickRandom;
use crate::search::problem::Constraint;
use crate::search::problem::values::Values;

pub enum Answer {
    /// A value for each cell.
    Solution(Vec<u16>),
    /// It is proved that there is no solution.
    Empty,
    Undecided,
}

/// A finder's turn at the question whether some domains hold a solution.
pub struct FinderTurn<'a, const W: usize> {
    /// The domains to search, which are the result of propagation.
    pub start: &'a Propagator<'a, W>,
    /// About how much work the finder may do.
    pub allowance: u64,
    pub random: &'a mut QuickRandom,
    pub control: &'a Control,
}

pub trait Finder<const W: usize> {
    /// The work that this finder deserves in a round in which most finders get `typical`.
    fn allowance(&self, typical: u64) -> u64 {
        typical
    }

    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer;

    /// Rules out a solution that this finder has given, if it can, and says whether it has.
    fn forbid(&mut self, _solution: &[u16]) -> bool {
        false
    }

    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// A problem with its mask width erased. A finder that needs no bit masks takes this, and
/// so is compiled once instead of once for each width.
#[derive(Clone, Copy)]
pub struct ProblemView<'a> {
    pub cells: usize,
    pub values: &'a Values,
    pub constraints: &'a [Constraint],
    pub domains: &'a dyn Domains,
}

impl<'a> ProblemView<'a> {
    pub fn of<const W: usize>(propagator: &'a Propagator<W>) -> Self {
        let problem = propagator.problem();
        Self {
            cells: problem.cells(),
            values: &problem.values,
            constraints: &problem.constraints,
            domains: &propagator.domains,
        }
    }

    /// For each cell, its value if it has only one.
    pub fn fixed(self) -> Vec<Option<u16>> {
        (0..self.cells).map(|cell| self.domains.only_value(cell)).collect()
    }
}

pub trait Domains {
    fn allows(&self, cell: usize, value: usize) -> bool;
    fn size(&self, cell: usize) -> usize;
    fn only_value(&self, cell: usize) -> Option<u16>;
    /// The values of a cell's domain, ascending.
    fn values_of(&self, cell: usize) -> Vec<u16>;
}

impl<const W: usize> Domains for Vec<Bits<W>> {
    fn allows(&self, cell: usize, value: usize) -> bool {
        self[cell].0[value / 64] >> (value % 64) & 1 == 1
    }

    fn size(&self, cell: usize) -> usize {
        self[cell].len()
    }

    fn only_value(&self, cell: usize) -> Option<u16> {
        self[cell].is_single().then(|| self[cell].lowest() as u16)
    }

    fn values_of(&self, cell: usize) -> Vec<u16> {
        self[cell].iter().map(|value| value as u16).collect()
    }
}
