//! `==`, `<` and their kin. With something unknown on one side, they make a constraint.

use std::cmp::Ordering;

use super::list_order::list_order;
use super::operand::{Operand, unsuited};
use super::unknown_equality::unknown_equality;
use crate::base::control::Control;
use crate::base::diagnostic::{Diagnostic, Locate};
use crate::base::fault::Fault;
use crate::eval::equality::{Equality, SMALL_NUMBERS_ONLY, WHOLE_NUMBERS_ONLY, equality};
use crate::eval::output::spelt;
use crate::eval::value::{Evidence, PlacedRule, Truth, Value};
use crate::grid::{self, Comparison, Expression, Rule};
use crate::syntax::ast::Operator;

/// `None` for an operator that does not compare.
#[inline]
pub fn of(operator: Operator) -> Option<Comparison> {
    // Whether the comparison holds when the left side is less, equal and greater.
    Some(Comparison(match operator {
        Operator::Equal => [false, true, false],
        Operator::NotEqual => [true, false, true],
        Operator::Less => [true, false, false],
        Operator::AtMost => [true, true, false],
        Operator::Greater => [false, false, true],
        Operator::AtLeast => [false, true, true],
        _ => return None,
    }))
}

pub fn compare(
    operator: Operator,
    comparison: Comparison,
    left: Operand,
    right: Operand,
    control: &Control,
) -> Result<Value, Diagnostic> {
    let place = || left.span.to(right.span);
    let spell = || [&spelt(left.value), operator.symbol(), &spelt(right.value)].join(" ");
    let rule = cell_rule(left.value, comparison, right.value)
        .or_else(|| cell_rule(right.value, comparison.swapped(), left.value));
    if let Some(rule) = rule {
        let rules = vec![PlacedRule::new(rule, &place())];
        return Ok(Value::constraint(rules, spell));
    }
    let constraint = |test: Result<Expression, Fault>| {
        Ok(Value::of_test(test.at(&place())?, &place(), spell))
    };

    if (left.value.is_unknown() || right.value.is_unknown())
        && let (Some(a), Some(b)) =
            (left.value.as_expression(), right.value.as_expression())
    {
        return constraint(a.compared(comparison, b));
    }

    let holds = match order(left.value, right.value) {
        Some(ordering) => comparison.accepts(ordering),
        _ if matches!(operator, Operator::Equal | Operator::NotEqual) => {
            let known = left.value.as_known().zip(right.value.as_known());
            let outcome = known.map(|(a, b)| equality(a, b, control)).transpose();
            match outcome.at(&place())? {
                Some(Equality::Equal) => operator == Operator::Equal,
                Some(Equality::Unequal) => operator == Operator::NotEqual,
                // Unknowns and constraints give a test that the two sides agree.
                Some(Equality::Incomparable(_)) | None => {
                    let test = unknown_equality(left.value, right.value, control)
                        .map_err(|error| error.between(left, right))?;
                    return constraint(match operator {
                        Operator::Equal => Ok(test),
                        _ => test.negated(),
                    });
                }
            }
        }
        _ if left.value.as_list().is_some() && right.value.as_list().is_some() => {
            let test = list_order(left.value, comparison, right.value, control);
            match test.as_ref().ok().and_then(Expression::as_number) {
                Some(truth) => truth != 0,
                None => return constraint(test),
            }
        }
        _ => return Err(unsuited(operator, left, right, no_order_hint(left, right))),
    };
    let side = |operand: Operand| {
        (
            operand.value.clone().without_reasons(),
            operand.span.clone(),
        )
    };
    Ok(Truth::because(
        holds,
        Evidence::Compared([side(left), side(right)]),
    ))
}

fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left.content(), right.content()) {
        (Value::Length(a), Value::Length(b)) => Some(a.ticks.cmp(&b.ticks)),
        _ => Some(left.as_number()?.order(&right.as_number()?)),
    }
}

fn no_order_hint(left: Operand, right: Operand) -> &'static str {
    let either = |test: fn(&Value) -> bool| test(left.value) || test(right.value);
    if either(|side| side.as_text().is_some()) {
        "only numbers and lengths are compared by size; read a text with `number(…)`"
    } else if either(Value::is_blank) {
        "a blank is no number; test for it first, with `== blank`"
    } else if either(|side| {
        matches!(side.content(), Value::List(_) | Value::Collection(_))
    }) {
        "compare its size instead: `count(…)`"
    } else if either(Value::is_unknown) && either(|side| side.kind() == "a decimal") {
        WHOLE_NUMBERS_ONLY
    } else if either(Value::is_unknown)
        && either(|side| matches!(side, Value::LargeInteger(_)))
    {
        SMALL_NUMBERS_ONLY
    } else {
        "only two numbers, two lengths, two lists, or a cell and a whole number have an order"
    }
}

/// A cell compared with a number or a cell has a rule of its own, for better messages.
fn cell_rule(cell: &Value, comparison: Comparison, other: &Value) -> Option<Rule> {
    let position = |value: &Value| match value {
        Value::UnknownNumber(number) => number.position().cloned(),
        _ => None,
    };
    let cell = position(cell)?;
    let other = match other.content() {
        Value::Integer(number) => grid::Operand::Number(*number),
        _ => grid::Operand::Cell(position(other)?),
    };
    Some(Rule::Compare(cell, comparison, other))
}
