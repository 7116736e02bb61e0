//! Evaluates calls.

use super::{Interpreter, Outcome};
use crate::diagnostic::{Locate, Span};
use crate::eval::builtins::{Call, Failure, Form, STYLE};
use crate::eval::program::{Arguments, Emit, Expr};
use crate::eval::signature::Signature;
use crate::render::Style;

impl Interpreter<'_> {
    pub(super) fn call_builtin(
        &mut self,
        form: &Form,
        arguments: &Arguments,
        span: &Span,
    ) -> Outcome {
        self.with_call(&form.signature, arguments, span, &form.run)
    }

    pub(super) fn style(&mut self, emit: &Emit) -> Outcome<Style> {
        let read = |call: &mut Call| STYLE.read(call);
        self.with_call(&STYLE.signature, &emit.style, &emit.path.span, read)
    }

    fn with_call<T>(
        &mut self,
        signature: &Signature,
        arguments: &Arguments,
        span: &Span,
        run: impl FnOnce(&mut Call) -> Result<T, Failure>,
    ) -> Outcome<T> {
        let first = self.push_arguments(&arguments.values)?;
        self.control.check().at(span)?;

        let mut call = Call {
            signature,
            span,
            arguments: &arguments.written,
            values: &self.arguments[first..],
            host: self.host,
            control: self.control,
        };
        let outcome = run(&mut call).map_err(|failure| call.locate(failure));
        self.arguments.truncate(first);
        outcome.map_err(|error| self.with_hidden_word(error, &arguments.values))
    }

    /// Evaluates the arguments of a call, and says where they start in `self.arguments`.
    fn push_arguments(&mut self, expressions: &[Expr]) -> Outcome<usize> {
        let first = self.arguments.len();
        for expression in expressions {
            let value = self.evaluate(expression)?;
            self.arguments.push(value);
        }
        Ok(first)
    }
}
