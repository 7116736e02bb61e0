//! `+`, `-`, `*` and their kin, on every kind of value that takes them.

use super::operand::{Operand, unsuited};
use super::{cellwise, unknown};
use crate::base::diagnostic::{Diagnostic, Locate};
use crate::base::fault::{Code, Fault, Result};
use crate::base::length::Length;
use crate::base::limits::{LIST_LENGTH, TEXT_LENGTH};
use crate::drawing::Drawing;
use crate::eval::equality::{SMALL_NUMBERS_ONLY, WHOLE_NUMBERS_ONLY};
use crate::eval::number::Number;
use crate::eval::value::{List, Text, Value};
use crate::syntax::ast::Operator;

pub fn negate(operand: Operand) -> Result<Value, Diagnostic> {
    if let Some(number) = operand.value.as_number() {
        return Ok(number.negated().at(operand.span)?.into());
    }
    match operand.value.content() {
        Value::Length(length) => {
            on_ticks(Operator::Multiply, length, Number::Whole(-1)).at(operand.span)
        }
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
    match result_of(operator, left.value, right.value) {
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
        return Some(a.calculate(operator, &b).map(Value::from));
    }
    if operator == Add
        && let Some(both) = laid_over(left, right)
    {
        return Some(both);
    }
    let (left, right) = (left.content(), right.content());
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
        (Value::List(a), Add, Value::List(b)) => List::joined(a, b).map(Value::List),
        (Value::Text(a), Add, Value::Text(b)) => join_texts(a, b),
        (_, Range, _) => return None,
        _ if left.is_unknown() || right.is_unknown() => {
            unknown::calculate(operator, left, right)?
        }
        _ => cellwise::calculate(operator, left, right)?.map(Value::from),
    })
}

/// The sum of two drawings, each in the colours of its plate. 0 is the sum of none.
fn laid_over(lower: &Value, upper: &Value) -> Option<Result<Value>> {
    let is_drawing = |value: &&Value| value.as_drawing().is_some();
    let both = [lower, upper];
    let fits = both
        .iter()
        .all(|it| is_drawing(it) || matches!(it, Value::Integer(0)));
    (fits && both.iter().any(is_drawing)).then(|| {
        let drawings = both.into_iter().filter(is_drawing).map(Value::inked_drawing);
        Ok(Drawing::sum(drawings.collect::<Result<_>>()?)?.into())
    })
}

fn on_ticks(operator: Operator, length: &Length, number: Number) -> Result<Value> {
    let ticks = match Number::Whole(length.ticks).calculate(operator, &number)? {
        Number::Whole(ticks) => ticks,
        Number::Large(_) => return Err(Fault::overflow("this length")),
        Number::Decimal(ticks) => ticks.round()?,
    };
    Ok(length.with_ticks(ticks).into())
}

fn join_texts(a: &Text, b: &Text) -> Result<Value> {
    TEXT_LENGTH.admit(a.as_str().len() + b.as_str().len())?;
    LIST_LENGTH.admit(a.markup.len() + b.markup.len())?;
    let mut joined = a.to_styled();
    joined.append(b.as_str(), &b.markup);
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

    if let Some(hint) = drawing_hint(operator, left, right)
        .or_else(|| drawing_hint(operator, right, left))
    {
        return hint;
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
        _ if is_unknown && either("a very large number") => SMALL_NUMBERS_ONLY,
        _ if has_cells && either("a very large number") => "a cell has about 18 digits",
        Operator::Range if either("a very large number") => {
            "go through a range of small numbers, and add the large one to each"
        }
        Operator::Range if is_unknown => {
            "the ends of a range must be known before the search; go through every \
             number that it could hold"
        }
        _ if [left, right]
            .iter()
            .any(|side| matches!(side.value.content(), Value::Figure(_))) =>
        {
            "the parts of a document are separated by commas"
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

/// What was probably meant, if one side is a drawing.
fn drawing_hint(operator: Operator, drawing: Operand, other: Operand) -> Option<String> {
    let is_tiling_sum = operator == Operator::Add && drawing.value.has_tiles();
    if drawing.value.as_drawing().is_none() {
        let own = drawing.span.quoted();
        let is_first = other.value.as_drawing().is_none() && other.value.is_diagram();
        let hint = format!("`+` takes drawings, so make each one: `drawing({own})`");
        return (is_tiling_sum && is_first).then_some(hint);
    }
    let written = other.span.quoted();
    let first_item = other.value.as_list().map(|list| list.iter().next());
    Some(match (operator, first_item) {
        (Operator::Add, Some(None)) => return None,
        (Operator::Add, Some(Some(item))) if item.as_drawing().is_some() => {
            format!("lay the list's drawings over each other first: `sum({written})`")
        }
        (Operator::Add, Some(_)) => {
            "to move a drawing, write `.move(right: …, down: …)`".into()
        }
        (Operator::Add, None)
            if other.value.is_diagram() || other.value.as_text().is_some() =>
        {
            format!(
                "`+` lays one drawing over another, so make this one too: \
                 `drawing({written})`"
            )
        }
        (Operator::Subtract, _) if other.value.as_drawing().is_some() => {
            "to cut a shape out, add it with `ink: \"none\"`".into()
        }
        (Operator::Multiply | Operator::Divide, _) => {
            "to change a drawing's size, write `.scale(…)`".into()
        }
        _ => "to move a drawing, write `.move(right: …, down: …)`".into(),
    })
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
