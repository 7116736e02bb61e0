//! Built-ins for text, and for the files that it comes from.

use std::sync::Arc;

use num_traits::Signed;

use super::call::{Call, Outcome};
use super::convert::{FromValue, Whole, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::reading::{is_in_script, located, refuse_file_name};
use crate::base::diagnostic::{Failure, Label, Span};
use crate::base::fault::Result;
use crate::base::limits::TEXT_LENGTH;
use crate::eval::loading::{Data, DataOptions, load_data};
use crate::eval::number::Number;
use crate::eval::output::append_text;
use crate::eval::value::{FieldNames, List, Origin, Record, Text, Value};
use crate::read::{Field, Sheet, TableOptions, composed, encoding_named, read_table};
use crate::render::Styled;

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
            .form([Positional("text"), Named("decimal")], number)
            .summary(
                "The whole number or the decimal that a text holds. One that can be read \
                 in two ways, as \"1.500\" can, needs its `decimal` mark.",
            )
            .example(r#"[number("1970"), number("1,5"), number("1.500", decimal: ",")]"#),
        Builtin::new("pad")
            .form([Positional("number"), Positional("digits")], pad)
            .summary("A number as text, with zeros in front up to so many digits.")
            .example(r#""L{pad(3, 2)}.svg""#),
        Builtin::new("table")
            .form([Positional("text"), Named("header")], table)
            .summary(
                "A list with a record for each row under a header. Every field is \
                 text, and is named after its header: \"Input line\" is `input_line`. \
                 `header` is the number of the header's row, where that is unclear.",
            )
            .example(r#"table("No.;Title\n9;Stripes\n11;Chequer")"#),
        Builtin::new("read")
            .form(
                [
                    Positional("path"),
                    Named("sheet"),
                    Named("hidden"),
                    Named("encoding"),
                ],
                read,
            )
            .summary(
                "A file's text. The path starts from the script's folder, and \"-\" is \
                 standard input. A spreadsheet (.xlsx, .xls or .ods) gives one sheet \
                 as CSV: by default the first that has cells. `hidden` says whether its \
                 hidden rows and columns are read. `encoding` is for a text file that is \
                 not UTF-8.",
            )
            .example(r#"count(tilings(read("examples/struycken/inputs.txt")))"#),
    ]
}

fn join(call: &mut Call, list: Arc<List>, separator: Styled) -> Outcome {
    let mut text = Styled::default();
    for (index, item) in list.iter().enumerate() {
        if index > 0 {
            text.append(&separator.text, &separator.markup);
        }
        append_text(item.known()?, &mut text, &TEXT_LENGTH, call.control)?;
    }
    Ok(Value::styled(text)?)
}

fn split(_: &mut Call, text: Arc<Text>, separator: String) -> Outcome<List> {
    let separator = composed(&separator);
    if !text.markup.is_empty() {
        return Ok(split_with_markup(&text.to_styled(), &separator)?);
    }
    let whole = text.composed();
    let is_as_written = whole == text.as_str();
    let mut parts = List::default();
    // Rust finds an empty separator at the two ends as well.
    let is_part = |part: &&str| !part.is_empty() || !separator.is_empty();
    for part in whole.split(&*separator).filter(is_part) {
        parts.push(match is_as_written {
            true => text.part(Field::whole(&whole).part(part).range()).into(),
            false => Value::text(part.into())?,
        })?;
    }
    Ok(parts)
}

fn split_with_markup(text: &Styled, separator: &str) -> Result<List> {
    let mut whole = Styled::default();
    for stretch in text.stretches() {
        whole.push(&composed(&text.text[stretch.range.clone()]), &stretch);
    }
    let mut parts = List::default();
    for part in whole.split(separator) {
        if !part.text.is_empty() || !separator.is_empty() {
            parts.push(Value::styled(part)?)?;
        }
    }
    Ok(parts)
}

struct DecimalMark(char);

from_value!(DecimalMark, "\".\" or \",\"", |value| {
    let mark = value.as_text()?.parse().ok()?;
    matches!(mark, '.' | ',').then_some(Self(mark))
});

fn number(
    call: &mut Call,
    text: Arc<Text>,
    decimal: Option<DecimalMark>,
) -> Outcome<Number> {
    let mark = match text.origin {
        Origin::Number => Some('.'),
        _ => decimal.map(|DecimalMark(mark)| mark),
    };
    Number::read(text.as_str(), mark).map_err(|fault| {
        let mut error = call.locate(fault.in_field("text").into());
        if !matches!(text.origin, Origin::Made) && !call.span.holds(&text.span) {
            let remark = "it is written here".into();
            error.labels.insert(0, Label { span: text.span.clone(), remark });
        }
        error.into()
    })
}

fn pad(_: &mut Call, Whole(number): Whole, digits: u128) -> Outcome {
    let number = number.truncated();
    let sign = if number.is_negative() { "-" } else { "" };
    let size = number.magnitude().to_string();
    let zeros = "0".repeat(TEXT_LENGTH.admit(digits)?.saturating_sub(size.len()));
    Ok(Value::text([sign, &zeros, &size].concat())?)
}

fn table(call: &mut Call, mut text: Arc<Text>, header: Option<usize>) -> Outcome<List> {
    // The line on which the quotes open is no row of the table.
    if is_in_script(call, &text) && text.as_str().starts_with('\n') {
        text = text.part(1..text.as_str().len()).into();
    }
    let options = TableOptions { header, sheet: text.sheet().map(Arc::as_ref) };
    let found = refuse_file_name(text.as_str()).and_then(|it| read_table(it, options));
    let found = found.map_err(|fault| located(call, &text, fault))?;

    let names: FieldNames = found.names.into();
    let headings: FieldNames = found.headings.into();
    let mut rows = List::default();
    for row in found.rows {
        call.control.check()?;
        let mut fields = Vec::with_capacity(row.len());
        for entry in row {
            // A field keeps its place if it can, so that a typo in it is shown there.
            let place = entry.start..entry.start + entry.text.len();
            fields.push(
                match text.as_str().get(place.clone()) == Some(&entry.text) {
                    true if entry.is_number => {
                        Text { origin: Origin::Number, ..text.part(place) }.into()
                    }
                    true => text.part(place).into(),
                    false => Value::text(entry.text)?,
                },
            );
        }
        let mut record = Record::new(names.clone(), fields)?;
        record.headings = Some(headings.clone());
        record.sheet = text.sheet().cloned();
        rows.push(record.into())?;
    }
    Ok(rows)
}

from_value!(Sheet, "a sheet's name, or its number", |value| {
    let named = String::from_value(value).map(Self::Named);
    named.or_else(|| i128::from_value(value).map(Self::Numbered))
});

fn read(
    call: &mut Call,
    path: String,
    sheet: Option<Sheet>,
    hidden: Option<bool>,
    encoding: Option<String>,
) -> Outcome<Text> {
    let encoding = encoding.as_deref().map(encoding_named).transpose()?;
    let options = DataOptions { sheet, hidden, encoding };
    let path = call.path(&path);
    let data = load_data(call.host, &path, &options, &TEXT_LENGTH);
    let Data { source, sheet } = data.map_err(|failure| match failure {
        Failure::Fault(fault) if fault.field.is_none() => fault.in_field("path").into(),
        Failure::Located(error) => error.at(call.span, "read here").into(),
        other => other,
    })?;

    let origin = sheet.map_or(Origin::Written, |notes| Origin::Sheet(notes.into()));
    let span = Span::new(&source, 0..source.text.len());
    Ok(Text { span, origin, markup: Vec::new() })
}
