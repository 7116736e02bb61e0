//! What an editor needs to know of a script, for the language server and the playground
//! alike.
//!
//! It sees files only as `Inputs`, and never reaches the interpreter. So it can neither
//! search nor write.

mod completion;
mod help;
mod highlights;
#[cfg(test)]
mod tests;
pub mod topics;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Repair, Source, Span};
use crate::eval::{Inputs, Inspection, Mention, inspect};
pub use completion::{Completions, Suggestion, complete};
pub use help::Help;
pub use highlights::Class;

pub struct Analysis {
    pub source: Arc<Source>,
    inspection: Inspection,
}

impl Analysis {
    pub fn of(source: Arc<Source>, inputs: &mut dyn Inputs) -> Self {
        let inspection = inspect(&source, None, inputs);
        Self { source, inspection }
    }

    pub fn is_own(&self, span: &Span) -> bool {
        Arc::ptr_eq(&span.source, &self.source)
    }

    /// Each error and warning, with the stretch of this script to underline.
    pub fn problems(&self) -> impl Iterator<Item = (Range<usize>, &Diagnostic)> {
        let diagnostics = self.inspection.diagnostics.iter();
        diagnostics.map(|diagnostic| (self.place_of(diagnostic), diagnostic))
    }

    /// The range to underline. For a problem in another file, it is the `use` that led
    /// there.
    pub fn place_of(&self, diagnostic: &Diagnostic) -> Range<usize> {
        let mut places = diagnostic.labels.iter().map(|label| &label.span);
        if let Some(own) = places.find(|span| self.is_own(span)) {
            return own.range.clone();
        }

        // Imports are in the order of reading, so each follows the `use` that led to it.
        let file = diagnostic.labels.first().map(|label| &label.span.source.name);
        let mut own_use = 0..0;
        for (span, path) in &self.inspection.imports {
            if self.is_own(span) {
                own_use = span.range.clone();
            }
            if file == Some(&path.display().to_string()) {
                return own_use;
            }
        }
        0..0
    }

    /// The message and its hint, as an editor shows them beside the underlined range.
    pub fn in_words(&self, diagnostic: &Diagnostic) -> String {
        let place = diagnostic.labels.first().map(|label| &label.span);
        let elsewhere = match place.filter(|span| !self.is_own(span)) {
            Some(span) => format!("in {}, line {}: ", span.source.name, span.line()),
            None => String::new(),
        };
        format!(
            "{elsewhere}{}\nhelp: {}",
            diagnostic.message, diagnostic.hint
        )
    }

    /// The diagnostic's repairs that change this script, and not a file that it uses.
    pub fn repairs<'a>(
        &self,
        diagnostic: &'a Diagnostic,
    ) -> impl Iterator<Item = &'a Repair> {
        diagnostic.repairs.iter().filter(|repair| self.is_own(&repair.span))
    }

    /// Every resolved name, in this script and in the files that it uses.
    pub fn mentions(&self) -> &[Mention] {
        &self.inspection.mentions
    }

    /// The statements with syntax errors, here and in the files that the script uses. The
    /// names in them are not among the mentions.
    pub fn broken_statements(&self) -> &[Span] {
        &self.inspection.broken_statements
    }

    /// The name that the cursor is in, or directly after.
    pub fn mention_at(&self, offset: usize) -> Option<&Mention> {
        let cursor = Span::new(&self.source, offset..offset);
        self.mentions().iter().find(|mention| mention.span.holds(&cursor))
    }

    /// The file whose path the cursor is in, after a `use`.
    pub fn import_at(&self, offset: usize) -> Option<&Path> {
        let cursor = Span::new(&self.source, offset..offset);
        let mut imports = self.inspection.imports.iter();
        imports.find(|(span, _)| span.holds(&cursor)).map(|(_, path)| &**path)
    }

    /// Each `param` of the script itself.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn params(&self) -> impl Iterator<Item = &crate::eval::WrittenParam> {
        self.inspection.params.iter().filter(|param| self.is_own(&param.name))
    }
}
