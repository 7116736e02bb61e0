//! The archive's 16 elements: every way to blacken the squares of a 2 × 2 block.

use crate::base::fault::{Result, bail};
use crate::base::motion::Turn;
use crate::base::sorting::Order;
use crate::base::words::listed;

/// The archive's code for each element, indexed by the element's bits.
const CODES: [u8; 16] = [
    0, 11, 12, 21, 14, 24, 26, 34, 13, 25, 22, 31, 23, 33, 32, 40,
];

/// A bit for each black square. From the lowest: top left, top right, bottom left, bottom
/// right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArchiveElement(u8);

impl ArchiveElement {
    /// All 16 elements, in the order of their codes.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<Self> = (0..16).map(Self).collect();
        all.order_by_key(|element| element.code());
        all
    }

    pub fn from_code(code: i128) -> Result<Self> {
        if let Some(bits) = CODES.iter().position(|&known| i128::from(known) == code) {
            return Ok(Self(bits as u8));
        }

        let codes = listed(Self::all().into_iter().map(Self::code), "or");
        bail!(BadValue, "there is no element {code}";
            hint: "use {codes}; `gridlang doc elements` shows them")
    }

    /// `is_black` takes a row and a column, each 0 or 1.
    pub fn from_fn(is_black: impl Fn(usize, usize) -> bool) -> Self {
        let mut bits = 0;
        for bit in 0..4 {
            bits |= u8::from(is_black(bit / 2, bit % 2)) << bit;
        }
        Self(bits)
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
