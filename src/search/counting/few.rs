//! Counts up to a small limit. The portfolio finds a solution, that one is forbidden, and
//! it is asked again. Between its rounds the ways of counting get their turns, as they
//! find many solutions at once, and prove sooner that there are no more.

use num_bigint::BigUint;

use super::offer::{CountRequest, Subproblem};
use super::planned::PlannedCount;
use crate::base::fault::Result;
use crate::grid::Formula;
use crate::search::Counting;
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::engines::tally::Tally;
use crate::search::finding::finders::Answer;
use crate::search::finding::portfolio::{Portfolio, allowances};
use crate::search::finding::probe::probe;
use crate::search::hash::QuickRandom;
use crate::search::problem::{Constraint, Problem};

/// The portfolio does this much work before counting gets its first turn.
const FIRST_TURN: f64 = 1e8;
/// Planning propagates the constraints about this often for each cell, which is slow where
/// they are large formulas.
const PROPAGATIONS_TO_PLAN: f64 = 12.0;
/// After about a minute it is left to counting, which uses all threads.
const LONGEST_HUNT: f64 = 6e10;
/// Whenever a whole count is seen to be long, this share of its work goes into a hunt for so
/// few solutions, but at most about two seconds.
const SHARE_FOR_A_HUNT: f64 = 0.05;
const SCARCE: u128 = 4;
const LONGEST_SIDE_HUNT: f64 = 2e9;
/// Roughly nanoseconds for each part of a constraint, to set the portfolio up again.
const WORK_TO_SET_UP: usize = 200;

/// A count by propagation with restarts. `None` if it takes more work than the allowance.
pub fn by_probing<const W: usize>(
    root: &mut Propagator<W>,
    allowance: f64,
    request: CountRequest,
) -> Option<BigUint> {
    let may_go_on =
        |work: u64, _| (work as f64) < allowance && !request.control.is_stopped();
    let mut tally = Tally::new(request.counting.limit as u64, &may_go_on);
    let finished = probe(root, None, &mut tally);
    (finished || tally.found >= tally.enough).then(|| tally.found.into())
}

pub fn count<const W: usize>(
    subproblem: &Subproblem<W>,
    root: &mut Propagator<W>,
    mut planned: PlannedCount<W>,
    request: CountRequest,
) -> Result<Option<BigUint>> {
    match hunt(subproblem, root, Some(&mut planned), request, LONGEST_HUNT)? {
        Some(count) => Ok(Some(count)),
        None => planned.finish(),
    }
}

/// The whole count, if there turn out to be only a few solutions. A puzzle may have just one,
/// which clause learning proves at once where any way of counting would take hours.
/// `work` is what the count is thought to take.
pub fn if_scarce<const W: usize>(
    subproblem: &Subproblem<W>,
    request: CountRequest,
    work: f64,
) -> Result<Option<BigUint>> {
    let most_work = (SHARE_FOR_A_HUNT * work).min(LONGEST_SIDE_HUNT);
    if most_work < FIRST_TURN {
        return Ok(None);
    }
    let Some(mut root) = Propagator::new(subproblem.network) else {
        return Ok(Some(BigUint::ZERO));
    };
    let request = CountRequest { counting: Counting::up_to(SCARCE + 1), ..request };
    let found = hunt(subproblem, &mut root, None, request, most_work)?;
    let found = found.filter(|found| *found <= SCARCE.into());
    if found.is_some() {
        let words = "There are so few members that they were found one by one.";
        request.control.explain(|| words.into());
    }
    Ok(found)
}

/// `None` if it takes more than `most_work`.
fn hunt<const W: usize>(
    subproblem: &Subproblem<W>,
    root: &mut Propagator<W>,
    mut planned: Option<&mut PlannedCount<W>>,
    request: CountRequest,
    most_work: f64,
) -> Result<Option<BigUint>> {
    let CountRequest { shape, counting, control, .. } = request;
    let mut problem = subproblem.whole.unwrap_or(&subproblem.network.problem).clone();
    let mut found = 0;
    let mut work = 0.0;
    let mut next_turn = request.options.first_review.unwrap_or(FIRST_TURN);
    let work_to_plan = match request.options.first_review {
        Some(_) => 0.0,
        None => PROPAGATIONS_TO_PLAN * root.work as f64 * problem.cells() as f64,
    };
    'solutions: while found < counting.limit {
        let network = Network::new(problem.clone());
        let Some(start) = Propagator::new(&network) else {
            break;
        };
        let mut portfolio =
            Portfolio::new(&start, QuickRandom::new(found as u64), control);
        if subproblem.whole.is_some() {
            portfolio = portfolio.with_geometry(&start, shape);
        }
        work += (WORK_TO_SET_UP
            * problem.constraints.iter().map(Constraint::size).sum::<usize>())
            as f64;

        let mut answer = Answer::Undecided;
        for typical in allowances() {
            if work > most_work {
                return Ok(None);
            }
            if work > next_turn {
                next_turn = 2.0 * work;
                // The more solutions are wanted, the more the probe has in its favour.
                let share = (counting.limit as f64 / 16.0).min(2.0);
                if let Some(count) = by_probing(root, share * work, request) {
                    return Ok(Some(count));
                }
                if work > work_to_plan
                    && let Some(planned) = &mut planned
                    && let Some(count) = planned.attempt(2.0 * work)?
                {
                    return Ok(Some(count));
                }
            }
            answer = portfolio.round(&start, typical)?;
            work += std::mem::take(&mut portfolio.work) as f64;
            if !matches!(answer, Answer::Undecided) {
                break;
            }
        }

        while let Answer::Solution(solution) = answer {
            found += 1;
            if found == counting.limit {
                break 'solutions;
            }
            forbid(&mut problem, &solution)?;
            answer = portfolio.another(&start, &solution)?;
        }
        if matches!(answer, Answer::Empty) {
            break;
        }
    }
    Ok(Some(found.into()))
}

fn forbid<const W: usize>(problem: &mut Problem<W>, solution: &[u16]) -> Result<()> {
    let numbers = solution
        .iter()
        .map(|&value| problem.values.numbers[usize::from(value)]);
    problem.require(&Formula::unlike(numbers.enumerate())?);
    problem.normalise();
    Ok(())
}
