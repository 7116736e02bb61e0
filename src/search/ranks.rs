//! Finds the member at an index (unranking), by counting.
//!
//! If the states of a chain in reading order fit in memory, they rank every member at once.
//! Otherwise cells are pinned one at a time, and the members that start so are counted.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::chain::orders::CellOrder;
use super::chain::unfolded::{Ranked, Unfolded};
use super::chain::{Blueprint, Chain};
use super::counting::offer::Allowance;
use super::counting::options::ROOM_FOR_STATES;
use super::counting::sweep::cells::ByCells;
use super::counting::sweep::stepwise::StepwiseSweep;
use super::engines::network::Network;
use super::engines::propagate::Propagator;
use super::problem::Problem;
use super::{Counting, Visitor};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::grid::{Comparison, Condition, Formula, Model};

/// The work that may go into a chain, and again into guessing whether its states will fit.
const WORK_TO_LOOK: f64 = 3e8;
/// The guess is too high more often than too low. This many states are still tried.
const MOST_STATES: f64 = 2e8;
/// Roughly nanoseconds to store a state, and to come back to it.
const WORK_FOR_A_STATE: f64 = 100.0;
/// Members with this many cells in all are visited, which is quicker than counting them.
const CELLS_TO_VISIT: usize = 1 << 16;

/// A member, or else the number of members, which is too small.
pub type Ranking = Result<Vec<i64>, BigUint>;

/// A chain that has yet to be unfolded, and the work that this is thought to take.
pub struct Unfolding {
    chain: Arc<Chain>,
    pub work: f64,
}

impl Unfolding {
    /// `None` if the states do not fit after all.
    pub fn run(self, control: &Control) -> Result<Option<Unfolded>> {
        Unfolded::new(self.chain, ROOM_FOR_STATES, control)
    }
}

impl Model {
    /// The chain of the model, if its states seem few enough to unfold. With a quantity its
    /// cells come in the best order, and otherwise in reading order.
    pub(super) fn unfolding(&self, quantity: Option<&Formula>) -> Option<Unfolding> {
        if self.values.len() > 64 {
            return None;
        }
        let network = Network::new(Problem::<1>::new(self));
        let domains = Propagator::new(&network)?.domains;
        let problem = Problem { domains, ..network.problem };
        let blueprint =
            Blueprint::new(&problem, quantity).filter(|it| !it.has_long_lines())?;
        let reading = CellOrder::of_reading(self.shape);
        let order = match quantity {
            Some(_) => blueprint.orders(self.shape, &reading.cells).swap_remove(0),
            None => reading,
        };
        let chain = blueprint.chain(&order, WORK_TO_LOOK as u64)?;

        let allowance = Allowance {
            work: WORK_TO_LOOK / 10.0,
            to_beat: f64::INFINITY,
            forces_rare_paths: false,
        };
        let sweep = StepwiseSweep::new(ByCells::new(chain.into(), false), allowance)?;
        let states = Some(sweep.states()).filter(|&states| states < MOST_STATES)?;
        Some(Unfolding {
            chain: sweep.steps.chain,
            work: WORK_FOR_A_STATE * states,
        })
    }

    pub(super) fn ranked(&self, control: &Control) -> Result<Option<Ranked>> {
        let Some(unfolding) = self.unfolding(None) else {
            return Ok(None);
        };
        match unfolding.run(control)? {
            Some(unfolded) => unfolded.ranked(ROOM_FOR_STATES, control),
            None => Ok(None),
        }
    }

    /// Below this index, a member is found soonest by visiting those before it.
    pub(super) fn members_to_visit(&self) -> BigUint {
        (CELLS_TO_VISIT / self.shape.cells()).max(1).into()
    }

    /// Cells are pinned until fewer than `to_visit` members that start so come before it.
    pub(super) fn member_by_pinning(
        &self,
        index: &BigUint,
        to_visit: &BigUint,
        control: &Control,
    ) -> Result<Ranking> {
        let Some(first) = self.first(control)? else {
            return Ok(Err(BigUint::ZERO));
        };
        let mut pinned = match self.shared_start(&first, index, control)? {
            Ok(cells) => first[..cells].to_vec(),
            Err(count) => return Ok(Err(count)),
        };

        let mut index = index.clone();
        while index >= *to_visit {
            pinned.push(0);
            let cell = pinned.len() - 1;
            for (place, &value) in self.values.iter().enumerate() {
                pinned[cell] = value;
                if place + 1 == self.values.len() {
                    break;
                }
                let count = self.count_starting(&pinned, &index, control)?;
                if count > index {
                    break;
                }
                index -= count;
            }
        }
        let rest = self.starting(&pinned)?;
        by_visiting(&index, |wanted, visitor| {
            rest.visit(wanted, control, visitor)
        })
    }

    /// How many cells the member at an index has in common with the first member, from the
    /// start. The guesses go from the end, as counts with many cells pinned are the quicker.
    fn shared_start(
        &self,
        first: &[i64],
        index: &BigUint,
        control: &Control,
    ) -> Result<Result<usize, BigUint>> {
        let mut too_many = first.len();
        let mut stride = 1;
        let mut shared = loop {
            let tried = too_many.saturating_sub(stride);
            let count = self.count_starting(&first[..tried], index, control)?;
            match tried {
                _ if count > *index => break tried,
                0 => return Ok(Err(count)),
                _ => too_many = tried,
            }
            stride *= 2;
        };
        while shared + 1 < too_many {
            let tried = shared.midpoint(too_many);
            if self.count_starting(&first[..tried], index, control)? > *index {
                shared = tried;
            } else {
                too_many = tried;
            }
        }
        Ok(Ok(shared))
    }

    /// The number of members that start with these cells. It may stop once past `index`.
    fn count_starting(
        &self,
        cells: &[i64],
        index: &BigUint,
        control: &Control,
    ) -> Result<BigUint> {
        let limit = (index + 1_u8).to_u128().unwrap_or(u128::MAX);
        self.starting(cells)?.count(Counting::up_to(limit), control)
    }

    fn starting(&self, cells: &[i64]) -> Result<Self> {
        let pin = |(cell, &number): (usize, &i64)| {
            Condition::against(cell, Comparison::EQUAL, number.into(), self.shape)
        };
        self.with(&Vec::from_iter(cells.iter().enumerate().map(pin)))
    }
}

/// The member at an index among those that `visit` goes through.
pub fn by_visiting(
    index: &BigUint,
    visit: impl FnOnce(usize, &mut Visitor) -> Result<bool>,
) -> Result<Ranking> {
    let index = index.to_usize().unwrap_or(usize::MAX);
    let mut seen = 0;
    let mut found = None;
    visit(index.saturating_add(1), &mut |member| {
        if seen == index {
            found = Some(member.to_vec());
        }
        seen += 1;
        Ok(found.is_none())
    })?;
    Ok(found.ok_or(seen.into()))
}
