//! What a `stepwise` sweep needs to know of a problem.

/// Roughly nanoseconds to put a state in a table, besides its words.
pub const WORK_TO_STORE: u64 = 20;

pub trait Steps: Sync {
    /// The kind of step, in words for `--explain`.
    const GRAIN: &'static str;

    fn count(&self) -> usize;

    /// The words in a state. The first state is all zeros.
    fn width(&self) -> usize;

    /// The most successors that a state has.
    fn most_successors(&self, step: usize) -> u32;

    /// Roughly nanoseconds for a state, and again for each successor.
    fn cost(&self, step: usize) -> u64;

    /// The most that a successor gains.
    fn spread(&self, _step: usize) -> usize {
        0
    }

    /// Whether two steps do the same to every state.
    fn are_same(&self, _a: usize, _b: usize) -> bool {
        false
    }

    /// The quantity of a solution whose gains add up to `gain`.
    fn quantity(&self, _gain: usize) -> i128 {
        0
    }

    /// Writes each successor to `next`, and visits it with its gain.
    fn each_successor(
        &self,
        step: usize,
        state: &[u64],
        next: &mut [u64],
        visit: impl FnMut(&[u64], usize),
    );
}
