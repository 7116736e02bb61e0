//! The changes to the domains, newest last, so that a search can take them back.
//!
//! Only the words that changed are kept. One choice often takes a single value from
//! thousands of wide domains, and whole copies of those would fill gigabytes. Each entry
//! stands for at least one lost value, so cells times values bounds their number.

use crate::base::bits::Bits;

/// One word of a domain before a change. It is packed, as padding would add a third.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Change {
    /// The word's index among the words of all the domains.
    place: u32,
    before: u64,
}

#[derive(Clone, Default)]
pub struct Trail<const W: usize> {
    changes: Vec<Change>,
}

impl<const W: usize> Trail<W> {
    /// The present state, for `undo` to return to.
    pub fn mark(&self) -> usize {
        self.changes.len()
    }

    /// Makes the present state the first, whose mark is 0.
    pub fn clear(&mut self) {
        self.changes.clear();
    }

    /// Notes that a cell's domain goes from `old` to `new`, which differs from it.
    #[inline]
    pub fn record(&mut self, cell: usize, old: &Bits<W>, new: &Bits<W>) {
        debug_assert!(
            new != old && new.without(*old).is_empty(),
            "domains only shrink"
        );
        for (word, &before) in old.0.iter().enumerate() {
            if W == 1 || before != new.0[word] {
                self.changes.push(Change { place: (cell * W + word) as u32, before });
            }
        }
    }

    #[inline]
    pub fn undo(&mut self, mark: usize, domains: &mut [Bits<W>]) {
        for Change { place, before } in self.changes.drain(mark..).rev() {
            let place = place as usize;
            domains[place / W].0[place % W] = before;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_that_changed_are_kept_and_they_restore_the_domain() {
        let full = Bits::<64>::below(4096);
        let fewer = full.without(Bits::single(700));
        let single = Bits::single(70);

        let mut trail = Trail::default();
        trail.record(1, &full, &fewer);
        assert_eq!(trail.mark(), 1);
        trail.record(1, &fewer, &single);

        let mut domains = [full, single];
        trail.undo(1, &mut domains);
        assert_eq!(domains, [full, fewer]);
        trail.undo(0, &mut domains);
        assert_eq!(domains, [full, full]);
    }
}
