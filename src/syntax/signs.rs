//! Refuses a list such as `[1 -2]`, which looks like two numbers and would be one
//! difference.

use super::grammar::{Pair, Parts, Rule, extent};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Code;
use crate::base::words::clipped;

/// `pair` is a list literal, and `list` is its span.
pub fn refuse_signed_items(list: &Span, pair: Pair) -> Result<(), Diagnostic> {
    let items = Parts::of(pair).filter(|part| part.as_rule() == Rule::expression);
    let signs: Vec<usize> = items.flat_map(ambiguous_signs).collect();
    let Some(&first) = signs.first() else {
        return Ok(());
    };

    let script = &list.source.text;
    let respelt = |spelling_of: fn(&str) -> &'static str| {
        let mut text = String::new();
        let mut from = list.range.start;
        for &sign in &signs {
            text += script[from..sign].trim_end();
            text += spelling_of(&script[sign..=sign]);
            from = sign + 1;
        }
        text + &script[from..list.range.end]
    };
    let as_items = respelt(|sign| if sign == "-" { ", -" } else { ", " });
    let as_one = respelt(|sign| if sign == "-" { " - " } else { " + " });

    let hint = format!(
        "write `{}` for separate items, or `{}` to calculate",
        clipped(&as_items),
        clipped(&as_one)
    );
    let message = "this sign may start a new item, or join two numbers";
    let error = Diagnostic::new(Code::Syntax, message, hint)
        .at(&Span::new(&list.source, first..first + 1), "here");
    Err(error.repaired(list, as_items).repaired(list, as_one))
}

/// The offsets of each `+` or `-` with a space before it and none after. The search stops
/// at the first part of the item that is neither a number nor such a sign.
fn ambiguous_signs(item: Pair) -> Vec<usize> {
    let script = item.get_input();
    let is_plain = |part: &Pair| {
        let rule = part.as_rule();
        matches!(
            rule,
            Rule::integer | Rule::decimal | Rule::length | Rule::negate
        ) || rule == Rule::operator && matches!(part.as_str(), "+" | "-")
    };
    let looks_unary = |&sign: &usize| {
        script[..sign].ends_with(char::is_whitespace)
            && !script[sign + 1..].starts_with(char::is_whitespace)
    };
    let numbers = Parts::of(item).take_while(is_plain);
    let signs = numbers.filter(|part| part.as_rule() == Rule::operator);
    signs.map(|sign| extent(&sign).start).filter(looks_unary).collect()
}
