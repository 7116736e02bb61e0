//! Built-ins that caption and arrange drawings.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{Items, WithOriginal};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::style::{self, ColourName};
use crate::eval::output::append_text;
use crate::eval::value::{Plate, Value};
use crate::fault::{Fault, Result};
use crate::limits::{DRAWN_TEXT, NESTING};
use crate::render::{Caption, Colours, Figure};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("plate")
            .form(
                [
                    Positional("content"),
                    Named("title"),
                    Named("note"),
                    Named("ink"),
                    Named("paper"),
                    Named("palette"),
                ],
                plate,
            )
            .summary(
                "A value with a caption, and colours of its own. In calls and in `==` it \
                 acts as its content, and reports use its title.",
            )
            .example(r#"plate(sudoku(box: 2), title: "The smallest", ink: "navy")"#),
        Builtin::new("catalogue")
            .form(
                [Positional("plates"), Named("title"), Named("columns")],
                catalogue,
            )
            .summary("A list or a collection laid out on one sheet.")
            .example(
                "catalogue([plate(sudoku(box: n), title: \"Box {n}\") for n in 1..2], \
                 title: \"Two grids\")",
            ),
    ]
}

/// Any value will do for a caption, as `print` would give it.
fn words(
    call: &Call,
    field: &'static str,
    value: Option<Value>,
) -> Result<Option<String>> {
    let Some(value) = value else { return Ok(None) };
    let mut text = String::new();
    append_text(&value, &mut text, &DRAWN_TEXT, call.control)
        .map_err(|fault| fault.in_field(field))?;
    Ok(Some(text))
}

/// A plate of a plate keeps whatever it does not replace.
fn plate(
    call: &mut Call,
    value: Value,
    title: Option<Value>,
    note: Option<Value>,
    ink: Option<ColourName>,
    paper: Option<ColourName>,
    palette: Option<Vec<ColourName>>,
) -> Outcome {
    let old = match &value {
        Value::Plate(plate) => plate.caption.clone(),
        _ => Caption::default(),
    };
    let colours = Colours {
        ink: ink.map(|ink| ink.colour("ink")).transpose()?,
        paper: paper.map(|paper| paper.colour("paper")).transpose()?,
        palette: palette.map(style::palette).transpose()?,
    };
    let caption = Caption {
        title: words(call, "title", title)?.or(old.title),
        note: words(call, "note", note)?.or(old.note),
        colours: colours.or(&old.colours),
    };
    let content = value.content().clone().without_reasons();
    Ok(Value::Plate(Arc::new(Plate { content, caption })))
}

fn catalogue(
    call: &mut Call,
    plates: WithOriginal<Items>,
    title: Option<Value>,
    columns: Option<usize>,
) -> Outcome {
    if columns == Some(0) {
        let hint = "use 1 or more, or leave `columns` out";
        return Err(Fault::value("a sheet cannot have 0 columns", hint)
            .in_field("columns")
            .into());
    }
    let plates = plates.1.content().clone();
    NESTING.admit(plates.extent().depth)?;
    let sheet = Figure::Sheet {
        figures: plates.figures(call.control)?,
        title: words(call, "title", title)?,
        columns,
    };
    Ok(Value::drawing(sheet, plates))
}
