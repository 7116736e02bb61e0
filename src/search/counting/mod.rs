//! Counts a problem's solutions without storing them. All arithmetic saturates, so a
//! count of `u128::MAX` means "at least that many".
//!
//! A problem is split into components, and each is counted by the method that makes the
//! cheapest `offer`. The search always applies: its `strategist` devises a `strategy`,
//! which is a fixed list of `tasks`, shortened by symmetry. The methods `sweep`,
//! `placements` and `series` each apply only to problems of a certain form.

mod choice;
mod offer;
pub mod options;
mod placements;
mod series;
pub mod strategist;
mod strategy;
mod sweep;
mod tasks;

use super::engines::propagate::{Network, Propagator};
use super::engines::tally::Tally;
use super::finding::probe::probe;
use super::problem::Problem;
use super::problem::components::{Component, components};
use super::problem::integers::are_unsolvable;
use super::symmetry::{Relaxation, relax};
use crate::base::control::{Control, Goal};
use crate::base::fault::Result;
use crate::grid::Shape;
use crate::search::request::{Counting, Shard};
use choice::choose;
use offer::{CountRequest, Subproblem};
use options::CountOptions;

/// A count whose limit is at most this first probes for solutions, with restarts.
const FEW: u128 = 1000;
/// A probe stops after about a minute, and the exhaustive search takes over.
const LONGEST_PROBE: f64 = 6e10;
/// The work that may go into solving the sums in whole numbers.
const WORK_FOR_INTEGER_SOLVING: u64 = 100_000_000;

pub fn count<const W: usize>(
    problem: Problem<W>,
    shape: Shape,
    counting: Counting,
    options: CountOptions,
    control: &Control,
) -> Result<u128> {
    let problem = problem.without_implied_sums();
    let request = CountRequest { shape, counting, options, control, divisor: 1 };

    if counting.limit == u128::MAX
        && options.uses_symmetry
        && let Some(relaxation) = relax(&problem)
        && let Some(count) = count_relaxed(relaxation, request)?
    {
        return Ok(count);
    }
    Ok(count_components(problem, request)?.unwrap_or(0))
}

/// The count is that of the relaxed problem, times that of the anchors, divided by
/// `ways`. `None` if that cannot be worked out exactly, so the original must be counted.
fn count_relaxed<const W: usize>(
    relaxation: Relaxation<W>,
    request: CountRequest,
) -> Result<Option<u128>> {
    let Relaxation { relaxed, anchors, ways } = relaxation;
    let in_full = CountRequest { counting: Counting::ALL, ..request };
    let kept = count_components(anchors, in_full)?.unwrap_or(0);
    if kept == 0 {
        return Ok(Some(0));
    }

    let all = count_components(relaxed, CountRequest { divisor: ways, ..request })?;
    Ok(match all {
        // The original's count may still fit, but shards could not agree to try it.
        Some(u128::MAX) if request.counting.shard == Shard::WHOLE => None,
        Some(u128::MAX) | None => all,
        Some(all) => Some((all / ways).saturating_mul(kept)),
    })
}

/// Multiplies the counts of the components. Only the largest is divided among shards.
/// `None` if the result might not be an exact multiple of the request's divisor.
fn count_components<const W: usize>(
    problem: Problem<W>,
    request: CountRequest,
) -> Result<Option<u128>> {
    let Counting { limit, shard, method } = request.counting;
    let network = Network::new(problem);
    let Some(root) = Propagator::new(&network) else {
        return Ok(Some(0));
    };

    let components = components(&network.problem, &root.domains);
    if components.is_empty() {
        return Ok(Some(shard.part_of(1)));
    }
    // A product could overflow before it is divided.
    if request.divisor > 1 && components.len() > 1 {
        return Ok(None);
    }

    let largest = components.len() - 1;
    let mut product: u128 = 1;
    for (index, Component { problem, places }) in components.into_iter().enumerate() {
        let counting = Counting {
            limit: if limit == u128::MAX {
                limit
            } else {
                limit.div_ceil(product)
            },
            shard: if index == largest {
                shard
            } else {
                Shard::WHOLE
            },
            // Only the largest component must suit the method: a stray cell need not.
            method: method.filter(|_| index == largest),
        };
        let request = CountRequest { counting, ..request };
        let subproblem = Subproblem {
            network: &Network::new(problem),
            shape: request.shape,
            places: &places,
            whole: (largest == 0).then_some(&network.problem),
            control: request.control,
        };
        let Some(count) = count_connected(&subproblem, request)? else {
            return Ok(None);
        };

        product = product.saturating_mul(count);
        if product == 0 {
            break;
        }
    }
    Ok(Some(product))
}

fn count_connected<const W: usize>(
    subproblem: &Subproblem<W>,
    request: CountRequest,
) -> Result<Option<u128>> {
    let CountRequest { counting, options, control, .. } = request;
    let network = subproblem.network;
    control.check()?;
    let Some(mut root) = Propagator::new(network) else {
        return Ok(Some(0));
    };

    // A small search, or the first few solutions of an easy one, takes less time than
    // planning. Even with no allowance, a search runs until the tally's first pause.
    let first_allowance = if wants_few(counting) {
        3e6 + 3000.0 * (network.problem.cells() as f64).powi(2)
    } else {
        0.0
    };
    if options.method.is_none()
        && counting.shard == Shard::WHOLE
        && let Some(count) = count_unplanned(&mut root, first_allowance, request)
    {
        return Ok(Some(count));
    }

    if are_unsolvable(&network.problem, &root.domains, WORK_FOR_INTEGER_SOLVING) {
        return Ok(Some(0));
    }

    let meter = control.meter(Goal::Count);
    let Some(plan) = choose(subproblem, request)? else {
        return Ok(Some(0));
    };

    // A second probe may add a quarter to the cost of the full search.
    let second_allowance = plan.cost() / 4.0;
    if wants_few(counting)
        && counting.method.is_none()
        && second_allowance > first_allowance
        && let Some(count) =
            count_unplanned(&mut root, second_allowance.min(LONGEST_PROBE), request)
    {
        return Ok(Some(count));
    }

    // A fresh meter keeps the time spent on planning out of the forecast.
    drop(meter);
    plan.run(request, &control.meter(Goal::Count))
}

fn wants_few(counting: Counting) -> bool {
    counting.limit <= FEW && counting.shard == Shard::WHOLE
}

/// A count by propagation alone. `None` if it takes more work than the allowance.
fn count_unplanned<const W: usize>(
    root: &mut Propagator<W>,
    allowance: f64,
    request: CountRequest,
) -> Option<u128> {
    let CountRequest { counting, control, .. } = request;
    let may_go_on = |work: u64, _| (work as f64) < allowance && !control.is_stopped();
    let mut tally = Tally::new(counting.limit.try_into().unwrap_or(u64::MAX), &may_go_on);

    let finished = if wants_few(counting) {
        probe(root, None, &mut tally)
    } else {
        root.search(&mut tally)
    };
    (finished || tally.found >= tally.enough).then_some(u128::from(tally.found))
}
