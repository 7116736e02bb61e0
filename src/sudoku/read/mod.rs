//! Reads sudokus in the forms that people bring, a line at a time, so that a file of any
//! length streams. Rows gather until they make a grid; a puzzle on one line stands alone.

mod line;
mod symbols;

use std::ops::Range;

use super::{Boxes, Sudoku};
use crate::fault::{Code, Fault, Result};
use crate::limits::LIST_SIZE;
use crate::text::{Field, Header, commonest};
use crate::words::counted;
use line::{Cell, Line, Row, classify};

/// A sudoku, and where each of its cells stands in the text.
pub struct Located {
    pub sudoku: Sudoku,
    pub places: Vec<Range<u32>>,
}

pub fn no_sudoku() -> Fault {
    Fault::text(
        "this text holds no sudoku",
        "write a line for each row, or 81 characters on one line, with `.` for a blank",
    )
}

pub fn read_sudoku(text: &str, boxes: Option<Boxes>) -> Result<Located> {
    let mut found = read_sudokus(text, boxes)?;
    match &found[..] {
        [_] => Ok(found.remove(0)),
        all => {
            let message = format!("this text holds {} sudokus, not one", all.len());
            let fault = Fault::text(message, "read them all with `sudokus(…)`");
            let Range { start, end } = all[1].places[0];
            Err(fault.at(start as usize..end as usize, "the second starts here"))
        }
    }
}

pub fn read_sudokus(text: &str, boxes: Option<Boxes>) -> Result<Vec<Located>> {
    let mut reader = Reader::new(boxes);
    for line in Field::whole(text).lines() {
        reader.feed(line);
        if let Some(Ok(last)) = reader.finished.last() {
            // A cell takes two bytes, and its place eight.
            let bytes_each = 10 * last.places.len();
            LIST_SIZE.admit(reader.finished.len() * bytes_each)?;
        }
        if let Some(Err(fault)) =
            reader.finished.iter().rev().take(2).find(|found| found.is_err())
        {
            return Err(fault.clone());
        }
    }
    reader.flush();
    if reader.finished.is_empty() {
        return Err(no_sudoku());
    }
    reader.finished.into_iter().collect()
}

#[derive(Default)]
pub struct Reader {
    boxes: Option<Boxes>,
    rows: Vec<Row>,
    /// How many of `rows` are more than separators.
    written_rows: usize,
    header: Option<Header>,
    /// Among puzzles of one line each, any other line is a mistake and not a title.
    in_list: bool,
    /// Inside a section such as `[State]`, which holds a player's progress: its lines so
    /// far. An empty line ends it.
    skipped: Option<usize>,
    /// What has been read; the caller takes it away.
    pub finished: Vec<Result<Located>>,
}

impl Reader {
    pub fn new(boxes: Option<Boxes>) -> Self {
        Self { boxes, ..Self::default() }
    }

