//! Gathers rows until they make a grid, and no longer, so that few lines are held.

use super::cells::{Cell, SMALLEST_SIDE, Sudokus, cells, unpack_if_compact};
use super::pending::Pending;
use super::{Located, arrange, plain, runs, symbols};
use crate::base::fault::{Fault, Result};
use crate::base::limits::LIST_LENGTH;
use crate::read::layout::{Classifier, Context, Line, Row};
use crate::read::wrapping::Piece;
use crate::read::{Field, Header};
use crate::sudoku::Boxes;

/// Sections of a saved game that hold a player's progress, and no puzzle.
const PROGRESS: [&str; 5] = ["state", "pencilmarks", "colours", "colors", "solution"];

#[derive(Default)]
pub struct Gatherer {
    boxes: Option<Boxes>,
    classifier: Classifier,
    header: Option<Header>,
    context: Context,
    pending: Pending,
    /// Whether there has been a puzzle on one line.
    is_in_list: bool,
    /// Inside a section of progress: its lines so far. An empty line ends it.
    skipped: Option<usize>,
    pub found: Vec<Result<Located>>,
}

impl Gatherer {
    pub fn new(boxes: Option<Boxes>) -> Self {
        Self { boxes, ..Self::default() }
    }

    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    /// A mistake in a line is recorded in its place, and reading goes on.
    pub fn note(&mut self, outcome: Result<()>) {
        if let Err(fault) = outcome {
            self.end_grid();
            self.found.push(Err(fault));
        }
    }

    /// Whether the line was one that has a short cut.
    pub fn take_if_plain(&mut self, line: Field) -> bool {
        if self.skipped.is_some() || self.boxes.is_some_and(|boxes| boxes != plain::BOXES)
        {
            return false;
        }
        if let Some(puzzle) = plain::puzzle(line) {
            self.end_before_puzzle();
            self.record(Ok(puzzle));
        } else if let Some(row) = plain::row(line) {
            let outcome = self.take_row(row);
            self.note(outcome);
        } else {
            return false;
        }
        true
    }

    pub fn take(&mut self, piece: Piece) -> Result<()> {
        if let Piece::Line(line) = piece {
            if self.is_saved_progress(line) {
                return Ok(());
            }
            if self.take_runs(line) {
                return Ok(());
            }
        }

        match self.classifier.classify(piece, &Sudokus::default())? {
            Line::Remark => {}
            Line::Empty => self.end_grid_if_whole(),
            Line::Rule(line) => self.pending.push_rule(line),
            Line::Title(title) => {
                if self.pending.written > 0 {
                    self.end_grid();
                }
                self.context.heading = title.columns();
            }
            Line::Shape(header, _) => {
                self.end_grid();
                self.header = Some(header);
            }
            Line::Row(row) => self.take_row(row)?,
        }
        Ok(())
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
        is_move && self.pending.written == 0
    }

    /// Whether the line held puzzles in runs of characters, good or bad.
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
                puzzles.into_iter().for_each(|cells| self.add(Ok(cells)));
            }
            Err(fault) => self.note(Err(fault)),
        }
        true
    }

    /// Ends what stands before a puzzle on one line. That may be only its number, or at the
    /// start the number of puzzles.
    fn end_before_puzzle(&mut self) {
        /// A row of a 9 × 9 puzzle is longer than such a number.
        const MOST_DIGITS: usize = 8;

        self.is_in_list = true;
        if self.is_idle() {
            return;
        }
        let earlier = self.context.earlier;
        let is_label = |row: &Row| {
            let text =
                row.line().trimmed().text.trim_end_matches(['.', ':', ')', ',', ';']);
            let is_count =
                earlier == 0 && text.len() <= MOST_DIGITS && !text.starts_with('0');
            text.parse()
                .is_ok_and(|number: usize| number == earlier + 1 || is_count)
        };
        match &self.pending.rows[..] {
            [only] if is_label(only) => self.pending = Pending::default(),
            _ => self.end_grid(),
        }
    }

    fn take_row(&mut self, mut row: Row) -> Result<()> {
        if self.header.as_ref().is_some_and(|header| header.cells() == row.len()) {
            let cells = cells(row.cells(), row.len());
            self.end_grid();
            self.add_stated(cells);
            return Ok(());
        }

        unpack_if_compact(&mut row);
        LIST_LENGTH.admit(self.pending.rows.len() + 1)?;
        self.pending.push(row);
        if let Some(height) = self.pending.whole_grid() {
            let later = self.pending.rows.split_off(height);
            self.end_grid();
            later.into_iter().for_each(|row| self.pending.push(row));
        }
        Ok(())
    }

    /// A gap may stand between bands or rows too, so it ends only a grid that is whole.
    fn end_grid_if_whole(&mut self) {
        let Some(least_side) = self.pending.least_side() else {
            return;
        };
        let rows = self.pending.clone().into_rows();
        let boxes = self.boxes.or_else(|| arrange::ruled_boxes(&rows));
        let is_whole = match arrange::grids(rows, boxes, self.context).as_deref() {
            Ok([cells]) if cells.len().isqrt() >= least_side => {
                symbols::interpret(cells.clone(), boxes).is_ok()
            }
            _ => false,
        };
        if is_whole {
            self.end_grid();
        }
    }

    pub fn end_grid(&mut self) {
        let rows = std::mem::take(&mut self.pending).into_rows();
        let is_blank_grid =
            rows.len() > 1 && rows.iter().all(|row| row.len() == rows.len());
        if rows.is_empty() || rows.iter().all(Row::is_empty) && !is_blank_grid {
            return;
        }
        // Among puzzles of one line each, a few stray lines are each a mistake.
        let are_strays = self.is_in_list && (2..SMALLEST_SIDE).contains(&rows.len());
        let strays = are_strays.then(|| rows.clone());
        let boxes = self.boxes.or_else(|| arrange::ruled_boxes(&rows));
        match arrange::grids(rows, boxes, self.context) {
            Ok(grids) => {
                for cells in grids {
                    self.record(symbols::interpret(cells, boxes));
                }
            }
            Err(fault) => match strays {
                Some(rows) => rows
                    .chunks(1)
                    .filter(|row| !row[0].is_empty())
                    .for_each(|row| self.add(Err(arrange::misshapen(row)))),
                None => self.add(Err(fault)),
            },
        }
    }

    fn add(&mut self, cells: Result<Vec<Cell>>) {
        self.record(cells.and_then(|cells| symbols::interpret(cells, self.boxes)));
    }

    /// A grid under a header, which may state its boxes.
    fn add_stated(&mut self, cells: Result<Vec<Cell>>) {
        let stated = self.header.as_ref().and_then(|header| header.boxes);
        let boxes =
            stated.map(|[height, width]| Boxes::new(height as i128, width as i128));
        match boxes.transpose() {
            Ok(stated) => {
                let boxes = self.boxes.or(stated);
                self.record(cells.and_then(|cells| symbols::interpret(cells, boxes)));
            }
            Err(fault) => {
                self.add(Err(Fault::text(&fault.message, "correct the field `box`")))
            }
        }
    }

    fn record(&mut self, sudoku: Result<Located>) {
        self.context = Context { heading: None, earlier: self.context.earlier + 1 };
        self.found.push(sudoku);
    }
}
