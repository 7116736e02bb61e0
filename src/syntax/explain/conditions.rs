//! Advice on `if`, `fold`, `then` and `else`.

use super::context::{Advice, Context};
use crate::syntax::grammar::Rule;

pub fn slip(context: &Context) -> Option<Advice> {
    let is_statement = context.keyword() == "if" && context.goal == Rule::only_statement;
    let awaits_block = is_statement && context.expects(Rule::open_brace);
    let has_if = context.tokens[..context.index].iter().any(|token| token.text == "if");
    let (message, hint) = match context.text(0) {
        _ if is_in_opening_of_fold(context) => (
            "this `fold` lacks a part",
            "write `fold NAME = START for ITEM in LIST then NEXT`",
        ),
        "=" if context.text(-2) == "then" && context.statement.contains("fold ") => (
            "a `fold` gives its name the next value by itself",
            "after `then`, write only that value",
        ),
        // `slips` reports this as a misspelt comparison.
        "=" => return None,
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

/// Whether the fault lies between a `fold` and its `then`, outside any brackets there.
fn is_in_opening_of_fold(context: &Context) -> bool {
    let before = &context.tokens[..context.index];
    let Some(fold) = before.iter().rposition(|token| token.text == "fold") else {
        return false;
    };
    let is_keyword = context
        .tokens
        .get(fold + 1)
        .is_some_and(|next| next.rule == Rule::word && next.text != "to");
    is_keyword
        && context.open_bracket().is_none_or(|bracket| bracket < fold)
        && before[fold..].iter().all(|token| token.text != "then")
}
