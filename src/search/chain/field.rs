//! The runs of bits in a state that belong to one constraint, and how they are shared out.

/// Wider states would be too many to be of use.
const MOST_WORDS: usize = 24;

/// Some bits within one word.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Field {
    word: u32,
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline(always)]
    pub fn read(&self, state: &[u64]) -> u64 {
        state[self.word_in(state)] >> self.shift & self.mask
    }

    /// Flips these bits of the field's contents.
    #[inline(always)]
    pub fn flip(&self, state: &mut [u64], bits: u64) {
        state[self.word_in(state)] ^= bits << self.shift;
    }

    /// The test lets the compiler keep a state of one word in a register.
    #[inline(always)]
    fn word_in(&self, state: &[u64]) -> usize {
        if state.len() == 1 {
            0
        } else {
            self.word as usize
        }
    }
}

/// The bits that are in use. A field that is given back must hold zeros.
#[derive(Default)]
pub struct Layout {
    used: Vec<u64>,
}

impl Layout {
    /// The first free run of `bits` bits, up to 64. `None` if the state is full.
    pub fn take(&mut self, bits: u32) -> Option<Field> {
        if bits == 0 {
            return Some(Field::default());
        }
        let mask = u64::MAX >> (64 - bits);
        for word in 0..MOST_WORDS {
            if word == self.used.len() {
                self.used.push(0);
            }
            if let Some(shift) =
                (0..=64 - bits).find(|&it| self.used[word] & mask << it == 0)
            {
                self.used[word] |= mask << shift;
                return Some(Field { word: word as u32, shift, mask });
            }
        }
        None
    }

    /// As `take`, but the wanted field is given if it is free and of the right size.
    pub fn take_again(&mut self, wanted: Option<Field>, bits: u32) -> Option<Field> {
        let is_free = |it: &Field| self.used[it.word as usize] & it.mask << it.shift == 0;
        let Some(field) =
            wanted.filter(|it| bits > 0 && it.mask.count_ones() == bits && is_free(it))
        else {
            return self.take(bits);
        };
        self.used[field.word as usize] |= field.mask << field.shift;
        Some(field)
    }

    pub fn give_back(&mut self, field: Field) {
        if let Some(used) = self.used.get_mut(field.word as usize) {
            *used &= !(field.mask << field.shift);
        }
    }

    /// The number of words in a state.
    pub fn width(&self) -> usize {
        self.used.len().max(1)
    }
}

/// The bits that it takes to write the numbers up to this one.
pub fn bits_for(highest: u64) -> u32 {
    u64::BITS - highest.leading_zeros()
}
