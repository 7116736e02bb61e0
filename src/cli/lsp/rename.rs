//! Renames a binding in every script that sees it, unless that would change a meaning.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lsp_types::{
    PrepareRenameResponse, RenameParams, TextDocumentPositionParams, TextEdit,
    WorkspaceEdit,
};
use rustc_hash::FxHashMap;

use super::workspace::Workspace;
use super::{LspResult, places};
use crate::analysis::Analysis;
use crate::base::diagnostic::Span;
use crate::base::words::clipped;
use crate::eval::Mention;
use crate::host::files::identity;
use crate::syntax::lexemes::is_name;

/// For each file's identity, the names to replace there, by their offsets.
type Uses = BTreeMap<PathBuf, BTreeMap<usize, Span>>;

pub fn prepare(
    workspace: &mut Workspace,
    cursor: TextDocumentPositionParams,
) -> LspResult<Option<PrepareRenameResponse>> {
    let (analysis, offset) = workspace.analysis_at(&cursor)?;
    let (name, _) = own_name_at(&analysis, offset)?;
    let range = places::range(&analysis.source, &name.range);
    Ok(Some(PrepareRenameResponse::Range(range)))
}

pub fn rename(
    workspace: &mut Workspace,
    params: RenameParams,
) -> LspResult<Option<WorkspaceEdit>> {
    let (analysis, offset) = workspace.analysis_at(&params.text_document_position)?;
    let (_, definition) = own_name_at(&analysis, offset)?;
    let new_name = params.new_name;
    if !is_name(&new_name) {
        return Err(format!(
            "`{}` cannot be a name. Use letters, digits and `_`, and start with a letter.",
            clipped(&new_name)
        ));
    }

    let paths = workspace.scripts(&definition.source.folder);
    let mut scripts: Vec<Analysis> = paths
        .iter()
        .filter_map(|path| workspace.analysis_of_file(path))
        .collect();
    scripts.retain(|script| mentions_of(definition, script).next().is_some());

    let mut uses = Uses::new();
    for script in &scripts {
        require_no_syntax_error(script)?;
        for Mention { span, .. } in mentions_of(definition, script) {
            uses.entry(file_of(span))
                .or_default()
                .insert(span.range.start, span.clone());
        }
    }
    require_same_meanings(
        &scripts,
        after_renaming(workspace, &uses, &new_name),
        &new_name,
    )?;

    let edits = uses.iter().filter_map(|(file, names)| {
        let edit = |name: &Span| {
            TextEdit::new(places::range(&name.source, &name.range), new_name.clone())
        };
        Some((workspace.uri_of(file)?, names.values().map(edit).collect()))
    });
    Ok(Some(WorkspaceEdit::new(edits.collect())))
}

/// The spans of the name at `offset` and of its definition in a script.
fn own_name_at(analysis: &Analysis, offset: usize) -> LspResult<(&Span, &Span)> {
    let mention = analysis.mention_at(offset);
    let found = mention.and_then(|it| Some((&it.span, it.referent.definition()?)));
    found.ok_or_else(|| "Only a name that a script binds can be renamed.".into())
}

fn file_of(span: &Span) -> PathBuf {
    identity(span.source.name.as_ref())
}

/// A script's mentions of a definition. Files are compared by identity, because the
/// script may have read the definition's file under another path.
fn mentions_of<'a>(
    definition: &Span,
    script: &'a Analysis,
) -> impl Iterator<Item = &'a Mention> {
    let is_definition = |other: &Span| {
        other.range == definition.range && file_of(other) == file_of(definition)
    };
    script
        .mentions()
        .iter()
        .filter(move |it| it.referent.definition().is_some_and(is_definition))
}

/// Refuses a script with a syntax error: names in a broken statement would be missed.
fn require_no_syntax_error(script: &Analysis) -> LspResult<()> {
    match script.broken_statements().first() {
        Some(statement) => Err(format!(
            "First mend line {} of {}, which may use this name.",
            statement.line(),
            statement.source.name
        )),
        None => Ok(()),
    }
}

fn after_renaming(workspace: &Workspace, uses: &Uses, new_name: &str) -> Workspace {
    let mut trial = workspace.clone();
    for (file, names) in uses {
        let (Some(uri), Some(first)) = (workspace.uri_of(file), names.values().next())
        else {
            continue;
        };
        let mut text = first.source.text.clone();
        for name in names.values().rev() {
            text.replace_range(name.range.clone(), new_name);
        }
        trial.put(&uri, &text);
    }
    trial
}

fn require_same_meanings(
    scripts: &[Analysis],
    mut trial: Workspace,
    new_name: &str,
) -> LspResult<()> {
    for before in scripts {
        let name = &before.source.name;
        let is_kept = trial.analysis_of_file(name.as_ref()).is_some_and(|after| {
            bindings(&after) == bindings(before)
                && after.problems().count() <= before.problems().count()
        });
        if !is_kept {
            return Err(format!(
                "`{}` has a meaning already in {name}. Choose another name.",
                clipped(new_name)
            ));
        }
    }
    Ok(())
}

/// For each mention, which of the script's own bindings it means, numbered as they come.
fn bindings(script: &Analysis) -> Vec<Option<usize>> {
    let mut numbers = FxHashMap::default();
    let definitions = script.mentions().iter().map(|it| it.referent.definition());
    let number = |definition: Option<&Span>| {
        let name = definition?;
        let next = numbers.len();
        Some(
            *numbers
                .entry((name.source.name.clone(), name.range.start))
                .or_insert(next),
        )
    };
    definitions.map(number).collect()
}
