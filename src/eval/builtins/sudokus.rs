//! Built-ins for sudokus.

use std::sync::Arc;

use super::Builtin;
use super::solutions::Solutions;
use crate::diagnostic::{Diagnostic, Label, Span};
use crate::eval::call::{Call, Outcome};
use crate::eval::compare::differing_cells;
use crate::eval::list::List;
use crate::eval::value::{Members, Reason, SudokuValue, Text, Truth, Value};
use crate::fault::Code;
use crate::render::cells::Cells;
use crate::sudoku::{
    Boxes, Located, Method, Sudoku, Symmetry, construct, puzzle, read_sudoku,
    read_sudokus, scramble, solutions,
};
use crate::words::position;

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "sudoku",
        parameters: "[text], [box:], [method:], [first_row:], [seed:]",
        summary: "A sudoku read from text, or a full grid built for a `box`: a number, or `[height, width]`. Only `method: random` takes a `seed`.",
        example: "sudoku(box: [2, 3], first_row: [6 5 4 3 2 1])",
        run: sudoku,
    },
    Builtin {
        name: "sudokus",
        parameters: "text, [box:]",
        summary: "A list of the sudokus in a text.",
        example: "count(sudokus(\"12..34..........\\n..12..34........\"))",
        run: |call| {
            let (boxes, text) = (boxes(call)?, call.get("text")?);
            Ok(List::of(
                call.read(|text| read_sudokus(text, boxes))?
                    .into_iter()
                    .map(|found| with_origin(found, &text)),
            )?
            .into())
        },
    },
    Builtin {
        name: "valid",
        parameters: "sudoku",
        summary: "Whether no value comes twice in a row, a column or a box. Blanks are allowed.",
        example: "valid(sudoku(box: 4))",
        run: |call| {
            let found = clash(&*given(call)?);
            verdict(
                call,
                found.is_none(),
                found.unwrap_or_else(|| {
                    (
                        "no value comes twice in a row, a column or a box".into(),
                        Vec::new(),
                    )
                }),
            )
        },
    },
    Builtin {
        name: "clues",
        parameters: "sudoku",
        summary: "The number of filled cells.",
        example: "clues(sudoku(\"12..34..........\"))",
        run: |call| Ok(given(call)?.grid.clues().into()),
    },
    Builtin {
        name: "solve",
        parameters: "sudoku",
        summary: "The only solution, which remembers the clues for drawing. With none, or several, it is an error.",
        example: "solve(sudoku(\"1.....2..3.....4\"))",
        run: solve,
    },
    Builtin {
        name: "solutions",
        parameters: "sudoku",
        summary: "The collection of all solutions, ascending.",
        example: "solutions(sudoku(\"12..34..........\")).count()",
        run: |call| {
            let grid = given(call)?.grid.clone();
            Ok(Members {
                boxes: Some(grid.boxes),
                collection: Solutions::of(grid),
            }
            .into())
        },
    },
    Builtin {
        name: "unique",
        parameters: "sudoku",
        summary: "Whether there is exactly one solution.",
        example: "unique(sudoku(\"12..34..........\"))",
        run: |call| {
            let found = only_solution(call)?;
            verdict(
                call,
                found.is_ok(),
                found.err().unwrap_or_else(|| {
                    ("the puzzle has exactly one solution".into(), Vec::new())
                }),
            )
        },
    },
    Builtin {
        name: "puzzle",
        parameters: "sudoku, seed:, [symmetry:], [solvable_by:]",
        summary: "A puzzle whose only solution is this full grid. `symmetry` defaults to `rotate180`, and `solvable_by` to `search` up to 16 x 16 and `singles` above.",
        example: "puzzle(sudoku(box: 3, method: random, seed: 1), seed: 1)",
        run: |call| {
            let (seed, symmetry) = (
                call.get("seed")?,
                call.optional("symmetry")?.unwrap_or(Symmetry::Rotate180),
            );
            Ok(puzzle(
                &given(call)?.grid,
                seed,
                symmetry,
                call.optional("solvable_by")?,
                call.control(),
            )?
            .into())
        },
    },
    Builtin {
        name: "scramble",
        parameters: "sudoku, seed:",
        summary: "An equivalent grid: bands, stacks, the lines within them, and the digits, permuted.",
        example: "scramble(sudoku(box: 2), seed: 7)",
        run: |call| {
            let seed = call.get("seed")?;
            Ok(given(call)?.changed(|grid| scramble(grid, seed)))
        },
    },
];

