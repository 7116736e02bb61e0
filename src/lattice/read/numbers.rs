//! What the words of a grid mean: whole numbers or letters, and blanks.

use super::Expected;
use crate::fault::{Fault, Result};
use crate::text::Field;
use crate::text::layout::{Alphabet, Row, is_row_of_letters, two_readings, whole_number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A blank that is written `.` or `_`.
    Mark,
    /// A blank that is written as the user said.
    Named,
    /// An empty field, which may be a blank or only padding.
    Empty,
}

#[derive(Clone, Copy)]
pub struct Numbers<'a> {
    pub wanted: Expected,
    /// The word that the user named for a blank.
    blank: Option<&'a str>,
    /// That word as a number, which may be spelt in other ways.
    blank_number: Option<i64>,
    /// If the cells are letters, the one that stands for 1.
    first_letter: Option<u8>,
}

impl<'a> Numbers<'a> {
    pub fn new(wanted: Expected, blank: Option<&'a str>) -> Result<Self> {
        if let Some(word) = blank.filter(|word| !word.is_empty()) {
            let field = Field::whole(word);
            let row = Row::of_line(field.without_remark());
            if !row.cells().map(|cell| cell.text).eq([word]) {
                let fault = Fault::value(
                    format!("{} cannot stand for a blank", field.quoted()),
                    "name one word or number, without spaces, separators, brackets or \
                     `#`",
                );
                return Err(fault.in_field("blank"));
            }
        }
        Ok(Self {
            wanted,
            blank,
            blank_number: blank.and_then(whole_number),
            first_letter: None,
        })
    }

    /// Takes the cells for letters if some line is a row of them, and none has two numbers.
    pub fn suited_to(self, text: &str) -> Self {
        let mut first_letter = None;
        for line in Field::whole(text).lines() {
            let is_mark = |c: char| !c.is_alphanumeric();
            let line = line.without_remark();
            let words = || line.split(is_mark).filter(|word| !word.text.is_empty());
            let is_letter = |word: Field| {
                word.text.len() == 1
                    && !word.is_digits()
                    && !self.is_named_blank(word.text)
            };
            let has_no_words =
                words().all(|word| word.is_digits() || word.text.len() == 1);
            if has_no_words && words().any(Field::is_digits) {
                return self;
            }

            let is_row = match words().count() {
                1 => words().all(|word| is_row_of_letters(word.text)),
                _ => words().all(is_letter),
            };
            let first = words().next().filter(|_| is_row);
            let case = |word: Field| {
                if word.text.starts_with(char::is_uppercase) {
                    b'A'
                } else {
                    b'a'
                }
            };
            first_letter = first_letter.or(first.map(case));
        }
        Self { first_letter, ..self }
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

    /// The number of a blank is 0.
    fn meaning(self, word: &str) -> Option<(Kind, i64)> {
        match (word, self.value(word)) {
            (_, number @ Some(_)) if number == self.blank_number => {
                Some((Kind::Named, 0))
            }
            (_, Some(number)) => Some((Kind::Number, number)),
            ("", _) => Some((Kind::Empty, 0)),
            ("." | "_", _) => Some((Kind::Mark, 0)),
            _ => self.is_named_blank(word).then_some((Kind::Named, 0)),
        }
    }

    pub fn read(self, cell: Field) -> Result<(Kind, i64)> {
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

impl Alphabet for Numbers<'_> {
    fn is_cell(&self, word: &str) -> bool {
        self.meaning(word).is_some()
    }

    fn claims(&self, words: &[Field]) -> bool {
        self.are_letters() && words.iter().all(|word| word.text.len() == 1)
    }

    fn is_square(&self) -> bool {
        self.wanted != Expected::Any
    }
}

fn not_a_letter(word: Field) -> Fault {
    Fault::text(
        format!("{} is not like the letters of the first row", word.quoted()),
        "write every cell as one letter, all capitals or all small, or else as a number",
    )
}

fn not_a_number(word: Field) -> Fault {
    let in_brackets = word.text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    if let Some(size) = in_brackets.and_then(whole_number) {
        let readings = [size.to_string(), format!("-{size}")];
        let hint = "take the brackets off, and write a negative number with `-`";
        return two_readings(&word.quoted(), [&readings[0], &readings[1]], hint);
    }
    Fault::text(
        format!("{} is not a whole number", word.quoted()),
        "every cell needs a whole number of at most 18 digits; start a remark with `#`",
    )
}
