//! Lists in brackets, as programming languages write them. Each innermost list becomes a
//! row, and each list of those a block.

use super::mask::Mask;
use crate::base::fault::{Fault, Result};
use crate::read::fields::{Field, is_space};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const BLANK_WORDS: [&str; 2] = ["null", "None"];

/// Where the lists start, if this line opens some. A name may stand before them, as in
/// `board = np.array([`.
pub fn first_bracket(line: &str) -> Option<usize> {
    // Most lines of data start with a cell.
    if !line.starts_with(|c: char| c.is_alphabetic() || OPENERS.contains(&c)) {
        return None;
    }
    let assigned = ["=", "<-", ":"].iter().find_map(|sign| line.split_once(sign));
    let value = match assigned {
        Some((name, value)) if !line.starts_with(OPENERS) && !name.contains("([") => {
            value.trim_start()
        }
        _ => line,
    };
    let lists = &value[name_length(value)..];
    let inside = lists.trim_start_matches(|c| OPENERS.contains(&c) || is_space(c));
    let depth = lists[..lists.len() - inside.len()].matches(OPENERS).count();

    let starts_with_data = inside.chars().next().is_none_or(|c| !c.is_alphabetic())
        || BLANK_WORDS.iter().any(|word| inside.starts_with(word));
    if !lists.starts_with(OPENERS) || !starts_with_data || inside.starts_with(',') {
        return None;
    }

    let is_named = lists.len() < line.len();
    let opens_lists = match inside.split_once(CLOSERS) {
        _ if depth > 1 || lists.starts_with("{\"") => true,
        None => !is_named || value == lists || inside.is_empty(),
        // A list that is followed by other text is a label or a group of cells.
        Some((items, after)) => {
            let after = after.trim_start_matches([',', ';', ' ']);
            let is_alone = after.is_empty() || after.starts_with(OPENERS);
            let fewest_items = if is_named { 4 } else { 2 };
            let items = Field::whole(items).words().count();
            is_alone && value == lists && items >= fewest_items
        }
    };
    opens_lists.then_some(line.len() - lists.len())
}

/// The length of the name that a text starts with, such as `np.array`.
fn name_length(text: &str) -> usize {
    if !text.starts_with(char::is_alphabetic) {
        return 0;
    }
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '.' | '_');
    text.find(|c| !is_in_name(c)).unwrap_or(text.len())
}

/// How many more brackets a line opens than it closes, outside quotes.
pub fn balance(line: &str) -> isize {
    let mut balance = 0;
    let mut is_quoted = false;
    let mut bytes = line.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' if is_quoted => drop(bytes.next()),
            b'[' | b'{' | b'(' if !is_quoted => balance += 1,
            b']' | b'}' | b')' if !is_quoted => balance -= 1,
            _ => {}
        }
    }
    balance
}

pub fn unwrap(text: Field) -> Result<Mask> {
    let indent = text.text.len() - text.text.trim_start_matches(is_space).len();
    let first_line = text.trimmed().lines().next().map_or("", |line| line.text);
    let start = indent + first_bracket(first_line).unwrap_or(0);

    let mut scanner = BracketScanner {
        text: text.text,
        mask: Mask::new(text),
        open: Vec::new(),
        row_start: start,
        has_rows_in_quotes: has_rows_in_quotes(&text.text[start..]),
        has_an_item_to_a_line: has_an_item_to_a_line(&text.text[start..]),
    };
    scanner.mask.erase(0..start);
    let mut at = start;
    while at < text.text.len() {
        at += scanner.step(at)?;
    }

    match scanner.open.first() {
        None => Ok(scanner.mask),
        Some(list) => Err(scanner.mask.fault(
            list.start..list.start + 1,
            "this bracket is never closed",
            "see whether the end of the text is missing",
        )),
    }
}

/// Whether a list holds only texts of several characters, as `["#.#", ".#."]` does.
fn has_rows_in_quotes(list: &str) -> bool {
    let is_punctuation = |c| is_space(c) || c == ',' || c == ';' || CLOSERS.contains(&c);
    let inside = list.strip_prefix(OPENERS).unwrap_or(list);
    inside.split(['"', '\'']).enumerate().all(|(index, part)| {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            part.len() > 1
        } else {
            part.chars().all(is_punctuation)
        }
    })
}

/// Whether a list is indented as JSON is, with a line end after every comma.
fn has_an_item_to_a_line(list: &str) -> bool {
    let has_one_item = |line: &str| {
        let item = line.trim_matches(|c| {
            is_space(c) || OPENERS.contains(&c) || CLOSERS.contains(&c)
        });
        !item.trim_end_matches(',').contains(|c| is_space(c) || c == ',')
    };
    list.contains(',') && list.lines().all(has_one_item)
}

