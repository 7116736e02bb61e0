//! The engine for loose models: it walks a plan, with one bit mask for each distinct line.

use super::bits::Bits;
use super::linear::{Form, reduced};
use super::plan::{Check, MaskList, Plan, SPARE_MASKS, Step};
use super::problem::{Problem, Values};
use super::tally::Tally;

/// Roughly nanoseconds for one step.
pub fn step_cost(step: &Step) -> u64 {
    9 + (step.reads.more.len() + step.writes.more.len()) as u64
        + 6 * step.checks.len() as u64
}

/// A walk writes to its lists all the time. As small blocks they could come to share a cache line
/// with what another thread uses, which slows both.
fn cache_padded<T: Clone>(item: T, length: usize) -> Vec<T> {
    let mut list = Vec::with_capacity(length + 2048 / size_of::<T>());
    list.resize(length, item);
    list
}

#[derive(Clone)]
pub struct Walker<'a, const W: usize> {
    plan: &'a Plan,
    values: &'a Values,
    domains: &'a [Bits<W>],
    /// The values taken on each distinct line.
    used: Vec<Bits<W>>,
    /// Each placed cell's value, as its place in the list and as a number.
    chosen: Vec<u16>,
    numbers: Vec<i64>,
}

impl<'a, const W: usize> Walker<'a, W> {
    pub fn new(plan: &'a Plan, problem: &'a Problem<W>, domains: &'a [Bits<W>]) -> Self {
        let (used, chosen) = (
            cache_padded(Bits::EMPTY, problem.constraints.len() + SPARE_MASKS),
            cache_padded(0, problem.cells()),
        );
        Self {
            plan,
            values: &problem.values,
            domains,
            used,
            chosen,
            numbers: cache_padded(0, plan.slots),
        }
    }

    #[inline]
    fn value_of(&self, form: &Form) -> i64 {
        form.terms.iter().fold(form.constant, |sum, &(slot, factor)| {
            sum + factor * self.numbers[slot]
        })
    }

    #[inline]
    fn free(&self, cell: usize, lines: &MaskList) -> Bits<W> {
        let exclude = |free: Bits<W>, &line: &u32| free.without(self.used[line as usize]);
        lines.more.iter().fold(
            lines.first.iter().fold(self.domains[cell], exclude),
            exclude,
        )
    }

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
            Check::Equals(ref form) => self.values.only(self.value_of(form)),
            Check::Congruent(ref form) => {
                let products = form.terms.iter().map(|&(slot, factor)| {
                    i128::from(factor) * i128::from(self.numbers[slot])
                });
                self.values
                    .only(reduced(products.sum::<i128>() + i128::from(form.constant)))
            }
            Check::Within { ref rest, factor, least, most } => {
                let rest = self.value_of(rest);
                self.values.scaled_between(factor, rest - most, rest - least)
            }
            Check::Above { cell, strict } => options.without(Bits::below(
                usize::from(self.chosen[cell]) + usize::from(strict),
            )),
            Check::Below { cell, strict } => {
                Bits::below(usize::from(self.chosen[cell]) + usize::from(!strict))
            }
            Check::Follower { cell, ref lines, ref base, negated, slot } => {
                let (base, free) = (self.value_of(base), self.free(cell, lines).0[0]);
                self.numbers[slot] = base;
                let (word, down) = match negated {
                    true => (
                        free.reverse_bits(),
                        63 - (base - 2 * self.values.numbers[0]),
                    ),
                    false => (free, base),
                };
                let shifted = if down < 0 {
                    word << (-down & 63)
                } else {
                    word >> (down & 63)
                };
                Bits([if down.abs() < 64 { shifted } else { 0 }; W])
            }
        }
    }

    #[inline(always)]
    pub fn place(&mut self, step: &Step, value: usize) {
        self.chosen[step.cell] = value as u16;
        self.numbers[step.cell] = self.values.numbers[value];
        self.toggle(step, value);
    }

    #[inline(always)]
    fn toggle(&mut self, step: &Step, value: usize) {
        let used = &mut self.used[..];
        step.writes
            .first
            .iter()
            .for_each(|&line| used[line as usize].toggle(value));
        step.writes
            .more
            .iter()
            .for_each(|&line| used[line as usize].toggle(value));
    }

    /// False if the tally stopped it.
    pub fn search(&mut self, tally: &mut Tally) -> bool {
        let Some(first) = self.plan.steps.first() else {
            return tally.take(std::iter::empty());
        };
        let options = self.options(first);
        self.descend(&self.plan.steps, options, tally)
    }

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
            let goes_on = below.is_empty()
                || tally.spend(12) && self.descend(&steps[1..], below, tally);
            if !goes_on {
                return false;
            }
            self.toggle(step, value);
        }
        true
    }

    fn finish(&mut self, last: &Step, options: Bits<W>, tally: &mut Tally) -> bool {
        if tally.kept.is_none() {
            return tally.add(options.len() as u64);
        }
        options.iter().all(|value| {
            self.chosen[last.cell] = value as u16;
            tally.take(self.chosen.iter().copied())
        })
    }
}
