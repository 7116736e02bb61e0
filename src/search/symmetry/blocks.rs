//! Finds blocks of cells whose values can be relabelled without those of the others, such
//! as each square of an orthogonal pair. One line of each block can then be fixed.

use std::cmp::Reverse;

use super::frame::Filling;
use crate::search::disjoint_sets::DisjointSets;
use crate::search::problem::sums::DistinctSums;
use crate::search::problem::{Constraint, Problem};

pub struct Block {
    /// The cells, ascending.
    pub cells: Vec<usize>,
    /// Its longest line, and the one filling of it that stands for all.
    pub line: Vec<usize>,
    pub filling: Filling,
}

/// The blocks of a connected problem that have a line. There are none unless it has several.
pub fn blocks<const W: usize>(problem: &Problem<W>) -> Vec<Block> {
    let values = problem.values.count();
    let has_tuples = problem.constraints.iter().any(|it| digits_of(it).is_some());
    if !has_tuples
        || !problem.is_value_symmetric()
        || problem.domains.iter().any(|it| it.len() < values)
    {
        return Vec::new();
    }

    let mut blocks = DisjointSets::new(problem.cells());
    for constraint in &problem.constraints {
        for cells in digits_of(constraint).unwrap_or_else(|| vec![constraint.cells()]) {
            cells.iter().for_each(|&cell| blocks.join(cell, cells[0]));
        }
    }
    let firsts: Vec<usize> = (0..problem.cells()).map(|cell| blocks.find(cell)).collect();
    let block = |first: usize| {
        let lines = problem
            .lines()
            .filter(|line| firsts[line[0]] == first && line.len() <= values);
        let line = lines.min_by_key(|line| Reverse(line.len()))?.clone();
        let cells: Vec<usize> =
            (0..firsts.len()).filter(|&cell| firsts[cell] == first).collect();
        let filling = Filling {
            values: (0..line.len() as u16).collect(),
            weight: (0..line.len()).map(|taken| values - taken).product(),
        };
        (cells.len() < firsts.len()).then_some(Block { cells, line, filling })
    };
    (0..firsts.len())
        .filter(|&cell| firsts[cell] == cell)
        .filter_map(block)
        .collect()
}

/// The cells at each place, if a value-symmetric constraint says that tuples all differ.
/// They still do when the values at one place are relabelled.
fn digits_of(constraint: &Constraint) -> Option<Vec<Vec<usize>>> {
    let Constraint::General(general) = constraint else {
        return None;
    };
    let DistinctSums { sums, .. } = general.sums.as_ref()?;
    let places = &sums.first()?.terms;
    let mut digits = vec![Vec::new(); places.len()];
    for sum in sums {
        (sum.terms.len() == places.len()).then_some(())?;
        for &(cell, factor) in &sum.terms {
            digits[places.iter().position(|&(_, place)| place == factor)?].push(cell);
        }
    }
    Some(digits)
}