struct List {
    start: usize,
    holds_lists: bool,
}

struct BracketScanner<'a> {
    text: &'a str,
    mask: Mask,
    /// The lists that have not been closed, the outermost first.
    open: Vec<List>,
    row_start: usize,
    has_rows_in_quotes: bool,
    has_an_item_to_a_line: bool,
}

impl BracketScanner<'_> {
    /// Handles the token at byte `at`, and returns its length.
    fn step(&mut self, at: usize) -> Result<usize> {
        let rest = &self.text[at..];
        let first = rest.chars().next().unwrap_or(' ');
        let is_between_rows = self.has_rows_in_quotes
            || self.open.last().is_none_or(|list| list.holds_lists);

        match first {
            '[' | '{' | '(' => self.open_list(at)?,
            ']' | '}' | ')' => self.close_list(at),
            ',' | ';' if is_between_rows => self.mask.erase(at..at + 1),
            ';' if self.has_several_cells(at) => self.end_row(at),
            // A line end ends a row in the outermost list, but not in an inner one.
            '\n' if self.open.len() == 1 && !self.has_an_item_to_a_line => {
                self.end_row(at)
            }
            '\n' => self.mask.erase(at..at + 1),
            '#' if rest.starts_with("# ") || is_between_rows => {
                return Ok(self.erase_until(at, |c| c == '\n'));
            }
            '/' if rest.starts_with("//") => {
                return Ok(self.erase_until(at, |c| c == '\n'));
            }

            '"' | '\'' if self.has_rows_in_quotes => return Ok(self.quoted_row(at)),
            _ if first.is_alphabetic() => return self.word(at, is_between_rows),
            _ if is_space(first) => {}
            _ => self.note_data(at, is_between_rows)?,
        }
        Ok(first.len_utf8())
    }

    fn open_list(&mut self, at: usize) -> Result<()> {
        if let Some(outer) = self.open.last_mut() {
            outer.holds_lists = true;
            if self.mask.is_in_line {
                return Err(self.mixed(at));
            }
        }
        self.open.push(List { start: at, holds_lists: false });
        self.mask.erase(at..at + 1);
        self.row_start = at + 1;
        Ok(())
    }

    fn close_list(&mut self, at: usize) {
        let holds_lists = self.open.pop().is_some_and(|list| list.holds_lists);
        // Without a comma between them, lists on one line are groups within a row.
        let after = self.text[at + 1..].trim_start_matches(' ');
        if holds_lists {
            self.mask.break_line(at);
        } else if self.open.is_empty() && after.starts_with(OPENERS) {
            self.mask.erase(at..at + 1);
        } else {
            self.end_row(at);
        }
    }

    fn end_row(&mut self, at: usize) {
        self.mask.end_line(at);
        self.row_start = at + 1;
    }

    /// Whether a semicolon ends a row, as in `[1 2; 3 4]`, and not just a cell.
    fn has_several_cells(&mut self, at: usize) -> bool {
        let since = std::mem::replace(&mut self.row_start, at + 1);
        Field::whole(&self.text[since..at]).words().nth(1).is_some()
    }

    fn quoted_row(&mut self, at: usize) -> usize {
        self.mask.erase(at..at + 1);
        let Some(length) = self.text[at + 1..].find(['"', '\'']) else {
            return 1;
        };
        self.mask.break_line(at + 1 + length);
        length + 2
    }

    fn word(&mut self, at: usize, is_between_rows: bool) -> Result<usize> {
        let length = name_length(&self.text[at..]).max(1);
        let (word, after) = self.text[at..].split_at(length);
        if word == "dtype" {
            return Ok(self.erase_until(at, |c| c == ')'));
        }
        if after.starts_with("([") {
            self.mask.erase(at..at + length);
        } else {
            self.note_data(at, is_between_rows)?;
        }
        if BLANK_WORDS.contains(&word) {
            self.mask.erase(at..at + length);
            self.mask.replace(at..at + 1, ".");
        }
        Ok(length)
    }

    fn note_data(&mut self, at: usize, is_between_rows: bool) -> Result<()> {
        if is_between_rows && !self.open.is_empty() {
            return Err(self.mixed(at));
        }
        self.mask.is_in_line = true;
        Ok(())
    }

    fn erase_until(&mut self, at: usize, stops: fn(char) -> bool) -> usize {
        let length = self.text[at..].find(stops).unwrap_or(self.text.len() - at);
        self.mask.erase(at..at + length);
        length
    }

    fn mixed(&self, at: usize) -> Fault {
        let length = self.text[at..].chars().next().map_or(0, char::len_utf8);
        self.mask.fault(
            at..at + length,
            "this list holds both cells and lists",
            "give each row its own brackets, and write a negative number with `-`",
        )
    }
}
