//! Plain reasons why a model has no solution.

use std::collections::HashMap;

use crate::base::bits::Bits;
use crate::grid::constraint::{Condition, Test};
use crate::grid::model::Model;
use crate::search::problem::integers::are_unsolvable;
use crate::search::problem::linear::{MOST_CELLS, Space};
use crate::search::problem::values::spacing;
use crate::search::problem::{Constraint, Problem};

/// The most lines to try as the cause of a contradiction. Each takes an elimination.
const MOST_LINES_TO_BLAME: usize = 8;
/// The work that may go into solving the sums in whole numbers.
const MOST_WORK: u64 = 100_000_000;

/// A reason that lies in one condition, or in two sums over the same cells.
pub fn in_one_condition(model: &Model) -> Option<String> {
    let step = i128::from(spacing(&model.values));
    let mut totals = HashMap::new();

    for condition in &model.conditions {
        if let Test::Sum(total) = condition.test {
            let mut cells = condition.cells.clone();
            cells.sort_unstable();
            let earlier = *totals.entry(cells).or_insert(total);
            if earlier != total {
                let name = condition.name(model.shape);
                return Some(format!(
                    "the sums contradict each other: {name} cannot add up to both \
                     {earlier} and {total}"
                ));
            }
        }
        if let Some(reason) = beyond_the_values(condition, model, step) {
            return Some(reason);
        }
    }
    None
}

/// Why the model's values cannot meet a condition. `step` is their spacing.
fn beyond_the_values(condition: &Condition, model: &Model, step: i128) -> Option<String> {
    let name = || condition.name(model.shape);
    let length = condition.cells.len();
    let [low, high] = model.range();

    match condition.test {
        Test::Distinct => (length > model.values.len()).then(|| {
            format!(
                "{} needs {length} distinct values, and the {} in `values` are too few",
                name(),
                model.values.len()
            )
        }),
        Test::Sum(total) => {
            let [least, most] = [low, high].map(|end| i128::from(end) * length as i128);
            let cause = if !(least..=most).contains(&total) {
                format!("its values give {least} to {most}")
            } else if (total - least) % step != 0 {
                format!("its sums go from {least} in steps of {step}")
            } else {
                return None;
            };
            Some(format!("{} cannot have the sum {total}: {cause}", name()))
        }
        Test::Against(comparison, number) => {
            let passes =
                |&value: &i64| comparison.accepts(i128::from(value).cmp(&number));
            if model.values.iter().any(passes) {
                return None;
            }
            Some(format!(
                "no value from {low} to {high} passes the comparison of {} with {number}",
                name()
            ))
        }
        Test::Chain(_) | Test::Holds(_) => None,
    }
}

/// A reason that algebra finds, without any search.
pub fn in_combination<const W: usize>(
    problem: Problem<W>,
    model: &Model,
) -> Option<String> {
    if problem.cells() <= MOST_CELLS {
        let Some(space) = Space::new(&problem) else {
            return Some(contradiction(&problem));
        };
        let has_no_value = |&cell: &usize| {
            space.is_determined(cell)
                && problem.values.only::<W>(space.form(cell).constant).is_empty()
        };
        if let Some(cell) = (0..problem.cells()).find(has_no_value) {
            return Some(format!(
                "the sums leave cell {} one possible number, and that is not among the \
                 values",
                model.shape.name_of(cell)
            ));
        }
    }

    let has_no_empty_domain = !problem.domains.contains(&Bits::EMPTY);
    (has_no_empty_domain && are_unsolvable(&problem, &problem.domains, MOST_WORK)).then(
        || "no whole numbers meet all the sums, as a remainder is always left".into(),
    )
}

/// Why elimination failed: the stated sums contradict each other, or they contradict a
/// sum that a line implies.
fn contradiction<const W: usize>(problem: &Problem<W>) -> String {
    let mut sums = problem.constraints.clone();
    sums.retain(Constraint::is_equation);
    let is_solvable_with = |more: &[Constraint]| {
        let constraints = [&sums, more].concat();
        Space::new(&problem.with_same_values(problem.domains.clone(), constraints))
            .is_some()
    };

    if is_solvable_with(&[]) {
        for line in problem.lines().take(MOST_LINES_TO_BLAME) {
            if let Some(Constraint::Equation { total, .. }) = problem.implied_sum(line)
                && !is_solvable_with(&[Constraint::Distinct(line.clone())])
            {
                return format!(
                    "the sums contradict the values: {} distinct cells use every value, \
                     so they add up to {total}",
                    line.len()
                );
            }
        }
    }
    "the sums contradict each other".into()
}
