//! Counts a problem's solutions without storing them. All arithmetic saturates.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::effort::Effort;
use super::hash::mix;
use super::probe::probe;
use super::problem::Problem;
use super::propagate::{Network, Propagator};
use super::strategy::{Strategy, devise};
use super::symmetry::{Relaxation, relax};
use super::tally::Tally;
use crate::control::Control;
use crate::fault::Result;
use crate::lattice::counting::{Counting, Shard};

/// A count that stops at so few is a hunt for solutions more than a count.
const FEW: u128 = 1000;

const LONGEST_PROBE: f64 = 6e10;

/// Below this cost, starting threads would take longer than they save.
const WORTH_THREADS: f64 = 5e6;

pub fn count<const W: usize>(
    problem: Problem<W>,
    counting: Counting,
    effort: Effort,
    control: &Control,
) -> Result<u128> {
    let problem = problem.without_implied_sums();
    let request = CountRequest { counting, effort, control, unit: 1 };
    if counting.limit == u128::MAX
        && effort.uses_symmetry()
        && let Some(Relaxation { free, anchors, ways }) = relax(&problem)
    {
        let kept =
            count_parts(anchors, CountRequest { counting: Counting::ALL, ..request })?
                .unwrap_or(0);
        let free = if kept == 0 {
            Some(0)
        } else {
            count_parts(free, CountRequest { unit: ways, ..request })?
        };
        if let Some(free) = free {
            return Ok(if free == u128::MAX {
                free
            } else {
                (free / ways).saturating_mul(kept)
            });
        }
    }
    Ok(count_parts(problem, request)?.unwrap_or(0))
}

#[derive(Clone, Copy)]
struct CountRequest<'a> {
    counting: Counting,
    effort: Effort,
    control: &'a Control,
    /// The count will be divided by this. If a shard's might leave a remainder, every shard
    /// gives `None` instead.
    unit: u128,
}

/// Parts that share no constraint multiply. A shard takes its share of the largest.
fn count_parts<const W: usize>(
    problem: Problem<W>,
    request: CountRequest,
) -> Result<Option<u128>> {
    let Counting { limit, shard } = request.counting;
    let network = Network::new(problem);
    let Some(root) = Propagator::new(&network) else {
        return Ok(Some(0));
    };
    let parts = network.problem.open_parts(&root.domains);
    // A product of parts could overflow before it is divided.
    if request.unit > 1 && parts.len() > 1 {
        return Ok(None);
    }
    let mut product = if parts.is_empty() {
        shard.part_of(1)
    } else {
        1
    };
    for (left, part) in (0..parts.len()).rev().zip(parts) {
        if product == 0 {
            break;
        }
        let limit = if limit == u128::MAX {
            limit
        } else {
            limit.div_ceil(product)
        };
        let counting = Counting {
            limit,
            shard: if left == 0 { shard } else { Shard::WHOLE },
        };
        let Some(count) =
            count_connected(&Network::new(part), CountRequest { counting, ..request })?
        else {
            return Ok(None);
        };
        product = product.saturating_mul(count);
    }
    Ok(Some(product))
}

