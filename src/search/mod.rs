//! Counts and lists the grids that meet a model.
//!
//! `problem` restates the model without its geometry, and `engines` search it. `counting`
//! and `finding` direct the engines, with the help of the problem's `symmetry`. A
//! `chain` restates it as tables. `ranks` and `best` pick out one member, and a
//! `collection` is what a script sees: a model's members, or something made of them.
//!
//! *Work* and *cost* are roughly nanoseconds, but they are counted and never timed. The
//! small factors in sums of work are the rough cost of the loop beside them. Changing a
//! factor can change a plan, and so the boundaries between shards, but never a count.

mod best;
mod chain;
mod collection;
mod counting;
mod disjoint_sets;
mod engines;
mod finding;
mod hash;
mod limbs;
mod problem;
mod ranks;
mod request;
mod state_table;
mod supports;
mod symmetry;
#[cfg(test)]
mod tests;

use std::hash::Hash;
use std::sync::Mutex;

use num_bigint::BigUint;

use crate::base::chance::{Chance, Seed};
use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::base::limits::STORED;
use crate::base::progress::Goal;
use crate::base::sync::lock;
use crate::grid::{Formula, Model};
pub use collection::{AnyMember, Collection, MemberSource, Permuting};
use counting::distribution::distribution;
use counting::offer::CountRequest;
pub use counting::offer::Distribution;
use counting::options::CountOptions;
pub use finding::conflict::Conflict;
use finding::conflict::{self, Emptiness};
use finding::{least, obstacle, ordered};
use problem::Problem;
pub use request::{Counting, Digest, Shard, Visitor};
pub use supports::Supports;
use symmetry::automorphism::Automorphism;
use symmetry::fixed::{first_of_each_cycle, fixed_by, merged};

/// Runs code on a model as a `Problem`, with the narrowest domains that hold its values.
macro_rules! with_problem {
    ($model:expr, $problem:ident => $body:expr) => {
        match $model.values.len() {
            0..=64 => (|$problem: Problem<1>| $body)(Problem::new($model)),
            65..=256 => (|$problem: Problem<4>| $body)(Problem::new($model)),
            257..=4096 => (|$problem: Problem<64>| $body)(Problem::new($model)),
            _ => (|$problem: Problem<256>| $body)(Problem::new($model)),
        }
    };
}

impl Model {
    /// Counts the members. The count may exceed the limit.
    fn count(&self, counting: Counting, control: &Control) -> Result<BigUint> {
        self.count_with(counting, CountOptions::default(), control)
    }

    fn count_with(
        &self,
        counting: Counting,
        options: CountOptions,
        control: &Control,
    ) -> Result<BigUint> {
        self.count_for(CountRequest::new(self.shape, counting, options, control))
    }

    fn count_for(&self, request: CountRequest) -> Result<BigUint> {
        with_problem!(self, problem => counting::count(problem, request))
    }

    /// Counts the members that a symmetry of the model leaves as they are.
    fn count_fixed_by(
        &self,
        symmetry: &Automorphism,
        control: &Control,
    ) -> Result<BigUint> {
        let request = CountRequest::new(
            self.shape,
            Counting::ALL,
            CountOptions::default(),
            control,
        );
        with_problem!(self, problem => match fixed_by(problem, symmetry) {
            Some(fixed) => counting::count(fixed, request),
            None => Ok(BigUint::ZERO),
        })
    }

    fn distribution(
        &self,
        quantity: &Formula,
        request: CountRequest,
    ) -> Result<Distribution> {
        let whole = self.distribution_within(quantity, request, f64::INFINITY)?;
        Ok(whole.unwrap_or_default())
    }

    /// `None` if it would take more than this work.
    fn distribution_within(
        &self,
        quantity: &Formula,
        request: CountRequest,
        most_work: f64,
    ) -> Result<Option<Distribution>> {
        with_problem!(self, problem => distribution(problem, quantity, request, most_work))
    }

    /// The distribution among the members that a move of the cells leaves as they are.
    fn distribution_fixed_by(
        &self,
        cells: &[usize],
        quantity: &Formula,
        request: CountRequest,
    ) -> Result<Distribution> {
        let first_of = first_of_each_cycle(cells);
        let quantity = quantity.normalised_with(&|cell| Formula::Leaf(first_of[cell]));
        let counts = with_problem!(self, problem => match merged(problem, &first_of) {
            Some(fixed) => distribution(fixed, &quantity, request, f64::INFINITY),
            None => Ok(None),
        });
        Ok(counts?.unwrap_or_default())
    }

