//! Forcing chains, the last resort: suppose a wrong candidate, and reach a contradiction.

use super::board::{Board, Candidate, DeadEnd};
use super::rules::Rules;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::sorting::Order;

/// The shortest chain is chosen from the first this many that end in a contradiction.
const CHAINS_COMPARED: usize = 12;
/// Other constraints make a chain slow to follow, so then only this many are tried.
const TRIED_WITH_CONSTRAINTS: usize = 24;
/// A longer chain is not pruned, since pruning takes quadratic time.
const LONGEST_PRUNED: usize = 100;

/// The singles that follow from a supposition, and where they end.
pub type Chain = (Vec<Candidate>, DeadEnd);

pub struct Refutation {
    pub supposed: Candidate,
    /// `None` if easy steps come to no dead end, so that only a search shows that the
    /// candidate is wrong.
    pub chain: Option<Chain>,
}

/// Refutes one wrong candidate. `None` if the board has none left.
pub fn refutation(
    rules: &Rules,
    board: &Board,
    solution: &[u16],
    control: &Control,
) -> Result<Option<Refutation>> {
    let mut wrong: Vec<Candidate> = Vec::new();
    for (cell, &right) in solution.iter().enumerate() {
        let is_wrong =
            |&value: &usize| board.allows(cell, value) && value + 1 != usize::from(right);
        wrong.extend((0..board.lines.values).filter(is_wrong).map(|value| (cell, value)));
    }
    // Cells with few candidates come first, since they are nearest to being solved.
    wrong.order_by_key(|&(cell, _)| board.candidate_count(cell));
    if !rules.constraints.is_empty() {
        wrong.truncate(TRIED_WITH_CONSTRAINTS);
    }

    let mut chains = Vec::new();
    for &supposed in &wrong {
        chains.extend(
            chain(rules, board, supposed, control)?.map(|chain| (supposed, chain)),
        );
        if chains.len() == CHAINS_COMPARED {
            break;
        }
    }
    Ok(
        match chains.into_iter().min_by_key(|(_, (singles, _))| singles.len()) {
            Some((supposed, chain)) => Some(Refutation { supposed, chain: Some(chain) }),
            None => wrong.first().map(|&supposed| Refutation { supposed, chain: None }),
        },
    )
}

fn chain(
    rules: &Rules,
    board: &Board,
    (cell, value): Candidate,
    control: &Control,
) -> Result<Option<Chain>> {
    let mut start = board.clone();
    start.fill(cell, value);

    let mut trial = start.clone();
    let mut singles = Vec::new();
    let end = loop {
        if let Some(end) = trial.dead_end() {
            break end;
        }
        if let Some((cell, value)) = trial.next_single() {
            trial.fill(cell, value);
            singles.push((cell, value));
            continue;
        }
        let Some(revision) = rules.first_revision(&trial, 0, control)? else {
            return Ok(None);
        };
        let (condition, _) = &rules.constraints[revision.constraint];
        revision
            .removed
            .into_iter()
            .for_each(|(cell, value)| trial.eliminate(cell, value));
        if condition.cells.iter().all(|&cell| trial.candidate_count(cell) == 0) {
            break DeadEnd::Constraint(revision.constraint);
        }
    };

    // Prune the singles that the dead end does not depend on. Only singles are replayed, so a
    // chain that needs other constraints stays whole.
    if singles.len() <= LONGEST_PRUNED {
        for index in (0..singles.len()).rev() {
            let left_out = singles.remove(index);
            if end_of(&start, &singles).is_none() {
                singles.insert(index, left_out);
            }
        }
    }
    let end = end_of(&start, &singles).unwrap_or(end);
    Ok(Some((singles, end)))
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
