//! One period of a sweep, as a straight list of additions. Replaying it needs no hashing.
//!
//! Weights are kept in numbered *slots*. A state that has one predecessor shares that one's
//! slot, so work is done only where two edges meet. That is usually a minority of the edges.

use super::weights::{Shifted, WeightForm};
use crate::search::limbs;
use crate::search::state_table::StateTable;

/// One way from a state to the next, by their places in their tables.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub gain: u32,
}

/// The weight in a slot, with `shift` more gained by each of its fillings.
#[derive(Clone, Copy)]
struct Share {
    slot: u32,
    shift: u32,
}

/// The slot `to` gets the weight in `left`, which may be itself, plus that of `right`.
struct Addition {
    to: u32,
    left: u32,
    right: Share,
}

/// What is known of a weight, whatever the weights at the start of the period are.
#[derive(Clone, Copy, Default)]
struct Bound {
    /// It is a sum of at most this many weights from the start.
    paths: f64,
    /// It has at most this many more coefficients than those.
    spread: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    /// The number of states and of edges that still need its weight.
    users: u32,
    bound: Bound,
}

pub struct Recording {
    /// The additions of each stage.
    stages: Vec<Vec<Addition>>,
    /// The weight of each state at the end. `None` if no edge leads to it.
    ends: Vec<Option<Share>>,
    slots: Vec<Slot>,
    /// The slot that was freed last is taken first, as it is still in the cache.
    free: Vec<u32>,
    largest: Bound,
    pub most_states: usize,
}

impl Recording {
    /// At the start, each state has the slot with the number of its place.
    pub fn new(states: usize) -> Self {
        let bound = Bound { paths: 1.0, spread: 0 };
        Self {
            stages: Vec::new(),
            ends: own_slots(states),
            slots: vec![Slot { users: 1, bound }; states],
            free: Vec::new(),
            largest: bound,
            most_states: states,
        }
    }

    /// Adds a stage that ends with this number of states.
    pub fn add_stage(&mut self, edges: &[Edge], states: usize) {
        let sources = std::mem::replace(&mut self.ends, vec![None; states]);
        for source in edges.iter().filter_map(|edge| sources[edge.from as usize]) {
            self.slots[source.slot as usize].users += 1;
        }
        sources.iter().flatten().for_each(|source| self.release(source.slot));

        let mut additions = Vec::with_capacity(edges.len().saturating_sub(states));
        for &Edge { from, to, gain } in edges {
            let Some(mut weight) = sources[from as usize] else {
                continue;
            };
            weight.shift += gain;
            if let Some(earlier) = self.ends[to as usize] {
                let addition = self.addition(earlier, weight);
                weight = Share {
                    slot: addition.to,
                    shift: earlier.shift.min(weight.shift),
                };
                additions.push(addition);
            }
            self.ends[to as usize] = Some(weight);
        }
        self.stages.push(additions);
        self.most_states = self.most_states.max(states);
    }

    /// Adds two weights, in the slot of one of them if nothing else needs that.
    fn addition(&mut self, a: Share, b: Share) -> Addition {
        let order = |it: Share| (it.shift, self.slots[it.slot as usize].users);
        let [left, right] = if order(a) <= order(b) { [a, b] } else { [b, a] };
        let right = Share { shift: right.shift - left.shift, ..right };
        let [first, second] = [left, right].map(|it| self.slots[it.slot as usize]);
        let bound = Bound {
            paths: first.bound.paths + second.bound.paths,
            spread: first.bound.spread.max(second.bound.spread + right.shift),
        };
        self.largest.paths = self.largest.paths.max(bound.paths);
        self.largest.spread = self.largest.spread.max(bound.spread);

        // The right slot is freed after the choice, so the sum never overwrites it.
        self.release(left.slot);
        let to = self.free.pop().unwrap_or(self.slots.len() as u32);
        let slot = Slot { users: 1, bound };
        match self.slots.get_mut(to as usize) {
            Some(old) => *old = slot,
            None => self.slots.push(slot),
        }
        self.release(right.slot);
        Addition { to, left: left.slot, right }
    }

    fn release(&mut self, slot: u32) {
        self.slots[slot as usize].users -= 1;
        if self.slots[slot as usize].users == 0 {
            self.free.push(slot);
        }
    }

