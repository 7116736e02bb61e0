//! Fuzz targets: properties that must hold for any input. The fuzzer in tests/fuzz calls
//! them, and so do the quick seeded tests below.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use crate::base::control::{Control, Stop};
use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::base::fault::Result;
use crate::base::stack::with_deep_stack;
use crate::cli::message::{as_json, for_people};
use crate::eval::{Format, Host, Inputs, Job, Mode, Output, Verdict, execute};
use crate::grid::{Expected, Grid, read_grid, read_grids};
use crate::render::cells::{Cells, one_line};
use crate::sudoku::{read_sudoku, read_sudokus};
use crate::tiling::{read_picture, read_tiling, read_tilings};
use crate::{read, syntax};

/// Runs one target, by its name, on some bytes.
pub fn run(target: &str, bytes: &[u8]) {
    let Ok(text) = read::decode(bytes, None).map(|decoded| decoded.text) else {
        return;
    };
    let source = Source::new("input", text, Default::default());
    let outcome = match target {
        "script" => return script(&source),
        "format" => return format(&source),
        "tilings" => tilings(&source.text),
        "picture" => picture(&source.text),
        "sudokus" => sudokus(&source.text),
        "tables" => table(&source.text),
        _ => {
            for wanted in [Expected::Square, Expected::Cube] {
                assert_fault_renders(grid(&source.text, wanted), &source);
                assert_fault_renders(grids(&source.text, wanted), &source);
            }
            grid(&source.text, Expected::Any)
        }
    };
    assert_fault_renders(outcome, &source);
}

fn assert_fault_renders(outcome: Result<()>, source: &Arc<Source>) {
    outcome
        .unwrap_or_else(|fault| assert_renders(&Diagnostic::inside(&fault, source, 0)));
}

fn assert_renders(error: &Diagnostic) {
    assert!(!error.hint.is_empty() && !error.one_line().contains('\n'));
    assert!(for_people(error, false).len() < 100_000 && as_json(error).starts_with('{'));
}

/// A host without files. It renders all output, and then discards it.
struct NullHost<'a>(&'a Control);

impl Inputs for NullHost<'_> {
    fn open(&mut self, _: &Path) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

impl Host for NullHost<'_> {
    fn print(&mut self, output: &Output, _: &Span) -> Result<()> {
        [
            Format::Text,
            Format::Terminal { in_colour: false },
            Format::Json,
            Format::Svg,
            Format::Csv,
        ]
        .into_iter()
        .try_for_each(|format| output.to_text(format, 100_000).map(drop))
    }

    fn emit(&mut self, path: &str, output: &Output) -> Result<()> {
        output.to_text(Format::of_path(Path::new(path))?, 100_000).map(drop)
    }

    fn verdict(&mut self, verdict: Verdict) -> Result<()> {
        assert_renders(&verdict.failure());
        let _ = verdict.exhibits(self.0);
        Ok(())
    }

    fn takes_remarks(&self) -> bool {
        true
    }

    fn warn(&mut self, warning: Diagnostic) {
        assert_renders(&warning);
    }
}

fn script(source: &Arc<Source>) {
    let control = Control::with_threads(std::num::NonZero::new(1));
    let job = Job {
        script: Some(source.clone()),
        expression: None,
        mode: Mode::Everything,
        settings: &[],
    };
    let work = || {
        execute(job, &mut NullHost(&control), &control)
            .err()
            .iter()
            .flatten()
            .for_each(assert_renders)
    };
    let ran = with_deep_stack(work, |ended| {
        if ended.recv_timeout(Duration::from_millis(40)) == Err(RecvTimeoutError::Timeout)
        {
            control.stop(Stop::TimeLimit);
        }
    });
    assert!(ran.is_ok());
}

fn format(source: &Arc<Source>) {
    let Ok(tidy) = syntax::format(source)
        .inspect_err(|errors| errors.iter().for_each(assert_renders))
    else {
        return;
    };
    let tidied = Source::new("tidy", &tidy, Default::default());
    assert_eq!(
        syntax::format(&tidied).ok(),
        Some(tidy),
        "formatting again changes nothing"
    );
    assert_eq!(
        syntax::significant_tokens(&tidied.text),
        syntax::significant_tokens(&source.text),
        "the same words on the same lines"
    );
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    assert!(write(&mut bytes).is_ok());
    String::from_utf8_lossy(&bytes).into()
}

