//! The fields that `value.name` reads: a record's own, and the built-in ones.

use std::path::Path;

use super::decimal::Decimal;
use super::output::Format;
use super::value::{List, PictureValue, Scanned, Value, overlay_of};
use super::{builtins, constants};
use crate::base::control::Control;
use crate::base::diagnostic::Span;
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::words::{as_field, clipped, closest, some_of};
use crate::drawing::{Drawing, Measures, SIDE};
use crate::grid::{Grid, Shape};
use crate::read::image::Image;
use crate::render::Styled;
use crate::tiling::{Picture, Relation, Tiling};

use Reading::{Measured, OfRelation, OfScan, Stored};

const MOST_LISTED: usize = 20;

pub struct BuiltinField {
    pub name: &'static str,
    /// Describes the values that have the field, for the reference.
    pub of: &'static str,
    pub summary: &'static str,
    read: Reading,
}

enum Reading {
    /// Gives `None` for a value that lacks the field.
    Stored(fn(&Value) -> Option<Result<Value>>),
    /// A field of every drawing, which must be merged for it.
    Measured(fn(Measures) -> Result<Value>),
    OfScan(fn(&Scanned, &Control) -> Result<Value>),
    OfRelation(fn(&Relation) -> Result<Value>),
}

impl BuiltinField {
    fn is_in(&self, value: &Value) -> bool {
        match self.read {
            Stored(read) => read(value).is_some(),
            Measured(_) => value.has_tiles(),
            OfScan(_) => scan_of(value).is_some(),
            OfRelation(_) => matches!(value.content(), Value::Relation(_)),
        }
    }

    fn of(&self, value: &Value, control: &Control) -> Option<Result<Value>> {
        match self.read {
            Stored(read) => read(value),
            Measured(read) => value
                .has_tiles()
                .then(|| read(value.to_drawing(None, control)?.measures(control)?)),
            OfScan(read) => Some(read(scan_of(value)?, control)),
            OfRelation(read) => match value.content() {
                Value::Relation(relation) => Some(read(relation)),
                _ => None,
            },
        }
    }
}

fn scan_of(value: &Value) -> Option<&Scanned> {
    match value.content() {
        Value::Picture(picture) => picture.scan.as_ref(),
        _ => None,
    }
}

