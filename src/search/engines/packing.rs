//! Counts the ways to take one placement from each list so that no two share a cell. Any
//! such choice must cover all the cells.
//!
//! The placements that remain in a list are a bit set. Each placement has, for each list,
//! the bit set of the placements that it does not overlap. So a choice is a few ANDs.

use super::estimate::Estimate;
use super::tally::Tally;
use crate::base::bits::Bits;
use crate::search::hash::QuickRandom;

pub type Cells = Bits<4>;
pub type Placements = Vec<Cells>;

/// The most placements in one list. The table for 13 such lists takes about 20 MB.
pub const MOST_PLACEMENTS: usize = 1024;
/// The number of random descents that make an estimate.
const DESCENTS: u32 = 200;

pub enum Question<'a, 't> {
    Count(&'a mut Tally<'t>),
    /// The tally gets only the work of estimating, and no solutions.
    Estimate(&'a mut Estimate, &'a mut QuickRandom, &'a mut Tally<'t>),
}

/// Counts or estimates the exact covers. False if the tally stopped it.
pub fn answer(lists: &[Placements], question: Question) -> bool {
    if lists.iter().any(Vec::is_empty) {
        return true;
    }
    match lists.iter().map(Vec::len).max().unwrap_or(0) {
        0..=64 => Packer::<1>::new(lists).answer(question),
        65..=128 => Packer::<2>::new(lists).answer(question),
        129..=256 => Packer::<4>::new(lists).answer(question),
        _ => Packer::<{ MOST_PLACEMENTS / 64 }>::new(lists).answer(question),
    }
}

/// The placements of a list that fit all the choices so far.
#[derive(Clone, Copy)]
struct Survivors<const N: usize> {
    list: usize,
    placements: Bits<N>,
}

impl<const N: usize> Survivors<N> {
    /// Keeps the placements that are in `fitting`, which has a set for each list.
    #[inline]
    fn within(&self, fitting: &[Bits<N>]) -> Self {
        Self {
            list: self.list,
            placements: self.placements & fitting[self.list],
        }
    }
}

struct Packer<const N: usize> {
    whole: Vec<Survivors<N>>,
    /// For each list, the number of placements in the lists before it.
    starts: Vec<usize>,
    /// For each placement in turn, and then each list, the placements that fit it.
    fitting: Vec<Bits<N>>,
    /// The work that it took to make that table.
    work: u64,
}

impl<const N: usize> Packer<N> {
    /// Roughly nanoseconds to narrow one list.
    const WORK_FOR_A_LIST: u64 = 2 + N as u64;

    fn new(lists: &[Placements]) -> Self {
        let all = || lists.iter().flatten();
        let cells = all().map(|cells| cells.highest() + 1).max().unwrap_or(0);
        let mut holding = vec![vec![Bits::EMPTY; lists.len()]; cells];
        let mut whole = Vec::new();
        let mut starts = vec![0];
        for (list, placements) in lists.iter().enumerate() {
            for (index, placement) in placements.iter().enumerate() {
                for cell in placement.iter() {
                    holding[cell][list].toggle(index);
                }
            }
            whole.push(Survivors { list, placements: Bits::below(placements.len()) });
            starts.push(starts[list] + placements.len());
        }

        let mut fitting = vec![Bits::below(64 * N); starts[lists.len()] * lists.len()];
        let mut work = 0;
        for (row, placement) in fitting.chunks_mut(lists.len().max(1)).zip(all()) {
            for cell in placement.iter() {
                for (fits, &overlap) in row.iter_mut().zip(&holding[cell]) {
                    *fits = fits.without(overlap);
                }
                work += 5 + (lists.len() * N / 2) as u64;
            }
        }

        whole.sort_by_key(|survivors| survivors.placements.len());
        Self { whole, starts, fitting, work }
    }

    fn answer(&self, question: Question) -> bool {
        match question {
            Question::Count(tally) => {
                let mut room = self.whole.repeat(self.whole.len());
                tally.spend(self.work) && self.count(&self.whole, &mut room, tally)
            }
            Question::Estimate(estimate, random, tally) => {
                estimate.cost = self.work as f64;
                let steps: u64 =
                    (0..DESCENTS).map(|_| self.descend(estimate, random)).sum();
                tally.spend(self.work + steps * Self::WORK_FOR_A_LIST)
            }
        }
    }

