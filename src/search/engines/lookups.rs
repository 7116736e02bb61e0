//! Narrows a constraint that looks cells up at unknown positions, as the associative law
//! does. Of its many cells only a few matter, and only the positions tell which.
//!
//! So it is evaluated lazily, as far as the fixed cells allow. If that comes to wait on
//! just one cell, each of its values is tried.

use super::narrow::Narrower;
use crate::grid::formula::{Formula, Operation};

/// What a formula comes to, with some cells open.
#[derive(Clone, Copy)]
enum Partial {
    Known(i128),
    /// It needs this cell next, and no other is in sight.
    WaitsFor(usize),
    WaitsForSeveral,
}

impl<const W: usize> Narrower<'_, W> {
    pub(super) fn revise_indirect(&mut self, test: &Formula) -> bool {
        let cell = match self.partial(test, None) {
            Partial::Known(truth) => return truth != 0,
            Partial::WaitsFor(cell) => cell,
            Partial::WaitsForSeveral => return true,
        };
        let mut kept = self.domains[cell];
        for value in kept.iter() {
            if let Partial::Known(0) =
                self.partial(test, Some((cell, self.values.numbers[value])))
            {
                kept.toggle(value);
            }
        }
        self.scratch.narrowed.push((cell, kept));
        !kept.is_empty()
    }

    /// `tried` is an open cell, with a number that it is taken to hold.
    #[inline(always)]
    fn partial(&mut self, formula: &Formula, tried: Option<(usize, i64)>) -> Partial {
        match (formula, tried) {
            (&Formula::Number(number), _) => Partial::Known(number),
            (&Formula::Leaf(cell), Some((own, number))) if cell == own => {
                Partial::Known(number.into())
            }
            (&Formula::Leaf(cell), _) if self.domains[cell].is_single() => {
                Partial::Known(self.values.numbers[self.domains[cell].lowest()].into())
            }
            (&Formula::Leaf(cell), _) => Partial::WaitsFor(cell),
            (Formula::Node(node), _) => {
                self.partial_of(node.operation, &node.operands, tried)
            }
        }
    }

    fn partial_of(
        &mut self,
        operation: Operation,
        operands: &[Formula],
        tried: Option<(usize, i64)>,
    ) -> Partial {
        self.steps += 1;
        if matches!(operation, Operation::Element | Operation::If) {
            let selector = match self.partial(&operands[0], tried) {
                Partial::Known(selector) => selector,
                waiting => return waiting,
            };
            let index = if operation == Operation::If {
                (selector == 0).into()
            } else {
                selector
            };
            let chosen =
                usize::try_from(index).ok().and_then(|index| operands[1..].get(index));
            return chosen.map_or(Partial::Known(0), |item| self.partial(item, tried));
        }

        let first = self.scratch.known.len();
        let mut waiting = None;
        for operand in operands {
            match (self.partial(operand, tried), waiting) {
                (Partial::Known(number), _) if operation.is_settled_by(number) => {
                    waiting = Some(Partial::Known(number));
                    break;
                }
                (Partial::Known(number), _) => self.scratch.known.push(number),
                (Partial::WaitsFor(cell), Some(Partial::WaitsFor(other)))
                    if cell == other => {}
                (own, None) => waiting = Some(own),
                _ => waiting = Some(Partial::WaitsForSeveral),
            }
        }
        let known = self.scratch.known[first..].iter().copied();
        let result = waiting.unwrap_or_else(|| {
            Partial::Known(operation.apply(known).unwrap_or_default())
        });
        self.scratch.known.truncate(first);
        result
    }
}
