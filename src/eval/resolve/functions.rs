//! Resolves the functions that a script defines, and bounds the depth of their calls.

use super::expression::unresolved;
use super::{Referent, Resolver};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::limits::CALL_DEPTH;
use crate::eval::program::{Block, Expr, Function, FunctionId};
use crate::eval::signature::{Parameter, Passing, Signature};
use crate::syntax::ast::Definition;

#[derive(Default)]
pub(super) struct Definitions {
    /// The names of the functions whose bodies are being resolved.
    open: Vec<Span>,
    /// How many expressions enclose the one that is being resolved.
    depth: usize,
    /// The greatest depth in the innermost open function so far, calls included.
    deepest: usize,
}

impl Definitions {
    pub fn is_open(&self, name: &str) -> bool {
        self.open.iter().any(|open| open.text() == name)
    }
}

impl Resolver<'_> {
    /// The name comes into scope after the body, so a function cannot call itself.
    pub(super) fn define(&mut self, definition: &Definition) {
        self.mention(
            &definition.name,
            Referent::Function(definition.name.clone()),
        );
        let outer_deepest = std::mem::take(&mut self.definitions.deepest);
        self.definitions.open.push(definition.name.clone());
        let ((statements, result), locals) = self.in_scope(|resolver| {
            for parameter in &definition.parameters {
                resolver.bind(parameter);
            }
            (
                resolver.statements(&definition.steps),
                resolver.result(definition),
            )
        });
        self.definitions.open.pop();
        let depth = std::mem::replace(&mut self.definitions.deepest, outer_deepest);

        let id = FunctionId(self.program.functions.len());
        self.program.functions.push(Function {
            name: definition.name.clone(),
            signature: signature(definition),
            body: Block { statements, locals },
            result,
            depth,
        });
        self.bring_in_function(id, &definition.name);
    }

    fn result(&mut self, definition: &Definition) -> Expr {
        match &definition.result {
            Some(tree) => self.expression(tree),
            None => Expr { kind: unresolved(), span: definition.name.clone() },
        }
    }

    /// Runs `resolve` for a part on which the interpreter recurses `levels` deeper.
    pub(super) fn deeper<T>(
        &mut self,
        levels: usize,
        resolve: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.definitions.depth += levels;
        self.definitions.deepest = self.definitions.deepest.max(self.definitions.depth);
        let resolved = resolve(self);
        self.definitions.depth -= levels;
        resolved
    }

    /// Refuses a call whose evaluation could overflow the stack.
    pub(super) fn note_call(&mut self, id: FunctionId, place: &Span) {
        let callee_depth = self.program.functions[id.0].depth;
        let depth = self.definitions.depth + callee_depth;
        self.definitions.deepest = self.definitions.deepest.max(depth);

        let is_reported = CALL_DEPTH.admit(callee_depth).is_err();
        if !is_reported && let Err(fault) = CALL_DEPTH.admit(depth) {
            self.errors.push(Diagnostic::from(fault).at(place, "here"));
        }
    }
}

fn signature(definition: &Definition) -> Signature {
    let parameter = |name: &Span| Parameter {
        name: name.text().into(),
        passing: Passing::EitherWay,
        is_optional: false,
        repeats: false,
        wanted: || "any value".into(),
        accepts: |_| true,
    };
    Signature {
        function: definition.name.text().into(),
        parameters: definition.parameters.iter().map(parameter).collect(),
    }
}
