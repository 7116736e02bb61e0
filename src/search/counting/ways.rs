//! The ways to count. A method, as a user names it, may have several.

use std::sync::Arc;

use super::offer::{Allowance, Offer, Subproblem};
use super::strategy::Strategy;
use super::sweep::{cells, layers, values};
use super::{chained, placements, series};
use crate::base::method::Method;
use crate::grid::Formula;
use crate::search::chain::{Blueprint, Chain};

/// With long lines and more values than this, a chain's diagrams are too wide.
const MOST_VALUES_ON_LINES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Search,
    SweepByValues,
    SweepByCells,
    ChainedSearch,
    Series,
    Placements,
    SweepByLayers,
}

impl Way {
    /// All but the plain search, which always applies. Those that are quick to plan come
    /// first, as a good offer cuts short the planning of the others.
    pub const SPECIAL: [Self; 6] = [
        Self::SweepByValues,
        Self::SweepByCells,
        Self::ChainedSearch,
        Self::Series,
        Self::Placements,
        Self::SweepByLayers,
    ];

    pub fn method(self) -> Method {
        match self {
            Self::Search | Self::ChainedSearch => Method::Search,
            Self::SweepByValues | Self::SweepByCells | Self::SweepByLayers => {
                Method::Sweep
            }
            Self::Series => Method::Series,
            Self::Placements => Method::Placements,
        }
    }

    /// Whether it can tally the solutions by a quantity, in one pass.
    pub fn can_tally(self) -> bool {
        matches!(
            self,
            Self::Search | Self::ChainedSearch | Self::SweepByCells
        )
    }
}

/// Asks the ways for their offers, and keeps what they share.
pub struct Bidders<'a, 's, const W: usize> {
    pub subproblem: &'s Subproblem<'a, W>,
    pub quantity: Option<&'s Formula>,
    /// Empty until there has been enough work to build one.
    pub chains: Vec<Arc<Chain>>,
    /// The work with which that was last tried.
    pub tried_with: f64,
}

impl<'a, const W: usize> Bidders<'a, '_, W> {
    pub fn offer(
        &mut self,
        way: Way,
        search: &Strategy<W>,
        allowance: Allowance,
    ) -> Offer<'a> {
        let subproblem = self.subproblem;
        match way {
            Way::Search => Offer::Undecided,
            Way::SweepByCells => match self.build_chains(allowance) {
                Ok(()) => cells::offer(&self.chains, allowance),
                Err(refusal) => refusal,
            },
            Way::ChainedSearch => match self.build_chains(allowance) {
                Ok(()) => chained::offer(subproblem, &self.chains[0], allowance),
                Err(refusal) => refusal,
            },
            Way::SweepByValues => values::offer(&subproblem.network.problem, allowance),
            Way::Series => series::offer(subproblem, allowance),
            Way::Placements => placements::offer(subproblem, search, allowance),
            Way::SweepByLayers => {
                let has_no_lines = subproblem.network.problem.lines().next().is_none();
                layers::offer(
                    subproblem,
                    has_no_lines && !self.chains.is_empty(),
                    allowance,
                )
            }
        }
    }

    /// The error is the offer to make for want of a chain.
    fn build_chains(&mut self, allowance: Allowance) -> Result<(), Offer<'a>> {
        let Subproblem { network, shape, places, .. } = *self.subproblem;
        if !self.chains.is_empty() {
            return Ok(());
        }
        let Some(blueprint) = Blueprint::new(&network.problem, self.quantity) else {
            return Err(Offer::Declined("there are more than 64 values"));
        };
        let has_no_rival = self.quantity.is_some() || allowance.forces_rare_paths;
        let has_few_values = network.problem.values.count() <= MOST_VALUES_ON_LINES;
        if blueprint.has_long_lines() && !(has_no_rival && has_few_values) {
            return Err(Offer::Declined("`distinct` has long lines"));
        }

        if allowance.work > std::mem::replace(&mut self.tried_with, allowance.work) {
            for order in blueprint.orders(shape, places) {
                // The second order is no better by its span, and so no easier to build.
                let Some(chain) = blueprint.chain(&order, allowance.work as u64) else {
                    break;
                };
                if self.chains.iter().all(|known| known.steps != chain.steps) {
                    self.chains.push(chain.into());
                }
            }
        }
        if self.chains.is_empty() {
            Err(Offer::Undecided)
        } else {
            Ok(())
        }
    }
}
