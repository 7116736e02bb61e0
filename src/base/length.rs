//! Physical lengths, held exactly, so that `1in == 96px` and `1cm == 10mm`.

use std::fmt;

/// Each unit and its size in ticks. A thousandth of any unit is a whole number of ticks.
const UNITS: [(&str, i128); 5] = [
    ("px", 381_000),
    ("pt", 508_000),
    ("mm", 1_440_000),
    ("cm", 14_400_000),
    ("in", 36_576_000),
];

#[derive(Clone, Copy, Debug)]
pub struct Length {
    pub ticks: i128,
    /// The unit that the length was written in, as an index into `UNITS`.
    unit: usize,
}

impl Length {
    pub const ZERO: Self = Self { ticks: 0, unit: 0 };

    pub fn is_unit(word: &str) -> bool {
        UNITS.iter().any(|&(name, _)| name == word)
    }

    /// Reads `150cm` or `2.5mm`.
    pub fn parse(text: &str) -> Option<Self> {
        let unit = UNITS.iter().position(|(name, _)| text.ends_with(name))?;
        let number = text.strip_suffix(UNITS[unit].0)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
        let scale = 10_i128.checked_pow(fraction.len().try_into().ok()?)?;
        Some(Self {
            ticks: digits.checked_mul(UNITS[unit].1)? / scale,
            unit,
        })
    }

    pub fn with_ticks(self, ticks: i128) -> Self {
        Self { ticks, ..self }
    }

    pub fn pixels(self) -> f64 {
        self.ticks as f64 / UNITS[0].1 as f64
    }

    /// A length of `pixels`, written in this length's unit.
    pub fn like(self, pixels: f64) -> Self {
        self.with_ticks((pixels * UNITS[0].1 as f64).round() as i128)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, ticks) = UNITS[self.unit];
        let number = format!("{:.4}", self.ticks as f64 / ticks as f64);
        write!(
            f,
            "{}{name}",
            number.trim_end_matches('0').trim_end_matches('.')
        )
    }
}
