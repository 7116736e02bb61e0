//! Estimates the size of a search without doing it.
//!
//! A small population of nodes goes down the tree level by level. When it outgrows its
//! size it is thinned, and the survivors get more weight (Knuth's estimator, in
//! Rubinstein's form, stochastic enumeration). The choices are seeded and use only exact
//! arithmetic, so every machine comes to the same plan.

use super::network::Network;
use super::plan::WalkPlan;
use super::propagate::{Propagator, tightest_cell};
use super::walk::Walker;
use crate::base::bits::Bits;
use crate::base::control::Control;
use crate::search::hash::mix;
use crate::search::problem::Problem;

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

/// Roughly nanoseconds to take one node of a walk down one level, with its copying.
const WORK_FOR_A_NODE: u64 = 60;
/// The first population is small, because most searches are too short to repay more.
const FIRST_POPULATION: usize = 12;
/// `MOST_WORDS` bounds the population times the words in a node, which limits memory.
/// `MOST_COPIED_WORDS` bounds the population times the square of those words, which
/// limits the time spent on copying each node at each level.
const MOST_WORDS: usize = 200_000;
const MOST_COPIED_WORDS: usize = 4_000_000;
/// A population grows at most by this factor, since the estimate that asks for it is
/// rough.
const MOST_GROWTH: usize = 16;
/// The share of a search's cost that sampling it may take.
const SAMPLING_SHARE: f64 = 0.01;
/// The share if the population died out, and so has missed the bottom of the tree.
const SAMPLING_SHARE_IF_EXTINCT: f64 = 0.05;
/// Weights are capped at this, so that costs stay finite and can be compared.
const MOST_WEIGHT: f64 = 1e250;

/// A node of the next level: a node of this one, and a value for its next cell.
#[derive(Clone, Copy)]
struct Branch {
    parent: usize,
    value: usize,
}

pub struct Sampler<'a, const W: usize> {
    /// The domains at the top of the tree.
    starts: &'a [Vec<Bits<W>>],
    /// How many tasks each start stands for.
    weight: f64,
    population: usize,
    largest_population: usize,
    random: u64,
    work: u64,
}

impl<'a, const W: usize> Sampler<'a, W> {
    pub fn new(starts: &'a [Vec<Bits<W>>], weight: f64) -> Self {
        let words = starts.first().map_or(1, |start| start.len() * W);
        let largest_population =
            1 + (MOST_COPIED_WORDS / words / words).min(MOST_WORDS / words);
        Self {
            starts,
            weight,
            population: largest_population.min(FIRST_POPULATION),
            largest_population,
            random: 0,
            work: 0,
        }
    }

    /// The work done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Picks at most `most` of the nodes' options by stratified sampling, and raises the
    /// weight to make up for the others. The branches keep their order.
    fn thin(
        &mut self,
        options: &[Bits<W>],
        most: usize,
        weight: &mut f64,
    ) -> Vec<Branch> {
        let mut all = Vec::new();
        for (parent, values) in options.iter().enumerate() {
            all.extend(values.iter().map(|value| Branch { parent, value }));
        }
        if all.len() <= most {
            return all;
        }

        *weight = (*weight * all.len() as f64 / most as f64).min(MOST_WEIGHT);
        let total = all.len() as u64;
        let pick = |stratum: u64| {
            self.random += 1;
            let place = (stratum * total + mix(self.random) % total) / most as u64;
            all[place as usize]
        };
        (0..most as u64).map(pick).collect()
    }

