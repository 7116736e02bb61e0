//! A sweep in small steps, each of which takes a state to a few others of the same width.
//!
//! Its cost is found by a trial without weights. That is exact while the tables are small.
//! Of a larger table only a sample is kept, which shows too few merges. But the states
//! cannot outnumber the combinations of the bytes that are seen at each place in them.

use num_bigint::BigUint;

use super::periodic::Period;
use super::recording::Edge;
use super::transfer::{Chunks, Sink, StageOutline, Stages, capacity};
use super::{LONGEST_SWEEP, cost, outline, run};
use crate::base::bits::Bits;
use crate::base::fault::Result;
use crate::search::counting::offer::{
    Allowance, Budget, CountRequest, CountingPlan, Offer,
};
use crate::search::counting::options::ROOM_FOR_STATES;
use crate::search::hash::QuickRandom;
use crate::search::state_table::StateTable;

/// Roughly nanoseconds to put a state in a table, besides its words.
const WORK_TO_STORE: u64 = 20;
/// A table with more bytes is beyond the caches, and twice as slow.
const BYTES_IN_CACHE: f64 = 3e7;
const SMALLEST_SAMPLE: usize = 128;
/// Estimates stop here, so that they stay finite.
const MOST_STATES: f64 = 1e100;

pub trait Steps: Sync {
    /// The kind of step, in words for `--explain`.
    const GRAIN: &'static str;

    fn count(&self) -> usize;

    /// The words in a state. The first state is all zeros.
    fn width(&self) -> usize;

    /// The most successors that a state has.
    fn most_successors(&self, step: usize) -> u32;

    /// Roughly nanoseconds for a state, and again for each successor.
    fn cost(&self, step: usize) -> u64;

    /// The most that a successor gains.
    fn spread(&self, _step: usize) -> usize {
        0
    }

    /// Whether two steps do the same to every state.
    fn are_same(&self, _a: usize, _b: usize) -> bool {
        false
    }

    /// The quantity of a solution whose gains add up to `gain`.
    fn quantity(&self, _gain: usize) -> i128 {
        0
    }

    /// Writes each successor to `next`, and visits it with its gain.
    fn each_successor(
        &self,
        step: usize,
        state: &[u64],
        next: &mut [u64],
        visit: impl FnMut(&[u64], usize),
    );
}

pub struct StepwiseSweep<S> {
    pub steps: S,
    outlines: Vec<StageOutline>,
    period: Option<Period>,
}

impl<S: Steps> StepwiseSweep<S> {
    /// `None` if the sweep would cost more than the allowance's `to_beat`.
    pub fn new(steps: S, allowance: Allowance) -> Option<Self> {
        let width = steps.width();
        let period = Period::find(steps.count(), |a, b| steps.are_same(a, b));
        let mut trial = Trial::new(width);
        let mut outlines: Vec<StageOutline> = Vec::new();
        let mut branchings = Vec::new();
        let mut states = 1.0;
        // The trial skips these steps, as they would only repeat the period before.
        let mut settled = 0..0;
        let mut work_left = allowance.work;
        let mut total = 0.0;
        // A table that outgrows its room crosses the later stages in separate batches.
        let mut batches = 1.0_f64;
        let mut bits = 0.0;
        let mut coefficients = 1.0;
        for step in 0..steps.count() {
            let work_for_each = (steps.cost(step) + WORK_TO_STORE + width as u64) as f64;
            let before = states;
            if let Some(period) = period
                && period.has_settled_at(step, |step| outlines[step].states)
            {
                settled = step..step + period.length;
            }
            let branching;
            if settled.contains(&step) {
                let earlier = step - settled.len();
                (branching, states) = (branchings[earlier], outlines[earlier].states);
            } else {
                let affordable =
                    work_left / (steps.count() - step) as f64 / work_for_each;
                let most = SMALLEST_SAMPLE.max(affordable as usize);
                branching = trial.advance(&steps, step, most);
                states = trial.states;
                work_left -= trial.sample.len() as f64 * work_for_each;
            }
            branchings.push(branching);

            // The gains seldom reach half of what they could.
            let spread = steps.spread(step);
            coefficients += spread as f64 / 2.0;
            bits += libm::log2(branching.max(1.0));
            let weight = coefficients * (1.0 + (bits / 64.0).floor());
            let bytes =
                states * StateTable::bytes_for_a_state(width, weight as usize) as f64;
            let slowness = if bytes > BYTES_IN_CACHE { 2.0 } else { 1.0 };
            let is_replayed = period.is_some_and(|period| {
                let edges =
                    states * branching * (period.length * size_of::<Edge>()) as f64;
                (period.first + period.length..period.end).contains(&step)
                    && edges < ROOM_FOR_STATES as f64
            });
            let for_a_state = match is_replayed {
                // Weights are added only where edges meet.
                true => 2.0 + (branching - states / before).max(0.1) * (4.0 + weight),
                false => steps.cost(step) as f64 + branching * (work_for_each + weight),
            };
            let cost = 100.0 + batches * slowness * before * for_a_state;
            batches = batches
                .max(states / capacity(ROOM_FOR_STATES, width, weight as usize) as f64);

            total += cost;
            if total > allowance.to_beat.min(LONGEST_SWEEP) {
                return None;
            }
            let growth = libm::log2(steps.most_successors(step).max(1).into());
            outlines.push(StageOutline {
                width,
                growth,
                spread,
                cost,
                states,
                suits_threads: false,
            });
        }
        Some(Self { steps, outlines, period })
    }

