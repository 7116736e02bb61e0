//! Finds where the stages of a sweep repeat, as they do from row to row of a lattice. The
//! tables then soon hold the same states each time round, so a `recording` of one period
//! serves for all.

/// The stages from `first` up to `end` repeat after every `length`.
#[derive(Clone, Copy)]
pub struct Period {
    pub first: usize,
    pub end: usize,
    pub length: usize,
}

impl Period {
    /// The shortest period round the middle stage, if it comes three times.
    pub fn find(stages: usize, are_same: impl Fn(usize, usize) -> bool) -> Option<Self> {
        (1..=stages / 3).find_map(|length| {
            let repeats = |stage: &usize| are_same(*stage, stage + length);
            let middle = (stages - length) / 2;
            let first = middle - (0..middle).rev().take_while(repeats).count();
            let end =
                middle + (middle..stages - length).take_while(repeats).count() + length;
            (end - first >= 3 * length).then_some(Self { first, end, length })
        })
    }

    /// Whether a whole period starts at this stage, and the one before it brought no more
    /// states. `states_after` gives their number at the end of an earlier stage.
    pub fn has_settled_at(
        self,
        stage: usize,
        states_after: impl Fn(usize) -> f64,
    ) -> bool {
        self.left_at(stage) > 0
            && stage >= self.first + 2 * self.length
            && (stage - self.first).is_multiple_of(self.length)
            && states_after(stage - 1) <= states_after(stage - 1 - self.length)
    }

    /// The number of whole periods from this stage on.
    pub fn left_at(self, stage: usize) -> usize {
        if stage < self.first {
            0
        } else {
            self.end.saturating_sub(stage) / self.length
        }
    }
}
