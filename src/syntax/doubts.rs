//! Warnings about what is sound, but easily written by mistake.

use super::ast::{Expr, ExprKind, Operator};
use crate::diagnostic::{Diagnostic, Span};
use crate::fault::Code;
use crate::words::clipped;

/// `[1 -2]` looks like two numbers, and is the list of one difference.
pub fn doubtful_minus(list: &Span, items: &[Expr]) -> Option<Diagnostic> {
    let mut signs = Vec::new();
    for item in items {
        signs.extend(hugging_minuses(item));
    }
    signs.sort_by_key(|sign| sign.range.start);
    let first = signs.first()?;

    let respelt = |with: &str| {
        let mut text = String::new();
        let mut from = list.range.start;
        for sign in &signs {
            text += list.source.text[from..sign.range.start].trim_end();
            text += with;
            from = sign.range.end;
        }
        text + &list.source.text[from..list.range.end]
    };
    let as_items = respelt(", -");
    let as_difference = respelt(" - ");
    let hint = format!(
        "write `{}` for a negative item, or `{}` to subtract",
        clipped(&as_items),
        clipped(&as_difference)
    );
    let message = "this minus subtracts, and does not start a new item";
    let warning = Diagnostic::new(Code::Doubt, message, hint).at(first, "here");
    Some(warning.repaired(list, as_items).repaired(list, as_difference))
}

/// In a chain of plain numbers, the minus signs with a space before them and none after.
fn hugging_minuses(item: &Expr) -> Vec<Span> {
    let mut signs = Vec::new();
    let mut chain = item;
    while let ExprKind::Binary(Operator::Subtract, left, right) = &chain.kind {
        let is_in_brackets = chain.span.range.start < left.span.range.start;
        if is_in_brackets || !is_number(right) {
            return Vec::new();
        }
        let between = Span::new(
            &item.span.source,
            left.span.range.end..right.span.range.start,
        );
        let length = between.text().len();
        if length > 1 && between.text().ends_with('-') {
            signs.push(between.part(length - 1..length));
        }
        chain = left;
    }
    let starts_with_number = match &chain.kind {
        ExprKind::Negate(inner) => is_number(inner),
        _ => is_number(chain),
    };
    if starts_with_number {
        signs
    } else {
        Vec::new()
    }
}

fn is_number(expression: &Expr) -> bool {
    matches!(expression.kind, ExprKind::Integer(_) | ExprKind::Decimal(_))
}
