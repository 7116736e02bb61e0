//! Hunts for a few solutions in a space that is too large to go through.
//!
//! One early wrong choice can trap a plain search for ever. This one starts again after a growing
//! number of failures, each time with other values first, and in turn it favours the cells
//! that have failed most, and those of the sum that is nearest its end.
//! A run that ends by itself has seen everything, so the answer is still exact.

use rustc_hash::FxHashSet;

use super::bits::Bits;
use super::hash::mix;
use super::problem::Constraint;
use super::propagate::{Brancher, Propagator};
use super::tally::Tally;

struct RestartBrancher<'a> {
    /// The cells of each sum, in the runs that finish the sums one by one.
    sums: &'a [Vec<usize>],
    /// For each cell, one more than its failures.
    weights: Vec<u64>,
    failures_left: u64,
    /// The first run takes the lowest values, which suits easy models best.
    is_shuffled: bool,
    draws: u64,
}

impl<const W: usize> Brancher<W> for RestartBrancher<'_> {
    fn cell(&mut self, domains: &[Bits<W>]) -> Option<usize> {
        let is_open = |cell: &&usize| !domains[**cell].is_single();
        let unfinished = self
            .sums
            .iter()
            .map(|cells| (cells.iter().filter(is_open).count(), cells))
            .filter(|&(open, _)| open > 0);
        if let Some((_, cells)) = unfinished.min_by_key(|&(open, _)| open) {
            return cells
                .iter()
                .filter(is_open)
                .copied()
                .min_by_key(|&cell| domains[cell].len());
        }
        let open = domains
            .iter()
            .zip(&self.weights)
            .enumerate()
            .filter(|(_, (domain, _))| !domain.is_single());
        let scores =
            open.map(|(cell, (domain, &weight))| (cell, domain.len() as u64, weight));
        scores
            .reduce(|best, next| {
                if next.1 * best.2 < best.1 * next.2 {
                    next
                } else {
                    best
                }
            })
            .map(|(cell, ..)| cell)
    }

    fn value(&mut self, untried: Bits<W>) -> usize {
        self.draws += 1;
        let place = if self.is_shuffled {
            mix(self.draws) % untried.len() as u64
        } else {
            0
        };
        untried.iter().nth(place as usize).unwrap_or(0)
    }

    fn bears_failure(&mut self, cell: usize) -> bool {
        self.weights[cell] += 1;
        self.failures_left -= 1;
        self.failures_left > 0
    }
}

/// False if the tally stopped it. The tally counts the different solutions of all runs.
pub fn probe<const W: usize>(propagator: &mut Propagator<W>, tally: &mut Tally) -> bool {
    let constraints = propagator.problem().constraints.iter();
    let sums: Vec<Vec<usize>> = constraints
        .filter(|constraint| matches!(constraint, Constraint::Equation { .. }))
        .map(Constraint::cells)
        .collect();
    let mut brancher = RestartBrancher {
        sums: &[],
        weights: vec![1; propagator.domains.len()],
        failures_left: 0,
        is_shuffled: false,
        draws: 0,
    };
    let (mut patience, mut seen) = (100_u64, FxHashSet::default());
    loop {
        brancher.failures_left = patience;
        (tally.found, tally.kept) = (0, Some(Vec::new()));
        let finished = propagator.search_by(&mut brancher, tally);
        seen.extend(
            tally
                .kept
                .iter()
                .flat_map(|kept| kept.chunks(brancher.weights.len()))
                .map(<[u16]>::to_vec),
        );
        tally.found = seen.len() as u64;
        if finished || brancher.failures_left > 0 || tally.found >= tally.enough {
            return finished;
        }
        brancher.is_shuffled = true;
        brancher.sums = if brancher.sums.is_empty() { &sums } else { &[] };
        brancher
            .weights
            .iter_mut()
            .for_each(|weight| *weight = weight.div_ceil(2));
        patience += patience / 16;
    }
}
