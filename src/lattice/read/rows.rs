//! Finds the rows of numbers in a text, among remarks, labels and ruled lines.

use crate::fault::{Code, Fault, Result};
use crate::limits::STORED;
use crate::text::{Field, Header, Padding, is_space};

/// The words that stand for a blank cell.
#[derive(Clone, Copy)]
pub enum Blanks<'a> {
    Refused,
    /// `.` and `_`.
    Marks,
    /// The marks, and a word that the user named.
    Word(&'a str),
    /// The marks, and a number however it is spelt.
    Number(i64),
}

impl<'a> Blanks<'a> {
    pub fn with_word(word: Option<&'a str>) -> Result<Self> {
        let Some(word) = word.filter(|word| !word.is_empty()) else {
            return Ok(Self::Marks);
        };
        let field = Field::whole(word);
        if !words(without_remark(field)).map(|found| found.text).eq([word]) {
            let fault = Fault::value(
                format!("{} cannot stand for a blank", field.quoted()),
                "name one word or number, without spaces, separators, brackets or `#`",
            );
            return Err(fault.in_field("blank"));
        }
        Ok(number(field).map_or(Self::Word(word), Self::Number))
    }

    fn is_mark(self, word: Field) -> bool {
        !matches!(self, Self::Refused) && matches!(word.text, "." | "_")
    }

    fn is_named(self, word: Field) -> bool {
        match self {
            Self::Refused | Self::Marks => false,
            Self::Word(named) => word.text == named,
            Self::Number(named) => number(word) == Some(named),
        }
    }

    fn include(self, word: Field) -> bool {
        self.is_mark(word) || self.is_named(word)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EmptyFields {
    /// They are dropped, and must stand in the same places in every row.
    Padding,
    Blank,
}

pub struct Row<'a> {
    pub line: Field<'a>,
    pub length: usize,
    /// Whether an empty line or a label stands between it and the row before.
    pub opens_block: bool,
}

#[derive(Default)]
pub struct Rows<'a> {
    pub rows: Vec<Row<'a>>,
    /// The cells of all rows, one after another. The entry of a blank is 0.
    pub numbers: Vec<i64>,
    /// The places of the blanks in `numbers`, ascending.
    blanks: Vec<usize>,
    /// Whether any cell is written as `.` or `_`.
    pub has_blank_marks: bool,
    pub header: Option<(Header, Field<'a>)>,
    /// Whether there is a label such as "Plane 1".
    pub names_a_plane: bool,
    /// The labels that could also be rows with words in them.
    pub doubtful_labels: Vec<Row<'a>>,
}

impl<'a> Rows<'a> {
    pub fn read(text: &'a str, blanks: Blanks, empty: EmptyFields) -> Result<Self> {
        let uses_tabs = empty == EmptyFields::Blank && lines(text).any(is_tabbed_row);
        let mut found = Self::default();
        let mut padding = Padding::default();
        let mut opens_block = false;

        for written in lines(text).filter(|line| !line.is_fence()) {
            let untrimmed = without_remark(written);
            let line = untrimmed.trimmed();
            let is_remark = line.text.is_empty() && written.text.contains('#');
            if is_remark || is_rule(line, blanks) {
                continue;
            }
            if let Some(header) = Header::read(line)? {
                found.header = Some((header, line));
                continue;
            }
            if found.header.is_none() && is_label(line, blanks) {
                found.note_label(line, blanks);
                opens_block = true;
                continue;
            }

            refuse_decimal_commas(line)?;
            let before = found.numbers.len();
            match empty {
                EmptyFields::Padding => found.push_words(line, blanks)?,
                EmptyFields::Blank => found.push_fields(untrimmed, blanks, uses_tabs)?,
            }
            let length = STORED.admit(found.numbers.len())? - before;
            if length == 0 {
                opens_block = true;
                continue;
            }

            if empty == EmptyFields::Padding {
                padding.check(line)?;
            }
            opens_block |= line.text.starts_with("[[");
            found.rows.push(Row { line, length, opens_block });
            opens_block = false;
        }
        Ok(found)
    }

    /// The value of a cell, counted through all rows. `None` is a blank.
    pub fn value(&self, cell: usize) -> Option<i64> {
        self.blanks.binary_search(&cell).is_err().then(|| self.numbers[cell])
    }

    pub fn has_blanks(&self) -> bool {
        !self.blanks.is_empty()
    }

    fn note_label(&mut self, line: Field<'a>, blanks: Blanks) {
        let all: Vec<Field> = words(line).collect();
        if let [first, second] = all[..]
            && first.text.eq_ignore_ascii_case("plane")
            && second.text.starts_with(|c: char| c.is_ascii_digit())
        {
            self.names_a_plane = true;
            return;
        }

        // A title or the names of columns: above the rows, with no cell and no repeat.
        let is_cell = |&word: &Field| number(word).is_some() || blanks.include(word);
        let repeats = all.windows(2).any(|pair| pair[0].text == pair[1].text);
        if self.rows.is_empty() && !repeats && !all.iter().any(is_cell) {
            return;
        }
        for length in [all.len(), fields(line, true).len()] {
            self.doubtful_labels.push(Row { line, length, opens_block: false });
        }
    }

    fn push_fields(
        &mut self,
        line: Field,
        blanks: Blanks,
        uses_tabs: bool,
    ) -> Result<()> {
        for field in fields(line, uses_tabs) {
            if words(field).next().is_none() {
                self.push_blank();
            } else {
                self.push_words(field, blanks)?;
            }
        }
        Ok(())
    }

