//! Colours, and the default palette.

use std::fmt;

use crate::base::fault::{Result, bail};
use crate::base::words::clipped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// Legible text differs from its background by more than this in luma (0 to 255).
const LEGIBLE_CONTRAST: f64 = 110.0;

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
        if name.is_ascii()
            && let Ok(svgtypes::Color { red, green, blue, alpha }) = name.parse()
        {
            return Ok(Self { rgb: [red, green, blue], alpha });
        }

        bail!(BadValue, "\"{}\" is not a colour", clipped(text);
            hint: "use a web colour's name, such as \"navy\", or a code such as \"#c33\" \
                or \"#cc3333\"")
    }

    /// The text that `parse` reads back: `#rrggbb`, or `#rrggbbaa` if not opaque.
    pub fn spelling(self) -> String {
        match self.alpha {
            u8::MAX => self.to_string(),
            alpha => format!("{self}{alpha:02x}"),
        }
    }

    /// The channels as they look on a white page.
    fn on_white(self) -> [f64; 3] {
        self.rgb.map(|channel| {
            255.0 - (255.0 - f64::from(channel)) * f64::from(self.alpha) / 255.0
        })
    }

    /// An opaque colour between this one, at a `share` of 0, and the other, at 1.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let from = self.on_white();
        let to = other.on_white();
        let rgb = [0, 1, 2].map(|channel| {
            (from[channel] + (to[channel] - from[channel]) * share).round() as u8
        });
        Self { rgb, alpha: 255 }
    }

    /// How light the colour looks, from 0 to 255.
    fn luma(self) -> f64 {
        let [red, green, blue] = self.on_white();
        0.3 * red + 0.59 * green + 0.11 * blue
    }

    /// This colour if it can be read on the background, or else black or white.
    pub fn legible_on(self, background: Self) -> Self {
        let behind = background.luma();
        if (self.luma() - behind).abs() > LEGIBLE_CONTRAST {
            self
        } else if behind >= 128.0 {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }
}

/// As `#rrggbb`, without the alpha.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
