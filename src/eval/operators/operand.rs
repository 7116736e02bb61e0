//! One side of an operator.

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::fault::Code;
use crate::eval::value::Value;
use crate::syntax::ast::Operator;

#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub value: &'a Value,
    pub span: &'a Span,
}

/// The error for an operator that has no meaning between these two kinds.
pub fn unsuited(
    operator: Operator,
    left: Operand,
    right: Operand,
    hint: &str,
) -> Diagnostic {
    let [first, second] = [left.value.kind(), right.value.kind()];
    let message = format!(
        "`{}` does not work on {first} and {second}",
        operator.symbol()
    );
    Diagnostic::new(Code::WrongKind, message, hint)
        .at(left.span, first)
        .at(right.span, second)
}
