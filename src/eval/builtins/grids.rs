//! Built-ins that make one grid, and look into it.

use super::call::{Call, Many, Outcome};
use super::constraints::{Rules, conditions, tests_on};
use super::convert::AnyGrid;
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::grid_source::{BlankMark, GridSource, SOURCE};
use super::unknowns::OrUnknown::{self, Known, Unknown};
use crate::base::fault::{Result, bail};
use crate::base::limits::{FORMULA_SIZE, LIST_LENGTH};
use crate::base::words::counted;
use crate::eval::equality::differing_cells;
use crate::eval::value::{Evidence, List, Truth, Value, shape_of, values_of};
use crate::grid::{
    Expected, Expression, Family, Formula, Grid, Lines, Operation, Shape, UnknownGrid,
};

pub fn builtins() -> Vec<Builtin> {
    let source = [Positional(SOURCE), Named("blank")];
    vec![
        Builtin::new("grid")
            .form(source, grid)
            .takes_unknowns()
            .summary(
                "A grid with one to six sides. From text it has two, or three if the \
                 rows come in blocks. `blank` names what marks an empty cell, beside \
                 `.` and `_`.",
            )
            .example("grid([[r * c for c in 1..4] for r in 1..2])"),
        Builtin::new("square")
            .form(source, square)
            .takes_unknowns()
            .summary("As `grid`, for one that must have two equal sides.")
            .example(r#"square("2 7 6\n9 5 1\n4 3 8")"#),
        Builtin::new("cube")
            .form(source, cube)
            .takes_unknowns()
            .summary(
                "As `grid`, for one that must have three equal sides. In text, its \
                 planes may also stand side by side.",
            )
            .example(r#"cube("0 1  1 0\n1 0  0 1")"#),
        Builtin::new("at")
            .form([Positional("grid"), Positional("position")], at)
            .takes_unknowns()
            .summary(
                "The value of one cell, or `blank`. The position has a number for each \
                 side: a row and a column, or a plane, a row and a column.",
            )
            .example(r#"square("2 7 6\n9 5 1\n4 3 8").at(2, 3)"#),
        Builtin::new("plane")
            .form(
                [Positional("grid"), Positional("number"), Named("family")],
                plane,
            )
            .takes_unknowns()
            .summary(
                "One plane, as a grid with one side fewer. `family` defaults to \
                 `horizontal`; in the other two, each row comes from one horizontal \
                 plane.",
            )
            .example(r#"cube("1 2  5 6\n3 4  7 8").plane(1, family: front)"#),
        Builtin::new("values")
            .form([Positional("grid")], values)
            .takes_unknowns()
            .summary("The cells as one list, in reading order.")
            .example(r##"values(picture("#.\n.#"))"##),
        Builtin::new("lines")
            .form([Positional("grid"), Positional("set")], lines)
            .takes_unknowns()
            .summary("A list of the values on each line of a set.")
            .example(r#"lines(square("2 7 6\n9 5 1\n4 3 8"), diagonals)"#),
        Builtin::new("connected")
            .form([Positional("grid")], connected)
            .takes_unknowns()
            .summary(
                "Whether the cells that are not 0 form exactly one piece, joined by their \
                 sides. Of `this`, it is a constraint.",
            )
            .example("squares(order: 4, values: 0..1, require: connected(this)).count()"),
        Builtin::new("differences")
            .form([Positional("a"), Positional("b")], differences)
            .summary(
                "The position of each square or cell in which two differ, in reading \
                 order. The doubtful squares of a scan are left out.",
            )
            .example(r##"differences(picture("#.\n.."), picture("#.\n.#"))"##),
        Builtin::new("satisfies")
            .form([Positional("grid"), Positional("constraints")], satisfies)
            .applies("constraints")
            .takes_unknowns()
            .summary(
                "Whether one grid meets the constraints. A failed check names the line \
                 at fault.",
            )
            .example(
                "square(\"2 7 6\\n9 5 1\\n4 3 8\")\
                 .satisfies(sum(15, rows, columns, diagonals))",
            ),
    ]
}

fn grid(call: &mut Call, source: GridSource, blank: Option<BlankMark>) -> Outcome {
    source.into_value(call, Expected::Any, blank)
}

fn square(call: &mut Call, source: GridSource, blank: Option<BlankMark>) -> Outcome {
    source.into_value(call, Expected::Square, blank)
}

fn cube(call: &mut Call, source: GridSource, blank: Option<BlankMark>) -> Outcome {
    source.into_value(call, Expected::Cube, blank)
}

fn at(call: &mut Call, grid: OrUnknown<AnyGrid>, position: Many<Expression>) -> Outcome {
    let shape = match &grid {
        Known(grid) => shape_of(grid.cells())?,
        Unknown(grid) => grid.shape,
    };
    let value_in = |cell: usize| match &grid {
        Known(grid) => {
            Value::of_cell(grid.cells().cell(cell / shape.width(), cell % shape.width()))
        }
        Unknown(grid) => Value::of_unknown_cell(&grid.cells[cell]),
    };
    let position = position.into_values();
    let first: Vec<i128> =
        position.iter().map(|it| it.as_number().unwrap_or(1)).collect();
    let first = shape.locate(&first)?;
    if position.iter().all(|coordinate| coordinate.as_number().is_some()) {
        return Ok(value_in(first));
    }

    // The choice is only among the cells that the known coordinates leave.
    let mut cells = vec![first];
    let mut unknown = Vec::new();
    for (axis, coordinate) in position.into_iter().enumerate() {
        if coordinate.as_number().is_none() {
            let (side, stride) = (shape.sides()[axis], shape.stride(axis));
            FORMULA_SIZE.admit(cells.len() * side)?;
            let line = |start: usize| (0..side).map(move |step| start + step * stride);
            cells = cells.into_iter().flat_map(line).collect();
            unknown.push((coordinate, side));
        }
    }
    call.item_at(&unknown, &Vec::from_iter(cells.into_iter().map(value_in)))
}

fn connected(call: &mut Call, grid: OrUnknown<AnyGrid>) -> Outcome {
    let grid = match grid {
        Known(grid) => grid.to_grid()?,
        Unknown(grid) => {
            let test = Formula::connected(grid.shape, &grid.cells)?;
            return Ok(Value::of_test(test, call.span, || call.spelling()));
        }
    };
    let numbers = grid.numbers().map_err(|fault| fault.in_field("grid"))?;
    let pieces = grid.shape.pieces(numbers.iter().map(|&number| number != 0).collect());
    let fact = match &pieces[..] {
        [] => "every cell is 0".into(),
        [only] => format!("its one piece has {}", counted(only.len(), "cell")),
        [first, second, ..] => {
            let [a, b] = [first[0], second[0]].map(|cell| grid.shape.name_of(cell));
            format!("it has {} pieces: {a} is not joined to {b}", pieces.len())
        }
    };
    Ok(Truth::stated(pieces.len() == 1, fact))
}

fn plane(
    _: &mut Call,
    grid: OrUnknown<AnyGrid>,
    number: i128,
    family: Option<Family>,
) -> Outcome {
    let plane_of = |grid: &Grid| grid.plane(number, family.unwrap_or(Family::Horizontal));
    Ok(match grid {
        Known(grid) => plane_of(&*grid.to_grid()?)?.into(),
        Unknown(grid) => grid.rearranged(plane_of)?.into(),
    })
}

fn values(_: &mut Call, grid: OrUnknown<AnyGrid>) -> Outcome<List> {
    Ok(match grid {
        Known(grid) => List::of(values_of(grid.cells()).map(Value::of_cell))?,
        Unknown(grid) => List::of(grid.cells.iter().map(Value::of_unknown_cell))?,
    })
}

fn lines(_: &mut Call, grid: OrUnknown<AnyGrid>, set: Lines) -> Outcome<List> {
    match grid {
        Known(grid) => {
            let grid = grid.to_grid()?;
            values_on(&set, grid.shape, |cell| Value::of_cell(grid.cell(cell)))
        }
        Unknown(grid) => values_on(&set, grid.shape, |cell| {
            Value::of_unknown_cell(&grid.cells[cell])
        }),
    }
}

fn values_on(set: &Lines, shape: Shape, value: impl Fn(usize) -> Value) -> Outcome<List> {
    let mut all = List::default();
    for line in set.of(shape).map_err(|fault| fault.in_field("set"))? {
        all.push(List::of(line.cells.into_iter().map(&value))?.into())?;
    }
    Ok(all)
}

fn differences(_: &mut Call, a: AnyGrid, b: AnyGrid) -> Outcome<List> {
    let mut positions = List::default();
    // Pictures are compared many squares at a time.
    if let (Some(a), Some(b)) = (a.picture(), b.picture()) {
        let unlike = a.squares.differences(&b.squares)?;
        // A position counts as three items: the list and its two numbers.
        LIST_LENGTH.admit(3 * unlike.black_count() as u64)?;
        for square in unlike.black_squares() {
            positions.push(position_from_one(&square)?)?;
        }
        return Ok(positions);
    }
    let [a, b] = [a.cells(), b.cells()];
    if a.size() != b.size() {
        bail!(BadValue, "one has the shape {:?}, and the other {:?}", a.size(), b.size();
            hint: "compare grids of the same shape");
    }
    let shape = shape_of(a)?;
    for (cell, _) in differing_cells([a, b]) {
        positions.push(position_from_one(&shape.coordinates(cell))?)?;
    }
    Ok(positions)
}

fn position_from_one(from_zero: &[usize]) -> Result<Value> {
    Ok(List::of(from_zero.iter().map(|at| (at + 1).into()))?.into())
}

fn satisfies(call: &mut Call, grid: OrUnknown<AnyGrid>, rules: Many<Rules>) -> Outcome {
    let grid = match grid {
        Unknown(grid) => grid,
        Known(grid) if call.values.iter().any(Value::depends_on_this) => {
            let known = UnknownGrid::known(&*grid.to_grid()?);
            known.map_err(|fault| fault.in_field("grid"))?.into()
        }
        Known(grid) => return known_satisfies(grid, rules),
    };
    call.formula(Operation::All, tests_on(&grid, rules)?)
}

fn known_satisfies(given: AnyGrid, rules: Many<Rules>) -> Outcome {
    let grid = given.to_grid()?;
    let numbers = grid.numbers().map_err(|fault| fault.in_field("grid"))?;
    let conditions = conditions(rules, grid.shape, grid.range())?;
    let breach = conditions
        .iter()
        .find_map(|condition| condition.breach(numbers, grid.shape));

    let holds = breach.is_none();
    let fact = breach.unwrap_or_else(|| "every line meets its constraint".into());
    let about = given.into_value();
    let evidence = Evidence::Stated { fact, places: Vec::new(), about };
    Ok(Truth::because(holds, evidence))
}
