//! Builds statements from pest's pairs.

use pest::iterators::Pair;

use super::ast::{Argument, ExprKind, Statement};
use super::{Builder, Parts, Rule};
use crate::diagnostic::Diagnostic;
use crate::fault::Code;

impl Builder<'_> {
    pub(super) fn statements(
        &self,
        script: Pair<Rule>,
        errors: &mut Vec<Diagnostic>,
    ) -> Vec<Statement> {
        self.block(Parts::of(script), errors)
    }

    fn block(&self, parts: Parts, errors: &mut Vec<Diagnostic>) -> Vec<Statement> {
        let mut statements = Vec::new();
        for pair in parts.rest() {
            match self.statement(pair, errors) {
                Ok(statement) => statements.push(statement),
                Err(error) => errors.push(error),
            }
        }
        statements
    }

    fn statement(
        &self,
        pair: Pair<Rule>,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Statement, Diagnostic> {
        let (rule, span) = (pair.as_rule(), self.span(&pair));
        let mut parts = Parts::of(pair);
        let keyword = parts.take();
        let first = parts.take();
        Ok(match rule {
            Rule::binding => Statement::Bind {
                name: self.span(&first),
                value: self.expression(parts.take())?,
                is_param: keyword.as_rule() == Rule::kw_param,
            },
            Rule::declaration => {
                let (function, name) = (self.span(&keyword), self.span(&first));
                let head = function.to(&name);
                let arguments = self.arguments(parts.take())?;
                let value = self.node(ExprKind::Call { function, arguments }, head)?;
                Statement::Bind { name, value, is_param: false }
            }
            Rule::import => {
                let path = self.text(first)?;
                let ExprKind::Verbatim(inside) = &path.kind else {
                    let hint = "write the file's name in full, with `/` between folders";
                    let error = Diagnostic::new(
                        Code::Syntax,
                        "`use` needs a plain file name",
                        hint,
                    );
                    return Err(error.at(&path.span, "this has an escape or braces"));
                };
                Statement::Use { path: inside.text().into(), span: path.span }
            }
            Rule::check | Rule::claim => {
                let (label, test) = match parts.part() {
                    Some(test) => (Some(self.text(first)?), test),
                    None => (None, first),
                };
                let (test, is_claim) = (self.expression(test)?, rule == Rule::claim);
                Statement::Check { label, test, is_claim, span }
            }
            Rule::print => Statement::Print(self.expression(first)?),
            Rule::emit => Statement::Emit {
                value: self.expression(first)?,
                path: self.expression(parts.take())?,
                style: parts
                    .part()
                    .map_or(Ok(Vec::new()), |fields| self.arguments(fields))?,
            },
            _ => Statement::For {
                name: self.span(&first),
                items: self.expression(parts.take())?,
                body: self.block(parts, errors),
            },
        })
    }

    /// The arguments of a call, or the fields of a declaration.
    pub(super) fn arguments(
        &self,
        list: Pair<Rule>,
    ) -> Result<Vec<Argument>, Diagnostic> {
        let argument = |pair| {
            let mut parts = Parts::of(pair);
            let first = parts.take();
            Ok(match parts.part() {
                Some(value) => Argument {
                    name: Some(self.span(&first)),
                    value: self.expression(value)?,
                },
                None => Argument { name: None, value: self.expression(first)? },
            })
        };
        Parts::of(list).rest().map(argument).collect()
    }
}
