//! The command `solve`: streams a file of puzzles through all the threads, a batch at a
//! time.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use super::ending::Ending;
use super::session::Session;
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Source};
use crate::base::fault::{Code, Fault, Result};
use crate::base::limits::TEXT_LENGTH;
use crate::base::progress::Goal;
use crate::eval::loading::{Data, DataOptions, load_data, name_of};
use crate::host::files::tap::tapped;
use crate::read::{Field, LineReader, SheetNotes, is_spreadsheet};
use crate::render::cells::one_line;
use crate::sudoku::{Reader, Sudoku, level, no_sudoku, solutions};

/// The most puzzles in a batch. Memory does not grow with the file beyond one batch.
const BATCH_PUZZLES: usize = 1000;
/// Large puzzles are slow, so fewer of them make a batch.
const BATCH_CELLS: usize = 81 * BATCH_PUZZLES;

pub fn solve(session: &mut Session, path: &Path, shows_level: bool) -> Ending {
    let Input { bytes, size, sheet } = Input::open(session, path)?;
    let bytes_read = Rc::new(Cell::new(0));
    let total = bytes_read.clone();
    let input = tapped(bytes, move |read| {
        total.set(total.get() + read.len() as u64)
    });
    let mut puzzles = Puzzles::new(path, input, sheet);

    // Someone who types a puzzle wants the answer at once.
    let is_typed = path == "-" && io::stdin().is_terminal();
    let batch_size = if is_typed { 1 } else { BATCH_PUZZLES };
    let meter = session.control.meter(Goal::Other);
    let mut bytes_solved = 0;

    while !puzzles.has_ended {
        let batch = puzzles.next_batch(batch_size, session)?;
        print_answers(session, &batch, shows_level)?;

        if size > 0 {
            meter.advance((bytes_read.get() - bytes_solved) as f64 / size as f64);
        }
        bytes_solved = bytes_read.get();
    }

    if !puzzles.has_found_any {
        return Err(puzzles.explained(no_sudoku()).into());
    }
    Ok(puzzles.status)
}

struct Input {
    bytes: Box<dyn Read>,
    /// The size in bytes, or 0 if it is not known.
    size: u64,
    sheet: Option<SheetNotes>,
}

impl Input {
    fn open(session: &mut Session, path: &Path) -> Result<Self, Diagnostic> {
        if path == "-" {
            return Ok(Self { bytes: Box::new(io::stdin()), size: 0, sheet: None });
        }
        if is_spreadsheet(path) {
            let Data { source, sheet } =
                load_data(session, path, &DataOptions::default(), &TEXT_LENGTH)?;
            if let Some(Err(fault)) = sheet.as_ref().map(SheetNotes::require_single_cells)
            {
                return Err(Diagnostic::inside(&fault, &source, 0));
            }
            let bytes = Box::new(io::Cursor::new(source.text.clone()));
            return Ok(Self { bytes, size: source.text.len() as u64, sheet });
        }

        let unreadable = |error| Fault::io(error, "read", path);
        let file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        Ok(Self { bytes: Box::new(file), size, sheet: None })
    }
}

/// The puzzles of a file, read a line at a time.
struct Puzzles<'a> {
    path: &'a Path,
    sheet: Option<SheetNotes>,
    lines: LineReader<'a>,
    reader: Reader,
    /// The lines that an error from the reader may still point into.
    recent_lines: String,
    /// The number of the first of `recent_lines`.
    first_recent_line: usize,
    lines_read: usize,
    has_ended: bool,
    /// Whether there has been a puzzle, good or bad.
    has_found_any: bool,
    /// The exit status that the bad puzzles call for.
    status: u8,
}

impl<'a> Puzzles<'a> {
    fn new(path: &'a Path, input: impl Read + 'a, sheet: Option<SheetNotes>) -> Self {
        Self {
            path,
            sheet,
            lines: LineReader::new(input),
            reader: Reader::new(None),
            recent_lines: String::new(),
            first_recent_line: 1,
            lines_read: 0,
            has_ended: false,
            has_found_any: false,
            status: 0,
        }
    }

    /// Adds a hint if the file's encoding, or the choice of sheet, may explain the fault.
    fn explained(&self, mut fault: Fault) -> Fault {
        let is_garbled = |(place, _): &(Range<usize>, String)| {
            let text = self.recent_lines.get(place.clone()).unwrap_or_default();
            text.contains(char::REPLACEMENT_CHARACTER)
        };
        if fault.places.iter().any(is_garbled) {
            fault.0.hint =
                "the file is not saved as UTF-8; save it so, or as .xlsx".into();
        }
        match &self.sheet {
            Some(sheet) => sheet.with_other_sheets(fault),
            None => fault,
        }
    }

    /// Reads up to about `size` puzzles. A bad puzzle is reported and skipped.
    fn next_batch(&mut self, size: usize, session: &Session) -> Result<Vec<Sudoku>> {
        let mut batch = Vec::new();
        let mut cells = 0;
        while batch.len() < size && cells <= BATCH_CELLS && !self.has_ended {
            self.feed_line()?;

            for found in std::mem::take(self.reader.found()) {
                self.has_found_any = true;
                match found {
                    Ok(found) => {
                        cells += found.sudoku.cells.len();
                        batch.push(found.sudoku);
                    }
                    Err(fault) => {
                        let name = name_of(self.path);
                        let source = Source::excerpt(
                            &name,
                            &self.recent_lines,
                            self.first_recent_line,
                        );
                        let error =
                            Diagnostic::inside(&self.explained(fault), &source, 0);
                        self.status = self.status.max(session.console.errors(&[error]));
                    }
                }
            }
        }
        Ok(batch)
    }

    fn feed_line(&mut self) -> Result<()> {
        if self.reader.is_idle() {
            self.recent_lines.clear();
            self.first_recent_line = self.lines_read + 1;
        }

        let start = self.recent_lines.len();
        let outcome = self.lines.read_line(&mut self.recent_lines);
        match outcome.map_err(|error| Fault::io(error, "read", self.path)) {
            Ok(has_line) => self.has_ended = !has_line,
            // One line of binary rubbish is a bad line like any other.
            Err(fault) if fault.code == Code::BadText && self.has_found_any => {
                self.recent_lines.push_str("\u{fffd}\n");
            }
            Err(fault) => return Err(fault),
        }
        self.lines_read += 1;

        if self.has_ended {
            self.reader.finish();
        } else {
            let text = self.recent_lines[start..].trim_end_matches('\n');
            self.reader.feed(Field { text, start });
        }
        Ok(())
    }
}

fn print_answers(session: &Session, batch: &[Sudoku], shows_level: bool) -> Result<()> {
    let control = session.control;
    control.check()?;
    let answers = control.map(batch, |puzzle| answer(puzzle, shows_level, control));

    session.console.result(|out| {
        for answer in answers {
            writeln!(out, "{}", answer?)?;
        }
        Ok(())
    })
}

fn answer(puzzle: &Sudoku, shows_level: bool, control: &Control) -> Result<String> {
    Ok(match &solutions(puzzle, 2, control)?[..] {
        [] => "none".into(),
        [only] if shows_level => {
            format!("{} {}", one_line(only), level(puzzle, control)?.name())
        }
        [only] => one_line(only),
        _ => "multiple".into(),
    })
}
