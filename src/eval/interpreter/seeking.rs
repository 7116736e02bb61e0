//! Gives `this` its value, in the constraints of a declaration or a `where`.

use super::{Interpreter, Outcome};
use crate::diagnostic::{Locate, Span};
use crate::eval::builtins::Form;
use crate::eval::program::{Arguments, BindingId};
use crate::eval::value::{Value, needed_in_advance};
use crate::lattice::UnknownGrid;

impl Interpreter<'_> {
    /// As `push_arguments`. The constraints come last, once the shape of `this` is known.
    pub(super) fn push_arguments_seeking(
        &mut self,
        form: &Form,
        this: BindingId,
        arguments: &Arguments,
        span: &Span,
    ) -> Outcome<usize> {
        let first = self.arguments.len();
        let sees_this = |index: usize| form.seeks_by(arguments.written[index].parameter);
        for (index, expression) in arguments.values.iter().enumerate() {
            let value = match sees_this(index) {
                true => true.into(),
                false => self.evaluate(expression)?,
            };
            self.arguments.push(value);
        }

        // With `true` for its constraints, the call gives a collection of the same shape.
        self.refuse_unknowns(form, arguments, first)?;
        if let Value::Collection(members) = self.run_form(form, arguments, first, span)? {
            let level = self.open_searches + 1;
            let grid = UnknownGrid::sought(members.collection.shape, level).at(span)?;
            self.values[this.0] = grid.into();
        }

        self.open_searches += 1;
        for (index, expression) in arguments.values.iter().enumerate() {
            if sees_this(index) {
                self.arguments[first + index] = self.evaluate(expression)?;
            }
        }
        self.open_searches -= 1;
        self.unbind(&[this]);
        Ok(first)
    }

    /// Fails if an argument depends on the `this` of a search that is still being declared.
    pub(super) fn refuse_unknowns(
        &self,
        form: &Form,
        arguments: &Arguments,
        first: usize,
    ) -> Outcome<()> {
        for (argument, value) in arguments.written.iter().zip(&self.arguments[first..]) {
            let level = value.extent().level.map(usize::from);
            if level.is_some_and(|level| level <= self.open_searches) {
                let what = form.signature.describe(argument.parameter);
                return Err(needed_in_advance(&what, &argument.span));
            }
        }
        Ok(())
    }
}
