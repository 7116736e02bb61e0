//! Cyclic symmetries, which shift the values and the coordinates together by one step.
//!
//! The solutions that such a symmetry leaves unchanged are those of the method of
//! differences, by which Bose, Shrikhande and Parker made their orthogonal squares.

use super::automorphism::Automorphism;
use crate::grid::Shape;
use crate::search::problem::Problem;

/// The numbers of values that may stay out of the cycle.
const FIXED_POINTS: [usize; 3] = [0, 1, 3];

/// The cyclic shifts that are symmetries of the problem. An axis is shifted only if its
/// length equals the number of values.
pub fn cyclic_symmetries<const W: usize>(
    problem: &Problem<W>,
    shape: Shape,
) -> Vec<Automorphism> {
    let count = problem.values.count();
    if !shape.sides().contains(&count) || !problem.is_value_symmetric() {
        return Vec::new();
    }

    let constraint_set = problem.constraint_set();
    let mut symmetries = Vec::new();
    for fixed in FIXED_POINTS.into_iter().filter(|fixed| 3 * fixed < count) {
        let length = count - fixed;
        let turned = |at: usize| if at < length { (at + 1) % length } else { at };
        let image = |cell: usize| {
            let places = shape.coordinates(cell).into_iter().zip(shape.sides());
            places.fold(0, |image, (at, &side)| {
                image * side + if side == count { turned(at) } else { at }
            })
        };

        let cells: Vec<usize> = (0..shape.cells()).map(image).collect();
        let values: Vec<usize> = (0..count).map(turned).collect();
        if problem.is_kept_by(&constraint_set, &cells, Some(&values)) {
            symmetries.push(Automorphism { cells, values });
        }
    }
    symmetries
}
