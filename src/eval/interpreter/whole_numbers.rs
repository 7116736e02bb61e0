//! Short cuts for arithmetic on whole numbers, which is most of the work in a formula.
//!
//! Each gives `None` for anything unusual, and so leaves it, and every error, to the
//! general way.

use super::{Interpreter, Outcome};
use crate::eval::program::{Expr, ExprKind};
use crate::eval::value::Value;
use crate::eval::{operators, whole};
use crate::syntax::ast::Operator;

/// A short cut that fails has wasted its work. This bounds how often one part is tried.
const DEEPEST_SHORT_CUT: u32 = 6;

impl Interpreter<'_> {
    /// Evaluates one side of an operator.
    #[inline(always)]
    pub(super) fn operand(&mut self, expression: &Expr) -> Outcome {
        match self.whole_number(expression, DEEPEST_SHORT_CUT) {
            Some(number) => Ok(Value::Integer(number)),
            None => self.evaluate(expression),
        }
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

    /// Calculates without making a `Value` of each part.
    #[inline(always)]
    fn whole_number(&self, expression: &Expr, levels: u32) -> Option<i128> {
        let value = match &expression.kind {
            ExprKind::Constant(value) => value,
            ExprKind::Variable(id) => &self.values[id.0],
            ExprKind::Binary(operator, sides) => {
                return self.whole_result(*operator, sides, levels.checked_sub(1)?);
            }
            _ => return None,
        };
        match value {
            Value::Integer(number) => Some(*number),
            _ => None,
        }
    }

    fn whole_result(
        &self,
        operator: Operator,
        [left, right]: &[Expr; 2],
        levels: u32,
    ) -> Option<i128> {
        let left = self.whole_number(left, levels)?;
        let right = self.whole_number(right, levels)?;
        whole::exact(operator, left, right)
    }
}
