//! Text in which stretches are italic, bold or monospaced.

use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Emphasis {
    pub italic: bool,
    pub bold: bool,
    pub mono: bool,
}

impl Emphasis {
    pub const PLAIN: Self = Self { italic: false, bold: false, mono: false };
    pub const ITALIC: Self = Self { italic: true, ..Self::PLAIN };
    pub const BOLD: Self = Self { bold: true, ..Self::PLAIN };
    pub const MONO: Self = Self { mono: true, ..Self::PLAIN };

    fn with(self, other: Self) -> Self {
        Self {
            italic: self.italic || other.italic,
            bold: self.bold || other.bold,
            mono: self.mono || other.mono,
        }
    }
}

/// The stretches of a text that are not plain, in bytes, in order and without overlaps.
pub type Emphases = Vec<(Range<usize>, Emphasis)>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Styled {
    pub text: String,
    pub emphases: Emphases,
}

impl From<&str> for Styled {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Styled {
    fn from(text: String) -> Self {
        Self { text, emphases: Vec::new() }
    }
}

impl Styled {
    pub fn on_lines(lines: impl IntoIterator<Item = Self>) -> Self {
        let mut whole = Self::default();
        for (index, line) in lines.into_iter().enumerate() {
            if index > 0 {
                whole.text.push('\n');
            }
            whole.append(&line.text, &line.emphases);
        }
        whole
    }

    /// Adds text at the end. The ranges in `emphases` count from the start of `text`.
    pub fn append(&mut self, text: &str, emphases: &Emphases) {
        let start = self.text.len();
        self.text.push_str(text);
        for (range, emphasis) in emphases {
            self.emphases
                .push((start + range.start..start + range.end, *emphasis));
        }
    }

    /// The whole text, plain parts too, in stretches of one emphasis.
    pub fn stretches(&self) -> Emphases {
        let mut stretches = Vec::new();
        let mut end = 0;
        for (range, emphasis) in &self.emphases {
            stretches.push((end..range.start, Emphasis::PLAIN));
            stretches.push((range.clone(), *emphasis));
            end = range.end;
        }
        stretches.push((end..self.text.len(), Emphasis::PLAIN));
        stretches.retain(|(range, _)| !range.is_empty());
        stretches
    }

    /// Adds an emphasis to the whole text, besides those that it has.
    pub fn emphasised(mut self, added: Emphasis) -> Self {
        self.emphases = self.stretches();
        for (_, emphasis) in &mut self.emphases {
            *emphasis = emphasis.with(added);
        }
        self
    }

    pub fn emphasis_at(&self, byte: usize) -> Emphasis {
        let index = self.emphases.partition_point(|(range, _)| range.end <= byte);
        match self.emphases.get(index) {
            Some((range, emphasis)) if range.contains(&byte) => *emphasis,
            _ => Emphasis::PLAIN,
        }
    }

    /// Splits the text at its line ends, and drops what cannot be printed. A final line
    /// end starts no further paragraph.
    pub fn paragraphs(&self) -> Vec<Self> {
        let mut paragraphs = Vec::new();
        let mut current = Self::default();
        for (byte, character) in self.text.char_indices() {
            match character {
                '\n' | '\u{2028}' | '\u{2029}' => {
                    paragraphs.push(std::mem::take(&mut current))
                }
                '\t' => current.push(' ', self.emphasis_at(byte)),
                _ if is_printable(character) => {
                    current.push(character, self.emphasis_at(byte))
                }
                _ => {}
            }
        }
        if !current.text.is_empty() {
            paragraphs.push(current);
        }
        paragraphs
    }

    /// The plain text on one line, for a file's title or a bookmark.
    pub fn on_one_line(&self) -> String {
        let lines: Vec<String> =
            self.paragraphs().into_iter().map(|line| line.text).collect();
        lines.join(" ")
    }

    fn push(&mut self, character: char, emphasis: Emphasis) {
        let start = self.text.len();
        self.text.push(character);
        let end = self.text.len();
        match self.emphases.last_mut() {
            Some((range, last)) if range.end == start && *last == emphasis => {
                range.end = end
            }
            _ if emphasis == Emphasis::PLAIN => {}
            _ => self.emphases.push((start..end, emphasis)),
        }
    }
}

/// XML cannot hold control characters or the two non-characters. A soft hyphen would
/// break a word without showing it.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{ad}' | '\u{fffe}' | '\u{ffff}')
}
