//! A count as a fixed list of tasks, from which shards and threads take their work.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use super::offer::CountRequest;
use crate::base::control::Meter;
use crate::base::sorting::Order;
use crate::base::sync::lock;
use crate::search::engines::propagate::Propagator;
use crate::search::engines::tally::Supervisor;
use crate::search::hash::mix;
use crate::search::request::Shard;
use crate::search::symmetry::frame::Filling;

/// Below this cost, starting threads would take longer than they save.
pub const WORTH_THREADS: f64 = 5e6;

#[derive(Clone)]
pub struct Task {
    /// The (cell, value) pairs that the task fixes.
    pub givens: Vec<(u16, u16)>,
    /// How many solutions each solution with these givens stands for.
    pub weight: u128,
}

impl Task {
    pub const WHOLE: Self = Self { givens: Vec::new(), weight: 1 };

    /// Takes the propagator back to its first state, and assigns the givens. False at a
    /// contradiction.
    pub fn enter<const W: usize>(&self, propagator: &mut Propagator<W>) -> bool {
        propagator.undo(0);
        let givens = self.givens.iter();
        propagator.assign(givens.map(|&(cell, value)| (cell.into(), value.into())))
    }

    pub fn with_given(&self, cell: usize, value: usize) -> Self {
        let givens = [&self.givens[..], &[(cell as u16, value as u16)]].concat();
        Self { givens, weight: self.weight }
    }

    pub fn with_filling(&self, frame: &[usize], filling: &Filling) -> Self {
        let cells = frame.iter().map(|&cell| cell as u16);
        let mut givens = self.givens.clone();
        givens.extend(cells.zip(filling.values.iter().copied()));
        Self {
            givens,
            weight: self.weight.saturating_mul(filling.weight),
        }
    }
}

/// Selects a shard's tasks. Tasks are dealt in order of weight, so that shards are even.
/// They are then shuffled, so that those done so far predict the time for the rest.
pub fn deal<T>(tasks: &[T], shard: Shard, weight: impl Fn(&T) -> u128) -> Vec<&T> {
    let mut order: Vec<usize> = (0..tasks.len()).collect();
    order.order_by_key(|&index| (weight(&tasks[index]), mix(index as u64)));

    let mut own: Vec<usize> =
        order.into_iter().skip(shard.index).step_by(shard.of).collect();
    own.order_by_key(|&index| mix(!(index as u64)));
    own.into_iter().map(|index| &tasks[index]).collect()
}

/// Sums the tasks' counts, and may stop once the sum reaches the request's limit. `cost`
/// is the estimate for all the tasks. Each thread calls `new_counter` once, and the
/// counter must give up when its supervisor says so.
pub fn add_up<T: Sync, C: FnMut(&T, &Supervisor) -> u128>(
    tasks: &[&T],
    cost: f64,
    request: CountRequest,
    meter: &Meter,
    new_counter: impl Fn() -> C + Sync,
) -> u128 {
    let CountRequest { counting, control, .. } = request;
    let next = AtomicUsize::new(0);
    let total = Mutex::new(0_u128);
    let has_enough = AtomicBool::new(false);
    let is_wanted = || !control.is_stopped() && !has_enough.load(Relaxed);

    let take_tasks = || {
        let mut count = new_counter();
        while is_wanted()
            && let Some(task) = tasks.get(next.fetch_add(1, Relaxed))
        {
            let found = count(task, &|_, _| is_wanted());
            let mut total = lock(&total);
            *total = total.saturating_add(found);
            has_enough.fetch_or(*total >= counting.limit, Relaxed);
            if is_wanted() {
                meter.advance(1.0 / tasks.len() as f64);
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
