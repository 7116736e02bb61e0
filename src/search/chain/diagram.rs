//! Multi-valued decision diagrams, which say what a constraint still asks once its first
//! cells are filled.
//!
//! A node stands for a test on the cells that are still to come, and has a child for each
//! value of the next one. Equal nodes are shared, between constraints too, so two
//! fillings leave the same test exactly if they lead to the same node.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::bits::Bits;
use crate::grid::Comparison;
use crate::grid::formula::Formula;
use crate::search::problem::Constraint;
use crate::search::problem::values::Values;

pub type Node = u32;

/// The test that nothing passes.
pub const BROKEN: Node = 0;
/// The test that everything passes.
const MET: Node = 1;

/// Keeps the diagrams, and the tables that build them, to some tens of megabytes.
pub(super) const MOST_EDGES: usize = 4_000_000;
const WORK_FOR_AN_EDGE: u64 = 25;
/// Roughly nanoseconds for each part of a formula, to put a number in a cell's place.
pub(super) const WORK_TO_SUBSTITUTE: u64 = 100;

#[derive(Clone)]
pub struct Diagram {
    pub root: Node,
    /// For each number of cells filled, the most nodes that they can lead to.
    pub widths: Arc<[usize]>,
    /// Once this many cells are filled, the order of the others makes no difference.
    pub is_symmetric_from: usize,
}

impl Diagram {
    pub fn width(&self) -> usize {
        self.widths.iter().copied().max().unwrap_or(1)
    }
}

/// How far a diagram may grow before it is given up.
#[derive(Clone, Copy)]
struct Room {
    work_for_an_edge: u64,
    most_work: u64,
    widest: usize,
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
    /// A cache for `both`, which also remembers where it gave up.
    conjunctions: FxHashMap<([Node; 2], Vec<bool>), Option<Diagram>>,
    pub work: u64,
}

