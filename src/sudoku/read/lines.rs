//! Takes the lines that stand for themselves: puzzles on one line, and the parts of a
//! saved game that hold no puzzle. The others go to the gatherer.

use super::blocks::SudokuBlocks;
use super::cells::SudokuAlphabet;
use super::pending::Pending;
use super::{LocatedSudoku, plain, runs, symbols};
use crate::base::fault::Result;
use crate::read::Field;
use crate::read::layout::{Classifier, Gatherer, Line, Row};
use crate::read::wrapping::Piece;
use crate::sudoku::Boxes;

/// Sections of a saved game that hold a player's progress, and no puzzle.
const PROGRESS: [&str; 5] = ["state", "pencilmarks", "colours", "colors", "solution"];

#[derive(Default)]
pub struct LineReader {
    classifier: Classifier,
    gatherer: Gatherer,
    pub blocks: SudokuBlocks,
    /// Within a `PROGRESS` section, the number of lines skipped. An empty line ends it.
    skipped: Option<usize>,
}

impl LineReader {
    pub fn new(boxes: Option<Boxes>) -> Self {
        let mut reader = Self::default();
        reader.blocks.boxes = boxes;
        reader
    }

    pub fn is_idle(&self) -> bool {
        self.gatherer.rows.is_empty() && !self.blocks.pending.has_dashed_rows()
    }

    /// Records a line's fault, if it has one, in order among the sudokus.
    pub fn record_fault(&mut self, outcome: Result<()>) {
        if let Err(fault) = outcome {
            self.end_grid();
            self.blocks.found.push(Err(fault));
        }
    }

    pub fn end_grid(&mut self) {
        let outcome = self.gatherer.end_block(&mut self.blocks);
        self.blocks.found.extend(outcome.err().map(Err));
    }

    /// Reads the line by a fast path if one applies, and returns whether one did.
    pub fn take_if_plain(&mut self, line: Field) -> bool {
        if self.skipped.is_some()
            || self.blocks.boxes.is_some_and(|boxes| boxes != plain::BOXES)
        {
            return false;
        }
        if let Some(puzzle) = plain::puzzle(line) {
            self.end_before_puzzle();
            self.record(Ok(puzzle));
        } else if let Some(row) = plain::row(line) {
            let outcome = self.take_line(Line::Row(row));
            self.record_fault(outcome);
        } else {
            return false;
        }
        true
    }

    pub fn take(&mut self, piece: Piece) -> Result<()> {
        if let Piece::Line(line) = piece
            && (self.is_saved_progress(line) || self.take_runs(line))
        {
            return Ok(());
        }

        let line = self.classifier.classify(piece, &SudokuAlphabet::default())?;
        self.take_line(line)
    }

    fn take_line(&mut self, line: Line) -> Result<()> {
        if let Line::Row(row) = &line
            && let Some(sudoku) = self.blocks.under_header(row)
        {
            self.end_grid();
            self.record(sudoku);
            return Ok(());
        }
        self.gatherer.take(line, &mut self.blocks)
    }

    /// Whether the line is one of a saved game that holds no puzzle.
    fn is_saved_progress(&mut self, line: Field) -> bool {
        let text = line.without_remark().trimmed().text;
        let section = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(name) =
            section.filter(|name| name.len() > 3 && name.chars().all(char::is_alphabetic))
        {
            self.end_grid();
            self.skipped = PROGRESS.contains(&name.to_lowercase().as_str()).then_some(0);
            return true;
        }
        if let Some(lines) = self.skipped {
            let has_ended = line.trimmed().text.is_empty() && lines > 0;
            self.skipped = (!has_ended).then_some(lines + usize::from(!text.is_empty()));
            return true;
        }

        // Simple Sudoku lists the moves under the grid, as `I003` and `E01001`.
        let is_move = text.strip_prefix(['I', 'E']).is_some_and(|rest| {
            line.part(rest).is_digits() && (3..=5).contains(&rest.len())
        });
        is_move && self.blocks.pending.written == 0
    }

    /// Reads any puzzles written as runs. Returns whether there were any, even faulty.
    fn take_runs(&mut self, line: Field) -> bool {
        // In a web address, `#` starts no remark.
        let is_address = line.text.starts_with("http");
        let line = if is_address {
            line
        } else {
            line.without_remark()
        };
        if line.trimmed().text.starts_with("//") {
            return false;
        }
        match runs::puzzles(line) {
            Ok(puzzles) if puzzles.is_empty() => return false,
            _ if line.is_rule() => return false,
            Ok(puzzles) => {
                self.end_before_puzzle();
                for cells in puzzles {
                    self.record(symbols::interpret(cells, self.blocks.boxes));
                }
            }
            Err(fault) => self.record_fault(Err(fault)),
        }
        true
    }

    /// Ends the block above a puzzle on one line. A lone number there is dropped if it is
    /// that puzzle's number, or the number of puzzles at the start of the text.
    fn end_before_puzzle(&mut self) {
        /// A row of a 9 × 9 puzzle is longer than such a number.
        const MOST_DIGITS: usize = 8;

        self.blocks.is_in_list = true;
        if self.is_idle() {
            return;
        }
        let earlier = self.gatherer.context.earlier;
        let is_label = |row: &Row| {
            let text =
                row.line().trimmed().text.trim_end_matches(['.', ':', ')', ',', ';']);
            let is_count =
                earlier == 0 && text.len() <= MOST_DIGITS && !text.starts_with('0');
            text.parse()
                .is_ok_and(|number: usize| number == earlier + 1 || is_count)
        };
        match &self.gatherer.rows[..] {
            [only] if is_label(only) => {
                self.gatherer.rows.clear();
                self.blocks.pending = Pending::default();
            }
            _ => self.end_grid(),
        }
    }

    fn record(&mut self, sudoku: Result<LocatedSudoku>) {
        self.blocks.record(sudoku, &mut self.gatherer.context);
    }
}
