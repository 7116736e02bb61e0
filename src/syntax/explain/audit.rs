//! Advice for slips in remarks, and in the fields of a claim.

use super::context::{Advice, Context};
use crate::syntax::grammar::Rule;

pub fn slip(context: &Context) -> Option<Advice> {
    match context.keyword() {
        "check" if context.is(0, Rule::open_brace) && context.text(2) == ":" => {
            Some(Advice::new(
                "a check has no fields",
                "make it a `claim`, which can say what its source is and what it assumes",
            ))
        }
        "remark" if context.is(-1, Rule::word) && context.is(0, Rule::word) => Some(
            Advice::new("the words of a remark need quotes", "write `remark \"…\"`"),
        ),
        _ => None,
    }
}
