//! What the operators do with the values on their two sides.

mod arithmetic;
mod cellwise;
mod comparison;
mod list_order;
mod logic;
mod operand;
mod unknown;
mod unknown_equality;

use super::value::Value;
use crate::base::control::Control;
use crate::base::diagnostic::Diagnostic;
use crate::syntax::ast::Operator;
pub use arithmetic::{negate, result_of};
pub use comparison::of as comparison_of;
pub use logic::{not, not_a_truth};
pub use operand::Operand;
pub use unknown::{Choice, choose};
pub use unknown_equality::unknown_equality;

pub fn apply(
    operator: Operator,
    left: Operand,
    right: Operand,
    control: &Control,
) -> Result<Value, Diagnostic> {
    if matches!(operator, Operator::And | Operator::Or) {
        return logic::connect(operator, left, right);
    }
    match comparison::of(operator) {
        Some(comparison) => {
            comparison::compare(operator, comparison, left, right, control)
        }
        None => arithmetic::calculate(operator, left, right),
    }
}
