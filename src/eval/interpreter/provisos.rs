//! Remembers each division by an unknown, and each unknown position, whether or not the
//! result is used.
//!
//! A proviso is the condition under which an operation is defined, such as a divisor not
//! being zero. A grid that breaks one is no member. A formula carries the provisos of its
//! own parts, but a script may work out a quotient and then drop it. So each proviso is
//! also noted here, until the constraint that it was worked out for takes it over.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::base::diagnostic::Span;
use crate::base::fault::Result;
use crate::eval::value::{List, Value};
use crate::grid::{Expression, Formula, Operation, within_limit};

#[derive(Default)]
pub struct PendingProvisos(Vec<PendingProviso>);

/// The number of provisos at some moment. Later ones belong to the expression begun then.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize);

struct PendingProviso {
    /// The proviso as it stands in the quotient, by which `release` recognises it.
    original: Expression,
    /// The proviso, weakened to hold for every grid on which the division is not reached.
    test: Expression,
    /// What needs the proviso. It tells what grid's cells are involved.
    operation: Expression,
    /// Whether a constraint has taken the proviso over.
    is_taken: bool,
}

impl PendingProviso {
    /// Whether no constraint has taken the proviso yet, and it involves more than the
    /// `this` of the open searches: a `cell`, or the `this` of a search further in.
    fn is_beyond(&self, open_searches: usize) -> bool {
        let is_within = |formula: &Expression| formula.is_within_level(open_searches);
        !(self.is_taken || is_within(&self.operation) && is_within(&self.test))
    }
}

impl PendingProvisos {
    #[inline]
    pub fn mark(&self) -> Checkpoint {
        Checkpoint(self.0.len())
    }

    #[inline]
    pub fn has_any_since(&self, mark: Checkpoint) -> bool {
        self.0.len() > mark.0
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Notes the proviso of a quotient, a remainder or a power. A grid's cells share one.
    pub fn note(&mut self, result: &Value) {
        let quotient = match result {
            Value::UnknownNumber(number) => &number.expression,
            Value::UnknownGrid(grid) => &grid.cells[0],
            _ => return,
        };
        if let Some(proviso) = quotient.outer_proviso() {
            self.push(proviso, quotient);
        }
    }

    /// Notes the proviso that an unknown position is within range.
    pub fn note_position(&mut self, proviso: &Expression) {
        self.push(proviso, proviso);
    }

    fn push(&mut self, proviso: &Expression, operation: &Expression) {
        self.0.push(PendingProviso {
            original: proviso.clone(),
            test: proviso.clone(),
            operation: operation.clone(),
            is_taken: false,
        });
    }

    /// Makes the provisos since `mark` apply only where `condition` equals `outcome`.
    pub fn guard(
        &mut self,
        mark: Checkpoint,
        condition: &Value,
        outcome: bool,
    ) -> Result<()> {
        if !self.has_any_since(mark) {
            return Ok(());
        }
        let Some(condition) = condition.as_test().transpose()? else {
            return Ok(());
        };
        for pending in &mut self.0[mark.0..] {
            let [then, otherwise] = match outcome {
                true => [pending.test.clone(), Formula::TRUE],
                false => [Formula::TRUE, pending.test.clone()],
            };
            pending.test =
                Formula::new(Operation::If, vec![condition.clone(), then, otherwise])?;
        }
        Ok(())
    }

    /// The conjunction of the provisos since `mark` that no open search will take.
    fn joined(
        &self,
        mark: Checkpoint,
        open_searches: usize,
    ) -> Result<Option<Expression>> {
        let own = self.0[mark.0..].iter().filter(|it| it.is_beyond(open_searches));
        let tests = within_limit(own.map(|pending| Ok(pending.test.clone())))?;
        // The tests are not simplified, so that `release` can recognise their nodes.
        Ok((!tests.is_empty()).then(|| Formula::node(Operation::All, tests)))
    }

    /// Attaches the provisos since `mark` to a value that is given a name. The value may
    /// be applied to any grid later, so it has to carry its provisos on `cell`.
    #[cold]
    pub fn attach(
        &self,
        mark: Checkpoint,
        open_searches: usize,
        value: Value,
        place: &Span,
    ) -> Result<Value> {
        match self.joined(mark, open_searches)? {
            Some(proviso) => value.provided(&proviso, place),
            None => Ok(value),
        }
    }

    /// Adds to constraints the provisos on the grid that they are about to be applied to.
    pub fn hand_over(
        &mut self,
        mark: Checkpoint,
        open_searches: usize,
        constraints: Value,
        place: &Span,
    ) -> Result<Value> {
        let proviso = self.joined(mark, open_searches)?;
        for pending in &mut self.0[mark.0..] {
            pending.is_taken |= pending.is_beyond(open_searches);
        }
        self.release(&constraints, open_searches);

        let Some(proviso) = proviso else {
            return Ok(constraints);
        };
        let Some(list) = constraints.as_list() else {
            return constraints.provided(&proviso, place);
        };
        let last = Value::from(true).provided(&proviso, place)?;
        Ok(List::of(list.iter().chain([last]))?.into())
    }

    /// Marks as taken the provisos that `constraints` already carry. A constraint may be
    /// made outside the call that applies it, and its `cell` is then no cell of the
    /// search around that call.
    fn release(&mut self, constraints: &Value, open_searches: usize) {
        if self.0.is_empty() {
            return;
        }
        let items = match constraints.as_list() {
            Some(list) => list.iter().collect(),
            None => vec![constraints.clone()],
        };
        let mut nodes = FxHashSet::default();
        for constraint in items.iter().filter_map(Value::as_constraint) {
            let formulas =
                constraint.rules.iter().filter_map(|placed| placed.rule.expression());
            for formula in formulas.filter(|formula| formula.has_provisos()) {
                formula.gather_nodes(&mut nodes);
            }
        }
        if nodes.is_empty() {
            return;
        }

        for pending in &mut self.0 {
            if let Formula::Node(node) = &pending.original
                && nodes.contains(&Arc::as_ptr(node))
            {
                pending.is_taken |= pending.is_beyond(open_searches);
            }
        }
    }
}
