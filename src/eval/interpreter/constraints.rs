//! Evaluates the constraints of a declaration, a `where` or a `satisfies`, and refuses
//! unknowns in the arguments that must be known.

use super::{Interpreter, Outcome};
use crate::base::diagnostic::{Locate, Span};
use crate::eval::builtins::{Form, shape_of_members};
use crate::eval::program::{Arguments, BindingId, Expr};
use crate::eval::value::needed_in_advance;
use crate::grid::UnknownGrid;

impl Interpreter<'_> {
    /// Like `push_arguments`, for a call whose constraints use `this`. They are evaluated
    /// last, as the other arguments decide the shape of `this`.
    pub(super) fn push_arguments_with_this(
        &mut self,
        form: &Form,
        this: BindingId,
        arguments: &Arguments,
        span: &Span,
    ) -> Outcome<usize> {
        let first = self.arguments.len();
        let sees_this =
            |index: usize| form.binds_this_in(arguments.written[index].parameter);
        for (index, expression) in arguments.values.iter().enumerate() {
            let value = match sees_this(index) {
                true => true.into(),
                false => self.evaluate(expression)?,
            };
            self.arguments.push(value);
        }

        // `this` has the shape of the collection that the call is about. A declaration has
        // none, but with `true` for its constraints it gives one.
        self.refuse_unknowns(form, arguments, first)?;
        let about = arguments.written.iter().position(|argument| argument.parameter == 0);
        let mut shape =
            about.and_then(|index| shape_of_members(&self.arguments[first + index]));
        if shape.is_none() {
            shape = shape_of_members(&self.run_form(form, arguments, first, span)?);
        }
        if let Some(shape) = shape {
            self.values[this.0] =
                UnknownGrid::sought(shape, self.open_searches + 1).at(span)?.into();
        }

        for (index, expression) in arguments.values.iter().enumerate() {
            if sees_this(index) {
                self.arguments[first + index] =
                    self.evaluate_constraints(expression, 1)?;
            }
        }
        self.unbind(&[this]);
        Ok(first)
    }

    /// `searches` is 1 if the constraints have a `this` of their own, and otherwise 0.
    pub(super) fn evaluate_constraints(
        &mut self,
        expression: &Expr,
        searches: usize,
    ) -> Outcome {
        let mark = self.provisos.mark();
        self.open_searches += searches;
        let constraints = self.evaluate(expression)?;
        self.open_searches -= searches;

        let place = &expression.span;
        self.provisos
            .hand_over(mark, self.open_searches, constraints, place)
            .at(place)
    }

    /// Evaluates what a `let` or a function's parameter is bound to.
    #[inline]
    pub(super) fn evaluate_for_name(&mut self, expression: &Expr) -> Outcome {
        let mark = self.provisos.mark();
        let value = self.evaluate_operand(expression)?;
        if !self.provisos.has_any_since(mark) {
            return Ok(value);
        }
        let place = &expression.span;
        self.provisos.attach(mark, self.open_searches, value, place).at(place)
    }

    /// Fails if an argument has an unknown in it. Only the constraints that the call
    /// applies may have any, and they must not depend on the `this` of an enclosing call.
    pub(super) fn refuse_unknowns(
        &self,
        form: &Form,
        arguments: &Arguments,
        first: usize,
    ) -> Outcome<()> {
        for (argument, value) in arguments.written.iter().zip(&self.arguments[first..]) {
            let is_refused = if form.applies(argument.parameter) {
                let level = value.dependence().level();
                level.is_some_and(|level| level <= self.open_searches)
            } else {
                // A value of the wrong kind gets a better message from the call.
                let parameter = &form.signature.parameters[argument.parameter];
                value.has_unknown() && parameter.takes(value)
            };
            if is_refused {
                let what = form.signature.describe(argument.parameter);
                return Err(needed_in_advance(&what, value, &argument.span));
            }
        }
        Ok(())
    }
}
