//! Built-ins for text, and for the files that it comes from.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::FromValue;
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::reading::{read_with, refuse_file_name};
use crate::diagnostic::Span;
use crate::eval::host::{load_sheet, load_text};
use crate::eval::number::Number;
use crate::eval::output::append_text;
use crate::eval::value::{FieldNames, List, Record, Text, Value};
use crate::limits::TEXT_LENGTH;
use crate::render::Styled;
use crate::text::{Sheet, is_spreadsheet, read_table};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("join")
            .form([Positional("list"), Positional("separator")], join)
            .summary("The items as one text, with the separator between them.")
            .example(r#"join(1..4, " + ")"#),
        Builtin::new("split")
            .form([Positional("text"), Positional("separator")], split)
            .summary(
                "A list of the parts of a text between its separators. With \"\", its \
                 characters.",
            )
            .example(r#"split("L9;L10", ";")"#),
        Builtin::new("number")
            .form([Positional("text")], number)
            .summary("The whole number or the decimal that a text holds.")
            .example(r#"number("1970") + 1"#),
        Builtin::new("pad")
            .form([Positional("number"), Positional("digits")], pad)
            .summary("A number as text, with zeros in front up to so many digits.")
            .example(r#""L{pad(3, 2)}.svg""#),
        Builtin::new("table")
            .form([Positional("text")], table)
            .summary(
                "A list with a record for each row under a header. Every field is \
                 text, and is named after its header: \"Input line\" is `input_line`.",
            )
            .example(r#"table("No.;Title\n9;Stripes\n11;Chequer")"#),
        Builtin::new("read")
            .form([Positional("path"), Named("sheet")], read)
            .summary(
                "A file's text. The path starts from the script's folder, and \"-\" is \
                 standard input. A spreadsheet (.xlsx, .xls or .ods) gives one sheet \
                 as CSV: by default the first that has cells.",
            )
            .example(r#"count(tilings(read("examples/struycken/inputs.txt")))"#),
    ]
}

fn join(call: &mut Call, list: Arc<List>, separator: Styled) -> Outcome {
    let mut text = Styled::default();
    for (index, item) in list.iter().enumerate() {
        if index > 0 {
            text.append(&separator.text, &separator.emphases);
        }
        append_text(item.known()?, &mut text, &TEXT_LENGTH, call.control)?;
    }
    Ok(Value::styled(text)?)
}

fn split(_: &mut Call, text: String, separator: String) -> Outcome<List> {
    let mut parts = List::default();
    // Rust finds an empty separator at the two ends as well.
    let is_part = |part: &&str| !part.is_empty() || !separator.is_empty();
    for part in text.split(&separator).filter(is_part) {
        parts.push(Value::text(part.into())?)?;
    }
    Ok(parts)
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

fn table(call: &mut Call, text: Arc<Text>) -> Outcome<List> {
    let found = read_with(call, &text, |text| read_table(refuse_file_name(text)?))?;
    let names: FieldNames = found.names.into();
    let headings: FieldNames = found.headings.into();
    let mut rows = List::default();
    for row in found.rows {
        call.control.check()?;
        let fields = row.into_iter().map(Value::text).collect::<Result<_, _>>()?;
        let mut record = Record::new(names.clone(), fields)?;
        record.headings = Some(headings.clone());
        rows.push(record.into())?;
    }
    Ok(rows)
}

impl FromValue for Sheet {
    fn wanted() -> String {
        "a sheet's name, or its number".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        let named = String::from_value(value).map(Self::Named);
        named.or_else(|| i128::from_value(value).map(Self::Numbered))
    }
}

fn read(call: &mut Call, path: String, sheet: Option<Sheet>) -> Outcome {
    let path = call.path(&path);
    let source = if is_spreadsheet(&path) || sheet.is_some() {
        load_sheet(call.host, &path, sheet)
    } else {
        load_text(call.host, &path, &TEXT_LENGTH)
    };
    let source = source.map_err(|fault| {
        let field = fault.field.unwrap_or("path");
        fault.in_field(field)
    })?;
    Ok(Value::verbatim(Span::new(&source, 0..source.text.len())))
}
