//! The tally, to which an engine reports its solutions and its work.

use rustc_hash::FxHashMap;

use crate::grid::Formula;

/// Given the work done and the solutions found, says whether a search may go on.
pub type Supervisor<'a> = dyn Fn(u64, u64) -> bool + Sync + 'a;

/// About 50 microseconds: a stop is prompt, and asking the supervisor costs very little.
const WORK_BETWEEN_PAUSES: u64 = 50_000;

/// What a search has found, and when it must stop.
pub struct Tally<'a> {
    pub found: u64,
    /// The solutions, one after another, if they are wanted.
    pub kept: Option<Vec<u16>>,
    /// If this is set, each kept solution is measured and then dropped.
    pub measure: Option<Measure<'a>>,
    /// The search stops once it has found this many.
    pub enough: u64,
    pub work: u64,
    /// The amount of work at which `may_go_on` is asked next.
    next_pause: u64,
    may_go_on: &'a Supervisor<'a>,
}

/// How many solutions have each value of a quantity.
pub struct Measure<'a> {
    pub quantity: &'a Formula,
    /// The number of each value.
    pub numbers: &'a [i64],
    pub counts: FxHashMap<i128, u64>,
}

impl Measure<'_> {
    fn take(&mut self, solution: &mut Vec<u16>) {
        let value =
            self.quantity.value(&|cell| self.numbers[usize::from(solution[cell])]);
        *self.counts.entry(value).or_default() += 1;
        solution.clear();
    }
}

impl<'a> Tally<'a> {
    pub fn new(enough: u64, may_go_on: &'a Supervisor<'a>) -> Self {
        Self {
            found: 0,
            kept: None,
            measure: None,
            enough,
            work: 0,
            next_pause: WORK_BETWEEN_PAUSES,
            may_go_on,
        }
    }

    /// Counts solutions without keeping them. False if the search must stop.
    #[inline]
    pub fn add(&mut self, solutions: u64) -> bool {
        self.found += solutions;
        self.found < self.enough
    }

    /// Counts a solution, and keeps it if they are wanted. False if the search must stop.
    pub fn take(&mut self, solution: impl Iterator<Item = u16>) -> bool {
        if let Some(kept) = &mut self.kept {
            kept.extend(solution);
            if let Some(measure) = &mut self.measure {
                measure.take(kept);
            }
        }
        self.add(1)
    }

    /// Counts work. False if the search must stop.
    #[inline]
    pub fn spend(&mut self, work: u64) -> bool {
        self.work += work;
        self.work < self.next_pause || self.pause()
    }

    #[cold]
    fn pause(&mut self) -> bool {
        // After a refusal the next step asks again, so a stop cannot be overlooked.
        let may_go_on = (self.may_go_on)(self.work, self.found);
        if may_go_on {
            self.next_pause = self.work + WORK_BETWEEN_PAUSES;
        }
        may_go_on
    }
}
