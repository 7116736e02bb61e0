//! Highlights, as the protocol's semantic tokens.

use lsp_types::{
    SemanticToken, SemanticTokens, SemanticTokensParams, SemanticTokensResult,
};
use serde_json::{Value, json};

use super::Answer;
use super::places::utf16_length;
use super::workspace::Workspace;
use crate::analysis::Class;

const TYPES: [&str; 9] = [
    "keyword",
    "comment",
    "string",
    "number",
    "variable",
    "function",
    "enumMember",
    "parameter",
    "property",
];

pub fn legend() -> Value {
    json!({
        "tokenTypes": TYPES,
        "tokenModifiers": ["defaultLibrary"],
    })
}

pub fn all(
    workspace: &mut Workspace,
    params: SemanticTokensParams,
) -> Answer<Option<SemanticTokensResult>> {
    let analysis = workspace.analysis(&params.text_document.uri)?;
    let text = &analysis.source.text;

    // Each token is placed from the start of the one before, and lies on one line.
    let mut data = Vec::new();
    let mut previous_start = 0;
    for (range, class) in analysis.highlights() {
        let mut start = range.start;
        for line in text[range].split('\n') {
            if !line.is_empty() {
                data.push(token(&text[previous_start..start], line, class));
                previous_start = start;
            }
            start += line.len() + 1;
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }.into()))
}

fn token(since_previous: &str, text: &str, class: Class) -> SemanticToken {
    let on_own_line = since_previous.rsplit('\n').next().unwrap_or_default();
    SemanticToken {
        delta_line: since_previous.matches('\n').count() as u32,
        delta_start: utf16_length(on_own_line),
        length: utf16_length(text),
        token_type: type_of(class),
        token_modifiers_bitset: matches!(class, Class::Builtin | Class::Word).into(),
    }
}

/// An index into `TYPES`.
fn type_of(class: Class) -> u32 {
    match class {
        Class::Keyword => 0,
        Class::Comment => 1,
        Class::Text => 2,
        Class::Number => 3,
        Class::Value => 4,
        Class::Function | Class::Builtin => 5,
        Class::Word => 6,
        Class::Parameter => 7,
        Class::Field => 8,
    }
}
