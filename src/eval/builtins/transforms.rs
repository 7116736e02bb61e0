//! Transforms, which work on a tiling, a picture, a sudoku, a grid or a drawing alike.

use std::sync::Arc;

use kurbo::Point;

use super::call::{Call, Outcome};
use super::convert::{FromValue, WithOriginal, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::points::rotation;
use crate::base::fault::bail;
use crate::base::motion::{Motion, Turn};
use crate::drawing::{self, Drawing};
use crate::eval::number::Number;
use crate::eval::value::{PictureValue, SudokuValue, Value};
use crate::grid::{Grid, UnknownGrid};
use crate::sudoku::Sudoku;
use crate::tiling::{Colouring, Tiling};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("invert")
            .form([Positional("grid")], invert)
            .takes_unknowns()
            .summary(
                "Black and white swapped. Among numbers, the highest is swapped with the \
                 lowest, and so on inwards.",
            )
            .example(r#"tiling("2 10 21 40 VERTIDUB").invert().input()"#),
        Builtin::new("rotate")
            .form(
                [Positional("grid"), Positional("degrees"), Named("about")],
                rotate,
            )
            .takes_unknowns()
            .summary(
                "Turned clockwise by a multiple of 90 degrees. A drawing turns by \
                any angle, about the centre of its frame or `about` another point.",
            )
            .example(r#"square("1 2\n3 4").rotate(90)"#),
        Builtin::new("mirror")
            .form([Positional("grid")], mirror)
            .takes_unknowns()
            .summary("Left and right swapped.")
            .example(r###"picture("#..\n##.").mirror()"###),
        Builtin::new("flip")
            .form([Positional("grid")], flip)
            .takes_unknowns()
            .summary("Top and bottom swapped.")
            .example(r###"picture("#..\n##.").flip()"###),
        Builtin::new("transpose")
            .form([Positional("grid")], transpose)
            .takes_unknowns()
            .summary("Rows and columns swapped.")
            .example("grid([[1, 2, 3], [4, 5, 6]]).transpose()"),
        Builtin::new("shift")
            .form([Positional("grid"), Named("down"), Named("right")], shift)
            .takes_unknowns()
            .summary(
                "Moved by so many squares, wrapping round. A tiling becomes a picture, \
                 unless it has tiles: then it moves by whole tiles.",
            )
            .example(r###"picture("#..\n...").shift(down: 1, right: -1)"###),
    ]
}

/// A value that can be transformed. The result is of the same kind where possible.
enum Transformable {
    Tiling(Arc<Tiling>),
    Drawing(Arc<Drawing>),
    Picture(Arc<PictureValue>),
    Sudoku(Arc<SudokuValue>),
    Grid(Arc<Grid>),
    Unknown(Arc<UnknownGrid>),
}

from_value!(
    Transformable,
    "a grid, a sudoku, a tiling, a picture or a drawing",
    |value| {
        match value.content() {
            Value::Tiling(tiling) => Some(Self::Tiling(tiling.clone())),
            Value::Drawing(drawing) => Some(Self::Drawing(drawing.clone())),
            Value::Picture(picture) => Some(Self::Picture(picture.clone())),
            Value::Sudoku(sudoku) => Some(Self::Sudoku(sudoku.clone())),
            Value::Grid(grid) => Some(Self::Grid(grid.clone())),
            other => other.as_unknown_grid().cloned().map(Self::Unknown),
        }
    }
);

/// The argument of a transform. A plate passes its colours and its markings on to the result.
type Operand = WithOriginal<Transformable>;

impl Operand {
    fn moved(self, motion: Motion) -> Outcome {
        use Transformable::*;
        let size = match &self.0 {
            Sudoku(sudoku) => [sudoku.grid.side(); 2],
            Grid(grid) => [grid.shape.height(), grid.shape.width()],
            // Nothing else has markings.
            _ => [0; 2],
        };
        let moved: Value = match (self.0, motion) {
            (Tiling(tiling), Motion::Turn(turn)) => tiling.turned(turn).into(),
            (Tiling(tiling), Motion::Shift { down, right }) if tiling.has_tiles() => {
                tiling.shifted(down, right).into()
            }
            (Drawing(drawing), Motion::Turn(turn)) => {
                drawing.turned(turn, drawing.centre()).into()
            }
            (Drawing(_), Motion::Shift { .. }) => {
                bail!(WrongKind, "a drawing has no squares that could wrap round";
                    hint: "to move it, write `.move(right: …, down: …)`");
            }
            (Tiling(tiling), _) => {
                let colouring = Some(Colouring::of(&tiling));
                let squares = tiling.picture().clone();
                PictureValue { squares, colouring, scan: None }.moved(motion).into()
            }
            (Picture(picture), _) => picture.moved(motion).into(),
            (Sudoku(sudoku), _) => sudoku.changed(|grid| grid.moved(motion)).into(),
            (Grid(grid), _) => grid.moved(motion)?.into(),
            (Unknown(grid), _) => grid.rearranged(|grid| grid.moved(motion))?.into(),
        };
        let markings = self.1.markings().map(|markings| markings.moved(motion, size));
        Ok(moved.made_from(&self.1, &in_words(motion), markings))
    }
}

fn in_words(motion: Motion) -> String {
    match motion {
        Motion::Turn(Turn::MIRROR) => "mirrored".into(),
        Motion::Turn(Turn::FLIP) => "flipped".into(),
        Motion::Turn(Turn::TRANSPOSE) => "transposed".into(),
        Motion::Turn(Turn { quarters: 3, .. }) => "turned 90° counter-clockwise".into(),
        Motion::Turn(Turn { quarters: 1, .. }) => "turned 90° clockwise".into(),
        Motion::Turn(Turn { quarters, .. }) => {
            format!("turned {}°", 90 * u32::from(quarters))
        }
        Motion::Shift { down, right } => format!("shifted {down} down and {right} right"),
    }
}

fn invert(call: &mut Call, WithOriginal(grid, given): Operand) -> Outcome {
    let ends = match &grid {
        Transformable::Sudoku(sudoku) => [1, sudoku.grid.side() as i64],
        Transformable::Grid(grid) => grid.range(),
        _ => [0; 2],
    };
    let sum_of_ends = i128::from(ends[0]) + i128::from(ends[1]);
    let inverted: Value = match grid {
        Transformable::Tiling(tiling) => tiling.inverted()?.into(),
        Transformable::Drawing(drawing) => drawing.inverted(call.control)?.into(),
        Transformable::Picture(picture) => picture.inverted().into(),
        Transformable::Sudoku(sudoku) => sudoku.changed(Sudoku::inverted).into(),
        Transformable::Grid(grid) => grid.inverted().into(),
        Transformable::Unknown(grid) => grid.inverted()?.into(),
    };
    let markings = given.markings().map(|markings| markings.inverted(sum_of_ends));
    Ok(inverted.made_from(&given, "inverted", markings))
}

fn rotate(
    call: &mut Call,
    grid: Operand,
    degrees: Number,
    about: Option<Point>,
) -> Outcome {
    if let Transformable::Drawing(drawing) = &grid.0 {
        let centre = about.unwrap_or(drawing.centre());
        let turned = drawing.transformed(drawing::about(centre, rotation(&degrees)))?;
        return Ok(Value::from(turned).made_from(
            &grid.1,
            &format!("turned {degrees}°"),
            None,
        ));
    }

    let as_drawing =
        format!("write `drawing({})` first", call.arguments[0].span.quoted());
    if about.is_some() {
        bail!(BadValue, "only a drawing can be turned about a point";
            hint: "{as_drawing}"; in_field("about"));
    }
    let angle = super::numbers::angle(&degrees).to_f64() % 360.0;
    let turn = Turn::clockwise(angle as i128).ok().filter(|_| angle.fract() == 0.0);
    let Some(turn) = turn else {
        bail!(BadValue, "a turn of {degrees} degrees is no whole number of quarter turns";
            hint: "turn by 90, 180, 270 or -90; for any other angle, {as_drawing}";
            in_field("degrees"));
    };
    grid.moved(Motion::Turn(turn))
}

fn mirror(_: &mut Call, grid: Operand) -> Outcome {
    grid.moved(Motion::Turn(Turn::MIRROR))
}

fn flip(_: &mut Call, grid: Operand) -> Outcome {
    grid.moved(Motion::Turn(Turn::FLIP))
}

fn transpose(_: &mut Call, grid: Operand) -> Outcome {
    grid.moved(Motion::Turn(Turn::TRANSPOSE))
}

fn shift(
    _: &mut Call,
    grid: Operand,
    down: Option<i128>,
    right: Option<i128>,
) -> Outcome {
    grid.moved(Motion::Shift { down: down.unwrap_or(0), right: right.unwrap_or(0) })
}
