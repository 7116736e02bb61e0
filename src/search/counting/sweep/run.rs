//! Runs a sweep: each table of states is carried across a layer into the next.
//!
//! A table that outgrows its room is *spilled*: it is carried to the end by itself, and
//! the layer continues into an empty table. States in different tables are not merged,
//! which slows the count but does not change it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Sweep;
use super::canonical::Canoniser;
use super::enumerator::LayerEnumerator;
use super::frontier::Word;
use super::rules::{Mask, full_mask};
use super::table::{StateTable, hash};
use crate::base::control::{Control, Meter};
use crate::base::sync::lock;
use crate::search::request::Shard;

/// The room is divided between the table that is read, the one that is written, and the
/// later tables of a spill.
const SHARES_OF_ROOM: usize = 3;
/// However little room is left, a table may hold this many states.
const LEAST_CAPACITY: usize = 4;
/// A thread gathers this many states before it adds them to the common table.
const MOST_GATHERED: usize = 16_384;
/// The cache of an inner sweep's counts is emptied when it holds this many.
const MOST_REMEMBERED: usize = 65_536;
/// A layer that costs less than this is not worth sharing among threads.
const WORTH_THREADS: f64 = 1e6;
/// A table of states is shared among the threads in about this many chunks.
const CHUNKS: usize = 2048;

/// The number of states that a table may hold.
pub fn capacity(room: usize, width: usize) -> usize {
    (room / SHARES_OF_ROOM / StateTable::bytes_for_a_state(width)).max(LEAST_CAPACITY)
}

/// The state in which an inner sweep starts: each part may hold only its set.
pub fn write_inner_state(inner: &Sweep, sets: &[Mask], state: &mut Vec<Word>) {
    let Sweep { rules, start, .. } = inner;
    state.resize(sets.len(), 0);
    for (exclusion, set) in rules.exclusions.iter().zip(sets) {
        if let Some(item) = start.frontier.mask_of(&exclusion.cells) {
            state[item] = full_mask(rules.value_count) & !set;
        }
    }
}

/// What a table may use while it is carried to the end of the sweep.
#[derive(Clone, Copy)]
struct Resources {
    /// The bytes that tables may take.
    room: usize,
    threads: usize,
    /// The table's share of the whole count's progress.
    share: f64,
}

/// Where the states go while a layer is crossed.
struct Destination {
    table: StateTable,
    /// The sum of the counts of the tables that were spilled.
    spilled: u128,
    /// The share of the progress that the states in the table bring with them.
    share: f64,
}

pub struct SweepRun<'a> {
    sweep: &'a Sweep,
    shard: Shard,
    /// The stage at whose start a shard drops the states of the others.
    dealt_at: usize,
    control: &'a Control,
    meter: Option<&'a Meter<'a>>,
    most_states: AtomicUsize,
}

impl<'a> SweepRun<'a> {
    pub fn new(
        sweep: &'a Sweep,
        shard: Shard,
        control: &'a Control,
        meter: Option<&'a Meter<'a>>,
    ) -> Self {
        let dealt_at = stage_to_deal_at(sweep, shard);
        Self {
            sweep,
            shard,
            dealt_at,
            control,
            meter,
            most_states: 1.into(),
        }
    }

    pub fn most_states(&self) -> usize {
        self.most_states.load(Relaxed)
    }

    /// Counts the completions of `first`. The result is void if the control has stopped.
    pub fn count(&self, first: &[Word], room: usize, threads: usize) -> u128 {
        let mut table = StateTable::new(first.len());
        table.add(first, 1);
        self.finish(0, table, Resources { room, threads, share: 1.0 })
    }

    /// Carries a table from the start of `first_stage` to the end, and returns its count.
    fn finish(
        &self,
        first_stage: usize,
        mut table: StateTable,
        mut resources: Resources,
    ) -> u128 {
        let mut total: u128 = 0;
        for stage in first_stage..self.sweep.stages.len() {
            if table.len() == 0 || self.control.is_stopped() {
                return total;
            }
            let destination = self.cross(stage, &table, resources);
            total = total.saturating_add(destination.spilled);
            table = destination.table;
            resources.share = destination.share;
        }
        table
            .iter()
            .fold(total, |sum, (_, weight)| sum.saturating_add(weight))
    }