    /// Makes the period end in the places that its states have in another table. False, and
    /// nothing changes, if that table lacks one of them.
    pub fn lead_back(&mut self, reached: &StateTable, start: &StateTable) -> bool {
        let mut ends = vec![None; start.len()];
        for ((state, _), &weight) in reached.iter().zip(&self.ends) {
            let Some(place) = start.place_of(state) else {
                return false;
            };
            ends[place] = weight;
        }
        self.ends = ends;
        true
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn additions_in(&self, stage: usize) -> usize {
        self.stages[stage].len()
    }

    pub fn bytes(&self) -> usize {
        let additions = self.stages.iter().map(|stage| size_of_val(&stage[..]));
        additions.sum::<usize>() + size_of_val(&self.slots[..])
    }
}

fn own_slots(states: usize) -> Vec<Option<Share>> {
    (0..states as u32)
        .map(|slot| Some(Share { slot, shift: 0 }))
        .collect()
}

/// The weights of a table's states, while a recording is played on them.
pub struct Replay<'a> {
    recording: &'a Recording,
    pub form: WeightForm,
    /// The slots, one after another.
    words: Vec<u64>,
    /// The memory for the next period's slots.
    spare: Vec<u64>,
    /// The weight of each state, between periods.
    shares: Vec<Option<Share>>,
}

impl<'a> Replay<'a> {
    /// Takes the weights out of the table.
    pub fn new(
        recording: &'a Recording,
        table: &mut StateTable,
        form: WeightForm,
    ) -> Self {
        let words = table.iter().flat_map(|(_, weight)| weight).copied().collect();
        table.convert(0, |_, _| {});
        let shares = own_slots(table.len());
        Self { recording, form, words, spare: Vec::new(), shares }
    }

    fn weight(&self, share: Option<Share>) -> Shifted<'_> {
        let length = self.form.words();
        share.map_or((&[], 0), |Share { slot, shift }| {
            (
                &self.words[slot as usize * length..][..length],
                shift as usize,
            )
        })
    }

    fn weights(&self) -> impl ExactSizeIterator<Item = Shifted<'_>> {
        self.shares.iter().map(|&share| self.weight(share))
    }

    /// The smallest form that holds the weights through another period, which multiplies the
    /// fillings by at most 2 to the power `growth`.
    pub fn next_form(&self, growth: f64) -> WeightForm {
        let Bound { paths, spread } = self.recording.largest;
        self.form.for_sums(self.weights(), growth, paths, spread as usize)
    }

    /// Gives each state a slot of its own, in that form, as a period needs at its start.
    pub fn begin_period(&mut self, form: WeightForm) {
        let mut words = std::mem::take(&mut self.spare);
        words.resize(self.recording.slots() * form.words(), 0);
        for (weight, slot) in self.weights().zip(words.chunks_mut(form.words())) {
            self.form.rewrite(weight, form, slot);
        }
        self.spare = std::mem::replace(&mut self.words, words);
        self.form = form;
        self.shares.clone_from(&self.recording.ends);
    }

    pub fn cross(&mut self, stage: usize) {
        // Weights of a few words are added without a loop.
        match self.form.words() {
            1 => self.add_all(stage, 1),
            2 => self.add_all(stage, 2),
            3 => self.add_all(stage, 3),
            4 => self.add_all(stage, 4),
            5 => self.add_all(stage, 5),
            6 => self.add_all(stage, 6),
            length => self.add_all(stage, length),
        }
    }

    #[inline(always)]
    fn add_all(&mut self, stage: usize, length: usize) {
        let range = |slot: u32| slot as usize * length..(slot as usize + 1) * length;
        for &Addition { to, left, right } in &self.recording.stages[stage] {
            if to != left {
                self.words.copy_within(range(left), range(to).start);
            }
            let slots = self.words.get_disjoint_mut([range(to), range(right.slot)]);
            let [sum, added] = slots.expect("a sum has another slot than what is added");
            match right.shift as usize * self.form.limbs {
                0 => limbs::add(sum, added),
                shift => limbs::add(&mut sum[shift..], &added[..length - shift]),
            }
        }
    }

    /// Puts the weights back, with the states that they now belong to.
    pub fn finish(mut self, table: &mut StateTable) -> WeightForm {
        self.spare = Vec::new();
        let form = self.form.for_sums(self.weights(), 0.0, 1.0, 0);
        let mut weights = self.weights();
        table.convert(form.words(), |_, payload| {
            self.form.rewrite(weights.next().unwrap_or_default(), form, payload);
        });
        form
    }
}
