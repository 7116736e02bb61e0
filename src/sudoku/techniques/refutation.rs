//! Forcing chains, the last resort: suppose a wrong candidate, and reach a contradiction.

use super::Candidate;
use crate::base::sorting::Order;
use crate::sudoku::Sudoku;
use crate::sudoku::singles::{Board, DeadEnd};

/// The shortest chain is chosen from the first this many that end in a contradiction.
const CHAINS_COMPARED: usize = 12;
/// A longer chain is not pruned, since pruning takes quadratic time.
const LONGEST_PRUNED: usize = 100;

pub struct Refutation {
    pub supposed: Candidate,
    /// The singles that follow, and where they end. `None` if singles alone come to no
    /// dead end, so that only the solver shows that the candidate is wrong.
    pub chain: Option<(Vec<Candidate>, DeadEnd)>,
}

/// Refutes one wrong candidate. `None` if the board has none left.
pub fn refutation(board: &Board, solution: &Sudoku) -> Option<Refutation> {
    let mut wrong: Vec<Candidate> = Vec::new();
    for (cell, &right) in solution.cells.iter().enumerate() {
        let is_wrong =
            |&value: &usize| board.allows(cell, value) && value + 1 != usize::from(right);
        wrong.extend((0..board.side()).filter(is_wrong).map(|value| (cell, value)));
    }
    // Cells with few candidates come first, since they are nearest to being solved.
    wrong.order_by_key(|&(cell, _)| board.candidate_count(cell));

    let chains = wrong
        .iter()
        .filter_map(|&supposed| Some((supposed, chain(board, supposed)?)));
    let shortest = chains
        .take(CHAINS_COMPARED)
        .min_by_key(|(_, (singles, _))| singles.len());
    Some(match shortest {
        Some((supposed, chain)) => Refutation { supposed, chain: Some(chain) },
        None => Refutation { supposed: *wrong.first()?, chain: None },
    })
}

fn chain(board: &Board, (cell, value): Candidate) -> Option<(Vec<Candidate>, DeadEnd)> {
    let mut start = board.clone();
    start.fill(cell, value);

    let mut trial = start.clone();
    let mut singles = Vec::new();
    while trial.dead_end().is_none() {
        let (cell, value) = trial.next_single()?;
        trial.fill(cell, value);
        singles.push((cell, value));
    }

    // Prune the singles that the dead end does not depend on.
    if singles.len() <= LONGEST_PRUNED {
        for index in (0..singles.len()).rev() {
            let left_out = singles.remove(index);
            if end_of(&start, &singles).is_none() {
                singles.insert(index, left_out);
            }
        }
    }
    let end = end_of(&start, &singles)?;
    Some((singles, end))
}

/// Replays a chain to its dead end. `None` if there is none, or if a step is no single.
fn end_of(start: &Board, singles: &[Candidate]) -> Option<DeadEnd> {
    let mut board = start.clone();
    for &(cell, value) in singles {
        if !board.is_single(cell, value) {
            return None;
        }
        board.fill(cell, value);
    }
    board.dead_end()
}
