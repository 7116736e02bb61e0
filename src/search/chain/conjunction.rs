//! Joins each test to one that has all its cells. The two then share a field and a move,
//! and the joint diagram sees dead ends sooner.

use super::diagram::{Diagram, Diagrams};
use crate::base::sorting::Order;

/// A test with more cells takes in only those that have at least half of them. Otherwise a
/// sum of the whole grid would take in everything, and its diagram would be the sweep.
const MOST_CELLS_FOR_ANY: usize = 64;
/// A joint diagram may be twice as wide as the wider of the two, or this wide.
const NARROW: usize = 64;

pub struct Test {
    /// The cells, ascending.
    pub cells: Vec<usize>,
    pub diagram: Diagram,
}

pub fn joined(
    mut tests: Vec<Test>,
    cells: usize,
    diagrams: &mut Diagrams,
    most_work: u64,
) -> Vec<Test> {
    tests.order_by_key(|test| test.cells.len());
    let mut tests_of = vec![Vec::new(); cells];
    for (index, test) in tests.iter().enumerate() {
        test.cells.iter().for_each(|&cell| tests_of[cell].push(index));
    }

    let mut is_taken_in = vec![false; tests.len()];
    for index in 0..tests.len() {
        let inner = &tests[index];
        let candidates = &tests_of[inner.cells[0]];
        diagrams.work += 10 * candidates.len() as u64;
        let holds_it = |&&other: &&usize| {
            let outer = &tests[other].cells;
            other > index
                && outer.len() <= MOST_CELLS_FOR_ANY.max(2 * inner.cells.len())
                && inner.cells.iter().all(|cell| outer.binary_search(cell).is_ok())
        };
        let Some(&other) = candidates.iter().find(holds_it) else {
            continue;
        };

        let outer = &tests[other];
        let has_inner =
            outer.cells.iter().map(|it| inner.cells.binary_search(it).is_ok());
        let widest = NARROW.max(2 * outer.diagram.width().max(inner.diagram.width()));
        let roots = [outer.diagram.root, inner.diagram.root];
        if let Some(both) = diagrams.both(roots, has_inner.collect(), widest, most_work) {
            tests[other].diagram = both;
            is_taken_in[index] = true;
        }
    }
    let kept = tests
        .into_iter()
        .zip(is_taken_in)
        .filter(|(_, is_taken_in)| !is_taken_in);
    kept.map(|(test, _)| test).collect()
}
