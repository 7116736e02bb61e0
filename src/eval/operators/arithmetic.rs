//! `+`, `-`, `*` and their kin, on every kind of value that takes them.

use super::operand::{Operand, unsuited};
use super::{cellwise, unknown};
use crate::base::diagnostic::{Diagnostic, Locate};
use crate::base::fault::{Code, Result};
use crate::base::length::Length;
use crate::base::limits::{LIST_LENGTH, LIST_SIZE, TEXT_LENGTH};
use crate::eval::equality::WHOLE_NUMBERS_ONLY;
use crate::eval::number::Number;
use crate::eval::value::{List, Text, Value};
use crate::eval::whole;
use crate::syntax::ast::Operator;

pub fn negate(operand: Operand) -> Result<Value, Diagnostic> {
    let negated =
        |number| whole::calculate(Operator::Subtract, 0, number).at(operand.span);
    match operand.value.content() {
        Value::Integer(number) => Ok(negated(*number)?.into()),
        Value::Decimal(decimal) => Ok(decimal.negated().into()),
        Value::Length(length) => Ok(length.with_ticks(negated(length.ticks)?).into()),
        other => {
            if let Some(result) = result_of(Operator::Subtract, &Value::Integer(0), other)
            {
                return result.at(operand.span);
            }
            let message = format!("{} cannot be negative", other.kind());
            let error = Diagnostic::new(Code::WrongKind, message, "remove the `-`");
            Err(error.at(operand.span, "here"))
        }
    }
}

pub fn calculate(
    operator: Operator,
    left: Operand,
    right: Operand,
) -> Result<Value, Diagnostic> {
    match result_of(operator, left.value.content(), right.value.content()) {
        Some(result) => result.at(&left.span.to(right.span)),
        None => Err(unsuited(
            operator,
            left,
            right,
            &hint(operator, left, right),
        )),
    }
}

/// `None` if the operator has no meaning between these kinds.
pub fn result_of(
    operator: Operator,
    left: &Value,
    right: &Value,
) -> Option<Result<Value>> {
    use Operator::{Add, Divide, Multiply, Range, Subtract};
    if operator != Range
        && let (Some(a), Some(b)) = (left.as_number(), right.as_number())
    {
        return Some(a.calculate(operator, b).map(Value::from));
    }
    Some(match (left, operator, right) {
        (Value::Integer(first), Range, Value::Integer(last)) => {
            List::range(*first, *last).map(Value::from)
        }
        (Value::Length(a), Add | Subtract, Value::Length(b)) => {
            on_ticks(operator, a, Number::Whole(b.ticks))
        }
        (Value::Length(length), Multiply | Divide, factor)
        | (factor, Multiply, Value::Length(length)) => {
            on_ticks(operator, length, factor.as_number()?)
        }
        (Value::List(a), Add, Value::List(b)) => join_lists(a, b),
        (Value::Text(a), Add, Value::Text(b)) => join_texts(a, b),
        (Value::Tile(lower), Add, Value::Tile(upper)) => {
            lower.under(upper).map(Value::from)
        }
        (_, Range, _) => return None,
        _ if left.is_unknown() || right.is_unknown() => {
            unknown::calculate(operator, left, right)?
        }
        _ => cellwise::calculate(operator, left, right)?.map(Value::from),
    })
}

fn on_ticks(operator: Operator, length: &Length, number: Number) -> Result<Value> {
    let ticks = match Number::Whole(length.ticks).calculate(operator, number)? {
        Number::Whole(ticks) => ticks,
        Number::Decimal(ticks) => ticks.round()?,
    };
    Ok(length.with_ticks(ticks).into())
}

fn join_lists(a: &List, b: &List) -> Result<Value> {
    LIST_SIZE.admit(a.extent.bytes + b.extent.bytes)?;
    Ok(List::of(a.iter().chain(b.iter()))?.into())
}

fn join_texts(a: &Text, b: &Text) -> Result<Value> {
    TEXT_LENGTH.admit(a.as_str().len() + b.as_str().len())?;
    LIST_LENGTH.admit(a.emphases.len() + b.emphases.len())?;
    let mut joined = a.to_styled();
    joined.append(b.as_str(), &b.emphases);
    Value::styled(joined)
}

fn hint(operator: Operator, left: Operand, right: Operand) -> String {
    for (side, other) in [(left, right), (right, left)] {
        let holds_number = side.value.as_text().is_some_and(Number::is_spelt_by);
        if holds_number && other.value.kind() != "text" {
            return format!(
                "read the text as a number: `number({})`",
                side.span.quoted()
            );
        }
    }

    let joining = || joining_hint(left, right).or_else(|| joining_hint(right, left));
    if operator == Operator::Add
        && let Some(hint) = joining()
    {
        return hint;
    }

    let either = |kind: &str| left.value.kind() == kind || right.value.kind() == kind;
    let is_unknown = left.value.is_unknown() || right.value.is_unknown();
    let has_cells = [left, right]
        .iter()
        .any(|side| side.value.stand_in().cells().is_some());
    let has_listed_grids = [left, right].into_iter().any(|side| {
        let first = side.value.as_list().and_then(|list| list.iter().next());
        first.is_some_and(|item| item.cells().is_some())
    });
    let hint = match operator {
        _ if is_unknown && either("a decimal") => WHOLE_NUMBERS_ONLY,
        Operator::Range if is_unknown => {
            "the ends of a range must be known before the search; go through every \
             number that it could hold"
        }
        _ if either("a drawing") => "the parts of a document are separated by commas",
        _ if either("a tile") => {
            "`+` lays one tile over another, and no other sum takes a tile"
        }
        _ if either("a blank") => {
            "a blank is no number; test for it first, with `== blank`"
        }
        _ if either("a decimal") && has_cells => {
            "cells hold whole numbers; for decimals, take them out with `values(…)`"
        }
        Operator::Range if either("a decimal") => {
            "a range goes through whole numbers; use `round(…)` or `floor(…)`"
        }

        Operator::Add if either("text") => {
            let other = if left.value.kind() == "text" {
                right
            } else {
                left
            };
            return format!(
                "put a value inside text with braces: `\"… {{{}}}\"`",
                other.span.quoted()
            );
        }
        _ if either("a list") && has_cells && !has_listed_grids => {
            "a grid goes with a number, or with a grid of the same shape, which \
             `grid(…)` makes from nested lists"
        }
        _ if either("a list") => "calculate with each item: `[… for item in …]`",
        Operator::Add if either("a constraint") => "join constraints with `and`",
        _ if either("a length") => {
            "add a length to a length, or multiply it by a number: `2 * 5cm`"
        }
        _ => "it works on numbers, and on grids cell by cell",
    };
    hint.into()
}

/// How to join `other` to a list, if it is like the list's items or has items itself.
fn joining_hint(list: Operand, other: Operand) -> Option<String> {
    let first = list.value.as_list()?.iter().next();
    let written = other.span.quoted();
    if let Value::Collection(_) = other.value.content() {
        return Some(format!(
            "`+` joins two lists, so list the members: `[member for member in {written}]`"
        ));
    }
    let is_like = |item: Value| {
        item.kind() == other.value.kind()
            || item.as_number().is_some() && other.value.as_number().is_some()
            || item.cells().is_some() && other.value.cells().is_some()
    };
    first.is_none_or(is_like).then(|| {
        format!("`+` joins two lists, so put a single item in brackets: `[{written}]`")
    })
}
