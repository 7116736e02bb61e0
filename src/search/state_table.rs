//! A hash table of states. Each has a payload of words, such as a count of the fillings
//! that lead to it.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// The bytes of the index for each state, at most.
const BYTES_IN_THE_INDEX: usize = 12;

#[derive(Default)]
pub struct StateTable {
    /// The numbers of words in a state, and in its payload.
    width: usize,
    payload: usize,
    /// Each state and then its payload, in the order in which they came.
    words: Vec<u64>,
    len: usize,
    /// Finds a state's place by its hash.
    index: HashTable<u32>,
}

impl StateTable {
    pub fn new(width: usize, payload: usize) -> Self {
        Self { width, payload, ..Self::default() }
    }

    /// Empties the table for other states. It keeps its memory, which is slow to get.
    pub fn reset(&mut self, width: usize, payload: usize) {
        self.index.clear();
        self.index.shrink_to(4 * self.len, |_| 0);
        self.words.clear();
        (self.width, self.payload, self.len) = (width, payload, 0);
    }

    pub fn clear(&mut self) {
        self.reset(self.width, self.payload);
    }

    pub fn bytes_for_a_state(width: usize, payload: usize) -> usize {
        (width + payload) * size_of::<u64>() + BYTES_IN_THE_INDEX
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.len * Self::bytes_for_a_state(self.width, self.payload)
    }

    /// The state at a place, and its payload.
    #[inline]
    pub fn get(&self, place: usize) -> (&[u64], &[u64]) {
        let length = self.width + self.payload;
        self.words[place * length..][..length].split_at(self.width)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[u64], &[u64])> {
        (0..self.len).map(|place| self.get(place))
    }

    pub fn place_of(&self, state: &[u64]) -> Option<usize> {
        let is_it = |&place: &u32| self.get(place as usize).0 == state;
        self.index.find(hash(state), is_it).map(|&place| place as usize)
    }

    /// The payload of a state, which is added with zeros if it is new.
    #[inline]
    pub fn payload_of(&mut self, state: &[u64]) -> &mut [u64] {
        let place = self.find_or_begin(state).unwrap_or_else(|| {
            self.words.resize(self.words.len() + self.payload, 0);
            self.len - 1
        });
        self.payload_at(place)
    }

    /// Adds a state with this payload. If it is there already, gives the payload it has.
    #[inline(always)]
    pub fn insert(&mut self, state: &[u64], payload: &[u64]) -> Option<&mut [u64]> {
        let Some(place) = self.find_or_begin(state) else {
            self.words.extend_from_slice(payload);
            return None;
        };
        Some(self.payload_at(place))
    }

    #[inline(always)]
    fn payload_at(&mut self, place: usize) -> &mut [u64] {
        &mut self.words[place * (self.width + self.payload) + self.width..]
            [..self.payload]
    }

    /// The place of a state. A new one is added without its payload, and gives `None`.
    #[inline(always)]
    fn find_or_begin(&mut self, state: &[u64]) -> Option<usize> {
        debug_assert_eq!(state.len(), self.width);
        let length = self.width + self.payload;
        let words = &self.words;
        let at = |&place: &u32| &words[place as usize * length..][..state.len()];
        let is_it = |place: &u32| at(place).iter().zip(state).all(|(a, b)| a == b);
        match self.index.entry(hash(state), is_it, |place| hash(at(place))) {
            Entry::Occupied(entry) => return Some(*entry.get() as usize),
            Entry::Vacant(entry) => entry.insert(self.len as u32),
        };
        self.words.extend_from_slice(state);
        self.len += 1;
        None
    }

    /// The place of a state, which is added if it is new. The table must have no payloads.
    #[inline(always)]
    pub fn place_for(&mut self, state: &[u64]) -> usize {
        self.find_or_begin(state).unwrap_or_else(|| self.len - 1)
    }

    /// Gives every state a payload of another length, which `convert` fills from the old.
    pub fn convert(
        &mut self,
        payload: usize,
        mut convert: impl FnMut(&[u64], &mut [u64]),
    ) {
        let mut words = vec![0; self.len * (self.width + payload)];
        for ((state, old), new) in self.iter().zip(words.chunks_mut(self.width + payload))
        {
            new[..self.width].copy_from_slice(state);
            convert(old, &mut new[self.width..]);
        }
        (self.words, self.payload) = (words, payload);
    }
}

#[inline(always)]
fn hash(state: &[u64]) -> u64 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15;
    let stir = |hash: u64, &word: &u64| {
        let product = u128::from(hash ^ word) * ODD;
        product as u64 ^ (product >> 64) as u64
    };
    state.iter().fold(0x2545_f491_4f6c_dd1d, stir)
}
