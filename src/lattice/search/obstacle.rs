//! Plain reasons why a model has no solution.

use super::linear::{MOST_CELLS, Space};
use super::problem::{Constraint, Problem, spacing};
use super::propagate::{Network, Propagator};
use crate::lattice::constraint::Test;
use crate::lattice::model::Model;

pub fn in_one_condition(model: &Model) -> Option<String> {
    let (values, [low, high]) = (&model.values, model.range());
    let step = i128::from(spacing(values));
    let mut totals = std::collections::HashMap::new();
    model.conditions.iter().find_map(|condition| {
        let (name, length) = (condition.name(model.shape), condition.cells.len());
        match condition.test {
            Test::Distinct if length > values.len() => Some(format!(
                "{name} needs {length} distinct values, and the {} in `values` are too few", values.len()
            )),
            Test::Sum(total) => {
                let [least, most] = [low, high].map(|end| i128::from(end) * length as i128);
                let mut cells = condition.cells.clone();
                cells.sort_unstable();
                let earlier = *totals.entry(cells).or_insert(total);
                if earlier != total {
                    return Some(format!("the sums contradict each other: {name} cannot add up to both {earlier} and {total}"));
                }
                if (least..=most).contains(&total) && (total - least) % step != 0 {
                    return Some(format!("{name} cannot have the sum {total}: its sums go from {least} in steps of {step}"));
                }
                (!(least..=most).contains(&total)).then(|| format!("{name} cannot have the sum {total}: its values give {least} to {most}"))
            }
            Test::Against(comparison, number) if !values.iter().any(|&value| comparison.accepts(i128::from(value).cmp(&number))) => {
                Some(format!("no value from {low} to {high} passes the comparison of {name} with {number}"))
            }
            _ => None,
        }
    })
}

pub fn in_combination<const W: usize>(
    problem: Problem<W>,
    model: &Model,
) -> Option<String> {
    if problem.cells() <= MOST_CELLS {
        let Some(space) = Space::new(&problem) else {
            return Some(contradiction(&problem));
        };
        let misfit = |&cell: &usize| {
            space.is_determined(cell)
                && problem.values.only::<W>(space.form(cell).constant).is_empty()
        };
        if let Some(cell) = (0..problem.cells()).find(misfit) {
            return Some(format!(
                "the sums leave cell {} one possible number, and that is not among the values",
                model.shape.name_of(cell)
            ));
        }
    }
    Propagator::new(&Network::new(problem))
        .is_none()
        .then(|| "the constraints contradict each other before any value is tried".into())
}

fn contradiction<const W: usize>(problem: &Problem<W>) -> String {
    let sums = problem
        .constraints
        .iter()
        .filter(|constraint| matches!(constraint, Constraint::Equation { .. }));
    let sums = problem.alike(problem.domains.clone(), sums.cloned().collect());
    let is_to_blame = |line: &&Vec<usize>| {
        let with_line = [
            &sums.constraints[..],
            &[Constraint::Distinct(line.to_vec())],
        ]
        .concat();
        Space::new(&sums.alike(sums.domains.clone(), with_line)).is_none()
    };
    let blamed =
        Space::new(&sums).and_then(|_| problem.lines().take(8).find(is_to_blame));
    match blamed.and_then(|line| Some((line.len(), problem.implied_sum(line)?))) {
        Some((length, Constraint::Equation { total, .. })) => {
            format!(
                "the sums contradict the values: {length} distinct cells use every value, so they add up to {total}"
            )
        }
        _ => "the sums contradict each other".into(),
    }
}
