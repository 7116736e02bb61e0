//! Arithmetic and logic on cells whose values are not known yet.
//!
//! True and false are the numbers 1 and 0. A formula never changes, so its parts are
//! shared. Its size counts a shared part each time that it occurs, and is limited, so any
//! walk over a formula ends soon.

mod linear;
mod normal;
mod operation;
mod provisos;

use std::sync::Arc;

use super::Comparison;
use crate::base::fault::{Fault, Result, bail};
use crate::base::limits::{FORMULA_DEPTH, FORMULA_SIZE};
pub use linear::Linear;
pub use operation::{Bounds, Operation};

/// A variable of a formula. In a model that is a cell, by its index in reading order.
pub trait Leaf: Clone {
    /// The leaf's lowest and highest rank. A node caches the extremes among its leaves.
    fn ranks(&self) -> [usize; 2];
}

impl Leaf for usize {
    fn ranks(&self) -> [usize; 2] {
        [*self; 2]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Formula<L = usize> {
    Leaf(L),
    Node(Arc<Node<L>>),
    Number(i128),
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node<L> {
    pub operation: Operation,
    pub operands: Vec<Formula<L>>,
    size: usize,
    depth: usize,
    ranks: Option<[usize; 2]>,
    has_provisos: bool,
}

impl<L: Leaf> Formula<L> {
    pub const FALSE: Self = Self::Number(0);
    pub const TRUE: Self = Self::Number(1);

    /// Builds a formula, folds its constants, and holds it to the limits.
    pub fn new(operation: Operation, operands: Vec<Self>) -> Result<Self> {
        use Operation::{All, Any, If, Max, Min, Provided, Sum};
        let size = operands.iter().map(Self::size).fold(1, usize::saturating_add);
        FORMULA_SIZE.admit(size)?;

        let mut operands = flattened(operation, operands);
        match (operation, &operands[..]) {
            (If, [Self::Number(test), then, otherwise]) => {
                return Ok(if *test != 0 { then } else { otherwise }.clone());
            }
            (Provided, [Self::Number(1), value]) => return Ok(value.clone()),
            _ => {}
        }
        if operation != Provided && operands.iter().all(|it| it.as_number().is_some()) {
            let number = operation.apply(operands.iter().filter_map(Self::as_number));
            return number
                .map(Self::Number)
                .ok_or_else(|| Fault::overflow("this result"));
        }

        if matches!(operation, All | Any) {
            let decisive = i128::from(operation == Any);
            let is_decided = operands.iter().any(|it| it.as_number() == Some(decisive));
            if is_decided && !operands.iter().any(Self::has_provisos) {
                return Ok(Self::Number(decisive));
            }
            operands.retain(|operand| operand.as_number() != Some(1 - decisive));
        }
        if matches!(operation, Sum | Min | Max | All | Any) && operands.len() == 1 {
            return Ok(operands.remove(0));
        }

        let formula = Self::node(operation, operands);
        FORMULA_DEPTH.admit(formula.depth())?;
        Ok(formula)
    }

    /// Builds a node as it stands, with no constant folding and no limit applied.
    pub fn node(operation: Operation, operands: Vec<Self>) -> Self {
        let ranks = operands.iter().filter_map(Self::ranks);
        Self::Node(Arc::new(Node {
            operation,
            size: operands.iter().map(Self::size).fold(1, usize::saturating_add),
            depth: 1 + operands.iter().map(Self::depth).max().unwrap_or(0),
            ranks: ranks.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]),
            has_provisos: operation == Operation::Provided
                || operands.iter().any(Self::has_provisos),
            operands,
        }))
    }

    pub fn compared(self, comparison: Comparison, other: Self) -> Result<Self> {
        Self::new(Operation::Compare(comparison), vec![self, other])
    }

    /// The logical negation of a test.
    pub fn negated(self) -> Result<Self> {
        Self::new(Operation::Not, vec![self])
    }

    pub fn minus(self, other: Self) -> Result<Self> {
        let negated = Self::new(Operation::Product, vec![Self::Number(-1), other])?;
        Self::new(Operation::Sum, vec![self, negated])
    }

    pub fn as_number(&self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Leaf(_) | Self::Node(_) => None,
        }
    }

    /// The operation and the operands, unless the formula is a number or a leaf.
    pub fn parts(&self) -> Option<(Operation, &[Self])> {
        match self {
            Self::Node(node) => Some((node.operation, &node.operands)),
            Self::Leaf(_) | Self::Number(_) => None,
        }
    }

    /// The number of nodes, leaves and numbers in the formula.
    pub fn size(&self) -> usize {
        match self {
            Self::Node(node) => node.size,
            Self::Leaf(_) | Self::Number(_) => 1,
        }
    }

