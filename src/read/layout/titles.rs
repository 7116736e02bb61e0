//! Tells a title, a date or the names of columns from a row, even a damaged one.

use super::Alphabet;
use super::labels::counts_up;
use crate::read::fields::{CELL_END, Field, are_digits};

/// What programs write in a cell that has no value.
const MISSING_VALUES: [&str; 8] =
    ["nan", "na", "n/a", "null", "none", "inf", "-inf", "<na>"];

/// A longer word that is nearly all digits is a damaged puzzle, not a serial number.
const LONGEST_WORD: usize = 30;

pub struct Title<'a> {
    pub line: Field<'a>,
    pub words: usize,
    /// Whether its words are like the names of columns.
    is_heading: bool,
    /// Whether the title could be a row too, if the rows beside it are as long.
    pub is_doubtful: bool,
}

impl<'a> Title<'a> {
    /// The line `[,1] [,2]` that R prints above a matrix.
    pub(super) fn of_columns(line: Field<'a>) -> Option<Self> {
        let is_heading = line.trimmed().text.starts_with("[,1]");
        let words = || line.text.split_whitespace().count();
        is_heading.then(|| Self {
            line,
            words: words(),
            is_heading,
            is_doubtful: false,
        })
    }

    pub(super) fn read(
        line: Field<'a>,
        words: &[Field],
        alphabet: &impl Alphabet,
    ) -> Option<Self> {
        let title = |is_doubtful| {
            let has_empty_corner = line.text.starts_with([',', ';', '\t', CELL_END]);
            let is_heading =
                has_empty_corner || counts_up(words.iter().copied(), Some(1));
            Some(Self { line, words: words.len(), is_heading, is_doubtful })
        };
        // Only a date or a size is a title without letters, and those are short.
        let has_letters = line.text.bytes().any(|byte| byte >= b'A');
        if !has_letters && words.len() > 3 || words.iter().all(|word| word.is_digits()) {
            return None;
        }
        let is_assignment = !words[0].is_digits() && line.trimmed().text.ends_with('=');
        if is_dated(words) || is_size(line) || is_assignment {
            return title(false);
        }
        if !is_prose(words, alphabet) {
            return None;
        }
        let cells = words.iter().filter(|word| alphabet.is_cell(word.text)).count();
        let repeats = words.windows(2).any(|pair| pair[0].text == pair[1].text);
        title((2 * cells >= words.len() || repeats) && !is_numbered_name(words))
    }

    /// How many columns the title names, if it is like a row of names.
    pub fn columns(&self) -> Option<usize> {
        self.is_heading.then_some(self.words)
    }

    /// The title's length, if it is one word that could be cells run together. A word
    /// with a capital and then small letters is taken for a name instead.
    pub fn length_as_run(&self) -> Option<usize> {
        let word = self.line.words().next().filter(|_| self.words == 1)?.text;
        let mut rest = word.chars().skip(1);
        let is_name =
            word.starts_with(char::is_uppercase) && rest.all(char::is_lowercase);
        (!is_name).then(|| word.chars().count())
    }

    /// The first word, if the title is a name and a number such as "Plane 1".
    pub fn numbered_name(&self) -> Option<&'a str> {
        let words: Vec<Field> = self.line.words().collect();
        is_numbered_name(&words).then(|| words[0].text)
    }
}

/// Counts the letters of a word. U+FFFD may be one, garbled by a wrong encoding.
fn letters(word: &Field) -> usize {
    let is_garbled_word = word.text.chars().nth(1).is_some()
        && !word.text.contains(|c: char| c.is_ascii_digit() || c == '.');
    let is_letter = |c: &char| {
        c.is_alphabetic() || is_garbled_word && *c == char::REPLACEMENT_CHARACTER
    };
    word.text.chars().filter(is_letter).count()
}

/// Whether a word is like `cdeab`: in one case, with no letter further into the alphabet
/// than the word is long. That is how a row of a Latin square is written.
pub fn is_row_of_letters(word: &str) -> bool {
    let is_within = |first: u8| {
        let fits =
            |byte: u8| byte >= first && usize::from(byte - first) < word.len().min(26);
        word.bytes().all(fits)
    };
    word.len() > 1 && (is_within(b'a') || is_within(b'A'))
}

/// Whether a line is like "Plane 2" or "No. 5".
fn is_numbered_name(words: &[Field]) -> bool {
    let starts_with_digit =
        |word: &Field| word.text.starts_with(|c: char| c.is_ascii_digit());
    matches!(words, [name, number] if letters(name) > 1 && starts_with_digit(number))
}

