//! Carries states across one layer: enumerates its fillings, and makes each next state
//! canonical.

use num_bigint::BigUint;

use super::Sweep;
use super::canonical::Canoniser;
use super::enumerator::LayerEnumerator;
use super::frontier::Word;
use super::rules::{Mask, full_mask};
use crate::base::control::Control;
use crate::search::counting::sweep::transfer::{
    Chunks, Sink, StageOutline, Stages, Transfer,
};
use crate::search::state_table::StateTable;

/// Roughly nanoseconds to put a state in a table, besides its words.
pub const WORK_TO_STORE: f64 = 30.0;
/// The cache of an inner sweep's counts is emptied when it holds this many.
const MOST_REMEMBERED: usize = 65_536;

impl Stages for Sweep {
    fn outlines(&self) -> &[StageOutline] {
        &self.outlines
    }

    fn cross(&self, index: usize, source: &StateTable, chunks: Chunks, sink: &mut Sink) {
        let stage = &self.stages[index];
        let control = sink.control;
        let before = &self.cut_before(index).frontier;
        let mut enumerator = LayerEnumerator::new(&self.rules, before, &stage.layer);
        let mut inner = stage
            .inner
            .as_deref()
            .map(|it| InnerCounts::new(it, control, sink.room));
        let mut canoniser = Canoniser::default();
        let mut next = vec![0; stage.end.frontier.width()];

        let mut work = 0;
        while let Some(places) = chunks(work) {
            work = 0;
            for (state, weight) in places.map(|place| source.get(place)) {
                enumerator.fill(state, control, &mut |enumerator, times| {
                    let orders =
                        inner.as_mut().map(|inner| inner.count(&enumerator.sets));
                    if orders == Some(&BigUint::ZERO) {
                        return;
                    }
                    enumerator.write_state(&mut next);
                    let values = self.rules.value_count;
                    canoniser.canonise(
                        &mut next,
                        &stage.end.frontier,
                        &stage.end.group,
                        values,
                    );
                    work += WORK_TO_STORE as u64;
                    match small_factor(times, orders) {
                        Some(factor) => sink.add_multiple(&next, weight, &[factor]),
                        None => {
                            let factor =
                                enumerator.times() * orders.unwrap_or(&1_u8.into());
                            sink.add_multiple(&next, weight, &factor.to_u64_digits());
                        }
                    }
                });
            }
            work += std::mem::take(&mut enumerator.work)
                + std::mem::take(&mut canoniser.work);
        }
    }
}

/// The number of fillings that one stands for, if that fits a limb.
fn small_factor(times: Option<u64>, orders: Option<&BigUint>) -> Option<u64> {
    times?.checked_mul(orders.map_or(Some(1), |orders| orders.try_into().ok())?)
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

/// Counts the ways to order the sets of a layer, with a cache by canonical state.
struct InnerCounts<'a> {
    sweep: &'a Sweep,
    transfer: Transfer<'a>,
    room: usize,
    canoniser: Canoniser,
    state: Vec<Word>,
    known: StateTable,
    /// The count for each state of `known`, in the same order.
    counts: Vec<BigUint>,
}

impl<'a> InnerCounts<'a> {
    fn new(sweep: &'a Sweep, control: &'a Control, room: usize) -> Self {
        Self {
            sweep,
            transfer: Transfer::new(sweep, control, None),
            room,
            canoniser: Canoniser::default(),
            state: Vec::new(),
            known: StateTable::new(sweep.start.frontier.width(), 0),
            counts: Vec::new(),
        }
    }

    fn count(&mut self, sets: &[Mask]) -> &BigUint {
        let Sweep { rules, start, .. } = self.sweep;
        let state = &mut self.state;
        write_inner_state(self.sweep, sets, state);
        self.canoniser
            .canonise(state, &start.frontier, &start.group, rules.value_count);
        if let Some(place) = self.known.place_of(state) {
            return &self.counts[place];
        }

        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
            self.counts.clear();
        }
        self.known.insert(state, &[]);
        self.counts
            .push(self.transfer.count(state, self.room, 1).iter().sum());
        &self.counts[self.counts.len() - 1]
    }
}
