//! Arithmetic, logic and comparison.

use std::sync::Arc;

use super::compare::{equal, mismatch};
use super::list::List;
use super::value::{Meaning, Reason, Truth, Value};
use crate::control::Control;
use crate::diagnostic::{Diagnostic, Locate, Span};
use crate::fault::{Code, Fault};
use crate::lattice::{Comparison, Operand, Rule};
use crate::limits::{JOINED_RULES, LIST_SIZE, TEXT_LENGTH};
use crate::syntax::ast::Operator;
use crate::words::clipped;

type Operands = [(Value, Span); 2];
type Outcome = Result<Value, Diagnostic>;

/// A check shows at most so many facts.
const MOST_REASONS: usize = 12;

fn not_a_truth(word: &str, value: &Value, span: &Span) -> Diagnostic {
    let hint = match value.meaning() {
        Some(Meaning::Constraint(_)) if word == "and" => {
            "join constraints only with constraints; test a grid with `grid.satisfies(…)`"
        }
        Some(Meaning::Constraint(_)) => {
            "constraints are joined only by `and`; declare a collection for each case, or use `!=` or `.satisfies(…)`"
        }
        Some(Meaning::Lines(_)) => {
            "separate sets of lines with commas: `distinct(rows, columns)`"
        }
        _ => "compare it with something, as in `x == 3`",
    };
    Diagnostic::new(
        Code::WrongKind,
        format!("`{word}` needs true or false, but this is {}", value.kind()),
        hint,
    )
    .at(span, "here")
}

pub fn not(value: &Value, span: &Span) -> Outcome {
    match value.content() {
        Value::Truth(truth) => {
            Ok(Value::Truth(Truth { holds: !truth.holds, ..truth.clone() }))
        }
        other => Err(not_a_truth("not", other, span)),
    }
}

pub fn negate(value: &Value, span: &Span) -> Outcome {
    let negated = |number: i128| {
        number
            .checked_neg()
            .ok_or_else(|| Fault::overflow("this result"))
            .at(span)
    };
    match value.content() {
        Value::Integer(number) => Ok(Value::Integer(negated(*number)?)),
        Value::Length(length) => Ok(Value::Length(Arc::new(
            length.with_ticks(negated(length.ticks)?),
        ))),
        other => Err(Diagnostic::new(
            Code::WrongKind,
            format!("{} cannot be negative", other.kind()),
            "remove the `-`",
        )
        .at(span, "here")),
    }
}

pub fn apply(operator: Operator, operands: Operands, control: &Control) -> Outcome {
    let comparison = match operator {
        Operator::And | Operator::Or => return logic(operator, operands),
        Operator::Equal => [false, true, false],
        Operator::NotEqual => [true, false, true],
        Operator::Less => [true, false, false],
        Operator::AtMost => [true, true, false],
        Operator::Greater => [false, false, true],
        Operator::AtLeast => [false, true, true],
        _ => return arithmetic(operator, &operands),
    };
    compare(operator, Comparison(comparison), operands, control)
}

/// The left side has not settled the matter on its own.
fn logic(
    operator: Operator,
    [(left, left_span), (right, right_span)]: Operands,
) -> Outcome {
    match (
        left.content(),
        right.content(),
        left.meaning(),
        right.meaning(),
    ) {
        (Value::Truth(first), Value::Truth(second), ..)
            if first.holds != second.holds =>
        {
            Ok(if first.holds == (operator == Operator::Or) {
                left.clone()
            } else {
                right.clone()
            })
        }
        (Value::Truth(first), Value::Truth(second), ..) => {
            let reasons = [first, second]
                .into_iter()
                .flat_map(|truth| truth.reasons.iter())
                .flat_map(|reasons| reasons.iter());
            Ok(Value::Truth(Truth {
                holds: second.holds,
                reasons: Some(Arc::new(reasons.take(MOST_REASONS).cloned().collect())),
            }))
        }
        (
            Value::Term(a),
            Value::Term(b),
            Some(Meaning::Constraint(first)),
            Some(Meaning::Constraint(second)),
        ) if operator == Operator::And => {
            JOINED_RULES
                .admit(first.len() + second.len())
                .at(&left_span.to(&right_span))?;
            Ok(Value::term(
                Meaning::Constraint([&first[..], second].concat()),
                format!("{} and {}", a.spelling, b.spelling),
            ))
        }
        (Value::Truth(_), ..) => Err(not_a_truth(operator.symbol(), &right, &right_span)),
        (.., Some(Meaning::Constraint(_)), _) if operator == Operator::And => {
            let message = format!(
                "a constraint is joined only with another, but this is {}",
                right.kind()
            );
            Err(Diagnostic::new(
                Code::WrongKind,
                message,
                "write a constraint here, such as `distinct(rows)`",
            )
            .at(&right_span, "here"))
        }
        _ => Err(not_a_truth(operator.symbol(), &left, &left_span)),
    }
}

