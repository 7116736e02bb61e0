//! Estimates the cost of a `stepwise` sweep, by a trial without weights.
//!
//! That is exact while the tables are small. Of a larger table only a sample is kept, which
//! shows too few merges. But the states cannot outnumber the combinations of the bytes that
//! are seen at each place in them.

use std::ops::Range;

use super::periodic::Period;
use super::recording::Edge;
use super::steps::{Steps, WORK_TO_STORE};
use super::transfer::{StageOutline, capacity};
use crate::base::bits::Bits;
use crate::search::counting::options::ROOM_FOR_STATES;
use crate::search::hash::QuickRandom;
use crate::search::state_table::StateTable;

/// A table with more bytes is beyond the caches, and twice as slow.
const BYTES_IN_CACHE: f64 = 3e7;
const SMALLEST_SAMPLE: usize = 128;
/// Estimates stop here, so that they stay finite.
const MOST_STATES: f64 = 1e100;

/// An outline of each step, found in about this much `work`. `None` as soon as their costs
/// add up to more than `most_cost`.
pub fn outline_steps(
    steps: &impl Steps,
    period: Option<Period>,
    work: f64,
    most_cost: f64,
) -> Option<Vec<StageOutline>> {
    let width = steps.width();
    let mut trial = Trial::new(steps, period, work);
    let mut outlines = Vec::new();
    let mut total = 0.0;
    // A table that outgrows its room crosses the later stages in separate batches.
    let mut batches = 1.0_f64;
    let mut bits = 0.0;
    let mut coefficients = 1.0;
    for step in 0..steps.count() {
        let flow = trial.next_flow();
        // The gains seldom reach half of what they could.
        coefficients += steps.spread(step) as f64 / 2.0;
        bits += libm::log2(flow.branching.max(1.0));
        let weight_words = coefficients * (1.0 + (bits / 64.0).floor());

        let cost = 100.0 + batches * trial.cost_of(step, weight_words);
        let most_states = capacity(ROOM_FOR_STATES, width, weight_words as usize);
        batches = batches.max(flow.states / most_states as f64);
        total += cost;
        if total > most_cost {
            return None;
        }
        outlines.push(StageOutline {
            width,
            growth: libm::log2(steps.most_successors(step).max(1).into()),
            spread: steps.spread(step),
            cost,
            states: flow.states,
            suits_threads: false,
        });
    }
    Some(outlines)
}

/// What a trial has seen of one step.
#[derive(Clone, Copy)]
struct Flow {
    /// The mean number of successors of a state.
    branching: f64,
    /// The number of states after it.
    states: f64,
}

struct Trial<'a, S> {
    steps: &'a S,
    period: Option<Period>,
    population: Population,
    /// One for each step so far.
    flows: Vec<Flow>,
    /// These steps are skipped, as they would only repeat the period before.
    settled: Range<usize>,
    work_left: f64,
}

impl<'a, S: Steps> Trial<'a, S> {
    fn new(steps: &'a S, period: Option<Period>, work: f64) -> Self {
        Self {
            steps,
            period,
            population: Population::new(steps.width()),
            flows: Vec::new(),
            settled: 0..0,
            work_left: work,
        }
    }

    fn next_flow(&mut self) -> Flow {
        let step = self.flows.len();
        if let Some(period) = self.period
            && period.has_settled_at(step, |step| self.flows[step].states)
        {
            self.settled = step..step + period.length;
        }
        let flow = match self.settled.contains(&step) {
            true => self.flows[step - self.settled.len()],
            false => self.try_step(step),
        };
        self.flows.push(flow);
        flow
    }

    fn try_step(&mut self, step: usize) -> Flow {
        let work_for_each = self.work_for_a_successor(step);
        let steps_left = self.steps.count() - step;
        let affordable = self.work_left / steps_left as f64 / work_for_each;
        let most = SMALLEST_SAMPLE.max(affordable as usize);
        let branching = self.population.advance(self.steps, step, most);
        self.work_left -= self.population.sample.len() as f64 * work_for_each;
        Flow { branching, states: self.population.states }
    }

    fn work_for_a_successor(&self, step: usize) -> f64 {
        (self.steps.cost(step) + WORK_TO_STORE + self.steps.width() as u64) as f64
    }

