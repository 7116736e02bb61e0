//! Built-ins that reduce a list to one value.

use std::cmp::Ordering;
use std::sync::Arc;

use super::call::{Call, Many, Outcome};
use super::constraints;
use super::convert::{FromValue, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::questions;
use super::unknowns::OrUnknown::{self, Known, Unknown};
use crate::base::fault::bail;
use crate::base::limits::JOINED_RULES;
use crate::base::words::counted;
use crate::eval::equality::{WHOLE_NUMBERS_ONLY, has_item};
use crate::eval::operators::{result_of, unknown_equality};
use crate::eval::order::Sorter;
use crate::eval::output::brief;
use crate::eval::value::{List, PlacedRule, Text, Truth, Value};
use crate::grid::{Expression, Operation, within_limit};
use crate::read::composed;
use crate::syntax::ast::Operator;

pub fn builtins() -> Vec<Builtin> {
    let several = [Positional("value"), Positional("others")];
    let measured = [Positional("collection"), Named("by")];
    vec![
        Builtin::new("sum")
            .form([Positional("list")], sum)
            .form([Positional("total"), Positional("sets")], constraints::sum)
            .advice(
                "numbers to add up go in a list, as in `sum([1, 2, 3])`; in a \
                 constraint the total comes first, as in `sum(15, rows)`",
            )
            .takes_unknowns()
            .summary(
                "The total of a list; 0 if it is empty. With a `total` and sets of \
                 lines, the constraint that every line adds up to that.",
            )
            .example("[sum(1..100), sum(15, rows, columns)]"),
        Builtin::new("min")
            .form([Positional("list")], least_of_list)
            .form(several, least_of_several)
            .takes_unknowns()
            .form(measured, questions::least)
            .binds_this_in("by")
            .summary(
                "The least of a list, or of several values, in the order of `sort`. Of a \
                 collection, a member at which `by` is least, where `this` is the member. If \
                 there are several, another release may give another.",
            )
            .example("min([3 1 2])"),
        Builtin::new("max")
            .form([Positional("list")], greatest_of_list)
            .form(several, greatest_of_several)
            .takes_unknowns()
            .form(measured, questions::greatest)
            .binds_this_in("by")
            .summary("As `min`, for the greatest.")
            .example("max(3, 9, 4)"),
        Builtin::new("all")
            .form([Positional("tests")], all)
            .takes_unknowns()
            .summary(
                "Whether every item is true. A failed check names the first that is \
                 not, and why.",
            )
            .example("all([n * n > n for n in 2..9])"),
        Builtin::new("any")
            .form([Positional("tests")], any)
            .takes_unknowns()
            .summary("Whether at least one item is true.")
            .example("any([91 % n == 0 for n in 2..9])"),
        Builtin::new("contains")
            .form([Positional("whole"), Positional("part")], contains)
            .takes_unknowns()
            .summary("Whether a list has an item, or a text has a part.")
            .example(r#"[contains(1..9, 10), contains("Computerstructuur", "struct")]"#),
    ]
}

/// A value that `+` adds arithmetically. Texts and lists, which it joins, are refused.
struct Summand(Value);

from_value!(
    Summand,
    "a number, a length, a grid or a drawing",
    |value| {
        let adds_up = matches!(
            value.content(),
            Value::Integer(_)
                | Value::LargeInteger(_)
                | Value::Decimal(_)
                | Value::Length(_)
                | Value::Drawing(_)
        );
        (adds_up || value.is_unknown() || value.cells().is_some()).then(|| {
            Self(
                if value.as_drawing().is_some() {
                    value
                } else {
                    value.content()
                }
                .clone(),
            )
        })
    }
);

/// The values as expressions, if they are all whole numbers and some are not known.
fn unknown_numbers(
    values: impl Iterator<Item = Value> + Clone,
) -> Outcome<Option<Vec<Expression>>> {
    if !values.clone().any(|value| value.is_unknown()) {
        return Ok(None);
    }
    if values.clone().any(|value| matches!(value, Value::Decimal(_))) {
        bail!(WrongKind, "a decimal stands among numbers that are not known yet";
            hint: "{WHOLE_NUMBERS_ONLY}");
    }
    Ok(values.map(|value| value.as_expression()).collect())
}

fn sum(call: &mut Call, summands: Vec<Summand>) -> Outcome {
    if let Some(numbers) = unknown_numbers(summands.iter().map(|it| it.0.clone()))? {
        return call.formula(Operation::Sum, numbers);
    }

    let mut summands = summands.into_iter().enumerate();
    let Some((_, Summand(mut total))) = summands.next() else {
        return Ok(Value::Integer(0));
    };
    for (item, Summand(next)) in summands {
        call.control.check()?;
        let result = result_of(Operator::Add, &total, &next).unwrap_or_else(|| {
            bail!(WrongKind, "{} cannot be added to {}", next.kind(), total.kind();
                hint: "make all the items of one kind")
        });
        total = result.map_err(|fault| fault.in_field("list").in_item(item))?;
    }
    Ok(total)
}

/// The first minimum of the values if `side` is `Less`, and the first maximum otherwise.
fn extreme(
    call: &Call,
    values: impl Iterator<Item = Value> + Clone,
    side: Ordering,
) -> Outcome {
    if let Some(numbers) = unknown_numbers(values.clone())? {
        let operation = if side.is_lt() {
            Operation::Min
        } else {
            Operation::Max
        };
        return call.formula(operation, numbers);
    }
    if values.clone().any(|value| value.has_unknown()) {
        let function = &call.signature.function;
        bail!(WrongKind,
            "of values that are not known yet, `{function}` takes only numbers";
            hint: "give it one list of numbers, such as `values(…)` makes of a grid");
    }

    let mut sorter = Sorter::default();
    let mut best: Option<Value> = None;
    for next in values {
        let is_beyond = match &best {
            Some(best) => sorter.compare(next.known()?, best.known()?) == side,
            None => true,
        };
        if is_beyond {
            best = Some(next);
        }
    }
    sorter.finish()?;
    let Some(best) = best else {
        bail!(NoAnswer, "an empty list has no `{}`", call.signature.function;
            hint: "check with `count` first"; in_field("list"));
    };
    Ok(best)
}

fn least_of_list(call: &mut Call, list: Arc<List>) -> Outcome {
    extreme(call, list.iter(), Ordering::Less)
}

fn greatest_of_list(call: &mut Call, list: Arc<List>) -> Outcome {
    extreme(call, list.iter(), Ordering::Greater)
}

fn least_of_several(call: &mut Call, first: Value, others: Many<Value>) -> Outcome {
    let values = [first].into_iter().chain(others.into_values());
    extreme(call, values, Ordering::Less)
}

fn greatest_of_several(call: &mut Call, first: Value, others: Many<Value>) -> Outcome {
    let values = [first].into_iter().chain(others.into_values());
    extreme(call, values, Ordering::Greater)
}

fn all(call: &mut Call, tests: Vec<OrUnknown<Truth>>) -> Outcome {
    quantify(call, tests, Operation::All)
}

fn any(call: &mut Call, tests: Vec<OrUnknown<Truth>>) -> Outcome {
    quantify(call, tests, Operation::Any)
}

/// The constraints' rules, joined as `and` joins them, so that a step can quote each. `None`
/// if they are too many, or if one may lack a value, which `and` passes over and `all` does not.
fn rules_apart(constraints: &[Value]) -> Option<Vec<PlacedRule>> {
    let given = constraints.iter().filter_map(Value::as_constraint);
    JOINED_RULES
        .admit(given.clone().map(|it| it.rules.len()).sum::<usize>())
        .ok()?;
    let rules = given.flat_map(|constraint| &constraint.rules);
    let mut formulas = rules.clone().filter_map(|placed| placed.rule.expression());
    (!formulas.any(Expression::has_provisos)).then(|| rules.cloned().collect())
}

/// Joins the tests by `All` or `Any`. If one is unknown, the result is a constraint.
fn quantify(call: &Call, tests: Vec<OrUnknown<Truth>>, quantifier: Operation) -> Outcome {
    let mut known = Vec::new();
    let mut constraints = Vec::new();
    for test in tests {
        match test {
            Known(truth) => known.push(truth),
            Unknown(constraint) => constraints.push(constraint),
        }
    }
    if !constraints.is_empty() {
        if quantifier == Operation::All
            && known.iter().all(|truth| truth.holds)
            && let Some(rules) = rules_apart(&constraints)
        {
            return Ok(Value::constraint(rules, || call.spelling()));
        }
        let tests = constraints.into_iter().chain(known.into_iter().map(Value::Truth));
        let tests = within_limit(tests.filter_map(|test| test.as_test()))?;
        return call.formula(quantifier, tests);
    }

    // One true item decides `any`, and one false item decides `all`.
    let deciding = matches!(quantifier, Operation::Any);
    if let Some(index) = known.iter().position(|test| test.holds == deciding) {
        return Ok(known[index].as_item(index));
    }
    let verb = if deciding { "holds" } else { "fails" };
    let fact = format!("none of {} {verb}", counted(known.len(), "item"));
    Ok(Truth::stated(!deciding, fact))
}

enum Container {
    List(Arc<List>),
    Text(Arc<Text>),
}

from_value!(Container, "a list or text", |value| {
    match value.content() {
        Value::List(list) => Some(Self::List(list.clone())),
        Value::Text(text) => Some(Self::Text(text.clone())),
        _ => None,
    }
});

fn contains(call: &mut Call, whole: Container, part: Value) -> Outcome {
    if let Container::List(list) = &whole
        && (list.known().is_err() || part.has_unknown() || part.is_constraint())
    {
        let test_for = |item: Value| {
            unknown_equality(&item, &part, call.control).map_err(|it| it.into_fault())
        };
        return call.formula(Operation::Any, within_limit(list.iter().map(test_for))?);
    }

    let (holds, place) = match (whole, part.as_text()) {
        (Container::List(list), _) => (
            has_item(list.known()?, part.known()?, call.control)?,
            "the list",
        ),
        (Container::Text(text), Some(part)) => {
            (text.composed().contains(&*composed(part)), "the text")
        }
        (Container::Text(_), None) => {
            bail!(WrongKind, "a part of a text is text, but this is {}", part.kind();
                hint: "put it inside quotes and braces: `\"{{…}}\"`"; in_field("part"));
        }
    };
    let verb = if holds { "is" } else { "is not" };
    let fact = format!("{} {verb} in {place}", brief(&part));
    Ok(Truth::stated(holds, fact))
}
