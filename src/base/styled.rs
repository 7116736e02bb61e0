//! Text in which stretches are emphasised, or refer to something else.

use std::ops::Range;
use std::sync::Arc;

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

/// A place in a document that a link can lead to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The heading or plate with this `name:`.
    Named(Arc<str>),
    /// A heading without a name, by its number among all the headings.
    Heading(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    /// A link to a web address.
    Address(Arc<str>),
    Link(Target),
    /// The stretch is the number of the target's page, or stands in for it.
    Page(Target),
    /// The stretch stands in for the mark of this note.
    Footnote(Arc<Styled>),
    /// The stretch is the mark of this note, now that the notes have their numbers.
    Mark(usize, Arc<Styled>),
}

impl Reference {
    /// Whether its stretch is no part of the author's sentence.
    pub fn is_inserted(&self) -> bool {
        !matches!(self, Self::Address(_) | Self::Link(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stretch {
    /// In bytes.
    pub range: Range<usize>,
    pub emphasis: Emphasis,
    pub reference: Option<Reference>,
}

/// The stretches of a text that are not plain, in order and without overlaps.
pub type Markup = Vec<Stretch>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Styled {
    pub text: String,
    pub markup: Markup,
}

impl From<&str> for Styled {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Styled {
    fn from(text: String) -> Self {
        Self { text, markup: Vec::new() }
    }
}

impl FromIterator<Self> for Styled {
    fn from_iter<Parts: IntoIterator<Item = Self>>(parts: Parts) -> Self {
        let mut whole = Self::default();
        for part in parts {
            whole.append(&part.text, &part.markup);
        }
        whole
    }
}

impl Styled {
    pub fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let after_separators =
            parts.into_iter().flat_map(|part| [separator.into(), part]);
        after_separators.skip(1).collect()
    }

    pub fn on_lines(lines: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(lines, "\n")
    }

    /// Where there are no pages, it reads as the words that are given here.
    pub fn page_of(name: &str) -> Self {
        let reference = Reference::Page(Target::Named(name.into()));
        Self::from(format!("[page of {name}]")).referring(reference)
    }

    /// Where there are no pages, it reads as the note in brackets.
    pub fn footnote(note: Self) -> Self {
        let stand_in = Self::from(format!(" [{}]", note.text));
        stand_in.referring(Reference::Footnote(note.into()))
    }

    /// Adds text at the end. The ranges in `markup` count from the start of `text`.
    pub fn append(&mut self, text: &str, markup: &Markup) {
        let start = self.text.len();
        self.text.push_str(text);
        for stretch in markup {
            let range = start + stretch.range.start..start + stretch.range.end;
            self.markup.push(Stretch { range, ..stretch.clone() });
        }
    }

    /// Adds text at the end, with the emphasis and the reference of `like`.
    pub fn push(&mut self, text: &str, like: &Stretch) {
        let range = self.text.len()..self.text.len() + text.len();
        self.text.push_str(text);
        let is_plain = like.emphasis == Emphasis::PLAIN && like.reference.is_none();
        if !is_plain && !text.is_empty() {
            self.markup.push(Stretch { range, ..like.clone() });
        }
    }

    /// The whole text in stretches, the plain ones too.
    pub fn stretches(&self) -> Markup {
        let plain = |range| Stretch { range, ..Stretch::default() };
        let mut stretches = Vec::new();
        let mut end = 0;
        for stretch in &self.markup {
            stretches.extend([plain(end..stretch.range.start), stretch.clone()]);
            end = stretch.range.end;
        }
        stretches.push(plain(end..self.text.len()));
        stretches.retain(|stretch| !stretch.range.is_empty());
        stretches
    }

    /// The marked stretches that overlap a range of bytes.
    pub fn markup_in(&self, range: &Range<usize>) -> &[Stretch] {
        let first = self.markup.partition_point(|it| it.range.end <= range.start);
        let end = self.markup.partition_point(|it| it.range.start < range.end);
        &self.markup[first..end.max(first)]
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        let within = |byte: usize| byte.clamp(range.start, range.end) - range.start;
        let cut = |stretch: &Stretch| Stretch {
            range: within(stretch.range.start)..within(stretch.range.end),
            ..stretch.clone()
        };
        Self {
            markup: self.markup_in(&range).iter().map(cut).collect(),
            text: self.text[range].into(),
        }
    }

    /// The parts between the separators. A footnote or a page's number is never cut.
    pub fn split(&self, separator: &str) -> impl Iterator<Item = Self> {
        let cuts_a_reference = |place: &Range<usize>| {
            let mut references =
                self.markup_in(place).iter().filter_map(|it| it.reference.as_ref());
            references.any(Reference::is_inserted)
        };
        let places = self.text.match_indices(separator).map(|(at, it)| at..at + it.len());
        let cuts = places.filter(move |place| !cuts_a_reference(place));
        let end = self.text.len()..self.text.len();
        cuts.chain([end]).scan(0, |start, cut| {
            Some(self.part(std::mem::replace(start, cut.end)..cut.start))
        })
    }

    /// Adds an emphasis to the whole text, besides those that it has.
    pub fn emphasised(mut self, added: Emphasis) -> Self {
        self.markup = self.stretches();
        for stretch in &mut self.markup {
            stretch.emphasis = stretch.emphasis.with(added);
        }
        self
    }

    /// Gives a reference to all of the text that has none yet.
    pub fn referring(mut self, reference: Reference) -> Self {
        self.markup = self.stretches();
        for stretch in &mut self.markup {
            stretch.reference.get_or_insert_with(|| reference.clone());
        }
        self
    }

    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        self.markup.iter().filter_map(|stretch| stretch.reference.as_ref())
    }

    /// The words alone, without links and notes, as a heading is quoted elsewhere.
    pub fn without_references(&self) -> Self {
        let mut words = Self::default();
        for mut stretch in self.stretches() {
            if !stretch.reference.take().is_some_and(|it| it.is_inserted()) {
                words.push(&self.text[stretch.range.clone()], &stretch);
            }
        }
        words
    }

    pub fn emphasis_at(&self, byte: usize) -> Emphasis {
        let stretch = self.markup_in(&(byte..byte + 1)).first();
        stretch.map_or(Emphasis::PLAIN, |stretch| stretch.emphasis)
    }

    /// Splits the text at its line ends, and drops what cannot be printed. A final line
    /// end starts no further paragraph.
    pub fn paragraphs(&self) -> Vec<Self> {
        let mut paragraphs = Vec::new();
        let mut current = Self::default();
        for stretch in self.stretches() {
            for (index, line) in lines_of(&self.text[stretch.range.clone()]).enumerate() {
                if index > 0 {
                    paragraphs.push(std::mem::take(&mut current));
                }
                let mut printable = line.replace('\t', " ");
                printable.retain(is_printable);
                current.push(&printable, &stretch);
            }
        }
        if !current.text.is_empty() {
            paragraphs.push(current);
        }
        paragraphs
    }

    /// The plain words on one line, for a file's title or a bookmark.
    pub fn on_one_line(&self) -> String {
        let lines = self.without_references().paragraphs();
        lines.into_iter().map(|line| line.text).collect::<Vec<_>>().join(" ")
    }
}

/// The parts of a text between its line ends. Those are all that Unicode knows, as Word and
/// FileMaker end a line inside a field with a vertical tab.
pub fn lines_of(text: &str) -> impl Iterator<Item = &str> {
    const ENDS: [char; 7] = [
        '\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}',
    ];
    text.split("\r\n").flat_map(|part| part.split(ENDS))
}

/// XML cannot hold control characters or the two non-characters. A soft hyphen would
/// break a word without showing it.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{ad}' | '\u{fffe}' | '\u{ffff}')
}
