//! `<` and its kin on two lists, in the order of `sort`. Their items may be unknown.

use std::cmp::Ordering;

use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::eval::order::Sorter;
use crate::eval::value::Value;
use crate::grid::formula::Precedence;
use crate::grid::{Comparison, Expression, Unknown};

/// The test that two lists compare in this way. It is a number if both are known.
pub fn list_order(
    left: &Value,
    comparison: Comparison,
    right: &Value,
    control: &Control,
) -> Result<Expression> {
    if comparison.accepts(Ordering::Greater) {
        return list_order(right, comparison.swapped(), left, control);
    }
    let Precedence { is_less, is_at_most } = precedence(left, right, control)?;
    Ok(if comparison == Comparison::LESS {
        is_less
    } else {
        is_at_most
    })
}

fn precedence(a: &Value, b: &Value, control: &Control) -> Result<Precedence<Unknown>> {
    control.check()?;
    if let (Some(a), Some(b)) = (a.as_known(), b.as_known()) {
        let mut sorter = Sorter::default();
        let ordering = sorter.compare(a, b);
        return sorter.finish().map(|()| Precedence::known(ordering));
    }
    if let (Some(a), Some(b)) = (a.as_expression(), b.as_expression()) {
        return Precedence::of_numbers(a, b);
    }
    if let (Some(a), Some(b)) = (a.as_test(), b.as_test()) {
        return Precedence::of_numbers(a?, b?);
    }
    let (Some(a), Some(b)) = (a.as_list(), b.as_list()) else {
        bail!(WrongKind, "there is no order between {} and {}", a.kind(), b.kind();
            hint: "in a constraint, compare lists of whole numbers, such as `values(…)` \
                makes of a grid");
    };

    let pairs = a.iter().zip(b.iter()).map(|(a, b)| precedence(&a, &b, control));
    let mut pairs = pairs.collect::<Result<Vec<_>>>()?;
    pairs.push(Precedence::known(a.len().cmp(&b.len())));
    Precedence::of_lists(&pairs)
}
