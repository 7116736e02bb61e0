//! Evaluates expressions.

use super::{Interpreter, Outcome};
use crate::base::diagnostic::{Diagnostic, Locate, Span};
use crate::base::fault::Code;
use crate::base::limits::TEXT_LENGTH;
use crate::eval::operators::Operand;
use crate::eval::program::{Clause, Expr, ExprKind, Field, Fold, Operation, TextPart};
use crate::eval::value::{FieldNames, List, Record, Value, needed_in_advance};
use crate::eval::{constants, fields, operators, output};
use crate::render::Styled;
use crate::syntax::ast::Operator;

/// What a text is put together for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Value,
    /// The text is only shown, so an unknown may stand in it as it was written.
    Output,
}

impl Interpreter<'_> {
    /// Evaluates a value that is only shown, and that the script cannot read again.
    pub(super) fn evaluate_to_show(&mut self, expression: &Expr) -> Outcome {
        match &expression.kind {
            ExprKind::Text(parts) => {
                self.interpolate(parts, &expression.span, Purpose::Output)
            }
            _ => self.evaluate(expression),
        }
    }

    pub(super) fn evaluate(&mut self, expression: &Expr) -> Outcome {
        let span = &expression.span;
        match &expression.kind {
            ExprKind::Constant(value) => Ok(value.clone()),
            ExprKind::Variable(id) => Ok(self.values[id.0].clone()),
            ExprKind::Text(parts) => self.interpolate(parts, span, Purpose::Value),
            ExprKind::List(items) => self.list(items, span),
            ExprKind::Record(names, values) => self.record(names, values, span),
            ExprKind::Field(field) => self.field(field),
            ExprKind::Build(item, clauses) => self.build(item, clauses, span),
            ExprKind::Fold(fold) => self.fold(fold),
            ExprKind::If(cases, otherwise) => self.if_expr(cases, otherwise, span),
            ExprKind::Not(inner) => {
                let value = &self.evaluate(inner)?;
                operators::not(Operand { value, span: &inner.span })
            }
            ExprKind::Negate(inner) => {
                let value = &self.evaluate(inner)?;
                operators::negate(Operand { value, span })
            }
            ExprKind::Chain(first, operations) => self.chain(first, operations),
            ExprKind::Call(id, targets, arguments) => {
                self.call_function(*id, targets, arguments, span)
            }
            ExprKind::Builtin(form, arguments) => {
                self.call_builtin(form, arguments, span)
            }
        }
    }

    fn list(&mut self, items: &[Expr], span: &Span) -> Outcome {
        let mut list = List::default();
        for item in items {
            list.push(self.evaluate(item)?).at(span)?;
        }
        Ok(list.into())
    }

    fn record(&mut self, names: &FieldNames, values: &[Expr], span: &Span) -> Outcome {
        let values = values
            .iter()
            .map(|value| self.evaluate(value))
            .collect::<Outcome<_>>()?;
        Ok(Record::new(names.clone(), values).at(span)?.into())
    }

    fn field(&mut self, field: &Field) -> Outcome {
        let owner = self.evaluate(&field.owner)?;
        let name = field.name.text();
        let found = fields::read(&owner, name, self.control).unwrap_or_else(|| {
            let namesake =
                field.namesake.map(|id| &self.program.functions[id.0].signature);
            let parameters = namesake.map(|signature| signature.parameters.len());
            Err(fields::missing(&owner, &field.owner.span, name, parameters))
        });
        found.at(&field.name)
    }

    fn build(&mut self, item: &Expr, clauses: &[Clause], span: &Span) -> Outcome {
        let mut list = List::default();
        self.each_pass(clauses, &mut |interpreter| {
            list.push(interpreter.evaluate_operand(item)?).at(span)
        })?;
        Ok(list.into())
    }

    fn fold(&mut self, fold: &Fold) -> Outcome {
        self.values[fold.name.0] = self.evaluate_for_name(&fold.start)?;
        self.each_pass(&fold.clauses, &mut |interpreter| {
            interpreter.values[fold.name.0] =
                interpreter.evaluate_for_name(&fold.next)?;
            Ok(())
        })?;
        let last = self.values[fold.name.0].clone();
        self.unbind(&[fold.name]);
        Ok(last)
    }

    /// Runs `pass` for each iteration that the `clauses` let through.
    fn each_pass(
        &mut self,
        clauses: &[Clause],
        pass: &mut impl FnMut(&mut Self) -> Outcome<()>,
    ) -> Outcome<()> {
        match clauses {
            [] => pass(self),
            [Clause::For(header), rest @ ..] => {
                self.iterate(header, &mut |interpreter| interpreter.each_pass(rest, pass))
            }
            [Clause::If(test), rest @ ..] => {
                let outcome = self.test(test)?;
                if outcome.is_constraint() && outcome.has_unknown() {
                    return Err(unknown_filter(&outcome, &test.span));
                }
                match truth_of(&outcome, &test.span)? {
                    true => self.each_pass(rest, pass),
                    false => Ok(()),
                }
            }
        }
    }

    /// Evaluates an `if` expression. A case whose test is a constraint is undecided until
    /// the search, so its value is kept, and combined with that of the cases after it.
    fn if_expr(&mut self, cases: &[[Expr; 2]], otherwise: &Expr, span: &Span) -> Outcome {
        let mut undecided = Vec::new();
        let mut last = otherwise;
        for case @ [test, value] in cases {
            let outcome = self.test(test)?;
            if outcome.is_constraint() {
                let before = self.provisos.mark();
                let value = self.evaluate(value)?;
                self.provisos.guard(before, &outcome, true).at(span)?;
                undecided.push((case, outcome, value, self.provisos.mark()));
            } else if truth_of(&outcome, &test.span)? {
                last = value;
                break;
            }
        }

        let mut result = self.evaluate(last)?;
        for ([test, then], outcome, value, after) in undecided.iter().rev() {
            self.provisos.guard(*after, outcome, false).at(span)?;
            let branches = [
                Operand { value, span: &then.span },
                Operand { value: &result, span: &last.span },
            ];
            let test = Operand { value: outcome, span: &test.span };
            result = operators::choose(test, branches, span)?;
        }
        Ok(result)
    }

    fn test(&mut self, test: &Expr) -> Outcome {
        let wanted_reasons = std::mem::replace(&mut self.wants_reasons, false);
        let value = self.evaluate(test)?;
        self.wants_reasons = wanted_reasons;
        Ok(value)
    }

    /// Evaluates the test of an `if` statement, which must be known.
    pub(super) fn holds(&mut self, test: &Expr) -> Outcome<bool> {
        truth_of(&self.test(test)?, &test.span)
    }

    fn chain(&mut self, first: &Expr, operations: &[Operation]) -> Outcome {
        let mut value = self.evaluate_operand(first)?;
        for operation in operations {
            value = self.operate(first, value, operation)?;
        }
        Ok(value)
    }

    /// Applies an operator to the value so far, in a chain that starts with `first`.
    fn operate(&mut self, first: &Expr, left: Value, operation: &Operation) -> Outcome {
        let operator = operation.operator;
        let is_settled = match (&left, operator) {
            (Value::Truth(truth), Operator::Or) => truth.holds,
            (Value::Truth(truth), Operator::And) => !truth.holds,
            _ => false,
        };
        if is_settled {
            return Ok(left);
        }

        let before_right = self.provisos.mark();
        let right = self.evaluate_operand(&operation.right)?;
        if let Some(result) = self.on_whole_numbers(operator, &left, &right) {
            return Ok(result);
        }
        if matches!(operator, Operator::And | Operator::Or) && left.is_constraint() {
            let goes_on_if = operator == Operator::And;
            self.provisos
                .guard(before_right, &left, goes_on_if)
                .at(&operation.right.span)?;
        }

        let left = Operand { value: &left, span: &operation.left };
        let right = Operand { value: &right, span: &operation.right.span };
        let result = operators::apply(operator, left, right, self.control);
        let result = result.map_err(|error| {
            let others = [right.value, left.value];
            self.with_shadowing_hint(error, [first, &operation.right], |index, word| {
                word.kind() == others[index].kind()
            })
        })?;
        if matches!(
            operator,
            Operator::Divide | Operator::Remainder | Operator::Power
        ) {
            self.provisos.note(&result);
        }
        Ok(result)
    }

    fn interpolate(
        &mut self,
        parts: &[TextPart],
        span: &Span,
        purpose: Purpose,
    ) -> Outcome {
        let mut text = Styled::default();
        for part in parts {
            match part {
                TextPart::Plain(plain) => text.text.push_str(plain),
                TextPart::Inserted(inserted) => {
                    let place = &inserted.span;
                    let mut value = self.evaluate(inserted)?;
                    if purpose == Purpose::Output && value.has_unknown() {
                        let spelt = output::printed(&value, &TEXT_LENGTH, self.control);
                        value = spelt.and_then(Value::styled).at(place)?;
                    }
                    let known = value.as_known().ok_or_else(|| {
                        needed_in_advance("a part of a text", &value, place)
                    })?;
                    output::append_text(known, &mut text, &TEXT_LENGTH, self.control)
                        .at(place)?;
                }
            }
        }
        Value::styled(text).at(span)
    }

    /// Adds a hint to an error about a wrong kind, if the operand at fault is a name that
    /// shadows a built-in word. `would_fit(index, word)` tells whether the word would
    /// have been valid as the operand at `index`.
    #[cold]
    pub(super) fn with_shadowing_hint<'a>(
        &self,
        mut error: Diagnostic,
        operands: impl IntoIterator<Item = &'a Expr>,
        would_fit: impl Fn(usize, &Value) -> bool,
    ) -> Diagnostic {
        let hiding = operands.into_iter().enumerate().find_map(|(index, operand)| {
            let ExprKind::Variable(id) = operand.kind else {
                return None;
            };
            let name = &self.program.bindings[id.0].name;
            let word = constants::find(name.text())?.value();
            let is_blamed = error
                .labels
                .iter()
                .any(|label| label.span.range == operand.span.range);
            (error.code == Code::WrongKind && is_blamed && would_fit(index, &word))
                .then_some(name)
        });
        let Some(binding) = hiding else { return error };

        let name = binding.text();
        error.hint = format!(
            "the `{name}` of line {} hides the built-in `{name}`; give yours another \
             name",
            binding.line()
        );
        let uses = std::mem::take(&mut error.labels);
        error = error.at(binding, format!("this hides the built-in `{name}`"));
        error.labels.extend(uses);
        error
    }
}

fn truth_of(value: &Value, span: &Span) -> Outcome<bool> {
    match value.content() {
        Value::Truth(truth) => Ok(truth.holds),
        _ => Err(operators::not_a_truth("if", Operand { value, span })),
    }
}

fn unknown_filter(test: &Value, span: &Span) -> Diagnostic {
    let mut error = needed_in_advance("the `if` of a list builder", test, span);
    error.hint = "keep every item, and choose its value; to count, write \
                  `sum([if … then 1 else 0 for …])`"
        .into();
    error
}