    /// Hashes what the model asks, in whatever order and words a script has stated it.
    fn identify(&self, digest: &mut Digest) {
        self.values.hash(digest);
        with_problem!(self, problem => (problem.domains, problem.constraints).hash(digest));
    }

    /// Hashes the way in which shards split the count.
    fn identify_shards(
        &self,
        counting: Counting,
        control: &Control,
        digest: &mut Digest,
    ) -> Result<()> {
        let rehearsal = Mutex::new(*digest);
        let request =
            CountRequest::new(self.shape, counting, CountOptions::default(), control);
        self.count_for(CountRequest { rehearsal: Some(&rehearsal), ..request })?;
        *digest = *lock(&rehearsal);
        Ok(())
    }

    /// Visits the members in ascending order, as `MemberSource::visit` describes.
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        with_problem!(self, problem => ordered::visit(problem, wanted, control, visitor))
    }

    /// The least member in reading order.
    fn first(&self, control: &Control) -> Result<Option<Vec<i64>>> {
        let _meter = control.meter(Goal::Least);
        self.checked(
            with_problem!(self, problem => least::least(problem, None, control))?,
        )
    }

    /// The least member when each cell ranks the values in a random order of its own.
    /// docs/chance.md fixes how those orders are drawn.
    fn pick(&self, seed: Seed, control: &Control) -> Result<Option<Vec<i64>>> {
        let _meter = control.meter(Goal::Least);
        let remedy = "`pick` keeps an order of the values for each cell; \
                      `find(seed: …)` needs no such thing";
        STORED
            .with_remedy(remedy)
            .admit(self.shape.cells() * self.values.len())?;

        let mut chance = Chance::new(seed);
        let mut preferences: Vec<Vec<u16>> = Vec::new();
        for _ in 0..self.shape.cells() {
            control.check()?;
            let order = chance.permutation(self.values.len());
            preferences.push(order.iter().map(|&value| value as u16).collect());
        }
        let preferences = Some(&preferences[..]);
        self.checked(
            with_problem!(self, problem => least::least(problem, preferences, control))?,
        )
    }

    /// Whichever member the portfolio finds first.
    fn find(&self, seed: Seed, control: &Control) -> Result<Option<Vec<i64>>> {
        let _meter = control.meter(Goal::Any);
        let seed = seed.0.into_iter().fold(0, |so_far, word| hash::mix(so_far) ^ word);
        let Some(mut member) = self.find_within(seed, u64::MAX, control)? else {
            return Ok(None);
        };
        finding::wander::wander(self, &mut member, seed, control)?;
        Ok(Some(member))
    }

    /// As `find`, but it also gives `None` once it has done about the given work.
    fn find_within(
        &self,
        seed: u64,
        most_work: u64,
        control: &Control,
    ) -> Result<Option<Vec<i64>>> {
        let shape = self.shape;
        self.checked(
            with_problem!(self, problem => finding::find(problem, shape, seed, most_work, control))?,
        )
    }

    /// Turns a solution's values into numbers, and verifies them against the conditions
    /// as the script stated them.
    fn checked(&self, solution: Option<Vec<u16>>) -> Result<Option<Vec<i64>>> {
        let Some(solution) = solution else {
            return Ok(None);
        };
        let member: Vec<i64> =
            solution.iter().map(|&it| self.values[usize::from(it)]).collect();
        if self.admits(&member) {
            return Ok(Some(member));
        }
        bail!(NoAnswer, "the search came to a grid that breaks a constraint, which is a \
            fault in gridlang";
            hint: "report it, with this script")
    }

    /// Why the model has no members. `None` unless a short search proves it empty.
    fn conflict(&self, control: &Control) -> Result<Option<Conflict>> {
        conflict::conflict(self, control)
    }

    fn test_emptiness(&self, most_work: u64, control: &Control) -> Result<Emptiness> {
        with_problem!(self, problem => {
            finding::test_emptiness(problem, self.shape, most_work, control)
        })
    }

    /// Whether each of these is seen to take members to members.
    fn is_kept_by(&self, moves: &[Automorphism]) -> bool {
        with_problem!(self, problem => {
            let constraints = problem.constraint_set();
            moves.iter().all(|it| problem.is_kept_by(&constraints, &it.cells, Some(&it.values)))
        })
    }

    /// A plain reason why nothing can meet the model, if there is one.
    fn obstacle(&self) -> Option<String> {
        if let Some(reason) = obstacle::in_one_condition(self) {
            return Some(reason);
        }
        with_problem!(self, problem => obstacle::in_combination(problem, self))
    }
}
