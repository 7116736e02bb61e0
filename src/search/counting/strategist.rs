//! Devises the strategy for a search: the frame to fill up to symmetry, and the engine
//! that completes each filling.

use rustc_hash::FxHashSet;

use super::offer::CountingPlan;
use super::options::CountOptions;
use super::strategy::Strategy;
use super::tasks::{Task, roughly};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::sorting::Order;
use crate::search::engines::estimate::Estimate;
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::engines::{Engine, EngineSelector, PLANNING_SHARE};
use crate::search::problem::Constraint;
use crate::search::symmetry::automorphism::{Colours, Graph, Marks, digest};
use crate::search::symmetry::blocks::{Block, blocks};
use crate::search::symmetry::frame::{WORK_FOR_A_FILLING, fillings, representatives};
use crate::search::symmetry::orderings;

/// `MOST_FILLINGS` and `LARGEST_FRAME` keep the fillings of a frame to about 20 MB.
const MOST_FILLINGS: usize = 100_000;
const LARGEST_FRAME: usize = 128;
/// A frame may always have this many fillings, however short the search.
const FEWEST_FILLINGS: usize = 64;
/// A frame is extended by at most this many kinds of line. A model with more has little
/// symmetry.
const MOST_EXTENSIONS: usize = 64;
/// With more cells, looking for orderings costs too much.
const MOST_CELLS_TO_ORDER: usize = 1024;
/// An engine is chosen on a sample of this many tasks.
const SAMPLED_TASKS: usize = 24;
/// The numbers of engine plans to try. A few are enough to compare frames. The best frame
/// then gets many, if its search costs more than `WORTH_MORE_PLANS`.
const PLANS_FOR_A_FRAME: u64 = 4;
const PLANS_FOR_THE_BEST: u64 = 48;
const WORTH_MORE_PLANS: f64 = 2e7;

/// The work that planning may take before a search of this cost. Planning runs on one
/// thread, so its share shrinks for searches that are long enough to use many.
pub fn planning_allowance(cost: f64) -> f64 {
    let if_short = 0.24 * cost;
    let if_long = 2e7 + 0.012 * cost;
    if_short.min(if_long)
}

/// The cheapest strategy found. `None` if the problem is seen to have no solution.
pub fn devise<const W: usize>(
    network: &Network<W>,
    limit: u128,
    options: CountOptions,
    most_planning: f64,
    control: &Control,
) -> Result<Option<Strategy<W>>> {
    let Some(root) = Propagator::new(network) else {
        return Ok(None);
    };
    let Some(selector) = EngineSelector::new(network, options.engine, control) else {
        return Ok(None);
    };
    let mut strategist = Strategist {
        root,
        network,
        graph: Graph::new(&network.problem),
        blocks: blocks(&network.problem),
        selector,
        options,
        limit,
        most_planning,
    };

    let mut best = strategist.with_best_frame(control)?;
    let cost = best.cost_up_to(limit);
    if cost > WORTH_MORE_PLANS {
        let stake = planning_allowance(cost).min(most_planning) / PLANNING_SHARE;
        (best.engine, best.estimate) = strategist.choose_engine(
            &best.network,
            &best.tasks,
            PLANS_FOR_THE_BEST,
            stake,
        );
        best.estimate.solutions *= roughly(&best.ordering_factor);
    }

    control.check()?;
    Ok(Some(best))
}

struct Strategist<'a, const W: usize> {
    root: Propagator<'a, W>,
    network: &'a Network<W>,
    graph: Graph<'a, W>,
    blocks: Vec<Block>,
    selector: EngineSelector<'a>,
    options: CountOptions,
    limit: u128,
    most_planning: f64,
}

