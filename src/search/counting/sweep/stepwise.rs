//! A sweep in small steps, each of which takes a state to a few others of the same width.

use num_bigint::BigUint;

use super::periodic::Period;
use super::recording::Edge;
use super::steps::{Steps, WORK_TO_STORE};
use super::transfer::{Chunks, Sink, StageOutline, Stages};
use super::trial::outline_steps;
use super::{LONGEST_SWEEP, cost, outline, run};
use crate::base::fault::Result;
use crate::search::counting::offer::{
    Allowance, Budget, CountRequest, CountingPlan, Offer,
};
use crate::search::state_table::StateTable;

pub struct StepwiseSweep<S> {
    pub steps: S,
    outlines: Vec<StageOutline>,
    period: Option<Period>,
}

impl<S: Steps> StepwiseSweep<S> {
    /// `None` if the sweep would cost more than the allowance's `to_beat`.
    pub fn new(steps: S, allowance: Allowance) -> Option<Self> {
        let period = Period::find(steps.count(), |a, b| steps.are_same(a, b));
        let most_cost = allowance.to_beat.min(LONGEST_SWEEP);
        let outlines = outline_steps(&steps, period, allowance.work, most_cost)?;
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
        if let Some(histogram) = request.histogram {
            for (gain, count) in counts.iter().enumerate() {
                histogram.add(self.steps.quantity(gain), count.clone());
            }
        }
        Ok(Some(counts.iter().sum()))
    }
}
