//! Turns and reflections of a square or cube, as permutations of its cells.

use super::{Axis, Shape};
use crate::fault::Result;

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
        let reversed = match self {
            Self::Center => 0b111,
            Self::Reflect(axis) => {
                if axis == Axis::Pillars {
                    shape.require_cube(
                        "pillars",
                        "`reflect(rows)` or `reflect(columns)`",
                    )?;
                }
                1 << axis as usize
            }
            Self::HalfTurn(axis) => {
                shape.require_cube("half turns about an axis", "`center`")?;
                0b111 ^ 1 << axis as usize
            }
        };
        Ok(rearranged(shape, [0, 1, 2], reversed))
    }
}

fn rearranged(shape: Shape, axes: [usize; 3], reversed: u8) -> Permutation {
    let source = |cell| {
        let point = shape.point(cell);
        shape.index([0, 1, 2].map(|axis| {
            if reversed >> axis & 1 == 1 {
                shape.width() - 1 - point[axes[axis]]
            } else {
                point[axes[axis]]
            }
        }))
    };
    (0..shape.cells()).map(source).collect()
}

/// The 8 or 48 turns and reflections. The first leaves every cell in place.
pub fn symmetries(shape: Shape) -> Vec<Permutation> {
    let orders = [
        [0, 1, 2],
        [0, 2, 1],
        [1, 0, 2],
        [1, 2, 0],
        [2, 0, 1],
        [2, 1, 0],
    ];
    let (count, step) = if shape.is_cube() { (6, 1) } else { (2, 2) };
    orders[..count]
        .iter()
        .flat_map(|&axes| {
            (0..8)
                .step_by(step)
                .map(move |reversed| rearranged(shape, axes, reversed))
        })
        .collect()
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

pub fn image<T: Copy>(cells: &[T], permutation: &[usize]) -> impl Iterator<Item = T> {
    permutation.iter().map(|&source| cells[source])
}
