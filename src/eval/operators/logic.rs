//! `and`, `or` and `not`, on true and false. `and` also joins constraints.

use super::operand::Operand;
use crate::diagnostic::{Diagnostic, Locate};
use crate::eval::value::{Meaning, Value};
use crate::fault::Code;
use crate::limits::JOINED_RULES;
use crate::syntax::ast::Operator;

pub fn not(operand: Operand) -> Result<Value, Diagnostic> {
    match operand.value.content() {
        Value::Truth(truth) => Ok(Value::Truth(truth.negated())),
        _ => Err(not_a_truth("not", operand)),
    }
}

/// The result keeps the reasons of the sides that decide it.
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
        (Value::Truth(_), _) => Err(not_a_truth(operator.symbol(), right)),
        _ if operator == Operator::And => join_constraints(left, right),
        _ => Err(not_a_truth(operator.symbol(), left)),
    }
}

fn join_constraints(left: Operand, right: Operand) -> Result<Value, Diagnostic> {
    let constraint = |operand: Operand| match operand.value.content() {
        Value::Term(term) => match &term.meaning {
            Meaning::Constraint(rules) => Some((rules.clone(), term.spelling.clone())),
            _ => None,
        },
        _ => None,
    };
    let Some((mut rules, first)) = constraint(left) else {
        return Err(not_a_truth("and", left));
    };
    let Some((more_rules, second)) = constraint(right) else {
        let kind = right.value.kind();
        let message =
            format!("a constraint is joined only with another, but this is {kind}");
        let hint = "write a constraint here, such as `distinct(rows)`";
        return Err(
            Diagnostic::new(Code::WrongKind, message, hint).at(right.span, "here")
        );
    };

    JOINED_RULES
        .admit(rules.len() + more_rules.len())
        .at(&left.span.to(right.span))?;
    rules.extend(more_rules);
    Ok(Value::term(
        Meaning::Constraint(rules),
        format!("{first} and {second}"),
    ))
}

pub fn not_a_truth(word: &str, operand: Operand) -> Diagnostic {
    let written = operand.span.quoted();
    let hint = match (operand.value.content(), operand.value.meaning()) {
        (_, Some(Meaning::Constraint(_))) if word == "and" => format!(
            "join constraints only with constraints; to test a grid, write \
             `satisfies(GRID, {written})`"
        ),
        (_, Some(Meaning::Constraint(_))) if word == "or" => {
            "constraints are joined only by `and`; declare a collection for each case"
                .into()
        }
        (_, Some(Meaning::Constraint(_))) => {
            format!("test a grid against it: `satisfies(GRID, {written})`")
        }
        (_, Some(Meaning::Untested(_))) => {
            "give what cannot be tested a claim of its own".into()
        }
        (_, Some(Meaning::Lines(_))) => {
            "separate sets of lines with commas: `distinct(rows, columns)`".into()
        }
        (Value::Integer(_) | Value::Decimal(_), _) => {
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
