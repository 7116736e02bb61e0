//! Decides how to count: which frame to use for symmetry, and which engine below it. The result is
//! a fixed list of tasks, the same on every machine, from which threads and shards take their work.

use rustc_hash::FxHashSet;

use super::automorphism::{Graph, Marks};
use super::effort::Effort;
use super::engine::{Engine, EngineSelector, PLANNING_SHARE};
use super::estimate::Estimate;
use super::problem::Constraint;
use super::propagate::{Network, Propagator};
use super::symmetry::{fillings, merged, orderings};
use crate::control::Control;
use crate::fault::Result;

/// Some cells with their values, and how many solutions each solution below them stands for.
#[derive(Clone)]
pub struct Task {
    pub givens: Vec<(u16, u16)>,
    pub weight: u128,
}

impl Task {
    pub fn enter<const W: usize>(&self, propagator: &mut Propagator<W>) -> bool {
        propagator.undo(0);
        propagator
            .assign(self.givens.iter().map(|&(cell, value)| (cell.into(), value.into())))
    }
}

pub struct Strategy<const W: usize> {
    /// The problem, with the orderings that break its symmetry.
    pub network: Network<W>,
    pub engine: Engine,
    pub tasks: Vec<Task>,
    pub estimate: Estimate,
}

/// Planning never takes much more than two seconds, nor a frame more than about 20 MB.
const MOST_PLANNING: f64 = 2e9;
const MOST_FILLINGS: usize = 100_000;
const LARGEST_FRAME: usize = 128;

/// Planning runs on one thread, so its share shrinks for searches that are long enough to use many.
fn planning_allowance(cost: f64) -> f64 {
    (0.24 * cost).min(2e7 + 0.012 * cost).min(MOST_PLANNING)
}

struct Strategist<'a, const W: usize> {
    root: Propagator<'a, W>,
    network: &'a Network<W>,
    graph: Graph<'a, W>,
    selector: EngineSelector<'a>,
    effort: Effort,
    limit: f64,
}

/// `None` if the problem is seen to have no solution.
pub fn devise<const W: usize>(
    network: &Network<W>,
    limit: u128,
    effort: Effort,
    control: &Control,
) -> Result<Option<Strategy<W>>> {
    let (Some(root), Some(selector)) = (
        Propagator::new(network),
        EngineSelector::new(network, effort.preference(), control),
    ) else {
        return Ok(None);
    };
    let mut strategist = Strategist {
        root,
        network,
        graph: Graph::new(&network.problem),
        selector,
        effort,
        limit: limit as f64,
    };
    let mut best = strategist.with_tasks(
        vec![Task { givens: Vec::new(), weight: 1 }],
        &[],
        f64::INFINITY,
    );
    // Frames grow a line at a time, from whichever has looked best so far.
    let mut unexplored = vec![(best.estimate.cost, Vec::new())];
    let mut seen = FxHashSet::default();
    while let Some(next) =
        (0..unexplored.len()).min_by(|&a, &b| unexplored[a].0.total_cmp(&unexplored[b].0))
        && strategist.is_worth_going_on(&best)
    {
        let (_, frame) = unexplored.swap_remove(next);
        for larger in strategist.extensions(&frame) {
            control.check()?;
            if !strategist.is_worth_going_on(&best)
                || !seen.insert(strategist.kind_of(&larger))
            {
                continue;
            }
            let Some(tried) = strategist.with_frame(&larger, strategist.cost_of(&best))
            else {
                continue;
            };
            unexplored.push((tried.estimate.cost, larger));
            if tried.estimate.cost < best.estimate.cost || effort.forced_work().is_some()
            {
                best = tried;
            }
        }
    }
    let cost = strategist.cost_of(&best);
    if cost > 2e7 {
        (best.engine, best.estimate) = strategist.choose_engine(
            &best.network,
            &best.tasks,
            48,
            planning_allowance(cost) / PLANNING_SHARE,
        );
    }
    control.check().map(|()| Some(best))
}

