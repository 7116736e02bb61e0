//! Questions about a quantity that each member has: how it is spread, and where it is best.

use std::cmp::Ordering;

use super::Collection;
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::method::Method;
use crate::grid::{Formula, Grid};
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
        if let Some(model) = self.model() {
            let counting = Counting { method, ..Counting::ALL };
            let request =
                CountRequest::new(self.shape, counting, CountOptions::default(), control);
            return model.distribution(quantity, request);
        }
        let mut distribution = Distribution::new();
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
        } else {
            self.visit(usize::MAX, control, &mut |member| {
                record.consider(member);
                Ok(true)
            })?;
        }
        Ok(record.into_member().map(|cells| Grid::new(self.shape, cells)))
    }
}
