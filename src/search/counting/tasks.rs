//! A count as a fixed list of tasks, from which shards and threads take their work.

use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::offer::{Budget, CountRequest};
use crate::base::sorting::Order;
use crate::base::sync::lock;
use crate::search::engines::propagate::Propagator;
use crate::search::engines::tally::Supervisor;
use crate::search::hash::mix;
use crate::search::symmetry::frame::Filling;

/// Below this cost, starting threads would take longer than they save.
pub const WORTH_THREADS: f64 = 5e6;

#[derive(Clone, Hash)]
pub struct Task {
    /// The (cell, value) pairs that the task fixes.
    pub givens: Vec<(u16, u16)>,
    /// How many solutions each solution with these givens stands for.
    pub weight: BigUint,
}

impl Task {
    pub fn whole() -> Self {
        Self { givens: Vec::new(), weight: 1_u8.into() }
    }

    pub fn rough_weight(&self) -> f64 {
        roughly(&self.weight)
    }

    /// Takes the propagator back to its first state, and assigns the givens. False at a
    /// contradiction.
    pub fn enter<const W: usize>(&self, propagator: &mut Propagator<W>) -> bool {
        propagator.undo(0);
        let givens = self.givens.iter();
        propagator.assign(givens.map(|&(cell, value)| (cell.into(), value.into())))
    }

    pub fn with_given(&self, cell: usize, value: usize) -> Self {
        let givens = [&self.givens[..], &[(cell as u16, value as u16)]].concat();
        Self { givens, weight: self.weight.clone() }
    }

    pub fn with_filling(&self, frame: &[usize], filling: &Filling) -> Self {
        let cells = frame.iter().map(|&cell| cell as u16);
        let mut givens = self.givens.clone();
        givens.extend(cells.zip(filling.values.iter().copied()));
        Self { givens, weight: &self.weight * &filling.weight }
    }
}

/// A count as an estimate, which stays finite so that it can be compared.
pub fn roughly(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::MAX).min(1e100)
}

/// Selects a shard's tasks. Tasks are dealt in order of weight, so that shards are even.
/// They are then shuffled, so that those done so far predict the time for the rest.
/// A rehearsal gets none.
pub fn deal<'a, T: Hash, K: Ord>(
    tasks: &'a [T],
    request: CountRequest,
    weight: impl Fn(&'a T) -> K,
) -> Vec<&'a T> {
    let shard = request.counting.shard;
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    order.order_by_key(|&index| (weight(&tasks[index]), mix(index as u64)));
    if request.rehearsal.is_some() {
        order.iter().for_each(|&index| request.rehearse(&tasks[index]));
        return Vec::new();
    }

    let mut own: Vec<usize> =
        order.into_iter().skip(shard.index).step_by(shard.of).collect();
    own.order_by_key(|&index| mix(!(index as u64)));
    own.into_iter().map(|index| &tasks[index]).collect()
}

/// Sums the tasks' counts, and may stop once the sum reaches the request's limit. `cost`
/// is the estimate for all the tasks. Each thread calls `new_counter` once, and the
/// counter must give up when its supervisor says so.
pub fn add_up<T: Sync, C: FnMut(&T, &Supervisor) -> BigUint>(
    tasks: &[&T],
    cost: f64,
    request: CountRequest,
    budget: &Budget,
    new_counter: impl Fn() -> C + Sync,
) -> BigUint {
    let CountRequest { counting, control, .. } = request;
    let next = AtomicUsize::new(0);
    let total = Mutex::new(BigUint::ZERO);
    let has_enough = AtomicBool::new(false);
    let is_wanted = |work: u64| budget.spend(work) && !has_enough.load(Relaxed);

    let take_tasks = || {
        let mut count = new_counter();
        while is_wanted(0)
            && let Some(task) = tasks.get(next.fetch_add(1, Relaxed))
        {
            let reported = AtomicU64::new(0);
            let found = count(task, &|work, _| {
                is_wanted(work - reported.swap(work, Relaxed))
            });
            let mut total = lock(&total);
            *total += found;
            has_enough.fetch_or(counting.is_enough(&total), Relaxed);
            if is_wanted(0) {
                budget.meter.advance(1.0 / tasks.len() as f64);
            }
        }
    };

    let threads = if cost > WORTH_THREADS {
        control.threads()
    } else {
        1
    };
    control.map(&vec![(); threads], |()| take_tasks());
    total.into_inner().unwrap_or_else(PoisonError::into_inner)
}
