//! The ways to take one member from a collection.

use super::{AnyMember, Collection};
use crate::base::chance::{Chance, Seed};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::LIST_LENGTH;
use crate::grid::Grid;
use crate::search::{Conflict, Counting};

/// Without a model to search, `find` draws from this many of the first members.
const FOUND_AMONG: u128 = 64;

impl Collection {
    /// The member at an index from 0, or else the number of members.
    pub fn member(&self, index: usize, control: &Control) -> Result<Result<Grid, usize>> {
        if index == 0
            && self.known.get().is_none()
            && let Some(model) = self.source.model()
        {
            return Ok(self.as_grid(model.first(control)?).ok_or(0));
        }

        let mut seen = 0;
        let mut found = None;
        self.visit(index.saturating_add(1), control, &mut |member| {
            if seen == index {
                found = Some(Grid::new(self.shape, member.to_vec()));
            }
            seen += 1;
            Ok(found.is_none())
        })?;
        Ok(found.ok_or(seen))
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
            None => Ok(self.member(0, control)?.ok()),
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
        if count == 0 {
            return Ok(None);
        }
        let index = Chance::new(seed).below(LIST_LENGTH.admit(count)?);
        Ok(self.member(index, control)?.ok())
    }

    fn as_grid(&self, cells: Option<Vec<i64>>) -> Option<Grid> {
        cells.map(|cells| Grid::new(self.shape, cells))
    }

    /// Why a collection with a model is empty, if a short search can prove that it is.
    pub fn conflict(&self, control: &Control) -> Result<Option<Conflict>> {
        self.source.model().map_or(Ok(None), |model| model.conflict(control))
    }
}
