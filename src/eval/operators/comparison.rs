//! `==`, `<` and their kin. With something unknown on one side, they make a constraint.

use std::cmp::Ordering;
use std::sync::Arc;

use super::operand::{Operand, unsuited};
use super::unknown;
use crate::control::Control;
use crate::diagnostic::{Diagnostic, Locate};
use crate::eval::equality::{Equality, WHOLE_NUMBERS_ONLY, equality, incomparable};
use crate::eval::output::spelt;
use crate::eval::value::{Evidence, Meaning, Truth, Value};
use crate::fault::Fault;
use crate::lattice::{self, Comparison, Expression, Formula, Rule};
use crate::syntax::ast::Operator;

/// `None` for an operator that does not compare.
#[inline]
pub fn of(operator: Operator) -> Option<Comparison> {
    // Whether it holds of a left side that is less, equal and greater.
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
        let rules = vec![(Arc::new(rule), place())];
        return Ok(Value::term(Meaning::Constraint(rules), spell()));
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
            match equality(left.value, right.value, control).at(&place())? {
                Equality::Equal => operator == Operator::Equal,
                Equality::Unequal => operator == Operator::NotEqual,
                Equality::Incomparable(kinds) => {
                    let test = unknown::equality(left.value, right.value)
                        .ok_or_else(|| mixture(kinds, left, right))?;
                    return constraint(match operator {
                        Operator::Equal => test,
                        _ => test.and_then(Formula::negated),
                    });
                }
            }
        }
        _ if left.value.as_text().is_some() || right.value.as_text().is_some() => {
            let hint = "only numbers and lengths are compared by size; read a text with \
                        `number(…)`";
            return Err(unsuited(operator, left, right, hint));
        }
        _ if left.value.is_blank() || right.value.is_blank() => {
            let hint = "a blank is no number; test for it first, with `== blank`";
            return Err(unsuited(operator, left, right, hint));
        }
        _ => {
            let is_countable = |side: Operand| {
                matches!(side.value.content(), Value::List(_) | Value::Collection(_))
            };
            let hint = if is_countable(left) || is_countable(right) {
                "compare its size instead: `count(…)`"
            } else if [left, right].iter().any(|side| side.value.is_unknown())
                && [left, right].iter().any(|side| side.value.kind() == "a decimal")
            {
                WHOLE_NUMBERS_ONLY
            } else {
                "only two numbers, two lengths, or a cell and a whole number have an \
                 order"
            };
            return Err(unsuited(operator, left, right, hint));
        }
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
        _ => Some(left.as_number()?.order(right.as_number()?)),
    }
}

fn cell_rule(cell: &Value, comparison: Comparison, other: &Value) -> Option<Rule> {
    let Meaning::Cell(position) = cell.meaning()? else {
        return None;
    };
    let other = match (other.content(), other.meaning()) {
        (Value::Integer(number), _) => lattice::Operand::Number(*number),
        (_, Some(Meaning::Cell(position))) => lattice::Operand::Cell(position.clone()),
        _ => return None,
    };
    Some(Rule::Compare(position.clone(), comparison, other))
}

fn mixture(kinds: [&str; 2], left: Operand, right: Operand) -> Diagnostic {
    Diagnostic::from(incomparable(kinds))
        .at(left.span, left.value.kind())
        .at(right.span, right.value.kind())
}
