//! The finders that rest on the engines, or on algebra. These can show that there is no
//! solution.

use super::{Answer, Finder, FinderTurn};
use crate::search::counting::options::CountOptions;
use crate::search::counting::strategist::devise;
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::engines::tally::Tally;
use crate::search::finding::probe::probe;
use crate::search::problem::integers::are_unsolvable;
use crate::search::problem::{Constraint, Problem};

/// Searches until the first solution, or until the turn's allowance is spent.
fn first_solution<const W: usize>(
    turn: &FinderTurn<W>,
    search: impl FnOnce(&mut Tally) -> bool,
) -> Answer {
    // The engines count their work as if a domain were one word.
    let allowance = turn.allowance / W as u64;
    let control = turn.control;
    let may_go_on = |work, _| work < allowance && !control.is_stopped();
    let mut tally = Tally::new(1, &may_go_on);
    tally.kept = Some(Vec::new());

    let finished = search(&mut tally);
    match tally.kept {
        Some(solution) if !solution.is_empty() => Answer::Solution(solution),
        _ if finished => Answer::Empty,
        _ => Answer::Undecided,
    }
}

/// Propagation, with restarts.
pub struct Restarts;

impl<const W: usize> Finder<W> for Restarts {
    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer {
        if turn.allowance < least_descent(turn.start) {
            return Answer::Undecided;
        }
        let seed = turn.random.word();
        first_solution(&turn, |tally| {
            probe(&mut turn.start.clone(), Some(seed), tally)
        })
    }
}

/// Propagation, with the lowest values first. That order suits many models.
pub struct LowestFirst;

/// `LowestFirst` ignores the seed, so the other finders get a head start of this work.
const HEAD_START: u64 = 3_000_000;

impl<const W: usize> Finder<W> for LowestFirst {
    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer {
        if turn.allowance < HEAD_START + 4 * least_descent(turn.start) {
            return Answer::Undecided;
        }
        first_solution(&turn, |tally| turn.start.clone().search(tally))
    }
}

/// With less work than this, propagation would not even reach the last cell.
fn least_descent<const W: usize>(start: &Propagator<W>) -> u64 {
    (start.domains.len() as u64).pow(2) * W as u64 / 8
}

/// The search that a count would make, with its symmetry and its eliminated sums.
pub struct PlannedSearch;

/// A search is not started if one solution is estimated to cost this many allowances.
const HOPELESS: f64 = 30.0;

impl<const W: usize> Finder<W> for PlannedSearch {
    fn allowance(&self, typical: u64) -> u64 {
        typical / 2
    }

    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer {
        let problem = turn.start.problem();
        if turn.allowance < least_planning(problem) {
            return Answer::Undecided;
        }
        let domains = turn.start.domains.clone();
        let network = Network::new(Problem { domains, ..problem.clone() });
        let allowance = turn.allowance as f64;
        let options = CountOptions::default();
        let strategy = devise(&network, 1, options, allowance / 2.0, turn.control);
        let strategy = match strategy {
            Ok(Some(strategy)) => strategy,
            Ok(None) => return Answer::Empty,
            Err(_) => return Answer::Undecided,
        };
        let estimate = strategy.estimate;
        if estimate.cost / estimate.solutions.max(1.0) > HOPELESS * allowance {
            return Answer::Undecided;
        }

        let (engine, network) = (&strategy.engine, &strategy.network);
        let Some(mut propagator) = Propagator::new(network) else {
            return Answer::Empty;
        };
        first_solution(&turn, |tally| {
            strategy.tasks.iter().all(|task| {
                let work_before = propagator.work;
                let is_consistent = task.enter(&mut propagator);
                tally.spend(propagator.work - work_before)
                    && (!is_consistent || engine.search(network, &mut propagator, tally))
            })
        })
    }
}

/// About the work that making any plan takes.
fn least_planning<const W: usize>(problem: &Problem<W>) -> u64 {
    let cells = problem.cells() as u64;
    let size: usize = problem.constraints.iter().map(Constraint::size).sum();
    2 * cells.pow(3) + 200 * cells.pow(2) + 2000 * size as u64
}

/// Shows that the sums have no solution in whole numbers.
pub struct IntegerInfeasibility;

impl<const W: usize> Finder<W> for IntegerInfeasibility {
    fn take_turn(&mut self, turn: FinderTurn<W>) -> Answer {
        let problem = turn.start.problem();
        if are_unsolvable(problem, &turn.start.domains, turn.allowance) {
            return Answer::Empty;
        }
        Answer::Undecided
    }
}
