//! Resolves calls: finds the function, and gives each argument its parameter.

use super::expression::unresolved;
use super::{Resolver, unknown};
use crate::diagnostic::Span;
use crate::eval::builtins::{self, Argument, Builtin};
use crate::eval::program::{Arguments, Expr, ExprKind, FunctionId};
use crate::eval::signature::{self, Fit, Signature};
use crate::syntax::ast;

impl Resolver<'_> {
    pub(super) fn call(&mut self, name: &Span, trees: &[ast::Argument]) -> ExprKind {
        if let Some(id) = self.namespace.functions.get(name.text()) {
            return self.own_call(id, name, trees);
        }
        if let Some(builtin) = builtins::find(name.text()) {
            return self.builtin_call(builtin, name, trees);
        }
        if !self.excuses(name.text()) {
            let is_own = self.definitions.is_open(name.text());
            self.errors.push(unknown::function(name, &self.namespace, is_own));
        }
        self.values_of(trees);
        unresolved()
    }

    fn own_call(
        &mut self,
        id: FunctionId,
        name: &Span,
        trees: &[ast::Argument],
    ) -> ExprKind {
        let values = self.values_of(trees);
        self.note_call(id, name);
        let function = &self.program.functions[id.0];
        match signature::fit(&[&function.signature], trees, name) {
            Ok(fit) => {
                let targets =
                    fit.parameters.iter().map(|&index| function.body.locals[index]);
                ExprKind::Call(id, targets.collect(), values.into())
            }
            Err(errors) => {
                self.errors.extend(errors);
                unresolved()
            }
        }
    }

    /// A declaration always means the built-in, whatever functions the script has.
    pub(super) fn declaration(
        &mut self,
        family: &Span,
        fields: &[ast::Argument],
    ) -> ExprKind {
        match builtins::find(family.text()) {
            Some(builtin) => self.builtin_call(builtin, family, fields),
            None => self.call(family, fields),
        }
    }

    fn builtin_call(
        &mut self,
        builtin: &'static Builtin,
        name: &Span,
        trees: &[ast::Argument],
    ) -> ExprKind {
        let forms: Vec<_> = builtin.forms.iter().map(|form| &form.signature).collect();
        let Some(fit) = self.fit(&forms, trees, name) else {
            // It is not known which arguments are constraints, so all may use `this`.
            self.sought.push(None);
            self.values_of(trees);
            self.sought.pop();
            return unresolved();
        };

        let form = &builtin.forms[fit.form];
        let mut this = None;
        let mut values = Vec::new();
        for (tree, &parameter) in trees.iter().zip(&fit.parameters) {
            let sees_this = form.seeks_by(parameter);
            if sees_this {
                self.sought.push(this);
            }
            values.push(self.expression(&tree.value));
            if sees_this {
                this = self.sought.pop().flatten();
            }
        }
        ExprKind::Builtin(form, Arguments { this, ..arguments(fit, values) }.into())
    }

    /// Those in the braces after a statement.
    pub(super) fn fields(
        &mut self,
        signature: &Signature,
        fields: &[ast::Argument],
        place: &Span,
    ) -> Arguments {
        let values = self.values_of(fields);
        let fit = self.fit(&[signature], fields, place);
        fit.map(|fit| arguments(fit, values)).unwrap_or_default()
    }

    fn values_of(&mut self, trees: &[ast::Argument]) -> Vec<Expr> {
        trees.iter().map(|tree| self.expression(&tree.value)).collect()
    }

    fn fit(
        &mut self,
        forms: &[&Signature],
        trees: &[ast::Argument],
        place: &Span,
    ) -> Option<Fit> {
        signature::fit(forms, trees, place)
            .map_err(|errors| self.errors.extend(errors))
            .ok()
    }
}

fn arguments(fit: Fit, values: Vec<Expr>) -> Arguments {
    let describe = |(parameter, value): (usize, &Expr)| {
        let item_spans = match &value.kind {
            ExprKind::List(items) => items.iter().map(|item| item.span.clone()).collect(),
            _ => Vec::new(),
        };
        Argument { parameter, span: value.span.clone(), item_spans }
    };
    let written = fit.parameters.into_iter().zip(&values).map(describe).collect();
    Arguments { written, values, this: None }
}
