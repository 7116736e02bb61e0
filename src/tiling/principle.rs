//! The five choice principles, and the patterns that they fix or draw.

use crate::chance::{Chance, Seed};
use crate::fault::{Fault, Result};
use crate::words::{clipped, closest, counted, listed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Principle {
    Vertidub,
    Sercydub,
    Serbidub,
    Ratiodub,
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

impl Principle {
    pub fn name(self) -> &'static str {
        SPELLINGS[self as usize].0
    }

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
        let names = SPELLINGS[..5].iter().map(|&(name, _)| name);
        let hint = match Self::resembled_by(word) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!("use {}", listed(names, "or")),
        };
        Fault::text(
            format!("`{}` is not a choice principle", clipped(word)),
            hint,
        )
    }

    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Vertidub | Self::Sercydub)
    }

    pub fn fixed_pattern(self, size: usize) -> Option<Vec<u16>> {
        let step = usize::from(self == Self::Sercydub);
        let index =
            |cell: usize| ((cell % size + size - step * (cell / size)) % size) as u16;
        self.is_fixed().then(|| (0..size * size).map(index).collect())
    }

    /// A new pattern for a principle that fixes none.
    pub(super) fn draw(
        self,
        size: usize,
        seed: Seed,
        weights: Option<&[i128]>,
    ) -> Result<Vec<u16>> {
        let mut chance = Chance::new(seed);
        Ok(match self {
            Self::Serbidub => (0..size)
                .flat_map(|_| chance.permutation(size))
                .map(|index| index as u16)
                .collect(),
            Self::Ratiodub => {
                let counts = apportion(weights.unwrap_or(&vec![1; size]), size)
                    .map_err(|fault| fault.in_field("weights"))?;
                let mut pattern: Vec<u16> = (0..)
                    .zip(counts)
                    .flat_map(|(index, count)| std::iter::repeat_n(index, count))
                    .collect();
                chance.shuffle(&mut pattern);
                pattern
            }
            _ => (0..size * size).map(|_| chance.below(size) as u16).collect(),
        })
    }
}

/// Shares out a pattern's places by largest remainder; the earlier element wins a tie.
fn apportion(weights: &[i128], size: usize) -> Result<Vec<usize>> {
    if weights.len() != size {
        let message = format!(
            "there are {} for {}",
            counted(weights.len(), "weight"),
            counted(size, "element")
        );
        return Err(Fault::value(message, "give one weight for each element"));
    }
    if let Some(item) = weights
        .iter()
        .position(|weight| !(0..=1_000_000_000).contains(weight))
    {
        let message = format!("{} cannot be a weight", weights[item]);
        return Err(
            Fault::value(message, "use a number from 0 to 1000000000").in_item(item)
        );
    }
    let (total, places) = (weights.iter().sum::<i128>(), size * size);
    if total == 0 {
        return Err(Fault::value(
            "every weight is 0",
            "give at least one element a weight above 0",
        ));
    }
    let mut counts: Vec<usize> = weights
        .iter()
        .map(|weight| (weight * places as i128 / total) as usize)
        .collect();
    let mut by_remainder: Vec<usize> = (0..size).collect();
    by_remainder.sort_by_key(|&index| -(weights[index] * places as i128 % total));
    for &index in &by_remainder[..places - counts.iter().sum::<usize>()] {
        counts[index] += 1;
    }
    Ok(counts)
}
