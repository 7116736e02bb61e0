//! Gives a `param` its value, and holds that to its bounds.

use super::{Interpreter, Outcome};
use crate::base::diagnostic::Diagnostic;
use crate::base::fault::Code;
use crate::eval::operators::{self, Operand};
use crate::eval::output::brief;
use crate::eval::program::{Expr, Param};
use crate::eval::value::Value;
use crate::syntax::ast::Operator;

impl Interpreter<'_> {
    pub(super) fn param(&mut self, param: &Param) -> Outcome<()> {
        let value = self.evaluate_for_host(&param.value)?;
        if let Some(bounds @ [low, high]) = &param.bounds {
            let ends = [self.evaluate_for_host(low)?, self.evaluate_for_host(high)?];
            self.require_within(param, &value, bounds, &ends)?;
        }
        self.values[param.id.0] = value;
        Ok(())
    }

    fn evaluate_for_host(&mut self, expression: &Expr) -> Outcome {
        let value = self.evaluate_for_name(expression)?;
        self.host.note_param(&expression.span, &value);
        Ok(value)
    }

    fn require_within(
        &self,
        param: &Param,
        value: &Value,
        bounds: &[Expr; 2],
        ends: &[Value; 2],
    ) -> Outcome<()> {
        let [low, high] =
            [0, 1].map(|end| Operand { value: &ends[end], span: &bounds[end].span });
        let own = Operand { value, span: &param.value.span };
        let place = low.span.to(high.span);
        let is_at_most = |a: Operand, b: Operand| -> Outcome<bool> {
            let outcome = operators::apply(Operator::AtMost, a, b, self.control)?;
            Ok(matches!(outcome, Value::Truth(truth) if truth.holds))
        };

        let [from, to] = ends.each_ref().map(brief);
        let wanted = Measure::of(low.value).zip(Measure::of(high.value));
        let wanted = match wanted.and_then(|(low, high)| low.joined(high)) {
            Some(wanted) if is_at_most(low, high)? => wanted,
            _ => {
                let message = format!("a `param` cannot run from {from} to {to}");
                let hint = "give two numbers or two lengths, the lower one first";
                return Err(
                    Diagnostic::new(Code::BadValue, message, hint).at(&place, "here")
                );
            }
        };
        let is_of_the_kind =
            Measure::of(value).and_then(|own| own.joined(wanted)) == Some(wanted);
        if is_of_the_kind && is_at_most(low, own)? && is_at_most(own, high)? {
            return Ok(());
        }

        let name = self.program.bindings[param.id.0].name.text();
        let message = format!(
            "`{name}` is {} from {from} to {to}, and cannot be {}",
            wanted.in_words(),
            brief(value)
        );
        let error = Diagnostic::new(
            Code::BadValue,
            message,
            "choose such a value, or change the bounds",
        );
        Err(error.at(own.span, "here").at(&place, "its bounds"))
    }
}

/// The kinds of value that may have bounds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Whole,
    Decimal,
    Length,
}

impl Measure {
    fn of(value: &Value) -> Option<Self> {
        match value.content() {
            Value::Integer(_) | Value::LargeInteger(_) => Some(Self::Whole),
            Value::Decimal(_) => Some(Self::Decimal),
            Value::Length(_) => Some(Self::Length),
            _ => None,
        }
    }

    /// The kind that holds both, if there is one.
    fn joined(self, other: Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self),
            (Self::Length, _) | (_, Self::Length) => None,
            _ => Some(Self::Decimal),
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Whole => "a whole number",
            Self::Decimal => "a number",
            Self::Length => "a length",
        }
    }
}
