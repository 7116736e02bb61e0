//! The five choice principles, and the patterns that they fix or draw.

use std::cmp::Reverse;

use super::Pattern;
use crate::base::chance::{Chance, Seed};
use crate::base::fault::{Fault, Result, bail, fault};
use crate::base::sorting::Order;
use crate::base::words::{clipped, closest, counted, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Principle {
    /// Every row lists the elements in order.
    Vertidub,
    /// Each row is the one above it, shifted one place to the right.
    Sercydub,
    /// When drawn, each row is a new permutation of the elements.
    Serbidub,
    /// When drawn, a shuffle in which each element has a fixed share of the places.
    Ratiodub,
    /// When drawn, each place is drawn alone.
    Aleadub,
}

/// The canonical spellings, in the order of the enum, and then the archive's misprints.
const SPELLINGS: [(&str, Principle); 8] = [
    ("VERTIDUB", Principle::Vertidub),
    ("SERCYDUB", Principle::Sercydub),
    ("SERBIDUB", Principle::Serbidub),
    ("RATIODUB", Principle::Ratiodub),
    ("ALEADUB", Principle::Aleadub),
    ("SERBIDUD", Principle::Serbidub),
    ("RATIOSUB", Principle::Ratiodub),
    ("ALEDUB", Principle::Aleadub),
];

/// How many of `SPELLINGS` are canonical.
const CANONICAL: usize = 5;

/// Keeps the products in `apportion` far from overflow.
const LARGEST_WEIGHT: i128 = 1_000_000_000;

impl Principle {
    pub fn name(self) -> &'static str {
        SPELLINGS[self as usize].0
    }

    /// The principle that a word names, in any case and in any known spelling.
    pub fn spelt(word: &str) -> Option<Self> {
        SPELLINGS
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word))
            .map(|&(_, principle)| principle)
    }

    /// The canonical name that a word is, or is a slip for.
    pub fn resembled_by(word: &str) -> Option<&'static str> {
        closest(word, SPELLINGS.map(|(name, _)| name))
            .and_then(Self::spelt)
            .map(Self::name)
    }

    pub fn unknown(word: &str) -> Fault {
        let names = SPELLINGS[..CANONICAL].iter().map(|&(name, _)| name);
        let hint = match Self::resembled_by(word) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!("use {}", listed(names, "or")),
        };
        fault!(BadText, "`{}` is not a choice principle", clipped(word);
            hint: "{hint}")
    }

    /// Whether the size alone decides the pattern.
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Vertidub | Self::Sercydub)
    }

    pub(super) fn takes_weights(self) -> bool {
        matches!(self, Self::Ratiodub | Self::Aleadub)
    }

    /// The pattern of a `size` for `count` elements, if the principle fixes it.
    pub fn fixed_pattern(self, count: usize, size: [usize; 2]) -> Option<Pattern> {
        let shift_per_row = match self {
            Self::Vertidub => 0,
            Self::Sercydub => 1,
            Self::Serbidub | Self::Ratiodub | Self::Aleadub => return None,
        };
        Some(Pattern::from_fn(size, |row, column| {
            (column + count - shift_per_row * row % count) % count
        }))
    }

    /// A new pattern for a principle that fixes none. docs/chance.md defines the draws.
    pub(super) fn draw(
        self,
        count: usize,
        size: [usize; 2],
        seed: Seed,
        weights: Option<&[i128]>,
    ) -> Result<Pattern> {
        if let Some(weights) = weights {
            check_weights(weights, count).map_err(|fault| fault.in_field("weights"))?;
        }

        let mut chance = Chance::new(seed);
        let [rows, columns] = size;
        let places = rows * columns;
        let mut entries = Vec::with_capacity(places);
        match (self, weights) {
            (Self::Serbidub, _) => {
                for row in 1..=rows {
                    while entries.len() < row * columns {
                        let permutation = chance.permutation(count);
                        entries.extend(permutation.into_iter().map(|index| index as u16));
                    }
                    entries.truncate(row * columns);
                }
            }
            (Self::Ratiodub, _) => {
                let equal = vec![1; count];
                let shares = apportion(weights.unwrap_or(&equal), places);
                for (index, share) in (0..).zip(shares) {
                    entries.extend(std::iter::repeat_n(index, share));
                }
                chance.shuffle(&mut entries);
            }
            (_, Some(weights)) => {
                let weights: Vec<u64> =
                    weights.iter().map(|&weight| weight as u64).collect();
                entries.resize_with(places, || chance.weighted(&weights) as u16);
            }
            (_, None) => entries.resize_with(places, || chance.below(count) as u16),
        }
        Ok(Pattern { size, entries })
    }
}

fn check_weights(weights: &[i128], count: usize) -> Result<()> {
    if weights.len() != count {
        let found = counted(weights.len(), "weight");
        let elements = counted(count, "element");
        bail!(BadValue, "there are {found} for {elements}";
            hint: "give one weight for each element");
    }
    for (item, weight) in weights.iter().enumerate() {
        if !(0..=LARGEST_WEIGHT).contains(weight) {
            bail!(BadValue, "{weight} cannot be a weight";
                hint: "use a number from 0 to {LARGEST_WEIGHT}"; in_item(item));
        }
    }
    if weights.iter().all(|&weight| weight == 0) {
        bail!(BadValue, "every weight is 0";
            hint: "give at least one element a weight above 0");
    }
    Ok(())
}

/// Apportions places by the largest remainder method. The earlier element wins a tie.
fn apportion(weights: &[i128], places: usize) -> Vec<usize> {
    let total: i128 = weights.iter().sum();
    let mut counts: Vec<usize> = weights
        .iter()
        .map(|weight| (weight * places as i128 / total) as usize)
        .collect();
    let spare = places - counts.iter().sum::<usize>();

    let mut by_remainder: Vec<usize> = (0..weights.len()).collect();
    by_remainder.order_by_key(|&index| Reverse(weights[index] * places as i128 % total));
    for &index in &by_remainder[..spare] {
        counts[index] += 1;
    }
    counts
}
