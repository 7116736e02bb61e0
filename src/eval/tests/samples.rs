//! A value of every kind, and calls of the built-ins that are made of them.

use std::sync::LazyLock;

use crate::eval::builtins::Form;
use crate::eval::signature::{Parameter, Passing};
use crate::eval::value::Value;
use crate::testing::evaluate;

const SAMPLES: &[&str] = &[
    "2",
    "1 - 3",
    "2 ^ 200",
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
    "circle([1, 1], 2)",
    r#"image("chequers.png")"#,
    "sudoku(box: 2)",
    "square([[1, 0], [0, 1]])",
    "square(sudoku(box: 2))",
    "grid(1..2)",
    "squares(order: 2)",
    "solutions(sudoku(box: 2))",
    r##"relate(picture("#"), picture("#"))"##,
];

pub fn samples() -> &'static [(&'static str, Value)] {
    static VALUES: LazyLock<Vec<(&str, Value)>> = LazyLock::new(|| {
        SAMPLES.iter().map(|&code| (code, evaluate(code).unwrap())).collect()
    });
    &VALUES
}

/// A call with `code` for the parameter at index `tried`, and a fitting sample for each
/// other required one. `choice` picks among the samples that fit.
pub fn call(form: &Form, tried: usize, code: &str, choice: usize) -> String {
    let fitting = |parameter: &Parameter| {
        let found = samples().iter().filter(|(_, value)| (parameter.accepts)(value));
        found.cycle().nth(choice).expect("each parameter takes some sample").0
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
