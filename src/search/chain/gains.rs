//! Sums whose terms are gathered step by step: the quantity that is measured, and the
//! counters of constraints that bound such a sum.

use std::cmp::Ordering;
use std::sync::Arc;

use super::field::{Field, bits_for};
use crate::base::arithmetic::gcd;
use crate::grid::Comparison;

/// A counter has at most this many different values.
const WIDEST_COUNTER: i128 = 1 << 32;

/// What one step adds to a sum.
#[derive(Clone, Default, PartialEq)]
pub struct Gain {
    parts: Vec<Part>,
    /// The least and the most that all the parts give.
    pub least: i64,
    pub most: i64,
    /// All gains differ by multiples of this. It is 0 if they are the same.
    pub spacing: u64,
}

/// The gains of one term.
#[derive(Clone, PartialEq)]
struct Part {
    /// The field that holds the term's node.
    field: Field,
    nodes: usize,
    /// For each value and each node, the gain.
    gains: Arc<[i64]>,
}

impl Gain {
    pub fn include(&mut self, field: Field, nodes: usize, gains: &Arc<[i64]>) {
        let least = gains.iter().copied().min().unwrap_or(0);
        let most = gains.iter().copied().max().unwrap_or(0);
        if [least, most] == [0, 0] {
            return;
        }
        self.least += least;
        self.most += most;
        self.spacing =
            gains.iter().map(|gain| gain.abs_diff(least)).fold(self.spacing, gcd);
        // With one node there is nothing to read, and the field may still be another's.
        let field = if nodes == 1 { Field::default() } else { field };
        self.parts.push(Part { field, nodes, gains: gains.clone() });
    }

    #[inline]
    pub fn of(&self, state: &[u64], value: usize) -> i64 {
        let own = |part: &Part| {
            part.gains[value * part.nodes + part.field.read(state) as usize]
        };
        self.parts.iter().map(own).sum()
    }

    /// By how much the most exceeds the least.
    pub fn spread(&self) -> i64 {
        self.most - self.least
    }
}

/// One step of a sum that must end within bounds. Its field holds by how much the gains so
/// far exceed the least that they could be.
#[derive(PartialEq)]
pub struct Counter {
    field: Field,
    gain: Gain,
    /// Beyond these, the sum can no longer end within its bounds.
    viable: [i64; 2],
    /// Beyond these, it makes no difference what the field holds.
    clamp: [i64; 2],
    is_last: bool,
}

/// The bounds on what a counter's field holds after the last step.
#[derive(Clone, Copy)]
pub struct Target {
    lowest: i64,
    highest: i64,
    /// The most that the field could come to.
    spread: i64,
}

impl Target {
    /// For a sum from `least` to `most`. `None` if the sums that pass are not one range,
    /// or are too many.
    pub fn new(
        [least, most]: [i128; 2],
        comparison: Comparison,
        bound: i128,
    ) -> Option<Self> {
        let spread = most - least;
        if comparison == Comparison::UNEQUAL || spread >= WIDEST_COUNTER {
            return None;
        }
        let bound = (bound - least).clamp(-1, spread + 1) as i64;
        let gap = i64::from(!comparison.accepts(Ordering::Equal));
        let spread = spread as i64;
        Some(Self {
            lowest: if comparison.accepts(Ordering::Less) {
                0
            } else {
                bound + gap
            },
            highest: if comparison.accepts(Ordering::Greater) {
                spread
            } else {
                bound - gap
            },
            spread,
        })
    }

    pub fn bits(self) -> u32 {
        bits_for(self.highest.clamp(0, self.spread) as u64)
    }

    /// A counter for each of the gains, in their order.
    pub fn counters(
        self,
        field: Field,
        gains: Vec<Gain>,
    ) -> impl Iterator<Item = Counter> {
        let Self { lowest, highest, spread } = self;
        let last = gains.len() - 1;
        let mut to_come = spread;
        gains.into_iter().enumerate().map(move |(index, gain)| {
            to_come -= gain.spread();
            let floor = if lowest <= 0 {
                highest.min(spread) - to_come
            } else {
                0
            };
            let ceiling = if highest >= spread {
                lowest.max(0)
            } else {
                highest
            };
            Counter {
                field,
                gain,
                viable: [lowest - to_come, highest],
                clamp: [floor, ceiling],
                is_last: index == last,
            }
        })
    }
}

impl Counter {
    /// False if the sum can no longer end within its bounds.
    #[inline]
    pub fn advance(&self, state: &[u64], value: usize, next: &mut [u64]) -> bool {
        let before = self.field.read(state);
        let after = before as i64 + self.gain.of(state, value) - self.gain.least;
        if after < self.viable[0] || after > self.viable[1] {
            return false;
        }
        let kept = if self.is_last {
            0
        } else {
            after.max(self.clamp[0]).min(self.clamp[1])
        };
        self.field.flip(next, before ^ kept as u64);
        true
    }
}
