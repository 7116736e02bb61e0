//! Lists solutions in reading order, although the engines fill cells in other orders.
//!
//! A node fixes the first few cells. If it has few enough solutions they are found in any
//! order, and sorted; otherwise it is split on its next cell. Nodes are solved on all
//! threads but handed over in turn, so the order does not depend on the number of
//! threads. While only a few members are wanted, a node is split as soon as it is known
//! to have a solution.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::bits::Bits;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::progress::Goal;
use crate::base::sorting::Order;
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::engines::tally::Tally;
use crate::search::engines::{Engine, EngineSelector, Preference};
use crate::search::problem::Problem;
use crate::search::request::Visitor;

/// Up to this many members are found one by one.
const FEW: usize = 16;
/// The most cells in one batch of solutions, which keeps a batch to a megabyte.
const BATCH_CELLS: usize = 1 << 19;
/// Work after which a node is split, so that output starts, and threads share the search.
const WORK_BEFORE_SPLIT: u64 = 40_000_000;
/// Fixing cells in reading order can make a search slower. So a node with less than this
/// share of the tree is not split for taking long, as long as it has found no solution.
const SMALLEST_SPLIT: f64 = 1.0 / 200.0;
/// Propagation gets this much work, times the square of the cells, before an engine is
/// chosen. That is about what choosing costs. The search for a single solution often ends
/// soon, and so gets more.
const UNPLANNED_WORK: u64 = 40;
const UNPLANNED_WORK_FOR_ONE: u64 = 400;
/// The most plans that are tried for the nodes of one depth.
const MOST_PLANS: u64 = 6;
/// A split makes at most this many children at once. With thousands of values at each of
/// thousands of depths, the waiting nodes would fill the memory.
const MOST_CHILDREN: usize = 64;

struct Node {
    /// Values for the first cells: those that it shares with its siblings, then its own.
    shared: Arc<[u16]>,
    own: Option<u16>,
    /// If this is not empty, the node is a placeholder for siblings that have yet to be
    /// made: one for each of these values.
    deferred: Vec<u16>,
    /// Its share of the whole tree, for the progress report.
    share: f64,
    /// One of its solutions, if any is known.
    witness: Option<Arc<[u16]>>,
    /// While a node fixes no more cells than this, it has too many solutions for a batch.
    /// It holds for the nodes that the witness belongs to.
    crowded_to: Option<usize>,
    solved: Option<Solved>,
}

/// All the solutions of a node.
#[derive(Default)]
struct Solved {
    /// The solutions, one after another, in the order in which they were found.
    solutions: Vec<u16>,
    /// The indices of the solutions, sorted into reading order.
    order: Vec<u32>,
}

impl Solved {
    fn sorted(solutions: Vec<u16>, cells: usize) -> Self {
        let mut order: Vec<u32> = (0..(solutions.len() / cells) as u32).collect();
        order.order_by_key(|&index| &solutions[index as usize * cells..][..cells]);
        Self { solutions, order }
    }
}

impl Node {
    fn root() -> Self {
        Self {
            shared: Arc::new([]),
            own: None,
            deferred: Vec::new(),
            share: 1.0,
            witness: None,
            crowded_to: None,
            solved: None,
        }
    }

    fn depth(&self) -> usize {
        self.shared.len() + usize::from(self.own.is_some())
    }

    /// The values of the cells that it fixes.
    fn values(&self) -> impl Iterator<Item = u16> {
        self.shared.iter().copied().chain(self.own)
    }

    /// The first of the deferred siblings, and then a placeholder for any others.
    fn siblings(&self) -> Vec<Self> {
        let sibling = |values: &[u16]| {
            let agrees =
                |witness: &Arc<[u16]>| values.contains(&witness[self.shared.len()]);
            let witness = self.witness.clone().filter(agrees);
            Self {
                shared: self.shared.clone(),
                own: None,
                deferred: Vec::new(),
                share: self.share / self.deferred.len() as f64 * values.len() as f64,
                crowded_to: self.crowded_to.filter(|_| witness.is_some()),
                witness,
                solved: None,
            }
        };

        let (now, later) = self.deferred.split_at(self.deferred.len().min(MOST_CHILDREN));
        let mut siblings: Vec<Self> = now
            .iter()
            .map(|&value| Self { own: Some(value), ..sibling(&[value]) })
            .collect();
        if !later.is_empty() {
            siblings.push(Self { deferred: later.to_vec(), ..sibling(later) });
        }
        siblings
    }

