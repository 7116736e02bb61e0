//! Advice for what would be right in another language.

use super::context::{Advice, Context};
use crate::base::words::{as_field, clipped};
use crate::syntax::grammar::{Rule, Token};

pub fn slip(context: &Context) -> Option<Advice> {
    assignment(context)
        .or_else(|| subscript(context))
        .or_else(|| word_or_sign(context))
}

/// Advice for `x = x + 1`, `x += 1` and the like. Adding `let` would not mend them: in a
/// block it binds a new name, and leaves the outer one unchanged.
fn assignment(context: &Context) -> Option<Advice> {
    let (name, rest) = context.tokens.split_first()?;
    if name.rule != Rule::word || context.index > 2 {
        return None;
    }
    let is_change = match (rest.first()?.text, rest.get(1)?.text) {
        ("+" | "-" | "*" | "/", "=") | ("+", "+") => true,
        ("=", _) => {
            let is_read =
                |pair: &[Token]| pair[1].text == name.text && pair[0].text != ".";
            rest.windows(2).any(is_read) || is_bound_in(context.above, name.text)
        }
        _ => false,
    };
    is_change.then(|| {
        Advice::new(
            format!(
                "`{}` cannot be given a new value: names never change",
                clipped(name.text)
            ),
            "for a total, write `sum([… for NAME in LIST])`; for a choice, \
             `if TEST then A else B`; and otherwise bind a new name",
        )
    })
}

pub fn is_bound_in(script: &str, name: &str) -> bool {
    script.lines().any(|line| {
        let mut words = line.split([' ', '\t', '=']).filter(|word| !word.is_empty());
        matches!(words.next(), Some("let" | "param" | "for"))
            && words.next() == Some(name)
    })
}

fn subscript(context: &Context) -> Option<Advice> {
    if context.text(0) != "[" || !context.expects(Rule::operator) {
        return None;
    }
    if context.text(-1) == "fold" && context.statement.contains("then") {
        let hint = "to carry several values, make them the fields of a record";
        return Some(Advice::new("a `fold` has only one name", hint));
    }
    let is_in_list = context
        .open_bracket()
        .is_some_and(|at| context.tokens[at].text == "[");
    if context.text(-1) == "]" && is_in_list && context.text(2) != "]" {
        return Some(Advice::new(
            "these two lists have no comma between them",
            "put a comma between one item and the next",
        ));
    }
    if context.is(1, Rule::text) {
        let field = as_field(context.text(1).trim_matches('"')).unwrap_or("FIELD");
        let hint = format!("write its name after a point: `.{field}`");
        return Some(Advice::new("square brackets do not read a field", hint));
    }
    let hint = match context.text(1) {
        "0" => "counting starts at 1: use `.nth(1)` on a list, or `.at(1, 1)` on a grid",
        _ => {
            "use `.nth(2)` on a list, or `.at(row, column)` on a grid; they count from 1"
        }
    };
    Some(Advice::new("square brackets do not pick an item", hint))
}

fn word_or_sign(context: &Context) -> Option<Advice> {
    let is_operator = |tokens| context.index > 0 && context.is_mended_by(0..tokens, "/");
    let is_in_call = || {
        context
            .open_bracket()
            .is_some_and(|index| context.tokens[index].text == "(")
    };
    let (message, hint) = match (context.text(0), context.text(1)) {
        ("//", _) if is_operator(1) => (
            "`//` is not used here",
            "to divide, write `/`, which keeps whole numbers whole; a comment starts \
             with `#`",
        ),
        ("&", _) => (
            "`&` is not used here",
            "join texts with `+`, and tests with `and`",
        ),
        ("mod", _) if is_operator(1) => {
            let advice = Advice::new("`mod` is not used here", "write `%` instead");
            return Some(advice.repaired(context, 0..1, "%"));
        }
        // Before a minus, `in` is more likely the unit: `2 in - 1cm`.
        ("in", next) if next != "-" && is_operator(1) => (
            "`in` does not test for an item",
            "write `contains(LIST, ITEM)`",
        ),
        ("not", "in") if is_operator(2) => (
            "`not in` does not test for an item",
            "write `not contains(LIST, ITEM)`",
        ),
        ("for", _) if context.expects(Rule::operator) && is_in_call() => (
            "a list builder needs square brackets",
            "put them round it: `[… for NAME in LIST]`",
        ),
        _ if context.text(-1) == "return" && context.text(-2) == "=" => (
            "a function needs no `return`",
            "leave out `return`: what follows `=` is the result",
        ),
        _ => return None,
    };
    Some(Advice::new(message, hint))
}
