//! Highlights, as the protocol's semantic tokens.

use lsp_types::{
    SemanticToken, SemanticTokens, SemanticTokensParams, SemanticTokensResult,
};
use serde_json::{Value, json};

use super::LspResult;
use super::places::utf16_length;
use super::workspace::Workspace;
use crate::analysis::Class;

/// The protocol's token types, each with its classes. A token's type is an index here.
const TYPES: [(&str, &[Class]); 9] = [
    ("keyword", &[Class::Keyword]),
    ("comment", &[Class::Comment]),
    ("string", &[Class::Text]),
    ("number", &[Class::Number]),
    ("variable", &[Class::Value]),
    ("function", &[Class::Function, Class::Builtin]),
    ("enumMember", &[Class::Word]),
    ("parameter", &[Class::Parameter]),
    ("property", &[Class::Field]),
];

pub fn legend() -> Value {
    json!({
        "tokenTypes": TYPES.map(|(name, _)| name),
        "tokenModifiers": ["defaultLibrary"],
    })
}

pub fn all(
    workspace: &mut Workspace,
    params: SemanticTokensParams,
) -> LspResult<Option<SemanticTokensResult>> {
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

fn type_of(class: Class) -> u32 {
    let index = TYPES.iter().position(|(_, classes)| classes.contains(&class));
    index.unwrap_or_default() as u32
}
