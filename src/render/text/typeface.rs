//! The typefaces that a script can choose, and the fonts that stand behind each.
//!
//! The built-in fonts are part of the program, so that no machine's fonts matter. Each is
//! read when it is first needed.

use std::sync::{Arc, OnceLock};

use super::font::FontBytes;
use super::{Emphasis, Font};

/// What the licences of the built-in fonts ask to be passed on with them.
pub const FONT_NOTICES: &str = include_str!("../../../FONT-NOTICES.txt");

// SVG's `font-family` lists. No fallback is wider than the first font, so lines fit.
pub const SANS_FAMILIES: &str = "DejaVu Sans, Verdana, Helvetica, Arial, sans-serif";
const SERIF_FAMILIES: &str = "Libertinus Serif, Linux Libertine O, Times New Roman, \
    Liberation Serif, Times, serif";
pub const MONO_FAMILIES: &str = "DejaVu Sans Mono, Menlo, Consolas, monospace";

/// A fallback font is scaled to the x-height of the text round it, but by no less than
/// this factor.
const LEAST_SCALE: f64 = 0.8;

#[derive(Clone)]
pub enum Typeface {
    Serif,
    Sans,
    Own(Arc<Font>),
}

/// Typefaces that are tried in order for each character. There is at least one.
#[derive(Clone)]
pub struct Typefaces(Arc<[Typeface]>);

/// What an SVG says of a typeface, so that whatever shows it can find the same font.
#[derive(PartialEq)]
pub struct Description {
    /// The value of `font-family`.
    pub families: String,
    pub weight: u16,
    pub is_italic: bool,
}

/// A font, as it serves for one emphasis.
#[derive(Clone)]
pub struct Face {
    pub font: Arc<Font>,
    /// The font's size, as a multiple of the text's.
    pub scale: f64,
    /// Synthetic italic: an upright font stands in for an italic one.
    pub is_slanted: bool,
    /// Synthetic bold: a regular font stands in for a bold one.
    pub is_thickened: bool,
}

impl From<Typeface> for Typefaces {
    fn from(typeface: Typeface) -> Self {
        Self([typeface].into())
    }
}

impl Typefaces {
    /// `None` for an empty list.
    pub fn new(list: Vec<Typeface>) -> Option<Self> {
        (!list.is_empty()).then(|| Self(list.into()))
    }

    pub fn first(&self) -> &Typeface {
        &self.0[0]
    }

    pub fn description(&self) -> Description {
        let mut families: Vec<String> = self.0.iter().map(Typeface::families).collect();
        if self.0.iter().all(|typeface| matches!(typeface, Typeface::Own(_))) {
            families.push(SANS_FAMILIES.into());
        }
        let font = self.first().regular();
        Description {
            families: families.join(", "),
            weight: font.weight,
            is_italic: font.is_italic,
        }
    }

    /// The faces to try for a character, best first.
    pub(super) fn faces(&self, emphasis: Emphasis) -> impl Iterator<Item = Face> {
        // Only the upright sans has all of Arabic and Hebrew.
        let upright = Emphasis { italic: false, ..emphasis };
        let built_in = [
            (Family::Sans, emphasis),
            (Family::Sans, upright),
            (Family::Sans, Emphasis::PLAIN),
            (Family::Serif, emphasis),
        ];
        let fallback = |(family, emphasis)| self.first().fallback(family, emphasis);
        let mono = emphasis.mono.then_some((Family::Mono, emphasis)).map(fallback);
        let listed = self.0.iter().map(move |typeface| typeface.face(emphasis));
        mono.into_iter()
            .chain(listed)
            .chain(built_in.into_iter().map(fallback))
    }
}

impl Typeface {
    pub fn regular(&self) -> Arc<Font> {
        self.face(Emphasis::PLAIN).font
    }

    fn families(&self) -> String {
        match self {
            Self::Serif => SERIF_FAMILIES.into(),
            Self::Sans => SANS_FAMILIES.into(),
            Self::Own(font) => {
                let is_safe = |c: &char| c.is_alphanumeric() || " -_.".contains(*c);
                let name: String = font.family.chars().filter(is_safe).collect();
                format!("'{name}'")
            }
        }
    }

    fn face(&self, emphasis: Emphasis) -> Face {
        let is_own = matches!(self, Self::Own(_));
        Face {
            font: match self {
                Self::Serif => Family::Serif.font(emphasis),
                Self::Sans => Family::Sans.font(emphasis),
                Self::Own(font) => font.clone(),
            },
            scale: 1.0,
            is_slanted: is_own && emphasis.italic,
            is_thickened: is_own && emphasis.bold,
        }
    }

    /// A built-in font, scaled to stand among the letters of this typeface.
    fn fallback(&self, family: Family, emphasis: Emphasis) -> Face {
        let ratio = self.regular().x_height / family.font(Emphasis::PLAIN).x_height;
        Face {
            font: family.font(emphasis),
            scale: ratio.clamp(LEAST_SCALE, 1.0),
            is_slanted: false,
            is_thickened: false,
        }
    }
}

/// Regular, bold, italic, and bold italic.
const VARIANTS: usize = 4;

#[derive(Clone, Copy)]
enum Family {
    Serif,
    Sans,
    Mono,
}

impl Family {
    fn font(self, emphasis: Emphasis) -> Arc<Font> {
        static FONTS: [OnceLock<Arc<Font>>; 3 * VARIANTS] =
            [const { OnceLock::new() }; 3 * VARIANTS];

        let variant = usize::from(emphasis.bold) + 2 * usize::from(emphasis.italic);
        let index = self as usize * VARIANTS + variant;
        let read = || {
            let font = Font::new(file(index));
            Arc::new(font.expect("the built-in fonts are sound"))
        };
        FONTS[index].get_or_init(read).clone()
    }
}

/// The font file at `index` in `font_files::all`.
#[cfg(not(all(feature = "playground", target_family = "wasm")))]
fn file(index: usize) -> FontBytes {
    Arc::new(super::font_files::all()[index])
}

/// The playground has only the font that every drawing needs, and is lent the others.
#[cfg(all(feature = "playground", target_family = "wasm"))]
fn file(index: usize) -> FontBytes {
    const REGULAR_SANS: usize = Family::Sans as usize * VARIANTS;
    match FONT_SUPPLIER.get() {
        Some(supply) if index != REGULAR_SANS => Arc::new(supply(index)),
        _ => Arc::new(dejavu::sans::regular()),
    }
}

#[cfg(target_family = "wasm")]
pub static FONT_SUPPLIER: OnceLock<fn(usize) -> Vec<u8>> = OnceLock::new();