/// A fact about a sudoku, and the places in its text that show it.
type Finding = (String, Vec<Label>);

fn given(call: &Call) -> Outcome<Arc<SudokuValue>> {
    call.get("sudoku")
}

fn verdict(call: &Call, holds: bool, (fact, places): Finding) -> Outcome {
    Ok(Truth::because(
        holds,
        Reason::Stated { fact, places, about: call.value("sudoku")? },
    ))
}

fn boxes(call: &Call) -> Outcome<Option<Boxes>> {
    let sides = match call.optional::<i128>("box") {
        Ok(side) => side.map(|side| [side; 2]),
        Err(_) => call
            .optional("box")
            .map_err(|_| call.refuse("box", "a number, or `[height, width]`,"))?,
    };
    Ok(sides.map(|[height, width]| Boxes::new(height, width)).transpose()?)
}

fn with_origin(Located { sudoku, places }: Located, text: &Arc<Text>) -> Value {
    SudokuValue {
        grid: Arc::new(sudoku),
        puzzle: None,
        origin: Some((text.clone(), places)),
    }
    .into()
}

fn sudoku(call: &mut Call) -> Outcome {
    let boxes = boxes(call)?;
    if let Some(text) = call.optional("text")? {
        return Ok(with_origin(
            call.read(|text| read_sudoku(text, boxes))?,
            &text,
        ));
    }
    let (method, first_row) = (
        call.optional("method")?.unwrap_or(Method::Metcalf),
        call.optional::<Vec<i128>>("first_row")?,
    );
    let seed = call.optional("seed")?;
    Ok(construct(
        boxes.ok_or_else(|| call.refuse("box", ""))?,
        method,
        first_row.as_deref(),
        seed,
    )?
    .into())
}

fn clash(sudoku: &SudokuValue) -> Option<Finding> {
    let clash = sudoku.grid.clash()?;
    let remarks = [format!("{} is here", clash.value), "and again here".into()];
    let labels = sudoku.origin.iter().flat_map(|(text, places)| {
        clash.cells.into_iter().zip(remarks.clone()).map(|(cell, remark)| {
            let [start, end] = [places[cell].start, places[cell].end]
                .map(|at| text.span.range.start + at as usize);
            Label {
                span: Span::new(&text.span.source, start..end),
                remark,
            }
        })
    });
    Some((clash.to_string(), labels.collect()))
}

/// The one solution, or why there is not exactly one.
fn only_solution(call: &Call) -> Outcome<Result<Sudoku, Finding>> {
    let puzzle = given(call)?;
    let mut found = solutions(&puzzle.grid, 2, call.control())?;
    Ok(match &found[..] {
        [_] => Ok(found.remove(0)),
        [a, b, ..] => {
            let open = differing_cells([Cells::Sudoku(a), Cells::Sudoku(b)])
                .next()
                .map(|(cell, _)| position(&cell))
                .unwrap_or_default();
            Err((
                format!(
                    "the puzzle has several solutions: cell {open} can take more than one value"
                ),
                Vec::new(),
            ))
        }
        [] => Err(match clash(&puzzle) {
            Some((fact, places)) => {
                (format!("the puzzle has no solution: {fact}"), places)
            }
            None => (
                "the puzzle has no solution, although no two clues clash".into(),
                Vec::new(),
            ),
        }),
    })
}

fn solve(call: &mut Call) -> Outcome {
    match only_solution(call)? {
        Ok(solution) => Ok(SudokuValue {
            grid: Arc::new(solution),
            puzzle: Some(given(call)?.grid.clone()),
            origin: None,
        }
        .into()),
        Err((fact, labels)) => {
            let hint = "check the clues against their source; `solutions(…)` gives all the solutions that there are";
            Err(Diagnostic {
                labels,
                ..Diagnostic::new(Code::NoAnswer, fact, hint)
            }
            .at(call.span, "solved here")
            .into())
        }
    }
}