    /// Whether no earlier line is still needed.
    pub fn is_idle(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn feed(&mut self, line: Field) {
        match classify(line, self.header.as_ref()) {
            Line::Section { is_puzzle } => {
                self.flush();
                self.skipped = (!is_puzzle).then_some(0);
            }
            _ if self.skipped.is_some() => self.skip(line),
            Line::Nothing => self.close_with_blank_rows(),
            Line::Header(header) => {
                self.flush();
                self.header = Some(header);
            }
            Line::Title if self.in_list => {
                let hint = "a puzzle is 81 characters, with `.` for a blank; \
                    start a remark with `#`";
                let fault = Fault::text("this line is not a puzzle", hint);
                self.fail(fault.at(line.trimmed().range(), "here"));
            }
            Line::Title => self.flush(),
            Line::Bad(fault) => self.fail(fault),
            Line::Whole(cells) => {
                self.in_list = true;
                self.flush();
                self.finish(cells);
            }
            Line::Row(row) => self.push_row(row),
        }
    }

    /// Counts a line of a skipped section, or ends the section at an empty line.
    fn skip(&mut self, line: Field) {
        let Some(lines) = &mut self.skipped else {
            return;
        };
        if !line.trimmed().text.is_empty() {
            *lines += 1;
        } else if *lines > 0 {
            self.skipped = None;
        }
    }

    /// Ends the grid once it has as many written rows as its rows have cells.
    fn push_row(&mut self, row: Row) {
        if !row.is_only_separators {
            self.written_rows += 1;
        }
        self.rows.push(row);

        let written = self.rows.iter().filter(|row| !row.is_only_separators);
        let widest =
            written.take(3).map(|row| row.cells.len()).max().unwrap_or(usize::MAX);
        if self.written_rows >= widest.max(4) && self.written_rows >= self.width() {
            self.flush();
        }
    }

    fn width(&self) -> usize {
        commonest(self.rows.iter().map(|row| row.cells.len())).unwrap_or(0)
    }

    /// In CSV a row of blanks looks like an empty row, so only a gap tells that a grid is
    /// whole.
    fn close_with_blank_rows(&mut self) {
        self.drop_trailing_separators();
        if self
            .rows
            .first()
            .is_some_and(|row| row.cells.len() == self.rows.len())
            && self.rows.len() == self.width()
        {
            self.flush();
        }
    }

    /// A separator at the end of every row looks like one blank too many.
    fn drop_trailing_separators(&mut self) {
        let has_one = |row: &Row| {
            row.cells.len() == self.rows.len() + 1
                && row.cells.last().is_some_and(|(_, place)| place.is_empty())
        };
        if self.rows.len() >= 4
            && self.rows.iter().all(has_one)
            && Boxes::for_side(self.rows.len()).height > 1
        {
            for row in &mut self.rows {
                row.cells.pop();
            }
        }
    }

    fn fail(&mut self, fault: Fault) {
        // The rows before a bad one are part of the same mistake.
        if self.in_list {
            self.flush();
        }
        self.rows.clear();
        self.written_rows = 0;
        self.finished.push(Err(fault));
    }

    fn finish(&mut self, cells: Vec<Cell>) {
        self.finished.push(symbols::interpret(cells, self.boxes));
    }

    /// Ends the grid that is being gathered. Call it after the last line.
    pub fn flush(&mut self) {
        self.drop_trailing_separators();
        let width = self.width();
        let mut rows = std::mem::take(&mut self.rows);
        let written = std::mem::take(&mut self.written_rows);

        if !is_square(&rows, width) {
            if written < width && rows.len() > width && written > 0 {
                let message = "it is not clear which empty rows belong to this grid";
                let hint = "remove the spare rows, or write `.` or `0` in each blank";
                let fault = Fault::new(Code::AmbiguousText, message, hint);
                self.finished
                    .push(Err(fault.at(rows[0].range.clone(), "it starts here")));
                return;
            }
            rows.retain(|row| !row.is_only_separators);
        }

        if self.are_whole_puzzles(&rows, width) {
            for row in rows {
                self.finish(row.cells);
            }
        } else if is_square(&rows, width) && width > 0 {
            self.finish(rows.into_iter().flat_map(|row| row.cells).collect());
        } else if self.in_list {
            for row in rows {
                let cells = counted(row.cells.len(), "cell");
                let message = format!("this line has {cells}, which is no whole puzzle");
                let fault = Fault::text(message, "a 9 x 9 puzzle on one line has 81");
                self.finished.push(Err(fault.at(row.range, "here")));
            }
        } else if let Some(fault) = misshapen(&rows, width) {
            self.finished.push(Err(fault));
        }
    }

    /// Whether each row is a small puzzle by itself, and not a row of one large grid.
    fn are_whole_puzzles(&self, rows: &[Row], width: usize) -> bool {
        if rows.is_empty() || !rows.iter().all(Row::could_be_whole) {
            return false;
        }
        match self.boxes {
            Some(boxes) => boxes.side() != width,
            None => !is_square(rows, width) || rows.iter().any(Row::repeats),
        }
    }
}

fn is_square(rows: &[Row], width: usize) -> bool {
    rows.len() == width && rows.iter().all(|row| row.cells.len() == width)
}

/// Why rows make no grid. `None` if there are no rows.
fn misshapen(rows: &[Row], width: usize) -> Option<Fault> {
    let hint = "give every row as many cells as there are rows, with `.` for a blank";
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let cells = counted(row.cells.len(), "cell");
        let message = format!("this row has {cells}, but the others have {width}");
        return Some(Fault::text(message, hint).at(row.range.clone(), "here"));
    }

    let last = rows.last()?;
    let height = counted(rows.len(), "row");
    let message = format!("this grid has {height} of {}", counted(width, "cell"));
    Some(Fault::text(message, hint).at(last.range.clone(), "here"))
}