pub const BUILTIN_FIELDS: &[BuiltinField] = &[
    BuiltinField {
        name: "shape",
        of: "a grid, a sudoku, a picture, a tiling or an image",
        summary: "The list of its sides, in cells, squares, tiles or pixels.",
        read: Stored(|value| match (value.as_tiling(), value.as_unknown_grid()) {
            (Some(tiling), _) => Some(list_of(tiling.size())),
            (_, Some(grid)) => Some(list_of(grid.shape.sides().to_vec())),
            _ => match value.as_drawing() {
                Some(drawing) => Some(list_of(drawing.as_image()?.shape)),
                None => Some(list_of(value.cells()?.size())),
            },
        }),
    },
    BuiltinField {
        name: "elements",
        of: "a tiling",
        summary: "The list of its elements.",
        read: Stored(|value| Some(elements(value.as_tiling()?))),
    },
    BuiltinField {
        name: "pattern",
        of: "a tiling",
        summary: "A grid of places in the list of elements, from 1.",
        read: Stored(|value| Some(pattern(value.as_tiling()?))),
    },
    BuiltinField {
        name: "choice",
        of: "a tiling",
        summary: "Its choice principle.",
        read: Stored(|value| {
            Some(Ok(
                constants::find(value.as_tiling()?.principle.name())?.value()
            ))
        }),
    },
    BuiltinField {
        name: "bounds",
        of: "a drawing",
        summary: "`[left, top, right, bottom]` of what shows, without the widths of \
            lines.",
        read: Measured(bounds),
    },
    BuiltinField {
        name: "area",
        of: "a drawing",
        summary: "The area of its fills, once they are merged.",
        read: Measured(|measures| rounded(measures.area)),
    },
    BuiltinField {
        name: "length",
        of: "a drawing",
        summary: "The length of its lines and of the outlines of its fills, once they \
            are merged.",
        read: Measured(|measures| rounded(measures.length)),
    },
    BuiltinField {
        name: "title",
        of: "a plate",
        summary: "Its title; empty text if it has none.",
        read: Stored(|value| Some(text_or_empty(&value.as_plate()?.caption.title))),
    },
    BuiltinField {
        name: "note",
        of: "a plate",
        summary: "Its note; empty text if it has none.",
        read: Stored(|value| Some(text_or_empty(&value.as_plate()?.caption.note))),
    },
    BuiltinField {
        name: "doubtful",
        of: "a scan, or any other picture",
        summary: "The position of each square whose colour is not known.",
        read: Stored(|value| Some(doubtful(value.picture()?))),
    },
    BuiltinField {
        name: "guessed",
        of: "a scan",
        summary: "The picture with each square's likelier colour.",
        read: OfScan(|scan, _| {
            let squares = scan.guessed.clone();
            Ok(
                PictureValue { squares, colouring: None, scan: Some(scan.clone()) }
                    .into(),
            )
        }),
    },
    BuiltinField {
        name: "photograph",
        of: "a scan",
        summary: "Its image, straightened and cut to the picture.",
        read: OfScan(|scan, _| image(scan.source.straightened(usize::MAX)?)),
    },
    BuiltinField {
        name: "overlay",
        of: "a scan",
        summary: "Its image with the grid that was found, and marks on the doubtful squares \
            and on those that `recover` outvotes.",
        read: OfScan(|scan, control| image(overlay_of(&scan.source, control)?)),
    },
    BuiltinField {
        name: "differing",
        of: "what `relate` gives",
        summary: "The number of squares that still differ.",
        read: OfRelation(|relation| Ok(relation.left_over.into())),
    },
    BuiltinField {
        name: "inverted",
        of: "what `relate` gives",
        summary: "Whether its first step is to `invert`.",
        read: OfRelation(|relation| Ok(relation.inverted.into())),
    },
    BuiltinField {
        name: "mirrored",
        of: "what `relate` gives",
        summary: "Whether its second step is to `mirror`.",
        read: OfRelation(|relation| Ok(relation.turn.mirrored.into())),
    },
    BuiltinField {
        name: "turn",
        of: "what `relate` gives",
        summary: "Its third step, in degrees clockwise: 0, 90, 180 or 270.",
        read: OfRelation(|relation| Ok((90 * i128::from(relation.turn.quarters)).into())),
    },
    BuiltinField {
        name: "shift",
        of: "what `relate` gives",
        summary: "Its last step, as `[down, right]`.",
        read: OfRelation(|relation| {
            Ok(List::of(
                [relation.down, relation.right].map(|by| Value::Integer(by as i128)),
            )?
            .into())
        }),
    },
];

fn image(image: Image) -> Result<Value> {
    Ok(Drawing::of_image(image.into())?.into())
}

fn doubtful(picture: &Picture) -> Result<Value> {
    let mut positions = List::default();
    for square in picture.doubtful().into_iter().flat_map(Picture::black_squares) {
        positions.push(list_of(square.map(|at| at + 1))?)?;
    }
    Ok(positions.into())
}

fn list_of(numbers: impl IntoIterator<Item = usize>) -> Result<Value> {
    Ok(List::of(numbers.into_iter().map(Value::from))?.into())
}

fn bounds(measures: Measures) -> Result<Value> {
    let Some(bounds) = measures.bounds else {
        bail!(NoAnswer, "nothing shows of this drawing, so it has no bounds";
            hint: "test first whether its `length` is 0");
    };
    let ends = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(rounded);
    Ok(List::of(ends.into_iter().collect::<Result<Vec<_>>>()?)?.into())
}

/// A drawing's measure, to the five decimals that its coordinates have.
fn rounded(measure: f64) -> Result<Value> {
    Ok(Decimal::new((measure * SIDE).round() / SIDE + 0.0)?.into())
}

fn elements(tiling: &Tiling) -> Result<Value> {
    Ok(List::of(tiling.elements.iter().map(Value::from))?.into())
}

fn pattern(tiling: &Tiling) -> Result<Value> {
    let places = tiling.pattern.places().map(i64::from).collect();
    Ok(Grid::new(Shape::new(&tiling.pattern.size)?, places).into())
}

