//! Evaluates expressions.

use std::sync::Arc;

use super::list::List;
use super::value::Value;
use super::{Interpreter, builtins, constants, operators, output};
use crate::diagnostic::{Diagnostic, Locate};
use crate::fault::Code;
use crate::limits::TEXT_LENGTH;
use crate::syntax::ast::{Expr, ExprKind, Operator, TextPart};

impl Interpreter<'_> {
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Result<Value, Diagnostic> {
        let span = &expression.span;
        let unknown = || {
            Diagnostic::new(
                Code::UnknownName,
                "this name is not known",
                "bind it first with `let`",
            )
            .at(span, "here")
        };
        match &expression.kind {
            ExprKind::Integer(number) => Ok(Value::Integer(*number)),
            ExprKind::Length(length) => Ok(Value::Length(Arc::new(*length))),
            ExprKind::Boolean(holds) => Ok((*holds).into()),
            ExprKind::Verbatim(inside) => Ok(Value::verbatim(inside.clone())),
            ExprKind::Text(parts) => Value::text(self.interpolate(parts)?).at(span),
            ExprKind::Name => match self.scopes.get(span.text()) {
                Some((_, value)) => Ok(value.clone()),
                None => Ok(constants::find(span.text()).ok_or_else(unknown)?.value()),
            },
            ExprKind::List(items) => {
                let mut list = List::default();
                items
                    .iter()
                    .try_for_each(|item| list.push(self.evaluate(item)?).at(span))?;
                Ok(list.into())
            }
            ExprKind::Build { item, name, items } => {
                let mut list = List::default();
                self.each(name, items, &mut |interpreter| {
                    list.push(interpreter.evaluate(item)?).at(span)
                })?;
                Ok(list.into())
            }
            ExprKind::Not(inner) => operators::not(&self.evaluate(inner)?, &inner.span),
            ExprKind::Negate(inner) => operators::negate(&self.evaluate(inner)?, span),
            ExprKind::Binary(operator, left, right) => {
                self.binary(*operator, [left, right])
            }
            ExprKind::Call { function, arguments } => {
                let (builtin, signature) =
                    builtins::find(function.text()).ok_or_else(unknown)?;
                self.with_arguments(builtin.name, signature, span, arguments, builtin.run)
            }
        }
    }

    fn binary(
        &mut self,
        operator: Operator,
        sides: [&Expr; 2],
    ) -> Result<Value, Diagnostic> {
        let left = self.evaluate(sides[0])?;
        if let Value::Truth(truth) = &left
            && operator
                == if truth.holds {
                    Operator::Or
                } else {
                    Operator::And
                }
        {
            return Ok(left);
        }
        let operands = [
            (left, sides[0].span.clone()),
            (self.evaluate(sides[1])?, sides[1].span.clone()),
        ];
        operators::apply(operator, operands, self.control).map_err(|error| {
            sides
                .into_iter()
                .fold(error, |error, side| self.with_hiding(error, side))
        })
    }

    fn interpolate(&mut self, parts: &[TextPart]) -> Result<String, Diagnostic> {
        let mut text = String::new();
        for part in parts {
            match part {
                TextPart::Plain(plain) => text.push_str(plain),
                TextPart::Inserted(inserted) => {
                    let value = self.evaluate(inserted)?;
                    output::append_text(&value, &mut text, &TEXT_LENGTH, self.control)
                        .at(&inserted.span)?;
                }
            }
        }
        Ok(text)
    }

    /// Where a value of the wrong kind comes from a name that hides a built-in word, says so.
    pub(super) fn with_hiding(&self, mut error: Diagnostic, used: &Expr) -> Diagnostic {
        let name = used.span.text();
        if error.code == Code::WrongKind
            && matches!(used.kind, ExprKind::Name)
            && constants::find(name).is_some()
            && let Some((binding, _)) = self.scopes.get(name)
        {
            error.hint = format!(
                "the `{name}` of line {} hides the built-in `{name}`; give yours another name",
                binding.line()
            );
            let uses = std::mem::take(&mut error.labels);
            error = error.at(binding, format!("this hides the built-in `{name}`"));
            error.labels.extend(uses);
        }
        error
    }
}
