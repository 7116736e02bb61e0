//! Provisos: the conditions under which a formula is defined, such as a nonzero divisor.
//!
//! A formula is defined exactly where the same calculation on a known grid would give no
//! error. So `if`, `and` and `or` short-circuit: they ask nothing of the parts they skip.

use super::{Formula, Leaf, Node, Operation, Seen, once};
use crate::base::fault::Result;
use crate::grid::Comparison;

impl<L: Leaf> Formula<L> {
    pub fn has_provisos(&self) -> bool {
        matches!(self, Self::Node(node) if node.has_provisos)
    }

    /// The proviso that this formula must meet as the right operand of `operation`.
    pub fn proviso_on(self, operation: Operation) -> Result<Self> {
        let comparison = match operation {
            Operation::Quotient | Operation::Remainder => Comparison::UNEQUAL,
            Operation::Power => Comparison::AT_LEAST,
            _ => return Ok(Self::TRUE),
        };
        self.compared(comparison, Self::Number(0))
    }

    /// The provisos that this position, counted from 1, must meet in a list of `count`.
    pub fn is_among(&self, count: usize) -> Result<Vec<Self>> {
        Ok(vec![
            Self::Number(1).compared(Comparison::AT_MOST, self.clone())?,
            self.clone()
                .compared(Comparison::AT_MOST, Self::Number(count as i128))?,
        ])
    }

    pub fn provided(self, proviso: Self) -> Result<Self> {
        Self::new(Operation::Provided, vec![proviso, self])
    }

    /// A short-circuit `and`: a test need be defined only if those before it are true.
    pub fn all_in_turn(tests: Vec<Self>) -> Result<Self> {
        let mut later = Vec::new();
        let mut later_have_provisos = false;
        for test in tests.into_iter().rev() {
            if later_have_provisos {
                let rest = Self::new(Operation::All, later)?;
                later = vec![Self::new(Operation::If, vec![test, rest, Self::FALSE])?];
            } else {
                later_have_provisos = test.has_provisos();
                later.push(test);
            }
        }
        Self::new(Operation::All, later)
    }

    /// A short-circuit `or`: `other` need be defined only if this test is false.
    pub fn or_else(self, other: Self) -> Result<Self> {
        if other.has_provisos() {
            return Self::new(Operation::If, vec![self, Self::TRUE, other]);
        }
        Self::new(Operation::Any, vec![self, other])
    }

    /// The proviso, if that is the outermost part of the formula.
    pub fn outer_proviso(&self) -> Option<&Self> {
        match self.parts()? {
            (Operation::Provided, [proviso, _]) => Some(proviso),
            _ => None,
        }
    }

    pub fn is_defined(&self) -> Result<Self> {
        let [proviso, _] = self.split_provisos()?;
        Ok(proviso)
    }

    /// The test that the formula is defined, and its value there. Neither has provisos.
    pub fn split_provisos(&self) -> Result<[Self; 2]> {
        self.split_once(&mut Seen::default())
    }

    fn split_once(&self, seen: &mut Seen<L, [Self; 2]>) -> Result<[Self; 2]> {
        match self {
            Self::Node(node) if node.has_provisos => {
                once(node, seen, |seen| Self::split_node(node, seen))
            }
            _ => Ok([Self::TRUE, self.clone()]),
        }
    }

    fn split_node(node: &Node<L>, seen: &mut Seen<L, [Self; 2]>) -> Result<[Self; 2]> {
        let operation = node.operation;
        let mut provisos = Vec::new();
        let mut values = Vec::new();
        for operand in &node.operands {
            let [proviso, value] = operand.split_once(seen)?;
            provisos.push(proviso);
            values.push(value);
        }

        if operation == Operation::If {
            let of_branch = [vec![values[0].clone()], provisos.split_off(1)].concat();
            provisos.push(Self::new(Operation::If, of_branch)?);
        }
        let value = if operation == Operation::Provided {
            provisos.push(values.remove(0));
            values.remove(0)
        } else {
            Self::new(operation, values)?
        };
        Ok([Self::new(Operation::All, provisos)?, value])
    }
}
