//! The interface of the counting methods: what each is asked, and what it answers.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Mutex;

use num_bigint::BigUint;

pub use super::budget::Budget;
use super::options::CountOptions;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::progress::duration;
use crate::base::sync::lock;
use crate::base::words::grouped;
use crate::grid::{Formula, Shape};
use crate::search::engines::network::Network;
use crate::search::problem::Problem;
use crate::search::request::{Counting, Digest};

#[derive(Clone, Copy)]
pub struct CountRequest<'a> {
    pub shape: Shape,
    pub counting: Counting,
    pub options: CountOptions,
    pub control: &'a Control,
    /// The count will be divided by this. If a shard's count might leave a remainder,
    /// every shard gives `None` instead.
    pub divisor: u128,
    /// Where the solutions are to be tallied by a quantity.
    pub histogram: Option<&'a Histogram<'a>>,
    /// If this is set, tasks are not run, but only hashed. That tells whether two shards
    /// split the count alike.
    pub rehearsal: Option<&'a Mutex<Digest>>,
}

impl<'a> CountRequest<'a> {
    pub fn new(
        shape: Shape,
        counting: Counting,
        options: CountOptions,
        control: &'a Control,
    ) -> Self {
        Self {
            shape,
            counting,
            options,
            control,
            divisor: 1,
            histogram: None,
            rehearsal: None,
        }
    }

    /// The shard's part of a whole count, as a multiple of the divisor.
    pub fn own_part(&self, count: &BigUint) -> BigUint {
        self.counting.shard.part_of(&(count / self.divisor)) * self.divisor
    }

    /// In a rehearsal, notes something that the split between the shards depends on.
    pub fn rehearse(&self, part: impl Hash) {
        if let Some(digest) = self.rehearsal {
            part.hash(&mut *lock(digest));
        }
    }
}

/// For each value of a quantity, the number of solutions that have it.
pub type Distribution = BTreeMap<i128, BigUint>;

/// A quantity, and its distribution so far.
pub struct Histogram<'a> {
    pub quantity: &'a Formula,
    pub distribution: Mutex<Distribution>,
}

impl Histogram<'_> {
    pub fn add(&self, value: i128, count: BigUint) {
        if count != BigUint::ZERO {
            *lock(&self.distribution).entry(value).or_default() += count;
        }
    }
}

/// A connected problem that is to be counted.
pub struct Subproblem<'a, const W: usize> {
    pub network: &'a Network<W>,
    pub shape: Shape,
    /// For each of the problem's cells, its place in the grid.
    pub places: &'a [usize],
    /// The problem of the whole grid, with its givens, if this is its only component.
    pub whole: Option<&'a Problem<W>>,
    pub control: &'a Control,
}

#[derive(Clone, Copy)]
pub struct Allowance {
    /// The work that may go into making an offer.
    pub work: f64,
    /// The cost of the cheapest plan of another method.
    pub to_beat: f64,
    /// A copy of `CountOptions::forces_rare_paths`.
    pub forces_rare_paths: bool,
}

pub enum Offer<'a> {
    /// The method does not apply, for this reason.
    Declined(&'static str),
    /// The allowance ran out before the method had an estimate.
    Undecided,
    /// The method would cost more than `Allowance::to_beat`.
    Slower,
    Feasible(Box<dyn CountingPlan + 'a>),
}

impl Offer<'_> {
    pub fn cost(&self, limit: u128) -> f64 {
        match self {
            Self::Feasible(plan) => plan.cost_up_to(limit),
            Self::Declined(_) | Self::Undecided | Self::Slower => f64::INFINITY,
        }
    }

    /// `at_least` is a cost that a run has shown the method to exceed.
    pub fn in_words(&self, at_least: f64) -> String {
        match self {
            Self::Declined(reason) => format!("does not apply, as {reason}"),
            Self::Undecided => "no estimate in the time that was worth spending".into(),
            Self::Slower => "would take longer, or years".into(),
            Self::Feasible(plan) => {
                format!("{}; {}", as_time(plan.cost().max(at_least)), plan.outline())
            }
        }
    }
}

pub trait CountingPlan {
    /// The estimated cost of the whole count, in rough nanoseconds on one thread.
    fn cost(&self) -> f64;

    /// The cost, less what a count with a limit saves by stopping early.
    fn cost_up_to(&self, _limit: u128) -> f64 {
        self.cost()
    }

    /// Describes the plan, for `--explain`.
    fn outline(&self) -> String;

    /// Counts the solutions. `None` if this shard's count might not be a multiple of the
    /// request's divisor, in which case every shard gives `None`. The result is void if the
    /// budget is withdrawn.
    fn run(
        self: Box<Self>,
        request: CountRequest,
        budget: &Budget,
    ) -> Result<Option<BigUint>>;
}

pub fn as_time(cost: f64) -> String {
    match cost / 1e9 {
        ..0.1 => "under 0.1 s".into(),
        seconds @ ..1e8 => format!("about {}", duration(seconds)),
        seconds => duration(seconds),
    }
}

/// Words an estimate, rounded down to two significant digits.
pub fn roughly(number: f64) -> String {
    let whole = number as u128;
    let unit = 10_u128.pow(whole.checked_ilog10().unwrap_or(0).saturating_sub(1));
    format!("about {}", grouped(whole / unit * unit))
}
