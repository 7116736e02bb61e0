//! The problem of the solutions that a symmetry leaves as they are, for Burnside's lemma.

use super::automorphism::Automorphism;
use crate::base::bits::Bits;
use crate::grid::{Comparison, Formula, Operation};
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::problem::general::General;
use crate::search::problem::{Constraint, Problem, is_identity};

/// The cycles of a permutation. Each starts with its least item.
fn cycles(permutation: &[usize]) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; permutation.len()];
    let mut cycles = Vec::new();
    for first in 0..permutation.len() {
        let mut cycle = Vec::new();
        let mut item = first;
        while !std::mem::replace(&mut is_seen[item], true) {
            cycle.push(item);
            item = permutation[item];
        }
        cycles.extend((!cycle.is_empty()).then_some(cycle));
    }
    cycles
}

/// `None` if it is soon seen that there are no such solutions.
pub fn fixed_by<const W: usize>(
    problem: Problem<W>,
    symmetry: &Automorphism,
) -> Option<Problem<W>> {
    if is_identity(&symmetry.values) {
        return merged(problem, &first_of_each_cycle(&symmetry.cells));
    }
    let cycles = cycles(&symmetry.cells);
    let mut problem = with_fitting_values(problem, &cycles, &symmetry.values)?;
    for pair in cycles.iter().flat_map(|cycle| cycle.windows(2)) {
        let constraint = holds_image(&problem, [pair[0], pair[1]], &symmetry.values)?;
        problem.constraints.push(constraint);
    }
    problem.normalise();
    Some(problem)
}

/// For each item, the least in its cycle.
pub fn first_of_each_cycle(permutation: &[usize]) -> Vec<usize> {
    let mut first_of = vec![0; permutation.len()];
    for cycle in cycles(permutation) {
        cycle.iter().for_each(|&item| first_of[item] = cycle[0]);
    }
    first_of
}

/// The problem in which each cell is equal to the first of its cycle, which then stands for
/// it. The others get any one value.
pub fn merged<const W: usize>(
    mut problem: Problem<W>,
    first_of: &[usize],
) -> Option<Problem<W>> {
    for (cell, &first) in
        first_of.iter().enumerate().filter(|(cell, first)| cell != *first)
    {
        let own = std::mem::replace(&mut problem.domains[cell], Bits::single(0));
        problem.domains[first] = problem.domains[first] & own;
    }
    for constraint in std::mem::take(&mut problem.constraints) {
        if let Constraint::Distinct(line) = constraint {
            let mut cells: Vec<usize> = line.iter().map(|&cell| first_of[cell]).collect();
            cells.sort_unstable();
            cells.windows(2).all(|pair| pair[0] != pair[1]).then_some(())?;
            problem.constraints.push(Constraint::Distinct(cells));
        } else {
            problem.require(
                &constraint
                    .formula()
                    .normalised_with(&|cell| Formula::Leaf(first_of[cell])),
            );
        }
    }
    problem.normalise();
    Some(problem)
}

/// Once round its cycle, a cell's value must come back to itself. It must not come back
/// sooner at another cell of the same line.
fn with_fitting_values<const W: usize>(
    mut problem: Problem<W>,
    cell_cycles: &[Vec<usize>],
    values: &[usize],
) -> Option<Problem<W>> {
    let value_cycles = cycles(values);
    let back_after = |steps: usize| -> Bits<W> {
        let dividing =
            value_cycles.iter().filter(|cycle| steps.is_multiple_of(cycle.len()));
        dividing.flatten().copied().collect()
    };
    let mut places = vec![(0, 0); problem.cells()];
    for (index, cycle) in cell_cycles.iter().enumerate() {
        let fitting = back_after(cycle.len());
        for (step, &cell) in cycle.iter().enumerate() {
            problem.domains[cell] = problem.domains[cell] & fitting;
            places[cell] = (index, step);
        }
    }
    for line in problem.constraints.iter().filter_map(Constraint::as_line) {
        let mut in_cycles: Vec<(usize, usize)> =
            line.iter().map(|&cell| places[cell]).collect();
        in_cycles.sort_unstable();
        for pair in in_cycles.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let repeated = back_after(pair[1].1 - pair[0].1);
            let cell = cell_cycles[pair[0].0][pair[0].1];
            problem.domains[cell] = problem.domains[cell].without(repeated);
        }
    }

    // Most symmetries fail here, before any formula is built for them.
    let network = Network::new(problem);
    let domains = Propagator::new(&network)?.domains;
    Some(Problem { domains, ..network.problem })
}

/// The constraint that the second cell holds the image of the value in the first.
fn holds_image<const W: usize>(
    problem: &Problem<W>,
    [from, to]: [usize; 2],
    images: &[usize],
) -> Option<Constraint> {
    let holds = |cell: usize, value: usize| {
        let number = Formula::Number(problem.values.numbers[value].into());
        Formula::Leaf(cell).compared(Comparison::EQUAL, number).ok()
    };
    let case = |value: usize| {
        Some(Formula::node(
            Operation::All,
            vec![holds(from, value)?, holds(to, images[value])?],
        ))
    };
    let cases = problem.domains[from].iter().map(case).collect::<Option<_>>()?;
    let formula = Formula::node(Operation::Any, cases).normalised();
    let cells = vec![from.min(to), from.max(to)];
    Some(Constraint::General(General::new(
        formula,
        cells,
        problem.values.range(),
    )))
}
