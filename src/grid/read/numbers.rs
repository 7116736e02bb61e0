//! What the words of a grid mean: whole numbers or letters, and blanks.

use super::Expected;
use crate::base::fault::{Fault, Result, bail, fault};
use crate::read::Field;
use crate::read::layout::{Alphabet, Row, is_row_of_letters, two_readings, whole_number};

/// How many words of a line are examined to tell letters from numbers.
const WORDS_THAT_TELL: usize = 8;
/// A run of this many digits can be a whole square of order 3, and is too long for a
/// date.
const SHORTEST_RUN: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellKind {
    Number,
    /// A blank that is written `.` or `_`.
    Mark,
    /// A blank that is written as the user said.
    Named,
    /// An empty field, which may be a blank or only padding.
    Empty,
}

#[derive(Clone, Copy)]
pub struct NumberAlphabet<'a> {
    pub wanted: Expected,
    /// The word that the user named for a blank.
    blank: Option<&'a str>,
    /// The value of `blank`, if it is a number. Other spellings of it are blanks too.
    blank_number: Option<i64>,
    /// If the cells are letters, the one that stands for 1.
    first_letter: Option<u8>,
}

impl<'a> NumberAlphabet<'a> {
    pub fn new(wanted: Expected, blank: Option<&'a str>) -> Result<Self> {
        if let Some(word) = blank.filter(|word| !word.is_empty()) {
            let field = Field::whole(word);
            let row = Row::of_line(field.without_remark());
            if !row.cells().map(|cell| cell.text).eq([word]) {
                bail!(BadValue, "{} cannot stand for a blank", field.quoted();
                    hint: "name one word or number, without spaces, separators, brackets \
                        or `#`";
                    in_field("blank"));
            }
        }
        Ok(Self {
            wanted,
            blank,
            blank_number: blank.and_then(whole_number),
            first_letter: None,
        })
    }

    /// Takes the cells for letters if more lines are rows of letters than rows of
    /// numbers.
    pub fn suited_to(self, text: &str) -> Self {
        let mut first_letter = None;
        let mut lead_of_letters: isize = 0;
        for line in Field::whole(text).lines() {
            let words = line.without_remark().split(|c| !c.is_alphanumeric());
            let words = words
                .filter(|word| !word.text.is_empty() && !self.is_named_blank(word.text));
            let words: Vec<Field> = words.take(WORDS_THAT_TELL).collect();
            if let Some(letter) = letter_in_row(&words) {
                let is_capital = letter.is_ascii_uppercase();
                first_letter.get_or_insert(if is_capital { b'A' } else { b'a' });
                lead_of_letters += 1;
            } else if is_row_of_numbers(&words) {
                lead_of_letters -= 1;
            }
        }
        Self {
            first_letter: first_letter.filter(|_| lead_of_letters > 0),
            ..self
        }
    }

    pub fn are_letters(self) -> bool {
        self.first_letter.is_some()
    }

    /// The number that a word stands for.
    fn value(self, word: &str) -> Option<i64> {
        match (self.first_letter, word.as_bytes()) {
            (None, _) => whole_number(word),
            (Some(first), &[letter]) if !self.is_named_blank(word) => (first..first + 26)
                .contains(&letter)
                .then(|| i64::from(letter - first) + 1),
            (Some(_), _) => None,
        }
    }

    /// Whether the user has said that empty fields are blanks.
    pub fn keeps_empty_fields(self) -> bool {
        self.blank == Some("")
    }

    pub fn is_named_blank(self, word: &str) -> bool {
        self.blank == Some(word)
    }

    /// The kind and the number of a word, if it is a cell. The number of a blank is 0.
    fn meaning(self, word: &str) -> Option<(CellKind, i64)> {
        match (word, self.value(word)) {
            (_, number @ Some(_)) if number == self.blank_number => {
                Some((CellKind::Named, 0))
            }
            (_, Some(number)) => Some((CellKind::Number, number)),
            ("", _) => Some((CellKind::Empty, 0)),
            ("." | "_", _) => Some((CellKind::Mark, 0)),
            _ => self.is_named_blank(word).then_some((CellKind::Named, 0)),
        }
    }

    pub fn read(self, cell: Field) -> Result<(CellKind, i64)> {
        self.meaning(cell.text).ok_or_else(|| {
            let fault = if self.are_letters() {
                not_a_letter(cell)
            } else {
                not_a_number(cell)
            };
            fault.at(cell.range(), "here")
        })
    }
}

impl Alphabet for NumberAlphabet<'_> {
    fn is_cell(&self, word: &str) -> bool {
        self.meaning(word).is_some()
    }

    fn claims(&self, words: &[Field]) -> bool {
        // A row may have a label before it, or a note after it.
        if self.are_letters() {
            let is_letter = |word: &Field| word.text.len() == 1;
            let starts_like_a_row = words.len() > 2 && words[..3].iter().all(is_letter);
            return starts_like_a_row
                || letter_in_row(words).is_some()
                || is_row_of_letters(words[0].text);
        }
        words[0].is_digits() && words[0].text.len() >= SHORTEST_RUN
    }

    fn is_square(&self) -> bool {
        self.wanted != Expected::Any
    }
}

/// A letter of the line, if it is a row of letters after any label such as `Row 3`.
fn letter_in_row(words: &[Field]) -> Option<u8> {
    let is_letter = |word: &Field| word.text.len() == 1 && !word.is_digits();
    let label = words.iter().take(2).take_while(|word| !is_letter(word)).count();
    let is_row = match &words[label..] {
        [] => words.len() == 1 && is_row_of_letters(words[0].text),
        [_] => false,
        cells => cells.iter().all(is_letter),
    };
    words.last().filter(|_| is_row).map(|word| word.text.as_bytes()[0])
}

/// Whether the words are all digits, apart from a label of one letter before them.
fn is_row_of_numbers(words: &[Field]) -> bool {
    let label = usize::from(words.len() > 1 && words[0].text.len() == 1);
    !words.is_empty() && words[label..].iter().all(|word| word.is_digits())
}

fn not_a_letter(word: Field) -> Fault {
    fault!(BadText, "{} is not like the letters of the first row", word.quoted();
        hint: "write every cell as one letter, all capitals or all small, or else as a \
            number")
}

fn not_a_number(word: Field) -> Fault {
    let in_brackets = word.text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if let Some(size) = in_brackets.and_then(whole_number) {
        let readings = [size.to_string(), format!("-{size}")];
        let hint = "take the brackets off, and write a negative number with `-`";
        return two_readings(&word.quoted(), [&readings[0], &readings[1]], hint);
    }
    fault!(BadText, "{} is not a whole number", word.quoted();
        hint: "every cell needs a whole number of at most 18 digits; start a remark with \
            `#`")
}
