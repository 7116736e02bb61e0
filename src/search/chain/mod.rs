//! A problem as a chain of steps, one for each cell in some order. A step takes a state
//! and a value to the next state. The state is a few words, which hold all that the later
//! cells need to know of the earlier ones.
//!
//! Each constraint has a `field` of the state while its cells are being filled, by an
//! `allotment`. For most that holds a node of a decision `diagram`, laid out as an
//! `automaton`. `connected` has the labels of its `pieces` there, and a long sum has a counter
//! of its `gains`.
//!
//! Three methods use a chain. A sweep merges equal states, a search follows one at a time,
//! and `unfolded` keeps them all, to pick out one solution.

mod allotment;
mod automaton;
mod builder;
mod columns;
mod conjunction;
pub mod diagram;
mod field;
mod gains;
pub mod orders;
mod pieces;
pub mod unfolded;

use std::sync::Arc;

pub use builder::Blueprint;
use field::Field;
use gains::{Counter, Gain};
use pieces::Visit;

/// The first state is all zeros, and so is the last.
pub struct Chain {
    pub steps: Vec<Step>,
    /// The cell of each step.
    pub cells: Vec<usize>,
    /// The number of steps that the innermost axis of its order has.
    pub row_length: usize,
    /// The number of words in a state.
    pub width: usize,
    /// The quantity that is measured, less all the steps' gains.
    pub constant: i128,
}

#[derive(Default, PartialEq)]
pub struct Step {
    /// The values that the cell may hold in any state, with a bit for each.
    options: u64,
    /// For each value, the bits of the state that it flips whatever they hold.
    flips: Vec<u64>,
    moves: Vec<Move>,
    /// After the moves, the contents of the first field of each pair go to the second.
    handovers: Vec<[Field; 2]>,
    counters: Vec<Counter>,
    visits: Vec<Visit>,
    /// What the step adds to the quantity that is measured.
    pub gain: Gain,
    /// Fields whose contents may be exchanged after this step without changing any count.
    /// They all hold nodes of one automaton.
    alike: Vec<Field>,
}

/// What a cell does to the node of one automaton.
#[derive(PartialEq)]
struct Move {
    field: Field,
    /// For each node, the values that it allows.
    allowed: Arc<[u64]>,
    /// For each value and each node, the bits in which the next node differs.
    changes: Arc<[u32]>,
}

impl Step {
    /// The values that the cell may hold in this state. `apply` may still refuse some.
    #[inline(always)]
    pub fn options(&self, state: &[u64]) -> u64 {
        let mut options = self.options;
        for own in &self.moves {
            options &= own.allowed[own.field.read(state) as usize];
        }
        options
    }

    /// Writes the state that one of the `options` leads to. False if it is a dead end.
    #[inline(always)]
    pub fn apply(&self, state: &[u64], value: usize, next: &mut [u64]) -> bool {
        let flips = &self.flips[value * next.len()..][..next.len()];
        for ((word, old), flip) in next.iter_mut().zip(state).zip(flips) {
            *word = old ^ flip;
        }
        for own in &self.moves {
            let node = own.field.read(state) as usize;
            own.field
                .flip(next, own.changes[value * own.allowed.len() + node].into());
        }
        for [from, to] in &self.handovers {
            let node = from.read(next);
            from.flip(next, node);
            to.flip(next, node);
        }
        self.counters
            .iter()
            .all(|counter| counter.advance(state, value, next))
            && self.visits.iter().all(|visit| visit.make(value, next))
    }

    /// Sorts the fields that are alike, so that more states are equal. Only the last has
    /// changed since they were sorted. The state is then good only for counting.
    #[inline(always)]
    pub fn sort(&self, state: &mut [u64]) {
        for pair in self.alike.windows(2).rev() {
            let (low, high) = (pair[0].read(state), pair[1].read(state));
            if low <= high {
                break;
            }
            pair[0].flip(state, low ^ high);
            pair[1].flip(state, low ^ high);
        }
    }

    /// The most values that any state allows.
    pub fn most_options(&self) -> u32 {
        self.options.count_ones()
    }

    /// Roughly nanoseconds for `options`, and for `apply` of one value.
    #[inline]
    pub fn cost(&self) -> u64 {
        let others = self.counters.len() + self.visits.len();
        let fields = self.alike.len() + self.handovers.len();
        (3 + 2 * self.moves.len() + 12 * others + fields) as u64
    }
}
