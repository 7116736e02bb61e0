//! Suggests what could stand at the cursor. The editor narrows that to what is typed.

mod columns;
mod context;
mod probe;

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Class, Help};
use crate::base::diagnostic::Source;
use crate::eval::builtins::{parameters_of, words_taken};
use crate::eval::constants::{CONSTANTS, Constant};
use crate::eval::fields::BUILTIN_FIELDS;
use crate::eval::{Inputs, Inspection, Parameter, Passing, Referent, builtins, inspect};
use crate::syntax::lexemes::{LexemeKind, STATEMENT_KEYWORDS, lexemes};
use columns::columns;
use context::{CallSite, CursorContext, context_at, declared_kind};
use probe::{PROBE, with_probe};

pub struct Completions {
    /// What has been typed of the word.
    pub typed: Range<usize>,
    /// The likeliest first.
    pub suggestions: Vec<Suggestion>,
}

pub struct Suggestion {
    /// The word to show. A parameter's label ends in a colon.
    pub label: String,
    pub class: Class,
    pub help: Option<Help>,
}

impl Suggestion {
    fn new(label: &str, class: Class, help: impl Into<Option<Help>>) -> Self {
        Self { label: label.into(), class, help: help.into() }
    }

    pub fn insertion(&self) -> String {
        let space = if self.label.ends_with(':') { " " } else { "" };
        [&self.label, space].concat()
    }
}

pub fn complete(source: &Source, cursor: usize, inputs: &mut dyn Inputs) -> Completions {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let (before, after) = source.text.split_at(cursor);
    let start = before.trim_end_matches(is_letter).len();
    let end = source.text.len() - after.trim_start_matches(is_letter).len();

    let is_number = source.text[start..].starts_with(char::is_numeric);
    let mut suggestions = if is_number {
        Vec::new()
    } else {
        suggest(source, start..end, inputs)
    };
    let mut seen = FxHashSet::default();
    suggestions.retain(|it| it.label != PROBE && seen.insert(it.label.clone()));
    Completions { typed: start..cursor, suggestions }
}

fn suggest(
    source: &Source,
    word: Range<usize>,
    inputs: &mut dyn Inputs,
) -> Vec<Suggestion> {
    let text = with_probe(&source.text, word.clone());
    let script = Source::new(&source.name, text, source.folder.clone());
    let mut code = lexemes(&script.text);
    code.retain(|lexeme| lexeme.kind != LexemeKind::Comment);
    // No lexeme starts at the word if the cursor is in a comment or a text.
    let Some(index) = code.iter().position(|it| it.range.start == word.start) else {
        return Vec::new();
    };

    let scope = inspect(&script, Some(word.start), inputs);
    match context_at(&script.text, &code, index) {
        CursorContext::Binding => Vec::new(),
        CursorContext::Statement => keywords(STATEMENT_KEYWORDS),
        CursorContext::Continuation(words) => keywords(words),
        CursorContext::BodyLine => joined([keywords(&["let"]), values(&scope)]),
        // A point after digits is a decimal point.
        CursorContext::Member
            if index > 1 && code[index - 2].kind == LexemeKind::Number =>
        {
            Vec::new()
        }
        CursorContext::Member => {
            let columns = columns(&code, &source.folder, inputs);
            let fitting = declared_kind(&code, index).map(methods_of).unwrap_or_default();
            joined([fitting, fields(&scope, columns), methods(&scope)])
        }
        CursorContext::Field(call) => builtin_parameters(&call, true),
        CursorContext::Argument(call) => {
            let words = words_for(call.function, |it| it.passing != Passing::ByName);
            joined([parameters(&call, &scope), words, values(&scope)])
        }
        CursorContext::Value(None) => values(&scope),
        CursorContext::Value(Some((function, name))) => {
            joined([words_for(function, |it| it.name == name), values(&scope)])
        }
    }
}

fn joined<const N: usize>(groups: [Vec<Suggestion>; N]) -> Vec<Suggestion> {
    groups.into_iter().flatten().collect()
}

