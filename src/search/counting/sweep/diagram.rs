//! Multi-valued decision diagrams, which say what a constraint still asks once its first
//! cells are filled.
//!
//! A node stands for a test on the cells that are still to come, and has a child for each
//! value of the next one. Equal nodes are shared, between constraints too, so two
//! fillings leave the same test exactly if they lead to the same node.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::grid::Comparison;
use crate::grid::formula::{Formula, Linear, Operation};
use crate::search::problem::Constraint;
use crate::search::problem::values::Values;

pub type Node = u32;

/// The test that nothing passes.
pub const BROKEN: Node = 0;
/// The test that everything passes.
const MET: Node = 1;

/// Keeps the diagrams, and the tables that build them, to some tens of megabytes.
const MOST_EDGES: usize = 4_000_000;
const WORK_FOR_AN_EDGE: u64 = 25;
/// Roughly nanoseconds for each part of a formula, to put a number in a cell's place.
const WORK_TO_SUBSTITUTE: u64 = 300;

#[derive(Clone)]
pub struct Diagram {
    pub root: Node,
    /// For each number of cells filled, the most nodes that they can lead to.
    pub widths: Arc<[usize]>,
    /// Once this many cells are filled, the order of the others makes no difference.
    pub is_symmetric_from: usize,
}

/// What a constraint still asks once a cell is filled.
enum Residual<T> {
    Decided(bool),
    Open(T),
}

pub struct Diagrams {
    values: Values,
    /// For each node in turn, its child for each value.
    children: Vec<Node>,
    nodes: FxHashMap<Vec<Node>, Node>,
    /// A cache, by formula (with cells numbered in filling order) and number of cells.
    built: FxHashMap<(Formula, usize), Diagram>,
    pub work: u64,
}

impl Diagrams {
    pub fn new(values: &Values) -> Self {
        let mut diagrams = Self {
            values: values.clone(),
            children: Vec::new(),
            nodes: FxHashMap::default(),
            built: FxHashMap::default(),
            work: 0,
        };
        for leaf in [BROKEN, MET] {
            diagrams.node(vec![leaf; values.count()]);
        }
        diagrams
    }

    /// An empty store of diagrams over the same values.
    pub fn emptied(&self) -> Self {
        Self::new(&self.values)
    }

    #[inline]
    pub fn child(&self, node: Node, value: usize) -> Node {
        self.children[node as usize * self.values.count() + value]
    }

    /// The diagram for filling the constraint's cells, which must ascend. `None` if it is
    /// too large, or if the work of all diagrams together would pass `most_work`.
    pub fn add(
        &mut self,
        constraint: &Constraint,
        cells: &[usize],
        most_work: u64,
    ) -> Option<Diagram> {
        let rank = |cell| Formula::Leaf(cells.partition_point(|&other| other < cell));
        let formula = constraint.formula().normalised_with(&rank);
        self.work += WORK_TO_SUBSTITUTE * formula.size() as u64;

        let key = (formula, cells.len());
        if let Some(diagram) = self.built.get(&key) {
            return Some(diagram.clone());
        }
        let diagram = match LinearTest::of(&key.0, cells.len()) {
            Some(test) => self.of_sum(&test, most_work),
            None => self.of_formula(&key.0, cells.len(), most_work),
        }?;
        self.built.insert(key, diagram.clone());
        Some(diagram)
    }

    /// The residual of a sum is the bound that its remaining terms are compared with.
    fn of_sum(&mut self, test: &LinearTest, most_work: u64) -> Option<Diagram> {
        let LinearTest { factors, comparison, bound } = test;
        let range = self.values.range().map(i128::from);
        let mut reaches = vec![[0, 0]; factors.len() + 1];
        for (cell, factor) in factors.iter().enumerate().rev() {
            let [a, b] = range.map(|end| end * factor);
            let [least, most] = reaches[cell + 1];
            reaches[cell] = [least + a.min(b), most + a.max(b)];
        }

        let after = |&left: &i128, cell: usize, number: i64| {
            let left = left - factors[cell] * i128::from(number);
            let [least, most] = reaches[cell + 1];
            if least < most && (least..=most).contains(&left) {
                Residual::Open(left)
            } else {
                Residual::Decided(comparison.accepts(least.cmp(&left)))
            }
        };
        self.build(*bound, factors.len(), WORK_FOR_AN_EDGE, most_work, after)
    }

