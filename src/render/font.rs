//! The built-in font. It measures all text, and draws it in PNG, so that no machine's fonts matter.
//! It is a wide one: whatever font shows an SVG in its place, the text still fits.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

pub const FAMILY: &str = "DejaVu Sans, Verdana, Helvetica, Arial, sans-serif";

/// The height of a digit, as a share of the font's size.
pub const DIGIT_HEIGHT: f64 = 0.729;

pub fn face(bold: bool) -> &'static Face<'static> {
    static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
        [dejavu::sans::regular(), dejavu::sans::bold()]
            .map(|data| Face::parse(data, 0).expect("the built-in font is sound"))
    });
    &FACES[usize::from(bold)]
}

/// A character's glyph, and its width as a share of the font's size.
pub fn glyph(character: char, bold: bool) -> (GlyphId, f64) {
    let face = face(bold);
    let width = |id| {
        f64::from(face.glyph_hor_advance(id).unwrap_or(0))
            / f64::from(face.units_per_em())
    };
    // A character that this font lacks is most likely a full-width one from East Asia.
    face.glyph_index(character)
        .map_or((GlyphId(0), 1.0), |id| (id, width(id)))
}

pub fn width(text: &str, size: f64, bold: bool) -> f64 {
    size * text.chars().map(|character| glyph(character, bold).1).sum::<f64>()
}

/// Breaks text into lines that fit, at spaces where it can.
pub fn wrap(text: &str, size: f64, bold: bool, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let (mut line, mut used) = (String::new(), 0.0);
        for word in paragraph.split([' ', '\t']).filter(|word| !word.is_empty()) {
            let fits = used + width(" ", size, bold) + width(word, size, bold) <= room;
            let mut must_break = !line.is_empty() && !fits;
            for character in (!line.is_empty() && fits)
                .then_some(' ')
                .into_iter()
                .chain(word.chars().filter(|&c| is_printable(c)))
            {
                let advance = size * glyph(character, bold).1;
                if std::mem::take(&mut must_break)
                    || used + advance > room && !line.is_empty()
                {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(character);
                used += advance;
            }
        }
        lines.push(line);
    }
    lines
}

/// XML cannot hold the others.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}
