//! Built-ins that caption and arrange drawings, and the style fields of `emit`.

use std::sync::{Arc, LazyLock};

use super::Builtin;
use crate::eval::call::{Call, Outcome};
use crate::eval::output::append_text;
use crate::eval::signature::Signature;
use crate::eval::value::{Meaning, Plate, Value};
use crate::fault::Fault;
use crate::length::Length;
use crate::limits::{DRAWN_TEXT, NESTING};
use crate::render::{Caption, Colour, Colours, Figure, Style};

pub const BUILTINS: &[Builtin] = &[
    Builtin {
        name: "plate",
        parameters: "content, [title:], [note:], [ink:], [paper:], [palette:]",
        summary: "A value with a caption, and colours of its own. In calls and in `==` it acts as its content, and reports use its title.",
        example: "plate(sudoku(box: 2), title: \"The smallest\", ink: \"navy\")",
        run: plate,
    },
    Builtin {
        name: "catalogue",
        parameters: "plates, [title:], [columns:]",
        summary: "A list or a collection laid out on one sheet.",
        example: "catalogue([plate(sudoku(box: n), title: \"Box {n}\") for n in 1..2], title: \"Two grids\")",
        run: catalogue,
    },
];

/// The fields of `emit`, for the reference.
pub const STYLE_FIELDS: [(&str, &str); 10] = [
    (
        "width",
        "The width of the page, as a length. The drawing scales to fit.",
    ),
    (
        "height",
        "The height of the page. With both, the drawing is centred.",
    ),
    (
        "margin",
        "The clear border, which lies within the width and the height. A bare tiling has none by default.",
    ),
    (
        "ink",
        "The colour of black squares, rules and numbers. On dark paper, rules and numbers default to white.",
    ),
    (
        "paper",
        "The colour of the page; \"none\" leaves it transparent.",
    ),
    (
        "palette",
        "A list of colours: one for each value of a grid, or for the black squares of each element of a tiling. It repeats if it is short.",
    ),
    (
        "gridlines",
        "Thin lines between the cells. On by default, except for pictures.",
    ),
    (
        "labels",
        "Numbers along the rows and columns; off by default. For a cube, the names of its planes; on by default.",
    ),
    ("view", "For a cube: `planes` or `isometric`."),
    ("dpi", "Pixels to the inch in a PNG; 96 by default."),
];

pub static STYLE: LazyLock<Signature> = LazyLock::new(|| {
    Signature::new(STYLE_FIELDS.map(|(name, _)| format!("[{name}:]")).join(", ").leak())
});

/// Any value will do, as `print` would give it.
fn words(call: &Call, name: &'static str) -> Outcome<Option<String>> {
    let (Ok(value), mut text) = (call.value(name), String::new()) else {
        return Ok(None);
    };
    append_text(&value, &mut text, &DRAWN_TEXT, call.control())
        .map_err(|fault| fault.in_field(name))?;
    Ok(Some(text))
}

/// Text, or one of the words `black` and `white`.
fn colour(value: &Value) -> Result<Colour, Fault> {
    match (value.content(), value.meaning()) {
        (Value::Text(text), _) => Colour::parse(text.span.text()),
        (_, Some(Meaning::Shade(is_black))) => Ok(if *is_black {
            Colour::BLACK
        } else {
            Colour::WHITE
        }),
        _ => Err(Fault::value(
            format!("a colour is text, but this is {}", value.kind()),
            "write it in quotes: \"navy\", \"#cc3333\" or \"none\"",
        )),
    }
}

fn colours(call: &Call) -> Outcome<Colours> {
    let single = |name| {
        call.value(name)
            .ok()
            .map(|value| colour(&value).map_err(|fault| fault.in_field(name)))
            .transpose()
    };
    let palette = match call.value("palette").ok().as_ref().map(Value::content) {
        Some(Value::List(list)) if list.len() > 0 => {
            let each = |(item, value): (usize, Value)| {
                colour(&value).map_err(|fault| fault.in_field("palette").in_item(item))
            };
            Some(list.iter().enumerate().map(each).collect::<Result<_, _>>()?)
        }
        Some(_) => return Err(call.refuse("palette", "a list of one or more colours")),
        None => None,
    };
    Ok(Colours {
        ink: single("ink")?,
        paper: single("paper")?,
        palette,
    })
}

pub fn read_style(call: &mut Call) -> Outcome<Style> {
    let length = |name: &'static str, least: f64| match call.optional::<Length>(name)? {
        Some(length) if !(least..=1e7).contains(&length.pixels()) => Err(Fault::value(
            format!("the {name} cannot be {length}"),
            "use a length such as 5mm, 21cm or 800px",
        )
        .in_field(name)
        .into()),
        length => Outcome::Ok(length),
    };
    let dpi = call.optional::<i128>("dpi")?;
    if let Some(dpi) = dpi.filter(|dpi| !(1..=1_000_000).contains(dpi)) {
        return Err(Fault::value(
            format!("the dpi cannot be {dpi}"),
            "use 96 for a screen, or 300 for print",
        )
        .in_field("dpi")
        .into());
    }
    Ok(Style {
        width: length("width", 1.0)?,
        height: length("height", 1.0)?,
        margin: length("margin", 0.0)?,
        dpi: dpi.map(|dpi| dpi as f64),
        colours: colours(call)?,
        gridlines: call.optional("gridlines")?,
        labels: call.optional("labels")?,
        view: call.optional("view")?.unwrap_or_default(),
    })
}

/// A plate of a plate keeps whatever it does not replace.
fn plate(call: &mut Call) -> Outcome {
    let value = call.value("content")?;
    let old = if let Value::Plate(plate) = &value {
        plate.caption.clone()
    } else {
        Caption::default()
    };
    let (title, note) = (
        words(call, "title")?.or(old.title),
        words(call, "note")?.or(old.note),
    );
    let caption = Caption {
        title,
        note,
        colours: colours(call)?.or(&old.colours),
    };
    Ok(Value::Plate(Arc::new(Plate {
        content: value.content().clone().without_reasons(),
        caption,
    })))
}

fn catalogue(call: &mut Call) -> Outcome {
    let plates = call.value("plates")?.content().clone();
    if !matches!(plates, Value::List(_) | Value::Collection(_)) {
        return Err(call.refuse("plates", "a list or a collection"));
    }
    let columns = call.optional::<usize>("columns")?;
    if columns == Some(0) {
        return Err(Fault::value(
            "a sheet cannot have 0 columns",
            "use 1 or more, or leave `columns` out",
        )
        .in_field("columns")
        .into());
    }
    NESTING.admit(plates.extent().0)?;
    let sheet = Figure::Sheet {
        figures: plates.figures(call.control())?,
        title: words(call, "title")?,
        columns,
    };
    Ok(Value::Drawing(Arc::new((sheet, plates))))
}
