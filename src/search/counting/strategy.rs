//! A strategy: an engine, and a fixed list of tasks for it, the same on every machine.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::offer::{Budget, CountRequest, CountingPlan};
use super::tasks::{Task, WORTH_THREADS, add_up, deal};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::words::{counted, grouped};
use crate::search::engines::Engine;
use crate::search::engines::estimate::Estimate;
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::engines::tally::{Measure, Supervisor, Tally};
use crate::search::request::{Counting, Shard};

/// A long count is split into tasks of about a millisecond, within these bounds: enough
/// to keep threads even, and not so many that splitting takes long.
const COST_OF_A_TASK: f64 = 1e6;
const FEWEST_TASKS: f64 = 16.0;
const MOST_TASKS: f64 = 16_384.0;

/// Shards are even only if each has many tasks. These numbers fix the boundaries between
/// shards, so all the shards of one count must agree on them.
const TASKS_FOR_A_SHARD: usize = 256;
const FEWEST_SHARDED_TASKS: usize = 2048;
const MOST_SHARDED_TASKS: usize = 32_768;

/// A task should cost at least this many times what it takes to start.
const STARTS_IN_A_TASK: f64 = 30.0;

pub struct Strategy<const W: usize> {
    /// The problem, with the orderings that break its symmetry.
    pub network: Network<W>,
    pub engine: Engine,
    pub tasks: Vec<Task>,
    pub estimate: Estimate,
    /// The work that the engine takes to start on a task, where that matters.
    pub set_up: f64,
    /// The factor by which the orderings divide the count. The tasks' weights leave it out.
    pub ordering_factor: BigUint,
}

impl<const W: usize> Strategy<W> {
    pub fn new(
        network: Network<W>,
        engine: Engine,
        tasks: Vec<Task>,
        estimate: Estimate,
    ) -> Self {
        Self {
            network,
            engine,
            tasks,
            estimate,
            set_up: 0.0,
            ordering_factor: 1_u8.into(),
        }
    }

    /// Corrects the estimate for two things that sampling misses. Wide domains make each
    /// step slower. A sample that reached no solution has not seen the bottom of the
    /// tree, which may be far larger, so a search that looks short is given a trial run.
    pub fn correct_estimate(&mut self, control: &Control) {
        /// The factor by which the trial may overrun the estimate.
        const PATIENCE: f64 = 10.0;
        /// The factor by which the estimate is raised if the trial overruns.
        const SURPRISE: f64 = 1e4;
        const LONGEST_TRIED: f64 = 1e8;

        let Estimate { cost, solutions } = self.estimate;
        if solutions == 0.0
            && cost < LONGEST_TRIED
            && !self.ends_within(PATIENCE * cost, control)
        {
            self.estimate.cost *= SURPRISE;
        }
        self.estimate.cost *= 1.0 + (W - 1) as f64 / 3.0;
    }

    /// Whether all the tasks would take less than this work, going by the first few.
    fn ends_within(&self, work: f64, control: &Control) -> bool {
        const SHARE_TRIED: usize = 16;

        let Some(mut root) = Propagator::new(&self.network) else {
            return true;
        };
        let tried = self.tasks.len().div_ceil(SHARE_TRIED);
        let allowance = work * tried as f64 / self.tasks.len().max(1) as f64;
        let may_go_on = |work: u64, _| (work as f64) < allowance && !control.is_stopped();
        let mut tally = Tally::new(u64::MAX, &may_go_on);
        self.tasks.iter().step_by(SHARE_TRIED).all(|task| {
            !task.enter(&mut root)
                || self.engine.search(&self.network, &mut root, &mut tally)
        })
    }

    /// Splits the tasks for threads and shards. Returns how many tasks the shards need.
    fn split_for(&mut self, request: CountRequest) -> Result<usize> {
        let Counting { limit, shard, .. } = request.counting;
        let Estimate { cost, solutions } = self.estimate;

        // A limit far below the count is reached soonest by one depth-first search.
        let stops_early = limit < u128::MAX && solutions > 100.0 * limit as f64;
        let for_threads = if cost > WORTH_THREADS && !stops_early {
            let cost_of_a_task = COST_OF_A_TASK.max(STARTS_IN_A_TASK * self.set_up);
            (cost / cost_of_a_task).clamp(FEWEST_TASKS, MOST_TASKS) as usize
        } else {
            1
        };
        let for_shards = if shard == Shard::WHOLE {
            1
        } else {
            let wanted = shard.of.saturating_mul(TASKS_FOR_A_SHARD);
            wanted.clamp(FEWEST_SHARDED_TASKS, MOST_SHARDED_TASKS)
        };
        self.split(for_threads.max(for_shards), request.control)?;
        Ok(for_shards)
    }

