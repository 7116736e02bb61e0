//! The choice between the two engines, and the tally that both report to.

use super::bits::Bits;
use super::estimate::{Estimate, Sampler};
use super::linear::{MOST_CELLS, Space};
use super::plan::{Plan, plan};
use super::problem::Constraint;
use super::propagate::{Network, Propagator};
use super::walk::Walker;
use crate::control::Control;

/// What a search has found, and when it must stop.
pub struct Tally<'a> {
    pub found: u64,
    /// The solutions, one after another, if they are wanted.
    pub kept: Option<Vec<u16>>,
    pub enough: u64,
    pub work: u64,
    next_pause: u64,
    /// Asked now and then, with the work done and the solutions found, whether to go on.
    may_go_on: &'a (dyn Fn(u64, u64) -> bool + Sync),
}

const WORK_BETWEEN_PAUSES: u64 = 50_000;

impl<'a> Tally<'a> {
    pub fn new(enough: u64, may_go_on: &'a (dyn Fn(u64, u64) -> bool + Sync)) -> Self {
        Self {
            found: 0,
            kept: None,
            enough,
            work: 0,
            next_pause: WORK_BETWEEN_PAUSES,
            may_go_on,
        }
    }

    /// Each of these three says whether the search may go on.
    #[inline]
    pub fn add(&mut self, solutions: u64) -> bool {
        self.found += solutions;
        self.found < self.enough
    }

    pub fn take(&mut self, solution: impl Iterator<Item = u16>) -> bool {
        if let Some(kept) = &mut self.kept {
            kept.extend(solution);
        }
        self.add(1)
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> bool {
        self.work += work;
        self.work < self.next_pause || self.pause()
    }

    #[cold]
    fn pause(&mut self) -> bool {
        self.next_pause = self.work + WORK_BETWEEN_PAUSES;
        (self.may_go_on)(self.work, self.found)
    }
}

pub enum Engine {
    Planned(Plan),
    Propagating,
}

/// Lets tests hold an engine to account whatever the estimates say.
#[cfg_attr(not(test), allow(dead_code))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Quickest,
    Planned,
    Propagating,
}

/// Trying something is worth it while that costs no more than this share of the search.
pub const PLANNING_SHARE: f64 = 0.08;

/// What engines are chosen from.
pub struct Workshop<'c> {
    control: &'c Control,
    space: Option<Space>,
    can_plan: bool,
    has_sums: bool,
    preference: Preference,
    /// The work spent on planning so far.
    pub work: u64,
}

impl<'c> Workshop<'c> {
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
        let mut workshop = Self {
            control,
            space: None,
            can_plan,
            has_sums,
            preference,
            work: 0,
        };
        if can_plan && has_sums {
            workshop.eliminate(network)?;
        }
        Some(workshop)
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
