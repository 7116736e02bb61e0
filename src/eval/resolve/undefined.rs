//! The errors for undefined names, with hints at what was most likely meant.

use super::Namespace;
use crate::base::colour::Colour;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Code;
use crate::base::words::{clipped, closest, listed};
use crate::eval::value::Meaning;
use crate::eval::{builtins, constants, fields};

/// A misspelt name is compared with at most this many of the latest names.
const MOST_COMPARED: usize = 5000;
const MOST_LISTED: usize = 20;

/// `ended` is an earlier binding of the name, whose scope is over.
pub(super) fn name(
    span: &Span,
    namespace: &Namespace,
    ended: Option<&Span>,
) -> Diagnostic {
    let name = span.text();
    let shown = clipped(name);
    let own_names = namespace.values.newest_names().take(MOST_COMPARED);
    let known = own_names.chain(constants::names()).chain(["true", "false"]);
    let meant = closest(name, known);
    let before = span.source.text[..span.range.start].trim_end();
    let is_misspelt = meant.is_some_and(|meant| namespace.values.get(meant).is_some());

    let mut repair = None;
    let hint = if let Some(extension) = extension_after(span) {
        let file = span.part(0..name.len() + 1 + extension.len());
        // Offer no repair inside a longer path, as it is unclear where that path starts.
        if !before.ends_with(['/', '-']) {
            repair = Some((format!("\"{}\"", file.text()), file));
        }
        fields::file_name_hint(name, extension)
    } else if is_bound_further_down(span, " ") {
        "it is bound further down; move that line above this one".into()
    } else if let Some(binding) = ended {
        format!(
            "the `{shown}` of line {} ends with its block; to keep a result, bind it \
             outside: `let {shown} = …`",
            binding.line()
        )
    } else if before.ends_with(" by:") && !is_misspelt {
        fields::keys_hint(name)
    } else if builtins::find(name).is_some() || namespace.functions.get(name).is_some() {
        format!("`{name}` is a function: write `{name}(…)`")
    } else if matches!(name, "yes" | "no" | "on" | "off") {
        repair = Some((matches!(name, "yes" | "on").to_string(), span.clone()));
        "write `true` or `false`".into()
    } else if let Some(meant) = meant {
        repair = Some((meant.into(), span.clone()));
        format!("did you mean `{meant}`?")
    } else if let Some(words) = words_that_fit(before) {
        format!("write {words}")
    } else if before.ends_with(".where(") {
        format!(
            "bind it first; or, to filter a table by a field, write \
             `[item for item in … if item.{shown} …]`"
        )
    } else if Colour::parse(name).is_ok() {
        repair = Some((format!("\"{name}\""), span.clone()));
        format!("a colour goes between quotes: \"{name}\"")
    } else {
        format!(
            "bind it first with `let {shown} = …`, or, if it is text, put it in double \
             quotes"
        )
    };
    let message = format!("`{shown}` is not a known name");
    let error = Diagnostic::new(Code::UnknownName, message, hint).at(span, "here");
    match repair {
        Some((code, place)) => error.repaired(&place, code),
        None => error,
    }
}

/// The built-in words that may follow this text, if it ends in a field such as `level:`, or
/// compares what the function of that name gives.
fn words_that_fit(before: &str) -> Option<String> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let last_name = |text: &str| text.rsplit(|c| !is_in_name(c)).next().map(String::from);
    let (field, owner) = match before.strip_suffix("==").or(before.strip_suffix("!=")) {
        Some(left) => (
            last_name(before_open_bracket(left.trim_end().strip_suffix(')')?)?)?,
            None,
        ),
        None => (
            last_name(before.strip_suffix(':')?)?,
            before_open_bracket(before).and_then(last_name),
        ),
    };
    let owners = builtins::all().map(|builtin| builtin.name);
    let mut owners =
        owners.filter(|name| owner.as_ref().is_none_or(|owner| name == owner));
    owners.find_map(|owner| {
        let words = builtins::words_taken(owner, |it| it.name == field).into_iter();
        // What takes a number or a colour also takes these two, which are hardly meant.
        let words = words.filter(|word| !matches!(word.meaning, Meaning::Shade(_)));
        let words: Vec<String> = words.map(|word| format!("`{}`", word.name)).collect();
        (2..=MOST_LISTED).contains(&words.len()).then(|| listed(words, "or"))
    })
}

/// The text before the last round bracket that is still open.
fn before_open_bracket(text: &str) -> Option<&str> {
    let mut depth = 0;
    let opening = text.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth < 0
    });
    Some(&text[..opening?])
}

