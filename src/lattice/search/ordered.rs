//! Lists solutions in reading order, although the engines are quickest in an order of their own.
//!
//! A node fixes the first few cells. If it has few enough solutions they are found in any order,
//! and sorted; otherwise it is split on its next cell. Nodes are solved on all threads but handed
//! over in turn, so the order is the same however many there are. While only a few members are
//! wanted, a node is split as soon as it is known to have one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::effort::Preference;
use super::engine::{Engine, EngineSelector};
use super::problem::Problem;
use super::propagate::{Network, Propagator};
use super::tally::Tally;
use crate::control::Control;
use crate::fault::Result;
use crate::lattice::Visitor;

/// Up to so many members are found one by one.
const FEW: usize = 16;
/// The most cells in one batch of solutions.
const BATCH_CELLS: usize = 1 << 19;
/// Work after which a node is split, so that output starts, and threads share the search.
const PATIENCE: u64 = 40_000_000;
/// Fixing cells in reading order can make a search slower, so a fruitless node that is this small
/// a share of the whole is left to finish.
const SMALLEST_SPLIT: f64 = 1.0 / 200.0;

struct Node {
    /// Values for the first cells: those that it shares with its siblings, and then its own.
    shared: Arc<[u16]>,
    own: Option<u16>,
    share: f64,
    /// One of its solutions, if any is known.
    witness: Option<Arc<[u16]>>,
    /// All of its solutions, once they are known, with the order to read them in.
    solved: Option<(Vec<u16>, Vec<u32>)>,
}

impl Node {
    fn depth(&self) -> usize {
        self.shared.len() + usize::from(self.own.is_some())
    }

    fn enter<const W: usize>(&self, propagator: &mut Propagator<W>) -> bool {
        propagator.undo(0);
        propagator.assign(
            self.shared
                .iter()
                .chain(&self.own)
                .map(|&value| usize::from(value))
                .enumerate(),
        )
    }
}

struct Attempt {
    solutions: Vec<u16>,
    /// The order of the solutions, if they are all there.
    sorted: Option<Vec<u32>>,
}

struct Lister<'a, const W: usize> {
    network: &'a Network<W>,
    root: Propagator<'a, W>,
    selector: EngineSelector<'a>,
    /// The engine for nodes of each depth, once propagation alone has proved slow there.
    engines: FxHashMap<usize, Engine>,
    /// The next node is the last.
    nodes: Vec<Node>,
    control: &'a Control,
}

