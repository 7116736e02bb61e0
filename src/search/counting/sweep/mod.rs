//! Counts by dynamic programming across the grid, a layer of cells at a time. Fillings
//! that leave the same subproblem, up to symmetry, are merged into one state.
//!
//! A `route` gives the order of the cells and the cuts between `layer`s. At each cut is a
//! `frontier`, whose states the `group` of its symmetries makes `canonical`. The `survey`
//! builds these and estimates their cost, and `run` fills the `table`s.
//!
//! With layers of one cell this is the transfer-matrix method. With rows it is how McKay
//! and Wanless counted Latin squares. A thicker layer is *filled by sets*: only the set
//! of values is chosen for each line that leaves it. The orders of those sets are counted
//! separately, as Felgenhauer and Jarvis counted the bands of a sudoku.

mod canonical;
mod diagram;
mod enumerator;
mod frontier;
mod group;
mod layer;
mod route;
mod rules;
mod run;
mod survey;
mod table;

use super::offer::{Allowance, CountRequest, CountingPlan, Offer, Subproblem, roughly};
use crate::base::control::Meter;
use crate::base::fault::Result;
use crate::base::words::{counted, grouped};
use crate::search::request::Shard;
use frontier::Frontier;
use group::SymmetryGroup;
use layer::Layer;
use rules::{Mask, SweepRules};
use run::SweepRun;
use survey::{Halt, Surveyor};

/// A sweep of over three years is left to the search, which needs no tables.
const LONGEST_SWEEP: f64 = 1e17;

/// A frontier with its symmetries.
struct Cut {
    frontier: Frontier,
    group: SymmetryGroup,
}

struct Stage {
    layer: Layer,
    /// If the layer is filled by sets, the sweep that counts the ways to order them.
    inner: Option<Box<Sweep>>,
    end: Cut,
    /// Estimates of the work, and of the number of states at the end.
    cost: f64,
    states: f64,
}

struct Sweep {
    rules: SweepRules,
    start: Cut,
    stages: Vec<Stage>,
}

impl Sweep {
    fn cut_before(&self, stage: usize) -> &Cut {
        stage
            .checked_sub(1)
            .map_or(&self.start, |former| &self.stages[former].end)
    }

    fn cost_from(&self, stage: usize) -> f64 {
        self.stages[stage..].iter().map(|stage| stage.cost).sum()
    }
}

struct SweepPlan {
    sweep: Sweep,
    /// The kind of layer, in words for `--explain`.
    grain: &'static str,
}

pub fn offer<'a, const W: usize>(
    subproblem: &Subproblem<W>,
    allowance: Allowance,
) -> Offer<'a> {
    let problem = &subproblem.network.problem;
    if problem.lines().next().is_some() && problem.values.count() > Mask::BITS as usize {
        return Offer::Declined("`distinct` has more than 64 values to keep track of");
    }

    let mut routes = route::routes(subproblem);
    // Small problems seldom favour bands, so tests force them.
    if allowance.forces_rare_paths
        && routes.iter().any(|route| route.inner_ends.is_some())
    {
        routes.retain(|route| route.inner_ends.is_some());
    }
    let mut left = Allowance {
        to_beat: allowance.to_beat.min(LONGEST_SWEEP),
        ..allowance
    };
    let mut best = None;
    let mut refusal = Offer::Slower;
    for (index, route) in routes.iter().enumerate() {
        // A route may take twice its share, as most give up early.
        let share = (2.0 / (routes.len() - index) as f64).min(1.0);
        let own = Allowance { work: left.work * share, ..left };
        let mut surveyor = Surveyor::new(own, subproblem.control);
        match surveyor.survey(problem, route) {
            Ok(sweep) => {
                left.to_beat = sweep.cost_from(0);
                best = Some(SweepPlan { sweep, grain: route.grain });
            }
            Err(Halt::OutOfWork) => refusal = Offer::Undecided,
            Err(Halt::Slower) => {}
        }
        left.work -= (surveyor.work as f64).min(own.work);
    }
    best.map_or(refusal, |plan| Offer::Feasible(Box::new(plan)))
}

impl CountingPlan for SweepPlan {
    fn cost(&self) -> f64 {
        self.sweep.cost_from(0)
    }

    fn outline(&self) -> String {
        let stages = &self.sweep.stages;
        let most = stages.iter().map(|stage| stage.states).fold(1.0, f64::max);
        let layers = counted(stages.len(), "layer");
        format!(
            "{layers}, {}, with up to {} states",
            self.grain,
            roughly(most)
        )
    }

    fn run(
        self: Box<Self>,
        request: CountRequest,
        meter: &Meter,
    ) -> Result<Option<u128>> {
        let CountRequest { counting, options, control, divisor, .. } = request;
        if counting.shard != Shard::WHOLE && divisor > 1 {
            return Ok(None);
        }

        let Sweep { rules, start, .. } = &self.sweep;
        let run = SweepRun::new(&self.sweep, counting.shard, control, Some(meter));
        let first = start.frontier.first_state(rules);
        let count = run.count(&first, options.room_for_states, control.threads());
        control.check()?;

        let most = grouped(run.most_states() as u128);
        control.explain(|| format!("The largest table of states held {most}."));
        Ok(Some(count))
    }
}
