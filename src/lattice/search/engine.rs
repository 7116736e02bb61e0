//! The choice between the two engines.

use super::bits::Bits;
use super::effort::Preference;
use super::estimate::{Estimate, Sampler};
use super::linear::{MOST_CELLS, Space};
use super::plan::{Plan, plan};
use super::problem::Constraint;
use super::propagate::{Network, Propagator};
use super::tally::Tally;
use super::walk::Walker;
use crate::control::Control;

pub enum Engine {
    Planned(Plan),
    Propagating,
}

/// Trying something is worth it while that costs no more than this share of the search.
pub const PLANNING_SHARE: f64 = 0.08;

/// What engines are chosen from.
pub struct EngineSelector<'c> {
    control: &'c Control,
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
        let can_plan = problem.cells() <= MOST_CELLS;
        let has_sums = problem
            .constraints
            .iter()
            .any(|constraint| matches!(constraint, Constraint::Equation { .. }));
        let mut selector = Self {
            control,
            space: None,
            can_plan,
            has_sums,
            preference,
            work: 0,
        };
        if can_plan && has_sums {
            selector.eliminate(network)?;
        }
        Some(selector)
    }

    fn eliminate<const W: usize>(&mut self, network: &Network<W>) -> Option<()> {
        self.work += self.space.insert(Space::new(&network.problem)?).take_work();
        Some(())
    }

    /// The engine that looks quickest from these starts, each of which stands for `weight` tasks.
    /// It tries up to `styles` plans, for as long as that costs little beside the search, or
    /// beside the cost `to_beat`.
    pub fn choose<const W: usize>(
        &mut self,
        network: &Network<W>,
        starts: &[Vec<Bits<W>>],
        weight: f64,
        styles: u64,
        to_beat: f64,
    ) -> (Engine, Estimate) {
        let mut sampler = Sampler::new(starts, weight);
        let mut best = (Engine::Propagating, Estimate::UNKNOWN);
        let began = self.work;
        let Some(first) = starts.first() else {
            return (Engine::Propagating, Estimate::NOTHING);
        };
        let styles = if self.preference == Preference::Propagating {
            0
        } else {
            styles
        };
        let typical: Vec<Bits<W>> = (0..first.len())
            .map(|cell| {
                starts
                    .iter()
                    .map(|start| start[cell])
                    .max_by_key(|domain| domain.len())
                    .unwrap_or(first[cell])
            })
            .collect();
        for style in 0..if self.can_plan { styles } else { 0 } {
            if self.control.is_stopped()
                || style > 0
                    && (self.work - began) as f64
                        > best.1.cost.min(to_beat) * PLANNING_SHARE / 2.0
            {
                break;
            }
            // Without sums of its own, a model may still gain from those that its lines imply.
            let with_space = self.has_sums || style % 4 == 3;
            if with_space && self.space.is_none() && self.eliminate(network).is_none() {
                self.can_plan = false;
                break;
            }
            let style = if self.has_sums {
                style
            } else {
                style ^ u64::from(style < 2)
            };
            let candidate = plan(
                &network.problem,
                &typical,
                self.space.clone().filter(|_| with_space),
                style,
            );
            let estimate = sampler.planned(
                &candidate,
                &network.problem,
                if styles > 1 {
                    to_beat.min(best.1.cost)
                } else {
                    0.0
                },
            );
            self.work += candidate.work + sampler.take_work();
            if estimate.cost < best.1.cost {
                best = (Engine::Planned(candidate), estimate);
            }
        }
        if self.preference == Preference::Planned {
            return best;
        }
        if best.1.cost > 200_000.0 * first.len() as f64
            && (styles != 1 || best.1.cost.is_infinite())
        {
            let estimate = sampler.propagating(network, self.control);
            self.work += sampler.take_work();
            if estimate.cost <= best.1.cost {
                best = (Engine::Propagating, estimate);
            }
        }
        best
    }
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
            Self::Propagating => Propagator::tightest_cell(domains),
        }
    }
}
