//! Estimates the size of a search without doing it.
//!
//! A small crowd of nodes goes down the tree level by level. Where it would outgrow its size it is
//! thinned, and the survivors stand for more (Knuth's estimate, in Rubinstein's form). The choices
//! are seeded and use only exact arithmetic, so every machine comes to the same plan.

use super::automorphism::mix;
use super::bits::Bits;
use super::plan::Plan;
use super::problem::Problem;
use super::propagate::{Network, Propagator};
use super::walk::{Walker, step_cost};

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// Roughly nanoseconds.
    pub cost: f64,
    pub solutions: f64,
}

impl Estimate {
    pub const UNKNOWN: Self = Self { cost: f64::INFINITY, solutions: 0.0 };
    pub const NOTHING: Self = Self { cost: 0.0, solutions: 0.0 };
}

pub struct Sampler<'a, const W: usize> {
    starts: &'a [Vec<Bits<W>>],
    weight: f64,
    crowd: usize,
    draws: u64,
    work: u64,
}

impl<'a, const W: usize> Sampler<'a, W> {
    /// A longer search deserves a larger crowd.
    pub fn new(starts: &'a [Vec<Bits<W>>], weight: f64, expected_cost: f64) -> Self {
        let size = starts.first().map_or(1, |start| start.len() * W) as f64;
        let wanted =
            if expected_cost.is_finite() { expected_cost / (100_000.0 * size) } else { 0.0 };
        Self {
            starts,
            weight,
            crowd: wanted.clamp(24.0, 400.0).min(1.0 + 4e6 / (size * size)) as usize,
            draws: 0,
            work: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Picks at most `crowd` of the nodes' options, evenly, as pairs of node and value.
    fn thin(&mut self, options: &[Bits<W>], crowd: usize, weight: &mut f64) -> Vec<(usize, usize)> {
        let all: Vec<(usize, usize)> = options
            .iter()
            .enumerate()
            .flat_map(|(node, values)| values.iter().map(move |value| (node, value)))
            .collect();
        if all.len() <= crowd {
            return all;
        }
        *weight = (*weight * all.len() as f64 / crowd as f64).min(1e250);
        let pick = |index: usize| {
            self.draws += 1;
            all[(index * all.len() + (mix(self.draws) % all.len() as u64) as usize) / crowd]
        };
        (0..crowd).map(pick).collect()
    }

    pub fn planned(&mut self, plan: &Plan, problem: &Problem<W>) -> Estimate {
        let mut nodes: Vec<Walker<W>> =
            self.starts.iter().map(|start| Walker::new(plan, problem, start)).collect();
        let (mut weight, mut cost) = (self.weight, 0.0);
        for step in &plan.steps {
            cost += weight * (nodes.len() as u64 * step_cost(step)) as f64;
            self.work += 60 * nodes.len() as u64;
            let options: Vec<Bits<W>> = nodes.iter_mut().map(|node| node.options(step)).collect();
            let picks = self.thin(&options, self.crowd, &mut weight);
            nodes = offspring(nodes, &picks);
            nodes.iter_mut().zip(&picks).for_each(|(node, &(_, value))| node.place(step, value));
        }
        Estimate { cost, solutions: weight * nodes.len() as f64 }
    }

    pub fn propagating(&mut self, network: &Network<W>) -> Estimate {
        let Some(mut propagator) = Propagator::new(network) else { return Estimate::NOTHING };
        let (mut nodes, mut weight, mut estimate) =
            (self.starts.to_vec(), self.weight, Estimate::NOTHING);
        while !nodes.is_empty() {
            let cells: Vec<Option<usize>> =
                nodes.iter().map(|node| Propagator::tightest_cell(node)).collect();
            estimate.solutions +=
                weight * cells.iter().filter(|cell| cell.is_none()).count() as f64;
            let options: Vec<Bits<W>> = nodes
                .iter()
                .zip(&cells)
                .map(|(node, cell)| cell.map_or(Bits::EMPTY, |cell| node[cell]))
                .collect();
            let picks = self.thin(&options, self.crowd.div_ceil(2), &mut weight);
            let before = propagator.work;
            let child = |&(node, value): &(usize, usize)| {
                propagator.resume(&nodes[node]);
                propagator
                    .assign(cells[node].map(|cell| (cell, value)))
                    .then(|| propagator.domains.clone())
            };
            nodes = picks.iter().filter_map(child).collect();
            let work =
                propagator.work - before + (picks.len() * network.problem.cells() / 2) as u64;
            estimate.cost += weight * work as f64;
            self.work += work;
        }
        estimate
    }
}

/// One node for each pick, which come in the order of their parents. The last child of a parent
/// takes its place, and only the others are copies.
fn offspring<T: Clone>(parents: Vec<T>, picks: &[(usize, usize)]) -> Vec<T> {
    let mut children = Vec::with_capacity(picks.len());
    for (index, parent) in parents.into_iter().enumerate() {
        let count = picks[children.len()..].iter().take_while(|pick| pick.0 == index).count();
        children.extend(std::iter::repeat_n(parent, count));
    }
    children
}
