//! The weight of a state: how many fillings lead to it.
//!
//! A weight is a polynomial, whose coefficient k counts the fillings that have gained k. A
//! plain count has one coefficient. All coefficients in a table have equally many limbs,
//! enough that none carries into the next, so adding weights is one long addition.

use num_bigint::BigUint;

use crate::search::limbs;
use crate::search::state_table::StateTable;

/// A table is measured again before its counts could outgrow their limbs. It then gets at
/// least so many bits to spare, so that this is seldom.
const SPARE_BITS: f64 = 8.0;

/// How the weights of one table are laid out.
#[derive(Clone, Copy)]
pub struct WeightForm {
    /// The gain that the first coefficient stands for.
    lowest: usize,
    coefficients: usize,
    pub limbs: usize,
    /// All coefficients of all states add up to less than 2 to this power.
    bits: f64,
    /// How many coefficients there were when they were last measured.
    measured: usize,
}

impl WeightForm {
    /// The form of a table that holds just the number 1.
    pub const FIRST: Self = Self {
        lowest: 0,
        coefficients: 1,
        limbs: 1,
        bits: 1.0,
        measured: 1,
    };

    pub fn words(self) -> usize {
        self.coefficients * self.limbs
    }

    /// The form after a stage that multiplies the fillings by at most 2 to the power
    /// `growth`, and gains at most `spread`. The table is given limbs to match.
    pub fn after(mut self, table: &mut StateTable, growth: f64, spread: usize) -> Self {
        let may_overflow = self.bits + growth > 64.0 * self.limbs as f64;
        if may_overflow || self.coefficients > self.measured + self.measured / 8 + 2 {
            self = self.fitted(table, growth + SPARE_BITS);
        }
        Self {
            coefficients: self.coefficients + spread,
            bits: self.bits + growth,
            ..self
        }
    }

    /// As `after`, without a look at the table, so it may have more words than it needs.
    pub fn at_most_after(self, growth: f64, spread: usize) -> Self {
        let bits = self.bits + growth;
        let limbs = self.limbs.max(((bits + SPARE_BITS) / 64.0).ceil() as usize);
        Self {
            coefficients: self.coefficients + spread,
            bits,
            limbs,
            ..self
        }
    }

    /// Drops the coefficients at both ends that no state uses, and makes room for more bits.
    fn fitted(self, table: &mut StateTable, more_bits: f64) -> Self {
        let mut used = vec![0; self.words()];
        for (_, weight) in table.iter() {
            used.iter_mut().zip(weight).for_each(|(used, limb)| *used |= limb);
        }
        let sizes: Vec<usize> = used.chunks(self.limbs).map(limbs::bits).collect();
        let first = sizes.iter().position(|&bits| bits > 0).unwrap_or(0);
        let last = sizes.iter().rposition(|&bits| bits > 0).unwrap_or(0);
        let coefficients = last + 1 - first;

        let largest = sizes.iter().copied().max().unwrap_or(0);
        let bits = self
            .bits
            .min(largest as f64 + libm::log2((table.len() * coefficients) as f64));
        let limbs = self.limbs.max(((bits + more_bits) / 64.0).ceil() as usize);
        if (limbs, coefficients) != (self.limbs, self.coefficients) {
            table.convert(coefficients * limbs, |old, new| {
                for (old, new) in
                    old.chunks(self.limbs).skip(first).zip(new.chunks_mut(limbs))
                {
                    new[..old.len()].copy_from_slice(old);
                }
            });
        }
        Self {
            lowest: self.lowest + first,
            coefficients,
            limbs,
            bits,
            measured: coefficients,
        }
    }

    /// Adds a weight to the totals, which have a count for each gain from 0.
    pub fn add_to(self, totals: &mut Vec<BigUint>, weight: &[u64]) {
        totals.resize(
            totals.len().max(self.lowest + self.coefficients),
            BigUint::ZERO,
        );
        for (total, count) in
            totals[self.lowest..].iter_mut().zip(weight.chunks(self.limbs))
        {
            *total += limbs::to_count(count);
        }
    }
}