impl Diagrams {
    pub fn new(values: &Values) -> Self {
        let mut diagrams = Self {
            values: values.clone(),
            children: Vec::new(),
            nodes: FxHashMap::default(),
            built: FxHashMap::default(),
            conjunctions: FxHashMap::default(),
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
        let formula = constraint.formula().renumbered(cells);
        self.work += WORK_TO_SUBSTITUTE * formula.size() as u64;

        let key = (formula, cells.len());
        if let Some(diagram) = self.built.get(&key) {
            return Some(diagram.clone());
        }
        let room = Room {
            work_for_an_edge: WORK_FOR_AN_EDGE,
            most_work,
            widest: usize::MAX,
        };
        let diagram = if constraint.as_line().is_some() {
            self.of_line(cells.len(), room)
        } else if let Some(test) = SumTest::of(&key.0, cells.len(), &self.values) {
            self.of_sum(&test, room)
        } else {
            self.of_formula(&key.0, cells.len(), room)
        }?;
        self.built.insert(key, diagram.clone());
        Some(diagram)
    }

    /// The diagram of two tests together. `has_inner` says for each cell of the outer test
    /// whether the inner has it too. `None` if it would be wider than `widest`.
    pub fn both(
        &mut self,
        [outer, inner]: [Node; 2],
        has_inner: Vec<bool>,
        widest: usize,
        most_work: u64,
    ) -> Option<Diagram> {
        let key = ([outer, inner], has_inner);
        if let Some(known) = self.conjunctions.get(&key) {
            return known.clone();
        }
        let has_inner = &key.1;
        let after = |diagrams: &Self, &[outer, inner]: &[Node; 2], cell: usize, value| {
            let outer = diagrams.child(outer, value);
            let inner = if has_inner[cell] {
                diagrams.child(inner, value)
            } else {
                inner
            };
            match [outer, inner] {
                [BROKEN, _] | [_, BROKEN] => Residual::Decided(false),
                [MET, MET] => Residual::Decided(true),
                nodes => Residual::Open(nodes),
            }
        };
        let room = Room {
            work_for_an_edge: 2 * WORK_FOR_AN_EDGE,
            most_work,
            widest,
        };
        let diagram = self.build([outer, inner], has_inner.len(), room, after);
        self.conjunctions.insert(key, diagram.clone());
        diagram
    }

    /// The residual of a line is the set of its values so far, which must fit one word.
    fn of_line(&mut self, cells: usize, room: Room) -> Option<Diagram> {
        let after = |_: &Self, &taken: &Bits<1>, cell: usize, value: usize| {
            if taken.contains(value) || cell + 1 == cells {
                return Residual::Decided(!taken.contains(value));
            }
            Residual::Open(taken | Bits::single(value))
        };
        self.build(Bits::EMPTY, cells, room, after)
    }

    /// The residual of a sum is the bound that its remaining terms are compared with.
    fn of_sum(&mut self, test: &SumTest, room: Room) -> Option<Diagram> {
        let SumTest { terms, comparison, bound } = test;
        self.work += (terms.len() * self.values.count()) as u64;
        let mut reaches = vec![[0, 0]; terms.len() + 1];
        for (cell, term) in terms.iter().enumerate().rev() {
            let [least, most] = reaches[cell + 1];
            reaches[cell] = [least + term.iter().min()?, most + term.iter().max()?];
        }

        let after = |_: &Self, &left: &i128, cell: usize, value: usize| {
            let left = left - terms[cell][value];
            let [least, most] = reaches[cell + 1];
            if least < most && (least..=most).contains(&left) {
                Residual::Open(left)
            } else {
                Residual::Decided(comparison.accepts(least.cmp(&left)))
            }
        };
        self.build(*bound, terms.len(), room, after)
    }

    /// The residual of any other formula is its normal form, with the numbers put in.
    fn of_formula(
        &mut self,
        formula: &Formula,
        cells: usize,
        room: Room,
    ) -> Option<Diagram> {
        let after = |diagrams: &Self, residual: &Formula, cell: usize, value: usize| {
            let residual = residual.given(cell, diagrams.values.numbers[value]);
            if residual.ranks().is_some() {
                return Residual::Open(residual);
            }
            Residual::Decided(residual.value(&|_| 0) != 0)
        };
        let work_for_an_edge = WORK_TO_SUBSTITUTE * formula.size() as u64;
        self.build(
            formula.clone(),
            cells,
            Room { work_for_an_edge, ..room },
            after,
        )
    }

    /// Lists the distinct residuals after each cell, and then makes their nodes from the
    /// last cell back. `after` gives the residual once a cell holds a value.
    fn build<T: Clone + Eq + Hash>(
        &mut self,
        whole: T,
        cells: usize,
        room: Room,
        after: impl Fn(&Self, &T, usize, usize) -> Residual<T>,
    ) -> Option<Diagram> {
        let values = self.values.count();
        let mut residuals = vec![whole];
        let mut levels: Vec<Vec<Residual<u32>>> = Vec::new();
        let mut edges = self.children.len();
        for cell in 0..cells {
            edges += residuals.len() * values;
            self.work += (residuals.len() * values) as u64 * room.work_for_an_edge;
            if edges > MOST_EDGES
                || self.work > room.most_work
                || residuals.len() > room.widest
            {
                return None;
            }

            let mut next = Vec::new();
            let mut places = FxHashMap::default();
            let mut level = Vec::new();
            for residual in &residuals {
                for value in 0..values {
                    level.push(match after(self, residual, cell, value) {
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
pub(super) fn intern<T: Clone + Eq + Hash>(
    item: T,
    list: &mut Vec<T>,
    places: &mut FxHashMap<T, u32>,
) -> u32 {
    *places.entry(item).or_insert_with_key(|item| {
        list.push(item.clone());
        list.len() as u32 - 1
    })
}

/// A sum of terms that each have one cell, compared with a number.
struct SumTest {
    /// For each cell and each value, what it adds to the sum.
    terms: Vec<Vec<i128>>,
    comparison: Comparison,
    bound: i128,
}

impl SumTest {
    fn of(formula: &Formula, cells: usize, values: &Values) -> Option<Self> {
        let (sum, comparison, bound) = formula.as_bounded_sum()?;
        (cells * values.count() <= MOST_EDGES).then_some(())?;
        let mut terms = vec![vec![0; values.count()]; cells];
        for (term, factor) in &sum.terms {
            for (added, &number) in
                terms[term.only_cell()?].iter_mut().zip(&*values.numbers)
            {
                *added += factor * term.value(&|_| number);
            }
        }
        Some(Self { terms, comparison, bound })
    }
}
