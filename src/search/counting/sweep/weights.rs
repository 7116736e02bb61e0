//! The weight of a state: how many fillings lead to it.
//!
//! A weight is a polynomial, whose coefficient k counts the fillings that have gained k. A
//! plain count has one coefficient. All coefficients in a table have equally many limbs,
//! enough that none carries into the next, so adding weights is one long addition.

use num_bigint::BigUint;

use crate::search::limbs;
use crate::search::state_table::StateTable;

/// A table is measured again before its counts could outgrow their limbs. It then gets at
/// least this many bits to spare, so that this is seldom.
const SPARE_BITS: f64 = 8.0;

/// A weight, and how much more each of its fillings has gained.
pub type Shifted<'a> = (&'a [u64], usize);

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

    /// Drops the coefficients at both ends that no state uses, and makes room for more bits.
    fn fitted(self, table: &mut StateTable, more_bits: f64) -> Self {
        let (mut form, _) = self.trimmed(table.iter().map(|(_, weight)| (weight, 0)));
        form.limbs = self.limbs.max(limbs_for(form.bits + more_bits));
        if (form.limbs, form.coefficients) != (self.limbs, self.coefficients) {
            table.convert(form.words(), |old, new| self.rewrite((old, 0), form, new));
        }
        form
    }

    /// The smallest form for sums of up to `terms` of these weights, with `spread` more
    /// coefficients. All the sums together have at most 2 to the power `growth` times as many
    /// fillings.
    pub fn for_sums<'a>(
        self,
        weights: impl ExactSizeIterator<Item = Shifted<'a>>,
        growth: f64,
        terms: f64,
        spread: usize,
    ) -> Self {
        let (form, largest) = self.trimmed(weights);
        let bits = form.bits + growth;
        // The half bit is more than any rounding of `terms`.
        let in_a_sum = largest as f64 + libm::log2(terms) + 0.5;
        Self {
            coefficients: form.coefficients + spread,
            limbs: limbs_for(in_a_sum.min(bits + 0.5)),
            bits,
            ..form
        }
    }

    /// The form without the coefficients at both ends that none of these weights uses, and
    /// the bits of the largest coefficient.
    fn trimmed<'a>(
        self,
        weights: impl ExactSizeIterator<Item = Shifted<'a>>,
    ) -> (Self, usize) {
        let count = weights.len();
        let mut used = Vec::new();
        for (weight, shift) in weights {
            let start = shift * self.limbs;
            used.resize(used.len().max(start + weight.len()), 0);
            used[start..]
                .iter_mut()
                .zip(weight)
                .for_each(|(used, limb)| *used |= limb);
        }
        let sizes: Vec<usize> = used.chunks(self.limbs).map(limbs::bits).collect();
        let first = sizes.iter().position(|&bits| bits > 0).unwrap_or(0);
        let last = sizes.iter().rposition(|&bits| bits > 0).unwrap_or(0);
        let coefficients = last + 1 - first;

        let largest = sizes.iter().copied().max().unwrap_or(0);
        let form = Self {
            lowest: self.lowest + first,
            coefficients,
            bits: self
                .bits
                .min(largest as f64 + libm::log2((count * coefficients) as f64)),
            measured: coefficients,
            ..self
        };
        (form, largest)
    }

    /// Writes a weight of this form in another. Whatever does not fit there must be 0.
    pub fn rewrite(self, (weight, shift): Shifted, form: Self, target: &mut [u64]) {
        let lowest = self.lowest + shift;
        let dropped = form.lowest.saturating_sub(lowest) * self.limbs;
        let weight = weight.get(dropped..).unwrap_or_default();
        let skipped = lowest.saturating_sub(form.lowest) * form.limbs;
        let (zeros, target) = target.split_at_mut(skipped.min(target.len()));
        zeros.fill(0);
        if self.limbs == form.limbs {
            return copy_or_zero(weight, target);
        }
        let mut coefficients = weight.chunks(self.limbs);
        for coefficient in target.chunks_mut(form.limbs) {
            copy_or_zero(coefficients.next().unwrap_or_default(), coefficient);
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

fn limbs_for(bits: f64) -> usize {
    ((bits / 64.0).ceil() as usize).max(1)
}

/// Copies as much as fits, and fills the rest with zeros.
fn copy_or_zero(source: &[u64], target: &mut [u64]) {
    let (copied, zeros) = target.split_at_mut(source.len().min(target.len()));
    copied.copy_from_slice(&source[..copied.len()]);
    zeros.fill(0);
}