fn compare(
    operator: Operator,
    comparison: Comparison,
    operands: Operands,
    control: &Control,
) -> Outcome {
    let [(left, left_span), (right, right_span)] = &operands;
    let whole = left_span.to(right_span);
    let operand = |value: &Value| match (value.content(), value.meaning()) {
        (Value::Integer(number), _) => {
            Some((Operand::Number(*number), number.to_string()))
        }
        (Value::Term(term), Some(Meaning::Cell(position))) => {
            Some((Operand::Cell(position.clone()), term.spelling.clone()))
        }
        _ => None,
    };
    if (left.meaning().is_some() || right.meaning().is_some())
        && let Some(((a, first), (b, second))) = operand(left).zip(operand(right))
        && let (Operand::Cell(position), other, comparison)
        | (other, Operand::Cell(position), comparison) = (
            a.clone(),
            b,
            if matches!(a, Operand::Cell(_)) {
                comparison
            } else {
                comparison.swapped()
            },
        )
    {
        let rule = Arc::new(Rule::Compare(position, comparison, other));
        return Ok(Value::term(
            Meaning::Constraint(vec![(rule, whole)]),
            format!("{first} {} {second}", operator.symbol()),
        ));
    }
    let holds = match (left.content(), right.content()) {
        (Value::Integer(a), Value::Integer(b)) => comparison.accepts(a.cmp(b)),
        (Value::Length(a), Value::Length(b)) => comparison.accepts(a.ticks.cmp(&b.ticks)),
        _ if matches!(operator, Operator::Equal | Operator::NotEqual) => {
            match equal(left, right, control).at(&whole)? {
                Ok(is_equal) => is_equal == (operator == Operator::Equal),
                Err(kinds) => {
                    return Err(mismatch(kinds)
                        .at(left_span, left.kind())
                        .at(right_span, right.kind()));
                }
            }
        }
        _ => {
            return Err(unsuited(
                operator,
                &operands,
                "only numbers, lengths and cells have an order; for a collection, use its `.count()`",
            ));
        }
    };
    Ok(Truth::because(
        holds,
        Reason::Compared(operands.map(|(value, span)| (value.without_reasons(), span))),
    ))
}

fn unsuited(
    operator: Operator,
    [(left, left_span), (right, right_span)]: &Operands,
    hint: &str,
) -> Diagnostic {
    let message = format!(
        "`{}` does not work on {} and {}",
        operator.symbol(),
        left.kind(),
        right.kind()
    );
    Diagnostic::new(Code::WrongKind, message, hint)
        .at(left_span, left.kind())
        .at(right_span, right.kind())
}

fn arithmetic(operator: Operator, operands: &Operands) -> Outcome {
    use Operator::{Add, Divide, Multiply, Range, Subtract};
    let [(left, left_span), (right, right_span)] = operands;
    let on_numbers = |a: i128, b: i128| whole_numbers(operator, a, b);
    let result = match (left.content(), operator, right.content()) {
        (Value::Integer(first), Range, Value::Integer(last)) => {
            List::range(*first, *last).map(Value::from)
        }
        (Value::Integer(a), _, Value::Integer(b)) => {
            on_numbers(*a, *b).map(Value::Integer)
        }
        (Value::Length(a), Add | Subtract, Value::Length(b)) => {
            on_numbers(a.ticks, b.ticks)
                .map(|ticks| Value::Length(Arc::new(a.with_ticks(ticks))))
        }
        (Value::Length(length), Multiply | Divide, Value::Integer(by))
        | (Value::Integer(by), Multiply, Value::Length(length)) => {
            on_numbers(length.ticks, *by)
                .map(|ticks| Value::Length(Arc::new(length.with_ticks(ticks))))
        }
        (Value::List(a), Add, Value::List(b)) => LIST_SIZE
            .admit(a.bytes + b.bytes)
            .and_then(|_| List::of(a.iter().chain(b.iter())))
            .map(Value::from),
        (Value::Text(a), Add, Value::Text(b)) => TEXT_LENGTH
            .admit(a.span.range.len() + b.span.range.len())
            .and_then(|_| Value::text([a.span.text(), b.span.text()].concat())),
        (a, _, b) => {
            let either = |kind: &str| a.kind() == kind || b.kind() == kind;
            let hint = match operator {
                _ if either("a cell") => {
                    "to add up cells, write `sum(10, line([[1, 1], [1, 2]]))`".into()
                }
                Add if either("text") => format!(
                    "put a value inside text with braces: \"… {{{}}}\"",
                    clipped(
                        if a.kind() == "text" {
                            right_span
                        } else {
                            left_span
                        }
                        .text()
                    )
                ),
                Add if either("a list") => {
                    "`+` joins two lists; put a single item in brackets: `list + [item]`"
                        .into()
                }
                Add if either("a constraint") => "join constraints with `and`".into(),
                _ if either("a length") => {
                    "add a length to a length, or multiply it by a number: `2 * 5cm`"
                        .into()
                }
                _ => String::from("it works on whole numbers"),
            };
            return Err(unsuited(operator, operands, &hint));
        }
    };
    result.at(&left_span.to(right_span))
}

/// Division floors, so a remainder has the sign of the divisor.
fn whole_numbers(operator: Operator, a: i128, b: i128) -> Result<i128, Fault> {
    let result = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        _ if b == 0 => {
            return Err(Fault::value(
                "this is a division by zero",
                "divide by another number",
            ));
        }
        _ => {
            let remainder = a.wrapping_rem(b);
            let rounds_down = remainder != 0 && (remainder < 0) != (b < 0);
            match operator {
                Operator::Divide => {
                    a.checked_div(b).map(|quotient| quotient - i128::from(rounds_down))
                }
                _ => Some(if rounds_down {
                    remainder + b
                } else {
                    remainder
                }),
            }
        }
    };
    result.ok_or_else(|| Fault::overflow("this result"))
}