    pub fn into_offer<'a>(sweep: Option<Self>) -> Offer<'a>
    where
        S: 'a,
    {
        sweep.map_or(Offer::Slower, |sweep| Offer::Feasible(Box::new(sweep)))
    }

    /// The estimated number of states in all the tables together.
    pub fn states(&self) -> f64 {
        self.outlines.iter().map(|stage| stage.states).sum()
    }

    #[inline(always)]
    fn edges_with(
        &self,
        step: usize,
        source: &StateTable,
        target: &mut StateTable,
        next: &mut [u64],
    ) -> Vec<Edge> {
        let mut edges = Vec::with_capacity(source.len());
        for (from, (state, _)) in (0..).zip(source.iter()) {
            self.steps.each_successor(
                step,
                &state[..next.len()],
                next,
                #[inline(always)]
                |next, gain| {
                    edges.push(Edge {
                        from,
                        to: target.place_for(next) as u32,
                        gain: gain as u32,
                    });
                },
            );
        }
        edges
    }

    /// The inner loop. `next` has the width of a state, which the compiler may know.
    #[inline(always)]
    fn carry(
        &self,
        step: usize,
        source: &StateTable,
        chunks: Chunks,
        sink: &mut Sink,
        next: &mut [u64],
    ) {
        let cost = self.steps.cost(step);
        let mut work = 0;
        while let Some(places) = chunks(std::mem::take(&mut work)) {
            work += cost * places.len() as u64;
            for place in places {
                let (state, weight) = source.get(place);
                self.steps.each_successor(
                    step,
                    &state[..next.len()],
                    next,
                    #[inline(always)]
                    |next, gain| {
                        work += cost + WORK_TO_STORE + (next.len() + weight.len()) as u64;
                        sink.add(next, weight, gain);
                    },
                );
            }
        }
    }
}

impl<S: Steps> Stages for StepwiseSweep<S> {
    fn outlines(&self) -> &[StageOutline] {
        &self.outlines
    }

    fn cross(&self, stage: usize, source: &StateTable, chunks: Chunks, sink: &mut Sink) {
        match self.steps.width() {
            1 => self.carry(stage, source, chunks, sink, &mut [0]),
            width => self.carry(stage, source, chunks, sink, &mut vec![0; width]),
        }
    }

    fn period(&self) -> Option<Period> {
        self.period
    }

    fn edges(
        &self,
        stage: usize,
        source: &StateTable,
        target: &mut StateTable,
    ) -> Vec<Edge> {
        match self.steps.width() {
            1 => self.edges_with(stage, source, target, &mut [0]),
            width => self.edges_with(stage, source, target, &mut vec![0; width]),
        }
    }
}

impl<S: Steps> CountingPlan for StepwiseSweep<S> {
    fn cost(&self) -> f64 {
        cost(self)
    }

    fn outline(&self) -> String {
        outline(self, S::GRAIN)
    }

    fn run(
        self: Box<Self>,
        request: CountRequest,
        budget: &Budget,
    ) -> Result<Option<BigUint>> {
        let counts = run(&*self, &vec![0; self.steps.width()], request, budget)?;
        if let Some(spread) = request.spread {
            for (gain, count) in counts.iter().enumerate() {
                spread.add(self.steps.quantity(gain), count.clone());
            }
        }
        Ok(Some(counts.iter().sum()))
    }
}

/// The states of a trial, or a sample of them.
struct Trial {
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

impl Trial {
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
