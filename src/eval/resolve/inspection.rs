//! What the resolver can tell an editor: what each name means, and which are in scope.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Resolver, in_reading_order};
use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::eval::builtins::Builtin;
use crate::eval::constants::Constant;
use crate::eval::host::Inputs;
use crate::eval::program::FunctionId;

/// What a name stands for. The script's own are known by the place that binds them.
#[derive(Clone)]
pub enum Referent {
    Value(Span),
    Function(Span),
    Builtin(&'static Builtin),
    Word(&'static Constant),
    /// A named argument of a built-in, or a field of the statement, that has this name.
    Parameter(&'static str),
    Field,
    This,
}

impl Referent {
    pub fn definition(&self) -> Option<&Span> {
        match self {
            Self::Value(name) | Self::Function(name) => Some(name),
            _ => None,
        }
    }
}

/// A name where it is used, or where it is bound.
pub struct Mention {
    pub span: Span,
    pub referent: Referent,
}

pub struct OwnFunction {
    pub name: Span,
    pub parameters: Vec<String>,
}

/// It covers the files that the script uses too.
#[derive(Default)]
pub struct Inspection {
    pub diagnostics: Vec<Diagnostic>,
    pub mentions: Vec<Mention>,
    pub broken_statements: Vec<Span>,
    /// The name and the expression of each `param`.
    pub params: Vec<(Span, Span)>,
    /// The path in each `use`, and the file that it brings.
    pub imports: Vec<(Span, PathBuf)>,
    /// What is in scope at the cursor, in the order of binding.
    pub values: Vec<Span>,
    pub functions: Vec<OwnFunction>,
    cursor: Option<Span>,
}

/// Resolves as much of a script as is whole, and runs none of it.
pub fn inspect(
    script: &Arc<Source>,
    cursor: Option<usize>,
    inputs: &mut dyn Inputs,
) -> Inspection {
    let mut resolver = Resolver::new(inputs, &[]);
    resolver.inspection = Some(Inspection {
        cursor: cursor.map(|offset| Span::new(script, offset..offset)),
        ..Inspection::default()
    });
    resolver.script(script);

    Inspection {
        diagnostics: in_reading_order(resolver.errors),
        ..resolver.inspection.unwrap_or_default()
    }
}

impl Resolver<'_> {
    pub(super) fn mention(&mut self, name: &Span, referent: Referent) {
        if let Some(inspection) = &mut self.inspection {
            inspection.mentions.push(Mention { span: name.clone(), referent });
        }
    }

    /// Notes what is in scope, if the cursor is in `place`. The innermost place is last.
    pub(super) fn note_scope(&mut self, place: &Span) {
        let Some(inspection) = &mut self.inspection else {
            return;
        };
        if !inspection.cursor.as_ref().is_some_and(|cursor| place.holds(cursor)) {
            return;
        }

        let values = self.namespace.values.entries();
        inspection.values = values
            .map(|(_, id)| self.program.bindings[id.0].name.clone())
            .collect();

        let describe = |(_, id): (&str, FunctionId)| {
            let function = &self.program.functions[id.0];
            let parameters = function.signature.parameters.iter();
            OwnFunction {
                name: function.name.clone(),
                parameters: parameters.map(|it| it.name.clone()).collect(),
            }
        };
        inspection.functions = self.namespace.functions.entries().map(describe).collect();
    }
}
