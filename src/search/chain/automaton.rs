//! A test or a term of a sum as tables: one level for each of its cells, with its nodes
//! numbered from 0. The first level has one node, and the last leads to node 0.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::diagram::{BROKEN, Diagrams, MOST_EDGES, Node, WORK_TO_SUBSTITUTE, intern};
use super::field::bits_for;
use crate::base::bits::Bits;
use crate::grid::formula::{Formula, Linear};
use crate::search::problem::values::Values;

/// No gain is larger, so that a chain's gains add up within 64 bits.
const LARGEST_GAIN: u128 = 1 << 41;

pub struct Automaton {
    pub levels: Vec<Level>,
}

pub struct Level {
    /// For each node, the values that it allows.
    pub allowed: Arc<[u64]>,
    /// For each value and each node, the bits in which the next node differs.
    pub changes: Arc<[u32]>,
    /// For each value and each node, what is added to a sum.
    pub gains: Arc<[i64]>,
}

/// Where a value leads from a node.
enum Edge<T> {
    Refused,
    To { node: T, gain: i64 },
}

impl Automaton {
    /// The test at `root`, on cells with these domains.
    pub fn of_test(
        diagrams: &Diagrams,
        root: Node,
        domains: &[u64],
        values: usize,
    ) -> Option<Self> {
        Self::new(root, domains.len(), values, |&node, cell, value| {
            let node = diagrams.child(node, value);
            let is_allowed = node != BROKEN && Bits([domains[cell]]).contains(value);
            Some(if is_allowed {
                Edge::To { node, gain: 0 }
            } else {
                Edge::Refused
            })
        })
    }

    /// A term on the cells from 0 to `cells`. Each part of its value is gained as soon as
    /// it is certain. `None` if the work that is left runs out.
    pub fn of_term(
        term: &Formula,
        cells: usize,
        values: &Values,
        work_left: &mut u64,
    ) -> Option<Self> {
        Self::new(term.clone(), cells, values.count(), |rest, cell, value| {
            *work_left =
                work_left.checked_sub(WORK_TO_SUBSTITUTE * rest.size() as u64)?;
            let mut rest = Linear::of(&[(&rest.given(cell, values.numbers[value]), 1)])?;
            let gain = std::mem::take(&mut rest.constant);
            let edge = Edge::To { node: rest.into_formula(), gain: gain as i64 };
            (gain.unsigned_abs() <= LARGEST_GAIN).then_some(edge)
        })
    }

    fn new<T: Clone + Eq + Hash>(
        first: T,
        cells: usize,
        values: usize,
        mut edge: impl FnMut(&T, usize, usize) -> Option<Edge<T>>,
    ) -> Option<Self> {
        let mut levels = Vec::new();
        let mut nodes = vec![first];
        let mut edges = 0;
        for cell in 0..cells {
            // A test that nothing passes has no nodes left, but its level needs one.
            let count = nodes.len().max(1);
            edges = Some(edges + count * values).filter(|&edges| edges <= MOST_EDGES)?;
            let mut allowed = vec![0; count];
            let mut changes = vec![0; values * count];
            let mut gains = vec![0; values * count];
            let mut next = Vec::new();
            let mut numbers = FxHashMap::default();
            for (number, from) in nodes.iter().enumerate() {
                for value in 0..values {
                    let Edge::To { node, gain } = edge(from, cell, value)? else {
                        continue;
                    };
                    let is_last = cell + 1 == cells;
                    let target = if is_last {
                        0
                    } else {
                        intern(node, &mut next, &mut numbers)
                    };
                    allowed[number] |= 1 << value;
                    changes[value * count + number] = number as u32 ^ target;
                    gains[value * count + number] = gain;
                }
            }
            levels.push(Level {
                allowed: allowed.into(),
                changes: changes.into(),
                gains: gains.into(),
            });
            nodes = next;
        }
        Some(Self { levels })
    }

    pub fn edges(&self) -> usize {
        self.levels.iter().map(|level| level.changes.len()).sum()
    }

    /// The bits that a node takes.
    pub fn bits(&self) -> u32 {
        let widest = self.levels.iter().map(|level| level.allowed.len()).max();
        bits_for(widest.unwrap_or(1) as u64 - 1)
    }
}
