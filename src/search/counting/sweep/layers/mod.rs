//! The sweep that fills a layer of cells at a time, and merges the states that a symmetry
//! links. It suits lines, whose values it keeps as masks that can be relabelled.
//!
//! A `route` gives the order of the cells and the cuts between `layer`s. At each cut is a
//! `frontier`, whose states the `group` of its symmetries makes `canonical`. The `survey`
//! builds these and estimates their cost, and `crossing` fills one layer.
//!
//! With rows for layers, it is how McKay and Wanless counted Latin squares.
//! A thicker layer is *filled by sets*: only the set
//! of values is chosen for each line that leaves it. The orders of those sets are counted
//! separately, as Felgenhauer and Jarvis counted the bands of a sudoku.

mod canonical;
mod crossing;
mod enumerator;
mod frontier;
mod group;
mod layer;
mod route;
mod rules;
mod survey;

use num_bigint::BigUint;

use super::transfer::StageOutline;
use super::{LONGEST_SWEEP, cost, outline, run};
use crate::base::fault::Result;
use crate::search::counting::offer::{
    Allowance, Budget, CountRequest, CountingPlan, Offer, Subproblem,
};
use frontier::Frontier;
use group::SymmetryGroup;
use layer::Layer;
use rules::{Mask, SweepRules};
use survey::{Halt, Surveyor};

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
}

struct Sweep {
    rules: SweepRules,
    start: Cut,
    stages: Vec<Stage>,
    outlines: Vec<StageOutline>,
}

impl Sweep {
    /// Whether some frontier has more symmetries than turns and reflections could give.
    fn has_much_symmetry(&self) -> bool {
        let has_much = |stage: &Stage| {
            let orbits = stage.end.group.chain.iter().map(|level| level.moves.len());
            orbits.fold(1, usize::saturating_mul) > 16
        };
        self.stages.iter().any(has_much)
    }

    fn cut_before(&self, stage: usize) -> &Cut {
        stage
            .checked_sub(1)
            .map_or(&self.start, |former| &self.stages[former].end)
    }
}

struct SweepPlan {
    sweep: Sweep,
    /// The kind of layer, in words for `--explain`.
    grain: &'static str,
}

/// Without lines, a sweep along a chain has smaller states and quicker steps. If that is
/// a rival, this one `needs_symmetry` to be worth offering.
pub fn offer<'a, const W: usize>(
    subproblem: &Subproblem<W>,
    needs_symmetry: bool,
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
    if needs_symmetry {
        routes.retain(|route| route.ends.len() < route.order.len());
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
            Ok(sweep) if needs_symmetry && !sweep.has_much_symmetry() => {}
            Ok(sweep) => {
                left.to_beat = cost(&sweep);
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
        cost(&self.sweep)
    }

    fn outline(&self) -> String {
        outline(&self.sweep, self.grain)
    }

    fn run(
        self: Box<Self>,
        request: CountRequest,
        budget: &Budget,
    ) -> Result<Option<BigUint>> {
        let first = self.sweep.start.frontier.first_state(&self.sweep.rules);
        Ok(Some(
            run(&self.sweep, &first, request, budget)?.iter().sum(),
        ))
    }
}
