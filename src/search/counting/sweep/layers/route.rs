//! The ways across a grid that a sweep may take. They come from the grid's shape, and the
//! survey says which of them suits the constraints.

use std::cmp::Reverse;

use crate::base::sorting::Order;
use crate::search::counting::offer::Subproblem;
use crate::search::problem::Constraint;

const THICKEST_SLAB: usize = 8;
/// A layer is filled by sets only if a line has no more than this many to choose from.
const MOST_SETS: f64 = 1e5;

#[derive(PartialEq)]
pub struct Route {
    /// The problem's cells, in the order of filling.
    pub order: Vec<usize>,
    /// For each layer, the number of cells that are filled at its end.
    pub ends: Vec<usize>,
    /// If the layers are filled by sets, the ends of the inner sweeps' layers.
    pub inner_ends: Option<Vec<usize>>,
    pub grain: &'static str,
}

/// The candidate routes, with the cheapest to survey first.
pub fn routes<const W: usize>(subproblem: &Subproblem<W>) -> Vec<Route> {
    let shape = subproblem.shape;
    let mut routes = Vec::new();
    for axis in (0..shape.dimensions()).filter(|&axis| shape.sides()[axis] > 1) {
        let slices = slices(subproblem, axis);
        for thickness in (2..slices.len()).take(THICKEST_SLAB - 1) {
            if suits_slabs(subproblem, axis, thickness) {
                routes.push(by_slabs(&slices, thickness));
            }
        }

        for slices in [asymmetric_first(subproblem, &slices), slices] {
            let order = slices.concat();
            let ends = ends_of(&slices);
            let cells = (1..=order.len()).collect();
            for (ends, grain) in [(ends, "slice by slice"), (cells, "cell by cell")] {
                if !routes.iter().any(|it: &Route| it.order == order && it.ends == ends) {
                    let order = order.clone();
                    routes.push(Route { order, ends, inner_ends: None, grain });
                }
            }
        }
    }
    routes.order_by_key(|route| route.ends.len());
    routes
}

/// The problem's cells, by their coordinate on an axis.
fn slices<const W: usize>(subproblem: &Subproblem<W>, axis: usize) -> Vec<Vec<usize>> {
    let mut slices = vec![Vec::new(); subproblem.shape.sides()[axis]];
    for (cell, &place) in subproblem.places.iter().enumerate() {
        slices[subproblem.shape.coordinate(place, axis)].push(cell);
    }
    slices
}

fn ends_of(layers: &[Vec<usize>]) -> Vec<usize> {
    let mut filled = 0;
    let end = |layer: &Vec<usize>| {
        filled += layer.len();
        filled
    };
    layers.iter().filter(|layer| !layer.is_empty()).map(end).collect()
}

/// Puts first the slices that break symmetry, since more states merge after them: those
/// with constraints other than lines, and then those with the smallest domains.
fn asymmetric_first<const W: usize>(
    subproblem: &Subproblem<W>,
    slices: &[Vec<usize>],
) -> Vec<Vec<usize>> {
    let problem = &subproblem.network.problem;
    let mut is_tested = vec![false; problem.cells()];
    for constraint in &problem.constraints {
        if !matches!(constraint, Constraint::Distinct(_)) {
            for cell in constraint.cells() {
                is_tested[cell] = true;
            }
        }
    }

    let mut sorted = slices.to_vec();
    sorted.sort_by_cached_key(|slice| {
        let has_tests = slice.iter().any(|&cell| is_tested[cell]);
        let options: usize = slice.iter().map(|&cell| problem.domains[cell].len()).sum();
        (Reverse(has_tests), options)
    });
    sorted
}

/// Whether slabs of this thickness can be filled by sets: the sets must be few, and some
/// line must span exactly one slab, as a sudoku's box spans a band.
fn suits_slabs<const W: usize>(
    subproblem: &Subproblem<W>,
    axis: usize,
    thickness: usize,
) -> bool {
    let problem = &subproblem.network.problem;
    let values = problem.values.count() as f64;
    let sets: f64 = (0..thickness)
        .map(|taken| (values - taken as f64) / (taken + 1) as f64)
        .product();

    let depth =
        |&cell: &usize| subproblem.shape.coordinate(subproblem.places[cell], axis);
    let spans_a_slab = |line: &Vec<usize>| {
        let first = line.iter().map(depth).min().unwrap_or(0);
        let last = line.iter().map(depth).max().unwrap_or(0);
        line.len() > thickness && first % thickness == 0 && last + 1 == first + thickness
    };
    thickness <= problem.values.count() / 2
        && sets <= MOST_SETS
        && problem.lines().any(spans_a_slab)
}

fn by_slabs(slices: &[Vec<usize>], thickness: usize) -> Route {
    let slabs: Vec<Vec<usize>> = slices.chunks(thickness).map(<[_]>::concat).collect();
    Route {
        order: slices.concat(),
        ends: ends_of(&slabs),
        inner_ends: Some(ends_of(slices)),
        grain: "band by band",
    }
}
