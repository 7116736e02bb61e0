//! Where the stages of a sweep repeat, as they do from row to row of a lattice, the tables
//! soon hold the same states each time round. So one period is recorded, as lists of edges
//! between the places of states. Replaying those only adds weights, and needs no hashing.

use super::weights::WeightForm;
use crate::search::limbs;
use crate::search::state_table::StateTable;

/// The stages from `first` up to `end` repeat after every `length`.
#[derive(Clone, Copy)]
pub struct Period {
    pub first: usize,
    pub end: usize,
    pub length: usize,
}

impl Period {
    /// The shortest period round the middle of so many stages, if it comes three times.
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

    /// The number of whole periods from this stage on.
    pub fn left_at(self, stage: usize) -> usize {
        if stage < self.first {
            0
        } else {
            self.end.saturating_sub(stage) / self.length
        }
    }
}

/// One way from a state to the next.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub gain: u32,
}

/// The edges of one stage, and the number of states at its end.
pub struct RecordedStage {
    pub edges: Vec<Edge>,
    pub states: usize,
}

impl RecordedStage {
    /// Makes the edges lead to the places that their states have in another table. False,
    /// and nothing changes, if that table lacks one of them.
    pub fn lead_back(&mut self, reached: &StateTable, start: &StateTable) -> bool {
        let places = reached.iter().map(|(state, _)| start.place_of(state));
        let Some(places) = places.collect::<Option<Vec<usize>>>() else {
            return false;
        };
        self.edges
            .iter_mut()
            .for_each(|edge| edge.to = places[edge.to as usize] as u32);
        self.states = start.len();
        true
    }

    /// Carries the weights across. The tables have no states, only places.
    pub fn replay(&self, source: &StateTable, target: &mut StateTable, form: WeightForm) {
        target.fill_with_zeros(self.states, form.words());
        let (source, length) = source.payloads();
        let target = target.payloads_mut();
        // Weights of a few words are added without a loop.
        match (length, form.words() == length) {
            (1, true) => self.add_all(source, target, [1, 1, 0]),
            (2, true) => self.add_all(source, target, [2, 2, 0]),
            (3, true) => self.add_all(source, target, [3, 3, 0]),
            (4, true) => self.add_all(source, target, [4, 4, 0]),
            (5, true) => self.add_all(source, target, [5, 5, 0]),
            (6, true) => self.add_all(source, target, [6, 6, 0]),
            _ => self.add_all(source, target, [length, form.words(), form.limbs]),
        }
    }

    /// The lengths are those of a weight in the source, in the target, and of a coefficient.
    #[inline(always)]
    fn add_all(
        &self,
        source: &[u64],
        target: &mut [u64],
        [before, after, limbs]: [usize; 3],
    ) {
        for &Edge { from, to, gain } in &self.edges {
            let sum =
                &mut target[to as usize * after + gain as usize * limbs..][..before];
            limbs::add(sum, &source[from as usize * before..][..before]);
        }
    }
}
