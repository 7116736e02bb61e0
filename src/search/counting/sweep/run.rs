//! Runs a sweep: each table of states is carried across a layer into the next.
//!
//! A table that outgrows its room is *spilled*: it is carried to the end by itself, and
//! the layer goes on into an empty one. States of different tables are then not merged,
//! so the count is slower, and the same.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Sweep;
use super::canonical::Canoniser;
use super::filler::Filler;
use super::frontier::Word;
use super::rules::{Mask, all_of};
use super::table::{Table, hash};
use crate::base::control::{Control, Meter};
use crate::search::request::Shard;

/// The room is divided between the table that is read, the one that is written, and those
/// that a spill goes on into.
const SHARES_OF_ROOM: usize = 3;
/// However little room is left, a table may hold this many states.
const LEAST_CAPACITY: usize = 4;
/// A thread gathers this many states before it adds them to the common table.
const MOST_GATHERED: usize = 16_384;
/// The cache of an inner sweep's counts is emptied when it holds this many.
const MOST_REMEMBERED: usize = 65_536;
/// A layer that costs less than this is not worth sharing among threads.
const WORTH_THREADS: f64 = 1e6;
/// A table of states is shared among the threads in about this many batches.
const HANDS: usize = 2048;

/// The number of states that a table may hold.
pub fn capacity(room: usize, width: usize) -> usize {
    (room / SHARES_OF_ROOM / Table::bytes_for_a_state(width)).max(LEAST_CAPACITY)
}

/// The state in which an inner sweep starts: each part may hold only its set.
pub fn write_inner_state(inner: &Sweep, sets: &[Mask], state: &mut Vec<Word>) {
    let Sweep { rules, start, .. } = inner;
    state.resize(sets.len(), 0);
    for (exclusion, set) in rules.exclusions.iter().zip(sets) {
        if let Some(item) = start.frontier.mask_of(&exclusion.cells) {
            state[item] = all_of(rules.value_count) & !set;
        }
    }
}

/// What a table is given on its way to the end.
#[derive(Clone, Copy)]
struct Resources {
    /// In bytes.
    room: usize,
    threads: usize,
    /// Its share of the whole count's progress.
    share: f64,
}

/// Where the states go while a layer is crossed.
struct Destination {
    table: Table,
    /// The count that has come of the spills.
    spilled: u128,
    /// The share of the progress that the states in the table bring with them.
    share: f64,
}

pub struct Run<'a> {
    sweep: &'a Sweep,
    shard: Shard,
    /// The stage at whose start a shard drops the states of the others.
    dealt_at: usize,
    control: &'a Control,
    meter: Option<&'a Meter<'a>>,
    most_states: AtomicUsize,
}

impl<'a> Run<'a> {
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

    /// It means nothing if the control has been stopped.
    pub fn count(&self, first: &[Word], room: usize, threads: usize) -> u128 {
        let mut table = Table::new(first.len());
        table.add(first, 1);
        self.finish(0, table, Resources { room, threads, share: 1.0 })
    }

    /// The count that comes of these states, which stand before this stage.
    fn finish(
        &self,
        first_stage: usize,
        mut table: Table,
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
            .map(|(_, weight)| weight)
            .fold(total, u128::saturating_add)
    }

