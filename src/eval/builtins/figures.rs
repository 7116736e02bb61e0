//! Built-ins that caption drawings, and arrange them on sheets and in documents.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{AnyGrid, FromValue, Items, WithOriginal};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::markings::{GivenCage, GivenMarkings, Regions, ShadedLines};
use super::style::{self, ColourName};
use crate::base::fault::{Result, bail};
use crate::base::limits::{DRAWN_TEXT, NESTING, TEXT_LENGTH};
use crate::eval::figure::add_parts;
use crate::eval::output::styled;
use crate::eval::value::{List, Plate, Table, Value};
use crate::render::{Caption, Colours, Emphasis, Figure, Sheet, Styled};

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
                    Named("regions"),
                    Named("cages"),
                    Named("shade"),
                    Named("clues"),
                ],
                plate,
            )
            .summary(
                "A value with a caption, and colours of its own. In calls and in `==` it \
                 acts as its content, and reports use its title. On a grid it draws a \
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
        Builtin::new("document")
            .form([Positional("parts"), Named("title")], document)
            .summary(
                "Headings, paragraphs, figures, catalogues and tables, one below the \
                 other on as many pages as they need. `page_break` starts a new page.",
            )
            .example(r#"document([heading("Sudoku"), "The smallest.", sudoku(box: 2)])"#),
        Builtin::new("heading")
            .form([Positional("text")], heading)
            .summary("A heading in a document. It stays with what follows it.")
            .example(r#"heading("The works")"#),
        emphasis("italic", Emphasis::ITALIC)
            .summary(
                "Text that is drawn in italics. It joins with `+`, and is plain text \
                 everywhere but in a drawing.",
            )
            .example(r#"italic("Computerstructuur 3") + ", 1970""#),
        emphasis("bold", Emphasis::BOLD)
            .summary("Text that is drawn in bold.")
            .example(r#"bold("No. 9")"#),
        emphasis("mono", Emphasis::MONO)
            .summary("Text that is drawn with letters of equal width.")
            .example(r#"mono("2 10 21 40 VERTIDUB")"#),
    ]
}

fn emphasis(name: &'static str, emphasis: Emphasis) -> Builtin {
    let emphasise = move |call: &mut Call, text: Value| -> Outcome {
        let text = styled(text.known()?, &TEXT_LENGTH, call.control)?;
        Ok(Value::styled(text.emphasised(emphasis))?)
    };
    Builtin::new(name).form([Positional("text")], emphasise)
}

/// Any value can be a title or a note. It is written as `print` would write it.
fn caption_text(
    call: &Call,
    field: &'static str,
    value: Option<Value>,
) -> Result<Option<Styled>> {
    let text = value.map(|value| styled(value.known()?, &DRAWN_TEXT, call.control));
    text.transpose().map_err(|fault| fault.in_field(field))
}

/// A plate of a plate keeps whatever it does not replace.
#[allow(clippy::too_many_arguments, reason = "each is a field of the built-in")]
fn plate(
    call: &mut Call,
    value: Value,
    title: Option<Value>,
    note: Option<Value>,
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
        colours: colours.or(&old.colours),
        markings: markings.or(&old.markings).into(),
        ..old
    };
    let content = value.content().clone().without_reasons();
    let plate = Plate { content, caption, origin: None };
    Ok(Value::Plate(Arc::new(plate)))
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

struct DocumentParts(Arc<List>);

impl FromValue for DocumentParts {
    fn wanted() -> String {
        "a list of parts".into()
    }

    fn from_value(value: &Value) -> Option<Self> {
        FromValue::from_value(value).map(Self)
    }

    fn advice(_: &Value) -> Option<String> {
        Some("put square brackets round the parts, even if there is only one".into())
    }
}

fn document(
    call: &mut Call,
    DocumentParts(parts): DocumentParts,
    title: Option<Value>,
) -> Outcome {
    NESTING.admit(parts.extent.depth)?;
    let shows = Value::List(parts.clone());
    let mut figures = Vec::new();
    if Table::of(&parts).is_some() {
        figures.push(shows.figure(call.control)?);
    } else {
        add_parts(&parts, &mut figures, call.control)?;
    }
    let title = caption_text(call, "title", title)?;
    let figure = Figure::Document { parts: figures.into(), title };
    Ok(Value::of_figure(figure, shows))
}

fn heading(call: &mut Call, text: Value) -> Outcome {
    let text = styled(text.known()?, &DRAWN_TEXT, call.control)?;
    let figure = Figure::Heading(text.clone());
    Ok(Value::of_figure(figure, Value::styled(text)?))
}
