//! Counts a problem's solutions without storing them.
//!
//! A problem is split into components, and each is counted in the way that makes the
//! cheapest `offer`. The search always applies: its `strategist` devises a `strategy`,
//! which is a fixed list of `tasks`, shortened by symmetry. The other `ways` each apply
//! only to problems of a certain form.

mod budget;
mod chained;
mod choice;
pub mod distribution;
mod few;
pub mod offer;
pub mod options;
mod placements;
mod planned;
mod series;
pub mod strategist;
mod strategy;
mod substitute;
pub mod sweep;
mod tasks;
pub mod ways;

use num_bigint::BigUint;
use num_traits::Zero;

use super::engines::network::Network;
use super::engines::propagate::Propagator;
use super::engines::tally::Tally;
use super::problem::Problem;
use super::problem::components::{Component, components};
use super::problem::integers::are_unsolvable;
use super::symmetry::{Relaxation, relax};
use crate::base::fault::Result;
use crate::base::progress::Goal;
use crate::search::request::{Counting, Shard};
use offer::{CountRequest, Subproblem};
use planned::PlannedCount;

/// A count whose limit is at most this looks for solutions as `find` does.
const FEW: u128 = 1000;
/// The work that may go into solving the sums in whole numbers.
const WORK_FOR_INTEGER_SOLVING: u64 = 100_000_000;

/// The count, which may exceed the request's limit.
pub fn count<const W: usize>(
    problem: Problem<W>,
    request: CountRequest,
) -> Result<BigUint> {
    let problem = problem.without_implied_sums();
    if request.counting.limit == u128::MAX
        && request.options.uses_symmetry
        && let Some(relaxation) = relax(&problem)
        && let Some(count) = count_relaxed(relaxation, request)?
    {
        return Ok(count);
    }
    Ok(count_components(problem, request)?.unwrap_or_default())
}

/// The count is that of the relaxed problem, times that of the anchors, divided by
/// `ways`. `None` if that cannot be worked out exactly, so the original must be counted.
fn count_relaxed<const W: usize>(
    relaxation: Relaxation<W>,
    request: CountRequest,
) -> Result<Option<BigUint>> {
    let Relaxation { relaxed, anchors, ways } = relaxation;
    let in_full = CountRequest {
        counting: Counting::ALL,
        rehearsal: None,
        ..request
    };
    let kept = count_components(anchors, in_full)?.unwrap_or_default();
    if kept.is_zero() {
        return Ok(Some(kept));
    }
    request.rehearse((ways, &kept));
    let all = count_components(relaxed, CountRequest { divisor: ways, ..request })?;
    Ok(all.map(|all| all / ways * kept))
}

/// Multiplies the counts of the components. Only the largest is divided among shards.
/// `None` if the result might not be an exact multiple of the request's divisor.
fn count_components<const W: usize>(
    problem: Problem<W>,
    request: CountRequest,
) -> Result<Option<BigUint>> {
    let Counting { shard, method, .. } = request.counting;
    let network = Network::new(problem);
    let Some(root) = Propagator::new(&network) else {
        return Ok(Some(BigUint::ZERO));
    };

    let components = components(&network.problem, &root.domains);
    if components.is_empty() {
        return Ok(Some(shard.part_of(&1_u8.into())));
    }
    // The largest component alone need not give a multiple of the divisor.
    if request.divisor > 1 && components.len() > 1 {
        return Ok(None);
    }

    let largest = components.len() - 1;
    let mut product = BigUint::from(1_u8);
    for (index, Component { problem, places }) in components.into_iter().enumerate() {
        let counting = Counting {
            limit: request.counting.divided_by(&product).limit,
            shard: if index == largest {
                shard
            } else {
                Shard::WHOLE
            },
            // Only the largest component must suit the method: a stray cell need not.
            method: method.filter(|_| index == largest),
        };
        let rehearsal = request.rehearsal.filter(|_| index == largest);
        let request = CountRequest { counting, rehearsal, ..request };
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

        product *= count;
        if product.is_zero() {
            break;
        }
    }
    Ok(Some(product))
}

fn count_connected<const W: usize>(
    subproblem: &Subproblem<W>,
    request: CountRequest,
) -> Result<Option<BigUint>> {
    let CountRequest { counting, options, control, .. } = request;
    let network = subproblem.network;
    control.check()?;
    let Some(mut root) = Propagator::new(network) else {
        return Ok(Some(BigUint::ZERO));
    };

    let is_free = counting.method.is_none()
        && options.way.is_none()
        && counting.shard == Shard::WHOLE;
    let wants_few = is_free && counting.limit <= FEW;
    if is_free
        && options.first_review.is_none()
        && let Some(count) = count_if_quick(&mut root, request)
    {
        return Ok(Some(count));
    }
    if are_unsolvable(&network.problem, &root.domains, WORK_FOR_INTEGER_SOLVING) {
        return Ok(Some(BigUint::ZERO));
    }

    let meter = control.meter(Goal::Count);
    let planned = PlannedCount::new(subproblem, request, &meter);
    if wants_few {
        return few::count(subproblem, &mut root, planned, request);
    }
    if is_free && options.first_review.is_none() && request.histogram.is_none() {
        return planned.finish_unless(&|work| few::if_scarce(subproblem, request, work));
    }
    planned.finish()
}

/// A small search, or the first few solutions of an easy one, takes less time than planning.
fn count_if_quick<const W: usize>(
    root: &mut Propagator<W>,
    request: CountRequest,
) -> Option<BigUint> {
    let limit = request.counting.limit;
    if limit <= FEW {
        let allowance = 3e6 + 10.0 * (root.domains.len() as f64).powi(2);
        return few::by_probing(root, allowance, request);
    }
    // With no allowance, a search runs until the tally's first pause.
    let mut tally = Tally::new(limit.try_into().unwrap_or(u64::MAX), &|_, _| false);
    let finished = root.search(&mut tally);
    (finished || tally.found >= tally.enough).then(|| tally.found.into())
}