    fn depth(&self) -> usize {
        match self {
            Self::Node(node) => node.depth,
            Self::Leaf(_) | Self::Number(_) => 0,
        }
    }

    /// The lowest and the highest rank among the leaves, if there are any.
    pub fn ranks(&self) -> Option<[usize; 2]> {
        match self {
            Self::Leaf(leaf) => Some(leaf.ranks()),
            Self::Node(node) => node.ranks,
            Self::Number(_) => None,
        }
    }

    /// The formula with another in place of each leaf.
    pub fn substituted<M: Leaf>(
        &self,
        replacement: &impl Fn(&L) -> Result<Formula<M>>,
    ) -> Result<Formula<M>> {
        let node = match self {
            Self::Leaf(leaf) => return replacement(leaf),
            Self::Number(number) => return Ok(Formula::Number(*number)),
            Self::Node(node) => node,
        };
        let operands = node.operands.iter().map(|it| it.substituted(replacement));
        Formula::new(node.operation, within_limit(operands)?)
    }
}

/// Gathers operands, and stops as soon as they are too large together.
pub fn within_limit<L: Leaf>(
    operands: impl IntoIterator<Item = Result<Formula<L>>>,
) -> Result<Vec<Formula<L>>> {
    let mut gathered = Vec::new();
    let mut size = 0;
    for operand in operands {
        let operand = operand?;
        size = FORMULA_SIZE.admit(size + operand.size())?;
        gathered.push(operand);
    }
    Ok(gathered)
}

/// Flattens nested uses of an associative operation, which keeps a long chain shallow.
fn flattened<L: Leaf>(
    operation: Operation,
    operands: Vec<Formula<L>>,
) -> Vec<Formula<L>> {
    if !operation.is_associative() {
        return operands;
    }
    let mut flat = Vec::with_capacity(operands.len());
    for operand in operands {
        match operand.parts() {
            Some((inner, parts)) if inner == operation => flat.extend_from_slice(parts),
            _ => flat.push(operand),
        }
    }
    flat
}

impl Formula {
    /// The cells in the formula, ascending and each once.
    pub fn cells(&self) -> Vec<usize> {
        fn gather(formula: &Formula, cells: &mut Vec<usize>) {
            match formula {
                Formula::Leaf(cell) => cells.push(*cell),
                Formula::Number(_) => {}
                Formula::Node(node) => {
                    node.operands.iter().for_each(|operand| gather(operand, cells));
                }
            }
        }

        let mut cells = Vec::new();
        gather(self, &mut cells);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The formula's cell, if it has exactly one.
    pub fn only_cell(&self) -> Option<usize> {
        self.ranks().filter(|[low, high]| low == high).map(|[cell, _]| cell)
    }

    /// Evaluates the formula. The numbers must be in a range that passes `check_range`.
    pub fn value(&self, number_in: &impl Fn(usize) -> i64) -> i128 {
        let of = |operand: &Self| match operand {
            Self::Leaf(cell) => number_in(*cell).into(),
            Self::Number(number) => *number,
            Self::Node(_) => operand.value(number_in),
        };
        match self {
            Self::Node(node) => {
                node.operation.apply(node.operands.iter().map(of)).unwrap_or_default()
            }
            Self::Leaf(_) | Self::Number(_) => of(self),
        }
    }

    /// Bounds on the value by interval arithmetic, with every cell in this range.
    pub fn bounds(&self, range: [i64; 2]) -> Bounds {
        match self {
            Self::Leaf(_) => range.map(i128::from),
            Self::Number(number) => [*number; 2],
            Self::Node(node) => {
                let operands = node.operands.iter().map(|it| it.bounds(range));
                node.operation.bounds(&operands.collect::<Vec<_>>())
            }
        }
    }

    /// Refuses a formula in which, with cells in this range, anything might overflow.
    pub fn check_range(&self, range: [i64; 2]) -> Result<Bounds> {
        /// Leaves room in 128 bits to add up as many numbers as a formula can have.
        const LARGEST: u128 = 10_u128.pow(31);

        let bounds = match self {
            // With 0 in the range, multiplying a sum out makes no part much larger.
            Self::Leaf(_) => [range[0].min(0), range[1].max(0)].map(i128::from),
            Self::Number(number) => [*number; 2],
            Self::Node(node) => {
                let operands = node.operands.iter().map(|it| it.check_range(range));
                node.operation.bounds(&operands.collect::<Result<Vec<_>>>()?)
            }
        };
        if bounds.iter().all(|end| end.unsigned_abs() <= LARGEST) {
            return Ok(bounds);
        }
        bail!(Overflow, "a number in this constraint can pass the limit of 31 digits";
            hint: "use smaller values or powers")
    }
}