    /// The cost of walking a plan. The population grows for as long as that costs little
    /// beside the search, or beside the cost `to_beat`.
    pub fn planned(
        &mut self,
        plan: &WalkPlan,
        problem: &Problem<W>,
        to_beat: f64,
    ) -> Estimate {
        let work_for_each =
            (WORK_FOR_A_NODE * plan.steps.len() as u64 + plan.cost_of_formulas()) as f64;
        loop {
            let mut estimate = self.walk_down(plan, problem);
            let is_extinct = estimate.solutions == 0.0;
            let share = if is_extinct {
                SAMPLING_SHARE_IF_EXTINCT
            } else {
                SAMPLING_SHARE
            };
            let affordable = estimate.cost.min(to_beat) * share / work_for_each;
            let population = (affordable as usize).min(self.largest_population);

            // Less than twice the population would tell little more.
            if population <= 2 * self.population {
                if is_extinct {
                    // The levels that were not reached cost something too.
                    estimate.cost *= 2.0;
                }
                return estimate;
            }
            self.population = population.min(MOST_GROWTH * self.population);
        }
    }

    fn walk_down(&mut self, plan: &WalkPlan, problem: &Problem<W>) -> Estimate {
        let mut nodes: Vec<Walker<W>> = self
            .starts
            .iter()
            .map(|start| Walker::new(plan, problem, start))
            .collect();
        let mut weight = self.weight;
        let mut cost = 0.0;

        for step in &plan.steps {
            cost += weight * (nodes.len() as u64 * step.cost()) as f64;
            self.work += WORK_FOR_A_NODE * nodes.len() as u64;

            let options: Vec<Bits<W>> =
                nodes.iter_mut().map(|node| node.options(step)).collect();
            let branches = self.thin(&options, self.population, &mut weight);
            nodes = offspring(nodes, &branches);
            for (node, branch) in nodes.iter_mut().zip(&branches) {
                node.place(step, branch.value);
            }
        }
        Estimate { cost, solutions: weight * nodes.len() as f64 }
    }

    /// The cost of the propagating engine. Its nodes cost more, so the population is
    /// halved, and after `most_work` it shrinks to half of `FIRST_POPULATION`.
    pub fn propagating(
        &mut self,
        network: &Network<W>,
        most_work: f64,
        control: &Control,
    ) -> Estimate {
        let Some(mut propagator) = Propagator::new(network) else {
            return Estimate::NOTHING;
        };
        let mut nodes = self.starts.to_vec();
        let mut weight = self.weight;
        let mut estimate = Estimate::NOTHING;

        while !nodes.is_empty() && !control.is_stopped() {
            let cells: Vec<Option<usize>> =
                nodes.iter().map(|node| tightest_cell(node)).collect();
            let solved = cells.iter().filter(|cell| cell.is_none()).count();
            estimate.solutions += weight * solved as f64;

            let options: Vec<Bits<W>> = nodes
                .iter()
                .zip(&cells)
                .map(|(node, cell)| cell.map_or(Bits::EMPTY, |cell| node[cell]))
                .collect();
            let mut population = self.population;
            if self.work as f64 > most_work {
                population = population.min(FIRST_POPULATION);
            }
            let branches = self.thin(&options, population.div_ceil(2), &mut weight);

            let work_before = propagator.work;
            let mut children = Vec::new();
            for &Branch { parent, value } in &branches {
                propagator.resume(&nodes[parent]);
                if propagator.assign(cells[parent].map(|cell| (cell, value))) {
                    children.push(propagator.domains.clone());
                }
            }
            nodes = children;

            let choosing = branches.len() as u64 * network.problem.cells() as u64 / 2;
            let work = propagator.work - work_before + choosing;
            estimate.cost += weight * work as f64;
            self.work += work;
        }
        estimate
    }
}

/// One copy of its parent for each branch. The branches must be sorted by parent. A
/// parent is moved into its last child, so only the other children are cloned.
fn offspring<T: Clone>(parents: Vec<T>, branches: &[Branch]) -> Vec<T> {
    let mut children = Vec::with_capacity(branches.len());
    for (index, parent) in parents.into_iter().enumerate() {
        let count = branches[children.len()..]
            .iter()
            .take_while(|branch| branch.parent == index)
            .count();
        children.extend(std::iter::repeat_n(parent, count));
    }
    children
}
