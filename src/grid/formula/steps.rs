//! Turns the parts that a formula shares into steps, which are worked out once.
//!
//! Only a formula with much sharing is rewritten. The search sees little of what is
//! inside a `Steps`, and so does better with a few parts written twice.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Formula, Node, Operation};
use crate::base::fault::Result;
use crate::base::limits::FORMULA_SIZE;

/// A formula gets steps if that makes it this many times smaller.
const LEAST_GAIN: usize = 4;
/// A formula of this size is left as it is.
const SMALL: usize = 256;

/// For each node that may be shared, how many operands of other nodes it is.
type Uses = FxHashMap<*const Node<usize>, usize>;

impl Formula {
    /// The formula as a tree of limited size. Each test of an `All`, or each term of a
    /// `Sum`, has steps of its own, so that they can be taken apart later.
    pub fn with_steps(&self) -> Result<Self> {
        let (operation, parts) = match self.parts() {
            Some((Operation::Sum, terms)) => (Operation::Sum, terms.iter().collect()),
            _ => (Operation::All, self.conjuncts()),
        };
        let mut size = 0;
        let mut rewritten = Vec::new();
        for part in parts {
            let part = part.as_steps_if_smaller();
            size = FORMULA_SIZE.admit(part.size().saturating_add(size))?;
            rewritten.push(part);
        }
        match rewritten.len() {
            1 => Ok(rewritten.remove(0)),
            _ => Self::new(operation, rewritten),
        }
    }

    /// The tests that must all hold. One that is shared is listed once.
    fn conjuncts(&self) -> Vec<&Self> {
        let mut conjuncts = Vec::new();
        let mut seen = FxHashSet::default();
        let mut waiting = vec![self];
        while let Some(test) = waiting.pop() {
            match test {
                Self::Node(node) if !seen.insert(Arc::as_ptr(node)) => {}
                Self::Node(node) if node.operation == Operation::All => {
                    waiting.extend(&node.operands);
                }
                _ => conjuncts.push(test),
            }
        }
        conjuncts
    }

    fn as_steps_if_smaller(&self) -> Self {
        let mut uses = Uses::default();
        if self.size() <= SMALL || self.size() / LEAST_GAIN < self.count_uses(&mut uses) {
            return self.clone();
        }
        let mut steps = Vec::new();
        let result = self.using_steps(&uses, &mut steps, &mut FxHashMap::default());
        steps.push(result);
        Self::node(Operation::Steps, steps)
    }

    /// Returns the size of the parts that were not seen before.
    fn count_uses(&self, uses: &mut Uses) -> usize {
        let Self::Node(node) = self else {
            return 1;
        };
        let times = uses.entry(Arc::as_ptr(node)).or_default();
        *times += 1;
        if *times > 1 {
            return 1;
        }
        1 + node.operands.iter().map(|it| it.count_uses(uses)).sum::<usize>()
    }

    /// `indices` has the step of each shared node that has become one.
    fn using_steps(
        &self,
        uses: &Uses,
        steps: &mut Vec<Self>,
        indices: &mut Uses,
    ) -> Self {
        let Self::Node(node) = self else {
            return self.clone();
        };
        let address = Arc::as_ptr(node);
        if let Some(&index) = indices.get(&address) {
            return Self::step(index);
        }
        let operands =
            node.operands.iter().map(|it| it.using_steps(uses, steps, indices));
        let own = Self::node(node.operation, operands.collect());
        if uses[&address] == 1 {
            return own;
        }
        indices.insert(address, steps.len());
        steps.push(own);
        Self::step(steps.len() - 1)
    }

    fn step(index: usize) -> Self {
        Self::node(Operation::Step(index as u32), Vec::new())
    }

    /// The normal form of a `Steps`. A step that has become trivial is written in where it
    /// is used, and one that is no longer used is dropped.
    pub(super) fn normal_steps(
        steps: &[Self],
        replacement: &dyn Fn(usize) -> Self,
    ) -> Self {
        let mut kept = Vec::new();
        let mut stand_ins = Vec::new();
        for step in &steps[..steps.len() - 1] {
            let step = step.normalised_after(&stand_ins, replacement);
            if step.size() == 1 {
                stand_ins.push(step);
            } else {
                stand_ins.push(Self::step(kept.len()));
                kept.push(step);
            }
        }
        let result = steps[steps.len() - 1].normalised_after(&stand_ins, replacement);
        if kept.is_empty() {
            return result;
        }

        let mut is_used = vec![false; kept.len()];
        result.mark_steps(&mut is_used);
        for (index, step) in kept.iter_mut().enumerate().rev() {
            if is_used[index] {
                step.mark_steps(&mut is_used);
            } else {
                *step = Self::Number(0);
            }
        }
        kept.push(result);
        if is_used.contains(&false) {
            return Self::normal_steps(&kept, &Self::Leaf);
        }
        Self::node(Operation::Steps, kept)
    }

    fn mark_steps(&self, is_used: &mut [bool]) {
        match self.parts() {
            Some((Operation::Step(index), _)) => is_used[index as usize] = true,
            Some((_, operands)) => operands.iter().for_each(|it| it.mark_steps(is_used)),
            None => {}
        }
    }
}
