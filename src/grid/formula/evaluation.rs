//! Evaluates a model's formula, on numbers and on intervals.

use super::{Bounds, Formula, Operation};
use crate::base::fault::{Result, bail};

impl Formula {
    /// Evaluates the formula. The numbers must be in a range that passes `check_range`.
    pub fn value(&self, number_in: &impl Fn(usize) -> i64) -> i128 {
        self.value_after(&[], number_in)
    }

    /// `steps` are the values of the steps before this one.
    fn value_after(&self, steps: &[i128], number_in: &impl Fn(usize) -> i64) -> i128 {
        let of = |operand: &Self| match operand {
            Self::Leaf(cell) => number_in(*cell).into(),
            Self::Number(number) => *number,
            Self::Node(_) => operand.value_after(steps, number_in),
        };
        let Some((operation, operands)) = self.parts() else {
            return of(self);
        };
        match operation {
            Operation::If => of(&operands[if of(&operands[0]) != 0 { 1 } else { 2 }]),
            Operation::Element => {
                let index = usize::try_from(of(&operands[0])).ok();
                index.and_then(|index| operands[1..].get(index)).map_or(0, of)
            }
            Operation::Step(index) => steps[index as usize],
            Operation::Steps => {
                let mut values = Vec::with_capacity(operands.len());
                for step in operands {
                    values.push(step.value_after(&values, number_in));
                }
                values.pop().unwrap_or_default()
            }
            _ => operation.apply(operands.iter().map(of)).unwrap_or_default(),
        }
    }

    /// Bounds on the value by interval arithmetic, with every cell in this range.
    pub fn bounds(&self, range: [i64; 2]) -> Bounds {
        self.bounds_given(&|_| range)
    }

    /// As `bounds`, with a range for each cell.
    pub fn bounds_given(&self, range_of: &dyn Fn(usize) -> [i64; 2]) -> Bounds {
        self.bounds_after(&[], range_of, &mut 0)
    }

    /// `largest` is raised to the size of the largest bound of any part.
    fn bounds_after(
        &self,
        steps: &[Bounds],
        range_of: &dyn Fn(usize) -> [i64; 2],
        largest: &mut u128,
    ) -> Bounds {
        let bounds = match self {
            Self::Leaf(cell) => range_of(*cell).map(i128::from),
            Self::Number(number) => [*number; 2],
            Self::Node(node) => {
                let mut operands = Vec::with_capacity(node.operands.len());
                for operand in &node.operands {
                    let is_step = node.operation == Operation::Steps;
                    let steps = if is_step { &operands } else { steps };
                    operands.push(operand.bounds_after(steps, range_of, largest));
                }
                match node.operation {
                    Operation::Step(index) => steps[index as usize],
                    operation => operation.bounds(&operands),
                }
            }
        };
        *largest = bounds.map(i128::unsigned_abs).into_iter().fold(*largest, u128::max);
        bounds
    }

    /// Refuses a formula in which, with cells in this range, anything might overflow.
    pub fn check_range(&self, range: [i64; 2]) -> Result<()> {
        /// Leaves room in 128 bits to add up as many numbers as a formula can have.
        const LARGEST: u128 = 10_u128.pow(31);

        // With 0 in the range, multiplying a sum out makes no part much larger.
        let range = [range[0].min(0), range[1].max(0)];
        let mut largest = 0;
        self.bounds_after(&[], &|_| range, &mut largest);
        if largest <= LARGEST {
            return Ok(());
        }
        bail!(Overflow, "a number in this constraint can pass the limit of 31 digits";
            hint: "use smaller values or powers")
    }
}
