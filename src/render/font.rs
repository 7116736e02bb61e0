//! The built-in font. It measures all text, and draws it in PNG, so that no machine's
//! fonts matter. It is a wide one: whatever font shows an SVG in its place, the text
//! still fits.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

pub const FAMILY: &str = "DejaVu Sans, Verdana, Helvetica, Arial, sans-serif";

/// The height of a digit, as a share of the font's size.
pub const DIGIT_HEIGHT: f64 = 0.729;

pub fn face(bold: bool) -> &'static Face<'static> {
    static REGULAR: LazyLock<Face> = LazyLock::new(|| parsed(dejavu::sans::regular()));
    static BOLD: LazyLock<Face> = LazyLock::new(|| parsed(dejavu::sans::bold()));
    if bold { &BOLD } else { &REGULAR }
}

fn parsed(data: &[u8]) -> Face<'_> {
    Face::parse(data, 0).expect("the built-in font is sound")
}

/// A character's glyph, and its advance as a share of the font's size.
pub fn glyph(character: char, bold: bool) -> (GlyphId, f64) {
    let face = face(bold);
    let Some(id) = face.glyph_index(character) else {
        // A character that this font lacks is most likely a full-width East Asian one.
        return (GlyphId(0), 1.0);
    };
    let advance = face.glyph_hor_advance(id).unwrap_or(0);
    (id, f64::from(advance) / f64::from(face.units_per_em()))
}

fn advance(character: char, bold: bool) -> f64 {
    let (_, advance) = glyph(character, bold);
    advance
}

pub fn width(text: &str, size: f64, bold: bool) -> f64 {
    size * text.chars().map(|character| advance(character, bold)).sum::<f64>()
}

/// Breaks text into lines no wider than `room`, at spaces where it can.
pub fn wrap(text: &str, size: f64, bold: bool, room: f64) -> Vec<String> {
    let mut wrapper = Wrapper {
        size,
        bold,
        room,
        lines: Vec::new(),
        line: String::new(),
        used: 0.0,
    };
    for paragraph in text.lines() {
        for word in paragraph.split([' ', '\t']).filter(|word| !word.is_empty()) {
            wrapper.push_word(word);
        }
        wrapper.end_line();
    }
    wrapper.lines
}

struct Wrapper {
    size: f64,
    bold: bool,
    room: f64,
    /// The lines that are finished.
    lines: Vec<String>,
    /// The line that is being filled.
    line: String,
    /// The width of `line`.
    used: f64,
}

impl Wrapper {
    fn push_word(&mut self, word: &str) {
        if !self.line.is_empty() {
            let space = width(" ", self.size, self.bold);
            if self.used + space + width(word, self.size, self.bold) <= self.room {
                self.push(' ');
            } else if word.contains(is_printable) {
                self.end_line();
            }
        }
        for character in word.chars().filter(|&character| is_printable(character)) {
            self.push(character);
        }
    }

    /// Breaks a word that is too long for a line of its own.
    fn push(&mut self, character: char) {
        let advance = self.size * advance(character, self.bold);
        if self.used + advance > self.room && !self.line.is_empty() {
            self.end_line();
        }
        self.line.push(character);
        self.used += advance;
    }

    fn end_line(&mut self) {
        self.lines.push(std::mem::take(&mut self.line));
        self.used = 0.0;
    }
}

/// Control characters and the two non-characters are left out, since XML cannot hold
/// them.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}
