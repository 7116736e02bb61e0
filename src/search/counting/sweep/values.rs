//! The sweep that places one value at a time, from the lowest up, where all cells differ.
//! A state is the set of cells that are filled. It suits Young tableaux, and any other
//! count of the ways to extend a partial order.

use super::steps::Steps;
use super::stepwise::StepwiseSweep;
use crate::base::bits::Bits;
use crate::search::counting::offer::{Allowance, Offer};
use crate::search::problem::{Constraint, Problem};

/// A set of cells.
type Cells = Bits<4>;
const MOST_CELLS: usize = 256;

struct ByValues {
    /// For each cell, those that must hold less.
    lower: Vec<Cells>,
    /// For each value, the cells that may hold it.
    open_to: Vec<Cells>,
    /// For each value, the cells that may hold no higher one.
    due_by: Vec<Cells>,
}

pub fn offer<'a, const W: usize>(
    problem: &Problem<W>,
    allowance: Allowance,
) -> Offer<'a> {
    let cells = problem.cells();
    if cells > MOST_CELLS || problem.lines().all(|line| line.len() < cells) {
        return Offer::Declined("not all cells must differ");
    }
    let mut lower = vec![Cells::EMPTY; cells];
    for constraint in &problem.constraints {
        match *constraint {
            Constraint::Distinct(_) => {}
            Constraint::Order { low, high, .. } => {
                lower[high] = lower[high] | Cells::single(low)
            }
            Constraint::Equation { .. } | Constraint::General(_) => {
                return Offer::Declined(
                    "some constraint is more than an order of two cells",
                );
            }
        }
    }

    let cells_where = |holds: &dyn Fn(&Bits<W>) -> bool| -> Cells {
        (0..cells).filter(|&cell| holds(&problem.domains[cell])).collect()
    };
    let in_use = problem.domains.iter().fold(Bits::EMPTY, |all, &domain| all | domain);
    let steps = ByValues {
        lower,
        open_to: in_use
            .iter()
            .map(|value| cells_where(&|it| it.contains(value)))
            .collect(),
        due_by: in_use
            .iter()
            .map(|value| cells_where(&|it| it.highest() <= value))
            .collect(),
    };
    StepwiseSweep::into_offer(StepwiseSweep::new(steps, allowance))
}

impl Steps for ByValues {
    const GRAIN: &'static str = "value by value";

    fn count(&self) -> usize {
        self.open_to.len()
    }

    fn width(&self) -> usize {
        self.lower.len().div_ceil(64)
    }

    fn most_successors(&self, value: usize) -> u32 {
        self.open_to[value].len() as u32 + 1
    }

    fn cost(&self, value: usize) -> u64 {
        8 + self.open_to[value].len() as u64 / 2
    }

    fn each_successor(
        &self,
        value: usize,
        state: &[u64],
        next: &mut [u64],
        mut visit: impl FnMut(&[u64], usize),
    ) {
        let mut filled = Cells::EMPTY;
        filled.0[..state.len()].copy_from_slice(state);
        let mut offer = |filled: Cells| {
            let can_finish = self.lower.len() - filled.len() < self.count() - value;
            if can_finish && self.due_by[value].without(filled).is_empty() {
                next.copy_from_slice(&filled.0[..next.len()]);
                visit(next, 0);
            }
        };
        // The value may go unused.
        offer(filled);
        for cell in self.open_to[value].without(filled).iter() {
            if self.lower[cell].without(filled).is_empty() {
                offer(filled | Cells::single(cell));
            }
        }
    }
}
