//! Short cuts for arithmetic on whole numbers, which is most of the work in a formula.
//!
//! Each gives `None` for anything unusual, and so leaves it, and every error, to the
//! general way.

use super::{Interpreter, Outcome};
use crate::eval::program::{BindingId, Expr, ExprKind, Function, Operation};
use crate::eval::value::Value;
use crate::eval::{operators, whole};
use crate::syntax::ast::Operator;

/// A short cut that fails has wasted its work. This bounds how often one part is tried.
const DEEPEST_SHORT_CUT: u32 = 8;

impl Interpreter<'_> {
    /// Evaluates what is often plain arithmetic: an operand, an item or a result.
    #[inline(always)]
    pub(super) fn evaluate_operand(&mut self, expression: &Expr) -> Outcome {
        match self.whole_number(expression, DEEPEST_SHORT_CUT) {
            Some(number) => Ok(Value::Integer(number.into())),
            None => self.evaluate(expression),
        }
    }

    /// Evaluates an argument, and adds it to those of the calls that are under way.
    #[inline(always)]
    pub(super) fn push_argument(&mut self, expression: &Expr) -> Outcome<()> {
        if let Some(number) = self.whole_number(expression, DEEPEST_SHORT_CUT) {
            self.arguments.push(Value::Integer(number.into()));
        } else {
            let value = self.evaluate(expression)?;
            self.arguments.push(value);
        }
        Ok(())
    }

    /// Sets a function's parameters, and says whether it could set them all. Arithmetic
    /// makes no calls, so none of them is read or set again before the last is known.
    #[inline(always)]
    pub(super) fn bind_whole_numbers(
        &mut self,
        targets: &[BindingId],
        arguments: &[Expr],
    ) -> bool {
        for (target, argument) in targets.iter().zip(arguments) {
            let Some(number) = self.whole_number(argument, DEEPEST_SHORT_CUT) else {
                return false;
            };
            self.values[target.0].set_integer(number.into());
        }
        true
    }

    /// The result of a function that is one formula. Its parameters are set.
    #[inline(always)]
    pub(super) fn whole_body(&self, function: &Function) -> Option<i64> {
        if !function.body.statements.is_empty() {
            return None;
        }
        self.whole_number(&function.result, DEEPEST_SHORT_CUT)
    }

    #[inline(always)]
    pub(super) fn on_whole_numbers(
        &self,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Option<Value> {
        let (&Value::Integer(a), &Value::Integer(b)) = (left, right) else {
            return None;
        };
        match operators::comparison_of(operator) {
            None => whole::exact(operator, a, b).map(Value::Integer),
            Some(_) if self.wants_reasons => None,
            Some(comparison) => Some(comparison.accepts(a.cmp(&b)).into()),
        }
    }

    /// Calculates without making a `Value` of each part, in 64 bits, which fit a
    /// register.
    #[inline(always)]
    fn whole_number(&self, expression: &Expr, levels: u32) -> Option<i64> {
        let value = match &expression.kind {
            ExprKind::Constant(value) => value,
            ExprKind::Variable(id) => &self.values[id.0],
            ExprKind::Chain(first, operations) => {
                return self.whole_result(first, operations, levels.checked_sub(1)?);
            }
            ExprKind::If(cases, otherwise) => {
                return self.whole_choice(cases, otherwise, levels.checked_sub(1)?);
            }
            _ => return None,
        };
        match value {
            Value::Integer(number) => i64::try_from(*number).ok(),
            _ => None,
        }
    }

    fn whole_choice(
        &self,
        cases: &[[Expr; 2]],
        otherwise: &Expr,
        levels: u32,
    ) -> Option<i64> {
        for [test, value] in cases {
            if self.whole_comparison(test, levels)? {
                return self.whole_number(value, levels);
            }
        }
        self.whole_number(otherwise, levels)
    }

    #[inline(always)]
    fn whole_comparison(&self, test: &Expr, levels: u32) -> Option<bool> {
        let ExprKind::Chain(first, operations) = &test.kind else {
            return None;
        };
        let (last, before) = operations.split_last()?;
        let comparison = operators::comparison_of(last.operator)?;
        let left = self.whole_result(first, before, levels)?;
        let right = self.whole_number(&last.right, levels)?;
        Some(comparison.accepts(left.cmp(&right)))
    }

    fn whole_result(
        &self,
        first: &Expr,
        operations: &[Operation],
        levels: u32,
    ) -> Option<i64> {
        let mut result = self.whole_number(first, levels)?;
        for Operation { operator, right, .. } in operations {
            let right = self.whole_number(right, levels)?;
            result = whole::exact(*operator, result.into(), right.into())?
                .try_into()
                .ok()?;
        }
        Some(result)
    }
}
