//! Runs statements.

use super::builtins::{STYLE, read_style};
use super::resolve::place_of;
use super::value::Value;
use super::{Format, Interpreter, Mode, Output, verdict};
use crate::diagnostic::{Diagnostic, Locate, Span};
use crate::fault::Code;
use crate::limits::LOOP_STEPS;
use crate::syntax::ast::{Argument, Expr, Statement};

type Done = Result<(), Diagnostic>;

impl Interpreter<'_> {
    pub(super) fn run(&mut self, statements: &[Statement]) -> Done {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Done {
        match statement {
            Statement::Bind { name, value, is_param } => {
                let settings = self.settings.clone();
                let value = self.evaluate(
                    settings.get(name.text()).filter(|_| *is_param).unwrap_or(value),
                )?;
                self.scopes.bind(name, value);
                Ok(())
            }
            Statement::Use { span, .. } => self.import(span),
            Statement::Broken { .. } => Ok(()),
            _ if self.mode == Mode::Names => Ok(()),
            Statement::Check { label, test, is_claim, span } => {
                let label = label.as_ref().map(|label| self.text(label)).transpose()?;
                let outcome = self.evaluate(test)?;
                let verdict = verdict::judge(
                    label,
                    &outcome,
                    &test.span,
                    span,
                    *is_claim,
                    self.control,
                )?;
                self.host.verdict(verdict).at(span)
            }
            Statement::For { name, items, body } => {
                self.each(name, items, &mut |interpreter| interpreter.run(body))
            }
            _ if self.mode == Mode::Verdicts => Ok(()),
            Statement::Print(expression) => {
                let value = self.evaluate(expression)?;
                self.show(
                    value,
                    Default::default(),
                    &expression.span,
                    |interpreter, output| {
                        interpreter.host.print(output).at(&expression.span)
                    },
                )
            }
            Statement::Emit { value, path, style } => self.emit(value, path, style),
        }
    }

    fn import(&mut self, span: &Span) -> Done {
        let module = self.imports[&place_of(span)].clone();
        let key = std::rc::Rc::as_ptr(&module);
        if !self.imported.contains_key(&key) {
            let outer = (
                std::mem::take(&mut self.scopes),
                std::mem::replace(&mut self.mode, Mode::Names),
            );
            self.run(&module.statements)?;
            self.mode = outer.1;
            self.imported.insert(
                key,
                std::mem::replace(&mut self.scopes, outer.0).into_names(),
            );
        }
        for (name, value) in &self.imported[&key] {
            self.scopes.bind(name, value.clone());
        }
        Ok(())
    }

    fn text(&mut self, expression: &Expr) -> Result<String, Diagnostic> {
        match self.evaluate(expression)? {
            Value::Text(text) => Ok(text.span.text().into()),
            other => {
                let error = Diagnostic::new(
                    Code::WrongKind,
                    format!("a file name is text, but this is {}", other.kind()),
                    "write it in quotes: \"picture.svg\"",
                );
                Err(error.at(&expression.span, "here"))
            }
        }
    }

    fn emit(&mut self, expression: &Expr, path: &Expr, fields: &[Argument]) -> Done {
        let (value, file) = (self.evaluate(expression)?, self.text(path)?);
        Format::of_path(file.as_ref()).at(&path.span)?;
        let style =
            self.with_arguments("emit", &STYLE, &path.span, fields, read_style)?;
        self.show(value, style, &expression.span, |interpreter, output| {
            interpreter.host.emit(&file, output).map_err(|fault| {
                let field = fields
                    .iter()
                    .find(|field| field.name.as_ref().map(Span::text) == fault.field);
                let blamed = if matches!(fault.code, Code::File | Code::UnsafePath) {
                    path
                } else {
                    expression
                };
                Diagnostic::from(fault)
                    .at(&field.map_or(blamed, |field| &field.value).span, "here")
            })
        })
    }

    fn show(
        &mut self,
        value: Value,
        style: crate::render::Style,
        span: &Span,
        write: impl FnOnce(&mut Self, &Output) -> Done,
    ) -> Done {
        let output = Output { value, style, control: self.control };
        write(self, &output)?;
        output
            .obstacle()
            .into_iter()
            .for_each(|note| self.host.warn(note.at(span, "here")));
        Ok(())
    }

    /// Runs `body` for each item, in a scope of its own.
    pub(super) fn each(
        &mut self,
        name: &Span,
        items: &Expr,
        body: &mut dyn FnMut(&mut Self) -> Done,
    ) -> Done {
        let (source, control) = (self.evaluate(items)?, self.control);
        let mut pass = |interpreter: &mut Self, item: Value| {
            control.check().at(&items.span)?;
            interpreter.scopes.enter();
            interpreter.scopes.bind(name, item);
            body(interpreter).map_err(|error| {
                match interpreter.scopes.get(name.text()) {
                    Some((_, Value::Integer(number)))
                        if error.code.exit_status() == 2 =>
                    {
                        error.at(name, format!("when this is {number}"))
                    }
                    _ => error,
                }
            })?;
            interpreter.scopes.leave();
            Ok(())
        };
        match source.content() {
            Value::List(list) => {
                self.steps = LOOP_STEPS.admit(self.steps + list.len()).at(&items.span)?;
                list.iter().try_for_each(|item| pass(self, item))
            }
            Value::Collection(members) => {
                let mut outcome = Ok(());
                let visited =
                    members.collection.visit(usize::MAX, control, &mut |cells| {
                        self.steps = LOOP_STEPS.admit(self.steps + 1)?;
                        outcome = pass(self, members.member(cells));
                        Ok(outcome.is_ok())
                    });
                visited.at(&items.span).and(outcome)
            }
            other => {
                let hint = if matches!(other, Value::Integer(_)) {
                    "to repeat so many times, write a range such as `1..5`"
                } else {
                    "put the items in a list: `[a, b]`"
                };
                let message = format!(
                    "`for` goes through a list, a range or a collection, but this is {}",
                    other.kind()
                );
                Err(Diagnostic::new(Code::WrongKind, message, hint)
                    .at(&items.span, "here"))
            }
        }
    }
}
