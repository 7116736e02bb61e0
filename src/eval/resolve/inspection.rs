//! What the resolver can tell an editor: what each name means, and which are in scope.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Resolver, in_reading_order};
use crate::base::diagnostic::{Diagnostic, Source, Span};
use crate::eval::builtins::Builtin;
use crate::eval::constants::Constant;
use crate::eval::host::Inputs;
use crate::eval::program::FunctionId;

/// What a name stands for. A script's own names are identified by where they are bound.
#[derive(Clone)]
pub enum Referent {
    Value(Span),
    Function(Span),
    Builtin(&'static Builtin),
    Word(&'static Constant),
    /// A named argument or a field of the built-in or the statement that has this name.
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

#[cfg_attr(
    not(target_family = "wasm"),
    allow(dead_code, reason = "only the playground has sliders")
)]
pub struct WrittenParam {
    pub name: Span,
    pub value: Span,
    pub bounds: Option<[Span; 2]>,
}

/// What is known of a script, and of the files that it uses, without running it.
#[derive(Default)]
pub struct Inspection {
    pub diagnostics: Vec<Diagnostic>,
    pub mentions: Vec<Mention>,
    pub broken_statements: Vec<Span>,
    pub params: Vec<WrittenParam>,
    /// The path in each `use`, and the file that it brings.
    pub imports: Vec<(Span, PathBuf)>,
    /// What is in scope at the cursor, in the order of binding.
    pub values: Vec<Span>,
    pub functions: Vec<OwnFunction>,
    cursor: Option<Span>,
}

/// Resolves the statements of a script that parse, and runs none of them.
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

    /// Records what is in scope, if the cursor is in `place`. Inner places are visited
    /// later, and overwrite the record.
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
