//! Advice on `if`, `then` and `else`.

use super::context::{Advice, Context};
use crate::syntax::grammar::Rule;
use crate::words::clipped;

pub fn slip(context: &Context) -> Option<Advice> {
    if let Some(advice) = if_taken_as_name(context) {
        return Some(advice);
    }

    let is_statement = context.keyword() == "if" && context.goal == Rule::only_statement;
    let awaits_block = is_statement && context.expects(Rule::open_brace);
    let has_if = context.tokens[..context.index].iter().any(|token| token.text == "if");
    let (message, hint) = match context.text(0) {
        // Reported as a comparison that is misspelt.
        "=" => return None,
        "{" if context.text(-1) == "if" && context.text(2) == ":" => (
            "a test cannot start with the brace of a record",
            "put brackets round the record: `if ({ … })`",
        ),
        "," if is_in_brackets_after_if(context) => {
            ("`if` is not a function", "write `if TEST then A else B`")
        }
        "elif" | "elsif" | "elseif" if has_if => {
            let advice = Advice::new("this is written as two words", "write `else if`");
            return Some(advice.repaired(context, 0..1, "else if"));
        }
        "then" | ":" if awaits_block && !context.expects(Rule::kw_then) => (
            "an `if` statement has its lines between braces",
            "write `if TEST { … } else { … }`",
        ),
        "else" | "then" if context.index == 0 || !has_if => (
            "there is no `if` before this",
            "start with the test: `if TEST { … } else { … }`, or `if TEST then A else B`",
        ),
        "else" if context.expects(Rule::close_bracket) => (
            "the `if` of a list builder only leaves items out, and has no `else`",
            "to choose between two values, put the test first: `if TEST then A else B`",
        ),
        "if" | "?"
            if context.expects(Rule::operator)
                && !context.expects(Rule::close_bracket) =>
        {
            (
                "a choice between two values starts with its test",
                "write `if TEST then A else B`",
            )
        }
        _ if context.expects(Rule::kw_then) => (
            "a choice between two values needs `then` after its test",
            "write `if TEST then A else B`",
        ),
        _ if context.expects(Rule::kw_else) && context.expects(Rule::operator) => (
            "a choice between two values needs `else`",
            "add `else …`, with the value for when the test fails",
        ),
        _ => return None,
    };
    Some(Advice::new(message, hint))
}

fn is_in_brackets_after_if(context: &Context) -> bool {
    context.open_bracket().is_some_and(|index| {
        matches!(&context.tokens[..=index], [.., word, bracket]
            if word.text == "if" && bracket.text == "(")
    })
}

/// Before a minus, `for` or `to`, the word `if` is a name, as it was before it had a
/// meaning.
fn if_taken_as_name(context: &Context) -> Option<Advice> {
    let tokens = context.tokens;
    let is_taken_as_name = |&index: &usize| {
        let follows_value = tokens.get(index + 1).map(|next| next.text);
        tokens[index].text == "if" && matches!(follows_value, Some("-" | "to"))
    };
    let reached = context.index.min(tokens.len().checked_sub(1)?);
    let index = (0..=reached).rfind(is_taken_as_name)?;

    let is_cause = context.index <= index + 1 || matches!(context.text(0), "then" | "{");
    let next = tokens[index + 1].text;
    let operand = match tokens.get(index + 2) {
        _ if !is_cause => return None,
        _ if next != "-" => next.into(),
        Some(value) if is_whole_operand(context, index + 2) => {
            format!("-{}", clipped(value.text))
        }
        _ => "-…".into(),
    };
    let message = format!("before `{next}`, the word `if` is read as a name");
    let rest = comparison_after(context, index + if next == "-" { 3 } else { 2 });
    let rest = if operand.ends_with('…') {
        String::new()
    } else {
        rest
    };
    Some(Advice::new(
        message,
        format!("put brackets round the start: `if ({operand}){rest}`"),
    ))
}

/// Whether this token is a name or a number that nothing is attached to.
fn is_whole_operand(context: &Context, index: usize) -> bool {
    let next = context.tokens.get(index + 1).map_or("", |token| token.text);
    matches!(context.tokens[index].rule, Rule::word | Rule::numeral)
        && !matches!(next, "(" | ".")
}

/// The rest of a short test, such as " > 0", from the token at `index` on.
fn comparison_after(context: &Context, index: usize) -> String {
    match context.tokens.get(index..index + 3) {
        Some([sign, value, end]) if matches!(end.text, "then" | "{" | "]") => {
            format!(" {} {}", sign.text, clipped(value.text))
        }
        _ => String::new(),
    }
}
