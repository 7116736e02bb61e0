//! Cuts delimited text into rows of fields, with the quoting of RFC 4180.
//!
//! The csv crate never rejects a stray quote and does not say where a field lies, and an
//! error needs both.

use crate::base::fault::{Result, bail};
use crate::base::limits::LIST_LENGTH;
use crate::read::fields::{CELL_END, Field, is_space};
use crate::read::formula::unguarded;

pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const LINE_ENDS: [char; 2] = ['\n', '\r'];
/// How an empty text is written where it would otherwise be an empty line.
const EMPTY_QUOTES: &str = "\"\"";

#[derive(Clone)]
pub struct RowReader<'a> {
    /// The text that has not been read.
    rest: Field<'a>,
    separator: char,
    /// The current row: each field with its quotes, but without the spaces round it.
    fields: Vec<Field<'a>>,
}

impl<'a> RowReader<'a> {
    pub fn new(text: Field<'a>, separator: char) -> Self {
        Self { rest: text, separator, fields: Vec::new() }
    }

    /// The first row. With row names it is a field short, so an empty one is put first.
    pub fn header(&mut self, has_row_names: bool) -> Result<Option<&[Field<'a>]>> {
        let Some(&[first, ..]) = self.next_row(false)? else {
            return Ok(None);
        };
        if has_row_names {
            self.fields.insert(0, first.part(&first.text[..0]));
        }
        Ok(Some(&self.fields))
    }

    /// Whether the text starts as R writes a table: with its headings and the name of
    /// each row in quotes, and no heading above those names.
    pub fn has_row_names(mut self) -> bool {
        let is_quoted = |field: &Field| field.text.starts_with('"');
        let headings = match self.next_row(false) {
            Ok(Some(header)) if header.iter().all(is_quoted) => header.len(),
            _ => return false,
        };
        matches!(self.next_row(false), Ok(Some(row @ [name, .., last]))
            if row.len() == headings + 1 && is_quoted(name) && !last.text.is_empty())
    }

    /// The next row that is not empty. Where a table has one column, `""` is a row.
    pub fn next_row(&mut self, has_one_column: bool) -> Result<Option<&[Field<'a>]>> {
        while !self.rest.text.is_empty() {
            self.read_row()?;
            let is_empty = match self.fields[..] {
                [only] if has_one_column => only.text.is_empty(),
                _ => self.fields.iter().all(|&field| is_blank(field)),
            };
            if !is_empty {
                return Ok(Some(&self.fields));
            }
        }
        Ok(None)
    }

    fn read_row(&mut self) -> Result<()> {
        self.fields.clear();
        loop {
            let field = self.read_field()?;
            LIST_LENGTH.admit(self.fields.len() + 1)?;
            self.fields.push(field);

            let Some(end) = self.rest.text.chars().next() else {
                return Ok(());
            };
            self.take(end.len_utf8());
            if end != self.separator {
                return Ok(());
            }
        }
    }

    /// Reads up to the separator or the line end that follows the field.
    fn read_field(&mut self) -> Result<Field<'a>> {
        self.take_until(|c| !is_space(c));
        if !self.rest.text.starts_with('"') || self.separator == CELL_END {
            return Ok(self.take_until(|_| false).trimmed());
        }

        let opening = self.rest.start..self.rest.start + 1;
        let Some(length) = quoted_length(self.rest.text) else {
            bail!(BadText, "this quote is never closed";
                hint: "end the field with a quote; inside quotes, write a quote twice";
                at(opening, "it opens here"));
        };
        let field = self.take(length);

        let stray = self.take_until(|_| false).trimmed();
        if !stray.text.is_empty() {
            bail!(BadText, "this field goes on after its closing quote";
                hint: "close each quote at the end of its field; inside quotes, write a \
                    quote twice";
                at(stray.range(), "this is outside the quotes");
                at(opening, "they open here"));
        }
        Ok(field)
    }

    /// Takes the text before a character that `stops`, or before the end of the field.
    fn take_until(&mut self, stops: impl Fn(char) -> bool) -> Field<'a> {
        let text = self.rest.text;
        let end =
            text.find(|c| c == self.separator || LINE_ENDS.contains(&c) || stops(c));
        self.take(end.unwrap_or(text.len()))
    }

    fn take(&mut self, length: usize) -> Field<'a> {
        let (taken, rest) = self.rest.text.split_at(length);
        let taken = self.rest.part(taken);
        self.rest = self.rest.part(rest);
        taken
    }
}

/// The bytes from the quote that starts `text` to its closing quote, both included.
pub fn quoted_length(text: &str) -> Option<usize> {
    let mut length = 1;
    loop {
        length += text[length..].find('"')? + 1;
        if !text[length..].starts_with('"') {
            return Some(length);
        }
        length += 1;
    }
}

pub fn is_blank(field: Field) -> bool {
    field.text.is_empty() || field.text == EMPTY_QUOTES
}

/// The value of a field: without its quotes, and without the apostrophes that keep a
/// spreadsheet from taking it for a formula.
pub fn content(field: Field) -> String {
    match field.text.strip_prefix('"') {
        Some(rest) => unguarded(&rest[..rest.len() - 1].replace(EMPTY_QUOTES, "\"")),
        None => unguarded(field.text),
    }
}
