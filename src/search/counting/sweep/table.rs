//! A table of states, each with the number of fillings that lead to it.

use hashbrown::HashTable;

use super::frontier::Word;
use crate::search::hash::mix;

pub struct StateTable {
    /// The number of words in a state.
    width: usize,
    /// The states, one after another.
    words: Vec<Word>,
    weights: Vec<u128>,
    /// Finds a state's index by its hash.
    index: HashTable<u32>,
}

impl StateTable {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            words: Vec::new(),
            weights: Vec::new(),
            index: HashTable::new(),
        }
    }

    /// The most bytes that a state takes, with its weight and its share of the index.
    pub fn bytes_for_a_state(width: usize) -> usize {
        width * size_of::<Word>() + size_of::<u128>() + 12
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn bytes(&self) -> usize {
        self.len() * Self::bytes_for_a_state(self.width)
    }

    pub fn clear(&mut self) {
        self.words.clear();
        self.weights.clear();
        self.index.clear();
    }

    pub fn get(&self, place: usize) -> (&[Word], u128) {
        (
            state_at(&self.words, self.width, place),
            self.weights[place],
        )
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[Word], u128)> {
        (0..self.len()).map(|place| self.get(place))
    }

    pub fn weight_of(&self, state: &[Word]) -> Option<u128> {
        let is_it = |&place: &u32| self.get(place as usize).0 == state;
        self.index
            .find(hash(state), is_it)
            .map(|&place| self.weights[place as usize])
    }

    #[inline]
    pub fn add(&mut self, state: &[Word], weight: u128) {
        let Self { width, words, weights, index } = self;
        let at = |&place: &u32| state_at(words, *width, place as usize);
        let entry = index.entry(hash(state), |it| at(it) == state, |it| hash(at(it)));

        let place = *entry.or_insert(weights.len() as u32).get() as usize;
        match weights.get_mut(place) {
            Some(so_far) => *so_far = so_far.saturating_add(weight),
            None => {
                words.extend_from_slice(state);
                weights.push(weight);
            }
        }
    }
}

fn state_at(words: &[Word], width: usize, place: usize) -> &[Word] {
    &words[place * width..][..width]
}

/// A hash that is the same on every machine, since shards divide the states by it.
#[inline]
pub fn hash(state: &[Word]) -> u64 {
    const ODD: u64 = 0x2545_f491_4f6c_dd1d;
    let stir = |hash: u64, word: &Word| (hash.rotate_left(23) ^ word).wrapping_mul(ODD);
    mix(state.iter().fold(0, stir))
}
