//! Looks for a few solutions in a space that is too large to go through.
//!
//! One early wrong choice can trap a plain search for ever. This search restarts after a
//! growing number of conflicts, each time with other values first. Its runs favour in
//! turn the cells with the most conflicts, and the cells of the fullest sum. A run that
//! ends by itself has seen everything, so the answer is still exact.

use rustc_hash::FxHashSet;

use crate::base::bits::Bits;
use crate::search::engines::propagate::{Brancher, Propagator};
use crate::search::engines::tally::Tally;
use crate::search::hash::mix;
use crate::search::problem::Constraint;

/// The number of conflicts after which the first run is cut off.
const FIRST_CUTOFF: u64 = 100;
/// Each restart raises the limit on conflicts by `1 / CUTOFF_GROWTH`. Growth is slow
/// because many short runs do better than a few long ones, but it makes sure that some
/// run ends.
const CUTOFF_GROWTH: u64 = 16;

struct RestartBrancher {
    /// The cells of each sum.
    sums: Vec<Vec<usize>>,
    /// Whether this run finishes the sums one by one.
    follows_sums: bool,
    /// For each cell, 1 plus the number of its conflicts. A restart halves the weights.
    weights: Vec<u64>,
    conflicts_left: u64,
    /// Whether values are tried in random order. Without a seed, the first run tries the
    /// lowest first, which suits easy models best.
    is_shuffled: bool,
    random: u64,
}

impl RestartBrancher {
    fn restart(&mut self) {
        self.is_shuffled = true;
        self.follows_sums = !self.follows_sums;
        for weight in &mut self.weights {
            *weight = weight.div_ceil(2);
        }
    }

    /// The tightest cell of the unfinished sum with the fewest open cells.
    fn in_nearest_sum<const W: usize>(&self, domains: &[Bits<W>]) -> Option<usize> {
        let is_open = |cell: &usize| !domains[*cell].is_single();
        let (_, cells) = self
            .sums
            .iter()
            .map(|cells| (cells.iter().copied().filter(is_open).count(), cells))
            .filter(|&(open, _)| open > 0)
            .min_by_key(|&(open, _)| open)?;
        let open = cells.iter().copied().filter(is_open);
        open.min_by_key(|&cell| domains[cell].len())
    }

    /// The first open cell with the least ratio of domain size to weight (dom/wdeg).
    fn by_weight<const W: usize>(&self, domains: &[Bits<W>]) -> Option<usize> {
        let mut best = None;
        // The ratio 1 / 0, which any cell beats.
        let mut best_size = 1;
        let mut best_weight = 0;
        for (cell, (domain, &weight)) in domains.iter().zip(&self.weights).enumerate() {
            if domain.is_single() {
                continue;
            }
            let size = domain.len() as u64;
            if size * best_weight < best_size * weight {
                best = Some(cell);
                best_size = size;
                best_weight = weight;
            }
        }
        best
    }
}

impl<const W: usize> Brancher<W> for RestartBrancher {
    fn cell(&mut self, domains: &[Bits<W>]) -> Option<usize> {
        if self.follows_sums
            && let Some(cell) = self.in_nearest_sum(domains)
        {
            return Some(cell);
        }
        self.by_weight(domains)
    }

    fn value(&mut self, untried: Bits<W>) -> usize {
        self.random = self.random.wrapping_add(1);
        if !self.is_shuffled {
            return untried.lowest();
        }
        let place = mix(self.random) % untried.len() as u64;
        untried.iter().nth(place as usize).unwrap_or(0)
    }

    fn goes_on_after_conflict(&mut self, cell: usize) -> bool {
        self.weights[cell] += 1;
        self.conflicts_left -= 1;
        self.conflicts_left > 0
    }
}

/// Searches with restarts. False if the tally stopped it. The tally counts the different
/// solutions of all runs. With a seed, even the first run tries values in random order.
pub fn probe<const W: usize>(
    propagator: &mut Propagator<W>,
    seed: Option<u64>,
    tally: &mut Tally,
) -> bool {
    let problem = propagator.problem();
    let sums = problem.constraints.iter().filter(|it| it.is_equation());
    let mut brancher = RestartBrancher {
        sums: sums.map(Constraint::cells).collect(),
        follows_sums: false,
        weights: vec![1; problem.cells()],
        conflicts_left: 0,
        is_shuffled: seed.is_some(),
        random: seed.unwrap_or(0),
    };

    let mut cutoff = FIRST_CUTOFF;
    let mut seen = FxHashSet::default();
    loop {
        brancher.conflicts_left = cutoff;
        tally.found = 0;
        tally.kept = Some(Vec::new());
        let finished = propagator.search_by(&mut brancher, tally);

        if let Some(kept) = &tally.kept {
            seen.extend(kept.chunks(problem.cells()).map(<[u16]>::to_vec));
        }
        tally.found = seen.len() as u64;

        let was_cut_off = !finished && brancher.conflicts_left == 0;
        if !was_cut_off || tally.found >= tally.enough {
            return finished;
        }
        brancher.restart();
        cutoff += cutoff / CUTOFF_GROWTH;
    }
}