    /// Takes the propagator back to its first state, and fixes the node's cells. False at
    /// a contradiction.
    fn enter<const W: usize>(&self, propagator: &mut Propagator<W>) -> bool {
        propagator.undo(0);
        propagator.assign(self.values().map(usize::from).enumerate())
    }
}

/// A propagator that stays at the node that it last entered, so that going down to a
/// child costs one assignment, and not one for each cell above it.
struct Cursor<'a, const W: usize> {
    propagator: Propagator<'a, W>,
    /// The values that it has given to the first cells.
    entered: Vec<u16>,
}

impl<const W: usize> Cursor<'_, W> {
    /// The domains at a node; `None` at a contradiction.
    fn domains_at(&mut self, node: &Node) -> Option<&[Bits<W>]> {
        let values: Vec<u16> = node.values().collect();
        if !values.starts_with(&self.entered) {
            self.go_to_root();
        }

        let givens = values.iter().map(|&value| usize::from(value)).enumerate();
        if !self.propagator.assign(givens.skip(self.entered.len())) {
            self.go_to_root();
            return None;
        }
        self.entered = values;
        Some(&self.propagator.domains)
    }

    fn go_to_root(&mut self) {
        self.propagator.undo(0);
        self.entered.clear();
    }
}

enum Attempt {
    Finished(Solved),
    /// The search stopped early, after finding these solutions.
    Stopped(Vec<u16>),
}

struct OrderedSearch<'a, const W: usize> {
    network: &'a Network<W>,
    root: Propagator<'a, W>,
    cursor: Cursor<'a, W>,
    selector: EngineSelector<'a>,
    /// The engine for nodes of each depth, once propagation alone has proved slow there.
    engines: FxHashMap<usize, Engine>,
    /// The nodes that have yet to be handed over. The next is the last.
    nodes: Vec<Node>,
    control: &'a Control,
}