fn text_or_empty(text: &Option<Styled>) -> Result<Value> {
    Value::styled(text.clone().unwrap_or_default())
}

/// `None` if the value has no such field. A plate also has the fields of its content.
pub fn read(value: &Value, name: &str, control: &Control) -> Option<Result<Value>> {
    let builtin = BUILTIN_FIELDS.iter().find(|field| field.name == name);
    let of_record = || Some(Ok(value.as_record()?.get(name)?.clone()));
    builtin.and_then(|field| field.of(value, control)).or_else(of_record)
}

fn names_in(value: &Value) -> Vec<&str> {
    let builtin = BUILTIN_FIELDS.iter().filter(|field| field.is_in(value));
    let own = value.as_record().into_iter().flat_map(|record| record.names().iter());
    own.map(String::as_str)
        .chain(builtin.map(|field| field.name))
        .collect()
}

/// The error for a field that the value at `place` lacks. If the script has a function
/// called `name`, `own_parameters` is the number of its parameters.
pub fn missing(
    value: &Value,
    place: &Span,
    name: &str,
    own_parameters: Option<usize>,
) -> Fault {
    let shown = clipped(name);
    if let Some(needs_more) = as_function(value, name, own_parameters) {
        let message = format!("`{shown}` is a function, and needs brackets after it");
        let hint = format!("write `.{shown}({})`", if needs_more { "…" } else { "" });
        return Fault::new(Code::UnknownName, message, hint);
    }

    let names = names_in(value);
    let first_item = value.as_list().and_then(|list| list.iter().next());
    let hint = if let Some(meant) = closest(name, names.iter().copied()) {
        format!("did you mean `{meant}`?")
    } else if first_item.is_some_and(|item| names_in(&item).contains(&name)) {
        format!(
            "its items have it: `[item.{shown} for item in {}]`",
            place.quoted()
        )
    } else if value.is_diagram()
        && BUILTIN_FIELDS
            .iter()
            .any(|it| it.name == name && matches!(it.read, Measured(_)))
    {
        format!("its drawing has it: `drawing({}).{shown}`", place.quoted())
    } else if value.as_record().is_none() && is_extension(name) {
        file_name_hint(place.text(), name)
    } else if names.is_empty() {
        "it has no fields; `gridlang doc fields` lists those that there are".into()
    } else {
        let quoted = names.iter().map(|name| format!("`{}`", clipped(name)));
        format!("it has {}", some_of(quoted, names.len(), MOST_LISTED))
    };
    let message = format!("{} has no field `{shown}`", value.kind());
    let fault = Fault::new(Code::UnknownName, message, hint);
    match value.as_record().and_then(|record| record.sheet.as_ref()) {
        Some(sheet) => sheet.with_other_sheets(fault),
        None => fault,
    }
}

/// Whether `value.name(…)` needs further arguments. `None` if it would be no valid call.
fn as_function(value: &Value, name: &str, own_parameters: Option<usize>) -> Option<bool> {
    if let Some(parameters) = own_parameters {
        return (parameters > 0).then_some(parameters > 1);
    }
    let mut signatures = builtins::find(name)?.forms.iter().map(|form| &form.signature);
    let signature = signatures.find(|signature| signature.takes_first(value))?;
    Some(
        signature.parameters[1..]
            .iter()
            .any(|parameter| !parameter.is_optional),
    )
}

/// Whether `stem.name` is likelier the name of a file than a field.
pub fn is_extension(name: &str) -> bool {
    let path = Path::new("file").with_extension(name);
    Format::of_path(&path).is_ok() || crate::read::is_spreadsheet(&path)
}

pub fn file_name_hint(stem: &str, extension: &str) -> String {
    format!(
        "a file name goes between quotes: `\"{}.{extension}\"`",
        clipped(stem)
    )
}

/// The hint for a `by:` that is given the name of a field, where it needs a list of keys.
pub fn keys_hint(name: &str) -> String {
    let key = as_field(name).map_or("…".into(), |field| format!("item.{field}"));
    format!("give a key for each item: `by: [{key} for item in …]`")
}
