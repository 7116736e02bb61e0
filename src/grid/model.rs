//! A declared collection: a shape, the values for its cells, and conditions on them.

use std::collections::HashSet;
use std::sync::Arc;

use super::constraint::Condition;
use super::shape::Shape;
use crate::base::fault::{Result, bail};
use crate::base::limits::{LINE_CELLS, ORDER, VALUE_SIZE, VALUES};

/// Roughly the bytes that a condition takes, apart from its cells.
const BYTES_IN_A_CONDITION: usize = 150;

#[derive(Clone, Debug)]
pub struct Model {
    pub shape: Shape,
    /// The values that a cell may hold: at least one, in strictly ascending order.
    pub values: Arc<[i64]>,
    pub conditions: Vec<Condition>,
}

impl Model {
    /// A model without constraints. The values default to 0 up to one less than the
    /// longest side.
    pub fn new(shape: Shape, values: Option<&[i128]>) -> Result<Self> {
        ORDER.admit(shape.cells()).map_err(|fault| fault.in_field("shape"))?;

        let longest = shape.sides().iter().copied().max().unwrap_or(1);
        let default: Vec<i128> = (0..longest as i128).collect();
        let values = checked_values(values.unwrap_or(&default))
            .map_err(|fault| fault.in_field("values"))?;
        Ok(Self {
            shape,
            values: values.into(),
            conditions: Vec::new(),
        })
    }

    /// As `new`, for sides as a script gives them.
    pub fn with_sides(sides: &[usize], values: Option<&[i128]>) -> Result<Self> {
        let cells = sides.iter().copied().fold(1, usize::saturating_mul);
        let shape = ORDER.admit(cells).and_then(|_| Shape::new(sides));
        Self::new(shape.map_err(|fault| fault.in_field("shape"))?, values)
    }

    /// As `new`, for an order as a script gives it.
    pub fn square(order: i128, values: Option<&[i128]>) -> Result<Self> {
        Self::new(Shape::square(checked_order(order, 2)?), values)
    }

    /// As `new`, for an order as a script gives it.
    pub fn cube(order: i128, values: Option<&[i128]>) -> Result<Self> {
        Self::new(Shape::cube(checked_order(order, 3)?), values)
    }

    /// The lowest and the highest value.
    pub fn range(&self) -> [i64; 2] {
        [self.values[0], self.values[self.values.len() - 1]]
    }

    /// This model with more conditions.
    pub fn with(&self, more: &[Condition]) -> Result<Self> {
        let all = self.conditions.iter().chain(more);
        let cells: usize = all.clone().map(Condition::size).sum();
        LINE_CELLS.admit(cells)?;
        Ok(self.with_only(all.cloned().collect()))
    }

    /// This model with some of its conditions, and no others.
    pub fn with_only(&self, conditions: Vec<Condition>) -> Self {
        Self {
            shape: self.shape,
            values: self.values.clone(),
            conditions,
        }
    }

    /// About how many bytes the model takes.
    pub fn bytes(&self) -> usize {
        self.conditions
            .iter()
            .map(|condition| BYTES_IN_A_CONDITION + 8 * condition.size())
            .sum()
    }

    /// Whether a grid meets the conditions. Its values are not checked.
    pub fn admits(&self, grid: &[i64]) -> bool {
        self.conditions.iter().all(|condition| condition.holds(grid))
    }
}

fn checked_order(order: i128, dimensions: u32) -> Result<usize> {
    if order < 1 {
        bail!(BadValue, "the order cannot be {order}";
            hint: "the order is the length of a row: 1 or more"; in_field("order"));
    }
    ORDER
        .admit(order.saturating_pow(dimensions))
        .map_err(|fault| fault.in_field("order"))?;
    Ok(order as usize)
}

/// The values in ascending order.
fn checked_values(given: &[i128]) -> Result<Vec<i64>> {
    if VALUES.admit(given.len())? == 0 {
        bail!(BadValue, "there are no values to choose from";
            hint: "write a range from low to high, such as `values: 1..16`");
    }

    let mut seen = HashSet::new();
    for (item, &value) in given.iter().enumerate() {
        VALUE_SIZE
            .admit_wide(value.unsigned_abs())
            .map_err(|fault| fault.in_item(item))?;
        if !seen.insert(value) {
            bail!(BadValue, "the value {value} is listed twice";
                hint: "list each value once; cells may still share it"; in_item(item));
        }
    }

    let mut values: Vec<i64> = given.iter().map(|&value| value as i64).collect();
    values.sort_unstable();
    Ok(values)
}
