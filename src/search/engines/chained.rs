//! The engine for models with many small formulas: it backtracks along a chain, whose
//! tables have replaced them.

use super::estimate::Estimate;
use super::tally::Tally;
use crate::base::bits::Bits;
use crate::search::chain::Chain;
use crate::search::hash::QuickRandom;

/// Roughly nanoseconds for going down one step, besides the step's own cost.
const WORK_FOR_A_DESCENT: u64 = 12;
/// The fewest and the most nodes of each level that an estimate follows.
const POPULATIONS: [usize; 2] = [32, 20_000];
/// Weights are capped at this, so that costs stay finite and can be compared.
const MOST_WEIGHT: f64 = 1e250;

pub struct ChainWalker<'a> {
    chain: &'a Chain,
    /// The domain of each step's cell.
    domains: Vec<u64>,
}

impl<'a> ChainWalker<'a> {
    pub fn new<const W: usize>(chain: &'a Chain, domains: &[Bits<W>]) -> Self {
        Self {
            chain,
            domains: chain.cells.iter().map(|&cell| domains[cell].0[0]).collect(),
        }
    }

    #[inline(always)]
    fn options(&self, step: usize, state: &[u64]) -> Bits<1> {
        Bits([self.chain.steps[step].options(state) & self.domains[step]])
    }

    /// False if the tally stopped it.
    pub fn search(&self, tally: &mut Tally) -> bool {
        match self.chain.width {
            1 => self.search_with(1, tally),
            width => self.search_with(width, tally),
        }
    }

    #[inline(always)]
    fn search_with(&self, width: usize, tally: &mut Tally) -> bool {
        let Chain { steps, cells, .. } = self.chain;
        // For each step down to the present one: its state, and the values still to try.
        let mut states = vec![0; (steps.len() + 1) * width];
        let mut untried = vec![Bits::EMPTY; steps.len()];
        let mut solution = vec![0; steps.len()];
        untried[0] = self.options(0, &states[..width]);

        let mut step = 0;
        loop {
            let Some(value) = untried[step].pop() else {
                if step == 0 {
                    return true;
                }
                step -= 1;
                continue;
            };
            if !tally.spend(WORK_FOR_A_DESCENT + steps[step].cost()) {
                return false;
            }
            let (state, next) = states[step * width..][..2 * width].split_at_mut(width);
            if !steps[step].apply(state, value, next) {
                continue;
            }
            solution[cells[step]] = value as u16;
            if step + 1 < steps.len() {
                step += 1;
                untried[step] = self.options(step, next);
            } else if !tally.take(solution.iter().copied()) {
                return false;
            }
        }
    }
}

/// Estimates a search in about this much work, by a population as in `estimate`.
pub fn estimate(walker: &ChainWalker, work: f64) -> Estimate {
    let Chain { ref steps, width, .. } = *walker.chain;
    let for_a_descent: u64 =
        steps.iter().map(|it| 2 * (WORK_FOR_A_DESCENT + it.cost())).sum();
    let population =
        ((work / for_a_descent as f64) as usize).clamp(POPULATIONS[0], POPULATIONS[1]);

    let mut random = QuickRandom::new(0);
    let mut nodes = vec![0; width];
    let mut children = Vec::new();
    let mut next = vec![0; width];
    let mut weight = 1.0;
    let mut cost = 0.0;
    for (index, step) in steps.iter().enumerate() {
        let count = nodes.len() / width;
        let taken = count.min(population);
        weight = (weight * count as f64 / taken as f64).min(MOST_WEIGHT);
        let mut tried = 0;
        for stratum in 0..taken {
            let place = (stratum as u64 * count as u64 + random.below(count) as u64)
                / taken as u64;
            let state = &nodes[place as usize * width..][..width];
            for value in walker.options(index, state).iter() {
                tried += 1;
                if step.apply(state, value, &mut next) {
                    children.extend_from_slice(&next);
                }
            }
        }
        cost += weight * (tried * (WORK_FOR_A_DESCENT + step.cost())) as f64;
        if children.is_empty() {
            // The nodes that were not followed may go on to the bottom.
            let unseen = if weight > 1.0 {
                (steps.len() - index) as f64 * weight * taken as f64
            } else {
                0.0
            };
            return Estimate {
                cost: cost + unseen * step.cost() as f64,
                solutions: 0.0,
            };
        }
        std::mem::swap(&mut nodes, &mut children);
        children.clear();
    }
    Estimate {
        cost,
        solutions: weight * (nodes.len() / width) as f64,
    }
}
