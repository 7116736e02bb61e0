//! The operators on unknown numbers, grids and tests. Each builds a formula.

use super::cellwise::common_shape;
use super::operand::Operand;
use crate::base::diagnostic::{Diagnostic, Locate, Span};
use crate::base::fault::{Code, Result};
use crate::eval::output::spelt;
use crate::eval::value::{List, Value};
use crate::grid::{Expression, Formula, Operation, Shape, UnknownGrid, within_limit};
use crate::syntax::ast::Operator;

/// `None` unless each side is a whole number or a grid.
pub fn calculate(
    operator: Operator,
    left: &Value,
    right: &Value,
) -> Option<Result<Value>> {
    if let (Some(a), Some(b)) = (left.as_expression(), right.as_expression()) {
        let spell = || [&bracketed(left), operator.symbol(), &bracketed(right)].join(" ");
        let result = combined(operator, &[a], &[b]);
        return Some(
            result.map(|mut cells| Value::of_expression(cells.remove(0), spell)),
        );
    }

    let (left, right) = (cells_of(left)?, cells_of(right)?);
    Some(left.and_then(|(left_shape, left)| {
        let (right_shape, right) = right?;
        let shape = common_shape(left_shape, right_shape)?;
        let cells = combined(operator, &left, &right)?;
        Ok(UnknownGrid::new(shape, cells.into_iter().map(Ok))?.into())
    }))
}

fn bracketed(number: &Value) -> String {
    match number {
        Value::UnknownNumber(it) if it.position().is_none() => {
            format!("({})", it.spelling)
        }
        _ => spelt(number),
    }
}

/// The shape and the cells of an operand. A number has no shape, and its one expression
/// is broadcast to every cell.
fn cells_of(value: &Value) -> Option<Result<(Option<Shape>, Vec<Expression>)>> {
    if let Some(number) = value.as_expression() {
        return Some(Ok((None, vec![number])));
    }
    Some(
        value
            .to_unknown_grid()?
            .map(|grid| (Some(grid.shape), grid.cells.clone())),
    )
}

/// Applies an operator cell by cell. As with known grids, a division by zero in one cell
/// leaves every cell undefined.
fn combined(
    operator: Operator,
    left: &[Expression],
    right: &[Expression],
) -> Result<Vec<Expression>> {
    let operation = match operator {
        Operator::Multiply => Operation::Product,
        Operator::Divide => Operation::Quotient,
        Operator::Remainder => Operation::Remainder,
        Operator::Power => Operation::Power,
        _ => Operation::Sum,
    };
    let provisos = right.iter().map(|operand| operand.clone().proviso_on(operation));
    let proviso = Formula::new(Operation::All, within_limit(provisos)?)?;

    let pairs = left.iter().cycle().zip(right.iter().cycle());
    within_limit(
        pairs.take(left.len().max(right.len())).map(|(a, b)| match operator {
            Operator::Subtract => a.clone().minus(b.clone()),
            _ => Formula::new(operation, vec![a.clone(), b.clone()])?
                .provided(proviso.clone()),
        }),
    )
}

/// The value of `if test then … else …`, where the test is a constraint.
pub fn choose(
    test: Operand,
    branches: [Operand; 2],
    place: &Span,
) -> Result<Value, Diagnostic> {
    let [then, otherwise] = branches;
    match either(test.value, then.value, otherwise.value, place).at(place)? {
        Some(value) => Ok(value),
        None => {
            let message =
                "an `if` whose test is a constraint cannot choose between these";
            let hint = "give it two whole numbers, two constraints, or two grids or lists \
                        of one shape";
            Err(Diagnostic::new(Code::WrongKind, message, hint)
                .at(then.span, then.value.kind())
                .at(otherwise.span, otherwise.value.kind()))
        }
    }
}

/// `None` if the two values are not of one kind and shape.
fn either(test: &Value, a: &Value, b: &Value, place: &Span) -> Result<Option<Value>> {
    let Some(condition) = test.as_test().transpose()? else {
        return Ok(None);
    };
    let chosen = |a, b| Formula::new(Operation::If, vec![condition.clone(), a, b]);
    let spell = || format!("(if {} then {} else {})", spelt(test), spelt(a), spelt(b));

    if let (Some(a), Some(b)) = (a.as_expression(), b.as_expression()) {
        return Ok(Some(Value::of_expression(chosen(a, b)?, spell)));
    }
    if let (Some(a), Some(b)) = (a.as_test(), b.as_test()) {
        return Ok(Some(Value::of_test(chosen(a?, b?)?, place, spell)));
    }
    if let (Some(a), Some(b)) = (a.as_list(), b.as_list())
        && a.len() == b.len()
    {
        let mut list = List::default();
        for (a, b) in a.iter().zip(b.iter()) {
            let Some(item) = either(test, &a, &b, place)? else {
                return Ok(None);
            };
            list.push(item)?;
        }
        return Ok(Some(list.into()));
    }
    match (
        a.to_unknown_grid().transpose()?,
        b.to_unknown_grid().transpose()?,
    ) {
        (Some(a), Some(b)) if a.shape == b.shape => {
            let pairs = a.cells.iter().zip(&b.cells);
            let cells = pairs.map(|(a, b)| chosen(a.clone(), b.clone()));
            Ok(Some(UnknownGrid::new(a.shape, cells)?.into()))
        }
        _ => Ok(None),
    }
}
