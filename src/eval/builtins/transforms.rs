//! Transforms, which work on a tiling, a picture, a sudoku or a square alike.

use std::sync::Arc;

use super::Builtin;
use crate::eval::call::{Call, Outcome};
use crate::eval::value::{SudokuValue, Value};
use crate::lattice::Grid;
use crate::motion::{Motion, Turn};
use crate::sudoku::Sudoku;

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "invert",
        parameters: "grid",
        summary: "Black and white swapped. Among numbers, the highest is swapped with the lowest, and so on inwards.",
        example: "tiling(\"2 10 21 40 VERTIDUB\").invert().input()",
        run: invert,
    },
    Builtin {
        name: "rotate",
        parameters: "grid, degrees",
        summary: "Turned clockwise by a multiple of 90 degrees.",
        example: "square(\"1 2\\n3 4\").rotate(90)",
        run: |call| {
            moved(
                call,
                Motion::Turn(
                    Turn::clockwise(call.get("degrees")?)
                        .map_err(|fault| fault.in_field("degrees"))?,
                ),
            )
        },
    },
    Builtin {
        name: "mirror",
        parameters: "grid",
        summary: "Left and right swapped.",
        example: "picture(\"#..\\n##.\").mirror()",
        run: |call| moved(call, Motion::Turn(Turn::MIRROR)),
    },
    Builtin {
        name: "flip",
        parameters: "grid",
        summary: "Top and bottom swapped.",
        example: "picture(\"#..\\n##.\").flip()",
        run: |call| moved(call, Motion::Turn(Turn::FLIP)),
    },
    Builtin {
        name: "shift",
        parameters: "grid, [down:], [right:]",
        summary: "Moved by so many squares, wrapping round. A tiling becomes a picture.",
        example: "picture(\"#..\\n...\").shift(down: 1, right: -1)",
        run: |call| {
            moved(
                call,
                Motion::Shift {
                    down: call.optional("down")?.unwrap_or(0),
                    right: call.optional("right")?.unwrap_or(0),
                },
            )
        },
    },
];

const WANTED: &str = "a tiling, a picture, a sudoku or a square";

impl SudokuValue {
    /// A solution's clues change along with it.
    pub(super) fn changed(&self, change: impl Fn(&Sudoku) -> Sudoku) -> Value {
        Self {
            grid: Arc::new(change(&self.grid)),
            puzzle: self.puzzle.as_deref().map(|puzzle| Arc::new(change(puzzle))),
            origin: None,
        }
        .into()
    }
}

fn invert(call: &mut Call) -> Outcome {
    Ok(match call.value("grid")?.content() {
        Value::Tiling(tiling) => tiling.inverted().into(),
        Value::Picture(picture) => picture.inverted().into(),
        Value::Sudoku(sudoku) => sudoku.changed(Sudoku::inverted),
        Value::Grid(grid) => grid.inverted().into(),
        _ => return Err(call.refuse("grid", WANTED)),
    })
}

fn moved(call: &Call, motion: Motion) -> Outcome {
    Ok(match (call.value("grid")?.content(), motion) {
        (Value::Tiling(tiling), Motion::Turn(turn)) => tiling.turned(turn).into(),
        (Value::Sudoku(sudoku), _) => sudoku.changed(|grid| grid.moved(motion)),
        (Value::Grid(grid), _) if !grid.shape.is_cube() => Grid::new(
            grid.shape,
            motion.apply(grid.numbers()?, grid.shape.width()),
        )
        .into(),
        (other, _) => other
            .picture()
            .ok_or_else(|| call.refuse("grid", WANTED))?
            .moved(motion)
            .into(),
    })
}