    /// The cost of a step that has been tried, if each weight has this number of words.
    fn cost_of(&self, step: usize, weight_words: f64) -> f64 {
        let Flow { branching, states } = self.flows[step];
        let before = step.checked_sub(1).map_or(1.0, |step| self.flows[step].states);
        let is_replayed = self.period.is_some_and(|period| {
            let bytes = states * branching * (period.length * size_of::<Edge>()) as f64;
            (period.first + period.length..period.end).contains(&step)
                && bytes < ROOM_FOR_STATES as f64
        });
        let for_a_state = if is_replayed {
            // Weights are added only where edges meet.
            2.0 + (branching - states / before).max(0.1) * (4.0 + weight_words)
        } else {
            let for_a_successor = self.work_for_a_successor(step) + weight_words;
            self.steps.cost(step) as f64 + branching * for_a_successor
        };

        let bytes_for_each =
            StateTable::bytes_for_a_state(self.steps.width(), weight_words as usize);
        let is_cached = states * bytes_for_each as f64 <= BYTES_IN_CACHE;
        let slowness = if is_cached { 1.0 } else { 2.0 };
        slowness * before * for_a_state
    }
}

/// The states of a trial, or a sample of them.
struct Population {
    sample: StateTable,
    /// A spare table, for the next sample.
    next: StateTable,
    /// The estimated number of all the states.
    states: f64,
    /// What the sample's own growth makes of that number, once there has been a sample.
    grown: Option<f64>,
    /// For each place in a state, the most different bytes that any sample has had there.
    /// A single sample may show few, if its states have a recent ancestor in common.
    varieties: Vec<usize>,
    random: QuickRandom,
}

impl Population {
    fn new(width: usize) -> Self {
        let mut sample = StateTable::new(width, 0);
        sample.insert(&vec![0; width], &[]);
        Self {
            sample,
            next: StateTable::new(width, 0),
            states: 1.0,
            grown: None,
            varieties: vec![1; 8 * width],
            random: QuickRandom::new(0),
        }
    }

    /// Takes at most `most` states across a step. Returns their mean number of successors.
    fn advance(&mut self, steps: &impl Steps, step: usize, most: usize) -> f64 {
        let available = self.sample.len();
        let taken = available.min(most);
        let is_whole = self.grown.is_none() && taken == available;
        let mut successor = vec![0; steps.width()];
        let mut successors = 0;
        self.next.clear();
        for stratum in 0..taken {
            let [start, end] = [stratum, stratum + 1]
                .map(|it| (it as u64 * available as u64 / taken as u64) as usize);
            let (state, _) = self.sample.get(start + self.random.below(end - start));
            steps.each_successor(step, state, &mut successor, |successor, _| {
                successors += 1;
                self.next.insert(successor, &[]);
            });
        }
        std::mem::swap(&mut self.sample, &mut self.next);

        self.note_varieties();
        let found = self.sample.len() as f64;
        if is_whole {
            self.states = found;
        } else if found == 0.0 {
            // The sample has died out, which says little of the other states.
            self.grown.get_or_insert(self.states);
            return 1.0;
        } else {
            let grown = (self.grown.unwrap_or(self.states) * found / taken as f64)
                .min(MOST_STATES);
            let combinations: f64 = self.varieties.iter().map(|&it| it as f64).product();
            self.states = grown.min(combinations.max(found));
            self.grown = Some(grown);
        }
        successors as f64 / taken.max(1) as f64
    }

    fn note_varieties(&mut self) {
        const MOST_READ: usize = 128;

        let mut seen = vec![Bits::<4>::EMPTY; self.varieties.len()];
        for place in (0..self.sample.len()).step_by(self.sample.len() / MOST_READ + 1) {
            for (seen, word) in seen.chunks_mut(8).zip(self.sample.get(place).0) {
                for (seen, byte) in seen.iter_mut().zip(word.to_le_bytes()) {
                    seen.0[usize::from(byte / 64)] |= 1 << (byte % 64);
                }
            }
        }
        for (variety, seen) in self.varieties.iter_mut().zip(seen) {
            *variety = seen.len().max(*variety);
        }
    }
}
