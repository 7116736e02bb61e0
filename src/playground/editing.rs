//! What the editor asks about a script. All of it comes from `analysis`.

use std::path::PathBuf;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::files::PageFiles;
use super::offsets::Offsets;
use crate::analysis::{self, Analysis, Class, Help, Suggestion};
use crate::base::diagnostic::{Diagnostic, Repair, Source, Span};
use crate::eval::WrittenParam;
use crate::syntax;

fn analysis_of(script_name: &str, script: &str) -> Analysis {
    let source = Source::new(script_name, script, PathBuf::new());
    Analysis::of(source, &mut PageFiles { script_name, script })
}

#[wasm_bindgen]
pub fn analyse(script_name: &str, script: &str) -> String {
    let analysis = analysis_of(script_name, script);
    let offsets = Offsets::of(script);

    let highlight = |(range, class)| json!([offsets.units(&range), name_of(class)]);
    let problem = |(_, diagnostic)| problem(&analysis, diagnostic, &offsets);
    let param = |WrittenParam { name, value, bounds }: &WrittenParam| {
        json!({
            "name": name.text(),
            "range": offsets.units(&value.range),
            "bounds": bounds.as_ref().map(|ends| ends.each_ref().map(Span::text)),
        })
    };
    let answer = json!({
        "highlights": Value::from_iter(analysis.highlights().into_iter().map(highlight)),
        "problems": Value::from_iter(analysis.problems().map(problem)),
        "params": Value::from_iter(analysis.params().map(param)),
    });
    answer.to_string()
}

pub(super) fn problem(
    analysis: &Analysis,
    diagnostic: &Diagnostic,
    offsets: &Offsets,
) -> Value {
    let repair = |repair: &Repair| {
        json!({
            "title": repair.title(),
            "range": offsets.units(&repair.span.range),
            "code": repair.code,
        })
    };
    json!({
        "range": offsets.units(&analysis.place_of(diagnostic)),
        "severity": diagnostic.code.severity().word(),
        "message": analysis.in_words(diagnostic),
        "repairs": Value::from_iter(analysis.repairs(diagnostic).map(repair)),
    })
}

#[wasm_bindgen]
pub fn complete(script_name: &str, script: &str, cursor: usize) -> String {
    let source = Source::new(script_name, script, PathBuf::new());
    let offsets = Offsets::of(script);
    let files = &mut PageFiles { script_name, script };
    let completions = analysis::complete(&source, offsets.byte(cursor), files);

    let suggestion = |suggestion: &Suggestion| {
        json!({
            "label": suggestion.label,
            "insertion": suggestion.insertion(),
            "class": name_of(suggestion.class),
            "help": suggestion.help.as_ref().map(help_as_json),
        })
    };
    let answer = json!({
        "typed": offsets.units(&completions.typed),
        "suggestions": Value::from_iter(completions.suggestions.iter().map(suggestion)),
    });
    answer.to_string()
}

#[wasm_bindgen]
pub fn help(script_name: &str, script: &str, cursor: usize) -> String {
    let offsets = Offsets::of(script);
    let found = analysis_of(script_name, script).help_at(offsets.byte(cursor));
    let answer = found.map(|(range, help)| {
        json!({ "range": offsets.units(&range), "help": help_as_json(&help) })
    });
    json!(answer).to_string()
}

/// The formatted script, or `null` if it has a syntax error.
#[wasm_bindgen]
pub fn tidy(script_name: &str, script: &str) -> String {
    let source = Source::new(script_name, script, PathBuf::new());
    json!(syntax::format(&source).ok()).to_string()
}

fn help_as_json(help: &Help) -> Value {
    json!({ "code": help.code, "paragraphs": help.paragraphs })
}

fn name_of(class: Class) -> String {
    format!("{class:?}").to_lowercase()
}
