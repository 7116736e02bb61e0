//! Resolves calls: finds the function, and gives each argument its parameter.

use super::expression::unresolved;
use super::{Resolver, unknown};
use crate::diagnostic::Span;
use crate::eval::builtins::{self, STYLE};
use crate::eval::program::{Argument, ExprKind};
use crate::eval::signature::Signature;
use crate::syntax::ast;

impl Resolver<'_> {
    pub(super) fn call(&mut self, name: &Span, trees: &[ast::Argument]) -> ExprKind {
        let Some((builtin, signature)) = builtins::find(name.text()) else {
            self.errors.push(unknown::function(name, &self.namespace));
            for tree in trees {
                self.expression(&tree.value);
            }
            return unresolved();
        };
        signature.check(builtin.name, name, trees, &mut self.errors);
        ExprKind::Builtin(builtin, self.arguments(signature, trees))
    }

    pub(super) fn style(
        &mut self,
        fields: &[ast::Argument],
        place: &Span,
    ) -> Vec<Argument> {
        STYLE.check("emit", place, fields, &mut self.errors);
        self.arguments(&STYLE, fields)
    }

    fn arguments(
        &mut self,
        signature: &Signature,
        trees: &[ast::Argument],
    ) -> Vec<Argument> {
        let arguments =
            signature.names(trees).zip(trees).map(|(parameter, tree)| Argument {
                parameter,
                is_named: tree.name.is_some(),
                value: self.expression(&tree.value),
            });
        arguments.collect()
    }
}
