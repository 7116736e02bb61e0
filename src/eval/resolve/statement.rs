//! Resolves statements.

use super::Resolver;
use super::inspection::WrittenParam;
use crate::base::diagnostic::Span;
use crate::eval::builtins::{CLAIM, STYLE};
use crate::eval::program::{Block, Check, Emit, Loop, Param, Statement};
use crate::syntax::ast;

impl Resolver<'_> {
    pub(super) fn statements(&mut self, trees: &[ast::Statement]) -> Vec<Statement> {
        trees.iter().filter_map(|tree| self.statement(tree)).collect()
    }

    /// `None` if there is nothing to run.
    fn statement(&mut self, tree: &ast::Statement) -> Option<Statement> {
        Some(match tree {
            ast::Statement::Bind { name, value, is_param: true, bounds } => {
                self.param(name, value, bounds.as_deref())
            }
            ast::Statement::Bind { name, value, .. } => {
                let value = self.expression(value);
                Statement::Bind(self.bind(name), value)
            }
            ast::Statement::Define(definition) => {
                self.define(definition);
                return None;
            }
            ast::Statement::Use { path, span } => {
                Statement::Use(self.import(path, span)?)
            }
            ast::Statement::Check { label, test, is_claim, fields, span } => {
                Statement::Check(Box::new(Check {
                    label: label.as_ref().map(|label| self.expression(label)),
                    test: self.expression(test),
                    is_claim: *is_claim,
                    fields: self.fields(&CLAIM, fields, span),
                    span: span.clone(),
                }))
            }
            ast::Statement::Remark(value) => Statement::Remark(self.expression(value)),
            ast::Statement::Print(value) => Statement::Print(self.expression(value)),
            ast::Statement::Emit { value, path, style } => {
                Statement::Emit(Box::new(Emit {
                    value: self.expression(value),
                    path: self.expression(path),
                    style: self.fields(&STYLE.signature, style, &path.span),
                }))
            }
            ast::Statement::For { name, items, body } => self.for_loop(name, items, body),
            ast::Statement::If { cases, otherwise } => {
                let cases = cases
                    .iter()
                    .map(|(test, body)| (self.expression(test), self.block(body)));
                Statement::If(cases.collect(), self.block(otherwise))
            }
            ast::Statement::Broken { span, names, is_use } => {
                self.note_scope(span);
                if let Some(inspection) = &mut self.inspection {
                    inspection.broken_statements.push(span.clone());
                }
                self.broken_names.extend(names.iter().map(|name| name.text().into()));
                self.has_lost_names |= is_use;
                return None;
            }
        })
    }

    fn block(&mut self, body: &[ast::Statement]) -> Block {
        let (statements, locals) = self.in_scope(|resolver| resolver.statements(body));
        Block { statements, locals }
    }

    fn param(
        &mut self,
        name: &Span,
        tree: &ast::Expr,
        bounds: Option<&[ast::Expr; 2]>,
    ) -> Statement {
        let mut value = self.expression(tree);
        self.params.push(name.text().into());
        if let Some(inspection) = &mut self.inspection {
            inspection.params.push(WrittenParam {
                name: name.clone(),
                value: tree.span.clone(),
                bounds: bounds.map(|ends| ends.each_ref().map(|end| end.span.clone())),
            });
        }
        let setting = self.settings.iter().rfind(|(param, _)| param == name.text());
        if let Some((_, tree)) = setting {
            value = self.expression(tree);
        }
        let bounds = bounds.map(|ends| ends.each_ref().map(|end| self.expression(end)));
        Statement::Param(Box::new(Param { id: self.bind(name), value, bounds }))
    }

    fn for_loop(
        &mut self,
        name: &Span,
        items: &ast::Expr,
        body: &[ast::Statement],
    ) -> Statement {
        let items = self.expression(items);
        let ((item, statements), locals) =
            self.in_scope(|resolver| (resolver.bind(name), resolver.statements(body)));
        Statement::For(Loop { item, items }, Block { statements, locals })
    }
}
