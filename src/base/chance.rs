//! The seeded generator. A seed must give the same result for ever, so every draw is
//! defined here on the raw ChaCha20 stream; docs/chance.md describes it.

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

    fn word_below(&mut self, bound: u64) -> u64 {
        // Rejection sampling: the words past the last whole multiple of the bound would
        // favour the low results.
        let fair = u64::MAX - u64::MAX % bound;
        loop {
            let word = self.0.next_u64();
            if word < fair {
                return word % bound;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_is_the_zero_key_stream_of_rfc_8439() {
        let first = u64::from_le_bytes([0x76, 0xb8, 0xe0, 0xad, 0xa0, 0xf1, 0x3d, 0x90]);
        assert_eq!(Chance::new(0).below(1_000_003) as u64, first % 1_000_003);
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