fn text_and_csv(table: Cells) -> [String; 2] {
    [
        written(|out| table.write_text(out)),
        written(|out| table.write_csv(out)),
    ]
}

fn table(text: &str) -> Result<()> {
    let table = read::read_table(text, Default::default())?;
    assert!(table.rows.iter().all(|row| row.len() == table.names.len()));
    Ok(())
}

fn tilings(text: &str) -> Result<()> {
    for tiling in read_tilings(text)? {
        if let Ok(line) = tiling.input() {
            let again = read_tiling(&line).and_then(|again| again.input());
            assert_eq!(again.ok(), Some(line));
        }
    }
    Ok(())
}

fn picture(text: &str) -> Result<()> {
    let picture = read_picture(text)?;
    text_and_csv(Cells::Picture(&picture)).iter().for_each(|form| {
        assert_eq!(read_picture(form).ok().as_ref(), Some(&picture), "{form}")
    });
    Ok(())
}

fn sudokus(text: &str) -> Result<()> {
    for sudoku in read_sudokus(text, None)?.into_iter().map(|found| found.sudoku) {
        let line = (sudoku.side() >= 4).then(|| one_line(&sudoku));
        for form in text_and_csv(Cells::Sudoku(&sudoku)).into_iter().chain(line) {
            assert_eq!(
                read_sudoku(&form, Some(sudoku.boxes))
                    .ok()
                    .map(|again| again.sudoku)
                    .as_ref(),
                Some(&sudoku),
                "{form}"
            );
        }
    }
    Ok(())
}

fn grid(text: &str, wanted: Expected) -> Result<()> {
    assert_reads_back(&read_grid(text, wanted, None)?, wanted);
    Ok(())
}

fn grids(text: &str, wanted: Expected) -> Result<()> {
    let (shape, cells) = read_grids(text, wanted, None)?;
    for member in cells.chunks(shape.cells()) {
        assert_reads_back(&Grid::new(shape, member.to_vec()), wanted);
    }
    Ok(())
}

fn assert_reads_back(grid: &Grid, wanted: Expected) {
    // A lone number of nine digits is taken for a square of order 3.
    if grid.shape.cells() == 1 {
        return;
    }
    // A full cube's CSV does not mark its planes.
    let wanted = if grid.shape.is_cube() {
        Expected::Cube
    } else {
        wanted
    };
    for form in text_and_csv(Cells::Grid(grid)) {
        assert_eq!(
            read_grid(&form, wanted, None).ok().as_ref(),
            Some(grid),
            "{form}"
        );
    }
}

#[cfg(test)]
mod tests {
    use crate::base::chance::Chance;

    const ROUNDS: usize = 2000;

    /// Runs each sample as it is, and then after a few random edits.
    fn run_damaged(target: &str, samples: &[Vec<u8>]) {
        let chance = &mut Chance::new(7);
        for round in 0..ROUNDS {
            let mut bytes = samples[round % samples.len()].clone();
            let donor = &samples[chance.below(samples.len())];
            for _ in 0..(round / samples.len()).min(1 + chance.below(3)) {
                let at = chance.below(bytes.len() + 1);
                let from = chance.below(donor.len());
                let piece = donor[from..].iter().copied().take(chance.below(6));
                bytes.splice(at..(at + chance.below(4)).min(bytes.len()), piece);
            }
            super::run(target, &bytes);
        }
    }

    #[test]
    fn damaged_samples_break_no_rule() {
        let seeds = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/seeds");
        for (target, folder) in [
            ("script", "scripts"),
            ("format", "scripts"),
            ("tilings", "tilings"),
            ("picture", "tilings"),
            ("sudokus", "sudokus"),
            ("grids", "grids"),
            ("tables", "tables"),
        ] {
            let entries = seeds.join(folder).read_dir().unwrap();
            let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
            paths.sort();
            let samples: Vec<Vec<u8>> =
                paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
            run_damaged(target, &samples);
        }
    }

    #[test]
    fn damaged_forms_break_no_rule_in_any_reader() {
        let entries = include_str!("../tests/forms.txt").split("\n=== ").skip(1);
        let text = |entry: &str| entry.split_once('\n').unwrap().1.into();
        let samples: Vec<Vec<u8>> = entries.map(text).collect();
        for target in ["tilings", "picture", "sudokus", "grids", "tables"] {
            run_damaged(target, &samples);
        }
    }
}
