//! The orders in which a chain may take the cells. Each runs through the grid's axes, one
//! inside another.

use super::Blueprint;
use crate::base::sorting::Order;
use crate::grid::moves::{inverse, next_permutation};
use crate::grid::{Operation, Shape};

/// A grid of four sides has this many orders. Of those of more sides, some are not tried.
const MOST_TRIED: usize = 24;
const MOST_KEPT: usize = 2;

#[derive(PartialEq)]
pub struct CellOrder {
    pub cells: Vec<usize>,
    /// The side of the innermost axis.
    pub row_length: usize,
}

impl CellOrder {
    pub fn of_reading(shape: Shape) -> Self {
        Self {
            cells: (0..shape.cells()).collect(),
            row_length: shape.width(),
        }
    }
}

impl Blueprint<'_> {
    /// The few orders in which the fewest constraints are under way at a time, best first.
    /// `places` has the place in the grid of each cell.
    pub fn orders(&self, shape: Shape, places: &[usize]) -> Vec<CellOrder> {
        let mut axes: Vec<usize> = (0..shape.dimensions()).collect();
        let mut orders: Vec<CellOrder> = Vec::new();
        for _ in 0..MOST_TRIED {
            let rank = |cell: usize| {
                let digit = |rank, &axis: &usize| {
                    rank * shape.sides()[axis] + shape.coordinate(places[cell], axis)
                };
                axes.iter().fold(0, digit)
            };
            let ranks: Vec<usize> = (0..places.len()).map(rank).collect();
            let mut cells: Vec<usize> = (0..places.len()).collect();
            cells.order_by_key(|&cell| ranks[cell]);
            if orders.iter().all(|known| known.cells != cells) {
                orders.push(CellOrder {
                    cells,
                    row_length: shape.sides()[axes[axes.len() - 1]],
                });
            }
            if !next_permutation(&mut axes) {
                break;
            }
        }

        let scopes = self.scopes();
        orders.sort_by_cached_key(|order| total_span(&scopes, order));
        orders.truncate(MOST_KEPT);
        orders
    }

    /// The sets of cells that a state has to remember something about.
    fn scopes(&self) -> Vec<Vec<usize>> {
        let mut scopes = Vec::new();
        for constraint in self.constraints {
            let formula = constraint.formula();
            let Some((shape, terms)) = formula.as_connected() else {
                scopes.push(constraint.cells());
                continue;
            };
            for (vertex, term) in terms.iter().enumerate() {
                shape.each_neighbour(vertex, |other| {
                    scopes.push([term.cells(), terms[other].cells()].concat());
                });
            }
        }
        let terms = self.quantity.iter().flat_map(|it| it.operands_of(Operation::Sum));
        scopes.extend(terms.map(|term| term.cells()));
        scopes
    }
}

/// The number of steps from the first cell of each scope to its last, added up.
fn total_span(scopes: &[Vec<usize>], order: &CellOrder) -> usize {
    let step_of = inverse(&order.cells);
    let span = |scope: &Vec<usize>| {
        let steps = scope.iter().map(|&cell| step_of[cell]);
        steps.clone().max().unwrap_or(0) - steps.min().unwrap_or(0)
    };
    scopes.iter().map(span).sum()
}
