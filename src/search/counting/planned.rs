//! Runs the chosen plan. An estimate is only a guess, so a count that has done several
//! times its work goes back to the planner, with that lesson.

use std::sync::OnceLock;

use num_bigint::BigUint;

use super::budget::{Budget, REVIEW_GROWTH, Review};
use super::choice::{Choice, Lessons, choose};
use super::offer::{CountRequest, Subproblem};
use crate::base::control::Meter;
use crate::base::fault::Result;
use crate::base::sync::lock;
use crate::search::request::Shard;

/// A count is first reviewed when it has done this many times its estimated work.
const OVERRUN: f64 = 4.0;
/// Before this work, a review would cost about as much as it could save.
const EARLIEST_REVIEW: f64 = 5e7;
const GIVEN_UP: &str = "That has taken far more than its estimate, and is given up.";

/// Is told how much work the count is thought to take, and may give the count.
type ShortCut<'a> = &'a (dyn Fn(f64) -> Result<Option<BigUint>> + Sync);

pub struct PlannedCount<'a, 's, const W: usize> {
    subproblem: &'s Subproblem<'a, W>,
    request: CountRequest<'s>,
    meter: &'s Meter<'s>,
    lessons: Lessons,
    /// A plan that has been made, and not yet run.
    waiting: Option<Choice<'a>>,
}

impl<'a, 's, const W: usize> PlannedCount<'a, 's, W> {
    pub fn new(
        subproblem: &'s Subproblem<'a, W>,
        request: CountRequest<'s>,
        meter: &'s Meter<'s>,
    ) -> Self {
        Self {
            subproblem,
            request,
            meter,
            lessons: Lessons::default(),
            waiting: None,
        }
    }

    /// The estimated cost. It is 0 if there is seen to be no solution.
    pub fn cost(&mut self) -> Result<f64> {
        if self.waiting.is_none() {
            self.waiting = choose(self.subproblem, self.request, &self.lessons)?;
        }
        Ok(self.waiting.as_ref().map_or(0.0, |choice| choice.cost))
    }

    /// The count, as `CountingPlan::run` gives it.
    pub fn finish(self) -> Result<Option<BigUint>> {
        self.finish_unless(&|_| Ok(None))
    }

    /// As `finish`, with a short cut that is tried before each plan, and at each review.
    pub fn finish_unless(mut self, short_cut: ShortCut) -> Result<Option<BigUint>> {
        let (subproblem, request) = (self.subproblem, self.request);
        let found = OnceLock::new();
        loop {
            if let Some(count) = short_cut(self.cost()?)? {
                return Ok(Some(count));
            }
            let Some(choice) = self.waiting.take() else {
                return Ok(Some(BigUint::ZERO));
            };
            // All shards must keep to one plan.
            let due = match request.counting.shard {
                Shard::WHOLE => request
                    .options
                    .first_review
                    .unwrap_or(EARLIEST_REVIEW.max(OVERRUN * choice.cost)),
                _ => f64::INFINITY,
            };
            let (way, lessons) = (choice.way, self.lessons.clone());
            let is_still_best = |work: f64| {
                if let Ok(Some(count)) = short_cut(lesson_of(work, request)) {
                    found.get_or_init(|| count);
                    return false;
                }
                let lessons = lessons.with(way, lesson_of(work, request));
                matches!(choose(subproblem, request, &lessons), Ok(Some(best)) if best.way == way)
            };
            if let Some(count) = self.run(choice, due, &is_still_best)? {
                return Ok(count);
            }
            if found.get().is_some() {
                return Ok(found.into_inner());
            }
            request.control.explain(|| GIVEN_UP.into());
        }
    }

    /// The count of a whole problem, unless it looks like more than this work, or overruns.
    pub fn attempt(&mut self, work: f64) -> Result<Option<BigUint>> {
        if self.cost()? > work {
            return Ok(None);
        }
        let Some(choice) = self.waiting.take() else {
            return Ok(Some(BigUint::ZERO));
        };
        let count = self.run(choice, OVERRUN * work, &|_| false)?;
        if count.is_none() {
            self.request.control.explain(|| GIVEN_UP.into());
        }
        Ok(count.flatten())
    }

    /// `None` if a review has ended the run.
    fn run(
        &mut self,
        choice: Choice,
        due: f64,
        review: Review,
    ) -> Result<Option<Option<BigUint>>> {
        let CountRequest { control, histogram, rehearsal, .. } = self.request;
        if rehearsal.is_none() {
            control.explain(|| choice.explanation);
        }
        // The time spent so far says nothing of the time that this plan needs.
        self.meter.restart();
        let budget = Budget::new(control, self.meter, due, review);
        let count = choice.plan.run(self.request, &budget)?;
        let Some(work) = budget.withdrawn_at() else {
            return Ok(Some(count));
        };

        self.lessons = self.lessons.with(choice.way, lesson_of(work, self.request));
        if let Some(histogram) = histogram {
            lock(&histogram.distribution).clear();
        }
        self.meter.restart();
        Ok(None)
    }
}

/// The cost to expect of a plan that has done this work, and has not ended.
fn lesson_of(work: f64, request: CountRequest) -> f64 {
    (REVIEW_GROWTH * work).max(request.options.least_lesson)
}
