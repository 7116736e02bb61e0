//! The symmetries of the open cells, as permutations of a frontier's items.
//!
//! They are kept as a stabiliser chain, which is small however large the group is. Every
//! generator has passed the exact test of `Graph`.

use super::frontier::Frontier;
use super::rules::{SweepRules, cells_from};
use crate::base::bits::Bits;
use crate::base::sorting::Order;
use crate::search::disjoint_sets::DisjointSets;
use crate::search::hash::mix;
use crate::search::problem::values::Values;
use crate::search::problem::{Constraint, Problem};
use crate::search::symmetry::automorphism::{Graph, Marks};

/// With more items, sorting each state would cost more than merging could save.
const MOST_ITEMS: usize = 96;

/// For each item, the item that it goes to.
pub type Permutation = Box<[u8]>;

/// One level of the chain: the symmetries that fix the items of all earlier levels.
pub struct ChainLevel {
    pub item: usize,
    /// Coset representatives: for each point in the orbit of `item`, one symmetry that
    /// takes it there. The identity comes first.
    pub moves: Vec<Permutation>,
}

#[derive(Default)]
pub struct SymmetryGroup {
    pub chain: Vec<ChainLevel>,
    /// For each pair of items, an odd colour that every symmetry keeps.
    pub relations: Vec<Vec<u64>>,
    /// For each item, the first item that has the same relations to all the others.
    pub first_twin: Vec<usize>,
    pub work: u64,
}

impl SymmetryGroup {
    /// Stops looking once it has done `most_work`, so it may find only a subgroup.
    pub fn new(rules: &SweepRules, frontier: &Frontier, most_work: u64) -> Self {
        let items = frontier.width();
        if !(2..=MOST_ITEMS).contains(&items) {
            return Self::default();
        }

        let problem = open_problem(rules, frontier);
        let mut graph = Graph::new(&problem);
        let mut marks = marks(rules, frontier);
        let mut colours = graph.colours(&marks);
        let mut chain = Vec::new();
        let mut generators = Vec::new();
        for item in 0..items {
            let is_alike =
                |other: usize| other != item && colours[other] == colours[item];
            if !(0..items).any(is_alike) || graph.work > most_work {
                continue;
            }

            let orbit = graph.orbit(&marks, &colours, item);
            let own: Vec<Permutation> = (orbit.generators.iter())
                .map(|found| found.cells[..items].iter().map(|&to| to as u8).collect())
                .collect();
            if !own.is_empty() {
                chain.push(ChainLevel { item, moves: coset_representatives(item, &own) });
                generators.extend(own);
            }
            marks.set_apart(&[item]);
            colours = graph.individualised(&colours, item);
        }

        let relations = relations(items, &generators);
        let building: usize =
            problem.constraints.iter().map(|it| 200 + 40 * it.size()).sum();
        let work = graph.work + (building + 5 * generators.len() * items * items) as u64;
        Self {
            chain,
            first_twin: first_twins(&relations),
            relations,
            work,
        }
    }
}

/// A problem whose automorphisms are the symmetries of the open cells. Its first cells
/// stand for the items. An equation ties each to the item's own cells, only so that
/// automorphisms must move them together. It is never solved.
fn open_problem(rules: &SweepRules, frontier: &Frontier) -> Problem<1> {
    let Frontier { next_cell, ref masks, ref tests, .. } = *frontier;
    let items = frontier.width();
    let name = |cell: usize| items + cell - next_cell;

    let mut constraints = Vec::new();
    for line in &rules.lines {
        let open = cells_from(line, next_cell);
        if open.len() > 1 {
            constraints.push(Constraint::Distinct(
                open.iter().copied().map(name).collect(),
            ));
        }
    }
    for test in &rules.tests {
        if test.cells.iter().all(|&cell| cell >= next_cell) {
            constraints.push(test.constraint.renamed(name));
        }
    }

    // If the order of an item's cells matters, distinct factors keep them in that order.
    let mut tie = |item: usize, cells: &[usize], are_alike: bool| {
        let factor = |rank: i64| if are_alike { 1 } else { 2 + rank };
        let own = cells.iter().zip(0..).map(|(&cell, rank)| (name(cell), factor(rank)));
        constraints.push(Constraint::equation(own.chain([(item, 1)]).collect(), 0));
    };
    for (item, cells) in masks.iter().enumerate() {
        tie(item, cells, true);
    }
    for (item, &test) in (masks.len()..).zip(tests) {
        let test = &rules.tests[test];
        let open = cells_from(&test.cells, next_cell);
        let filled = test.cells.len() - open.len();
        tie(item, open, filled >= test.diagram.is_symmetric_from);
    }

    let mut problem = Problem {
        values: Values::new([0].into()),
        domains: vec![Bits::single(0); name(rules.cells())],
        constraints,
    };
    problem.normalise();
    problem
}

/// Masks go to masks, tests to tests, and cells to cells with the same options.
fn marks(rules: &SweepRules, frontier: &Frontier) -> Marks {
    let items = frontier.width();
    let options = &rules.options[frontier.next_cell..];
    let mut marks = Marks::cells_only(items + options.len());
    marks.set_apart(&Vec::from_iter(0..frontier.masks.len()));
    marks.set_apart(&Vec::from_iter(frontier.masks.len()..items));

    let options_of = |&cell: &usize| &options[cell - items];
    let mut cells = Vec::from_iter(items..items + options.len());
    cells.order_by_key(options_of);
    for alike in cells.chunk_by(|a, b| options_of(a) == options_of(b)) {
        marks.set_apart(alike);
    }
    marks
}

/// For each point in the item's orbit, a product of the generators that takes the item
/// there. There must be at least one generator.
fn coset_representatives(item: usize, generators: &[Permutation]) -> Vec<Permutation> {
    let identity = (0..generators[0].len() as u8).collect();
    let mut moves: Vec<Permutation> = vec![identity];
    let mut next = 0;
    while let Some(reached) = moves.get(next).cloned() {
        for generator in generators {
            let further = |&to: &u8| generator[usize::from(to)];
            if moves.iter().all(|known| known[item] != further(&reached[item])) {
                moves.push(reached.iter().map(further).collect());
            }
        }
        next += 1;
    }
    moves
}

/// Gives each ordered pair of items the colour of its orbit (its orbital).
fn relations(items: usize, generators: &[Permutation]) -> Vec<Vec<u64>> {
    let pair = |a: usize, b: usize| a * items + b;
    let mut orbits = DisjointSets::new(items * items);
    for generator in generators {
        for (a, &image_of_a) in generator.iter().enumerate() {
            for (b, &image_of_b) in generator.iter().enumerate() {
                orbits.join(pair(a, b), pair(image_of_a.into(), image_of_b.into()));
            }
        }
    }

    let row = |a| (0..items).map(|b| mix(orbits.find(pair(a, b)) as u64) | 1).collect();
    (0..items).map(row).collect()
}

fn first_twins(relations: &[Vec<u64>]) -> Vec<usize> {
    let items = relations.len();
    let are_twins = |a: usize, b: usize| {
        let mut others = (0..items).filter(|&other| other != a && other != b);
        relations[a][a] == relations[b][b]
            && others.all(|other| relations[a][other] == relations[b][other])
    };
    (0..items)
        .map(|a| (0..a).find(|&b| are_twins(a, b)).unwrap_or(a))
        .collect()
}
