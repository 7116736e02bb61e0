//! Counts a problem's solutions without storing them. All arithmetic saturates, so a
//! count of `u128::MAX` means "at least that many".
//!
//! A problem is split into components, and for each a `strategy` is run: a fixed list of
//! tasks, which symmetry has shortened.

pub mod effort;
pub mod strategy;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use super::engines::propagate::{Network, Propagator};
use super::engines::tally::Tally;
use super::finding::probe::probe;
use super::hash::mix;
use super::problem::Problem;
use super::problem::components::components;
use super::symmetry::{Relaxation, relax};
use crate::control::{Control, Goal, Meter};
use crate::fault::Result;
use crate::lattice::counting::{Counting, Shard};
use crate::lattice::search::problem::integers::are_unsolvable;
use effort::Effort;
use strategy::{Strategy, Task, devise};

/// A count that stops at so few solutions first probes for them, with restarts.
const FEW: u128 = 1000;
/// A probe is given up after about a minute, for the search that is sure to end.
const LONGEST_PROBE: f64 = 6e10;
/// Planning never takes much more than two seconds.
const MOST_PLANNING: f64 = 2e9;
/// The work that may go into solving the sums in whole numbers.
const WORK_FOR_REMAINDERS: u64 = 100_000_000;
/// Below this cost, starting threads would take longer than they save.
const WORTH_THREADS: f64 = 5e6;

/// A long count is split into tasks of about a millisecond, within these bounds: enough
/// to keep threads even, and not so many that splitting takes long.
const COST_OF_A_TASK: f64 = 1e6;
const FEWEST_TASKS: f64 = 16.0;
const MOST_TASKS: f64 = 16_384.0;

/// Shards are even only if each has many tasks. These numbers fix the boundaries between
/// shards, so all the shards of one count must agree on them.
const TASKS_FOR_A_SHARD: usize = 256;
const FEWEST_SHARDED_TASKS: usize = 2048;
const MOST_SHARDED_TASKS: usize = 32_768;

#[derive(Clone, Copy)]
struct CountRequest<'a> {
    counting: Counting,
    effort: Effort,
    control: &'a Control,
    /// The count will be divided by this. If a shard's count might leave a remainder,
    /// every shard gives `None` instead.
    divisor: u128,
}

pub fn count<const W: usize>(
    problem: Problem<W>,
    counting: Counting,
    effort: Effort,
    control: &Control,
) -> Result<u128> {
    let problem = problem.without_implied_sums();
    let request = CountRequest { counting, effort, control, divisor: 1 };

    if counting.limit == u128::MAX
        && effort.uses_symmetry()
        && let Some(relaxation) = relax(&problem)
        && let Some(count) = count_relaxed(relaxation, request)?
    {
        return Ok(count);
    }
    Ok(count_components(problem, request)?.unwrap_or(0))
}

/// Of every `ways` solutions of the relaxed problem, the original keeps as many as the
/// anchors have.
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
    Ok(all.map(|all| match all {
        u128::MAX => all,
        _ => (all / ways).saturating_mul(kept),
    }))
}