pub(super) fn this(span: &Span) -> Diagnostic {
    let message = "`this` has a meaning only after `require`, inside `where(…)`, or in a collection's `by:`";
    let hint = "make the grid a parameter of a function, and give that `this` there";
    Diagnostic::new(Code::UnknownName, message, hint).at(span, "here")
}

/// The file extension that directly follows this name in the source, if there is one.
fn extension_after(name: &Span) -> Option<&str> {
    let rest = name.source.text[name.range.end..].strip_prefix('.')?;
    let word = rest.split(|c: char| !c.is_alphanumeric()).next()?;
    fields::is_extension(word).then_some(word)
}

/// Whether the source seems to bind the name later on. `after` is the text that follows a
/// name in its binding: a space for a value, and `(` for a function.
fn is_bound_further_down(name: &Span, after: &str) -> bool {
    let below = &name.source.text[name.range.end..];
    [
        "let", "param", "tiling", "sudoku", "squares", "cubes", "grids",
    ]
    .iter()
    .any(|keyword| below.contains(&format!("{keyword} {}{after}", name.text())))
}

/// `recurses` is set for a call from the body of the function that it names.
pub(super) fn function(span: &Span, namespace: &Namespace, recurses: bool) -> Diagnostic {
    let name = span.text();
    let shown = clipped(name);
    if recurses {
        let message = format!("`{shown}` cannot call itself");
        let hint = "to repeat a step, go through a range: `[… for n in …]`";
        return Diagnostic::new(Code::UnknownName, message, hint).at(span, "here");
    }

    let is_value =
        namespace.values.get(name).is_some() || constants::find(name).is_some();
    let follows_point = span.source.text[..span.range.start].ends_with('.');
    let own_names = namespace.functions.newest_names().take(MOST_COMPARED);
    let error = |hint: String| {
        let message = format!("there is no function `{shown}`");
        Diagnostic::new(Code::UnknownName, message, hint).at(span, "here")
    };
    let hint = if is_bound_further_down(span, "(") {
        "it is defined further down; move that definition above this line".into()
    } else if follows_point
        && fields::BUILTIN_FIELDS.iter().any(|field| field.name == name)
    {
        format!("`{shown}` is a field, so leave out the brackets")
    } else if is_set_of_lines(name) {
        format!("for the values on these lines, write `lines(GRID, {name})`")
    } else if is_value {
        format!("`{shown}` is a value, so leave out the brackets")
    } else if let Some(hint) = foreign_function(name) {
        hint.into()
    } else if let Some(meant) =
        closest(name, own_names).or_else(|| builtins::suggestion(name))
    {
        return error(format!("did you mean `{meant}`?")).repaired(span, meant);
    } else {
        "`gridlang doc` lists the functions".into()
    };
    error(hint)
}

fn is_set_of_lines(name: &str) -> bool {
    constants::find(name).is_some_and(|word| matches!(word.meaning, Meaning::Lines(_)))
}

/// How to write what other languages have a function for, and this one does not.
fn foreign_function(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "if" | "iif" | "ifelse" => "write `if TEST then A else B`",
        "map" | "foreach" => "build a list: `[… for item in LIST]`",
        "filter" => {
            "for a list, write `[item for item in LIST if TEST]`; a collection has \
             `.where(…)`"
        }
        "range" | "seq" => "a range is written `1..5`, and includes both its ends",
        "mean" | "average" | "avg" => "write `1.0 * sum(LIST) / count(LIST)`",
        "last" => "write `nth(LIST, count(LIST))`",
        "ceil" | "ceiling" => "to round up, write `-floor(-(…))`",
        "mod" => "write `A % B`",
        "pow" | "power" => "write `A ^ B`",
        "append" | "push" | "concat" => "`+` joins two lists, or two texts",
        _ => return None,
    })
}

/// A `--set` that names none of the script's `params`.
pub(super) fn setting(name: &str, params: &[String], is_let: bool) -> Diagnostic {
    let shown = clipped(name);
    let hint = if is_let {
        format!("change its `let` in the script to `param {shown} = …`")
    } else if let Some(meant) = closest(name, params.iter().map(String::as_str)) {
        format!("did you mean `{meant}`?")
    } else if params.is_empty() {
        format!("declare it in the script: `param {shown} = …`")
    } else {
        format!(
            "the script has {}",
            listed(params.iter().take(MOST_LISTED), "and")
        )
    };
    let message = format!("--set names `{shown}`, but there is no such param");
    Diagnostic::new(Code::UnknownName, message, hint)
}