pub fn visit<const W: usize>(
    problem: Problem<W>,
    wanted: usize,
    control: &Control,
    visitor: &mut Visitor,
) -> Result<bool> {
    let network = Network::new(problem);
    let (Some(root), Some(selector)) = (
        Propagator::new(&network),
        EngineSelector::new(&network, Preference::Quickest, control),
    ) else {
        return Ok(true);
    };
    let nodes = vec![Node {
        shared: Arc::new([]),
        own: None,
        share: 1.0,
        witness: None,
        solved: None,
    }];
    let mut lister = Lister {
        network: &network,
        root,
        selector,
        engines: FxHashMap::default(),
        nodes,
        control,
    };
    let (cells, meter) = (network.problem.cells(), control.meter());
    let (mut grid, mut delivered) = (vec![0; cells], 0);
    while let Some(node) = lister.nodes.last_mut() {
        control.check()?;
        let Some((solutions, order)) = node.solved.take() else {
            let expected = wanted.max(delivered + 1);
            lister.advance(if expected <= FEW {
                1
            } else {
                expected.saturating_mul(2).min(BATCH_CELLS / cells + 1)
            });
            continue;
        };
        meter.advance(node.share);
        lister.nodes.pop();
        delivered += order.len();
        for index in order {
            let values = &solutions[index as usize * cells..][..cells];
            grid.iter_mut().zip(values).for_each(|(cell, &value)| {
                *cell = network.problem.values.numbers[usize::from(value)]
            });
            if !visitor(&grid)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

impl<const W: usize> Lister<'_, W> {
    /// Solves or splits the next node, and in a long listing some of those after it.
    fn advance(&mut self, batch: usize) {
        let next = self.nodes.len() - 1;
        if batch == 1 && self.nodes[next].witness.is_some() {
            return self.split(next);
        }
        let depth = self.nodes[next].depth();
        let is_planned = self.engines.contains_key(&depth);
        let width = if is_planned && batch > 1 {
            2 * self.control.threads()
        } else {
            1
        };
        let is_ready = |&index: &usize| {
            self.nodes[index].solved.is_none() && self.nodes[index].depth() == depth
        };
        let window: Vec<usize> = (0..=next).rev().take(width).filter(is_ready).collect();
        let attempts = self
            .control
            .map(&window, |&index| self.attempt(&self.nodes[index], batch));
        let cells = self.network.problem.cells();
        for (index, Attempt { solutions, sorted }) in window.into_iter().zip(attempts) {
            if let Some(order) = sorted {
                self.nodes[index].solved = Some((solutions, order));
                continue;
            }
            self.nodes[index].witness = solutions.chunks(cells).min().map(Arc::from);
            if is_planned || solutions.len() >= batch * cells {
                self.split(index);
            } else {
                self.choose_engine(index);
            }
        }
    }

    fn attempt(&self, node: &Node, batch: usize) -> Attempt {
        let cells = self.network.problem.cells();
        let engine = self.engines.get(&node.depth());
        let may_go_on = |work: u64, found: u64| {
            let in_time = match engine {
                None => {
                    work < 40 * (cells * cells) as u64 * if batch == 1 { 10 } else { 1 }
                }
                Some(_) => {
                    work < PATIENCE
                        || found == 0 && (batch == 1 || node.share < SMALLEST_SPLIT)
                }
            };
            in_time && !self.control.is_stopped()
        };
        let mut tally = Tally::new(batch as u64, &may_go_on);
        tally.kept = Some(Vec::new());
        let mut propagator = self.root.clone();
        let finished = !node.enter(&mut propagator)
            || engine.unwrap_or(&Engine::Propagating).search(
                self.network,
                &mut propagator,
                &mut tally,
            );
        let solutions = tally.kept.unwrap_or_default();
        let sorted = finished.then(|| {
            let mut order: Vec<u32> = (0..(solutions.len() / cells) as u32).collect();
            order.sort_by_key(|&index| &solutions[index as usize * cells..][..cells]);
            order
        });
        Attempt { solutions, sorted }
    }

    fn choose_engine(&mut self, index: usize) {
        let node = &self.nodes[index];
        let starts: Vec<_> = node
            .enter(&mut self.root)
            .then(|| self.root.domains.clone())
            .into_iter()
            .collect();
        let (engine, _) =
            self.selector
                .choose(self.network, &starts, 1.0, 6, 4.0 * PATIENCE as f64);
        self.root.undo(0);
        self.engines.insert(node.depth(), engine);
    }

    /// Puts a node's children in its place, passing over the cells that leave no choice.
    fn split(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        let is_possible = node.enter(&mut self.root);
        let domains = &self.root.domains;
        let shared: Arc<[u16]> = domains
            .iter()
            .take_while(|domain| domain.is_single())
            .map(|domain| domain.lowest() as u16)
            .collect();
        match domains.get(shared.len()) {
            _ if !is_possible => node.solved = Some(Default::default()),
            None => node.solved = Some((shared.to_vec(), vec![0])),
            Some(domain) => {
                let child = |value: usize| Node {
                    shared: shared.clone(),
                    own: Some(value as u16),
                    share: node.share / domain.len() as f64,
                    witness: node
                        .witness
                        .clone()
                        .filter(|witness| usize::from(witness[shared.len()]) == value),
                    solved: None,
                };
                let children: Vec<Node> = domain.iter().map(child).collect();
                self.nodes.splice(index..=index, children.into_iter().rev());
            }
        }
        self.root.undo(0);
    }
}