/// The counts of the components multiply. A shard takes its share of the largest.
fn count_components<const W: usize>(
    problem: Problem<W>,
    request: CountRequest,
) -> Result<Option<u128>> {
    let Counting { limit, shard } = request.counting;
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
    for (index, component) in components.into_iter().enumerate() {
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
        };
        let request = CountRequest { counting, ..request };
        let Some(count) = count_connected(&Network::new(component), request)? else {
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
    network: &Network<W>,
    request: CountRequest,
) -> Result<Option<u128>> {
    let CountRequest { counting, effort, control, divisor } = request;
    control.check()?;
    let Some(mut root) = Propagator::new(network) else {
        return Ok(Some(0));
    };

    // Small searches, and the first few solutions of easy ones, are done before a plan
    // would be. Even with no allowance, a search runs until the tally's first pause.
    let first_allowance = if wants_few(counting) {
        3e6 + 3000.0 * (network.problem.cells() as f64).powi(2)
    } else {
        0.0
    };
    if effort == Effort::AsNeeded
        && counting.shard == Shard::WHOLE
        && let Some(count) = count_unplanned(&mut root, first_allowance, request)
    {
        return Ok(Some(count));
    }

    if are_unsolvable(&network.problem, &root.domains, WORK_FOR_REMAINDERS) {
        return Ok(Some(0));
    }

    let meter = control.meter(Goal::Count);
    let Some(strategy) = devise(network, counting.limit, effort, MOST_PLANNING, control)?
    else {
        return Ok(Some(0));
    };
    let leaves_remainder = |task: &Task| !task.weight.is_multiple_of(divisor);
    if counting.shard != Shard::WHOLE && strategy.tasks.iter().any(leaves_remainder) {
        return Ok(None);
    }

    // A second probe may add a quarter to the cost of the full search.
    let second_allowance = strategy.estimate.cost / 4.0;
    if wants_few(counting)
        && second_allowance > first_allowance
        && let Some(count) =
            count_unplanned(&mut root, second_allowance.min(LONGEST_PROBE), request)
    {
        return Ok(Some(count));
    }
    count_planned(strategy, request, &meter).map(Some)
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

/// Splits a strategy's tasks, and runs those of the shard.
fn count_planned<const W: usize>(
    mut strategy: Strategy<W>,
    request: CountRequest,
    meter: &Meter,
) -> Result<u128> {
    let CountRequest { counting, control, divisor, .. } = request;
    let Counting { limit, shard } = counting;

    // A limit far below the count is soonest reached by going deep, in the engine's own
    // order.
    let stops_early = strategy.estimate.solutions > 100.0 * limit as f64;
    let for_threads = if strategy.estimate.cost > WORTH_THREADS && !stops_early {
        (strategy.estimate.cost / COST_OF_A_TASK).clamp(FEWEST_TASKS, MOST_TASKS) as usize
    } else {
        1
    };
    let for_shards = if shard == Shard::WHOLE {
        1
    } else {
        let wanted = shard.of.saturating_mul(TASKS_FOR_A_SHARD);
        wanted.clamp(FEWEST_SHARDED_TASKS, MOST_SHARDED_TASKS)
    };
    strategy.split(for_threads.max(for_shards), control)?;

    // If splitting gave far too few tasks to share, they are finished grids, or nearly.
    // Every shard then runs them all, and takes its part of the sum.
    let shares_tasks = strategy.tasks.len() >= for_shards / 8;
    let tasks = tasks_of(
        if shares_tasks { shard } else { Shard::WHOLE },
        &strategy.tasks,
    );
    let total = run(&strategy, &tasks, limit, control, meter);
    control.check()?;

    if shares_tasks || total == u128::MAX {
        return Ok(total);
    }
    Ok(shard.part_of(total / divisor) * divisor)
}

/// A shard's tasks. They are dealt by weight, so that shards are even, and then shuffled,
/// so that the tasks done so far tell how long the rest will take.
fn tasks_of(shard: Shard, tasks: &[Task]) -> Vec<&Task> {
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    order.sort_by_key(|&index| (tasks[index].weight, mix(index as u64)));

    let mut own: Vec<usize> =
        order.into_iter().skip(shard.index).step_by(shard.of).collect();
    own.sort_by_key(|&index| mix(!(index as u64)));
    own.into_iter().map(|index| &tasks[index]).collect()
}

/// The weighted sum of the tasks' counts. It may stop once that has reached the limit.
fn run<const W: usize>(
    strategy: &Strategy<W>,
    tasks: &[&Task],
    limit: u128,
    control: &Control,
    meter: &Meter,
) -> u128 {
    let Strategy { network, engine, estimate, .. } = strategy;
    let next = AtomicUsize::new(0);
    let total = Mutex::new(0_u128);
    let has_enough = AtomicBool::new(false);
    let is_wanted = || !control.is_stopped() && !has_enough.load(Relaxed);
    let may_go_on = |_, _| is_wanted();

    let take_tasks = || {
        let Some(mut propagator) = Propagator::new(network) else {
            return;
        };
        while is_wanted()
            && let Some(task) = tasks.get(next.fetch_add(1, Relaxed))
        {
            let enough = limit.div_ceil(task.weight).try_into().unwrap_or(u64::MAX);
            let mut tally = Tally::new(enough, &may_go_on);
            let finished = !task.enter(&mut propagator)
                || engine.search(network, &mut propagator, &mut tally);

            let found = task.weight.saturating_mul(tally.found.into());
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            *total = total.saturating_add(found);
            has_enough.fetch_or(*total >= limit, Relaxed);
            if finished {
                meter.advance(1.0 / tasks.len() as f64);
            }
        }
    };

    let threads = if estimate.cost > WORTH_THREADS {
        control.threads()
    } else {
        1
    };
    control.map(&vec![(); threads], |()| take_tasks());
    total.into_inner().unwrap_or_else(PoisonError::into_inner)
}
