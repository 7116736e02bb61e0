//! The search engines, and the choice between the two general ones.
//!
//! `walk` follows a `plan` that the `planner` made in advance, and `propagate` decides as
//! it goes. An `estimate` chooses between those two. `cover` places a whole value at a
//! time, by `packing`, and `chained` follows the tables of a chain. Every engine reports
//! to a `tally`.

pub mod chained;
mod connection;
pub mod cover;
pub mod estimate;
mod lookups;
pub mod narrow;
pub mod network;
pub mod packing;
mod plan;
mod planner;
pub mod propagate;
pub mod tally;
mod trail;
mod walk;

use std::sync::Arc;

use super::chain::Chain;
use super::problem::Constraint;
use super::problem::linear::{MOST_CELLS, Space};
use crate::base::bits::Bits;
use crate::base::control::Control;
use chained::ChainWalker;
use cover::Cover;
use estimate::{Estimate, Sampler};
use network::Network;
use plan::WalkPlan;
use planner::plan;
use propagate::{Propagator, tightest_cell};
use tally::Tally;
use walk::Walker;

pub enum Engine {
    Planned(WalkPlan),
    Propagating,
    /// This engine only counts, and keeps no solutions.
    Covering(Cover),
    Chained(Arc<Chain>),
}

impl Engine {
    /// Searches below the propagator's present domains. False if the tally stopped it.
    pub fn search<const W: usize>(
        &self,
        network: &Network<W>,
        from: &mut Propagator<W>,
        tally: &mut Tally,
    ) -> bool {
        match self {
            Self::Planned(plan) => {
                Walker::new(plan, &network.problem, &from.domains).search(tally)
            }
            Self::Propagating => from.search(tally),
            Self::Covering(cover) => cover.search(from, tally),
            Self::Chained(chain) => ChainWalker::new(chain, &from.domains).search(tally),
        }
    }

    /// How the engine searches, for `--explain`.
    pub fn in_words(&self) -> &'static str {
        match self {
            Self::Planned(_) => "filling cells in a planned order",
            Self::Propagating => "filling the cell with the fewest options first",
            Self::Covering(_) => "placing a whole value at a time",
            Self::Chained(_) => "filling cells in turn, with the constraints as tables",
        }
    }

    /// The cell that this engine would branch on next.
    pub fn next_cell<const W: usize>(&self, domains: &[Bits<W>]) -> Option<usize> {
        match self {
            Self::Planned(plan) => plan
                .steps
                .iter()
                .map(|step| step.cell)
                .find(|&cell| !domains[cell].is_single()),
            Self::Chained(chain) => {
                chain.cells.iter().copied().find(|&cell| !domains[cell].is_single())
            }
            Self::Propagating | Self::Covering(_) => tightest_cell(domains),
        }
    }
}

/// The share of a search's estimated cost that may be spent on planning it.
pub const PLANNING_SHARE: f64 = 0.08;

/// A walk that costs less than this for each cell is too short for a sample of the
/// propagating engine to pay for itself.
const SHORT_WALK: f64 = 200_000.0;

/// The engine for a search to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    /// Whichever the estimates favour.
    Quickest,
    Planned,
    Propagating,
}

/// Chooses engines for one problem, and keeps what those choices share.
pub struct EngineSelector<'c> {
    control: &'c Control,
    /// The eliminated sums, once a plan has needed them.
    space: Option<Space>,
    can_plan: bool,
    has_sums: bool,
    preference: Preference,
    /// The work spent on planning so far.
    pub work: u64,
}

impl<'c> EngineSelector<'c> {
    /// `None` if the sums contradict each other.
    pub fn new<const W: usize>(
        network: &Network<W>,
        preference: Preference,
        control: &'c Control,
    ) -> Option<Self> {
        let problem = &network.problem;
        let mut selector = Self {
            control,
            space: None,
            can_plan: problem.cells() <= MOST_CELLS,
            has_sums: problem.constraints.iter().any(Constraint::is_equation),
            preference,
            work: 0,
        };
        if selector.can_plan && selector.has_sums && !selector.eliminate(network) {
            return None;
        }
        Some(selector)
    }

