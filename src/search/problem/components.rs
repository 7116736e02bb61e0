//! Splits a problem into components that share no constraint, whose counts multiply.

use super::general::General;
use super::{Constraint, Problem};
use crate::base::bits::Bits;
use crate::base::sorting::Order;
use crate::grid::formula::Formula;
use crate::search::disjoint_sets::DisjointSets;

pub struct Component<const W: usize> {
    pub problem: Problem<W>,
    /// For each cell of the component, its index in the whole problem.
    pub places: Vec<usize>,
}

/// The component of an open cell, and the cell's index in that component.
#[derive(Clone, Copy, Default)]
struct Location {
    component: usize,
    cell: usize,
}

/// The components of the open cells, smallest first. The domains must be the result of
/// propagation, which has already drawn every consequence of the fixed cells.
pub fn components<const W: usize>(
    problem: &Problem<W>,
    domains: &[Bits<W>],
) -> Vec<Component<W>> {
    let residuals: Vec<Constraint> = problem
        .constraints
        .iter()
        .filter_map(|constraint| residual(problem, constraint, domains))
        .collect();

    let mut connected = DisjointSets::new(problem.cells());
    for cells in residuals.iter().map(Constraint::cells) {
        for &cell in &cells {
            connected.join(cell, cells[0]);
        }
    }

    let mut components: Vec<Component<W>> = Vec::new();
    let mut places = vec![Location::default(); problem.cells()];
    for cell in (0..problem.cells()).filter(|&cell| !domains[cell].is_single()) {
        let first = connected.find(cell);
        let component = if first == cell {
            let problem = problem.with_same_values(Vec::new(), Vec::new());
            components.push(Component { problem, places: Vec::new() });
            components.len() - 1
        } else {
            places[first].component
        };
        let own = &mut components[component];
        places[cell] = Location { component, cell: own.places.len() };
        own.problem.domains.push(domains[cell]);
        own.places.push(cell);
    }

    for constraint in &residuals {
        let component = places[constraint.cells()[0]].component;
        let renamed = constraint.renamed(|cell| places[cell].cell);
        components[component].problem.constraints.push(renamed);
    }

    components.order_by_key(|component| component.places.len());
    let tidied = |Component { mut problem, places }| {
        problem.normalise();
        Component { problem: problem.without_implied_sums(), places }
    };
    components.into_iter().map(tidied).collect()
}

/// What a constraint still asks of the open cells, if anything.
fn residual<const W: usize>(
    problem: &Problem<W>,
    constraint: &Constraint,
    domains: &[Bits<W>],
) -> Option<Constraint> {
    let is_open = |cell: &usize| !domains[*cell].is_single();
    match *constraint {
        Constraint::Distinct(ref cells) => {
            let open: Vec<usize> = cells.iter().copied().filter(is_open).collect();
            (open.len() > 1).then_some(Constraint::Distinct(open))
        }
        Constraint::Equation { ref terms, total } => {
            let (open, fixed): (Vec<_>, Vec<_>) =
                terms.iter().partition(|(cell, _)| is_open(cell));
            let known: i64 = fixed
                .iter()
                .map(|&(cell, factor)| problem.values.reach(domains[cell], factor)[0])
                .sum();
            (!open.is_empty()).then(|| Constraint::equation(open, total - known))
        }
        Constraint::Order { low, high, strict } => {
            let can_fail =
                domains[low].highest() + usize::from(strict) > domains[high].lowest();
            can_fail.then(|| constraint.clone())
        }
        Constraint::General(ref general) => {
            let open: Vec<usize> =
                general.cells.iter().copied().filter(is_open).collect();
            if open.len() <= 1 {
                return None;
            }
            let formula = general.formula.normalised_with(&|cell| {
                if is_open(&cell) {
                    return Formula::Leaf(cell);
                }
                Formula::Number(problem.values.reach(domains[cell], 1)[0].into())
            });
            let can_fail = formula != Formula::TRUE;
            can_fail.then(|| {
                Constraint::General(General::new(formula, open, problem.values.range()))
            })
        }
    }
}
