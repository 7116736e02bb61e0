//! A rectangle of black and white squares, one bit to a square.

use crate::fault::{Code, Fault, Result};
use crate::motion::{Motion, wrapped};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    height: usize,
    width: usize,
    /// Each row starts a new word, and the bits past its end are 0.
    words: Vec<u64>,
}

impl Picture {
    pub fn from_fn(
        [height, width]: [usize; 2],
        mut is_black: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut words = Vec::with_capacity(height * width.div_ceil(64));
        for row in 0..height {
            for start in (0..width).step_by(64) {
                let bits = 0..(width - start).min(64);
                words.push(bits.fold(0, |word, bit| {
                    word | u64::from(is_black(row, start + bit)) << bit
                }));
            }
        }
        Self { height, width, words }
    }

    /// So many copies, one below the other.
    pub(super) fn stacked(&self, copies: usize) -> Self {
        Self {
            height: self.height * copies,
            width: self.width,
            words: self.words.repeat(copies),
        }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.height, self.width]
    }

    pub fn size_in_words(&self) -> String {
        format!("{} x {} squares", self.height, self.width)
    }

    pub(super) fn row_words(&self, row: usize) -> &[u64] {
        let length = self.width.div_ceil(64);
        &self.words[row * length..][..length]
    }

    #[inline]
    pub fn is_black(&self, row: usize, column: usize) -> bool {
        self.words[row * self.width.div_ceil(64) + column / 64] >> (column % 64) & 1 == 1
    }

    pub fn paint(&mut self, [row, column]: [usize; 2], black: bool) {
        let word = &mut self.words[row * self.width.div_ceil(64) + column / 64];
        *word = *word & !(1 << (column % 64)) | u64::from(black) << (column % 64);
    }

    /// The square that a user means by a row and a column, which count from 1.
    pub fn square(&self, row: i128, column: i128) -> Result<[usize; 2]> {
        if (1..=self.height as i128).contains(&row)
            && (1..=self.width as i128).contains(&column)
        {
            return Ok([row as usize - 1, column as usize - 1]);
        }
        Err(Fault::new(
            Code::OutOfRange,
            format!("square [{row}, {column}] is outside the picture"),
            format!(
                "rows run from 1 to {}, and columns from 1 to {}",
                self.height, self.width
            ),
        ))
    }

    pub fn inverted(&self) -> Self {
        self.unlike(&Self::from_fn([1, self.width], |_, _| true).stacked(self.height))
    }

    pub fn moved(&self, motion: Motion) -> Self {
        match motion {
            Motion::Turn(turn) => Self::from_fn(turn.size(self.size()), |row, column| {
                let [row, column] = turn.source([row, column], self.size());
                self.is_black(row, column)
            }),
            Motion::Shift { down, right } => {
                let (down, right) =
                    (wrapped(down, self.height), wrapped(right, self.width));
                let back = |at: usize, by: usize, length: usize| {
                    if at >= by { at - by } else { at + length - by }
                };
                Self::from_fn(self.size(), |row, column| {
                    self.is_black(
                        back(row, down, self.height),
                        back(column, right, self.width),
                    )
                })
            }
        }
    }

    /// A picture that is black wherever the two differ.
    pub fn differences(&self, other: &Self) -> Result<Self> {
        if self.size() != other.size() {
            return Err(self.size_mismatch(other));
        }
        Ok(self.unlike(other))
    }

    pub(super) fn size_mismatch(&self, other: &Self) -> Fault {
        let message = format!(
            "one picture has {}, and the other {}",
            self.size_in_words(),
            other.size_in_words()
        );
        Fault::value(
            message,
            "compare pictures of the same size; check the number of copies",
        )
    }

    fn unlike(&self, other: &Self) -> Self {
        Self {
            words: self.words.iter().zip(&other.words).map(|(a, b)| a ^ b).collect(),
            ..*self
        }
    }

    /// How many squares differ from `other`, of the same size, after a shift down.
    pub(super) fn unlike_when_lowered(&self, other: &Self, down: usize) -> usize {
        let (top, bottom) = other.words.split_at(down * self.width.div_ceil(64));
        let unlike = |a: &[u64], b: &[u64]| {
            a.iter()
                .zip(b)
                .map(|(a, b)| (a ^ b).count_ones() as usize)
                .sum::<usize>()
        };
        unlike(&self.words, bottom) + unlike(&self.words[bottom.len()..], top)
    }

    pub fn black_count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In reading order.
    pub fn black_squares(&self) -> impl Iterator<Item = [usize; 2]> {
        let length = self.width.div_ceil(64);
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| {
                Some(rest & rest.wrapping_sub(1))
            });
            let bits = rests
                .take_while(|&rest| rest != 0)
                .map(|rest| rest.trailing_zeros() as usize);
            bits.map(move |bit| [index / length, index % length * 64 + bit])
        })
    }
}
