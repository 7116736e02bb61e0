//! Gives every parameter of every built-in a value of every kind, and follows each hint.

use super::{Form, all};
use crate::diagnostic::Diagnostic;
use crate::eval::signature::{Parameter, Passing};
use crate::eval::value::Value;
use crate::fault::Code;
use crate::testing::evaluate;

const SAMPLES: &[&str] = &[
    "2",
    "1 - 3",
    "1.5",
    "true",
    "1 < 2",
    "2cm",
    r#""2""#,
    r#""rows""#,
    r#""1 1 21 VERTIDUB""#,
    r#""1 0\n0 1""#,
    r#""1.....2..3.....4""#,
    r#""a;b\n1;2""#,
    "[]",
    "[1, 2]",
    "[1..2]",
    "[[1, 0], [0, 1]]",
    "[true]",
    r#"["red"]"#,
    "[sudoku(box: 2)]",
    "{ a: 1 }",
    "blank",
    "rows",
    "front",
    "center",
    "vertidub",
    "cell(1, 1)",
    "distinct(rows)",
    r#"tiling("1 1 21 VERTIDUB")"#,
    r##"picture("#.\n..")"##,
    r#"tile("M 0 0 H 1 V 1")"#,
    r#"tiling(elements: [tile("")], choice: vertidub)"#,
    "sudoku(box: 2)",
    "square([[1, 0], [0, 1]])",
    "square(sudoku(box: 2))",
    "grid(1..2)",
    "squares(order: 2)",
    "solutions(sudoku(box: 2))",
    r##"relate(picture("#"), picture("#"))"##,
];

/// A call with `code` for one parameter, and a fitting sample for each other that it
/// needs.
fn call(form: &Form, tried: usize, code: &str, samples: &[(&str, Value)]) -> String {
    let fitting = |parameter: &Parameter| {
        let found = samples.iter().find(|(_, value)| (parameter.accepts)(value));
        found.expect("each parameter takes some sample").0
    };
    let mut arguments = Vec::new();
    for (index, parameter) in form.signature.parameters.iter().enumerate() {
        if index != tried && parameter.is_optional {
            continue;
        }
        let code = if index == tried {
            code
        } else {
            fitting(parameter)
        };
        arguments.push(match parameter.passing {
            Passing::ByName => format!("{}: {code}", parameter.name),
            _ => code.into(),
        });
    }
    format!("{}({})", form.signature.function, arguments.join(", "))
}

/// The code that a hint offers in place of the value at fault.
fn repairs(error: &Diagnostic) -> impl Iterator<Item = &str> {
    let offers = error.hint.split("; or ").filter_map(|offer| offer.split_once(": `"));
    offers
        .filter_map(|(_, code)| code.strip_suffix('`'))
        .filter(|code| !code.contains('…'))
}

#[test]
fn every_repair_of_a_wrong_kind_gives_the_right_kind() {
    let samples: Vec<_> =
        SAMPLES.iter().map(|&code| (code, evaluate(code).unwrap())).collect();
    let mut followed = 0;
    for builtin in all() {
        for form in &builtin.forms {
            for (index, parameter) in form.signature.parameters.iter().enumerate() {
                for (code, _) in
                    samples.iter().filter(|(_, value)| !(parameter.accepts)(value))
                {
                    let wrong = call(form, index, code, &samples);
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

/// Says how many there were. A mended call may still fail for its value, or at a later
/// item.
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
