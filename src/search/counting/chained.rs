//! Counts by a search along a chain. If the search is long, its tasks are the fillings of
//! the first row, up to symmetry.

use std::sync::Arc;

use super::offer::{Allowance, Offer, Subproblem};
use super::strategy::Strategy;
use super::tasks::Task;
use crate::search::chain::Chain;
use crate::search::engines::Engine;
use crate::search::engines::chained::{ChainWalker, estimate};
use crate::search::engines::estimate::Estimate;
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::symmetry::automorphism::Graph;
use crate::search::symmetry::frame::{fillings, representatives};

/// An estimate rests on this many tasks.
const SAMPLED_TASKS: usize = 8;
/// A shorter search would take longer to find its symmetries than they would save.
const WORTH_A_FRAME: f64 = 3e8;
/// Symmetry seldom makes a search more times shorter than this.
const MOST_GAIN: f64 = 30.0;
/// About ten days.
const LONGEST: f64 = 1e15;
const MOST_FILLINGS: usize = 20_000;

pub fn offer<'a, const W: usize>(
    subproblem: &Subproblem<W>,
    chain: &Arc<Chain>,
    allowance: Allowance,
) -> Offer<'a> {
    let Some(mut root) = Propagator::new(subproblem.network) else {
        return Offer::Undecided;
    };
    let estimate_for = |tasks: &[Task], root: &mut Propagator<W>| {
        let sample = tasks.iter().step_by(tasks.len().div_ceil(SAMPLED_TASKS).max(1));
        let scale = tasks.len() as f64 / sample.len().max(1) as f64;
        let work = allowance.work / 4.0 / sample.len() as f64;
        let mut sum = Estimate::NOTHING;
        for task in sample {
            let work_before = root.work;
            if task.enter(root) {
                let own = estimate(&ChainWalker::new(chain, &root.domains), work);
                sum.cost += scale * own.cost;
                sum.solutions += scale * own.solutions * task.rough_weight();
            }
            sum.cost += scale * (root.work - work_before) as f64;
        }
        sum
    };

    let mut tasks = vec![Task::whole()];
    let mut best = estimate_for(&tasks, &mut root);
    let is_in_the_running =
        (WORTH_A_FRAME..MOST_GAIN * allowance.to_beat.min(LONGEST)).contains(&best.cost);
    if is_in_the_running || allowance.forces_rare_paths {
        let problem = &subproblem.network.problem;
        let frame = &chain.cells[..chain.row_length.min(chain.cells.len())];
        let mut graph = Graph::new(problem);
        if let Some(all) = fillings(&mut root, &graph.classes, frame, MOST_FILLINGS) {
            let orbits = representatives(all, &mut graph, problem, frame);
            tasks = orbits
                .iter()
                .map(|filling| Task::whole().with_filling(frame, filling))
                .collect();
            best = estimate_for(&tasks, &mut root);
        }
    }
    let network = Network::new(subproblem.network.problem.clone());
    Offer::Feasible(Box::new(Strategy::new(
        network,
        Engine::Chained(chain.clone()),
        tasks,
        best,
    )))
}