    /// False if the sums contradict each other.
    fn eliminate<const W: usize>(&mut self, network: &Network<W>) -> bool {
        let Some(mut space) = Space::new(&network.problem) else {
            return false;
        };
        self.work += space.take_work();
        self.space = Some(space);
        true
    }

    /// The engine that looks quickest from these starts, each of which stands for
    /// `weight` tasks. It tries up to `most_plans` plans, for as long as that costs
    /// little beside the search, or beside the cost `to_beat`.
    pub fn choose<const W: usize>(
        &mut self,
        network: &Network<W>,
        starts: &[Vec<Bits<W>>],
        weight: f64,
        most_plans: u64,
        to_beat: f64,
    ) -> (Engine, Estimate) {
        if starts.is_empty() {
            return (Engine::Propagating, Estimate::NOTHING);
        }
        let most_plans = if self.preference == Preference::Propagating {
            0
        } else {
            most_plans
        };
        // A caller that allows only one plan wants a quick estimate, so it gets the
        // smallest sample, and the propagating engine is tried only if the plan fails.
        let is_quick = most_plans == 1;

        let mut sampler = Sampler::new(starts, weight);
        let typical = typical_domains(starts);
        let work_before = self.work;
        let mut engine = Engine::Propagating;
        let mut best = Estimate::UNKNOWN;

        for attempt in 0..most_plans {
            let stake = best.cost.min(to_beat);
            let spent = (self.work - work_before) as f64;
            let is_too_costly = attempt > 0 && spent > stake * PLANNING_SHARE / 2.0;
            if !self.can_plan || is_too_costly || self.control.is_stopped() {
                break;
            }
            let Some(candidate) = self.plan(network, &typical, attempt) else {
                break;
            };

            let stake = if is_quick { 0.0 } else { stake };
            let estimate = sampler.planned(&candidate, &network.problem, stake);
            self.work += candidate.work + sampler.take_work();
            if estimate.cost < best.cost {
                engine = Engine::Planned(candidate);
                best = estimate;
            }
        }

        let is_long = best.cost > SHORT_WALK * typical.len() as f64;
        let tries_propagating = best.cost.is_infinite() || (is_long && !is_quick);
        if tries_propagating && self.preference != Preference::Planned {
            let estimate = sampler.propagating(
                network,
                best.cost.min(to_beat) * PLANNING_SHARE,
                self.control,
            );
            self.work += sampler.take_work();
            if estimate.cost <= best.cost {
                return (Engine::Propagating, estimate);
            }
        }
        (engine, best)
    }

    /// The plan for attempt number `attempt`, counted from 0. `None` if the sums
    /// contradict each other, and then no more plans are made.
    fn plan<const W: usize>(
        &mut self,
        network: &Network<W>,
        typical: &[Bits<W>],
        attempt: u64,
    ) -> Option<WalkPlan> {
        // Without sums of its own, a model may still gain from those that its lines
        // imply, so every fourth attempt uses them.
        let uses_sums = self.has_sums || attempt % 4 == 3;
        if uses_sums && self.space.is_none() && !self.eliminate(network) {
            self.can_plan = false;
            return None;
        }
        let space = if uses_sums { self.space.clone() } else { None };

        // Variant 0 finishes constraints first, which suits sums. Variant 1 takes the
        // fewest options first, so it is tried first when there are no sums.
        let variant = match attempt {
            0 if !self.has_sums => 1,
            1 if !self.has_sums => 0,
            _ => attempt,
        };
        Some(plan(&network.problem, typical, space, variant))
    }
}

/// For each cell, the largest domain that it has in any start. There must be a start.
fn typical_domains<const W: usize>(starts: &[Vec<Bits<W>>]) -> Vec<Bits<W>> {
    let mut typical = starts[0].clone();
    for start in starts {
        for (largest, &domain) in typical.iter_mut().zip(start) {
            if domain.len() >= largest.len() {
                *largest = domain;
            }
        }
    }
    typical
}
