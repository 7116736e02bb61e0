//! Built-ins that caption drawings, and arrange them on sheets.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{AnyGrid, Items, WithOriginal};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::documents::{TargetName, caption_text};
use super::markings::{GivenCage, GivenMarkings, Regions, ShadedLines};
use super::style::{self, ColourName};
use crate::base::fault::{Result, bail};
use crate::base::length::Length;
use crate::base::limits::{DRAWN_TEXT, NESTING};
use crate::base::words::counted;
use crate::eval::output::styled;
use crate::eval::value::{Plate, Value};
use crate::render::{Caption, Colours, Figure, Sheet, Styled, TableKind};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("plate")
            .form(
                [
                    Positional("content"),
                    Named("title"),
                    Named("note"),
                    Named("name"),
                    Named("width"),
                    Named("headings"),
                    Named("ink"),
                    Named("paper"),
                    Named("palette"),
                    Named("regions"),
                    Named("cages"),
                    Named("shade"),
                    Named("clues"),
                ],
                plate,
            )
            .summary(
                "A value with a caption, and colours of its own. In calls and in `==` it \
                 acts as its content, and reports use its title. `page_of` and links \
                 find it by its `name`. `width` is its width on the page. A table takes \
                 its `headings`, and has none with `[]`. On a grid it draws a \
                 puzzle's rules: thick borders round `regions`, dashed `cages`, `shade` \
                 on lines, and the `clues` of a solution set apart.",
            )
            .example(r#"plate(sudoku(box: 2), title: "The smallest", ink: "navy")"#),
        Builtin::new("catalogue")
            .form(
                [
                    Positional("plates"),
                    Named("title"),
                    Named("columns"),
                    Named("rows"),
                ],
                catalogue,
            )
            .summary(
                "A list or a collection, laid out in rows and columns. `rows` is \
                the number on each page.",
            )
            .example(
                "catalogue([plate(sudoku(box: n), title: \"Box {n}\") for n in 1..2], \
                 title: \"Two grids\")",
            ),
    ]
}

/// A plate of a plate keeps whatever it does not replace.
#[allow(clippy::too_many_arguments, reason = "each is a field of the built-in")]
fn plate(
    call: &mut Call,
    value: Value,
    title: Option<Value>,
    note: Option<Value>,
    name: Option<TargetName>,
    width: Option<Length>,
    headings: Option<Vec<Value>>,
    ink: Option<ColourName>,
    paper: Option<ColourName>,
    palette: Option<Vec<ColourName>>,
    regions: Option<Regions>,
    cages: Option<Vec<GivenCage>>,
    shade: Option<ShadedLines>,
    clues: Option<AnyGrid>,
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
    let markings = GivenMarkings { regions, cages, shade, clues }.on(&value)?;
    let caption = Caption {
        title: caption_text(call, "title", title)?.or(old.title),
        note: caption_text(call, "note", note)?.or(old.note),
        name: name.map(|name| name.0).or(old.name),
        width: width
            .map(|it| style::page_length("width", it, 1.0))
            .transpose()?
            .or(old.width),
        headings: headings
            .map(|it| own_headings(call, &value, it))
            .transpose()?
            .or(old.headings),
        colours: colours.or(&old.colours),
        markings: markings.or(&old.markings).into(),
        ..old
    };
    let content = value.content().clone().without_reasons();
    let plate = Plate { content, caption, origin: None };
    Ok(Value::Plate(Arc::new(plate)))
}

fn own_headings(
    call: &Call,
    table: &Value,
    headings: Vec<Value>,
) -> Result<Arc<[Styled]>> {
    let Figure::Table(drawn) = table.content().figure(call.control)? else {
        bail!(WrongKind, "only a table has headings, and this is {}", table.kind();
            hint: "give it a `title` instead; a table is a list of records with the same \
                fields";
            in_field("headings"));
    };
    let fields = match drawn.kind {
        TableKind::Rows(_) => drawn.alignments.len(),
        TableKind::Record => drawn.rows.len(),
    };
    if ![0, fields].contains(&headings.len()) {
        bail!(BadValue, "this gives {} for {}", counted(headings.len(), "heading"), counted(fields, "field");
            hint: "list one for each, or none with `[]`"; in_field("headings"));
    }
    let text = |heading: Value| styled(heading.known()?, &DRAWN_TEXT, call.control);
    headings.into_iter().map(text).collect()
}

fn catalogue(
    call: &mut Call,
    plates: WithOriginal<Items>,
    title: Option<Value>,
    columns: Option<usize>,
    rows: Option<usize>,
) -> Outcome {
    for (field, count) in [("columns", columns), ("rows", rows)] {
        if count == Some(0) {
            bail!(BadValue, "a sheet cannot have 0 {field}";
                hint: "use 1 or more, or leave `{field}` out"; in_field(field));
        }
    }
    let plates = plates.1.content().clone();
    NESTING.admit(plates.extent().depth)?;
    let sheet = Sheet {
        figures: plates.figures(call.control)?,
        title: caption_text(call, "title", title)?,
        columns,
        rows,
    };
    Ok(Value::of_figure(Figure::Sheet(sheet), plates))
}
