//! The sweep that fills one cell at a time, along a chain. It can carry a quantity.

use std::sync::Arc;

use super::steps::Steps;
use super::stepwise::StepwiseSweep;
use crate::base::arithmetic::gcd;
use crate::base::bits::Bits;
use crate::search::chain::Chain;
use crate::search::counting::offer::{Allowance, CountingPlan, Offer};

/// A weight has a coefficient for each value that the quantity might take.
const MOST_COEFFICIENTS: u64 = 100_000;

pub struct ByCells {
    pub chain: Arc<Chain>,
    /// Gains are counted in this unit.
    unit: u64,
    /// A count may sort interchangeable columns, and has a coefficient for each gain. A
    /// sweep that only picks out one solution does neither.
    is_a_count: bool,
}

impl ByCells {
    pub fn new(chain: Arc<Chain>, is_a_count: bool) -> Self {
        let unit = chain.steps.iter().map(|step| step.gain.spacing).fold(0, gcd).max(1);
        Self { chain, unit, is_a_count }
    }
}

/// The best sweep along any of these chains.
pub fn offer<'a>(chains: &[Arc<Chain>], mut allowance: Allowance) -> Offer<'a> {
    allowance.work /= chains.len() as f64;
    let mut best = None;
    for chain in chains {
        let steps = ByCells::new(chain.clone(), true);
        let spreads =
            chain.steps.iter().map(|step| step.gain.spread() as u64 / steps.unit);
        if spreads.sum::<u64>() > MOST_COEFFICIENTS {
            return Offer::Declined("the quantity could take over 100,000 values");
        }
        if let Some(sweep) = StepwiseSweep::new(steps, allowance) {
            allowance.to_beat = sweep.cost();
            best = Some(sweep);
        }
    }
    StepwiseSweep::into_offer(best)
}

impl Steps for ByCells {
    const GRAIN: &'static str = "cell by cell";

    fn count(&self) -> usize {
        self.chain.steps.len()
    }

    fn width(&self) -> usize {
        self.chain.width
    }

    fn most_successors(&self, step: usize) -> u32 {
        self.chain.steps[step].most_options()
    }

    fn cost(&self, step: usize) -> u64 {
        self.chain.steps[step].cost()
    }

    fn spread(&self, step: usize) -> usize {
        match self.is_a_count {
            true => (self.chain.steps[step].gain.spread() as u64 / self.unit) as usize,
            false => 0,
        }
    }

    fn are_same(&self, a: usize, b: usize) -> bool {
        self.chain.steps[a] == self.chain.steps[b]
    }

    fn quantity(&self, gain: usize) -> i128 {
        let least: i128 =
            self.chain.steps.iter().map(|it| i128::from(it.gain.least)).sum();
        self.chain.constant + least + gain as i128 * i128::from(self.unit)
    }

    #[inline(always)]
    fn each_successor(
        &self,
        step: usize,
        state: &[u64],
        next: &mut [u64],
        mut visit: impl FnMut(&[u64], usize),
    ) {
        let step = &self.chain.steps[step];
        let mut options = Bits([step.options(state)]);
        while let Some(value) = options.pop() {
            if !step.apply(state, value, next) {
                continue;
            }
            if self.is_a_count {
                step.sort(next);
            }
            let gain = match step.gain.spread() {
                0 => 0,
                _ => (step.gain.of(state, value) - step.gain.least) as u64 / self.unit,
            };
            visit(next, gain as usize);
        }
    }
}