/// Visits the solutions in ascending order, as `MemberSource::visit` describes.
pub fn visit<const W: usize>(
    problem: Problem<W>,
    wanted: usize,
    control: &Control,
    visitor: &mut Visitor,
) -> Result<bool> {
    let network = Network::new(problem);
    let Some(mut search) = OrderedSearch::new(&network, control) else {
        return Ok(true);
    };
    let cells = network.problem.cells();
    let numbers = &network.problem.values.numbers;
    let meter = control.meter(if wanted <= FEW {
        Goal::Least
    } else {
        Goal::Other
    });
    let mut grid = vec![0; cells];
    let mut delivered = 0;

    while let Some(node) = search.nodes.last_mut() {
        control.check()?;
        let Some(Solved { solutions, order }) = node.solved.take() else {
            search.advance(batch_size(wanted.max(delivered + 1), cells));
            continue;
        };
        meter.advance(node.share);
        search.nodes.pop();

        delivered += order.len();
        for index in order {
            let solution = &solutions[index as usize * cells..][..cells];
            for (cell, &value) in grid.iter_mut().zip(solution) {
                *cell = numbers[usize::from(value)];
            }
            if !visitor(&grid)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The number of solutions at which a node is split rather than finished.
fn batch_size(expected: usize, cells: usize) -> usize {
    if expected <= FEW {
        return 1;
    }
    expected.saturating_mul(2).min(BATCH_CELLS / cells + 1)
}

impl<'a, const W: usize> OrderedSearch<'a, W> {
    /// `None` if the problem is seen to have no solution.
    fn new(network: &'a Network<W>, control: &'a Control) -> Option<Self> {
        let root = Propagator::new(network)?;
        Some(Self {
            network,
            cursor: Cursor { propagator: root.clone(), entered: Vec::new() },
            root,
            selector: EngineSelector::new(network, Preference::Quickest, control)?,
            engines: FxHashMap::default(),
            nodes: vec![Node::root()],
            control,
        })
    }

    /// Solves or splits the next node, and in a long listing some of those after it.
    fn advance(&mut self, batch: usize) {
        let next = self.nodes.len() - 1;
        if !self.nodes[next].deferred.is_empty() {
            self.replace_by_siblings(next);
            return;
        }
        let depth = self.nodes[next].depth();
        let is_crowded = self.nodes[next].crowded_to.is_some_and(|end| depth <= end);
        if is_crowded || (batch == 1 && self.nodes[next].witness.is_some()) {
            self.split(next);
            return;
        }

        let has_engine = self.engines.contains_key(&depth);
        let width = if has_engine && batch > 1 {
            2 * self.control.threads()
        } else {
            1
        };
        let is_ready = |&index: &usize| {
            let node = &self.nodes[index];
            node.solved.is_none() && node.deferred.is_empty() && node.depth() == depth
        };
        // The indices descend, so that splitting a node moves none that is still to come.
        let window: Vec<usize> = (0..=next).rev().take(width).filter(is_ready).collect();
        let attempts = self
            .control
            .map(&window, |&index| self.attempt(&self.nodes[index], batch));

        let cells = self.network.problem.cells();
        for (index, attempt) in window.into_iter().zip(attempts) {
            match attempt {
                Attempt::Finished(solved) => self.nodes[index].solved = Some(solved),
                Attempt::Stopped(solutions) => {
                    let least = solutions.chunks(cells).min();
                    self.nodes[index].witness = least.map(Arc::from);
                    let is_full = solutions.len() >= batch * cells;
                    let greatest = solutions.chunks(cells).max().filter(|_| is_full);
                    let shared = |(a, b): (&[u16], &[u16])| {
                        a.iter().zip(b).take_while(|(a, b)| a == b).count()
                    };
                    // One solution shares all its cells with itself, and is no crowd.
                    self.nodes[index].crowded_to =
                        least.zip(greatest).map(shared).filter(|&it| it < cells);
                    if has_engine || is_full {
                        self.split(index);
                    } else {
                        self.choose_engine(index);
                    }
                }
            }
        }
    }

    /// Searches a node until it has a batch of solutions, or has taken too long.
    fn attempt(&self, node: &Node, batch: usize) -> Attempt {
        let mut propagator = self.root.clone();
        if !node.enter(&mut propagator) {
            return Attempt::Finished(Solved::default());
        }

        let cells = self.network.problem.cells();
        let engine = self.engines.get(&node.depth());
        let unplanned = if batch == 1 {
            UNPLANNED_WORK_FOR_ONE
        } else {
            UNPLANNED_WORK
        };
        let may_finish_if_fruitless = batch == 1 || node.share < SMALLEST_SPLIT;
        let may_go_on = |work: u64, found: u64| {
            let is_in_time = match engine {
                None => work < unplanned * (cells * cells) as u64,
                Some(_) if found == 0 && may_finish_if_fruitless => true,
                Some(_) => work < WORK_BEFORE_SPLIT,
            };
            is_in_time && !self.control.is_stopped()
        };

        let mut tally = Tally::new(batch as u64, &may_go_on);
        tally.kept = Some(Vec::new());
        let engine = engine.unwrap_or(&Engine::Propagating);
        let finished = engine.search(self.network, &mut propagator, &mut tally);

        let solutions = tally.kept.unwrap_or_default();
        if finished {
            Attempt::Finished(Solved::sorted(solutions, cells))
        } else {
            Attempt::Stopped(solutions)
        }
    }

    /// Chooses the engine for all nodes as deep as this one.
    fn choose_engine(&mut self, index: usize) {
        let node = &self.nodes[index];
        let starts = Vec::from_iter(self.cursor.domains_at(node).map(<[_]>::to_vec));

        // The engine will serve several nodes, each for about one split's worth of work.
        let stake = 4.0 * WORK_BEFORE_SPLIT as f64;
        let (engine, _) =
            self.selector.choose(self.network, &starts, 1.0, MOST_PLANS, stake);
        self.engines.insert(node.depth(), engine);
    }

    /// Puts a node's children in its place, passing over the cells that leave no choice.
    fn split(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        let Some(domains) = self.cursor.domains_at(node) else {
            node.solved = Some(Solved::default());
            return;
        };

        let shared: Arc<[u16]> = domains
            .iter()
            .take_while(|domain| domain.is_single())
            .map(|domain| domain.lowest() as u16)
            .collect();
        let Some(domain) = domains.get(shared.len()) else {
            node.solved = Some(Solved { solutions: shared.to_vec(), order: vec![0] });
            return;
        };

        node.shared = shared;
        node.own = None;
        node.deferred = domain.iter().map(|value| value as u16).collect();
        self.replace_by_siblings(index);
    }

    fn replace_by_siblings(&mut self, index: usize) {
        let siblings = self.nodes[index].siblings();
        self.nodes.splice(index..=index, siblings.into_iter().rev());
    }
}
