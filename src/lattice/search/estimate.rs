//! Estimates the size of a search without doing it.
//!
//! A small population of nodes goes down the tree level by level. Where it would outgrow its size it is
//! thinned, and the survivors stand for more (Knuth's estimate, in Rubinstein's form). The choices
//! are seeded and use only exact arithmetic, so every machine comes to the same plan.

use super::bits::Bits;
use super::hash::mix;
use super::plan::Plan;
use super::problem::Problem;
use super::propagate::{Network, Propagator};
use super::walk::{Walker, step_cost};
use crate::control::Control;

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

const WORK_FOR_A_NODE: u64 = 60;

pub struct Sampler<'a, const W: usize> {
    starts: &'a [Vec<Bits<W>>],
    weight: f64,
    population: usize,
    largest_population: usize,
    draws: u64,
    work: u64,
}

impl<'a, const W: usize> Sampler<'a, W> {
    pub fn new(starts: &'a [Vec<Bits<W>>], weight: f64) -> Self {
        let size = starts.first().map_or(1, |start| start.len() * W);
        let largest_population = (1 + 4_000_000 / (size * size)).min(1 + 200_000 / size);
        Self {
            starts,
            weight,
            population: largest_population.min(12),
            largest_population,
            draws: 0,
            work: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Picks at most `population` of the nodes' options, evenly, as pairs of node and value.
    fn thin(
        &mut self,
        options: &[Bits<W>],
        population: usize,
        weight: &mut f64,
    ) -> Vec<(usize, usize)> {
        let all: Vec<(usize, usize)> = options
            .iter()
            .enumerate()
            .flat_map(|(node, values)| values.iter().map(move |value| (node, value)))
            .collect();
        if all.len() <= population {
            return all;
        }
        *weight = (*weight * all.len() as f64 / population as f64).min(1e250);
        let pick = |index: usize| {
            self.draws += 1;
            all[(index * all.len() + (mix(self.draws) % all.len() as u64) as usize)
                / population]
        };
        (0..population).map(pick).collect()
    }

    /// Grows the population for as long as that costs little beside the search, or beside `to_beat`. A
    /// population that dies out has missed the bottom of the tree, and is worth more effort.
    pub fn planned(
        &mut self,
        plan: &Plan,
        problem: &Problem<W>,
        to_beat: f64,
    ) -> Estimate {
        loop {
            let estimate = self.walk_down(plan, problem);
            let has_died = estimate.solutions == 0.0;
            let affordable = estimate.cost.min(to_beat)
                * if has_died { 0.05 } else { 0.01 }
                / (WORK_FOR_A_NODE as usize * plan.steps.len()) as f64;
            let population = (affordable as usize).min(self.largest_population);
            if population <= 2 * self.population {
                return Estimate {
                    cost: estimate.cost * if has_died { 2.0 } else { 1.0 },
                    ..estimate
                };
            }
            self.population = population.min(16 * self.population);
        }
    }

    fn walk_down(&mut self, plan: &Plan, problem: &Problem<W>) -> Estimate {
        let mut nodes: Vec<Walker<W>> = self
            .starts
            .iter()
            .map(|start| Walker::new(plan, problem, start))
            .collect();
        let (mut weight, mut cost) = (self.weight, 0.0);
        for step in &plan.steps {
            cost += weight * (nodes.len() as u64 * step_cost(step)) as f64;
            self.work += WORK_FOR_A_NODE * nodes.len() as u64;
            let options: Vec<Bits<W>> =
                nodes.iter_mut().map(|node| node.options(step)).collect();
            let picks = self.thin(&options, self.population, &mut weight);
            nodes = offspring(nodes, &picks);
            nodes
                .iter_mut()
                .zip(&picks)
                .for_each(|(node, &(_, value))| node.place(step, value));
        }
        Estimate { cost, solutions: weight * nodes.len() as f64 }
    }

    pub fn propagating(&mut self, network: &Network<W>, control: &Control) -> Estimate {
        let Some(mut propagator) = Propagator::new(network) else {
            return Estimate::NOTHING;
        };
        let (mut nodes, mut weight, mut estimate) =
            (self.starts.to_vec(), self.weight, Estimate::NOTHING);
        while !nodes.is_empty() && !control.is_stopped() {
            let cells: Vec<Option<usize>> =
                nodes.iter().map(|node| Propagator::tightest_cell(node)).collect();
            estimate.solutions +=
                weight * cells.iter().filter(|cell| cell.is_none()).count() as f64;
            let options: Vec<Bits<W>> = nodes
                .iter()
                .zip(&cells)
                .map(|(node, cell)| cell.map_or(Bits::EMPTY, |cell| node[cell]))
                .collect();
            let picks = self.thin(&options, self.population.div_ceil(2), &mut weight);
            let before = propagator.work;
            let child = |&(node, value): &(usize, usize)| {
                propagator.resume(&nodes[node]);
                propagator
                    .assign(cells[node].map(|cell| (cell, value)))
                    .then(|| propagator.domains.clone())
            };
            nodes = picks.iter().filter_map(child).collect();
            let work = propagator.work - before
                + (picks.len() * network.problem.cells() / 2) as u64;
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
        let count = picks[children.len()..]
            .iter()
            .take_while(|pick| pick.0 == index)
            .count();
        children.extend(std::iter::repeat_n(parent, count));
    }
    children
}