impl<const W: usize> Strategist<'_, W> {
    /// A best-first search over frames: the cheapest so far is extended by one line.
    fn with_best_frame(&mut self, control: &Control) -> Result<Strategy<W>> {
        let mut best = self.with_tasks(vec![Task::whole()], &[], self.highest_stake());
        let mut unexplored = vec![(best.estimate.cost, Vec::new())];
        let mut seen = FxHashSet::default();

        while self.is_worth_going_on(&best)
            && let Some(frame) = take_cheapest(&mut unexplored)
        {
            for larger in self.extensions(&frame) {
                control.check()?;
                if !self.is_worth_going_on(&best) {
                    continue;
                }
                // Frames that a symmetry links have the same digest, and one will do.
                if !seen.insert(digest(&self.colours_with(&larger))) {
                    continue;
                }
                let stake = best.cost_up_to(self.limit).min(self.highest_stake());
                let Some(tried) = self.with_frame(&larger, stake) else {
                    continue;
                };

                unexplored.push((tried.estimate.cost, larger));
                let is_forced = self.options.work_for_frames.is_some();
                if is_forced || tried.estimate.cost < best.estimate.cost {
                    best = tried;
                }
            }
        }
        Ok(best)
    }

    /// The cap on the search cost from which a step of planning derives its allowance.
    fn highest_stake(&self) -> f64 {
        self.most_planning / PLANNING_SHARE
    }

    fn is_worth_going_on(&self, best: &Strategy<W>) -> bool {
        let spent = (self.graph.work + self.selector.work + self.root.work) as f64;
        let allowance =
            planning_allowance(best.cost_up_to(self.limit)).min(self.most_planning);
        self.options.uses_symmetry
            && spent < self.options.work_for_frames.unwrap_or(allowance)
    }

    /// The vertex colours under the symmetries that map the frame onto itself.
    fn colours_with(&mut self, frame: &[usize]) -> Colours {
        let mut marks = Marks::cells_and_values(self.network.problem.cells());
        marks.set_apart(frame);
        self.graph.colours(&marks)
    }

    /// The frames that add one line or sum to `frame`: one for each constraint colour,
    /// rarest first. An empty frame may also gain a single cell that no symmetry moves.
    fn extensions(&mut self, frame: &[usize]) -> Vec<Vec<usize>> {
        let problem = &self.network.problem;
        let colours = self.colours_with(frame);
        let line_colours = self.graph.constraint_colours(&colours);
        let frequency = |among: &[u64], colour: u64| {
            among.iter().filter(|&&other| other == colour).count()
        };

        let mut seen = FxHashSet::default();
        let mut additions: Vec<(usize, Vec<usize>)> = problem
            .constraints
            .iter()
            .zip(line_colours)
            .filter(|(constraint, _)| {
                matches!(
                    constraint,
                    Constraint::Distinct(_) | Constraint::Equation { .. }
                )
            })
            .filter(|&(_, &colour)| seen.insert(colour))
            .take(MOST_EXTENSIONS)
            .map(|(line, &colour)| (frequency(line_colours, colour), line.cells()))
            .collect();
        if frame.is_empty() && !problem.is_value_symmetric() {
            let cells = &colours[..problem.cells()];
            if let Some(cell) = cells.iter().position(|&own| frequency(cells, own) == 1) {
                additions.push((0, vec![cell]));
            }
        }
        additions.order_by_key(|&(frequency, _)| frequency);

        let mut frames = Vec::new();
        for (_, mut cells) in additions {
            cells.retain(|cell| !frame.contains(cell));
            if !cells.is_empty() && frame.len() + cells.len() <= LARGEST_FRAME {
                frames.push([frame, &cells].concat());
            }
        }
        frames
    }

    /// `None` if listing the frame's fillings costs too much beside `to_beat`.
    fn with_frame(&mut self, frame: &[usize], to_beat: f64) -> Option<Strategy<W>> {
        let affordable = (to_beat * PLANNING_SHARE / WORK_FOR_A_FILLING as f64) as usize;
        let most = affordable.clamp(FEWEST_FILLINGS, MOST_FILLINGS);
        let all = fillings(&mut self.root, &self.graph.classes, frame, most)?;

        let tasks = representatives(all, &mut self.graph, &self.network.problem, frame)
            .into_iter()
            .map(|filling| Task::whole().with_filling(frame, &filling))
            .collect();
        Some(self.with_tasks(tasks, frame, to_beat))
    }

    /// Whether this is the empty frame of a problem with interchangeable values. Any
    /// other frame will then do far better, so a rough estimate is enough for this one.
    fn awaits_frame(&self, frame: &[usize]) -> bool {
        frame.is_empty()
            && self.graph.classes.iter().any(|class| class.len() > 2)
            && self.network.problem.lines().any(|line| line.len() <= LARGEST_FRAME)
    }

    /// Breaks the symmetry that the frame leaves, and chooses an engine.
    fn with_tasks(
        &mut self,
        mut tasks: Vec<Task>,
        frame: &[usize],
        to_beat: f64,
    ) -> Strategy<W> {
        let mut problem = self.network.problem.clone();
        let awaits_frame = self.awaits_frame(frame);
        let mut ordering_factor = 1_u8.into();
        if self.options.uses_symmetry
            && !awaits_frame
            && problem.cells() <= MOST_CELLS_TO_ORDER
        {
            let (orders, factor) = orderings(&mut self.graph, &problem, frame);
            // The values of a block may be relabelled as long as nothing has told them apart.
            let told_apart: Vec<usize> = orders
                .iter()
                .flat_map(Constraint::cells)
                .chain(frame.iter().copied())
                .collect();
            for Block { cells, line, filling } in &self.blocks {
                if told_apart.iter().all(|cell| cells.binary_search(cell).is_err()) {
                    tasks = tasks
                        .iter()
                        .map(|task| task.with_filling(line, filling))
                        .collect();
                }
            }
            problem.constraints.extend(orders);
            ordering_factor = factor;
        }

        let network = Network::new(problem);
        let most_plans = if awaits_frame { 1 } else { PLANS_FOR_A_FRAME };
        let (engine, mut estimate) =
            self.choose_engine(&network, &tasks, most_plans, to_beat);
        estimate.solutions *= roughly(&ordering_factor);
        Strategy {
            ordering_factor,
            ..Strategy::new(network, engine, tasks, estimate)
        }
    }

    /// Chooses one engine for all the tasks, and estimates their total.
    fn choose_engine(
        &mut self,
        network: &Network<W>,
        tasks: &[Task],
        most_plans: u64,
        to_beat: f64,
    ) -> (Engine, Estimate) {
        let Some(mut propagator) = Propagator::new(network) else {
            return (Engine::Propagating, Estimate::NOTHING);
        };

        let step = tasks.len().div_ceil(SAMPLED_TASKS).max(1);
        let sample: Vec<&Task> = tasks.iter().step_by(step).collect();
        let mut starts = Vec::new();
        for task in &sample {
            if task.enter(&mut propagator) {
                starts.push(propagator.domains.clone());
            }
        }

        let sampled = sample.len().max(1) as f64;
        let tasks_for_each = tasks.len() as f64 / sampled;
        let (engine, mut estimate) =
            self.selector
                .choose(network, &starts, tasks_for_each, most_plans, to_beat);
        self.selector.work += propagator.work + 500 * network.problem.cells() as u64;

        let mean_weight =
            sample.iter().map(|task| task.rough_weight()).sum::<f64>() / sampled;
        estimate.cost += tasks_for_each * propagator.work as f64;
        estimate.solutions *= mean_weight;
        (engine, estimate)
    }
}

/// Removes the first of the frames with the lowest cost.
fn take_cheapest(frames: &mut Vec<(f64, Vec<usize>)>) -> Option<Vec<usize>> {
    let cheapest =
        (0..frames.len()).min_by(|&a, &b| frames[a].0.total_cmp(&frames[b].0))?;
    Some(frames.swap_remove(cheapest).1)
}
