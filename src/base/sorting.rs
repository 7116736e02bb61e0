//! A stable sort that is compiled only once, for use outside inner loops.
//!
//! Each call of `sort_by` is compiled to a sort of its own. Those of this crate made a
//! tenth of its code, and of its build time.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        swaps.into_iter().for_each(|[a, b]| self.swap(a, b));
    }
}

/// The swaps that sort a list. They go round each cycle of the permutation.
fn swaps(
    length: usize,
    compare: &mut dyn FnMut(usize, usize) -> Ordering,
) -> Vec<[usize; 2]> {
    let mut source: Vec<usize> = (0..length).collect();
    source.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for first in 0..length {
        let mut place = first;
        while source[place] != first && source[place] != place {
            swaps.push([place, source[place]]);
            place = std::mem::replace(&mut source[place], place);
        }
        source[place] = place;
    }
    swaps
}
