//! Questions about a quantity that each member has: how it is spread, and where it is best.

use std::cmp::Ordering;

use super::Collection;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::method::Method;
use crate::base::progress::Goal;
use crate::grid::moves::{Permutation, image};
use crate::grid::{Formula, Grid, Model};
use crate::search::best::Record;
use crate::search::counting::offer::CountRequest;
use crate::search::counting::options::CountOptions;
use crate::search::{Counting, Distribution};

impl Collection {
    pub fn distribution(
        &self,
        quantity: &Formula,
        method: Option<Method>,
        control: &Control,
    ) -> Result<Distribution> {
        self.require_model_for(method)?;
        let counting = Counting { method, ..Counting::ALL };
        let request =
            CountRequest::new(self.shape, counting, CountOptions::default(), control);
        if let Some(model) = self.model() {
            return model.distribution(quantity, request);
        }
        let mut distribution = Distribution::new();
        if let Some((model, moves)) = self.orbits_that_keep(quantity) {
            // Burnside's lemma holds for the members with each value.
            let _meter = control.meter(Goal::ManyCounts);
            for cells in moves {
                for (value, count) in
                    model.distribution_fixed_by(cells, quantity, request)?
                {
                    *distribution.entry(value).or_default() += count;
                }
            }
            distribution.values_mut().for_each(|count| *count /= moves.len());
            return Ok(distribution);
        }
        self.visit(usize::MAX, control, &mut |member| {
            *distribution.entry(quantity.value(&|cell| member[cell])).or_default() +=
                1_u8;
            Ok(true)
        })?;
        Ok(distribution)
    }

    /// A member with the least quantity if `side` is `Less`, and otherwise the greatest.
    pub fn best(
        &self,
        quantity: &Formula,
        side: Ordering,
        control: &Control,
    ) -> Result<Option<Grid>> {
        let mut record = Record::new(self.shape, quantity, side, control);
        if let Some(model) = self.model() {
            model.seek_best(&mut record, control)?;
        } else if let Some((model, moves)) = self.orbits_that_keep(quantity) {
            model.seek_best(&mut record, control)?;
            let least_image = |member: Vec<i64>| {
                moves.iter().map(|cells| image(&member, cells).collect()).min()
            };
            let least = record.into_member().and_then(least_image);
            return Ok(least.map(|cells| Grid::new(self.shape, cells)));
        } else {
            self.visit(usize::MAX, control, &mut |member| {
                record.consider(member);
                Ok(true)
            })?;
        }
        Ok(record.into_member().map(|cells| Grid::new(self.shape, cells)))
    }

    /// As `MemberSource::orbits`, if the quantity is seen to be the same all over an orbit.
    fn orbits_that_keep(&self, quantity: &Formula) -> Option<(&Model, &[Permutation])> {
        let (model, moves) = self.source.orbits()?;
        let own = quantity.normalised();
        let keeps_it = |cells: &Permutation| {
            quantity.normalised_with(&|cell| Formula::Leaf(cells[cell])) == own
        };
        moves.iter().all(keeps_it).then_some((model, moves))
    }
}
