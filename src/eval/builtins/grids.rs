//! Built-ins that make one grid, and look into it.

use std::sync::Arc;

use super::call::{Call, Many, Outcome};
use super::constraints::{Rules, conditions};
use super::convert::{FromValue, WithOriginal};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::reading::read_with;
use crate::eval::equality::{comparable_cells, differing_cells};
use crate::eval::value::{Evidence, List, Text, Truth, Value, shape_of};
use crate::fault::{Code, Fault};
use crate::lattice::{Expected, Family, Grid, read_grid};
use crate::limits::LIST_LENGTH;

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("square")
            .form([Positional("text")], square)
            .summary("One square, from rows of numbers.")
            .example(r#"square("2 7 6\n9 5 1\n4 3 8")"#),
        Builtin::new("cube")
            .form([Positional("text")], cube)
            .summary("One cube, from its planes one below the other or side by side.")
            .example(r#"cube("0 1  1 0\n1 0  0 1")"#),
        Builtin::new("at")
            .form([Positional("grid"), Positional("position")], at)
            .summary(
                "The value of one cell: at a row and a column, or a plane, a row and a \
                 column.",
            )
            .example(r#"square("2 7 6\n9 5 1\n4 3 8").at(2, 3)"#),
        Builtin::new("plane")
            .form([Positional("cube"), Positional("number"), Named("family")], plane)
            .summary(
                "One plane of a cube, as a square. `family` defaults to `horizontal`; in \
                 the other two, each row of the square comes from one horizontal plane.",
            )
            .example(r#"cube("1 2  5 6\n3 4  7 8").plane(1, family: front)"#),
        Builtin::new("differences")
            .form([Positional("a"), Positional("b")], differences)
            .summary("The position of each square or cell in which two differ, in reading order.")
            .example(r###"differences(picture("#.\n.."), picture("#.\n.#"))"###),
Builtin::new("satisfies")
            .form([Positional("grid"), Positional("constraints")], satisfies)
            .summary(
                "Whether one grid meets the constraints. A failed check names the line at \
                 fault.",
            )
            .example(
                "square(\"2 7 6\\n9 5 1\\n4 3 8\")\
                 .satisfies(sum(15, rows, columns, diagonals))",
            ),
    ]
}

impl FromValue for Arc<Grid> {
    fn wanted() -> String {
        "a square, a cube or a sudoku".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value.content() {
            Value::Grid(_) | Value::Sudoku(_) => value.to_grid()?.ok(),
            _ => None,
        }
    }
}

fn square(call: &mut Call, text: Arc<Text>) -> Outcome<Grid> {
    read_with(call, &text, |text| read_grid(text, Expected::Square, None))
}

fn cube(call: &mut Call, text: Arc<Text>) -> Outcome<Grid> {
    read_with(call, &text, |text| read_grid(text, Expected::Cube, None))
}

fn at(_: &mut Call, grid: Arc<Grid>, position: Many<i128>) -> Outcome<i128> {
    let position = position.into_values();
    let Some(number) = grid.cell(grid.shape.locate(&position)?) else {
        let message = format!("cell {position:?} is blank");
        let hint = "ask the solution instead: `solve(…).at(…)`";
        return Err(Fault::new(Code::NoAnswer, message, hint).into());
    };
    Ok(number.into())
}

fn plane(
    _: &mut Call,
    cube: Arc<Grid>,
    number: i128,
    family: Option<Family>,
) -> Outcome<Grid> {
    Ok(cube.plane(number, family.unwrap_or(Family::Horizontal))?)
}

fn satisfies(_: &mut Call, grid: WithOriginal<Arc<Grid>>, rules: Many<Rules>) -> Outcome {
    let WithOriginal(grid, about) = grid;
    let numbers = grid.numbers().map_err(|fault| fault.in_field("grid"))?;
    let conditions = conditions(rules, grid.shape, grid.range())?;
    let breach = conditions
        .iter()
        .find_map(|condition| condition.breach(numbers, grid.shape));

    let holds = breach.is_none();
    let fact = breach.unwrap_or_else(|| "every line meets its constraint".into());
    Ok(Truth::because(
        holds,
        Evidence::Stated { fact, places: Vec::new(), about },
    ))
}

fn differences(_: &mut Call, a: Value, b: Value) -> Outcome<List> {
    let position =
        |from_zero: &[usize]| List::of(from_zero.iter().map(|at| (at + 1).into()));
    let mut positions = List::default();
    if let (Some(a), Some(b)) = (a.picture(), b.picture()) {
        let unlike = a.differences(b)?;
        LIST_LENGTH.admit(3 * unlike.black_count())?;
        for square in unlike.black_squares() {
            positions.push(position(&square)?.into())?;
        }
        return Ok(positions);
    }
    let Some([a, b]) = comparable_cells(&a, &b).filter(|[a, b]| a.size() == b.size())
    else {
        let hint = "compare two grids or two pictures of the same size";
        return Err(Fault::value("these have no cells in common", hint).into());
    };
    let shape = shape_of(a)?;
    for (cell, _) in differing_cells([a, b]) {
        positions.push(position(&shape.coordinates(cell))?.into())?;
    }
    Ok(positions)
}
