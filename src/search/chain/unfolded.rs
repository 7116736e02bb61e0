//! A chain with all the states that it can reach, which makes it a decision diagram of the
//! whole problem. Going back through it gives each state its number of completions, or its
//! best one. A walk forwards can then pick out one solution.

use std::sync::Arc;

use num_bigint::BigUint;

use super::Chain;
use crate::base::bits::Bits;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::search::limbs;
use crate::search::state_table::StateTable;

pub struct Unfolded {
    chain: Arc<Chain>,
    /// The states before each step, and after the last.
    layers: Vec<StateTable>,
}

impl Unfolded {
    /// `None` if the states would take more bytes than `room`.
    pub fn new(
        chain: Arc<Chain>,
        room: usize,
        control: &Control,
    ) -> Result<Option<Self>> {
        let mut next = vec![0; chain.width];
        let mut layers = vec![StateTable::new(chain.width, 0)];
        layers[0].insert(&next, &[]);
        let mut bytes = 0;
        for (index, step) in chain.steps.iter().enumerate() {
            control.check()?;
            let mut layer = StateTable::new(chain.width, 0);
            for (state, _) in layers[index].iter() {
                for value in Bits([step.options(state)]).iter() {
                    if step.apply(state, value, &mut next) {
                        layer.insert(&next, &[]);
                    }
                }
                if bytes + layer.bytes() > room {
                    return Ok(None);
                }
            }
            bytes += layer.bytes();
            layers.push(layer);
        }
        Ok(Some(Self { chain, layers }))
    }

    /// Visits each value that a state allows, with the place of the state that it leads to.
    fn each_edge(
        &self,
        step: usize,
        place: usize,
        next: &mut [u64],
        mut visit: impl FnMut(usize, usize),
    ) {
        let (state, _) = self.layers[step].get(place);
        let own = &self.chain.steps[step];
        for value in Bits([own.options(state)]).iter() {
            if own.apply(state, value, next)
                && let Some(target) = self.layers[step + 1].place_of(next)
            {
                visit(value, target);
            }
        }
    }

    /// A solution whose gains, times `sign`, add up to the most.
    pub fn best(&self, sign: i64, control: &Control) -> Result<Option<Vec<u16>>> {
        let steps = self.chain.steps.len();
        let mut next = vec![0; self.chain.width];
        // For each state, the most that the rest gains, and the value that leads there.
        let mut to_come: Vec<Option<i64>> = vec![Some(0); self.layers[steps].len()];
        let mut choices = vec![Vec::new(); steps];
        for step in (0..steps).rev() {
            control.check()?;
            let gain = &self.chain.steps[step].gain;
            let mut bests = vec![None; self.layers[step].len()];
            choices[step] = vec![0_u8; bests.len()];
            for (place, best) in bests.iter_mut().enumerate() {
                let (state, _) = self.layers[step].get(place);
                self.each_edge(step, place, &mut next, |value, target| {
                    let total =
                        to_come[target].map(|rest| rest + sign * gain.of(state, value));
                    if total > *best {
                        *best = total;
                        choices[step][place] = value as u8;
                    }
                });
            }
            to_come = bests;
        }
        Ok(to_come[0].map(|_| {
            self.walk(|step, place, value, _| value == usize::from(choices[step][place]))
        }))
    }

    /// Goes from the first state to the last, by the first edge of each that is wanted.
    /// `is_wanted` gets the step, the state's place, the value and the next state's place.
    fn walk(
        &self,
        mut is_wanted: impl FnMut(usize, usize, usize, usize) -> bool,
    ) -> Vec<u16> {
        let mut next = vec![0; self.chain.width];
        let mut solution = vec![0; self.chain.cells.len()];
        let mut place = 0;
        for (step, &cell) in self.chain.cells.iter().enumerate() {
            let mut taken = None;
            self.each_edge(step, place, &mut next, |value, target| {
                if taken.is_none() && is_wanted(step, place, value, target) {
                    taken = Some((value as u16, target));
                }
            });
            (solution[cell], place) = taken.unwrap_or_default();
        }
        solution
    }

    /// Counts the completions of every state. `None` if that takes more bytes than `room`.
    pub fn ranked(self, room: usize, control: &Control) -> Result<Option<Ranked>> {
        let steps = self.chain.steps.len();
        let mut next = vec![0; self.chain.width];
        let mut bytes: usize = self.layers.iter().map(StateTable::bytes).sum();
        let mut completions =
            vec![Counts { limbs: 1, words: vec![1; self.layers[steps].len()] }];
        for step in (0..steps).rev() {
            control.check()?;
            let later = &completions[completions.len() - 1];
            let largest =
                later.words.chunks(later.limbs).map(limbs::bits).max().unwrap_or(0);
            // A state has at most 64 edges, which adds 6 bits.
            let limbs = later.limbs.max((largest + 6).div_ceil(64));
            bytes += limbs * self.layers[step].len() * size_of::<u64>();
            if bytes > room {
                return Ok(None);
            }
            let mut words = vec![0; limbs * self.layers[step].len()];
            for (place, sum) in words.chunks_mut(limbs).enumerate() {
                self.each_edge(step, place, &mut next, |_, target| {
                    limbs::add(sum, later.of(target))
                });
            }
            completions.push(Counts { limbs, words });
        }
        completions.reverse();
        Ok(Some(Ranked { unfolded: self, completions }))
    }
}

/// A count for each state of a layer.
struct Counts {
    limbs: usize,
    words: Vec<u64>,
}

impl Counts {
    fn of(&self, place: usize) -> &[u64] {
        &self.words[place * self.limbs..][..self.limbs]
    }
}

/// The solutions in ascending order of their values, step by step.
pub struct Ranked {
    unfolded: Unfolded,
    completions: Vec<Counts>,
}

impl Ranked {
    pub fn count(&self) -> BigUint {
        limbs::to_count(self.completions[0].of(0))
    }

    /// The solution at an index, which counts from 0 and must be less than the count.
    pub fn solution(&self, mut index: BigUint) -> Vec<u16> {
        self.unfolded.walk(|step, _, _, target| {
            let behind_it = limbs::to_count(self.completions[step + 1].of(target));
            let is_there = index < behind_it;
            if !is_there {
                index -= behind_it;
            }
            is_there
        })
    }
}
