//! Resolves expressions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Referent, Resolver, undefined};
use crate::base::diagnostic::{Locate, Span};
use crate::eval::constants;
use crate::eval::decimal::Decimal;
use crate::eval::program::{
    Clause, Expr, ExprKind, Field, Fold, Loop, Operation, TextPart,
};
use crate::eval::signature::given_twice;
use crate::eval::value::Value;
use crate::syntax::ast::{self, Operator};

/// Stands in for an expression with an error. A program that has one is never run.
pub(super) fn unresolved() -> ExprKind {
    ExprKind::Constant(false.into())
}

impl Resolver<'_> {
    pub(super) fn expression(&mut self, tree: &ast::Expr) -> Expr {
        self.note_scope(&tree.span);
        let operations = tree.height.min(1);
        let kind =
            self.deeper(operations, |resolver| resolver.kind(&tree.kind, &tree.span));
        Expr { kind, span: tree.span.clone() }
    }

    fn kind(&mut self, tree: &ast::ExprKind, span: &Span) -> ExprKind {
        use ast::ExprKind as Tree;
        match tree {
            Tree::Integer(number) => ExprKind::Constant(number.clone().into()),
            Tree::Decimal(number) => self.decimal(*number, span),
            Tree::Length(length) => ExprKind::Constant(Value::Length(Arc::new(*length))),
            Tree::Boolean(holds) => ExprKind::Constant((*holds).into()),
            Tree::Verbatim(inside) => ExprKind::Constant(Value::verbatim(inside.clone())),
            Tree::Text(parts) => self.text(parts),
            Tree::Name(name) => self.name(name),
            Tree::List(items) => {
                ExprKind::List(items.iter().map(|item| self.expression(item)).collect())
            }
            Tree::Record(entries) => self.record(entries),
            Tree::Field(owner, name) => self.field(owner, name),
            Tree::Build { item, clauses } => {
                let mut resolved = Vec::new();
                let item = self.builder(item, clauses, &mut resolved);
                ExprKind::Build(item.into(), resolved)
            }
            Tree::Fold { name, start, clauses, next } => {
                let start = self.expression(start);
                let (fold, _) = self.in_scope(|resolver| {
                    let name = resolver.bind(name);
                    let mut resolved = Vec::new();
                    let next = resolver.builder(next, clauses, &mut resolved);
                    Fold { name, start, clauses: resolved, next }
                });
                ExprKind::Fold(fold.into())
            }
            Tree::If { cases, otherwise } => {
                let cases = cases
                    .iter()
                    .map(|case| case.each_ref().map(|it| self.expression(it)));
                ExprKind::If(cases.collect(), self.expression(otherwise).into())
            }
            Tree::Not(inner) => ExprKind::Not(self.expression(inner).into()),
            Tree::Negate(inner) => ExprKind::Negate(self.expression(inner).into()),
            Tree::Binary(operator, left, right) => self.chain(*operator, left, right),
            Tree::Declaration { family, fields } => self.declaration(family, fields),
            Tree::Call { function, arguments } => self.call(function, arguments),
        }
    }

    fn chain(
        &mut self,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
    ) -> ExprKind {
        let left = self.expression(left);
        let right = self.expression(right);
        let last = Operation { left: left.span.clone(), operator, right };
        let (first, mut operations) = match left.kind {
            ExprKind::Chain(first, operations) => (first, operations),
            _ => (Box::new(left), Vec::with_capacity(1)),
        };
        operations.push(last);
        ExprKind::Chain(first, operations)
    }

    fn field(&mut self, owner: &ast::Expr, name: &Span) -> ExprKind {
        self.mention(name, Referent::Field);
        ExprKind::Field(Box::new(Field {
            owner: self.expression(owner),
            name: name.clone(),
            namesake: self.namespace.functions.get(name.text()),
        }))
    }

    fn record(&mut self, entries: &[(Span, ast::Expr)]) -> ExprKind {
        let mut first_places = FxHashMap::default();
        for (name, _) in entries {
            self.mention(name, Referent::Field);
            if let Some(first) = first_places.insert(name.text(), name) {
                self.errors.push(given_twice(name.text(), first, name));
            }
        }
        let names = entries.iter().map(|(name, _)| name.text().to_owned()).collect();
        let values = entries.iter().map(|(_, value)| self.expression(value)).collect();
        ExprKind::Record(names, values)
    }

    fn decimal(&mut self, number: f64, span: &Span) -> ExprKind {
        match Decimal::new(number).at(span) {
            Ok(decimal) => ExprKind::Constant(decimal.into()),
            Err(error) => {
                self.errors.push(error);
                unresolved()
            }
        }
    }

    fn name(&mut self, name: &Span) -> ExprKind {
        if let Some(id) = self.namespace.values.get(name.text()) {
            let definition = self.program.bindings[id.0].name.clone();
            self.mention(name, Referent::Value(definition));
            return ExprKind::Variable(id);
        }
        if name.text() == "this" {
            self.mention(name, Referent::This);
            return self.this(name).map(ExprKind::Variable).unwrap_or_else(|| {
                self.errors.push(undefined::this(name));
                unresolved()
            });
        }
        if let Some(word) = constants::find(name.text()) {
            self.mention(name, Referent::Word(word));
            return ExprKind::Constant(word.value());
        }
        if !self.suppresses_error_for(name.text()) {
            let mut bound = self.program.bindings.iter().map(|binding| &binding.name);
            let ended = bound.rfind(|bound| {
                bound.text() == name.text() && Arc::ptr_eq(&bound.source, &name.source)
            });
            self.errors.push(undefined::name(name, &self.namespace, ended));
        }
        unresolved()
    }

    fn text(&mut self, parts: &[ast::TextPart]) -> ExprKind {
        let resolved = parts.iter().map(|part| match part {
            ast::TextPart::Plain(plain) => TextPart::Plain(plain.clone()),
            ast::TextPart::Inserted(tree) => TextPart::Inserted(self.expression(tree)),
        });
        ExprKind::Text(resolved.collect())
    }

    /// Resolves the `clauses` into `resolved`, and then the item, which sees their names.
    fn builder(
        &mut self,
        item: &ast::Expr,
        clauses: &[ast::Clause],
        resolved: &mut Vec<Clause>,
    ) -> Expr {
        let Some((clause, rest)) = clauses.split_first() else {
            return self.expression(item);
        };
        let (item, _) = self.in_scope(|resolver| {
            resolved.push(resolver.clause(clause));
            resolver.deeper(1, |resolver| resolver.builder(item, rest, resolved))
        });
        item
    }

    fn clause(&mut self, tree: &ast::Clause) -> Clause {
        match tree {
            ast::Clause::For { name, items } => {
                let items = self.expression(items);
                Clause::For(Loop { item: self.bind(name), items })
            }
            ast::Clause::If(test) => Clause::If(self.expression(test)),
        }
    }
}
