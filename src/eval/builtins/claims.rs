//! The fields of a claim, and the built-in that leaves one untested.

use std::sync::LazyLock;

use super::call::{Call, FromArguments, Outcome};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use crate::base::limits::DRAWN_TEXT;
use crate::eval::signature::Signature;
use crate::eval::value::{Meaning, Value};
use crate::eval::verdict::ClaimFields;
use crate::render::Styled;

const FIELDS: [&str; 2] = ["source", "assumes"];

pub static CLAIM: LazyLock<Signature> = LazyLock::new(|| Signature {
    function: "claim".into(),
    parameters: FIELDS.map(|name| Named(name).of_type::<Option<Styled>>()).into(),
});

/// A field with empty text counts as left out, so that it can come from a table.
pub(in crate::eval) fn claim_fields(call: &mut Call) -> Outcome<ClaimFields> {
    let mut claim_fields = Vec::new();
    for (parameter, name) in FIELDS.into_iter().enumerate() {
        let text =
            <Option<Styled> as FromArguments>::take(call, parameter)?.unwrap_or_default();
        DRAWN_TEXT
            .admit(text.text.len())
            .map_err(|fault| fault.in_field(name))?;
        if !text.text.is_empty() {
            claim_fields.push((name, text));
        }
    }
    Ok(claim_fields)
}

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("untested")
            .form([Positional("reason")], untested)
            .summary(
                "In place of a claim's test: the verdict that it cannot be tested, and \
                 why. It never fails a run.",
            )
            .example(r#"untested("We have no image of the painting.")"#),
    ]
}

fn untested(call: &mut Call, reason: String) -> Outcome {
    Ok(Value::term(Meaning::Untested(reason), call.spelling()))
}