impl<const W: usize> Strategist<'_, W> {
    /// A count with a limit stops when it has seen enough.
    fn cost_of(&self, strategy: &Strategy<W>) -> f64 {
        strategy.estimate.cost
            * (self.limit / strategy.estimate.solutions.max(1.0)).min(1.0)
    }

    fn is_worth_going_on(&self, best: &Strategy<W>) -> bool {
        let spent = (self.graph.work + self.selector.work + self.root.work) as f64;
        self.effort.uses_symmetry()
            && spent
                < self
                    .effort
                    .forced_work()
                    .unwrap_or(planning_allowance(self.cost_of(best)))
    }

    fn marked(&mut self, frame: &[usize]) -> Vec<u64> {
        let mut marks = Marks::none(self.network.problem.cells(), false);
        marks.set_apart(frame);
        self.graph.colours(&marks)
    }

    /// The same for frames that a symmetry links.
    fn kind_of(&mut self, frame: &[usize]) -> u64 {
        self.marked(frame).into_iter().fold(0, u64::wrapping_add)
    }

    /// The frame with one more line of each kind, rarest first, and with the cells that stand alone.
    fn extensions(&mut self, frame: &[usize]) -> Vec<Vec<usize>> {
        let (problem, colours) = (&self.network.problem, self.marked(frame));
        let kinds = self.graph.constraint_colours(&colours);
        let how_common = |among: &[u64], colour: u64| {
            among.iter().filter(|&&other| other == colour).count()
        };
        let mut seen = FxHashSet::default();
        let mut lines: Vec<(usize, Vec<usize>)> = (problem.constraints.iter().zip(kinds))
            .filter(|&(constraint, &kind)| {
                !matches!(constraint, Constraint::Order { .. }) && seen.insert(kind)
            })
            .take(64)
            .map(|(constraint, &kind)| (how_common(kinds, kind), constraint.cells()))
            .collect();
        if !problem.is_value_symmetric() && frame.is_empty() {
            let cells = &colours[..problem.cells()];
            lines.extend(
                (0..cells.len())
                    .filter(|&cell| how_common(cells, cells[cell]) == 1)
                    .take(1)
                    .map(|cell| (0, vec![cell])),
            );
        }
        lines.sort_by_key(|(common, _)| *common);
        let joined = |(_, line): (usize, Vec<usize>)| {
            frame
                .iter()
                .copied()
                .chain(line.into_iter().filter(|cell| !frame.contains(cell)))
                .collect()
        };
        lines
            .into_iter()
            .map(joined)
            .filter(|larger: &Vec<usize>| {
                (frame.len() + 1..=LARGEST_FRAME).contains(&larger.len())
            })
            .collect()
    }

    fn with_frame(&mut self, frame: &[usize], to_beat: f64) -> Option<Strategy<W>> {
        let most =
            ((to_beat * PLANNING_SHARE / 2000.0) as usize).clamp(64, MOST_FILLINGS);
        let all = fillings(&mut self.root, &self.graph.classes, frame, most)?;
        let kinds = merged(all, &mut self.graph, &self.network.problem, frame);
        let givens = |values: &[u16]| {
            frame
                .iter()
                .map(|&cell| cell as u16)
                .zip(values.iter().copied())
                .collect()
        };
        let tasks = kinds
            .into_iter()
            .map(|filling| Task {
                givens: givens(&filling.values),
                weight: filling.weight,
            })
            .collect();
        Some(self.with_tasks(tasks, frame, to_beat))
    }

    /// Where values can be relabelled any frame will do far better than none, so a brief look does.
    fn awaits_frame(&self, frame: &[usize]) -> bool {
        frame.is_empty()
            && self.graph.classes.iter().any(|class| class.len() > 2)
            && self.network.problem.lines().any(|line| line.len() <= LARGEST_FRAME)
    }

    fn with_tasks(
        &mut self,
        mut tasks: Vec<Task>,
        frame: &[usize],
        to_beat: f64,
    ) -> Strategy<W> {
        let mut problem = self.network.problem.clone();
        let awaits_frame = self.awaits_frame(frame);
        if self.effort.uses_symmetry() && !awaits_frame && problem.cells() <= 1024 {
            let (orders, factor) = orderings(&mut self.graph, &problem, frame);
            problem.constraints.extend(orders);
            tasks
                .iter_mut()
                .for_each(|task| task.weight = task.weight.saturating_mul(factor));
        }
        let network = Network::new(problem);
        let (engine, estimate) = self.choose_engine(
            &network,
            &tasks,
            if awaits_frame { 1 } else { 4 },
            to_beat,
        );
        Strategy { network, engine, tasks, estimate }
    }

    fn choose_engine(
        &mut self,
        network: &Network<W>,
        tasks: &[Task],
        styles: u64,
        to_beat: f64,
    ) -> (Engine, Estimate) {
        let Some(mut propagator) = Propagator::new(network) else {
            return (Engine::Propagating, Estimate::NOTHING);
        };
        let sample: Vec<&Task> =
            tasks.iter().step_by(tasks.len().div_ceil(24).max(1)).collect();
        let mut starts = Vec::new();
        for task in &sample {
            starts
                .extend(task.enter(&mut propagator).then(|| propagator.domains.clone()));
        }
        let each = tasks.len() as f64 / sample.len().max(1) as f64;
        let (engine, mut estimate) =
            self.selector.choose(network, &starts, each, styles, to_beat);
        self.selector.work += propagator.work + 500 * network.problem.cells() as u64;
        estimate.cost += each * propagator.work as f64;
        estimate.solutions *= sample.iter().map(|task| task.weight as f64).sum::<f64>()
            / sample.len().max(1) as f64;
        (engine, estimate)
    }
}

impl<const W: usize> Strategy<W> {
    /// Splits tasks, a level at a time, until there are at least `wanted` or none can be split.
    pub fn split(&mut self, wanted: usize, control: &Control) -> Result<()> {
        let Some(mut propagator) = Propagator::new(&self.network) else {
            return Ok(());
        };
        let mut has_split = true;
        while self.tasks.len() < wanted && std::mem::take(&mut has_split) {
            let mut smaller = Vec::new();
            for task in std::mem::take(&mut self.tasks) {
                control.check()?;
                if !task.enter(&mut propagator) {
                    continue;
                }
                let Some(cell) = self
                    .engine
                    .next_cell(&propagator.domains)
                    .filter(|_| smaller.len() < 4 * wanted)
                else {
                    smaller.push(task);
                    continue;
                };
                has_split = true;
                let mark = propagator.mark();
                for value in propagator.domains[cell].iter() {
                    if propagator.assign([(cell, value)]) {
                        smaller.push(Task {
                            givens: [&task.givens[..], &[(cell as u16, value as u16)]]
                                .concat(),
                            ..task
                        });
                    }
                    propagator.undo(mark);
                }
            }
            self.tasks = smaller;
        }
        Ok(())
    }
}
