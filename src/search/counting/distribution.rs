//! Counts the solutions for each value of a quantity.
//!
//! A sweep carries the quantity with it, and a search measures each solution. Where both
//! are slow, it may be quicker to count for each value in turn, by any method.

use std::sync::Mutex;

use super::offer::{CountRequest, Distribution, Histogram, Subproblem};
use super::planned::PlannedCount;
use super::substitute::substitute_for;
use crate::base::control::Meter;
use crate::base::fault::Result;
use crate::base::method::Method;
use crate::base::progress::Goal;
use crate::base::sync::lock;
use crate::grid::{Comparison, Formula};
use crate::search::engines::network::Network;
use crate::search::engines::propagate::Propagator;
use crate::search::problem::general::General;
use crate::search::problem::{Constraint, Problem};

/// Beside a single pass of this cost, counting for each value is not considered.
const SHORT_PASS: f64 = 1e9;
/// Roughly nanoseconds to plan the count for one value.
const WORK_TO_PLAN: f64 = 2e7;
const VALUES_PROBED: usize = 4;

/// `None` if it would take more than `most_work`, which may be infinite.
pub fn distribution<const W: usize>(
    problem: Problem<W>,
    quantity: &Formula,
    request: CountRequest,
    most_work: f64,
) -> Result<Option<Distribution>> {
    let Some(substitute) = substitute_for(quantity, problem.values.range()) else {
        return over_its_range(problem, quantity, request, most_work);
    };
    let Some(counts) = distribution(problem, &substitute.quantity, request, most_work)?
    else {
        return Ok(None);
    };
    let mut restored = Distribution::new();
    for (value, count) in counts {
        *restored.entry((substitute.restore)(value)).or_default() += count;
    }
    Ok(Some(restored))
}

fn over_its_range<const W: usize>(
    mut problem: Problem<W>,
    quantity: &Formula,
    request: CountRequest,
    most_work: f64,
) -> Result<Option<Distribution>> {
    let meter = request.control.meter(Goal::Count);
    let network = Network::new(problem.clone());
    let Some(root) = Propagator::new(&network) else {
        return Ok(Some(Distribution::new()));
    };
    problem.domains = root.domains;
    let [least, most] =
        quantity.bounds_given(&|cell| problem.values.reach(problem.domains[cell], 1));
    let with_value = |value: i128| -> Result<Problem<W>> {
        let mut problem = problem.clone();
        problem.require(
            &quantity
                .clone()
                .compared(Comparison::EQUAL, Formula::Number(value))?
                .normalised(),
        );
        problem.normalise();
        Ok(problem)
    };

    let histogram = Histogram { quantity, distribution: Mutex::default() };
    let counts = || std::mem::take(&mut *lock(&histogram.distribution));
    let method = request.counting.method;
    if least < most && matches!(method, None | Some(Method::Search | Method::Sweep)) {
        let network = Network::new(with_symmetries_of(quantity, problem.clone())?);
        let places: Vec<usize> = (0..problem.cells()).collect();
        let whole = as_subproblem(&network, &places, request);
        let mut pass = PlannedCount::new(
            &whole,
            CountRequest { histogram: Some(&histogram), ..request },
            &meter,
        );
        if most_work.is_finite() {
            return Ok(pass.attempt(most_work)?.map(|_| counts()));
        }

        let values = (most - least + 1) as f64;
        let cost = pass.cost()?;
        // A value that no solution has costs nothing, and says nothing of the others.
        let cost_for_a_value = || -> Result<f64> {
            for value in (least.midpoint(most)..=most).take(VALUES_PROBED) {
                let cost = cost_of(with_value(value)?, request, &meter)?;
                if cost > 0.0 {
                    return Ok(cost);
                }
            }
            Ok(0.0)
        };
        if cost < SHORT_PASS.max(values * WORK_TO_PLAN)
            || cost < values * cost_for_a_value()?
        {
            pass.finish()?;
            return Ok(Some(counts()));
        }
    }

    if most_work.is_finite() {
        return Ok(None);
    }
    for value in least..=most {
        request.control.check()?;
        histogram.add(value, super::count(with_value(value)?, request)?);
        meter.advance(1.0 / (most - least + 1) as f64);
    }
    Ok(Some(counts()))
}

/// Adds `least <= quantity`. It always holds, but leaves only the symmetries that keep the
/// quantity. Other tests that always hold are dropped, so that no symmetry maps it to one.
fn with_symmetries_of<const W: usize>(
    quantity: &Formula,
    mut problem: Problem<W>,
) -> Result<Problem<W>> {
    let range = problem.values.range();
    problem.constraints.retain(|constraint| match constraint {
        Constraint::General(test) => test.formula.bounds(range) != [1, 1],
        _ => true,
    });
    let least = Formula::Number(quantity.bounds(range)[0]);
    let always = least.compared(Comparison::AT_MOST, quantity.clone())?.normalised();
    problem.constraints.push(Constraint::General(General::new(
        always,
        quantity.cells(),
        range,
    )));
    problem.constraints.sort_unstable();
    Ok(problem)
}

fn as_subproblem<'a, const W: usize>(
    network: &'a Network<W>,
    places: &'a [usize],
    request: CountRequest<'a>,
) -> Subproblem<'a, W> {
    Subproblem {
        network,
        shape: request.shape,
        places,
        whole: Some(&network.problem),
        control: request.control,
    }
}

fn cost_of<const W: usize>(
    problem: Problem<W>,
    request: CountRequest,
    meter: &Meter,
) -> Result<f64> {
    let places: Vec<usize> = (0..problem.cells()).collect();
    let network = Network::new(problem);
    PlannedCount::new(&as_subproblem(&network, &places, request), request, meter).cost()
}
