//! Turns syntax trees into a `Program`. It checks every name, function and argument
//! before anything runs, and loads the files that a script uses.

mod calls;
mod expression;
mod functions;
mod imports;
mod inspection;
mod scope;
mod statement;
mod undefined;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::host::Inputs;
use super::program::{Binding, BindingId, FunctionId, Program, Statement};
use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::base::fault::Code;
use crate::base::sorting::Order;
use crate::base::words::clipped;
use crate::syntax::{ast, parse_script};
use functions::Definitions;
use imports::Imports;
#[cfg(any(test, target_family = "wasm"))]
pub use inspection::WrittenParam;
pub use inspection::{Inspection, Mention, Referent, inspect};
use scope::Scopes;

/// Looking for suggestions is slow, and nobody reads further than this.
const MOST_ERRORS: usize = 100;

/// The names that are in scope in one file. Values and functions do not hide each other.
#[derive(Default)]
struct Namespace {
    values: Scopes<BindingId>,
    functions: Scopes<FunctionId>,
}

struct Resolver<'a> {
    inputs: &'a mut dyn Inputs,
    /// Each `--set`, as a name and its expression. Of two for one name, the later counts.
    settings: &'a [(String, ast::Expr)],
    program: Program,
    namespace: Namespace,
    /// The bindings of the blocks that are being resolved, outermost first.
    locals: Vec<BindingId>,
    imports: Imports,
    definitions: Definitions,
    params: Vec<String>,
    /// One entry for each call whose constraints are being resolved, outermost first: the
    /// binding of its `this`, which is made on first use.
    this_bindings: Vec<Option<BindingId>>,
    /// Names that a broken statement may have been meant to bind.
    broken_names: FxHashSet<String>,
    /// Set when a file fails to load or to parse, as it may bind any undefined name.
    has_lost_names: bool,
    errors: Vec<Diagnostic>,
    /// Set only when the script is resolved for an editor.
    inspection: Option<Inspection>,
}

/// The `expression` sees the names of the `script`.
pub fn resolve(
    script: Option<&Arc<Source>>,
    expression: Option<&ast::Expr>,
    settings: &[(String, ast::Expr)],
    inputs: &mut dyn Inputs,
) -> Result<Program, Vec<Diagnostic>> {
    let mut resolver = Resolver::new(inputs, settings);
    if let Some(script) = script {
        resolver.script(script);
    }
    resolver.program.expression = expression.map(|tree| resolver.expression(tree));
    resolver.check_settings();
    resolver.finish()
}

impl<'a> Resolver<'a> {
    fn new(inputs: &'a mut dyn Inputs, settings: &'a [(String, ast::Expr)]) -> Self {
        Self {
            inputs,
            settings,
            program: Program::default(),
            namespace: Namespace::default(),
            locals: Vec::new(),
            imports: Imports::default(),
            definitions: Definitions::default(),
            params: Vec::new(),
            this_bindings: Vec::new(),
            broken_names: FxHashSet::default(),
            has_lost_names: false,
            errors: Vec::new(),
            inspection: None,
        }
    }

    fn script(&mut self, script: &Arc<Source>) {
        let identity = self.inputs.identity(Path::new(&script.name));
        self.imports.open.push(identity);
        self.program.statements = self.file(script);
    }

    fn file(&mut self, source: &Arc<Source>) -> Vec<Statement> {
        match parse_script(source) {
            Ok(script) => {
                self.errors.extend(script.errors);
                self.statements(&script.statements)
            }
            Err(error) => {
                self.errors.push(error);
                self.has_lost_names = true;
                Vec::new()
            }
        }
    }

    fn finish(mut self) -> Result<Program, Vec<Diagnostic>> {
        self.program.exports =
            self.namespace.values.entries().map(|(_, id)| id).collect();
        if self.errors.is_empty() {
            Ok(self.program)
        } else {
            Err(in_reading_order(self.errors))
        }
    }

    /// Resolves something in a scope of its own, and gives the bindings that end with it.
    fn in_scope<T>(
        &mut self,
        resolve: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<BindingId>) {
        let outer_locals = self.locals.len();
        self.namespace.values.enter();
        self.namespace.functions.enter();
        let resolved = resolve(self);
        self.namespace.values.leave();
        self.namespace.functions.leave();
        (resolved, self.locals.split_off(outer_locals))
    }

    fn bind(&mut self, name: &Span) -> BindingId {
        let id = BindingId(self.program.bindings.len());
        self.program.bindings.push(Binding { name: name.clone() });
        self.locals.push(id);
        self.mention(name, Referent::Value(name.clone()));
        self.bring_in_value(id, name);
        id
    }

    /// The `this` of the nearest `require` or `where`, if there is one.
    fn this(&mut self, place: &Span) -> Option<BindingId> {
        let new = || {
            self.program.bindings.push(Binding { name: place.clone() });
            BindingId(self.program.bindings.len() - 1)
        };
        Some(*self.this_bindings.last_mut()?.get_or_insert_with(new))
    }

    /// Puts a binding in scope. `place` is its name, or the `use` that brings it.
    fn bring_in_value(&mut self, id: BindingId, place: &Span) {
        let name = self.program.bindings[id.0].name.text();
        // A file that is used along two routes brings the same binding twice.
        if let Err(first) = self.namespace.values.bind(name, id)
            && first != id
        {
            self.errors
                .push(bound_twice(&self.program.bindings[first.0].name, place));
        }
    }

    fn bring_in_function(&mut self, id: FunctionId, place: &Span) {
        let name = self.program.functions[id.0].name.text();
        if let Err(first) = self.namespace.functions.bind(name, id)
            && first != id
        {
            self.errors
                .push(bound_twice(&self.program.functions[first.0].name, place));
        }
    }

    /// Whether to keep quiet about an undefined name: an earlier error explains it, or
    /// there are too many errors already.
    fn suppresses_error_for(&self, name: &str) -> bool {
        self.has_lost_names
            || self.broken_names.contains(name)
            || self.errors.len() >= MOST_ERRORS
    }

    fn check_settings(&mut self) {
        for (name, _) in self.settings {
            if !self.params.contains(name) && !self.suppresses_error_for(name) {
                let is_let = self.namespace.values.get(name).is_some();
                self.errors.push(undefined::setting(name, &self.params, is_let));
            }
        }
    }
}

fn bound_twice(first: &Span, again: &Span) -> Diagnostic {
    let message = format!("`{}` is bound twice", clipped(first.text()));
    let hint = "a name keeps its value; give the second one another name";
    Diagnostic::new(Code::BoundTwice, message, hint)
        .at(again, "again here")
        .at(first, "first here")
}

/// Sorts errors by file, and then from the top down. Errors without a place come last.
fn in_reading_order(mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    errors.truncate(MOST_ERRORS);
    let places = errors.iter().filter_map(|error| error.labels.first());
    let files: Vec<Arc<Source>> = places.map(|label| label.span.source.clone()).collect();
    errors.order_by_key(|error| match error.labels.first() {
        Some(label) => {
            let file =
                files.iter().position(|file| Arc::ptr_eq(file, &label.span.source));
            (file.unwrap_or(0), label.span.range.start)
        }
        None => (usize::MAX, 0),
    });
    errors
}