    /// The residual of any other formula is its normal form, with the numbers put in.
    fn of_formula(
        &mut self,
        formula: &Formula,
        cells: usize,
        most_work: u64,
    ) -> Option<Diagram> {
        let after = |residual: &Formula, cell: usize, number: i64| {
            let residual = residual.normalised_with(&|other| {
                if other == cell {
                    return Formula::Number(number.into());
                }
                Formula::Leaf(other)
            });
            if residual.ranks().is_some() {
                return Residual::Open(residual);
            }
            Residual::Decided(residual.value(&|_| 0) != 0)
        };
        let work_for_each = WORK_TO_SUBSTITUTE * formula.size() as u64;
        self.build(formula.clone(), cells, work_for_each, most_work, after)
    }

    /// Lists the distinct residuals after each cell, and then makes their nodes from the
    /// last cell back. `after` gives the residual once a cell holds a number.
    fn build<T: Clone + Eq + Hash>(
        &mut self,
        whole: T,
        cells: usize,
        work_for_each: u64,
        most_work: u64,
        after: impl Fn(&T, usize, i64) -> Residual<T>,
    ) -> Option<Diagram> {
        let values = self.values.count();
        let mut residuals = vec![whole];
        let mut levels: Vec<Vec<Residual<u32>>> = Vec::new();
        let mut edges = self.children.len();
        for cell in 0..cells {
            edges += residuals.len() * values;
            self.work += (residuals.len() * values) as u64 * work_for_each;
            if edges > MOST_EDGES || self.work > most_work {
                return None;
            }

            let mut next = Vec::new();
            let mut places = FxHashMap::default();
            let mut level = Vec::new();
            for residual in &residuals {
                for &number in self.values.numbers.iter() {
                    level.push(match after(residual, cell, number) {
                        Residual::Decided(is_met) => Residual::Decided(is_met),
                        Residual::Open(residual) => {
                            Residual::Open(intern(residual, &mut next, &mut places))
                        }
                    });
                }
            }
            levels.push(level);
            residuals = next;
        }

        let mut below: Vec<Node> = Vec::new();
        let mut is_symmetric_from = cells.saturating_sub(1);
        for (cell, level) in levels.iter().enumerate().rev() {
            let child = |edge: &Residual<u32>| match *edge {
                Residual::Decided(true) => MET,
                Residual::Decided(false) => BROKEN,
                Residual::Open(place) => below[place as usize],
            };
            let nodes = level.chunks(values);
            below = nodes
                .map(|edges| self.node(edges.iter().map(child).collect()))
                .collect();
            if is_symmetric_from == cell + 1 && self.ignore_order(&below) {
                is_symmetric_from = cell;
            }
        }
        // A level may also hold `MET`, which is not among its residuals.
        let widths = levels.iter().map(|level| level.len() / values + 1).collect();
        Some(Diagram { root: below[0], widths, is_symmetric_from })
    }

    /// Whether each of these nodes leads to the same node when its next two cells swap
    /// values. If that would take too long to check, the answer is false.
    fn ignore_order(&mut self, nodes: &[Node]) -> bool {
        let values = self.values.count();
        let tests = nodes.len() as u64 * (values as u64).pow(2);
        if tests > MOST_EDGES as u64 {
            return false;
        }
        self.work += tests;

        let after = |node, first, second| self.child(self.child(node, first), second);
        let pairs = || (0..values).flat_map(|a| (0..a).map(move |b| (a, b)));
        nodes
            .iter()
            .all(|&node| pairs().all(|(a, b)| after(node, a, b) == after(node, b, a)))
    }

    fn node(&mut self, children: Vec<Node>) -> Node {
        let next = self.nodes.len() as Node;
        *self.nodes.entry(children).or_insert_with_key(|children| {
            self.children.extend(children);
            next
        })
    }
}

/// Interns an item: returns its index in `list`, to which it is added if it is new.
fn intern<T: Clone + Eq + Hash>(
    item: T,
    list: &mut Vec<T>,
    places: &mut FxHashMap<T, u32>,
) -> u32 {
    *places.entry(item).or_insert_with_key(|item| {
        list.push(item.clone());
        list.len() as u32 - 1
    })
}

/// A sum of multiples of the cells, compared with a number.
struct LinearTest {
    factors: Vec<i128>,
    comparison: Comparison,
    bound: i128,
}

impl LinearTest {
    fn of(formula: &Formula, cells: usize) -> Option<Self> {
        let (Operation::Compare(comparison), [left, Formula::Number(right)]) =
            formula.parts()?
        else {
            return None;
        };
        let linear = Linear::of(&[(left, 1)])?;
        let mut factors = vec![0; cells];
        for (cell, factor) in linear.cells()? {
            factors[cell] = factor;
        }
        Some(Self {
            factors,
            comparison,
            bound: right - linear.constant,
        })
    }
}
