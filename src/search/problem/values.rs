//! The numbers that cells may hold. In the search a *value* is an index into their
//! ascending list, and a *number* is the entry at that index.

use std::sync::Arc;

use crate::base::arithmetic::gcd;
use crate::base::bits::Bits;

#[derive(Clone, Debug)]
pub struct Values {
    /// Ascending, all different, and at least one.
    pub numbers: Arc<[i64]>,
    /// Whether the numbers have no gaps, so that a subtraction finds a number's value.
    pub are_consecutive: bool,
}

impl Values {
    pub fn new(numbers: Arc<[i64]>) -> Self {
        let span = numbers[numbers.len() - 1] - numbers[0] + 1;
        Self {
            are_consecutive: span == numbers.len() as i64,
            numbers,
        }
    }

    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    /// The lowest and the highest number.
    pub fn range(&self) -> [i64; 2] {
        [self.numbers[0], self.numbers[self.count() - 1]]
    }

    /// The values of the numbers from `low` to `high`, both included.
    #[inline]
    pub fn between<const W: usize>(&self, low: i64, high: i64) -> Bits<W> {
        let up_to_high = Bits::below(self.count_below(high + 1));
        up_to_high.without(Bits::below(self.count_below(low)))
    }

    /// The set of just this number's value, or the empty set if it is not listed.
    #[inline]
    pub fn only<const W: usize>(&self, number: i64) -> Bits<W> {
        let value = if self.are_consecutive {
            // A number below the first wraps round to a huge offset.
            let offset = (number - self.numbers[0]) as u64;
            (offset < self.numbers.len() as u64).then_some(offset as usize)
        } else {
            self.numbers.binary_search(&number).ok()
        };
        value.map_or(Bits::EMPTY, Bits::single)
    }

    /// The value of `number + step`. If that number is not listed, this is the next value
    /// in the direction of the step, or else the value at that end of the list.
    #[inline]
    pub fn reached_by(&self, number: i64, step: i64) -> usize {
        if step < 0 {
            self.count_below(number + step + 1).saturating_sub(1)
        } else {
            self.count_below(number + step).min(self.count() - 1)
        }
    }

    #[inline]
    fn count_below(&self, number: i64) -> usize {
        if self.are_consecutive {
            (number - self.numbers[0]).clamp(0, self.numbers.len() as i64) as usize
        } else {
            self.numbers.partition_point(|&other| other < number)
        }
    }

    /// The least and the most that a cell with this domain and factor adds to a sum.
    #[inline]
    pub fn reach<const W: usize>(&self, domain: Bits<W>, factor: i64) -> [i64; 2] {
        // The ends of an empty domain mean nothing, and may lie past the list.
        let ends = [domain.lowest(), domain.highest()]
            .map(|value| factor * self.numbers[value.min(self.numbers.len() - 1)]);
        if factor < 0 { [ends[1], ends[0]] } else { ends }
    }

    /// The values whose numbers, times a factor other than 0, lie from `low` to `high`.
    #[inline]
    pub fn scaled_between<const W: usize>(
        &self,
        factor: i64,
        low: i64,
        high: i64,
    ) -> Bits<W> {
        match factor {
            1 => self.between(low, high),
            2.. => self.between(-(-low).div_euclid(factor), high.div_euclid(factor)),
            _ => self.scaled_between(-factor, -high, -low),
        }
    }
}

/// The largest step of which every difference between these numbers is a multiple.
pub fn spacing(numbers: &[i64]) -> i64 {
    let differences = numbers.iter().map(|number| number.abs_diff(numbers[0]));
    differences.fold(0, gcd).max(1) as i64
}
