//! A rectangle of black and white squares, one bit to a square. Some may be doubtful:
//! of a colour that is not known.

use crate::base::bits::Bits;
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::motion::{Motion, wrapped};
use crate::base::words::position;

pub const SETTLE_DOUBT: &str = "settle it with `paint`; or, of a scan, take `.guessed`, which has \
    the likelier colour for each square";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    height: usize,
    width: usize,
    /// Each row starts a new word, and the bits past its end are 0.
    words: Vec<u64>,
    /// Black at each doubtful square, if there is one. In `words` those are not black.
    doubtful: Option<Box<Self>>,
}

impl Picture {
    /// Asks `is_black` about each row and column, in reading order.
    pub fn from_fn(
        [height, width]: [usize; 2],
        mut is_black: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut words = Vec::with_capacity(height * width.div_ceil(64));
        for row in 0..height {
            for start in (0..width).step_by(64) {
                let mut word = 0;
                for bit in 0..(width - start).min(64) {
                    word |= u64::from(is_black(row, start + bit)) << bit;
                }
                words.push(word);
            }
        }
        Self { height, width, words, doubtful: None }
    }

    /// The picture with the squares made doubtful that are black in `mask`, and no others.
    pub fn with_doubt(&self, mask: &Self) -> Self {
        let doubtful = (mask.black_count() > 0).then(|| mask.clone().into());
        Self { doubtful, ..self.without(mask) }
    }

    /// A picture that is black at each doubtful square. `None` if there is none.
    pub fn doubtful(&self) -> Option<&Self> {
        self.doubtful.as_deref()
    }

    /// Whether a square is black. `None` if it is doubtful.
    #[inline]
    pub fn colour(&self, row: usize, column: usize) -> Option<bool> {
        let is_doubtful = self.doubtful().is_some_and(|mask| mask.is_black(row, column));
        (!is_doubtful).then(|| self.is_black(row, column))
    }

    /// Fails if a square is doubtful. `purpose` is what needs them all, such as "an element".
    pub fn require_certain(&self, purpose: &str) -> Result<()> {
        let Some(square) = self.doubtful().and_then(|mask| mask.black_squares().next())
        else {
            return Ok(());
        };
        bail!(BadValue, "square {} is doubtful, and {purpose} needs the colour of each", position(&square);
            hint: "{SETTLE_DOUBT}")
    }

    /// All black, or all white.
    pub(super) fn filled([height, width]: [usize; 2], black: bool) -> Self {
        Self::from_fn([1, width], |_, _| black).repeated([height, 1])
    }

    /// The picture repeated `down` times and `across` times.
    pub(super) fn repeated(&self, [down, across]: [usize; 2]) -> Self {
        let mut band =
            Self::from_fn([self.height, self.width * across], |row, column| {
                self.is_black(row, column % self.width)
            });
        band.height *= down;
        band.words = band.words.repeat(down);
        band
    }

    /// The height and the width.
    pub fn size(&self) -> [usize; 2] {
        [self.height, self.width]
    }

    /// The size as a message gives it.
    pub fn size_in_words(&self) -> String {
        format!("{} × {} squares", self.height, self.width)
    }

    #[inline]
    fn words_per_row(&self) -> usize {
        self.width.div_ceil(64)
    }

    pub(super) fn row_words(&self, row: usize) -> &[u64] {
        let length = self.words_per_row();
        &self.words[row * length..][..length]
    }

    #[inline]
    pub fn is_black(&self, row: usize, column: usize) -> bool {
        self.words[row * self.words_per_row() + column / 64] >> (column % 64) & 1 == 1
    }

    pub fn paint(&mut self, [row, column]: [usize; 2], black: bool) {
        let index = row * self.words_per_row() + column / 64;
        let bit = column % 64;
        self.words[index] &= !(1 << bit);
        self.words[index] |= u64::from(black) << bit;
        if let Some(mask) =
            self.doubtful.as_mut().filter(|mask| mask.is_black(row, column))
        {
            mask.paint([row, column], false);
            self.doubtful.take_if(|mask| mask.words.iter().all(|&word| word == 0));
        }
    }

    /// The square that a user means by a row and a column, which count from 1.
    pub fn square(&self, row: i128, column: i128) -> Result<[usize; 2]> {
        let Self { height, width, .. } = *self;
        if (1..=height as i128).contains(&row) && (1..=width as i128).contains(&column) {
            return Ok([row as usize - 1, column as usize - 1]);
        }

        bail!(OutOfRange, "square [{row}, {column}] is outside the picture";
            hint: "rows run from 1 to {height}, and columns from 1 to {width}")
    }

    pub fn inverted(&self) -> Self {
        let inverted = self.xor(&Self::filled(self.size(), true));
        self.doubtful().iter().fold(inverted, |it, mask| it.with_doubt(mask))
    }

    pub fn moved(&self, motion: Motion) -> Self {
        let doubtful = self.doubtful().map(|mask| mask.moved(motion).into());
        Self { doubtful, ..self.black_squares_moved(motion) }
    }

    fn black_squares_moved(&self, motion: Motion) -> Self {
        match motion {
            Motion::Turn(turn) => Self::from_fn(turn.size(self.size()), |row, column| {
                let [row, column] = turn.source([row, column], self.size());
                self.is_black(row, column)
            }),
            Motion::Shift { down, right } => {
                let down = wrapped(down, self.height);
                let right = wrapped(right, self.width);
                Self::from_fn(self.size(), |row, column| {
                    let row = before_shift(row, down, self.height);
                    let column = before_shift(column, right, self.width);
                    self.is_black(row, column)
                })
            }
        }
    }

    /// A picture that is black wherever the two differ, and neither is doubtful.
    pub fn differences(&self, other: &Self) -> Result<Self> {
        if self.size() != other.size() {
            return Err(self.size_mismatch(other));
        }
        let masks = [self, other].into_iter().filter_map(Self::doubtful);
        Ok(masks.fold(self.xor(other), |rest, mask| rest.without(mask)))
    }

    /// This picture, made white wherever `other` is black. The sizes must be equal.
    pub fn without(&self, other: &Self) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(a, b)| a & !b).collect();
        Self { words, doubtful: None, ..*self }
    }

    pub(super) fn size_mismatch(&self, other: &Self) -> Fault {
        fault!(BadValue, "one picture has {}, and the other {}", self.size_in_words(),
            other.size_in_words();
            hint: "compare pictures of the same size; check the number of copies")
    }

    /// The other picture must have the same size.
    fn xor(&self, other: &Self) -> Self {
        let words = self.words.iter().zip(&other.words).map(|(a, b)| a ^ b).collect();
        Self { words, doubtful: None, ..*self }
    }

    pub fn black_count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The row and the column of each black square, in reading order.
    pub fn black_squares(&self) -> impl Iterator<Item = [usize; 2]> {
        let length = self.words_per_row();
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let bits = Bits([word]).iter();
            bits.map(move |bit| [index / length, index % length * 64 + bit])
        })
    }
}

/// Where a row or a column was before a circular shift, found without a division.
#[inline]
fn before_shift(at: usize, by: usize, length: usize) -> usize {
    if at >= by { at - by } else { at + length - by }
}
