//! Arithmetic on grids, cell by cell.

use std::sync::Arc;

use crate::base::fault::{Fault, Result, bail, fault};
use crate::eval::value::Value;
use crate::eval::whole;
use crate::grid::{Grid, Shape};
use crate::syntax::ast::Operator;

/// `None` unless one side has cells, and the other has cells or is a whole number.
pub fn calculate(
    operator: Operator,
    left: &Value,
    right: &Value,
) -> Option<Result<Grid>> {
    let (left, right) = (GridOperand::of(left)?, GridOperand::of(right)?);
    Some(left.and_then(|left| combine(operator, &left, &right?)))
}

enum GridOperand {
    /// A number, which is broadcast to every cell.
    Number(i128),
    Grid(Arc<Grid>),
}

impl GridOperand {
    fn of(value: &Value) -> Option<Result<Self>> {
        match value {
            Value::Integer(number) => Some(Ok(Self::Number(*number))),
            other => Some(other.to_grid()?.map(Self::Grid)),
        }
    }

    fn shape(&self) -> Option<Shape> {
        match self {
            Self::Number(_) => None,
            Self::Grid(grid) => Some(grid.shape),
        }
    }

    /// A function from a cell's index to its number. Fails if any cell is blank.
    fn numbers(&self) -> Result<impl Fn(usize) -> i128> {
        let (cells, everywhere) = match self {
            Self::Number(number) => (&[][..], *number),
            Self::Grid(grid) => (grid.numbers()?, 0),
        };
        Ok(
            move |cell: usize| {
                cells.get(cell).map_or(everywhere, |&number| number.into())
            },
        )
    }
}

/// The shape of the result, from those of the operands. A number's shape is `None`.
pub fn common_shape(left: Option<Shape>, right: Option<Shape>) -> Result<Shape> {
    match (left, right) {
        (Some(a), Some(b)) if a != b => {
            bail!(BadValue,
                "the left side is {}, and the right side {}", a.singular(), b.singular();
                hint: "calculate with grids of the same shape")
        }
        (a, b) => Ok(a.or(b).unwrap_or(Shape::square(1))),
    }
}

fn combine(operator: Operator, left: &GridOperand, right: &GridOperand) -> Result<Grid> {
    let shape = common_shape(left.shape(), right.shape())?;
    let (left, right) = (left.numbers()?, right.numbers()?);
    let mut numbers = Vec::with_capacity(shape.cells());
    for cell in 0..shape.cells() {
        let result = whole::exact(operator, left(cell), right(cell));
        match result.and_then(|number| i64::try_from(number).ok()) {
            Some(number) => numbers.push(number),
            None => {
                return Err(fault_at(operator, right(cell), &shape.coordinates(cell)));
            }
        }
    }
    Ok(Grid::new(shape, numbers))
}

fn fault_at(operator: Operator, right: i128, cell: &[usize]) -> Fault {
    let name = crate::base::words::position(cell);
    match operator {
        Operator::Divide | Operator::Remainder if right == 0 => Fault::value(
            format!("cell {name} is divided by zero"),
            "divide by another number",
        ),
        Operator::Power if right < 0 => {
            fault!(BadValue, "cell {name} is raised to a negative power";
                hint: "a grid holds whole numbers; use a power of 0 or more")
        }
        _ => Grid::too_large(cell),
    }
}
