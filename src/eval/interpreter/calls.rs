//! Evaluates calls.

use super::{Interpreter, Outcome};
use crate::diagnostic::{Locate, Span};
use crate::eval::builtins::{Builtin, read_style};
use crate::eval::call::{self, Call};
use crate::eval::program::{Argument, Emit};
use crate::render::Style;

impl Interpreter<'_> {
    pub(super) fn call_builtin(
        &mut self,
        builtin: &Builtin,
        arguments: &[Argument],
        span: &Span,
    ) -> Outcome {
        self.with_arguments(builtin.name, arguments, span, builtin.run)
    }

    pub(super) fn style(&mut self, emit: &Emit) -> Outcome<Style> {
        self.with_arguments("emit", &emit.style, &emit.path.span, read_style)
    }

    fn with_arguments<T>(
        &mut self,
        function: &'static str,
        arguments: &[Argument],
        span: &Span,
        run: fn(&mut Call) -> call::Outcome<T>,
    ) -> Outcome<T> {
        let mut values = Vec::with_capacity(arguments.len());
        for argument in arguments {
            values.push(self.evaluate(&argument.value)?);
        }
        self.control.check().at(span)?;
        let call = Call::new(function, span, arguments, values, self.host, self.control);
        call.run(run).map_err(|error| {
            self.with_hidden_word(error, arguments.iter().map(|argument| &argument.value))
        })
    }
}
