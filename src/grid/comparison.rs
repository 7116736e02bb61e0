//! The six ways to compare two numbers.

use std::cmp::Ordering;

/// Which of "less", "equal" and "greater" pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Comparison(pub [bool; 3]);

impl Comparison {
    pub const EQUAL: Self = Self([false, true, false]);
    pub const UNEQUAL: Self = Self([true, false, true]);
    pub const LESS: Self = Self([true, false, false]);
    pub const AT_MOST: Self = Self([true, true, false]);
    pub const AT_LEAST: Self = Self([false, true, true]);

    pub fn accepts(self, ordering: Ordering) -> bool {
        let Self([less, equal, greater]) = self;
        match ordering {
            Ordering::Less => less,
            Ordering::Equal => equal,
            Ordering::Greater => greater,
        }
    }

    /// The same comparison, read from right to left.
    pub fn swapped(self) -> Self {
        let Self([less, equal, greater]) = self;
        Self([greater, equal, less])
    }

    /// The comparison that passes just what this one does not.
    pub fn negated(self) -> Self {
        Self(self.0.map(|passes| !passes))
    }

    pub fn in_words(self) -> &'static str {
        match self.0 {
            [true, false, false] => "less than",
            [true, true, false] => "at most",
            [false, false, true] => "greater than",
            [false, true, true] => "at least",
            [true, false, true] => "different from",
            _ => "equal to",
        }
    }
}
