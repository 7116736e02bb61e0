//! A bit set of small numbers, such as values or cells, in `W` words of 64 bits.

use std::ops::{BitAnd, BitOr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The set of the values in `0..end`.
    #[inline]
    pub fn below(end: usize) -> Self {
        Self(std::array::from_fn(|word| {
            match end.saturating_sub(64 * word) {
                bits @ 0..64 => (1 << bits) - 1,
                _ => u64::MAX,
            }
        }))
    }

    #[inline]
    pub fn single(value: usize) -> Self {
        let mut bits = Self::EMPTY;
        bits.toggle(value);
        bits
    }

    /// Adds or removes a value. The `% W` changes nothing, but spares a bounds check.
    #[inline]
    pub fn toggle(&mut self, value: usize) {
        self.0[value / 64 % W] ^= 1 << (value % 64);
    }

    #[inline]
    pub fn contains(self, value: usize) -> bool {
        self.0[value / 64 % W] >> (value % 64) & 1 == 1
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub fn is_single(self) -> bool {
        if W == 1 {
            self.0[0] != 0 && self.0[0] & (self.0[0] - 1) == 0
        } else if W <= 4 {
            self.len() == 1
        } else {
            // A wide set mostly shows a second value long before its last word.
            let mut words = self.0.iter().filter(|&&word| word != 0);
            words.next().is_some_and(|word| word.is_power_of_two())
                && words.next().is_none()
        }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The set must not be empty.
    #[inline]
    pub fn lowest(self) -> usize {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * word + self.0[word].trailing_zeros() as usize % 64
    }

    /// The set must not be empty.
    #[inline]
    pub fn highest(self) -> usize {
        let word = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        64 * word + 63 - self.0[word].leading_zeros() as usize % 64
    }

    /// Takes out the lowest value.
    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let (index, word) =
            self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let value = 64 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(value)
    }

    /// The values in ascending order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(values: I) -> Self {
        values
            .into_iter()
            .fold(Self::EMPTY, |bits, value| bits | Self::single(value))
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
