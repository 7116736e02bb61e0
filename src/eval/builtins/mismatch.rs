//! The error for an argument of the wrong kind.

use super::convert::Expectation;
use crate::diagnostic::Diagnostic;
use crate::eval::output::brief;
use crate::eval::value::Value;
use crate::fault::Code;

pub fn wrong_kind(function: &str, expected: Expectation, found: &Value) -> Diagnostic {
    let wanted = (expected.wanted)();
    let shown = brief(found);
    let hint = match found.content() {
        Value::Integer(_) if wanted.starts_with("a length") => {
            format!("add a unit: `{shown}px`, `{shown}mm` or `{shown}cm`")
        }
        Value::Text(text)
            if wanted.contains(&format!("`{}`", text.as_str()))
                || text.as_str().parse::<i128>().is_ok() =>
        {
            "leave out the quotes".into()
        }
        Value::Text(_) if wanted.contains("tiling") => {
            "read the text first: `tiling(…)`".into()
        }
        Value::Text(_) if wanted.contains("sudoku") => {
            "read it first: `sudoku(\"…\")`, or `sudoku(read(\"FILE\"))` for a file"
                .into()
        }
        Value::Integer(..0) if wanted.starts_with("a list") => {
            "a range is written with two dots: `1..27`".into()
        }
        Value::List(_) if wanted == "a whole number" => {
            "a range is a list already, so write `1..27` without square brackets".into()
        }
        Value::Term(_) if wanted == "text" => format!("put it in quotes: \"{shown}\""),
        Value::Term(_)
            if found.kind() == "a set of lines" && wanted == "a constraint" =>
        {
            format!(
                "say what must hold on them: `distinct({shown})` or `sum(TOTAL, {shown})`"
            )
        }
        Value::Term(_) if function == "sum" => {
            format!("the total comes first: `sum(15, {shown})`")
        }
        Value::Truth(_) if wanted == "a constraint" => {
            "a constraint speaks of cells: `cell(1, 1) == 2`".into()
        }
        Value::Collection(_) | Value::List(_)
            if wanted.contains("square")
                || wanted.contains("sudoku")
                || wanted.contains("tiling") =>
        {
            "take one with `.first()` or `.nth(2)`, or go through them with `for`".into()
        }
        Value::Picture(_) if wanted.contains("tiling") => {
            "a picture does not know its input; find it with `recover(…)`".into()
        }
        _ if wanted.starts_with("a list") => {
            format!("put it in square brackets; `gridlang doc {function}` has an example")
        }
        _ => format!("`gridlang doc {function}` has an example"),
    };
    let found = if matches!(found.content(), Value::Integer(_) | Value::Term(_)) {
        format!("{} ({shown})", found.kind())
    } else {
        found.kind().into()
    };
    Diagnostic::new(
        Code::WrongKind,
        format!("`{function}` needs {wanted}, but this is {found}"),
        hint,
    )
}
