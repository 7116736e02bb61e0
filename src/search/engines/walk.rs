//! The engine for loose models: it backtracks along a plan, with a mask for each line.

use super::plan::{Check, MaskList, SPARE_MASKS, Step, WalkPlan};
use super::tally::Tally;
use crate::base::bits::Bits;
use crate::grid::formula::Formula;
use crate::search::problem::Problem;
use crate::search::problem::linear::{AffineForm, reduced};
use crate::search::problem::values::Values;

/// Roughly nanoseconds for going down one step.
const WORK_FOR_A_DESCENT: u64 = 12;

/// Spare bytes at the end of each of a walk's lists, against false sharing: small lists
/// that are written all the time could share a cache line with another thread's.
const CACHE_PADDING: usize = 2048;

fn cache_padded<T: Clone>(item: T, length: usize) -> Vec<T> {
    let mut list = Vec::with_capacity(length + CACHE_PADDING / size_of::<T>());
    list.resize(length, item);
    list
}

#[derive(Clone)]
pub struct Walker<'a, const W: usize> {
    plan: &'a WalkPlan,
    values: &'a Values,
    domains: &'a [Bits<W>],
    /// For each line, the values taken on it; then the spare masks.
    masks: Vec<Bits<W>>,
    /// The value of each placed cell.
    chosen: Vec<u16>,
    /// The number of each placed cell; then the base of each follower.
    slots: Vec<i64>,
}

impl<'a, const W: usize> Walker<'a, W> {
    pub fn new(
        plan: &'a WalkPlan,
        problem: &'a Problem<W>,
        domains: &'a [Bits<W>],
    ) -> Self {
        Self {
            plan,
            values: &problem.values,
            domains,
            masks: cache_padded(Bits::EMPTY, problem.constraints.len() + SPARE_MASKS),
            chosen: cache_padded(0, problem.cells()),
            slots: cache_padded(0, plan.slots),
        }
    }

    #[inline]
    fn evaluate(&self, form: &AffineForm) -> i64 {
        let mut sum = form.constant;
        for &(slot, factor) in &form.terms {
            sum += factor * self.slots[slot];
        }
        sum
    }

    /// The values of a cell's domain that none of these lines has taken.
    #[inline]
    fn free(&self, cell: usize, lines: &MaskList) -> Bits<W> {
        let mut free = self.domains[cell];
        for &line in &lines.first {
            free = free.without(self.masks[line as usize]);
        }
        for &line in &lines.more {
            free = free.without(self.masks[line as usize]);
        }
        free
    }

    /// The values that a step may place, after all the steps before it.
    #[inline(always)]
    pub fn options(&mut self, step: &Step) -> Bits<W> {
        let mut options = self.free(step.cell, &step.reads);
        for check in &step.checks {
            if options.is_empty() {
                break;
            }
            options = options & self.allowed_by(check, options);
        }
        options
    }

    #[inline(always)]
    fn allowed_by(&mut self, check: &Check, options: Bits<W>) -> Bits<W> {
        match *check {
            Check::Equals(ref form) => self.values.only(self.evaluate(form)),
            Check::Congruent(ref form) => {
                let mut sum = i128::from(form.constant);
                for &(slot, factor) in &form.terms {
                    sum += i128::from(factor) * i128::from(self.slots[slot]);
                }
                self.values.only(reduced(sum))
            }
            Check::Within { ref rest, factor, least, most } => {
                let rest = self.evaluate(rest);
                self.values.scaled_between(factor, rest - most, rest - least)
            }
            Check::Above { cell, strict } => {
                let lowest = usize::from(self.chosen[cell]) + usize::from(strict);
                options.without(Bits::below(lowest))
            }
            Check::Below { cell, strict } => {
                Bits::below(usize::from(self.chosen[cell]) + usize::from(!strict))
            }
            Check::Follower { cell, ref lines, ref base, negated, slot } => {
                let base = self.evaluate(base);
                let free = self.free(cell, lines).0[0];
                self.slots[slot] = base;

                // With value v here, the follower has value `base + v`. If it is negated
                // it has `base - 2 * first - v`, so its mask is read from the other end.
                let allowed = if negated {
                    let first = self.values.numbers[0];
                    shifted_down(free.reverse_bits(), 63 - (base - 2 * first))
                } else {
                    shifted_down(free, base)
                };
                Bits([allowed; W])
            }
            Check::Holds { cell, ref formula } => self.meeting(formula, cell, options),
        }
    }

    /// The options for a cell that make a formula true.
    #[inline(never)]
    fn meeting(&mut self, formula: &Formula, cell: usize, options: Bits<W>) -> Bits<W> {
        let mut allowed = options;
        for value in options.iter() {
            self.slots[cell] = self.values.numbers[value];
            if formula.value(&|cell| self.slots[cell]) == 0 {
                allowed.toggle(value);
            }
        }
        allowed
    }

    #[inline(always)]
    pub fn place(&mut self, step: &Step, value: usize) {
        self.chosen[step.cell] = value as u16;
        self.slots[step.cell] = self.values.numbers[value];
        self.toggle(step, value);
    }

    /// Marks a value as taken on the step's lines, or as free again.
    #[inline(always)]
    fn toggle(&mut self, step: &Step, value: usize) {
        let masks = &mut self.masks[..];
        for &line in &step.writes.first {
            masks[line as usize].toggle(value);
        }
        for &line in &step.writes.more {
            masks[line as usize].toggle(value);
        }
    }

    /// Searches all the steps of the plan. False if the tally stopped it.
    pub fn search(&mut self, tally: &mut Tally) -> bool {
        let Some(first) = self.plan.steps.first() else {
            return tally.take(std::iter::empty());
        };
        let options = self.options(first);
        self.descend(&self.plan.steps, options, tally)
    }

    /// Tries each of `options` for the first of these steps.
    fn descend(
        &mut self,
        steps: &[Step],
        mut options: Bits<W>,
        tally: &mut Tally,
    ) -> bool {
        let [step, next, ..] = steps else {
            return self.finish(&steps[0], options, tally);
        };
        while let Some(value) = options.pop() {
            self.place(step, value);
            let below = self.options(next);
            tally.work += next.cost_of_formulas;
            if !below.is_empty() {
                let goes_on = tally.spend(WORK_FOR_A_DESCENT)
                    && self.descend(&steps[1..], below, tally);
                if !goes_on {
                    return false;
                }
            }
            self.toggle(step, value);
        }
        true
    }

    /// Each option for the last step is a solution.
    fn finish(&mut self, last: &Step, options: Bits<W>, tally: &mut Tally) -> bool {
        if tally.kept.is_none() {
            return tally.add(options.len() as u64);
        }
        for value in options.iter() {
            self.chosen[last.cell] = value as u16;
            if !tally.take(self.chosen.iter().copied()) {
                return false;
            }
        }
        true
    }
}

/// Shifts a word right by any distance. A negative distance shifts it left.
#[inline(always)]
fn shifted_down(word: u64, distance: i64) -> u64 {
    let shifted = if distance < 0 {
        word << (-distance & 63)
    } else {
        word >> (distance & 63)
    };
    if distance.abs() < 64 { shifted } else { 0 }
}
