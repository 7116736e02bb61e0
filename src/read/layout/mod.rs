//! Finds the structure of a text that holds rows of cells, whatever the cells mean.
//!
//! A `Classifier` tells what each unwrapped line is, and cuts a row into cells. The
//! `Gatherer` makes blocks of the rows. `sizes` and `labels` drop what only describes a
//! block. Nothing is passed over that could be data: a line that looks like a damaged row
//! stays a row, so that its reader refuses it.

mod cut;
mod damage;
mod gather;
mod labels;
mod markers;
mod numerals;
mod row;
mod sizes;
mod titles;

use super::fields::{CELL_END, Field};
use super::header::Header;
use super::wrapping::{Piece, Unwrapper};
use crate::base::fault::{Fault, Result, bail, fault};
pub use cut::Separator;
pub use gather::{BlockReader, Gap, Gatherer, read_blocks};
pub use labels::{counts_up, drop_labels};
pub use numerals::{may_be_thousands, whole_number};
pub use row::Row;
pub use sizes::drop_size_line;
pub use titles::{Title, is_row_of_letters};

/// What a reader's cells look like. That is all that the layout needs to know of them.
pub trait Alphabet {
    /// Whether a word could be a cell, or several that run together.
    fn is_cell(&self, word: &str) -> bool;

    /// Whether a line is a row, though it has letters in it as a title has.
    fn claims(&self, _words: &[Field]) -> bool {
        false
    }

    /// The fewest words that a line needs in order to count as a damaged row.
    fn shortest_row(&self) -> usize {
        3
    }

    /// Whether the grids are known to be square, which helps to tell labels from cells.
    fn is_square(&self) -> bool;
}

/// What the text before a block says about it.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The number of columns that a title just above the block names.
    pub heading: Option<usize>,
    /// How many grids or blocks have come before.
    pub earlier: usize,
}

impl Context {
    /// Moves on to the next grid or block.
    pub fn advance(&mut self) {
        *self = Self { heading: None, earlier: self.earlier + 1 };
    }
}

pub enum Line<'a> {
    Empty,
    /// A remark, or the fence of a block of code.
    Remark,
    /// A ruled line between rows.
    Rule(Field<'a>),
    Title(Title<'a>),
    /// From here on, each row is a whole grid of this shape.
    Shape(Header, Field<'a>),
    Row(Row),
}

#[derive(Default)]
pub struct Classifier {
    /// Under a header of cell names: how many empty fields stand before the first name,
    /// and how many names there are.
    named_columns: Option<[usize; 2]>,
}

impl Classifier {
    pub fn classify<'a>(
        &mut self,
        piece: Piece<'a>,
        alphabet: &impl Alphabet,
    ) -> Result<Line<'a>> {
        match piece {
            Piece::Line(line) => self.line(line, alphabet),
            Piece::Shape(header, place) => Ok(Line::Shape(header, place)),
            Piece::Cells(grid, cells) => {
                Ok(Line::Row(Row::new(grid, &cells, Separator::Markup)))
            }
        }
    }

    fn line<'a>(
        &mut self,
        written: Field<'a>,
        alphabet: &impl Alphabet,
    ) -> Result<Line<'a>> {
        let keeps_hash = alphabet.is_cell("#") || written.text.contains(CELL_END);
        let line = if keeps_hash {
            written
        } else {
            written.without_remark()
        };
        let text = line.trimmed().text;
        if text.is_empty() && line.text.len() < written.text.len()
            || text.starts_with("//")
            || line.is_fence()
        {
            return Ok(Line::Remark);
        }
        if line.is_rule() {
            return Ok(Line::Rule(line));
        }
        if let Some(title) = Title::of_columns(line) {
            return Ok(Line::Title(title));
        }

        let (mut cells, separator) = cut::cut(markers::without_marker(line));
        if cells.is_empty() {
            return Ok(Line::Empty);
        }
        let words: Vec<Field> =
            cells.iter().copied().filter(|cell| !cell.text.is_empty()).collect();
        let is_error =
            |it: &&Field| it.is_spreadsheet_error() && !alphabet.is_cell(it.text);
        if let Some(error) = words.iter().find(is_error) {
            bail!(BadText, "this cell holds the error {}", error.quoted();
                hint: "mend the cell in the spreadsheet, or take its row out";
                at(error.range(), "here"));
        }
        if let Some(header) = Header::read(&words)? {
            let margin = cells.iter().take_while(|cell| cell.text.is_empty()).count();
            self.named_columns = Some([margin, words.len()]);
            return Ok(Line::Shape(header, line));
        }

        match self.named_columns {
            Some(columns) if separator != Separator::Space => {
                drop_margins(&mut cells, columns);
            }
            _ if has_cell_after_gap(&cells, alphabet) => {}
            _ => {
                if let Some(title) = Title::read(line, &words, alphabet) {
                    return Ok(Line::Title(title));
                }
            }
        }
        Ok(Line::Row(Row::new(line, &cells, separator)))
    }
}

/// Whether text is followed by empty fields and then cells, which rules out a title.
fn has_cell_after_gap(cells: &[Field], alphabet: &impl Alphabet) -> bool {
    let is_empty = |cell: &&Field| cell.text.is_empty();
    let from_first_word = cells.iter().skip_while(is_empty);
    let from_gap = from_first_word.skip_while(|cell| !is_empty(cell));
    let mut later = from_gap.filter(|cell| !is_empty(cell)).peekable();
    later.peek().is_some()
        && later.all(|cell| cell.text.len() < 3 && alphabet.is_cell(cell.text))
}

/// Drops the empty fields round the cells, so as to leave one cell for each name.
fn drop_margins(cells: &mut Vec<Field>, [margin, names]: [usize; 2]) {
    let outside = cells.iter().take(margin).chain(cells.iter().skip(margin + names));
    if cells.len() >= margin + names && outside.clone().all(|cell| cell.text.is_empty()) {
        cells.truncate(margin + names);
        cells.drain(..margin);
    } else if cells.iter().filter(|cell| !cell.text.is_empty()).count() == names {
        cells.retain(|cell| !cell.text.is_empty());
    }
}

/// Unwraps and classifies each line of a whole text.
pub fn each_line(
    text: &str,
    alphabet: &impl Alphabet,
    mut visit: impl FnMut(Line) -> Result<()>,
) -> Result<()> {
    let mut classifier = Classifier::default();
    let mut classify = |piece: Piece| visit(classifier.classify(piece, alphabet)?);

    let mut unwrapper = Unwrapper::default();
    for line in Field::whole(text).lines() {
        unwrapper.feed(line, &mut classify)?;
    }
    unwrapper.finish(&mut classify)
}

/// The refusal of a text that could be read in two ways.
pub fn two_readings(subject: &str, [first, second]: [&str; 2], hint: &str) -> Fault {
    fault!(AmbiguousText, "{subject} may be {first}, or {second}";
        hint: "{hint}")
}
