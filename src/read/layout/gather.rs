//! Gathers rows into blocks, for the readers of grids, pictures and sudokus.
//!
//! Blocks follow from the form of the lines alone. The reader gives the cells a meaning.

use super::row::Row;
use super::{Alphabet, Context, Line, each_line};
use crate::base::fault::Result;
use crate::base::limits::LIST_LENGTH;
use crate::read::fields::Field;
use crate::read::header::Header;

/// What stands between two rows, and may end a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    EmptyLine,
    Title,
}

/// Says where a block of rows ends, and gives it its meaning.
pub trait BlockReader {
    /// Sees each line first. It may refuse the line, or give another in its place.
    fn inspect<'a>(&mut self, line: Line<'a>, so_far: &Gatherer) -> Result<Line<'a>>;

    fn ends_at(&self, parting: Gap, so_far: &Gatherer) -> bool;

    /// How many of the rows are a block for certain, whatever follows them.
    fn whole_block(&self, rows: &[Row]) -> Option<usize>;

    /// Takes a block, perhaps empty, and advances `context` for each grid or block in it.
    fn take_block(&mut self, rows: Vec<Row>, context: &mut Context) -> Result<()>;

    /// From here on, each row is a whole grid of the header's shape.
    fn take_header(&mut self, header: Header, place: Field) -> Result<()>;
}

#[derive(Default)]
pub struct Gatherer {
    /// The rows since the last block ended.
    pub rows: Vec<Row>,
    pub context: Context,
    /// The number of empty lines and titles since the last row.
    pub gap: usize,
}

impl Gatherer {
    pub fn take(&mut self, line: Line, reader: &mut impl BlockReader) -> Result<()> {
        match reader.inspect(line, self)? {
            Line::Remark | Line::Rule(_) => Ok(()),
            Line::Empty => self.part(Gap::EmptyLine, reader),
            Line::Title(title) => {
                self.part(Gap::Title, reader)?;
                self.context.heading = title.columns();
                Ok(())
            }
            Line::Shape(header, place) => {
                self.end_block(reader)?;
                reader.take_header(header, place)
            }
            Line::Row(row) => self.push(row, reader),
        }
    }

    pub fn end_block(&mut self, reader: &mut impl BlockReader) -> Result<()> {
        reader.take_block(std::mem::take(&mut self.rows), &mut self.context)
    }

    fn part(&mut self, parting: Gap, reader: &mut impl BlockReader) -> Result<()> {
        self.gap += 1;
        if reader.ends_at(parting, self) {
            self.end_block(reader)?;
        }
        Ok(())
    }

    fn push(&mut self, mut row: Row, reader: &mut impl BlockReader) -> Result<()> {
        LIST_LENGTH.admit(self.rows.len() + 1)?;
        row.gap_above = std::mem::take(&mut self.gap);
        self.rows.push(row);

        let Some(height) = reader.whole_block(&self.rows) else {
            return Ok(());
        };
        let later = self.rows.split_off(height);
        self.end_block(reader)?;
        later
            .into_iter()
            .try_for_each(|row| self.take(Line::Row(row), reader))
    }
}

/// Hands a reader all the blocks of a whole text.
pub fn read_blocks(
    text: &str,
    alphabet: &impl Alphabet,
    reader: &mut impl BlockReader,
) -> Result<()> {
    let mut gatherer = Gatherer::default();
    each_line(text, alphabet, |line| gatherer.take(line, reader))?;
    gatherer.end_block(reader)
}
