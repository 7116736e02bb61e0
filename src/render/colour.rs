//! Colours, and the default palette.

use std::fmt;

use crate::fault::{Fault, Result};
use crate::words::clipped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

/// Paul Tol's "light" scheme, made for labelled cells and for colour-blind readers.
pub const PALETTE: [Colour; 9] = [
    Colour::hex(0x77aadd),
    Colour::hex(0xee8866),
    Colour::hex(0xeedd88),
    Colour::hex(0xdddddd),
    Colour::hex(0x44bb99),
    Colour::hex(0xffaabb),
    Colour::hex(0x99ddff),
    Colour::hex(0xbbcc33),
    Colour::hex(0xaaaa00),
];

impl Colour {
    pub const BLACK: Self = Self::hex(0);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        Self {
            rgb: [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8],
            alpha: 255,
        }
    }

    pub fn parse(text: &str) -> Result<Self> {
        let name = if text.eq_ignore_ascii_case("none") {
            "transparent"
        } else {
            text
        };
        let parsed = name
            .is_ascii()
            .then(|| name.parse::<svgtypes::Color>().ok())
            .flatten();
        parsed.map(|colour| Self { rgb: [colour.red, colour.green, colour.blue], alpha: colour.alpha }).ok_or_else(|| {
            let hint = "use a web colour's name, such as \"navy\", or a code such as \"#c33\" or \"#cc3333\"";
            Fault::value(format!("\"{}\" is not a colour", clipped(text)), hint)
        })
    }

    /// As it looks on a white page.
    fn flat(self) -> [f64; 3] {
        self.rgb.map(|channel| {
            255.0 - (255.0 - f64::from(channel)) * f64::from(self.alpha) / 255.0
        })
    }

    pub fn mixed(self, other: Self, share: f64) -> Self {
        let (from, to) = (self.flat(), other.flat());
        Self {
            rgb: [0, 1, 2].map(|channel| {
                (from[channel] + (to[channel] - from[channel]) * share).round() as u8
            }),
            alpha: 255,
        }
    }

    fn lightness(self) -> f64 {
        let [red, green, blue] = self.flat();
        0.3 * red + 0.59 * green + 0.11 * blue
    }

    /// This colour if it can be read on the background, or else black or white.
    pub fn legible_on(self, background: Self) -> Self {
        match background.lightness() {
            behind if (self.lightness() - behind).abs() > 110.0 => self,
            128.0.. => Self::BLACK,
            _ => Self::WHITE,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "#{:02x}{:02x}{:02x}",
            self.rgb[0], self.rgb[1], self.rgb[2]
        )
    }
}
