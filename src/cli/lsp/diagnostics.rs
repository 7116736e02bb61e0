//! Errors and warnings, and their repairs as quick fixes.

use std::ops::Range;

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse,
    DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, TextEdit, Uri,
    WorkspaceEdit,
};

use super::workspace::Workspace;
use super::{LspResult, places};
use crate::analysis::Analysis;
use crate::base::diagnostic::{Diagnostic, Label};
use crate::base::fault::Severity;

pub fn of(workspace: &mut Workspace, uri: &Uri) -> LspResult<Vec<lsp_types::Diagnostic>> {
    let analysis = workspace.analysis(uri)?;
    let translate = |(range, problem)| translated(workspace, &analysis, &range, problem);
    Ok(analysis.problems().map(translate).collect())
}

fn translated(
    workspace: &Workspace,
    analysis: &Analysis,
    range: &Range<usize>,
    problem: &Diagnostic,
) -> lsp_types::Diagnostic {
    let is_elsewhere =
        |label: &&Label| !analysis.is_own(&label.span) || label.span.range != *range;
    let related = problem.labels.iter().filter(is_elsewhere).filter_map(|label| {
        let location = workspace.location(&label.span)?;
        Some(DiagnosticRelatedInformation { location, message: label.remark.clone() })
    });
    lsp_types::Diagnostic {
        range: places::range(&analysis.source, range),
        severity: Some(match problem.code.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(problem.code.name().into())),
        source: Some("gridlang".into()),
        message: analysis.in_words(problem),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}

/// The quick fixes for the problems on the lines that the editor asks about.
pub fn quick_fixes(
    workspace: &mut Workspace,
    params: CodeActionParams,
) -> LspResult<Option<CodeActionResponse>> {
    let uri = params.text_document.uri;
    let analysis = workspace.analysis(&uri)?;
    let mut actions = Vec::new();
    for (range, problem) in analysis.problems() {
        let diagnostic = translated(workspace, &analysis, &range, problem);
        if diagnostic.range.end.line < params.range.start.line
            || diagnostic.range.start.line > params.range.end.line
        {
            continue;
        }
        for repair in analysis.repairs(problem) {
            let range = places::range(&analysis.source, &repair.span.range);
            let edits = vec![TextEdit::new(range, repair.code.clone())];
            let action = CodeAction {
                title: repair.title(),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic.clone()]),
                edit: Some(WorkspaceEdit::new([(uri.clone(), edits)].into())),
                is_preferred: Some(problem.repairs.len() == 1),
                ..Default::default()
            };
            actions.push(action.into());
        }
    }
    Ok(Some(actions))
}
