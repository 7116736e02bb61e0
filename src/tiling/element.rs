//! The 16 elements: every way to blacken the four squares of a 2 x 2 block.

use crate::fault::{Fault, Result};
use crate::motion::Turn;
use crate::words::listed;

/// The archive's code for each set of black squares. From the lowest bit: top left, top right,
/// bottom left, bottom right.
const CODES: [u8; 16] = [
    0, 11, 12, 21, 14, 24, 26, 34, 13, 25, 22, 31, 23, 33, 32, 40,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element(u8);

impl Element {
    /// In the order of their codes.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<Self> = (0..16).map(Self).collect();
        all.sort_by_key(|element| element.code());
        all
    }

    pub fn from_code(code: i128) -> Result<Self> {
        let found = CODES.iter().position(|&known| i128::from(known) == code);
        found.map(|bits| Self(bits as u8)).ok_or_else(|| {
            let codes = listed(Self::all().into_iter().map(Self::code), "or");
            Fault::value(
                format!("there is no element {code}"),
                format!("use {codes}; `gridlang doc elements` shows them"),
            )
        })
    }

    pub fn from_fn(is_black: impl Fn(usize, usize) -> bool) -> Self {
        Self((0..4).map(|bit| u8::from(is_black(bit / 2, bit % 2)) << bit).sum())
    }

    pub fn code(self) -> u8 {
        CODES[usize::from(self.0)]
    }

    pub fn is_black(self, row: usize, column: usize) -> bool {
        self.0 >> (2 * row + column) & 1 == 1
    }

    pub fn inverted(self) -> Self {
        Self(self.0 ^ 0b1111)
    }

    pub fn turned(self, turn: Turn) -> Self {
        Self::from_fn(|row, column| {
            let [row, column] = turn.source([row, column], [2, 2]);
            self.is_black(row, column)
        })
    }
}
