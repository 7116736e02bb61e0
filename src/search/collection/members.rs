//! The ways to take one member from a collection.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{AnyMember, Collection};
use crate::base::chance::{Chance, Seed};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::LIST_LENGTH;
use crate::base::progress::Goal;
use crate::grid::{Grid, Model};
use crate::search::chain::unfolded::Ranked;
use crate::search::ranks::{Ranking, by_visiting};
use crate::search::{Conflict, Counting};

/// Without a model to search, `find` draws from this many of the first members.
const FOUND_AMONG: u128 = 64;

impl Collection {
    /// The member at an index from 0, or else the number of members.
    pub fn member(
        &self,
        index: &BigUint,
        control: &Control,
    ) -> Result<Result<Grid, BigUint>> {
        let is_ranked = matches!(self.ranked.get(), Some(Some(_)));
        let ranking = match self.model().filter(|_| self.known.get().is_none()) {
            Some(model) if is_ranked || *index >= model.members_to_visit() => {
                self.member_by_counting(model, index, control)?
            }
            Some(model) if index.is_zero() => model.first(control)?.ok_or(BigUint::ZERO),
            _ => by_visiting(index, |wanted, visitor| {
                self.visit(wanted, control, visitor)
            })?,
        };
        Ok(ranking.map(|cells| Grid::new(self.shape, cells)))
    }

    fn member_by_counting(
        &self,
        model: &Model,
        index: &BigUint,
        control: &Control,
    ) -> Result<Ranking> {
        let _meter = control.meter(Goal::ManyCounts);
        let Some(ranked) = self.ranks(model, control)? else {
            return model.member_by_pinning(index, &model.members_to_visit(), control);
        };
        if *index >= ranked.count() {
            return Ok(Err(ranked.count()));
        }
        Ok(model
            .checked(Some(ranked.solution(index.clone())))?
            .ok_or(BigUint::ZERO))
    }

    fn ranks(&self, model: &Model, control: &Control) -> Result<Option<&Ranked>> {
        if self.ranked.get().is_none() {
            let ranked = model.ranked(control)?;
            self.ranked.get_or_init(|| ranked);
        }
        Ok(self.ranked.get().and_then(Option::as_ref))
    }

    /// A member, each as likely as any other. docs/chance.md fixes the draw.
    pub fn sample(&self, seed: Seed, control: &Control) -> Result<Option<Grid>> {
        let _meter = control.meter(Goal::ManyCounts);
        let ranked = self.model().map(|model| self.ranks(model, control)).transpose()?;
        let size = match (self.size.get(), ranked.flatten()) {
            (Some(size), _) => size.clone(),
            (None, Some(ranked)) => ranked.count(),
            (None, None) => self.count(Counting::ALL, control)?,
        };
        if self.size.get_or_init(|| size.clone()).is_zero() {
            return Ok(None);
        }
        Ok(self.member(&Chance::new(seed).below_any(&size), control)?.ok())
    }

    pub fn is_declared(&self) -> bool {
        self.is_declared
    }

    /// The member that a seed selects. It is the same in every release.
    pub fn pick(&self, seed: Seed, control: &Control) -> Result<Option<Grid>> {
        match self.source.model() {
            Some(model) if self.is_declared => {
                Ok(self.as_grid(model.pick(seed, control)?))
            }
            _ => self.drawn_from_first(u128::MAX, seed, control),
        }
    }

    /// Any member, found in the quickest way.
    pub fn find(&self, seed: Option<Seed>, control: &Control) -> Result<Option<Grid>> {
        match self.source.any_member(seed.unwrap_or(0.into()), control)? {
            AnyMember::Found(cells) => return Ok(Some(Grid::new(self.shape, cells))),
            AnyMember::Empty => return Ok(None),
            AnyMember::NoShortCut => {}
        }
        match seed {
            Some(seed) => self.drawn_from_first(FOUND_AMONG, seed, control),
            None => Ok(self.member(&BigUint::ZERO, control)?.ok()),
        }
    }

    /// The member that `pick` would draw from a list of the first `most` members.
    fn drawn_from_first(
        &self,
        most: u128,
        seed: Seed,
        control: &Control,
    ) -> Result<Option<Grid>> {
        let count = self.count(Counting::up_to(most), control)?;
        if count.is_zero() {
            return Ok(None);
        }
        let index = Chance::new(seed).below(LIST_LENGTH.admit(count)?);
        Ok(self.member(&index.into(), control)?.ok())
    }

    fn as_grid(&self, cells: Option<Vec<i64>>) -> Option<Grid> {
        cells.map(|cells| Grid::new(self.shape, cells))
    }

    /// Why a collection with a model is empty, if a short search can prove that it is.
    pub fn conflict(&self, control: &Control) -> Result<Option<Conflict>> {
        self.source.model().map_or(Ok(None), |model| model.conflict(control))
    }
}