    /// The weighted count of a task. The search may stop once that reaches the limit.
    fn count(
        &self,
        task: &Task,
        from: &mut Propagator<W>,
        request: CountRequest,
        may_go_on: &Supervisor,
    ) -> BigUint {
        if !task.enter(from) {
            return BigUint::ZERO;
        }
        let weight = &task.weight * &self.ordering_factor;
        let enough = request.counting.divided_by(&weight).limit;
        let mut tally = Tally::new(enough.try_into().unwrap_or(u64::MAX), may_go_on);
        if let Some(histogram) = request.histogram {
            let numbers = &self.network.problem.values.numbers;
            tally.kept = Some(Vec::new());
            tally.measure = Some(Measure {
                quantity: histogram.quantity,
                numbers,
                counts: FxHashMap::default(),
            });
        }
        self.engine.search(&self.network, from, &mut tally);
        if let (Some(histogram), Some(measure)) = (request.histogram, tally.measure) {
            measure
                .counts
                .into_iter()
                .for_each(|(value, count)| histogram.add(value, &weight * count));
        }
        weight * tally.found
    }

    /// Splits tasks, a level at a time, until there are at least `wanted` or none can be
    /// split. Within a level, splitting stops at `4 * wanted` tasks.
    fn split(&mut self, wanted: usize, control: &Control) -> Result<()> {
        let Some(mut propagator) = Propagator::new(&self.network) else {
            return Ok(());
        };

        while self.tasks.len() < wanted {
            let mut has_split = false;
            for task in std::mem::take(&mut self.tasks) {
                control.check()?;
                if !task.enter(&mut propagator) {
                    continue;
                }
                let has_room = self.tasks.len() < 4 * wanted;
                let next = self.engine.next_cell(&propagator.domains);
                let Some(cell) = next.filter(|_| has_room) else {
                    self.tasks.push(task);
                    continue;
                };

                has_split = true;
                let mark = propagator.mark();
                for value in propagator.domains[cell].iter() {
                    if propagator.assign([(cell, value)]) {
                        self.tasks.push(task.with_given(cell, value));
                    }
                    propagator.undo(mark);
                }
            }
            if !has_split {
                break;
            }
        }
        Ok(())
    }
}

impl<const W: usize> CountingPlan for Strategy<W> {
    fn cost(&self) -> f64 {
        self.estimate.cost
    }

    fn cost_up_to(&self, limit: u128) -> f64 {
        let Estimate { cost, solutions } = self.estimate;
        if limit == u128::MAX {
            return cost;
        }
        cost * (limit as f64 / solutions.max(1.0)).min(1.0)
    }

    fn outline(&self) -> String {
        let cases: BigUint = self.tasks.iter().map(|task| &task.weight).sum();
        let cases = (cases * &self.ordering_factor)
            .to_u128()
            .map_or("very many".into(), grouped);
        let searched = counted(self.tasks.len(), "case");
        format!(
            "{}, in {searched} of {cases} by symmetry",
            self.engine.in_words()
        )
    }

    fn run(
        mut self: Box<Self>,
        request: CountRequest,
        budget: &Budget,
    ) -> Result<Option<BigUint>> {
        let CountRequest { counting, control, divisor, .. } = request;
        let divisor = BigUint::from(divisor);
        let leaves_remainder = |task: &Task| {
            !(&task.weight * &self.ordering_factor).is_multiple_of(&divisor)
        };
        if counting.shard != Shard::WHOLE && self.tasks.iter().any(leaves_remainder) {
            return Ok(None);
        }
        let for_shards = self.split_for(request)?;
        request.rehearse((&self.network.problem.constraints, &self.ordering_factor));

        // If splitting gave far too few tasks to share, each is a full grid, or nearly.
        // Every shard then runs all the tasks, and takes its part of the sum.
        let shares_tasks = self.tasks.len() >= for_shards / 8;
        let shard = if shares_tasks {
            counting.shard
        } else {
            Shard::WHOLE
        };
        let dealing = CountRequest {
            counting: Counting { shard, ..counting },
            ..request
        };
        let tasks = deal(&self.tasks, dealing, |task| &task.weight);
        let strategy = &*self;
        let total = add_up(&tasks, self.estimate.cost, request, budget, || {
            let mut root = Propagator::new(&strategy.network);
            move |task: &Task, may_go_on: &Supervisor| {
                let count = |root| strategy.count(task, root, request, may_go_on);
                root.as_mut().map(count).unwrap_or_default()
            }
        });
        control.check()?;
        Ok(Some(if shares_tasks {
            total
        } else {
            request.own_part(&total)
        }))
    }
}