    fn cross(&self, stage: usize, table: &Table, resources: Resources) -> Destination {
        let own = &self.sweep.stages[stage];
        let width = own.end.frontier.width();
        let crossing = Crossing {
            run: self,
            stage,
            table,
            resources,
            capacity: capacity(resources.room, width),
            next: 0.into(),
            destination: Mutex::new(Destination {
                table: Table::new(width),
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
            self.control.map(&vec![(); threads], |()| crossing.take_hands());
            let mut destination = crossing.destination();
            self.most_states.fetch_max(destination.table.len(), Relaxed);
            if crossing.next.load(Relaxed) >= table.len() || self.control.is_stopped() {
                break;
            }
            crossing.spill(&mut destination, resources.threads);
        }
        crossing
            .destination
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// The stage that gains most from being shared. Every shard does all that comes before it,
/// and much of what comes after, as the later layers soon reach all their states again.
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
struct Crossing<'a> {
    run: &'a Run<'a>,
    stage: usize,
    table: &'a Table,
    resources: Resources,
    capacity: usize,
    /// The first state that no thread has taken.
    next: AtomicUsize,
    destination: Mutex<Destination>,
}

impl Crossing<'_> {
    fn destination(&self) -> MutexGuard<'_, Destination> {
        self.destination.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes states until there are none left, or the next table is full.
    fn take_hands(&self) {
        let Run { sweep, shard, dealt_at, control, .. } = *self.run;
        let stage = &sweep.stages[self.stage];
        let before = &sweep.cut_before(self.stage).frontier;
        let mut filler = Filler::new(&sweep.rules, before, &stage.layer);
        let mut inner = stage.inner.as_deref().map(|it| InnerCounts::new(it, self));
        let mut canoniser = Canoniser::default();
        let mut state = vec![0; stage.end.frontier.width()];
        let mut gathered = Table::new(state.len());

        let mut gather = |filler: &Filler, weight: u128| {
            let orders = inner.as_mut().map_or(1, |inner| inner.count(&filler.sets));
            if orders == 0 {
                return;
            }
            filler.write_state(&mut state);
            let values = sweep.rules.value_count;
            canoniser.canonise(&mut state, &stage.end.frontier, &stage.end.group, values);
            gathered.add(&state, weight.saturating_mul(orders));
            if gathered.len() >= MOST_GATHERED.min(self.capacity / 2) {
                self.pour(&mut gathered);
            }
        };

        let hand = self.table.len().div_ceil(HANDS).max(self.states_for_a_short_hand());
        while let Some(first) = self.take_hand(hand) {
            let end = self.table.len().min(first + hand);
            for (state, weight) in (first..end).map(|place| self.table.get(place)) {
                if self.stage != dealt_at || shard.owns(hash(state) as u32 as usize) {
                    filler.fill(state, control, &mut |filler, own| {
                        gather(filler, own.saturating_mul(weight));
                    });
                }
            }
            self.report(end - first);
        }
        self.pour(&mut gathered);
    }

    /// Taking a hand costs a lock, so one should last some microseconds.
    fn states_for_a_short_hand(&self) -> usize {
        const SHORTEST_HAND: f64 = 20_000.0;
        let for_each = self.run.sweep.stages[self.stage].cost / self.table.len() as f64;
        (SHORTEST_HAND / for_each.max(100.0)) as usize
    }

    fn take_hand(&self, hand: usize) -> Option<usize> {
        if self.run.control.is_stopped()
            || self.destination().table.len() >= self.capacity / 2
        {
            return None;
        }
        Some(self.next.fetch_add(hand, Relaxed)).filter(|&first| first < self.table.len())
    }

    /// Of the progress that some states stand for, a part is made, and the rest goes on.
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

    fn pour(&self, gathered: &mut Table) {
        let mut destination = self.destination();
        if destination.table.len() == 0 {
            std::mem::swap(&mut destination.table, gathered);
        }
        for (state, weight) in gathered.iter() {
            destination.table.add(state, weight);
        }
        gathered.clear();

        // One hand alone can fill the table. The other threads then wait for the lock.
        if destination.table.len() >= self.capacity {
            self.spill(&mut destination, 1);
        }
    }

    fn spill(&self, destination: &mut Destination, threads: usize) {
        let empty = Table::new(self.run.sweep.stages[self.stage].end.frontier.width());
        let table = std::mem::replace(&mut destination.table, empty);
        self.run.most_states.fetch_max(table.len(), Relaxed);

        let room = self.resources.room.saturating_sub(self.table.bytes());
        let resources = Resources {
            room,
            threads,
            share: std::mem::take(&mut destination.share),
        };
        let count = self.run.finish(self.stage + 1, table, resources);
        destination.spilled = destination.spilled.saturating_add(count);
    }
}

/// The ways to put the sets of a layer in order. Each is counted once, up to symmetry.
struct InnerCounts<'a> {
    run: Run<'a>,
    room: usize,
    canoniser: Canoniser,
    state: Vec<Word>,
    known: Table,
}

impl<'a> InnerCounts<'a> {
    fn new(sweep: &'a Sweep, outer: &Crossing<'a>) -> Self {
        Self {
            run: Run::new(sweep, Shard::WHOLE, outer.run.control, None),
            room: outer.resources.room / SHARES_OF_ROOM / outer.resources.threads,
            canoniser: Canoniser::default(),
            state: Vec::new(),
            known: Table::new(sweep.start.frontier.width()),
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
