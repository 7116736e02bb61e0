//! The command `solve`: streams a file of puzzles through all the threads, a batch at a time.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::ending::Ending;
use super::session::Session;
use crate::diagnostic::{Diagnostic, Source};
use crate::fault::{Code, Fault, Result};
use crate::render::cells::one_line;
use crate::sudoku::{Reader, Sudoku, no_sudoku, solutions};
use crate::text::{Field, LineReader};

/// Small enough that a thousand lines fill it, so that memory does not grow beyond theirs.
const BATCH: usize = 1000;

/// Counts the bytes that pass, for the progress bar.
struct Counted<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .read(buffer)
            .inspect(|&count| self.1.set(self.1.get() + count as u64))
    }
}

pub fn solve(session: &mut Session, path: &Path) -> Ending {
    let unreadable = |error| Fault::io(error, "read", path);
    let (input, size): (Box<dyn Read>, u64) = match path == "-" {
        true => (Box::new(io::stdin()), 0),
        false => File::open(path)
            .and_then(|file| Ok((file.metadata()?.len(), file)))
            .map(|(size, file)| (Box::new(file) as _, size))
            .map_err(unreadable)?,
    };
    let (name, bytes_read) = (
        if path == "-" {
            "<stdin>".into()
        } else {
            path.display().to_string()
        },
        Cell::new(0),
    );
    let mut lines = LineReader::new(Counted(input, &bytes_read)).map_err(unreadable)?;
    let most_waiting = if path == "-" && io::stdin().is_terminal() {
        1
    } else {
        BATCH
    };
    let (mut reader, meter) = (Reader::new(None), session.control.meter());
    // The lines that the reader may still point into, and the number of the first of them.
    let (mut text, mut first_line, mut line_count) = (String::new(), 1, 0);
    let (mut batch, mut cells, mut status, mut seen) = (Vec::new(), 0, 0, 0);
    let (mut goes_on, mut solved_bytes) = (true, 0);
    while goes_on {
        if reader.is_idle() {
            text.clear();
            first_line = line_count + 1;
        }
        let start = text.len();
        goes_on = match lines.read_line(&mut text).map_err(unreadable) {
            // One line of binary rubbish is a bad line like any other.
            Err(fault) if fault.code == Code::BadText && seen > 0 => {
                text.push_str("\u{fffd}\n");
                true
            }
            other => other?,
        };
        line_count += 1;
        match goes_on {
            true => {
                reader.feed(Field { text: text[start..].trim_end_matches('\n'), start })
            }
            false => reader.flush(),
        }
        for found in reader.finished.drain(..) {
            seen += 1;
            match found {
                Ok(found) => {
                    cells += found.sudoku.cells.len();
                    batch.push(found.sudoku);
                }
                Err(fault) => {
                    status = status.max(session.console.errors(&[Diagnostic::inside(
                        &fault,
                        &Source::excerpt(&name, &text, first_line),
                        0,
                    )]))
                }
            }
        }
        // Large puzzles are slow, so fewer of them make a batch.
        if batch.len() >= most_waiting || cells > 81 * BATCH || !goes_on {
            answer(session, &batch)?;
            meter.advance(if size > 0 {
                (bytes_read.get() - solved_bytes) as f64 / size as f64
            } else {
                0.0
            });
            batch.clear();
            (cells, solved_bytes) = (0, bytes_read.get());
        }
    }
    if seen == 0 {
        Err(no_sudoku().into())
    } else {
        Ok(status)
    }
}

fn answer(session: &Session, batch: &[Sudoku]) -> Result<()> {
    let control = session.control;
    control.check()?;
    let answers = control.map(batch, |puzzle| {
        solutions(puzzle, 2, control).map(|found| match &found[..] {
            [] => "none".into(),
            [only] => one_line(only),
            _ => "multiple".into(),
        })
    });
    session.console.result(|out| {
        answers
            .into_iter()
            .try_for_each(|answer| writeln!(out, "{}", answer?))
    })
}