    fn push_words(&mut self, text: Field, blanks: Blanks) -> Result<()> {
        for word in words(text) {
            if blanks.include(word) {
                self.has_blank_marks |= blanks.is_mark(word);
                self.push_blank();
            } else {
                self.numbers.push(number(word).ok_or_else(|| not_a_number(word))?);
            }
        }
        Ok(())
    }

    fn push_blank(&mut self) {
        self.blanks.push(self.numbers.len());
        self.numbers.push(0);
    }
}

/// The lines of a text, with no empty one between the two halves of a Windows line end.
fn lines(text: &str) -> impl Iterator<Item = Field<'_>> {
    let whole = Field::whole(text);
    text.lines().flat_map(move |line| whole.part(line).lines())
}

fn without_remark(line: Field) -> Field {
    // A spreadsheet's `#N/A` or `#DIV/0!` is a broken cell, and no remark.
    let is_broken_cell = |word: Field| {
        word.text.starts_with('#')
            && (word.text.ends_with(['!', '?']) || word.text == "#N/A")
    };
    if !line.text.contains('#')
        || line.words().any(is_broken_cell) && !line.trimmed().text.contains("# ")
    {
        return line;
    }
    line.part(line.without_comment().text.trim_end_matches(is_space))
}

/// The words of a line, without brackets and the strokes of a drawn table.
fn words(line: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    let is_ornament = |c: char| "[]{}()".contains(c) || ('─'..='╿').contains(&c);
    line.words()
        .flat_map(move |word| word.split(is_ornament))
        .filter(|word| !word.text.is_empty())
}

/// The fields of a line, with the empty ones. Where only spaces separate the cells, the
/// fields are the words.
fn fields(line: Field<'_>, uses_tabs: bool) -> Vec<Field<'_>> {
    const BARS: [char; 4] = ['|', '│', '┃', '║'];

    // In `[1, 2],` the last comma separates rows, and ends no field.
    let mut text = line.text.trim_matches(is_space);
    if let Some(row) = text.strip_suffix([',', ';'])
        && row.ends_with([']', '}', ')'])
    {
        text = row;
    }

    let fields: Vec<Field> = if text.contains([',', ';']) || text == "\"\"" {
        line.part(text).split(|c| matches!(c, ',' | ';')).collect()
    } else if text.contains(BARS) {
        let inner = text.strip_prefix(BARS).unwrap_or(text);
        let inner = inner.strip_suffix(BARS).unwrap_or(inner);
        line.part(inner).split(|c| BARS.contains(&c)).collect()
    } else if uses_tabs && line.text.contains('\t') {
        line.split(|c| c == '\t').collect()
    } else {
        return words(line).collect();
    };

    // Separators that stand between groups of cells, as in `1 2 | 3 4`, only decorate.
    let has_groups = fields.iter().any(|&field| words(field).nth(1).is_some());
    if has_groups && line.gaps().is_empty() {
        return words(line).collect();
    }
    fields
}

/// Whether tabs, and nothing else, separate the cells of this line.
fn is_tabbed_row(line: Field) -> bool {
    let line = without_remark(line);
    line.text.contains('\t')
        && words(line).next().is_some()
        && line.split(|c| c == '\t').all(|field| words(field).nth(1).is_none())
}

/// Whether one line holds several bracketed lists, as `[[1, 2], [3, 4]]` does.
pub fn holds_several_lists(line: Field) -> bool {
    line.text.split_once(']').is_some_and(|(_, rest)| rest.contains('['))
}

/// A row of dashes is no ruled line if a dash is the word for a blank.
fn is_rule(line: Field, blanks: Blanks) -> bool {
    line.is_rule() && !words(line).any(|word| blanks.is_named(word))
}

/// Whether a line is a title or a label, such as "Plane 1". One word among several
/// numbers is a damaged row, which must not be passed over.
fn is_label(line: Field, blanks: Blanks) -> bool {
    if !line.text.contains(char::is_alphabetic) {
        return false;
    }

    let letters = |word: Field| {
        if blanks.is_named(word) {
            return 0;
        }
        word.text.chars().filter(|c| c.is_alphabetic()).count()
    };
    let lettered = words(line).filter(|&word| letters(word) > 0).count();
    if lettered == 0 {
        return false;
    }

    let is_mostly_words = 2 * lettered >= words(line).count();
    let has_long_word = words(line).any(|word| letters(word) >= 3);
    let numbers = words(line).filter(|word| word.is_digits()).count();
    is_mostly_words || has_long_word && (lettered > 1 || numbers < 2)
}

/// Where semicolons or tabs separate the cells, `1,5` may be one and a half.
fn refuse_decimal_commas(line: Field) -> Result<()> {
    let precedes_digit = |(at, _): (usize, &str)| {
        line.text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    if line.text.contains([';', '\t']) && line.text.match_indices(',').any(precedes_digit)
    {
        let fault = Fault::new(
            Code::AmbiguousText,
            "a comma in this row may be part of a number, or stand between two",
            "write whole numbers without commas in them",
        );
        return Err(fault.at(line.range(), "this row"));
    }
    Ok(())
}

fn number(word: Field) -> Option<i64> {
    let text = word.without_decimals().text;
    match text.strip_prefix('−') {
        Some(size) => size.parse().map(i64::wrapping_neg).ok(),
        None => text.parse().ok(),
    }
}

fn not_a_number(word: Field) -> Fault {
    let word = word.without_decimals();
    let fault = Fault::text(
        format!("{} is not a whole number", word.quoted()),
        "every cell needs a whole number of at most 18 digits; start a remark with `#`",
    );
    fault.at(word.range(), "here")
}