fn is_missing_value(word: &Field) -> bool {
    word.is_spreadsheet_error()
        || MISSING_VALUES.iter().any(|name| name.eq_ignore_ascii_case(word.text))
}

/// Whether a word is cells with a misprint among them, such as `1O` or `53..7..o.`.
fn is_misprint(word: &Field) -> bool {
    let is_cell_like = |c: char| c.is_ascii_digit() || matches!(c, '.' | '#');
    let is_look_alike = |c: char| matches!(c, 'O' | 'o' | 'l' | 'I');
    let cells = word.text.matches(is_cell_like).count();
    let others = word.text.chars().count() - cells;

    let has_only_look_alikes = word.text.matches(is_look_alike).count() == others;
    cells > 0 && has_only_look_alikes || cells > 4 && cells > 3 * others
}

/// Whether a line has cells that went wrong, however many letters they bring.
fn shows_damage(words: &[Field], cells: usize) -> bool {
    let is_broken_run =
        |word: &Field| word.text.len() > LONGEST_WORD && is_misprint(word);
    let missing = words.iter().filter(|word| is_missing_value(word)).count();
    let is_mostly_data = 2 * (missing + cells) > words.len();
    words.iter().any(is_broken_run) || missing > 0 && is_mostly_data
}

fn is_prose(words: &[Field], alphabet: &impl Alphabet) -> bool {
    let cells = words.iter().filter(|word| alphabet.is_cell(word.text)).count();
    if cells == words.len() || alphabet.claims(words) || shows_damage(words, cells) {
        return false;
    }

    if matches!(words, [only] if is_row_of_letters(only.text)) {
        return false;
    }
    // Single letters are the names of columns if they follow the alphabet.
    if words.len() > 1 && words.iter().all(|word| word.text.len() == 1) && cells == 0 {
        return counts_up(words.iter().copied(), None);
    }

    if words.len() > 2 && words.iter().all(|word| word.text.chars().count() == 1) {
        return false;
    }

    let is_word = |word: &&Field| letters(word) > 0 && !is_misprint(word);
    let prose = words.iter().filter(is_word).count();
    if prose == 0 || cells >= 4 && cells > 2 * prose {
        return false;
    }

    // One word among several cells is a cell that went wrong.
    let is_one_slip = prose == 1 && cells > 1 && words.len() >= alphabet.shortest_row();
    let has_long_word = words.iter().any(|word| letters(word) >= 3);
    2 * prose >= words.len() || has_long_word && !is_one_slip
}

/// Whether a line is like `9x9`, `3 x 3` or `n = 4`.
fn is_size(line: Field) -> bool {
    let Some((before, after)) = line.text.split_once(['x', '×', '=']) else {
        return false;
    };
    let [before, after] = [before, after].map(|side| side.trim_matches([' ', ',', ';']));
    let is_name = before.len() == 1 && line.text.contains('=');
    are_digits(after) && (before == after || is_name || line.text.contains('×'))
}

/// Whether a line gives a date, with no row of cells beside it.
fn is_dated(words: &[Field]) -> bool {
    let number_in = |word: &Field, range: std::ops::RangeInclusive<u32>| {
        let number = word.text.trim_end_matches('.').parse();
        number.is_ok_and(|number| range.contains(&number))
    };
    let is_month = |word: &Field| letters(word) >= 3 && !is_missing_value(word);
    let is_spelt_out = |three: &[Field]| {
        let has_day = number_in(&three[0], 1..=31) && is_month(&three[1])
            || is_month(&three[0]) && number_in(&three[1], 1..=31);
        has_day && number_in(&three[2], 1000..=2999)
    };

    let numbers = words.iter().filter(|word| word.is_digits()).count();
    numbers < 3
        && (words.iter().any(|word| is_numeric_date(word.text))
            || words.windows(3).any(is_spelt_out))
}

/// Points and dashes may be blanks, so with those every digit must be written.
fn is_numeric_date(word: &str) -> bool {
    let date = word.split('T').next().unwrap_or(word).trim_end_matches(':');
    ['-', '.', '/'].into_iter().any(|mark| {
        let parts = date.split(mark);
        let is_number = |part: &str| part.parse::<u16>().is_ok();
        let lengths: Vec<usize> = parts.clone().take(4).map(str::len).collect();
        let fits = matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
            || mark == '-' && lengths == [4, 2];
        (fits || mark == '/' && lengths.len() == 3) && parts.clone().all(is_number)
    })
}
