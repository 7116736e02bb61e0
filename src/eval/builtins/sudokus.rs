//! Built-ins for sudokus.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{FromValue, WithOriginal, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::from_cells::sudoku_of;
use super::grid_source::{GridSource, SOURCE};
use super::questions;
use super::reading::read_with;
use crate::base::chance::Seed;
use crate::base::diagnostic::{Diagnostic, Label};
use crate::base::fault::{Code, Result};
use crate::eval::value::{Evidence, List, Members, SudokuValue, Text, Truth, Value};
use crate::grid::Shape;
use crate::sudoku::{self, Boxes, LocatedSudoku, Method, Solutions, Sudoku};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("sudoku")
            .form(["box", "method", "first_row", "seed"].map(Named), construct)
            .form([Positional(SOURCE), Named("box")], read_sudoku)
            .summary(
                "A full grid built for a `box`, or a sudoku from text, nested lists or a \
                 square. Only `method: random` takes a `seed`.",
            )
            .example("sudoku(box: [2, 3], first_row: [6 5 4 3 2 1])"),
        Builtin::new("sudokus")
            .form([Positional("text"), Named("box")], read_sudokus)
            .summary("A list of the sudokus in a text.")
            .example(r#"count(sudokus("12..34..........\n..12..34........"))"#),
        Builtin::new("valid")
            .form([Positional("sudoku")], valid)
            .summary(
                "Whether no value comes twice in a row, a column or a box. Blanks are \
                 allowed.",
            )
            .example("valid(sudoku(box: 4))"),
        Builtin::new("clues")
            .form([Positional("sudoku")], clues)
            .summary("The number of filled cells.")
            .example(r#"clues(sudoku("12..34.........."))"#),
        Builtin::new("solve")
            .form([Positional("sudoku")], solve)
            .summary(
                "The only solution, which remembers the clues for drawing. With none, or \
                 several, it is an error.",
            )
            .example(r#"solve(sudoku("1.....2..3.....4"))"#),
        Builtin::new("solutions")
            .form([Positional("sudoku")], solutions)
            .summary("The collection of all solutions, ascending.")
            .example(r#"solutions(sudoku("12..34..........")).count()"#),
        Builtin::new("unique")
            .form([Positional("sudoku")], unique)
            .advice("it tests a puzzle or a collection; to drop the repeats from a list, use `dedup(…)`")
            .summary("Whether a sudoku has exactly one solution, or a collection exactly one member.")
            .example(r#"unique(sudoku("12..34.........."))"#),
        Builtin::new("scramble")
            .form([Positional("sudoku"), Named("seed")], scramble)
            .summary(
                "An equivalent grid: bands, stacks, the lines within them, and the \
                 digits, permuted.",
            )
            .example("scramble(sudoku(box: 2), seed: 7)"),
    ]
}

/// The height and the width of a box, as given and not yet checked.
pub struct BoxSize([i128; 2]);

from_value!(
    BoxSize,
    "a whole number, or a height and a width such as `[2, 3]`",
    |value| {
        match i128::from_value(value) {
            Some(side) => Some(Self([side, side])),
            None => <[i128; 2]>::from_value(value).map(Self),
        }
    }
);

impl BoxSize {
    pub fn checked(self) -> Result<Boxes> {
        let Self([height, width]) = self;
        Boxes::new(height, width)
    }
}

fn construct(
    _: &mut Call,
    size: BoxSize,
    method: Option<Method>,
    first_row: Option<Vec<i128>>,
    seed: Option<Seed>,
) -> Outcome<Sudoku> {
    let method = method.unwrap_or(Method::Metcalf);
    let first_row = first_row.as_deref();
    Ok(sudoku::construct(size.checked()?, method, first_row, seed)?)
}

fn read_sudoku(call: &mut Call, source: GridSource, size: Option<BoxSize>) -> Outcome {
    let boxes = size.map(BoxSize::checked).transpose()?;
    let text = match source {
        GridSource::Text(text) => text,
        GridSource::Data(data) => {
            let sudoku = sudoku_of(&data, boxes);
            return Ok(sudoku.map_err(|fault| fault.in_field(SOURCE))?.into());
        }
    };
    let found = read_with(call, &text, |text| sudoku::read_sudoku(text, boxes))?;
    Ok(with_origin(found, &text))
}

fn read_sudokus(
    call: &mut Call,
    text: Arc<Text>,
    size: Option<BoxSize>,
) -> Outcome<List> {
    let boxes = size.map(BoxSize::checked).transpose()?;
    let all = read_with(call, &text, |text| sudoku::read_sudokus(text, boxes))?;
    let sudokus = all.into_iter().map(|found| with_origin(found, &text));
    Ok(List::of(sudokus)?)
}

fn with_origin(found: LocatedSudoku, text: &Arc<Text>) -> Value {
    let origin = Some((text.clone(), found.places));
    SudokuValue { grid: Arc::new(found.sudoku), puzzle: None, origin }.into()
}

/// A fact about a sudoku, and the places in its text that show it.
struct Finding {
    fact: String,
    places: Vec<Label>,
}

impl Finding {
    fn new(fact: impl Into<String>) -> Self {
        Self { fact: fact.into(), places: Vec::new() }
    }

    fn into_truth(self, holds: bool, about: Value) -> Value {
        let Self { fact, places } = self;
        Truth::because(holds, Evidence::Stated { fact, places, about })
    }
}

fn clash(sudoku: &SudokuValue) -> Option<Finding> {
    let clash = sudoku.grid.clash()?;
    let mut finding = Finding::new(clash.to_string());
    if let Some((text, places)) = &sudoku.origin {
        let remarks = [format!("{} is here", clash.value), "and again here".into()];
        for (cell, remark) in clash.cells.into_iter().zip(remarks) {
            let span =
                text.span.part(places[cell].start as usize..places[cell].end as usize);
            finding.places.push(Label { span, remark });
        }
    }
    Some(finding)
}

/// The one solution, or why there is not exactly one.
fn only_solution(call: &Call, puzzle: &SudokuValue) -> Result<Result<Sudoku, Finding>> {
    let mut found = sudoku::solutions(&puzzle.grid, 2, call.control)?;
    let finding = match &found[..] {
        [_] => return Ok(Ok(found.remove(0))),
        [one, other, ..] => {
            let differing = one.cells.iter().zip(&other.cells).position(|(a, b)| a != b);
            let cell = Shape::square(one.side()).name_of(differing.unwrap_or(0));
            Finding::new(format!(
                "the puzzle has several solutions: cell {cell} can take more than one \
                 value"
            ))
        }
        [] => match clash(puzzle) {
            Some(Finding { fact, places }) => Finding {
                fact: format!("the puzzle has no solution: {fact}"),
                places,
            },
            None => {
                Finding::new("the puzzle has no solution, although no two clues clash")
            }
        },
    };
    Ok(Err(finding))
}

fn valid(
    _: &mut Call,
    WithOriginal(sudoku, about): WithOriginal<Arc<SudokuValue>>,
) -> Outcome {
    let no_clash = Finding::new("no value comes twice in a row, a column or a box");
    Ok(match clash(&sudoku) {
        Some(clash) => clash.into_truth(false, about),
        None => no_clash.into_truth(true, about),
    })
}

/// What may have exactly one answer. A single square is taken as a puzzle.
pub enum Riddle {
    Sudoku(Arc<SudokuValue>),
    Collection(Members),
}

impl FromValue for Riddle {
    fn wanted() -> String {
        "a sudoku, a square that could be one, or a collection".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value.content() {
            Value::Sudoku(_) | Value::Grid(_) => {
                FromValue::from_value(value).map(Self::Sudoku)
            }
            _ => FromValue::from_value(value).map(Self::Collection),
        }
    }

    fn advice(found: &Value) -> Option<String> {
        <Arc<SudokuValue>>::advice(found)
    }
}

fn unique(call: &mut Call, WithOriginal(riddle, about): WithOriginal<Riddle>) -> Outcome {
    let puzzle = match riddle {
        Riddle::Sudoku(puzzle) => puzzle,
        Riddle::Collection(members) => return questions::unique(call, members),
    };
    Ok(match only_solution(call, &puzzle)? {
        Ok(_) => {
            Finding::new("the puzzle has exactly one solution").into_truth(true, about)
        }
        Err(finding) => finding.into_truth(false, about),
    })
}

/// The number of filled cells, in a sudoku or in any grid.
struct Clues(usize);

from_value!(Clues, "a sudoku or a grid", |value| {
    match (<Arc<SudokuValue>>::from_value(value), value.content()) {
        (Some(sudoku), _) => Some(Self(sudoku.grid.clues())),
        (None, Value::Grid(grid)) => Some(Self(grid.values().flatten().count())),
        (None, _) => None,
    }
});

fn clues(_: &mut Call, Clues(count): Clues) -> Outcome<usize> {
    Ok(count)
}

/// The one solution. With none, or several, it is an error.
pub fn solution_of(call: &Call, puzzle: &SudokuValue) -> Outcome<Sudoku> {
    let solution = only_solution(call, puzzle)?.map_err(|Finding { fact, places }| {
        let hint = "check the clues against their source; `solutions(…)` gives all the \
                    solutions that there are";
        let error = Diagnostic::new(Code::NoAnswer, fact, hint);
        Diagnostic { labels: places, ..error }.at(call.span, "solved here")
    })?;
    Ok(solution)
}

fn solve(call: &mut Call, puzzle: Arc<SudokuValue>) -> Outcome<SudokuValue> {
    let solution = solution_of(call, &puzzle)?;
    let puzzle = Some(puzzle.grid.clone());
    Ok(SudokuValue { grid: Arc::new(solution), puzzle, origin: None })
}

fn solutions(_: &mut Call, puzzle: Arc<SudokuValue>) -> Outcome<Members> {
    let collection = Solutions::of(puzzle.grid.clone());
    Ok(Members { collection, boxes: Some(puzzle.grid.boxes) })
}

fn scramble(_: &mut Call, sudoku: Arc<SudokuValue>, seed: Seed) -> Outcome<SudokuValue> {
    Ok(sudoku.changed(|grid| sudoku::scramble(grid, seed)))
}
