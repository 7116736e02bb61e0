//! Counts grids whose cells all differ and whose rows and columns have fixed totals, such
//! as magic squares. It chooses each line's *series*, or set of values, before any order.
//!
//! The series of the rows and of the columns fix a grid up to the order of its lines. The
//! `structure` says what the problem asks of the lines, `rows` and `columns` choose their
//! series, and an `arranger` counts the orders that meet the other constraints.

mod arranger;
mod class;
mod columns;
mod rows;
mod structure;

use num_bigint::BigUint;

use super::offer::{Allowance, Budget, CountRequest, CountingPlan, Offer, Subproblem};
use super::tasks::{add_up, deal};
use crate::base::fault::Result;
use crate::base::words::grouped;
use crate::search::engines::tally::{Supervisor, Tally};
use crate::search::hash::QuickRandom;
use arranger::Arrangers;
use rows::{Catalogue, FirstRow, RowChooser};
use structure::Structure;

/// A set of values, with a bit for each.
type Series = u64;

/// The most words in a bit set over one bundle of series (see `columns`).
const LARGEST_BUNDLE: usize = 32;
/// The most lines along a side.
const LONGEST_SIDE: usize = 8;

/// About this many tasks are enough for threads and shards.
const TASKS: usize = 16_384;
/// An estimate rests on this many random paths down the search tree, if the allowance
/// lasts.
const MOST_DESCENTS: u32 = 2000;
const FEWEST_DESCENTS: u32 = 20;

struct SeriesPlan {
    structure: Structure,
    catalogue: Catalogue,
    arrangers: Arrangers,
    cost: f64,
}

/// One first row, with the second rows whose index is `remainder` modulo a fixed step.
#[derive(Hash)]
struct SeriesTask {
    first_row: FirstRow,
    remainder: usize,
}

pub fn offer<'a, const W: usize>(
    subproblem: &Subproblem<W>,
    allowance: Allowance,
) -> Offer<'a> {
    let structure = match Structure::of(subproblem) {
        Ok(structure) => structure,
        Err(reason) => return Offer::Declined(reason),
    };

    let may_go_on = |work: u64, _| (work as f64) < allowance.work;
    let mut tally = Tally::new(u64::MAX, &may_go_on);
    let Some(catalogue) = Catalogue::new(&structure, &mut tally) else {
        return Offer::Undecided;
    };
    let Some(arrangers) = Arrangers::new(&structure, &mut tally) else {
        return Offer::Undecided;
    };

    let plan = SeriesPlan { structure, catalogue, arrangers, cost: 0.0 };
    let most_descents = if allowance.forces_rare_paths {
        FEWEST_DESCENTS
    } else {
        MOST_DESCENTS
    };
    let Some(cost) = plan.estimate(most_descents, &mut tally) else {
        return Offer::Undecided;
    };
    Offer::Feasible(Box::new(SeriesPlan { cost, ..plan }))
}

impl SeriesPlan {
    fn chooser(&self) -> RowChooser<'_> {
        RowChooser::new(&self.structure, &self.catalogue, &self.arrangers)
    }

    /// The mean cost by Knuth's estimator. `None` if the tally allows too few descents.
    fn estimate(&self, most_descents: u32, tally: &mut Tally) -> Option<f64> {
        let mut chooser = self.chooser();
        let mut random = QuickRandom::new(0);
        let mut sum = 0.0;
        let mut descents = 0;
        while descents < most_descents
            && let Some(cost) = chooser.descend(&mut random, tally)
        {
            sum += cost;
            descents += 1;
        }
        (descents >= FEWEST_DESCENTS).then(|| sum / f64::from(descents))
    }
}

impl CountingPlan for SeriesPlan {
    fn cost(&self) -> f64 {
        self.cost
    }

    fn outline(&self) -> String {
        let series = grouped(self.catalogue.rows.len() as u128);
        format!("a row may hold any of {series} sets of values")
    }

    fn run(
        self: Box<Self>,
        request: CountRequest,
        budget: &Budget,
    ) -> Result<Option<BigUint>> {
        let first_rows = &self.catalogue.first_rows;
        let parts = TASKS.div_ceil(first_rows.len().max(1)).min(first_rows.len());
        let mut tasks = Vec::new();
        for &first_row in first_rows {
            tasks.extend((0..parts).map(|remainder| SeriesTask { first_row, remainder }));
        }

        let own = deal(&tasks, request, |_| ());
        let count = add_up(&own, self.cost, request, budget, || {
            let mut chooser = self.chooser();
            move |task: &SeriesTask, may_go_on: &Supervisor| {
                let mut tally = Tally::new(u64::MAX, may_go_on);
                chooser
                    .count(task.first_row, [task.remainder, parts], &mut tally)
                    .into()
            }
        });
        request.control.check()?;
        Ok(Some(count))
    }
}
