//! Arithmetic and logic on cells whose values are not known yet.
//!
//! True and false are the numbers 1 and 0. A formula never changes, so its parts are
//! shared. A script may share them so often that no walk over the whole tree would end.
//! So a walk over a script's formula remembers the parts that it has seen, and a model's
//! formula has its much-used parts as `steps`.

mod evaluation;
mod linear;
mod lists;
mod normal;
mod operation;
mod provisos;
mod steps;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Comparison, Shape};
use crate::base::fault::{Fault, Result};
use crate::base::limits::{FORMULA_DEPTH, FORMULA_SIZE};
pub use linear::Linear;
pub use lists::Precedence;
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
        use Operation::{All, Any, Element, If, Max, Min, Provided, Sum};
        let mut operands = flattened(operation, operands);
        FORMULA_SIZE.admit(operands.len())?;
        match (operation, &operands[..]) {
            (If, [Self::Number(test), then, otherwise]) => {
                return Ok(if *test != 0 { then } else { otherwise }.clone());
            }
            (Provided, [Self::Number(1), value]) => return Ok(value.clone()),
            (Element, [Self::Number(index), items @ ..])
                if !items.iter().any(Self::has_provisos) =>
            {
                let item = usize::try_from(*index).ok().and_then(|it| items.get(it));
                return Ok(item.cloned().unwrap_or(Self::Number(0)));
            }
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

    /// The test that the cells that are not 0 form one piece.
    pub fn connected(shape: Shape, cells: &[Self]) -> Result<Self> {
        let sides = shape.sides().iter().map(|&side| Self::Number(side as i128));
        let operands = sides.chain(cells.iter().cloned()).collect();
        Self::new(Operation::Connected(shape.dimensions() as u8), operands)
    }

    /// The shape and the cells, if this is the test that they are connected.
    pub fn as_connected(&self) -> Option<(Shape, &[Self])> {
        let (Operation::Connected(sides), operands) = self.parts()? else {
            return None;
        };
        let (sides, cells) = operands.split_at(sides.into());
        let sides = sides.iter().map(|side| side.as_number()?.try_into().ok());
        let sides: Vec<usize> = sides.collect::<Option<_>>()?;
        Some((Shape::new(&sides).ok()?, cells))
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

    /// The operands, if the formula has this operation, and otherwise the formula alone.
    pub fn operands_of(&self, operation: Operation) -> &[Self] {
        match self.parts() {
            Some((own, operands)) if own == operation => operands,
            _ => std::slice::from_ref(self),
        }
    }

    /// The number of nodes, leaves and numbers. A shared part counts each time.
    pub fn size(&self) -> usize {
        match self {
            Self::Node(node) => node.size,
            Self::Leaf(_) | Self::Number(_) => 1,
        }
    }

    /// The size without that of the operands' own parts, which others may share.
    pub fn own_size(&self) -> usize {
        1 + self.parts().map_or(0, |(_, operands)| operands.len())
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
        self.substituted_once(replacement, &mut Seen::default())
    }

    fn substituted_once<M: Leaf>(
        &self,
        replacement: &impl Fn(&L) -> Result<Formula<M>>,
        seen: &mut Seen<L, Formula<M>>,
    ) -> Result<Formula<M>> {
        let node = match self {
            Self::Leaf(leaf) => return replacement(leaf),
            Self::Number(number) => return Ok(Formula::Number(*number)),
            Self::Node(node) => node,
        };
        once(node, seen, |seen| {
            let operands = node.operands.iter();
            let operands = operands.map(|it| it.substituted_once(replacement, seen));
            Formula::new(node.operation, within_limit(operands)?)
        })
    }
}

/// What a walk has made of each shared node, by the node's address.
type Seen<L, T> = FxHashMap<*const Node<L>, T>;

/// Calls `work_out`, unless the walk has been at this node before.
fn once<L, T: Clone>(
    node: &Arc<Node<L>>,
    seen: &mut Seen<L, T>,
    work_out: impl FnOnce(&mut Seen<L, T>) -> Result<T>,
) -> Result<T> {
    if Arc::strong_count(node) == 1 {
        return work_out(seen);
    }
    if let Some(result) = seen.get(&Arc::as_ptr(node)) {
        return Ok(result.clone());
    }
    let result = work_out(seen)?;
    seen.insert(Arc::as_ptr(node), result.clone());
    Ok(result)
}

/// Gathers operands, and stops as soon as they are too large together.
pub fn within_limit<L: Leaf>(
    operands: impl IntoIterator<Item = Result<Formula<L>>>,
) -> Result<Vec<Formula<L>>> {
    let mut gathered = Vec::new();
    let mut size = 0;
    for operand in operands {
        let operand = operand?;
        size = FORMULA_SIZE.admit(size + operand.own_size())?;
        gathered.push(operand);
    }
    Ok(gathered)
}

/// Flattens nested uses of an associative operation, which keeps a long chain shallow.
/// Only one long operand is taken apart, or each `x + x` would double the formula.
fn flattened<L: Leaf>(
    operation: Operation,
    operands: Vec<Formula<L>>,
) -> Vec<Formula<L>> {
    const LONG: usize = 8;

    if !operation.is_associative() {
        return operands;
    }
    let mut flat = Vec::with_capacity(operands.len());
    let mut has_taken_long = false;
    for operand in operands {
        let parts = operand.operands_of(operation);
        if parts.len() >= LONG && std::mem::replace(&mut has_taken_long, true) {
            flat.push(operand);
        } else {
            flat.extend_from_slice(parts);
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
}
