//! Built-ins that declare, read and look into squares and cubes.

use std::sync::Arc;

use super::Builtin;
use super::constraints::conditions;
use crate::eval::call::{Call, Outcome};
use crate::eval::value::{Reason, Truth, Value};
use crate::fault::{Code, Fault};
use crate::lattice::{
    Collection, Expected, Family, Grid, Model, Shape, read_grid, read_grids,
};

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "squares",
        parameters: "[text], [order:], [values:], [require:...]",
        summary: "The collection of all squares of an `order` that meet the constraints, or those in a text. `values` defaults to 0 up to one less than the order.",
        example: "squares(order: 3, values: 1..9, require: distinct(cells) and sum(15, rows, columns, diagonals)).count()",
        run: |call| collection(call, Expected::Square),
    },
    Builtin {
        name: "cubes",
        parameters: "[text], [order:], [values:], [require:...]",
        summary: "As `squares`, for cubes.",
        example: "cubes(order: 4, require: distinct(rows, columns, pillars)).count()",
        run: |call| collection(call, Expected::Cube),
    },
    Builtin {
        name: "square",
        parameters: "text",
        summary: "One square, from rows of numbers.",
        example: "square(\"2 7 6\\n9 5 1\\n4 3 8\")",
        run: |call| grid(call, Expected::Square),
    },
    Builtin {
        name: "cube",
        parameters: "text",
        summary: "One cube, from its planes one below the other or side by side.",
        example: "cube(\"0 1  1 0\\n1 0  0 1\")",
        run: |call| grid(call, Expected::Cube),
    },
    Builtin {
        name: "at",
        parameters: "grid, position...",
        summary: "The value of one cell: at a row and a column, or a plane, a row and a column.",
        example: "square(\"2 7 6\\n9 5 1\\n4 3 8\").at(2, 3)",
        run: at,
    },
    Builtin {
        name: "plane",
        parameters: "cube, number, [family:]",
        summary: "One plane of a cube, as a square. `family` defaults to `horizontal`; in the other two, each row of the square comes from one horizontal plane.",
        example: "cube(\"1 2  5 6\\n3 4  7 8\").plane(1, family: front)",
        run: |call| {
            let family = call.optional("family")?.unwrap_or(Family::Horizontal);
            Ok(call
                .get::<Arc<Grid>>("cube")?
                .plane(call.get("number")?, family)?
                .into())
        },
    },
    Builtin {
        name: "satisfies",
        parameters: "grid, constraints...",
        summary: "Whether one grid meets the constraints. A failed check names the line at fault.",
        example: "square(\"2 7 6\\n9 5 1\\n4 3 8\").satisfies(sum(15, rows, columns, diagonals))",
        run: satisfies,
    },
];

fn collection(call: &mut Call, wanted: Expected) -> Outcome {
    if call.value("text").is_ok() {
        let (shape, cells) = call.read(|text| read_grids(text, wanted))?;
        return Ok(Collection::listed(shape, cells).into());
    }
    let declare = if wanted == Expected::Cube {
        Model::cube
    } else {
        Model::square
    };
    let model = declare(
        call.get("order")?,
        call.optional::<Vec<i128>>("values")?.as_deref(),
    )?;
    Ok(Collection::declared(model.with(&conditions(
        call,
        "require",
        model.shape,
        model.range(),
    )?)?)
    .into())
}

fn grid(call: &Call, wanted: Expected) -> Outcome {
    Ok(call.read(|text| read_grid(text, wanted, None))?.into())
}

fn at(call: &mut Call) -> Outcome {
    let position: Vec<i128> =
        call.all("position")?.into_iter().map(|(at, _)| at).collect();
    if let Value::Sudoku(sudoku) = call.value("grid")?.content() {
        return match sudoku.grid.cells
            [Shape::square(sudoku.grid.side()).locate(&position)?]
        {
            0 => Err(Fault::new(
                Code::NoAnswer,
                format!("cell {position:?} is blank"),
                "ask the solution instead: `solve(…).at(…)`",
            )
            .into()),
            value => Ok(Value::Integer(value.into())),
        };
    }
    let grid = call.get::<Arc<Grid>>("grid")?;
    Ok(Value::Integer(
        grid.numbers()?[grid.shape.locate(&position)?].into(),
    ))
}

fn satisfies(call: &mut Call) -> Outcome {
    let grid = call.get::<Arc<Grid>>("grid")?;
    let numbers = grid.numbers()?;
    let breach = conditions(call, "constraints", grid.shape, grid.range())?
        .iter()
        .find_map(|condition| condition.breach(numbers, grid.shape));
    let holds = breach.is_none();
    let fact = breach.unwrap_or_else(|| "every line meets its constraint".into());
    Ok(Truth::because(
        holds,
        Reason::Stated {
            fact,
            places: Vec::new(),
            about: call.value("grid")?,
        },
    ))
}
