//! The command `doc`, and the reference page. Both come from the table of built-ins.

use super::ending::Ending;
use super::session::Session;
use crate::diagnostic::Source;
use crate::eval::builtins::{self, Builtin, CHAPTERS, STYLE_FIELDS};
use crate::eval::constants::{self, CONSTANTS};
use crate::eval::{Format, Mode, Output};
use crate::fault::{Code, Fault};
use crate::tiling::Element;
use crate::words::{clipped, closest};

const STATEMENTS: [(&str, &str, &str); 9] = [
    ("let", "let NAME = EXPR", "Binds a name, once."),
    (
        "param",
        "param NAME = EXPR",
        "A `let` that `--set NAME=EXPR` overrides.",
    ),
    (
        "use",
        "use \"FILE.grid\"",
        "Brings in that file's names, not its checks or outputs.",
    ),
    (
        "require",
        "squares NAME { order: N, require CONSTRAINT }",
        "In a declaration of squares or cubes, a constraint that every member meets.",
    ),
    (
        "check",
        "check \"label\": EXPR",
        "An assertion; the label is optional. A failure gives exit status 1.",
    ),
    (
        "claim",
        "claim \"label\": EXPR",
        "Someone else's statement, reported as confirmed or refuted.",
    ),
    ("print", "print EXPR", "Writes a value to standard output."),
    (
        "emit",
        "emit EXPR to \"PATH\" { style fields }",
        "Writes a file: .svg, .png, .txt, .csv, .json, .sdm or .sdk.",
    ),
    (
        "for",
        "for NAME in EXPR { statements }",
        "Goes through a list, a range or a collection.",
    ),
];

pub fn doc(session: &mut Session, name: Option<&str>, as_markdown: bool) -> Ending {
    let text = match name {
        None if as_markdown => reference(session),
        None => overview(),
        Some(name) => entry(session, name)?,
    };
    session.console.result(|out| out.write_all(text.as_bytes()))?;
    Ok(0)
}

fn first_sentence(summary: &str) -> &str {
    summary.split_inclusive(". ").next().unwrap_or(summary).trim_end()
}

fn overview() -> String {
    let mut text = String::from("Statements\n");
    text.extend(
        STATEMENTS.map(|(name, _, summary)| {
            format!("  {name:16} {}\n", first_sentence(summary))
        }),
    );
    for (title, builtins) in CHAPTERS {
        text += &format!("\n{title}\n");
        text.extend(builtins.iter().map(|builtin| {
            format!(
                "  {:16} {}\n",
                builtin.name,
                first_sentence(builtin.summary)
            )
        }));
    }
    text += "\nWords\n";
    for group in CONSTANTS.chunk_by(|a, b| a.meaning.kind() == b.meaning.kind()) {
        text += &format!(
            "  {}\n",
            group
                .iter()
                .map(|constant| constant.name)
                .collect::<Vec<_>>()
                .join(", ")
        );
    }
    text + "\n`gridlang doc NAME` says more. Try also `gridlang doc elements`.\n"
}

fn elements() -> String {
    let row = |cell: &dyn Fn(Element) -> String| {
        Element::all().into_iter().map(cell).collect::<Vec<_>>().join("  ") + "\n"
    };
    let squares = |line: usize| {
        row(&|element| {
            [0, 1]
                .map(|column| {
                    if element.is_black(line, column) {
                        "#"
                    } else {
                        "."
                    }
                })
                .concat()
        })
    };
    row(&|element| format!("{:>2}", element.code())) + &squares(0) + &squares(1)
}

/// What an example prints, unless it needs a file.
fn result_of(session: &mut Session, builtin: &Builtin) -> Option<String> {
    let source = (!builtin.example.contains("\"examples/"))
        .then(|| Source::new("<example>", builtin.example, Default::default()))?;
    let (value, _) = session.execute(None, Mode::Names, Some(source)).ok()?.value?;
    Output {
        value,
        style: Default::default(),
        control: session.control,
    }
    .to_text(Format::Text, 10_000)
    .ok()?
}

fn entry(session: &mut Session, name: &str) -> Result<String, Fault> {
    let mut parts = Vec::new();
    if name == "elements" {
        parts.push(format!(
            "The 16 elements of a tiling, by their codes. `#` is black.\n\n{}",
            elements()
        ));
    }
    parts.extend(
        STATEMENTS
            .iter()
            .filter(|statement| statement.0 == name)
            .map(|(_, form, summary)| format!("{form}\n\n{summary}\n")),
    );
    let fields = STYLE_FIELDS
        .iter()
        .filter(|(field, _)| *field == name || ["emit", "style"].contains(&name));
    parts.extend(
        Some(
            fields
                .map(|(field, summary)| format!("{:11}{summary}\n", format!("{field}:")))
                .collect::<String>(),
        )
        .filter(|text| !text.is_empty()),
    );
    parts.extend(constants::find(name).map(|constant| {
        format!(
            "{}: {}\n\n{}\n",
            constant.name,
            constant.meaning.kind(),
            constant.summary
        )
    }));
    for builtin in builtins::all().filter(|builtin| builtin.name == name) {
        let result: String = result_of(session, builtin)
            .iter()
            .flat_map(|result| result.lines())
            .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
            .collect();
        let result = if result.is_empty() {
            result
        } else {
            format!("\ngives\n{result}")
        };
        parts.push(format!(
            "{name}({})\n\n{}\n\nExample:\n  {}\n{result}",
            builtin.parameters, builtin.summary, builtin.example
        ));
    }
    if parts.is_empty() {
        let topics = constants::names()
            .chain(STATEMENTS.map(|statement| statement.0))
            .chain(["elements"]);
        let takes_it = builtins::all()
            .find(|builtin| builtin.parameters.contains(&format!("[{name}:")))
            .map(|builtin| builtin.name);
        let hint = takes_it
            .or(builtins::suggestion(name))
            .or(closest(name, topics))
            .map_or("`gridlang doc` lists them all".into(), |meant| {
                format!("try `gridlang doc {meant}`")
            });
        return Err(Fault::new(
            Code::UnknownName,
            format!("there is no built-in `{}`", clipped(name)),
            hint,
        ));
    }
    Ok(parts.join("\n"))
}

fn reference(session: &mut Session) -> String {
    let mut text = String::from(
        "# Reference\n\nEvery built-in, as `gridlang doc --markdown` prints it. `a.f(b)` is the same call as `f(a, b)`.\n\
         In a signature, `name:` is given by name, `[…]` may be left out, and `...` may repeat or be a list.\n",
    );
    for (title, builtins) in CHAPTERS {
        text += &format!("\n## {title}\n");
        for builtin in builtins {
            let Builtin { name, parameters, summary, example, .. } = builtin;
            text += &format!(
                "\n### {name}\n\n`{name}({parameters})`\n\n{summary}\n\n```grid\nprint {example}\n```\n"
            );
            text.extend(
                result_of(session, builtin)
                    .map(|result| format!("\n```text\n{result}```\n")),
            );
        }
    }
    text += "\n## Words\n\n| Word | Kind | Meaning |\n|---|---|---|\n";
    text.extend(CONSTANTS.iter().map(|constant| {
        format!(
            "| `{}` | {} | {} |\n",
            constant.name,
            constant.meaning.kind(),
            constant.summary
        )
    }));
    text += "\n## Style fields of `emit`\n\n| Field | Meaning |\n|---|---|\n";
    text.extend(
        STYLE_FIELDS.map(|(field, summary)| format!("| `{field}` | {summary} |\n")),
    );
    text + &format!("\n## Elements\n\n```text\n{}```\n", elements())
}
