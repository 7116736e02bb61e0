//! Turns and reflections of a grid, as permutations of its cells.

use super::{Axis, Shape};
use crate::base::fault::Result;
use crate::base::limits::STORED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Center,
    Reflect(Axis),
    HalfTurn(Axis),
}

/// For each cell, the cell that its value comes from.
pub type Permutation = Vec<usize>;

impl Move {
    pub fn of(self, shape: Shape) -> Result<Permutation> {
        let axes: Vec<usize> = (0..shape.dimensions()).collect();
        let reversed = match self {
            Self::Center => axes.clone(),
            Self::Reflect(axis) => {
                if axis == Axis::Pillars {
                    let instead = "`reflect(rows)` or `reflect(columns)`";
                    shape.require_depth("pillars", instead)?;
                }
                let axis =
                    axis.within(shape).ok_or_else(|| shape.lacks("columns", "two"))?;
                vec![axis]
            }
            Self::HalfTurn(axis) => {
                shape.require_depth("half turns about an axis", "`center`")?;
                [Axis::Pillars, Axis::Columns, Axis::Rows]
                    .into_iter()
                    .filter(|&other| other != axis)
                    .filter_map(|other| other.within(shape))
                    .collect()
            }
        };
        let mask = reversed.iter().map(|axis| 1 << axis).sum();
        Ok(rearranged(shape, &axes, mask))
    }
}

/// Coordinate `k` of a cell's source is the cell's own coordinate `axes[k]`, counted from
/// the far end if bit `k` of `reversed` is set. The two sides must be equally long.
fn rearranged(shape: Shape, axes: &[usize], reversed: u32) -> Permutation {
    let source = |cell| {
        let mut source = 0;
        for (axis, &side) in shape.sides().iter().enumerate() {
            let at = shape.coordinate(cell, axes[axis]);
            let is_reversed = reversed >> axis & 1 == 1;
            source = source * side + if is_reversed { side - 1 - at } else { at };
        }
        source
    };
    (0..shape.cells()).map(source).collect()
}

/// The turns and reflections that keep a shape: 8 for a square, 48 for a cube, and 4 for
/// an oblong. The first leaves every cell in place. Where a side is 1, several of them
/// move the cells alike, and each such permutation is listed equally often.
pub fn symmetries(shape: Shape) -> Result<Vec<Permutation>> {
    let sides = shape.sides();
    let mut axes: Vec<usize> = (0..sides.len()).collect();
    let mut orders = vec![axes.clone()];
    while next_permutation(&mut axes) {
        if axes.iter().zip(sides).all(|(&axis, &side)| sides[axis] == side) {
            orders.push(axes.clone());
        }
    }

    // Six equal sides have 46,080 symmetries, and each takes as much room as a grid.
    let count = orders.len() << sides.len();
    if sides.len() > 3 && count.saturating_mul(shape.cells()) > STORED.most_usize() {
        let mut fault = STORED.exceeded();
        fault.0.hint = "use grids with fewer or shorter sides".into();
        return Err(fault);
    }

    let mut all = Vec::with_capacity(count);
    for axes in &orders {
        for reversed in 0..1 << sides.len() {
            all.push(rearranged(shape, axes, reversed));
        }
    }
    Ok(all)
}

/// Steps to the next permutation in ascending order; false after the last.
pub fn next_permutation(order: &mut [usize]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return false;
    };
    order[pivot + 1..].reverse();
    let smaller = order[pivot + 1..].partition_point(|&item| item < order[pivot]);
    order.swap(pivot, pivot + 1 + smaller);
    true
}

/// Everything that the moves can do when they are repeated and combined.
pub fn generated(moves: &[Permutation], cells: usize) -> Vec<Permutation> {
    let mut group: Vec<Permutation> = vec![(0..cells).collect()];
    let mut next = 0;
    while next < group.len() {
        for step in moves {
            let product: Permutation = image(&group[next], step).collect();
            if !group.contains(&product) {
                group.push(product);
            }
        }
        next += 1;
    }
    group
}

/// The cells of a grid after a move.
pub fn image<T: Copy>(cells: &[T], permutation: &[usize]) -> impl Iterator<Item = T> {
    permutation.iter().map(|&source| cells[source])
}
