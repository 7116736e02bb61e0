//! The last resort: a wrong candidate is supposed, and followed by singles to a dead end.

use super::Candidate;
use crate::sudoku::Sudoku;
use crate::sudoku::singles::{Board, DeadEnd};

/// The first chains that end in a contradiction are compared, up to this many, and the
/// shortest is taken.
const CHAINS_COMPARED: usize = 12;
/// A longer chain is not pruned, which takes time by the square of its length.
const LONGEST_PRUNED: usize = 100;

pub struct Refutation {
    pub supposed: Candidate,
    /// The singles that follow, and where they end. `None` if singles alone come to no
    /// dead end, so that only the solver shows that the candidate is wrong.
    pub chain: Option<(Vec<Candidate>, DeadEnd)>,
}

/// `None` if the board has no wrong candidate left.
pub fn refutation(board: &Board, solution: &Sudoku) -> Option<Refutation> {
    let mut wrong: Vec<Candidate> = Vec::new();
    for (cell, &right) in solution.cells.iter().enumerate() {
        let is_wrong =
            |&value: &usize| board.allows(cell, value) && value + 1 != usize::from(right);
        wrong.extend((0..board.side()).filter(is_wrong).map(|value| (cell, value)));
    }
    // To refute one of few candidates brings a cell nearest to its value.
    wrong.sort_by_key(|&(cell, _)| board.candidate_count(cell));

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

    // Many singles have nothing to do with the dead end.
    let prunable = if singles.len() <= LONGEST_PRUNED {
        singles.len()
    } else {
        0
    };
    for index in (0..prunable).rev() {
        let left_out = singles.remove(index);
        if end_of(&start, &singles).is_none() {
            singles.insert(index, left_out);
        }
    }
    let end = end_of(&start, &singles)?;
    Some((singles, end))
}

/// `None` unless each is a single in its turn, and they come to a dead end.
fn end_of(start: &Board, singles: &[Candidate]) -> Option<DeadEnd> {
    let mut board = start.clone();
    for &(cell, value) in singles {
        board.is_single(cell, value).then_some(())?;
        board.fill(cell, value);
    }
    board.dead_end()
}
