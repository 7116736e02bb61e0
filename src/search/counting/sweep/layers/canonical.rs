//! Maps each state to a canonical form under its symmetries, so that equal forms merge.
//!
//! Each level of the stabiliser chain takes the item with the least colour, and then the
//! values are sorted by the masks that hold them. The colours are hashes, and ties are
//! broken arbitrarily, so a few equivalent states may stay apart. That costs only time:
//! whatever is chosen, the result is the state's image under a symmetry.

use super::frontier::{Frontier, Word};
use super::group::{ChainLevel, SymmetryGroup};
use crate::base::bits::Bits;
use crate::search::hash::mix;

/// A tie that lasts through this many rounds of refinement is nearly always a symmetry.
const ROUNDS_FOR_A_TIE: usize = 2;

/// Reuses its buffers from one state to the next.
#[derive(Default)]
pub struct Canoniser {
    /// The state before any item is moved.
    words: Vec<Word>,
    /// The number of words, at the start of a state, that are masks whose values may be
    /// relabelled.
    loose_masks: usize,
    /// For each place, the item that stands there now.
    order: Vec<u8>,
    former_order: Vec<u8>,
    colours: Vec<u64>,
    former_colours: Vec<u64>,
    /// For each pair of items in turn, an odd colour. Empty until there is a tie.
    pairs: Vec<u64>,
    /// The items that levels of the chain have chosen since the last refinement.
    winners: Vec<usize>,
    /// The work done so far.
    pub work: u64,
}

impl Canoniser {
    pub fn canonise(
        &mut self,
        state: &mut [Word],
        frontier: &Frontier,
        group: &SymmetryGroup,
        value_count: usize,
    ) {
        self.loose_masks = if frontier.is_value_symmetric {
            frontier.masks.len()
        } else {
            0
        };
        if !group.chain.is_empty() {
            self.sort_items(state, group);
        }
        if self.loose_masks > 0 {
            self.work += 6 * (self.loose_masks + value_count) as u64;
            sort_values(&mut state[..self.loose_masks], value_count);
        }
    }

    fn sort_items(&mut self, state: &mut [Word], group: &SymmetryGroup) {
        self.begin(state, group);
        for level in &group.chain {
            let (mut best, mut is_tied) = self.least(level, group);
            for _ in 0..ROUNDS_FOR_A_TIE {
                if is_tied {
                    self.refine(group);
                    (best, is_tied) = self.least(level, group);
                }
            }

            if best > 0 {
                std::mem::swap(&mut self.order, &mut self.former_order);
                for (item, &place) in self.order.iter_mut().zip(&level.moves[best]) {
                    *item = self.former_order[usize::from(place)];
                }
            }
            self.winners.push(self.order[level.item].into());
            self.work += (10 + state.len() + 2 * level.moves.len()) as u64;
        }

        for (word, &item) in state.iter_mut().zip(&self.order) {
            *word = self.words[usize::from(item)];
        }
    }

    fn begin(&mut self, state: &[Word], group: &SymmetryGroup) {
        state.clone_into(&mut self.words);
        self.order.clear();
        self.order.extend(0..state.len() as u8);
        self.former_order.resize(state.len(), 0);
        self.pairs.clear();
        self.winners.clear();

        self.colours.clear();
        for (item, &word) in state.iter().enumerate() {
            let is_loose = item < self.loose_masks;
            let own = if is_loose {
                word.count_ones().into()
            } else {
                word
            };
            self.colours.push(mix(own ^ group.relations[item][item]));
        }
        self.work += 4 * state.len() as u64;
    }

    /// The index of the move that brings the least colour to the level's item, and
    /// whether it is tied. A tie with a twin that holds the same word does not count.
    fn least(&self, level: &ChainLevel, group: &SymmetryGroup) -> (usize, bool) {
        let brought = |index: usize| {
            usize::from(self.order[usize::from(level.moves[index][level.item])])
        };
        let mut best = 0;
        let mut winner = brought(0);
        let mut is_tied = false;
        for index in 1..level.moves.len() {
            let rival = brought(index);
            if self.colours[rival] < self.colours[winner] {
                best = index;
                winner = rival;
                is_tied = false;
            } else if self.colours[rival] == self.colours[winner] {
                is_tied |= self.words[rival] != self.words[winner]
                    || group.first_twin[rival] != group.first_twin[winner];
            }
        }
        (best, is_tied)
    }

    /// One round of colour refinement: mixes each item's colour with those of the other
    /// items, weighted by their relations, and with those of its values.
    fn refine(&mut self, group: &SymmetryGroup) {
        let items = self.words.len();
        if self.pairs.is_empty() {
            self.colour_pairs(group);
        }
        for (turn, winner) in (1..).zip(self.winners.drain(..)) {
            self.colours[winner] = mix(self.colours[winner] ^ turn);
        }

        let masks = &self.words[..self.loose_masks];
        let mut of_values = [0_u64; Word::BITS as usize];
        let mut held = 0;
        for (&mask, &colour) in masks.iter().zip(&self.colours) {
            held |= mask;
            for value in Bits([mask]).iter() {
                of_values[value] = of_values[value].wrapping_add(colour);
            }
        }
        for value in Bits([held]).iter() {
            of_values[value] = mix(of_values[value]);
        }

        self.former_colours.clone_from(&self.colours);
        for (item, pairs) in self.pairs.chunks_exact(items).enumerate() {
            let by_items = pairs.iter().zip(&self.former_colours);
            let by_items = by_items.map(|(pair, colour)| pair.wrapping_mul(*colour));
            let mask = masks.get(item).copied().unwrap_or(0);
            let by_values = Bits([mask]).iter().map(|value| of_values[value]);
            self.colours[item] =
                mix(by_items.chain(by_values).fold(0, u64::wrapping_add));
        }
        self.work += (items * (items + 4) + 12 * masks.len()) as u64;
    }

    /// Fills `pairs` from the relations, and from how many values two masks share.
    fn colour_pairs(&mut self, group: &SymmetryGroup) {
        let items = self.words.len();
        for relations in &group.relations {
            self.pairs.extend(relations);
        }
        for a in 0..self.loose_masks {
            for b in 0..a {
                let shared = (self.words[a] & self.words[b]).count_ones();
                let colour = mix(shared.into()) << 1;
                self.pairs[a * items + b] ^= colour;
                self.pairs[b * items + a] ^= colour;
            }
        }
        self.work += 2 * (items * items) as u64;
    }
}

/// Relabels the values in the order of a hash of the masks that hold them.
fn sort_values(masks: &mut [Word], value_count: usize) {
    const VALUES: usize = Word::BITS as usize;

    // The low bits of a key hold its value.
    let mut keys: [u64; VALUES] = std::array::from_fn(|value| value as u64);
    for (item, &mask) in (0..).zip(&*masks) {
        let share = mix(item) << VALUES.ilog2();
        for value in Bits([mask]).iter() {
            keys[value] = keys[value].wrapping_add(share);
        }
    }
    keys[..value_count].sort_unstable();

    let mut labels = [0_u8; VALUES];
    for (label, key) in (0..).zip(&keys[..value_count]) {
        labels[(key % VALUES as u64) as usize] = label;
    }
    for mask in masks {
        *mask = Bits([*mask]).iter().fold(0, |new, value| new | 1 << labels[value]);
    }
}