fn count_connected<const W: usize>(
    network: &Network<W>,
    request: CountRequest,
) -> Result<Option<u128>> {
    let CountRequest {
        counting: Counting { limit, shard },
        effort,
        control,
        unit,
    } = request;
    control.check()?;
    let Some(mut root) = Propagator::new(network) else {
        return Ok(Some(0));
    };
    let wants_few = limit <= FEW && shard == Shard::WHOLE;
    let mut try_briefly = |allowance: f64| {
        let may_go_on = |work: u64, _| (work as f64) < allowance && !control.is_stopped();
        let mut tally = Tally::new(limit.try_into().unwrap_or(u64::MAX), &may_go_on);
        let finished = if wants_few {
            probe(&mut root, &mut tally)
        } else {
            root.search(&mut tally)
        };
        (finished || tally.found >= tally.enough).then_some(u128::from(tally.found))
    };
    // Small searches, and the first few solutions of easy ones, are done before a plan would be.
    let at_once = if wants_few {
        3e6 + 3000.0 * (network.problem.cells() as f64).powi(2)
    } else {
        0.0
    };
    if effort == Effort::AsNeeded
        && shard == Shard::WHOLE
        && let Some(count) = try_briefly(at_once)
    {
        return Ok(Some(count));
    }
    let meter = control.meter();
    let Some(mut strategy) = devise(network, limit, effort, control)? else {
        return Ok(Some(0));
    };
    if shard != Shard::WHOLE && strategy.tasks.iter().any(|task| task.weight % unit != 0)
    {
        return Ok(None);
    }
    if wants_few
        && strategy.estimate.cost > 4.0 * at_once
        && let Some(count) =
            try_briefly((strategy.estimate.cost / 4.0).min(LONGEST_PROBE))
    {
        return Ok(Some(count));
    }
    let is_long = strategy.estimate.cost > WORTH_THREADS;
    let for_time = if is_long {
        (strategy.estimate.cost / 1e6).clamp(16.0, 16_384.0) as usize
    } else {
        1
    };
    let for_shards = if shard == Shard::WHOLE {
        1
    } else {
        shard.of.saturating_mul(256).clamp(2048, 32_768)
    };
    // A limit is soonest reached by going deep, in the engine's own order.
    strategy.split(
        for_shards.max(if strategy.estimate.solutions > 100.0 * limit as f64 {
            1
        } else {
            for_time
        }),
        control,
    )?;

    // Too few tasks to share are finished squares, or nearly; each shard then takes part of the sum.
    let (shard, of_the_sum) = if strategy.tasks.len() < for_shards / 8 {
        (Shard::WHOLE, shard)
    } else {
        (shard, Shard::WHOLE)
    };
    // Shuffled, so that shards are even and the tasks done so far tell how long the rest will take.
    let mut order: Vec<usize> = (0..strategy.tasks.len()).collect();
    order.sort_by_key(|&task| (strategy.tasks[task].weight, mix(task as u64)));
    let mut mine: Vec<usize> =
        order.into_iter().skip(shard.index).step_by(shard.of).collect();
    mine.sort_by_key(|&task| mix(!(task as u64)));
    let total = run(&strategy, &mine, limit, is_long, control, &|| {
        meter.advance(1.0 / mine.len() as f64)
    });
    control.check()?;
    Ok(Some(if total == u128::MAX || of_the_sum == Shard::WHOLE {
        total
    } else {
        of_the_sum.part_of(total / unit) * unit
    }))
}

fn run<const W: usize>(
    strategy: &Strategy<W>,
    tasks: &[usize],
    limit: u128,
    is_long: bool,
    control: &Control,
    report: &(dyn Fn() + Sync),
) -> u128 {
    let (next, total, has_enough) = (
        AtomicUsize::new(0),
        Mutex::new(0_u128),
        AtomicBool::new(false),
    );
    let may_go_on = |_, _| !control.is_stopped() && !has_enough.load(Relaxed);
    let work = || {
        let Some(mut propagator) = Propagator::new(&strategy.network) else {
            return;
        };
        while may_go_on(0, 0)
            && let Some(&index) = tasks.get(next.fetch_add(1, Relaxed))
        {
            let task = &strategy.tasks[index];
            let mut tally = Tally::new(
                limit.div_ceil(task.weight).try_into().unwrap_or(u64::MAX),
                &may_go_on,
            );
            let finished = !task.enter(&mut propagator)
                || strategy.engine.search(&strategy.network, &mut propagator, &mut tally);
            let found = task.weight.saturating_mul(tally.found.into());
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            *total = total.saturating_add(found);
            has_enough.fetch_or(*total >= limit, Relaxed);
            if finished {
                report();
            }
        }
    };
    control.map(
        &vec![(); if is_long { control.threads() } else { 1 }],
        |()| work(),
    );
    total.into_inner().unwrap_or_else(PoisonError::into_inner)
}
