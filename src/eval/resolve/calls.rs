//! Resolves calls: finds the function, and gives each argument its parameter.

use super::expression::unresolved;
use super::{Referent, Resolver, undefined};
use crate::base::diagnostic::Span;
use crate::eval::builtins::{self, Argument, Builtin};
use crate::eval::program::{Arguments, Expr, ExprKind, FunctionId};
use crate::eval::signature::{self, Overload, Signature};
use crate::syntax::ast;

impl Resolver<'_> {
    pub(super) fn call(&mut self, name: &Span, trees: &[ast::Argument]) -> ExprKind {
        if let Some(id) = self.namespace.functions.get(name.text()) {
            return self.own_call(id, name, trees);
        }
        if let Some(builtin) = builtins::find(name.text()) {
            return self.builtin_call(builtin, name, trees);
        }
        if !self.suppresses_error_for(name.text()) {
            let recurses = self.definitions.is_open(name.text());
            self.errors.push(undefined::function(name, &self.namespace, recurses));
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
        self.mention_own_call(id, name, trees);
        let function = &self.program.functions[id.0];
        match signature::select_overload(&[&function.signature], trees, name) {
            Ok(overload) => {
                let targets =
                    overload.parameters.iter().map(|&index| function.body.locals[index]);
                ExprKind::Call(id, targets.collect(), values.into())
            }
            Err(errors) => {
                self.errors.extend(errors);
                unresolved()
            }
        }
    }

    fn mention_own_call(&mut self, id: FunctionId, name: &Span, trees: &[ast::Argument]) {
        let definition = self.program.functions[id.0].name.clone();
        self.mention(name, Referent::Function(definition));

        for label in trees.iter().filter_map(|tree| tree.name.as_ref()) {
            let function = &self.program.functions[id.0];
            if let Some(index) = function.signature.index_of(label.text()) {
                let parameter = &self.program.bindings[function.body.locals[index].0];
                self.mention(label, Referent::Value(parameter.name.clone()));
            }
        }
    }

    fn mention_labels(&mut self, owner: &'static str, trees: &[ast::Argument]) {
        for label in trees.iter().filter_map(|tree| tree.name.as_ref()) {
            self.mention(label, Referent::Parameter(owner));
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
        self.mention(name, Referent::Builtin(builtin));
        self.mention_labels(builtin.name, trees);

        let forms: Vec<_> = builtin.forms.iter().map(|form| &form.signature).collect();
        let Some(overload) = self.select_overload(&forms, trees, name) else {
            // It is not known which arguments are constraints, so all may use `this`.
            self.this_bindings.push(None);
            self.values_of(trees);
            self.this_bindings.pop();
            return unresolved();
        };

        let form = &builtin.forms[overload.form];
        let mut this = None;
        let mut values = Vec::new();
        for (tree, &parameter) in trees.iter().zip(&overload.parameters) {
            let sees_this = form.binds_this_in(parameter);
            if sees_this {
                self.this_bindings.push(this);
            }
            values.push(self.expression(&tree.value));
            if sees_this {
                this = self.this_bindings.pop().flatten();
            }
        }
        let arguments = Arguments { this, ..arguments(overload, values) };
        ExprKind::Builtin(form, arguments.into())
    }

    /// Resolves the fields in the braces after a statement.
    pub(super) fn fields(
        &mut self,
        signature: &'static Signature,
        fields: &[ast::Argument],
        place: &Span,
    ) -> Arguments {
        self.mention_labels(&signature.function, fields);
        let values = self.values_of(fields);
        let overload = self.select_overload(&[signature], fields, place);
        overload.map(|found| arguments(found, values)).unwrap_or_default()
    }

    fn values_of(&mut self, trees: &[ast::Argument]) -> Vec<Expr> {
        trees.iter().map(|tree| self.expression(&tree.value)).collect()
    }

    fn select_overload(
        &mut self,
        forms: &[&Signature],
        trees: &[ast::Argument],
        place: &Span,
    ) -> Option<Overload> {
        signature::select_overload(forms, trees, place)
            .map_err(|errors| self.errors.extend(errors))
            .ok()
    }
}

fn arguments(overload: Overload, values: Vec<Expr>) -> Arguments {
    let describe = |(parameter, value): (usize, &Expr)| {
        let item_spans = match &value.kind {
            ExprKind::List(items) => items.iter().map(|item| item.span.clone()).collect(),
            _ => Vec::new(),
        };
        Argument { parameter, span: value.span.clone(), item_spans }
    };
    let written = overload.parameters.into_iter().zip(&values).map(describe).collect();
    Arguments { written, values, this: None }
}
