//! `and`, `or` and `not`, on true and false and on constraints.

use super::operand::Operand;
use crate::base::diagnostic::{Diagnostic, Locate};
use crate::base::fault::Code;
use crate::base::limits::JOINED_RULES;
use crate::eval::output::spelt;
use crate::eval::value::{Meaning, PlacedRule, Value};
use crate::grid::{Expression, Rule};
use crate::syntax::ast::Operator;

pub fn not(operand: Operand) -> Result<Value, Diagnostic> {
    if let Value::Truth(truth) = operand.value.content() {
        return Ok(Value::Truth(truth.negated()));
    }
    let opposite = test_of("not", operand)?.negated().at(operand.span)?;
    let spell = || format!("not ({})", spelt(operand.value));
    Ok(Value::of_test(opposite, operand.span, spell))
}

pub fn test_of(word: &str, operand: Operand) -> Result<Expression, Diagnostic> {
    let test = operand.value.as_test().ok_or_else(|| not_a_truth(word, operand))?;
    test.at(operand.span)
}

/// Applies `and` or `or`. The result keeps the reasons of the sides that decide it.
pub fn connect(
    operator: Operator,
    left: Operand,
    right: Operand,
) -> Result<Value, Diagnostic> {
    let decisive = operator == Operator::Or;
    match (left.value.content(), right.value.content()) {
        (Value::Truth(a), Value::Truth(b)) if a.holds == b.holds => {
            Ok(Value::Truth(a.joined(b)))
        }
        (Value::Truth(a), Value::Truth(_)) if a.holds == decisive => {
            Ok(left.value.clone())
        }
        (Value::Truth(_), Value::Truth(_)) => Ok(right.value.clone()),
        _ if operator == Operator::And => join_constraints(left, right),
        _ => {
            let place = left.span.to(right.span);
            let either = test_of("or", left)?.or_else(test_of("or", right)?);
            let spell = || format!("({} or {})", spelt(left.value), spelt(right.value));
            Ok(Value::of_test(either.at(&place)?, &place, spell))
        }
    }
}

/// Each rule keeps its own place, for the errors that are about it.
fn join_constraints(left: Operand, right: Operand) -> Result<Value, Diagnostic> {
    let rules_of = |operand: Operand| match operand.value.as_constraint() {
        Some(constraint) => Ok(constraint.rules.clone()),
        None => test_of("and", operand)
            .map(|test| vec![PlacedRule::new(Rule::Holds(test), operand.span)]),
    };
    let mut rules = rules_of(left)?;
    if right.value.as_test().is_none() && left.value.is_constraint() {
        let kind = right.value.kind();
        let message =
            format!("a constraint is joined only with another, but this is {kind}");
        let hint = "write a constraint here, such as `distinct(rows)`";
        return Err(
            Diagnostic::new(Code::WrongKind, message, hint).at(right.span, "here")
        );
    }
    let more_rules = rules_of(right)?;

    JOINED_RULES
        .admit(rules.len() + more_rules.len())
        .at(&left.span.to(right.span))?;
    rules.extend(more_rules);
    let spell = || format!("{} and {}", spelt(left.value), spelt(right.value));
    Ok(Value::constraint(rules, spell))
}

pub fn not_a_truth(word: &str, operand: Operand) -> Diagnostic {
    let written = operand.span.quoted();
    let hint = match (operand.value.content(), operand.value.meaning()) {
        (Value::Constraint(_), _) => {
            format!("test a grid against it: `satisfies(GRID, {written})`")
        }
        (_, Some(Meaning::Untested(_))) => {
            "give what cannot be tested a claim of its own".into()
        }
        (_, Some(Meaning::Lines(_))) => {
            "separate sets of lines with commas: `distinct(rows, columns)`".into()
        }
        (Value::Integer(_) | Value::Decimal(_) | Value::UnknownNumber(_), _) => {
            format!("compare it with something: `{written} != 0`")
        }
        (Value::List(_) | Value::Collection(_), _) => {
            format!("ask about its size: `count({written}) > 0`")
        }
        _ => format!("compare it with something: `{written} == …`"),
    };
    let message = format!(
        "`{word}` needs true or false, but this is {}",
        operand.value.kind()
    );
    Diagnostic::new(Code::WrongKind, message, hint).at(operand.span, "here")
}