fn keywords(words: &[&str]) -> Vec<Suggestion> {
    let suggest =
        |word: &&str| Suggestion::new(word, Class::Keyword, Help::of_keyword(word));
    words.iter().map(suggest).collect()
}

fn word(word: &Constant) -> Suggestion {
    Suggestion::new(word.name, Class::Word, Help::of_word(word))
}

fn builtin(builtin: &builtins::Builtin) -> Suggestion {
    Suggestion::new(builtin.name, Class::Builtin, Help::of_builtin(builtin))
}

fn own_functions(scope: &Inspection) -> impl Iterator<Item = Suggestion> {
    let names = scope.functions.iter().rev().map(|function| &function.name);
    names
        .map(|name| Suggestion::new(name.text(), Class::Function, Help::of_binding(name)))
}

/// All that a value can start with.
fn values(scope: &Inspection) -> Vec<Suggestion> {
    let names = scope.values.iter().rev();
    names
        .map(|name| Suggestion::new(name.text(), Class::Value, Help::of_binding(name)))
        .chain(own_functions(scope))
        .chain(builtins::all().map(builtin))
        .chain(CONSTANTS.iter().map(word))
        .chain(keywords(&["true", "false", "not", "if", "fold", "this"]))
        .collect()
}

fn words_for(function: &str, is_meant: impl Fn(&Parameter) -> bool) -> Vec<Suggestion> {
    words_taken(function, is_meant).into_iter().map(word).collect()
}

/// Every field name that the script could mean. Types are not known before a run, so the
/// list cannot be narrowed.
fn fields(scope: &Inspection, columns: Vec<String>) -> Vec<Suggestion> {
    let is_field = |referent: &Referent| matches!(referent, Referent::Field);
    let mentions = scope.mentions.iter().filter(|mention| is_field(&mention.referent));
    let names = mentions
        .map(|mention| mention.span.text())
        .chain(columns.iter().map(String::as_str))
        .chain(BUILTIN_FIELDS.iter().map(|field| field.name));
    names
        .map(|name| Suggestion::new(name, Class::Field, Help::of_field(name)))
        .collect()
}

/// The functions that can follow a point.
fn methods(scope: &Inspection) -> Vec<Suggestion> {
    let takes_unnamed = |it: &&builtins::Builtin| {
        parameters_of(it.name).any(|parameter| parameter.passing != Passing::ByName)
    };
    let builtins = builtins::all().filter(takes_unnamed).map(builtin);
    own_functions(scope).chain(builtins).collect()
}

/// The built-ins whose first parameter, by its description, takes this kind of value.
fn methods_of(kind: &str) -> Vec<Suggestion> {
    let takes_it =
        |it: &Parameter| it.passing != Passing::ByName && (it.wanted)().contains(kind);
    let fitting = builtins::all().filter(|builtin| {
        let forms = builtin.forms.iter();
        forms
            .filter_map(|form| form.signature.parameters.first())
            .any(takes_it)
    });
    fitting.map(builtin).collect()
}

fn parameters(call: &CallSite, scope: &Inspection) -> Vec<Suggestion> {
    let Some(own) = scope.functions.iter().rfind(|it| it.name.text() == call.function)
    else {
        return builtin_parameters(call, false);
    };
    let open = own
        .parameters
        .iter()
        .filter(|name| !call.given.contains(&name.as_str()));
    open.map(|name| Suggestion::new(&format!("{name}:"), Class::Parameter, None))
        .collect()
}

fn builtin_parameters(call: &CallSite, is_in_braces: bool) -> Vec<Suggestion> {
    let is_open = |name: &str| !call.given.contains(&name);
    let named = parameters_of(call.function).filter(|it| it.passing == Passing::ByName);
    let suggest = |name: &str| match name {
        "require" if is_in_braces => {
            Suggestion::new(name, Class::Keyword, Help::of_keyword(name))
        }
        _ => {
            let help = Help::of_parameter(call.function, name);
            Suggestion::new(&format!("{name}:"), Class::Parameter, help)
        }
    };
    named
        .filter(|it| is_open(&it.name))
        .map(|it| suggest(&it.name))
        .collect()
}