    #[inline]
    fn fitting(&self, list: usize, placement: usize) -> &[Bits<N>] {
        let lists = self.whole.len();
        &self.fitting[(self.starts[list] + placement) * lists..][..lists]
    }

    /// Counts the covers that take one placement from each list in `left`, of which the
    /// first is the shortest. `room` is scratch space for the levels below.
    fn count(
        &self,
        left: &[Survivors<N>],
        room: &mut [Survivors<N>],
        tally: &mut Tally,
    ) -> bool {
        let (first, others) = match left {
            [] => return tally.add(1),
            [only] => return tally.add(only.placements.len() as u64),
            [first, last] => return tally.add(self.count_pairs(first, last)),
            // Most choices are made here, where the order of the lists no longer matters.
            [first, second, last] => {
                return tally.add(self.count_triples(first, second, last));
            }
            [first, others @ ..] => (first, others),
        };

        let (narrowed, room) = room.split_at_mut(others.len());
        for placement in first.placements.iter() {
            let goes_on = tally.spend(left.len() as u64 * Self::WORK_FOR_A_LIST)
                && (!narrow(others, self.fitting(first.list, placement), narrowed)
                    || self.count(narrowed, room, tally));
            if !goes_on {
                return false;
            }
        }
        true
    }

    #[inline]
    fn count_triples(
        &self,
        first: &Survivors<N>,
        second: &Survivors<N>,
        last: &Survivors<N>,
    ) -> u64 {
        let mut count = 0;
        for placement in first.placements.iter() {
            let fitting = self.fitting(first.list, placement);
            count += self.count_pairs(&second.within(fitting), &last.within(fitting));
        }
        count
    }

    #[inline]
    fn count_pairs(&self, first: &Survivors<N>, last: &Survivors<N>) -> u64 {
        let mut count = 0;
        for placement in first.placements.iter() {
            // The last value must take all the free cells, so at most one placement fits.
            let partner = last.within(self.fitting(first.list, placement));
            count += u64::from(!partner.placements.is_empty());
        }
        count
    }

    /// Makes one random descent, and adds its share of Knuth's estimate. Returns its
    /// work, in units of `WORK_FOR_A_LIST`.
    fn descend(&self, estimate: &mut Estimate, random: &mut QuickRandom) -> u64 {
        /// Roughly nanoseconds for a choice, which is mostly a mispredicted branch.
        const WORK_FOR_A_CHOICE: u64 = 10;

        let mut left = self.whole.clone();
        let mut nodes = 1.0 / f64::from(DESCENTS);
        let mut steps = 0;
        while let [first, others @ ..] = &left[..] {
            let choices = first.placements.len();
            nodes *= choices as f64;
            let work = WORK_FOR_A_CHOICE + others.len() as u64 * Self::WORK_FOR_A_LIST;
            estimate.cost += nodes * work as f64;
            steps += 10 + others.len() as u64;

            let placement =
                first.placements.iter().nth(random.below(choices)).unwrap_or(0);
            let mut narrowed = others.to_vec();
            if !narrow(others, self.fitting(first.list, placement), &mut narrowed) {
                return steps;
            }
            left = narrowed;
        }
        estimate.solutions += nodes;
        steps
    }
}

/// Writes what fits of each list to `narrowed`, shortest first. False if a list runs out.
#[inline]
fn narrow<const N: usize>(
    left: &[Survivors<N>],
    fitting: &[Bits<N>],
    narrowed: &mut [Survivors<N>],
) -> bool {
    let mut shortest = (usize::MAX, 0);
    for (index, (old, new)) in left.iter().zip(&mut *narrowed).enumerate() {
        *new = old.within(fitting);
        if new.placements.is_empty() {
            return false;
        }
        shortest = shortest.min((new.placements.len(), index));
    }
    if shortest.1 > 0 {
        narrowed.swap(0, shortest.1);
    }
    true
}
