//! Loads and resolves the files that `use` brings in, each of them once.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Namespace, Resolver};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::{Fault, fault};
use crate::base::limits::NESTING;
use crate::eval::loading::load_script;
use crate::eval::program::FileId;

/// The files that scripts use, each under its `Inputs::identity`.
#[derive(Default)]
pub(super) struct Imports {
    /// The files that are being resolved, outermost first.
    pub open: Vec<PathBuf>,
    resolved: FxHashMap<PathBuf, Rc<UsedFile>>,
}

struct UsedFile {
    id: FileId,
    namespace: Namespace,
}

impl Resolver<'_> {
    /// Brings a file's names into scope. `place` is its path in the `use`.
    pub(super) fn import(&mut self, path: &str, place: &Span) -> Option<FileId> {
        let path = place.source.folder.join(path);
        if let Some(inspection) = &mut self.inspection {
            inspection.imports.push((place.clone(), path.clone()));
        }
        let file = match self.used_file(&path) {
            Ok(file) => file,
            Err(error) => {
                self.errors.push(error.at(place, "here"));
                self.has_lost_names = true;
                return None;
            }
        };
        for (_, id) in file.namespace.values.entries() {
            self.bring_in_value(id, place);
        }
        for (_, id) in file.namespace.functions.entries() {
            self.bring_in_function(id, place);
        }
        Some(file.id)
    }

    fn used_file(&mut self, path: &Path) -> Result<Rc<UsedFile>, Diagnostic> {
        let identity = self.inputs.identity(path);
        if let Some(start) = self.imports.open.iter().position(|open| *open == identity) {
            return Err(cycle(&self.imports.open[start..]).into());
        }
        if let Some(file) = self.imports.resolved.get(&identity) {
            return Ok(file.clone());
        }
        NESTING.admit(self.imports.open.len())?;
        let source = load_script(self.inputs, path)?;

        // A used file sees none of the names of the file that uses it. Its own bindings
        // outlive the block that holds the `use`.
        let outer_namespace = std::mem::take(&mut self.namespace);
        let outer_locals = std::mem::take(&mut self.locals);
        self.imports.open.push(identity.clone());
        let statements = self.file(&source);
        self.imports.open.pop();
        self.locals = outer_locals;
        let namespace = std::mem::replace(&mut self.namespace, outer_namespace);

        let file = Rc::new(UsedFile {
            id: FileId(self.program.used_files.len()),
            namespace,
        });
        self.program.used_files.push(statements);
        self.imports.resolved.insert(identity, file.clone());
        Ok(file)
    }
}

/// The error for files of which each uses the next, and the last uses the first.
fn cycle(files: &[PathBuf]) -> Fault {
    let round = files.iter().chain(files.first());
    let names: Vec<_> = round
        .map(|file| file.file_name().unwrap_or_default().to_string_lossy())
        .collect();
    fault!(Cycle, "these files use each other in a cycle: {}", names.join(" → ");
        hint: "move the names that they share to a third file")
}
