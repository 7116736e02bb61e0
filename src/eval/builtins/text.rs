//! Built-ins for text, and for the files that it comes from.

use super::call::{Call, Outcome};
use super::definition::Builtin;
use super::definition::ParameterName::Positional;
use crate::diagnostic::Span;
use crate::eval::host::load_text;
use crate::eval::number::Number;
use crate::eval::value::Value;
use crate::limits::TEXT_LENGTH;

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("number")
            .form([Positional("text")], number)
            .summary("The whole number or the decimal that a text holds.")
            .example(r#"number("1970") + 1"#),
        Builtin::new("pad")
            .form([Positional("number"), Positional("digits")], pad)
            .summary("A number as text, with zeros in front up to so many digits.")
            .example(r#""L{pad(3, 2)}.svg""#),
        Builtin::new("read")
            .form([Positional("path")], read)
            .summary(
                "A file's text. The path starts from the script's folder, and \"-\" is \
                 standard input.",
            )
            .example(r#"count(tilings(read("examples/struycken/inputs.txt")))"#),
    ]
}

fn number(_: &mut Call, text: String) -> Outcome<Number> {
    Ok(Number::parse(&text).map_err(|fault| fault.in_field("text"))?)
}

fn pad(_: &mut Call, number: i128, digits: u128) -> Outcome {
    let sign = if number < 0 { "-" } else { "" };
    let size = number.unsigned_abs().to_string();
    let zeros = "0".repeat(TEXT_LENGTH.admit(digits)?.saturating_sub(size.len()));
    Ok(Value::text([sign, &zeros, &size].concat())?)
}

fn read(call: &mut Call, path: String) -> Outcome {
    let path = call.path(&path);
    let source = load_text(call.host, &path, &TEXT_LENGTH);
    let source = source.map_err(|fault| fault.in_field("path"))?;
    Ok(Value::verbatim(Span::new(&source, 0..source.text.len())))
}
