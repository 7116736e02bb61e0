//! Evaluates calls.

use super::{Interpreter, Outcome};
use crate::base::diagnostic::{Diagnostic, Failure, Locate, Span};
use crate::eval::builtins::{CLAIM, Call, Form, STYLE, claim_fields};
use crate::eval::output::brief;
use crate::eval::program::{
    Arguments, BindingId, Check, Emit, Expr, Function, FunctionId,
};
use crate::eval::signature::Signature;
use crate::eval::value::Value;
use crate::eval::verdict::ClaimFields;
use crate::render::Style;

const MOST_PLACES: usize = 5;
const MOST_ARGUMENTS_SHOWN: usize = 4;

impl Interpreter<'_> {
    /// Calls one of the script's functions. `targets` has the parameter for each
    /// argument.
    pub(super) fn call_function(
        &mut self,
        id: FunctionId,
        targets: &[BindingId],
        arguments: &[Expr],
        span: &Span,
    ) -> Outcome {
        self.count_steps(1, span)?;
        self.control.check().at(span)?;

        if !self.bind_whole_numbers(targets, arguments) {
            // An argument may call the same function, so all are evaluated before any
            // parameter is set.
            let first = self.arguments.len();
            for argument in arguments {
                let value = self.evaluate_for_name(argument)?;
                self.arguments.push(value);
            }
            for (target, value) in targets.iter().zip(self.arguments.drain(first..)) {
                self.values[target.0] = value;
            }
        }

        let function = &self.program.functions[id.0];
        if let Some(number) = self.whole_body(function) {
            self.unbind(&function.body.locals);
            return Ok(Value::Integer(number.into()));
        }
        let outcome = (function.body.statements.iter())
            .try_for_each(|statement| self.statement(statement))
            .and_then(|()| self.evaluate(&function.result));
        let result = outcome.map_err(|error| self.with_caller(error, function, span))?;
        self.unbind(&function.body.locals);
        Ok(result)
    }

    /// Points an error inside a function at the call that led there, too.
    #[cold]
    fn with_caller(
        &self,
        mut error: Diagnostic,
        function: &Function,
        call: &Span,
    ) -> Diagnostic {
        let parameters = function.signature.parameters.iter().zip(&function.body.locals);
        let given: Vec<String> = parameters
            .take(MOST_ARGUMENTS_SHOWN)
            .map(|(parameter, id)| {
                format!("{}: {}", parameter.name, brief(&self.values[id.0]))
            })
            .collect();
        let remark = if given.is_empty() {
            "called here".into()
        } else {
            format!("called here, with {}", given.join(", "))
        };

        // In a long chain of calls, keep the innermost labels and the outermost call.
        error.labels.truncate(MOST_PLACES - 1);
        error.at(call, remark)
    }

    pub(super) fn call_builtin(
        &mut self,
        form: &Form,
        arguments: &Arguments,
        span: &Span,
    ) -> Outcome {
        let first = match arguments.this {
            Some(this) => self.push_arguments_with_this(form, this, arguments, span)?,
            None => self.push_arguments(form, arguments)?,
        };
        if !form.takes_unknowns {
            self.refuse_unknowns(form, arguments, first)?;
        }
        let result = self.run_form(form, arguments, first, span);
        self.arguments.truncate(first);
        result
    }

    /// Runs a built-in on the values that start at index `first` of `self.arguments`.
    pub(super) fn run_form(
        &mut self,
        form: &Form,
        arguments: &Arguments,
        first: usize,
        span: &Span,
    ) -> Outcome {
        self.run_call(
            &form.signature,
            form.advice,
            arguments,
            first,
            span,
            &form.run,
        )
    }

    pub(super) fn style(&mut self, emit: &Emit) -> Outcome<Style> {
        let read = |call: &mut Call| STYLE.read(call);
        self.with_call(&STYLE.signature, &emit.style, &emit.path.span, read)
    }

    pub(super) fn claim_fields(&mut self, check: &Check) -> Outcome<ClaimFields> {
        self.with_call(&CLAIM, &check.fields, &check.span, claim_fields)
    }

    fn with_call<T>(
        &mut self,
        signature: &Signature,
        arguments: &Arguments,
        span: &Span,
        run: impl FnOnce(&mut Call) -> Result<T, Failure>,
    ) -> Outcome<T> {
        let first = self.arguments.len();
        for expression in &arguments.values {
            self.push_argument(expression)?;
        }
        let result = self.run_call(signature, None, arguments, first, span, run);
        self.arguments.truncate(first);
        result
    }

    fn run_call<T>(
        &mut self,
        signature: &Signature,
        advice: Option<&str>,
        arguments: &Arguments,
        first: usize,
        span: &Span,
        run: impl FnOnce(&mut Call) -> Result<T, Failure>,
    ) -> Outcome<T> {
        self.control.check().at(span)?;

        let mut call = Call {
            signature,
            advice,
            span,
            arguments: &arguments.written,
            values: &self.arguments[first..],
            host: self.host,
            control: self.control,
            said: &mut self.said,
            proviso: None,
        };
        let outcome = run(&mut call).map_err(|failure| call.locate(failure));
        if let Some(proviso) = &call.proviso {
            self.provisos.note_position(proviso);
        }
        outcome.map_err(|error| {
            self.with_shadowing_hint(error, &arguments.values, |index, word| {
                let parameter = &signature.parameters[arguments.written[index].parameter];
                (parameter.accepts)(word)
            })
        })
    }

    /// Evaluates a built-in's arguments, and returns where they start in
    /// `self.arguments`. An argument that holds constraints takes over its provisos.
    fn push_arguments(&mut self, form: &Form, arguments: &Arguments) -> Outcome<usize> {
        let first = self.arguments.len();
        for (argument, expression) in arguments.written.iter().zip(&arguments.values) {
            if form.applies(argument.parameter) {
                let constraints = self.evaluate_constraints(expression, 0)?;
                self.arguments.push(constraints);
            } else {
                self.push_argument(expression)?;
            }
        }
        Ok(first)
    }
}
