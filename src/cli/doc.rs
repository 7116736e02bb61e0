//! The command `doc`, and the reference page. Both come from the table of built-ins.

use super::ending::Ending;
use super::session::Session;
use crate::analysis::topics::{self, TOPICS};
use crate::base::diagnostic::Source;
use crate::base::fault::{Fault, fault};
use crate::base::words::{clipped, closest};
use crate::eval::builtins::{self, Builtin, CHAPTERS, STYLE};
use crate::eval::constants::{self, CONSTANTS};
use crate::eval::fields::BUILTIN_FIELDS;
use crate::eval::{Format, Mode, Output};
use crate::render::FONT_NOTICES;
use crate::tiling::ArchiveElement;

/// An example's result is left out if it is longer than this many bytes.
const LONGEST_RESULT: usize = 10_000;

pub fn doc(session: &mut Session, name: Option<&str>, as_markdown: bool) -> Ending {
    let text = match name {
        Some(name) => entry(session, name)?,
        None if as_markdown => reference(session),
        None => overview(),
    };
    session.console.result(|out| out.write_all(text.as_bytes()))?;
    Ok(0)
}

fn overview() -> String {
    let line = |name: &str, summary: &str| {
        let first_sentence = summary.split_inclusive(". ").next().unwrap_or(summary);
        format!("  {name:16} {}\n", first_sentence.trim_end())
    };

    let mut text = String::from("The language\n");
    for topic in TOPICS {
        text += &line(topic.name, topic.summary);
    }
    for chapter in CHAPTERS.iter() {
        text += &format!("\n{}\n", chapter.title);
        for builtin in &chapter.builtins {
            text += &line(builtin.name, builtin.summary);
        }
    }
    let fields: Vec<&str> = BUILTIN_FIELDS.iter().map(|field| field.name).collect();
    text += &format!("\nFields\n  {}\n", fields.join(", "));
    text += "\nWords\n";
    for group in CONSTANTS.chunk_by(|a, b| a.value().kind() == b.value().kind()) {
        let names: Vec<&str> = group.iter().map(|word| word.name).collect();
        text += &format!("  {}\n", names.join(", "));
    }
    text + "\n`gridlang doc NAME` says more. Try also `gridlang doc elements`. \
`gridlang doc fonts` has the notices of the built-in fonts.\n"
}

/// The 16 elements side by side, under their codes.
fn elements() -> String {
    let line = |part: &dyn Fn(ArchiveElement) -> String| {
        let parts: Vec<String> = ArchiveElement::all().into_iter().map(part).collect();
        parts.join("  ") + "\n"
    };
    let squares = |element: ArchiveElement, row: usize| {
        let square = |column| {
            if element.is_black(row, column) {
                "#"
            } else {
                "."
            }
        };
        [square(0), square(1)].concat()
    };
    line(&|element| format!("{:>2}", element.code()))
        + &line(&|element| squares(element, 0))
        + &line(&|element| squares(element, 1))
}

/// What an example prints, unless it needs a file.
fn result_of(session: &mut Session, builtin: &Builtin) -> Option<String> {
    if builtin.example.contains("\"examples/") {
        return None;
    }
    let source = Source::new("<example>", builtin.example, Default::default());
    let (value, _) = session.execute(None, Mode::Names, Some(source)).ok()?.value?;
    let output = Output::new(value, session.control);
    output.to_text(Format::Text, LONGEST_RESULT).ok()?
}

/// The documentation of everything that has this name: topics, fields and built-ins.
fn entry(session: &mut Session, name: &str) -> Result<String, Fault> {
    let mut parts = Vec::new();
    if name == "fonts" {
        parts.push(FONT_NOTICES.into());
    }
    if name == "elements" {
        let heading = "The 16 elements of a tiling, by their codes. `#` is black.";
        parts.push(format!("{heading}\n\n{}", elements()));
    }
    if let Some(topic) = topics::find(name) {
        parts.push(format!("{}\n\n{}\n", topic.forms.join("\n"), topic.summary));
    }

    let wants_all_fields = matches!(name, "emit" | "style");
    let fields = STYLE
        .entries()
        .filter(|(field, _)| wants_all_fields || *field == name);
    let lines =
        fields.map(|(field, summary)| format!("{:14}{summary}\n", format!("{field}:")));
    let lines: String = lines.collect();
    if !lines.is_empty() {
        parts.push(lines);
    }

    for field in BUILTIN_FIELDS
        .iter()
        .filter(|field| name == "fields" || field.name == name)
    {
        parts.push(format!(
            ".{}: a field of {}\n\n{}\n",
            field.name, field.of, field.summary
        ));
    }
    if let Some(word) = constants::find(name) {
        parts.push(format!(
            "{}: {}\n\n{}\n",
            word.name,
            word.value().kind(),
            word.summary
        ));
    }
    if let Some(builtin) = builtins::find(name) {
        parts.push(builtin_entry(session, builtin));
    }
    if parts.is_empty() {
        Err(no_entry(name))
    } else {
        Ok(parts.join("\n"))
    }
}

