//! The seeded generator. A seed must give the same result for ever, so every draw is
//! defined here on the raw ChaCha20 stream; docs/chance.md describes it.

use num_bigint::BigUint;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The four 8-byte words of the generator's key.
#[derive(Clone, Copy, Debug)]
pub struct Seed(pub [u64; 4]);

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self([number, 0, 0, 0])
    }
}

pub struct Chance(ChaCha20Rng);

impl Chance {
    pub fn new(seed: impl Into<Seed>) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_mut(8).zip(seed.into().0) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha20Rng::from_seed(key))
    }

    /// A uniform number in `0..bound`, which must not be empty.
    pub fn below(&mut self, bound: usize) -> usize {
        self.word_below(bound as u64) as usize
    }

    /// As `below`, for a bound of any size.
    pub fn below_any(&mut self, bound: &BigUint) -> BigUint {
        if let Ok(bound) = u64::try_from(bound) {
            return self.word_below(bound).into();
        }
        let words = bound.bits().div_ceil(64);
        loop {
            let bytes: Vec<u8> =
                (0..words).flat_map(|_| self.0.next_u64().to_le_bytes()).collect();
            let number = BigUint::from_bytes_le(&bytes) >> (64 * words - bound.bits());
            if number < *bound {
                return number;
            }
        }
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn word_below(&mut self, bound: u64) -> u64 {
        // Rejection sampling: the words past the last whole multiple of the bound would
        // favour the low results.
        loop {
            let word = self.0.next_u64();
            let remainder = word % bound;
            let next_multiple = (word - remainder).checked_add(bound);
            if next_multiple.is_some() {
                return remainder;
            }
        }
    }

    /// A random index, with a probability in proportion to its weight. The weights must
    /// add up to between 1 and `u64::MAX`.
    pub fn weighted(&mut self, weights: &[u64]) -> usize {
        let target = self.word_below(weights.iter().sum());
        let mut running_total = 0;
        let exceeds = |weight: &u64| {
            running_total += weight;
            running_total > target
        };
        weights.iter().position(exceeds).unwrap_or(0)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        self.shuffle(&mut order);
        order
    }
}

/// Value noise: each point with whole coordinates has a fraction of its own, and the
/// noise runs smoothly from one to the next. The coordinates must fit an `i32`.
pub fn noise(point: [f64; 3], seed: Seed) -> f64 {
    let mut chance = Chance::new(seed);
    let corner = point.map(|coordinate| coordinate.floor() as i32);
    // Perlin's quintic has no slope and no curvature at 0 and 1, so no creases show.
    let weights = point.map(|coordinate| {
        let share = coordinate - coordinate.floor();
        share * share * share * (share * (share * 6.0 - 15.0) + 10.0)
    });
    let mut height = |steps: [i32; 3]| {
        let [x, y, z] = [0, 1, 2]
            .map(|axis| u64::from(corner[axis].wrapping_add(steps[axis]) as u32));
        chance.0.set_stream(y << 32 | x);
        chance.0.set_word_pos(16 * u128::from(z));
        chance.fraction()
    };
    let between =
        |axis: usize, at: &mut dyn FnMut(i32) -> f64| match (at(0), weights[axis]) {
            (low, 0.0) => low,
            (low, weight) => low + weight * (at(1) - low),
        };
    let mixed = between(2, &mut |z| {
        between(1, &mut |y| between(0, &mut |x| height([x, y, z])))
    });
    mixed.clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_is_the_zero_key_stream_of_rfc_8439() {
        let first = u64::from_le_bytes([0x76, 0xb8, 0xe0, 0xad, 0xa0, 0xf1, 0x3d, 0x90]);
        assert_eq!(Chance::new(0).below(1_000_003) as u64, first % 1_000_003);
    }

    #[test]
    fn words_from_the_last_multiple_of_the_bound_on_are_passed_over() {
        // The first three reject many words, and the last two divide `u64::MAX`.
        for bound in [1 << 63, (1 << 63) + 1, 3 << 61, u64::MAX / 3, u64::MAX] {
            let last_multiple = u64::MAX - u64::MAX % bound;
            let [mut raw, mut chance] = [Chance::new(1), Chance::new(1)];
            let words = std::iter::repeat_with(|| raw.0.next_u64());
            for word in words.filter(|&word| word < last_multiple).take(100) {
                assert_eq!(chance.word_below(bound), word % bound);
            }
        }
    }

    #[test]
    fn shuffles_are_even() {
        let mut seen = std::collections::HashMap::new();
        for seed in 0..6000 {
            *seen.entry(Chance::new(seed).permutation(3)).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), 6);
        assert!(
            seen.values().all(|times| (880..1120).contains(times)),
            "{seen:?}"
        );
    }
}
