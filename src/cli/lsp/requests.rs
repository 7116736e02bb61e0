//! What the server offers, and its answers about one place or one document.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse,
    DocumentFormattingParams, Documentation, GotoDefinitionParams,
    GotoDefinitionResponse, Hover, HoverContents, HoverParams, Location, MarkupContent,
    MarkupKind, TextDocumentSyncKind, TextEdit,
};
use serde_json::{Value, json};

use super::workspace::Workspace;
use super::{LspResult, places, tokens};
use crate::analysis::{Class, Completions, Help, Suggestion, complete};
use crate::syntax;

/// Reads only the folders from `params`, so that no other field can fail to parse.
pub fn initialize(workspace: &mut Workspace, params: &Value) -> Value {
    let folders = params["workspaceFolders"].as_array().into_iter().flatten();
    let uris = folders.map(|folder| &folder["uri"]).chain([&params["rootUri"]]);
    let roots = uris.filter_map(|uri| uri.as_str()?.parse().ok());
    workspace.roots = roots.map(|uri| places::path_of(&uri)).collect();
    workspace.roots.dedup();

    json!({
        "serverInfo": { "name": "gridlang", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "textDocumentSync": {
                "openClose": true,
                "change": TextDocumentSyncKind::FULL,
                "save": true,
            },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "completionProvider": { "triggerCharacters": ["."] },
            "hoverProvider": true,
            "definitionProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentFormattingProvider": true,
            "semanticTokensProvider": { "legend": tokens::legend(), "full": true },
        },
    })
}

pub fn completion(
    workspace: &mut Workspace,
    params: CompletionParams,
) -> LspResult<Option<CompletionResponse>> {
    let cursor = params.text_document_position;
    let source = workspace.document(&cursor.text_document.uri)?.source;
    let offset = places::offset(&source, cursor.position);
    let Completions { typed, suggestions } = complete(&source, offset, workspace);

    let typed = places::range(&source, &typed);
    let item = |(rank, suggestion): (usize, Suggestion)| CompletionItem {
        kind: Some(kind_of(suggestion.class)),
        documentation: suggestion
            .help
            .as_ref()
            .map(markdown)
            .map(Documentation::MarkupContent),
        sort_text: Some(format!("{rank:06}")),
        text_edit: Some(TextEdit::new(typed, suggestion.insertion()).into()),
        label: suggestion.label,
        ..Default::default()
    };
    let items: Vec<_> = suggestions.into_iter().enumerate().map(item).collect();
    Ok(Some(items.into()))
}

fn kind_of(class: Class) -> CompletionItemKind {
    match class {
        Class::Keyword => CompletionItemKind::KEYWORD,
        Class::Value => CompletionItemKind::VARIABLE,
        Class::Function | Class::Builtin => CompletionItemKind::FUNCTION,
        Class::Word => CompletionItemKind::ENUM_MEMBER,
        Class::Parameter => CompletionItemKind::PROPERTY,
        Class::Field => CompletionItemKind::FIELD,
        Class::Comment | Class::Text | Class::Number => CompletionItemKind::TEXT,
    }
}

fn markdown(help: &Help) -> MarkupContent {
    // The fence is longer than any row of backquotes in a user's comment.
    let longest_row = help.code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_row.max(2) + 1);
    let paragraphs = help.paragraphs.join("\n\n");
    MarkupContent {
        kind: MarkupKind::Markdown,
        value: format!("{fence}gridlang\n{}\n{fence}\n{paragraphs}", help.code),
    }
}

pub fn hover(workspace: &mut Workspace, params: HoverParams) -> LspResult<Option<Hover>> {
    let (analysis, offset) =
        workspace.analysis_at(&params.text_document_position_params)?;
    Ok(analysis.help_at(offset).map(|(range, help)| Hover {
        contents: HoverContents::Markup(markdown(&help)),
        range: Some(places::range(&analysis.source, &range)),
    }))
}

pub fn definition(
    workspace: &mut Workspace,
    params: GotoDefinitionParams,
) -> LspResult<Option<GotoDefinitionResponse>> {
    let (analysis, offset) =
        workspace.analysis_at(&params.text_document_position_params)?;
    let of_name =
        || workspace.location(analysis.mention_at(offset)?.referent.definition()?);
    let of_file = || {
        let uri = workspace.uri_of(analysis.import_at(offset)?)?;
        Some(Location::new(uri, Default::default()))
    };
    Ok(of_name().or_else(of_file).map(Into::into))
}

/// Formats a whole script. A syntax error gives no edit, as it is already underlined.
pub fn formatting(
    workspace: &mut Workspace,
    params: DocumentFormattingParams,
) -> LspResult<Option<Vec<TextEdit>>> {
    let document = workspace.document(&params.text_document.uri)?;
    let source = &document.source;
    let tidy = syntax::format(source).ok().filter(|tidy| *tidy != source.text);
    let edit = tidy.map(|tidy| {
        let whole = places::range(source, &(0..source.text.len()));
        TextEdit::new(whole, tidy.replace('\n', document.line_end))
    });
    Ok(Some(edit.into_iter().collect()))
}
