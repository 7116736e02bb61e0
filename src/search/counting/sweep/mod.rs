//! Counts by dynamic programming, which is also called the transfer-matrix method. Fillings
//! that leave the same task for the rest are merged into one state.
//!
//! A sweep goes by `cells`, by `values`, or by whole `layers` up to symmetry. The first two
//! are `stepwise`, and a `trial` of their `steps` tells their cost. All leave it to `transfer`
//! to carry the `weights` from table to table, which is quickest where the stages are
//! `periodic`, and a `recording` serves for many.

pub mod cells;
pub mod layers;
mod periodic;
mod recording;
pub mod steps;
pub mod stepwise;
mod transfer;
mod trial;
pub mod values;
mod weights;

use num_bigint::BigUint;

use super::offer::{Budget, CountRequest, as_time, roughly};
use crate::base::fault::{Result, bail};
use crate::base::words::{counted, grouped};
use crate::search::request::Shard;
use transfer::{Stages, Transfer};

/// A sweep of over three years is left to the search, which needs no tables.
const LONGEST_SWEEP: f64 = 1e17;
/// Each shard would repeat nearly all of a sweep. That is allowed only below this cost.
pub const LONGEST_REPEATED: f64 = 2e8;

/// Describes a sweep, for `--explain`.
fn outline(stages: &dyn Stages, grain: &str) -> String {
    let outlines = stages.outlines();
    let most = outlines.iter().map(|stage| stage.states).fold(1.0, f64::max);
    let layers = counted(outlines.len(), "layer");
    format!("{layers}, {grain}, with up to {} states", roughly(most))
}

fn cost(stages: &dyn Stages) -> f64 {
    stages.outlines().iter().map(|stage| stage.cost).sum()
}

/// For each total of the gains, from the least, the number of solutions. A shard gets its
/// part of each.
fn run(
    stages: &dyn Stages,
    first: &[u64],
    request: CountRequest,
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let CountRequest { counting, options, control, .. } = request;
    if counting.shard != Shard::WHOLE
        && cost(stages) > LONGEST_REPEATED
        && !options.forces_rare_paths
    {
        bail!(NoAnswer, "this count is a sweep, and shards cannot share a sweep's work";
            hint: "leave out --shard: the whole takes {}. With `--method search` it can \
                be shared, but may take far longer", as_time(cost(stages)));
    }

    let transfer = Transfer::new(stages, control, Some(budget));
    let counts = transfer.count(first, options.room_for_states, control.threads());
    control.check()?;
    if !budget.is_withdrawn() {
        let (states, bytes) = transfer.largest_table();
        let states = grouped(states as u128);
        control.explain(|| {
            format!("The largest table held {states} states, of {bytes} bytes each.")
        });
    }
    Ok(counts.iter().map(|count| request.own_part(count)).collect())
}
