//! Built-ins for documents and their text.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::convert::{FromValue, from_value};
use super::definition::Builtin;
use super::definition::ParameterName::{Named, Positional};
use super::file_name::is_file_name;
use super::images::load_image;
use super::reading::{read_with, refuse_file_name};
use crate::base::fault::{Code, Fault, Result, bail};
use crate::base::limits::{DRAWN_TEXT, NESTING, TEXT_LENGTH};
use crate::base::styled::{Reference, Target};
use crate::eval::figure::add_parts;
use crate::eval::markdown::{Markdown, read_markdown};
use crate::eval::output::styled;
use crate::eval::value::{List, Table, Text, Value};
use crate::render::{Document, Emphasis, Figure, Heading, Styled};

pub fn builtins() -> Vec<Builtin> {
    vec![
        Builtin::new("document")
            .form(
                [Positional("parts"), Named("title"), Named("author"), Named("date"), Named("cover")],
                document,
            )
            .summary(
                "Headings, paragraphs, figures, catalogues, records and tables, one below \
                 the other on as many pages as they need. `page_break` starts a new page, \
                 and `contents` lists the headings. The `cover` fills the first page.",
            )
            .example(r#"document([heading("Sudoku"), "The smallest.", sudoku(box: 2)])"#),
        Builtin::new("heading")
            .form([Positional("text"), Named("level"), Named("name")], heading)
            .summary(
                "A heading in a document, of level 1, 2 or 3. It stays with what follows \
                 it. `page_of` and links find it by its `name`.",
            )
            .example(r#"heading("The works", name: "works")"#),
        Builtin::new("markdown")
            .form([Positional("text")], markdown)
            .summary(
                "The parts of a document, from Markdown with tables and footnotes. \
                 `{#name}` after a heading names it, `[words](#name)` links to that, and \
                 `[](#name)` is its page.",
            )
            .example(r##"markdown("# Method\n\nEach element is *drawn* by lot.")"##),
        Builtin::new("page_of")
            .form([Positional("name")], page_of)
            .summary(
                "Text that becomes the page of the heading or plate with that `name`, and \
                 links to it. On a web page it becomes the title.",
            )
            .example(r#""See page " + page_of("works") + ".""#),
        Builtin::new("footnote")
            .form([Positional("text")], footnote)
            .summary("Text that becomes a numbered mark, with its note at the foot of that page.")
            .example(r#""It is dated 1970." + footnote("On the back of the frame.")"#),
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
pub fn caption_text(
    call: &Call,
    field: &'static str,
    value: Option<Value>,
) -> Result<Option<Styled>> {
    let text = value.map(|value| styled(value.known()?, &DRAWN_TEXT, call.control));
    text.transpose().map_err(|fault| fault.in_field(field))
}

/// What links call a heading or a plate. A number serves as its digits.
pub struct TargetName(pub Arc<str>);

from_value!(
    TargetName,
    "a name in quotes",
    |value| match value.content() {
        Value::Text(text) if !text.as_str().is_empty() =>
            Some(Self(text.composed().into())),
        Value::Integer(number) => Some(Self(number.to_string().into())),
        _ => None,
    }
);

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
    DocumentParts(list): DocumentParts,
    title: Option<Value>,
    author: Option<Value>,
    date: Option<Value>,
    cover: Option<Value>,
) -> Outcome {
    NESTING.admit(list.extent.depth)?;
    let shows = Value::List(list.clone());
    let mut parts = Vec::new();
    let is_one_written_record = list.len() == 1
        && list
            .item(0)
            .as_record()
            .is_some_and(|record| record.headings.is_none());
    if Table::of(&list).is_some() && !is_one_written_record {
        parts.push(shows.figure(call.control)?);
    } else {
        add_parts(&list, &mut parts, call.control)?;
    }
    let document = Document {
        parts,
        title: caption_text(call, "title", title)?,
        author: caption_text(call, "author", author)?,
        date: caption_text(call, "date", date)?,
        cover: cover.map(|cover| cover_figure(call, &cover)).transpose()?,
    };
    Ok(Value::of_figure(document.into(), shows))
}

fn cover_figure(call: &Call, cover: &Value) -> Result<Figure> {
    let figure = cover.figure(call.control)?;
    if figure.as_document().is_some_and(|document| document.cover.is_some()) {
        bail!(BadValue, "a cover cannot have a cover"; hint: "leave one out"; in_field("cover"));
    }
    match cover.as_text() {
        Some(text) if is_file_name(text) => {
            bail!(WrongKind, "this cover is only the name of a file";
                hint: "read the file first, with `image(…)`"; in_field("cover"))
        }
        _ => Ok(figure),
    }
}

fn heading(
    call: &mut Call,
    text: Value,
    level: Option<i128>,
    name: Option<TargetName>,
) -> Outcome {
    let level = level.unwrap_or(1);
    if !(1..=Heading::DEEPEST as i128).contains(&level) {
        bail!(OutOfRange, "a heading cannot have level {level}";
            hint: "use 1 for a chapter, 2 for a section, or 3"; in_field("level"));
    }
    let text = styled(text.known()?, &DRAWN_TEXT, call.control)?;
    let target = name.map(|name| Target::Named(name.0));
    Ok(Value::heading(Heading {
        text,
        level: level as usize,
        target,
    })?)
}

fn markdown(call: &mut Call, text: Arc<Text>) -> Outcome<List> {
    // A sentence may end in the name of a file, and is no mistake then.
    if !text.as_str().contains(' ') {
        read_with(call, &text, |text| refuse_file_name(text).map(drop))?;
    }
    let read = read_markdown(text.as_str(), &mut |path| load_image(call, path));
    let Markdown { parts, unused_notes } = read_with(call, &text, |_| read)?;
    for label in unused_notes {
        let message =
            format!("the footnote [^{label}] is left out, as nothing refers to it");
        call.warn(Fault::new(
            Code::Doubt,
            message,
            "put its mark in the text, or delete it",
        ));
    }
    Ok(List::of(parts)?)
}

fn page_of(_: &mut Call, name: TargetName) -> Outcome {
    Ok(Value::styled(Styled::page_of(&name.0))?)
}

fn footnote(call: &mut Call, text: Value) -> Outcome {
    let note = styled(text.known()?, &DRAWN_TEXT, call.control)?;
    if note.references().any(|it| matches!(it, Reference::Footnote(_))) {
        bail!(BadValue, "a footnote cannot have a footnote";
            hint: "make one note of the two"; in_field("text"));
    }
    Ok(Value::styled(Styled::footnote(note))?)
}