    fn cross(
        &self,
        stage: usize,
        table: &StateTable,
        resources: Resources,
    ) -> Destination {
        let own = &self.sweep.stages[stage];
        let width = own.end.frontier.width();
        let transfer = Transfer {
            run: self,
            stage,
            table,
            resources,
            capacity: capacity(resources.room, width),
            next: 0.into(),
            destination: Mutex::new(Destination {
                table: StateTable::new(width),
                spilled: 0,
                share: 0.0,
            }),
        };

        let threads = if own.cost > WORTH_THREADS {
            resources.threads
        } else {
            1
        };
        loop {
            self.control.map(&vec![(); threads], |()| transfer.take_chunks());
            let mut destination = transfer.destination();
            self.most_states.fetch_max(destination.table.len(), Relaxed);
            if transfer.next.load(Relaxed) >= table.len() || self.control.is_stopped() {
                break;
            }
            transfer.spill(&mut destination, resources.threads);
        }
        transfer
            .destination
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// The stage that gains most from sharding. Every shard does all the earlier stages, and
/// much of the later ones, as those soon reach all their states again.
fn stage_to_deal_at(sweep: &Sweep, shard: Shard) -> usize {
    let gain = |stage: usize| {
        let states =
            stage.checked_sub(1).map_or(1.0, |former| sweep.stages[former].states);
        sweep.stages[stage].cost * (1.0 - 1.0 / states.clamp(1.0, shard.of as f64))
    };
    (0..sweep.stages.len())
        .max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
        .unwrap_or(0)
}

/// The work of carrying one table across one layer, which threads share.
struct Transfer<'a> {
    run: &'a SweepRun<'a>,
    stage: usize,
    table: &'a StateTable,
    resources: Resources,
    capacity: usize,
    /// The first state that no thread has taken.
    next: AtomicUsize,
    destination: Mutex<Destination>,
}

impl Transfer<'_> {
    fn destination(&self) -> MutexGuard<'_, Destination> {
        lock(&self.destination)
    }

    /// Carries chunks across, until none is left or the next table is half full.
    fn take_chunks(&self) {
        let SweepRun { sweep, shard, dealt_at, control, .. } = *self.run;
        let stage = &sweep.stages[self.stage];
        let before = &sweep.cut_before(self.stage).frontier;
        let mut enumerator = LayerEnumerator::new(&sweep.rules, before, &stage.layer);
        let mut inner = stage.inner.as_deref().map(|it| InnerCounts::new(it, self));
        let mut canoniser = Canoniser::default();
        let mut state = vec![0; stage.end.frontier.width()];
        let mut gathered = StateTable::new(state.len());

        let mut gather = |enumerator: &LayerEnumerator, weight: u128| {
            let orders = inner.as_mut().map_or(1, |inner| inner.count(&enumerator.sets));
            if orders == 0 {
                return;
            }
            enumerator.write_state(&mut state);
            let values = sweep.rules.value_count;
            canoniser.canonise(&mut state, &stage.end.frontier, &stage.end.group, values);
            gathered.add(&state, weight.saturating_mul(orders));
            if gathered.len() >= MOST_GATHERED.min(self.capacity / 2) {
                self.flush(&mut gathered);
            }
        };

        let chunk = self.table.len().div_ceil(CHUNKS).max(self.smallest_chunk());
        while let Some(first) = self.take_chunk(chunk) {
            let end = self.table.len().min(first + chunk);
            for (state, weight) in (first..end).map(|place| self.table.get(place)) {
                if self.stage != dealt_at || shard.owns(hash(state) as u32 as usize) {
                    enumerator.fill(state, control, &mut |enumerator, own| {
                        gather(enumerator, own.saturating_mul(weight));
                    });
                }
            }
            self.report(end - first);
        }
        self.flush(&mut gathered);
    }

    /// Taking a chunk costs a lock, so each must have states for some microseconds.
    fn smallest_chunk(&self) -> usize {
        const SHORTEST_CHUNK: f64 = 20_000.0;
        let for_each = self.run.sweep.stages[self.stage].cost / self.table.len() as f64;
        (SHORTEST_CHUNK / for_each.max(100.0)) as usize
    }

    fn take_chunk(&self, chunk: usize) -> Option<usize> {
        if self.run.control.is_stopped()
            || self.destination().table.len() >= self.capacity / 2
        {
            return None;
        }
        Some(self.next.fetch_add(chunk, Relaxed))
            .filter(|&first| first < self.table.len())
    }

    /// Reports that `states` states have crossed. This stage's part of their progress
    /// goes to the meter, and the rest passes to the next table.
    fn report(&self, states: usize) {
        let Some(meter) = self.run.meter else {
            return;
        };
        let sweep = self.run.sweep;
        let share = self.resources.share * states as f64 / self.table.len() as f64;
        let done = sweep.stages[self.stage].cost / sweep.cost_from(self.stage).max(1.0);
        meter.advance(share * done);
        self.destination().share += share * (1.0 - done);
    }

    fn flush(&self, gathered: &mut StateTable) {
        let mut destination = self.destination();
        if destination.table.len() == 0 {
            std::mem::swap(&mut destination.table, gathered);
        }
        for (state, weight) in gathered.iter() {
            destination.table.add(state, weight);
        }
        gathered.clear();

        // One chunk alone can fill the table. The other threads then wait for the lock.
        if destination.table.len() >= self.capacity {
            self.spill(&mut destination, 1);
        }
    }

    fn spill(&self, destination: &mut Destination, threads: usize) {
        let width = self.run.sweep.stages[self.stage].end.frontier.width();
        let table = std::mem::replace(&mut destination.table, StateTable::new(width));
        self.run.most_states.fetch_max(table.len(), Relaxed);

        let room = self.resources.room.saturating_sub(self.table.bytes());
        let share = std::mem::take(&mut destination.share);
        let resources = Resources { room, threads, share };
        let count = self.run.finish(self.stage + 1, table, resources);
        destination.spilled = destination.spilled.saturating_add(count);
    }
}

/// Counts the ways to order the sets of a layer, with a cache by canonical state.
struct InnerCounts<'a> {
    run: SweepRun<'a>,
    room: usize,
    canoniser: Canoniser,
    state: Vec<Word>,
    known: StateTable,
}

impl<'a> InnerCounts<'a> {
    fn new(sweep: &'a Sweep, outer: &Transfer<'a>) -> Self {
        Self {
            run: SweepRun::new(sweep, Shard::WHOLE, outer.run.control, None),
            room: outer.resources.room / SHARES_OF_ROOM / outer.resources.threads,
            canoniser: Canoniser::default(),
            state: Vec::new(),
            known: StateTable::new(sweep.start.frontier.width()),
        }
    }

    fn count(&mut self, sets: &[Mask]) -> u128 {
        let Sweep { rules, start, .. } = self.run.sweep;
        let state = &mut self.state;
        write_inner_state(self.run.sweep, sets, state);
        self.canoniser
            .canonise(state, &start.frontier, &start.group, rules.value_count);
        if let Some(count) = self.known.weight_of(state) {
            return count;
        }

        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        let count = self.run.count(state, self.room, 1);
        self.known.add(state, count);
        count
    }
}
