//! The operators on unknown numbers, grids and tests. Each builds a formula.

use std::sync::Arc;

use super::cellwise::common_shape;
use super::logic::test_of;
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
    let condition = test_of("if", test)?;
    let choice = Choice {
        chosen: &|options| {
            Formula::new(Operation::If, [vec![condition.clone()], options].concat())
        },
        spell: &|options| {
            let [test, a, b] = [test.value, &options[0], &options[1]].map(spelt);
            format!("(if {test} then {a} else {b})")
        },
        place,
    };
    match choice
        .among(&[then.value.clone(), otherwise.value.clone()])
        .at(place)?
    {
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

/// A choice among values that only the search will make. Among lists or grids it is made
/// item by item.
pub struct Choice<'a> {
    /// The formula for the choice among numbers or tests.
    pub chosen: &'a dyn Fn(Vec<Expression>) -> Result<Expression>,
    pub spell: &'a dyn Fn(&[Value]) -> String,
    pub place: &'a Span,
}

impl Choice<'_> {
    /// `None` if the options are not of one kind and shape. There must be at least one.
    pub fn among(&self, options: &[Value]) -> Result<Option<Value>> {
        let spell = || (self.spell)(options);
        if let Some(numbers) = each(options, Value::as_expression) {
            return Ok(Some(Value::of_expression((self.chosen)(numbers)?, spell)));
        }
        if let Some(tests) = each(options, Value::as_test) {
            let test = (self.chosen)(within_limit(tests)?)?;
            return Ok(Some(Value::of_test(test, self.place, spell)));
        }
        if let Some(lists) = each(options, Value::as_list) {
            return self.among_lists(&lists);
        }
        let Some(grids) = each(options, Value::to_unknown_grid) else {
            return Ok(None);
        };
        let grids = grids.into_iter().collect::<Result<Vec<_>>>()?;
        let shape = grids[0].shape;
        if grids.iter().any(|grid| grid.shape != shape) {
            return Ok(None);
        }
        let in_cell =
            |cell: usize| grids.iter().map(|it| it.cells[cell].clone()).collect();
        let cells = (0..shape.cells()).map(|cell| (self.chosen)(in_cell(cell)));
        Ok(Some(UnknownGrid::new(shape, cells)?.into()))
    }

    fn among_lists(&self, lists: &[&Arc<List>]) -> Result<Option<Value>> {
        let length = lists[0].len();
        if lists.iter().any(|list| list.len() != length) {
            return Ok(None);
        }
        let mut chosen = List::default();
        for index in 0..length {
            let items: Vec<Value> = lists.iter().map(|list| list.item(index)).collect();
            let Some(item) = self.among(&items)? else {
                return Ok(None);
            };
            chosen.push(item)?;
        }
        Ok(Some(chosen.into()))
    }
}

fn each<'a, T>(
    values: &'a [Value],
    convert: fn(&'a Value) -> Option<T>,
) -> Option<Vec<T>> {
    values.iter().map(convert).collect()
}
