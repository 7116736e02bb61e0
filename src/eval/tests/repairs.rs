//! Gives every parameter of every built-in a value of every kind, and follows each hint.

use super::samples::{call, samples};
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::Code;
use crate::eval::builtins::all;
use crate::testing::evaluate;

/// The code that a hint offers in place of the value at fault.
fn repairs(error: &Diagnostic) -> impl Iterator<Item = &str> {
    let offers = error.hint.split("; or ").filter_map(|offer| offer.split_once(": `"));
    offers
        .filter_map(|(_, code)| code.strip_suffix('`'))
        .filter(|code| !code.contains('…'))
}

#[test]
fn every_repair_of_a_wrong_kind_gives_the_right_kind() {
    let mut followed = 0;
    for builtin in all() {
        for form in &builtin.forms {
            for (index, parameter) in form.signature.parameters.iter().enumerate() {
                for (code, _) in
                    samples().iter().filter(|(_, value)| !(parameter.accepts)(value))
                {
                    let wrong = call(form, index, code, 0);
                    let Err(error) = evaluate(&wrong) else {
                        continue;
                    };
                    if error.code == Code::WrongKind && Some(&*error.hint) != form.advice
                    {
                        followed += follow_repairs(&wrong, &error);
                    }
                }
            }
        }
    }
    assert!(followed > 500, "only {followed} repairs were offered");
}

/// Tries each repair that the error offers, and returns their number. A repaired call may
/// still fail for its value, or at a later item.
fn follow_repairs(wrong: &str, error: &Diagnostic) -> usize {
    let place = &error.labels[0].span.range;
    if let Some((_, builder)) = error.hint.split_once("replace the call with `")
        && !builder.contains('…')
        && let Err(next) = evaluate(builder.trim_end_matches('`'))
    {
        let is_unsound = matches!(next.code, Code::Syntax | Code::UnknownName);
        assert!(!is_unsound, "{wrong}: {}\n{}", error.hint, next.message);
    }
    for repair in repairs(error) {
        let mended = [&wrong[..place.start], repair, &wrong[place.end..]].concat();
        let Err(next) = evaluate(&mended) else {
            continue;
        };
        let is_further_on = next.labels[0].span.range.start > place.start + repair.len();
        let is_unsound = matches!(next.code, Code::Syntax | Code::UnknownName)
            || next.code == Code::WrongKind
                && next.message.contains("` needs ")
                && !is_further_on;
        assert!(
            !is_unsound,
            "{wrong}: {}\n{mended}: {}",
            error.hint, next.message
        );
    }
    repairs(error).count()
}

#[test]
fn no_list_of_one_is_offered_where_any_list_would_do() {
    for call in [
        "count(@)",
        "shuffle(@, seed: 1)",
        "reverse(@)",
        "sum(@)",
        "min(@)",
    ] {
        for code in [
            r#"tiling("1 1 21 VERTIDUB")"#,
            "squares(order: 2)",
            "{ a: 1 }",
        ] {
            if let Err(error) = evaluate(&call.replace('@', code)) {
                assert!(!error.hint.contains(&format!("[{code}]")), "{}", error.hint);
            }
        }
    }
}