fn builtin_entry(session: &mut Session, builtin: &Builtin) -> String {
    let mut text = String::new();
    for form in &builtin.forms {
        text += &format!("{}\n", form.signature);
    }
    text += &format!("\n{}\n\n", builtin.summary);
    for (name, wanted) in builtin.parameters() {
        text += &format!("  {name:12} {wanted}\n");
    }
    text += &format!("\nExample:\n  {}\n", builtin.example);
    if let Some(result) = result_of(session, builtin) {
        text += "\ngives\n";
        for line in result.lines() {
            text += format!("  {line}").trim_end();
            text.push('\n');
        }
    }
    text
}

fn no_entry(name: &str) -> Fault {
    let has_parameter = |builtin: &&Builtin| {
        builtin
            .forms
            .iter()
            .any(|form| form.signature.index_of(name).is_some())
    };
    let topics = TOPICS.iter().map(|topic| topic.name);
    let others = constants::names().chain(topics).chain(["elements", "fonts"]);
    let meant = builtins::all()
        .find(has_parameter)
        .map(|builtin| builtin.name)
        .or_else(|| builtins::suggestion(name))
        .or_else(|| closest(name, others));
    let hint = match meant {
        Some(meant) => format!("try `gridlang doc {meant}`"),
        None => "`gridlang doc` lists them all".into(),
    };
    fault!(UnknownName, "there is no built-in `{}`", clipped(name);
        hint: "{hint}")
}

fn reference(session: &mut Session) -> String {
    let mut text = String::from(
        "# Reference\n\n\
         Every built-in, as `gridlang doc --markdown` prints it. \
         `a.f(b)` is the same call as `f(a, b)`.\n\
         In a signature, `name:` is given by name, `[…]` may be left out, and `...` may \
         repeat or be a list.\n",
    );
    for chapter in CHAPTERS.iter() {
        text += &format!("\n## {}\n", chapter.title);
        for builtin in &chapter.builtins {
            text += &reference_entry(session, builtin);
        }
    }

    text += "\n## Fields\n\n| Field | Of | Meaning |\n|---|---|---|\n";
    for field in BUILTIN_FIELDS {
        text += &format!("| `{}` | {} | {} |\n", field.name, field.of, field.summary);
    }
    text += "\n## Words\n\n| Word | Kind | Meaning |\n|---|---|---|\n";
    for word in CONSTANTS.iter() {
        text += &format!(
            "| `{}` | {} | {} |\n",
            word.name,
            word.value().kind(),
            word.summary
        );
    }
    text += "\n## Style fields of `emit`\n\n| Field | Meaning |\n|---|---|\n";
    for (field, summary) in STYLE.entries() {
        text += &format!("| `{field}` | {summary} |\n");
    }
    text + &format!("\n## Elements\n\n```text\n{}```\n", elements())
}

fn reference_entry(session: &mut Session, builtin: &Builtin) -> String {
    let forms = builtin.forms.iter().map(|form| format!("`{}`", form.signature));
    let forms = forms.collect::<Vec<_>>().join(" or ");
    let mut text = format!(
        "\n### {}\n\n{forms}\n\n{}\n\n",
        builtin.name, builtin.summary
    );
    for (name, wanted) in builtin.parameters() {
        text += &format!("- `{name}`: {wanted}\n");
    }
    text += &format!("\n```grid\nprint {}\n```\n", builtin.example);
    if let Some(result) = result_of(session, builtin) {
        text += &format!("\n```text\n{result}```\n");
    }
    text
}
