//! What the propagator looks up, worked out once for a problem.

use crate::base::bits::Bits;
use crate::search::problem::general::General;
use crate::search::problem::{Constraint, Problem};

/// A longer line is not expanded into lists of peers, which take quadratic room.
pub const LONG_LINE: usize = 64;

/// Constraints are woken in this many groups, one for each bit of a `u128`. Constraint
/// `i` is in group `i % GROUPS`.
pub const GROUPS: usize = u128::BITS as usize;

/// A problem with an index from cells to their constraints.
pub struct Network<const W: usize> {
    pub problem: Problem<W>,
    /// For each cell, the other cells on its short lines.
    pub(super) peers: Vec<Vec<u32>>,
    /// For each cell, its long lines, as indices into the constraints.
    pub(super) long_lines: Vec<Vec<u32>>,
    /// For each cell, the groups to wake when its domain shrinks.
    pub(super) watchers: Vec<u128>,
    /// For each formula on two cells, and each value of the first: the values of the second
    /// that go with it. It is empty for any other constraint.
    pub(super) supports: Vec<Vec<Bits<W>>>,
}

impl<const W: usize> Network<W> {
    pub fn new(problem: Problem<W>) -> Self {
        let mut short_lines = vec![Vec::new(); problem.cells()];
        let mut long_lines = vec![Vec::new(); problem.cells()];
        let mut watchers = vec![0; problem.cells()];

        for (index, constraint) in problem.constraints.iter().enumerate() {
            for cell in constraint.cells() {
                watchers[cell] |= 1 << (index % GROUPS);
                let Constraint::Distinct(line) = constraint else {
                    continue;
                };
                if line.len() > LONG_LINE {
                    long_lines[cell].push(index as u32);
                } else {
                    short_lines[cell].push(line);
                }
            }
        }

        let peers = short_lines
            .iter()
            .enumerate()
            .map(|(cell, lines)| peers_on(lines, cell))
            .collect();
        let supports =
            problem.constraints.iter().map(|it| supports(it, &problem)).collect();
        Self { problem, peers, long_lines, watchers, supports }
    }
}

fn supports<const W: usize>(
    constraint: &Constraint,
    problem: &Problem<W>,
) -> Vec<Bits<W>> {
    /// With more values, the tables take longer to make than most searches gain by them.
    const MOST_VALUES: usize = 12;

    let numbers = &problem.values.numbers;
    let Constraint::General(General { cells, formula, .. }) = constraint else {
        return Vec::new();
    };
    if cells.len() != 2 || numbers.len() > MOST_VALUES {
        return Vec::new();
    }
    let going_with = |&first: &i64| {
        let holds = |&second: &usize| {
            formula.value(&|cell| {
                if cell == cells[0] {
                    first
                } else {
                    numbers[second]
                }
            }) != 0
        };
        (0..numbers.len()).filter(holds).collect()
    };
    numbers.iter().map(going_with).collect()
}

/// The other cells on a cell's lines, ascending. Repeats are dropped cell by cell, as
/// lines may overlap so much that all the repeats would not fit in memory.
fn peers_on(lines: &[&Vec<usize>], cell: usize) -> Vec<u32> {
    let mut peers = Vec::with_capacity(lines.iter().map(|line| line.len()).sum());
    for line in lines {
        let others = line.iter().filter(|&&other| other != cell);
        peers.extend(others.map(|&other| other as u32));
    }
    peers.sort_unstable();
    peers.dedup();
    peers.shrink_to_fit();
    peers
}
