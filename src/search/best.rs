//! Finds a member at which a quantity is least or greatest, and proves it so.
//!
//! If the states of a chain fit in memory, each gets its best completion. Otherwise `find`
//! is asked for a better member than the last, until there is none.

use std::cmp::Ordering;

use crate::base::control::{Control, Meter};
use crate::base::fault::Result;
use crate::base::progress::Goal;
use crate::grid::{Comparison, Condition, Formula, Grid, Model, Shape};

/// The work that may go into a first member, to have something to show while a chain is
/// unfolded.
const WORK_FOR_A_FIRST: u64 = 20_000_000;

/// The best member so far, of which the progress tells.
pub struct Record<'a> {
    shape: Shape,
    quantity: &'a Formula,
    /// 1 if more is better, and otherwise -1.
    sign: i128,
    meter: Meter<'a>,
    /// The quantity times the sign, and the member.
    best: Option<(i128, Vec<i64>)>,
}

impl<'a> Record<'a> {
    pub fn new(
        shape: Shape,
        quantity: &'a Formula,
        side: Ordering,
        control: &'a Control,
    ) -> Self {
        Self {
            shape,
            quantity,
            sign: side as i128,
            meter: control.meter(Goal::Best),
            best: None,
        }
    }

    pub fn consider(&mut self, member: &[i64]) {
        let value = self.quantity.value(&|cell| member[cell]);
        if self.score().is_none_or(|best| self.sign * value > best) {
            let grid = Grid::new(self.shape, member.to_vec());
            self.meter.note_best(format!("{value}, in {}", grid.as_script()));
            self.best = Some((self.sign * value, member.to_vec()));
        }
    }

    fn score(&self) -> Option<i128> {
        self.best.as_ref().map(|&(score, _)| score)
    }

    pub fn into_member(self) -> Option<Vec<i64>> {
        self.best.map(|(_, member)| member)
    }
}

impl Model {
    /// Leaves a best member in the record, if there is any member.
    pub(super) fn seek_best(&self, record: &mut Record, control: &Control) -> Result<()> {
        if let Some(first) = self.find_within(0, WORK_FOR_A_FIRST, control)? {
            record.consider(&first);
        }
        let Some(unfolded) = self.unfolded(Some(record.quantity), control)? else {
            return self.tighten(record, control);
        };
        if let Some(best) = self.checked(unfolded.best(record.sign as i64, control)?)? {
            record.consider(&best);
        }
        Ok(())
    }

    /// Each success doubles the improvement that is asked for, so a wide range is soon
    /// crossed.
    pub(super) fn tighten(&self, record: &mut Record, control: &Control) -> Result<()> {
        let ends = record.quantity.bounds(self.range()).map(|end| record.sign * end);
        let mut most_possible = ends[0].max(ends[1]);
        let mut stride = 1;
        while record.score().is_none_or(|score| score < most_possible) {
            let least = ends[0].min(ends[1]);
            let wanted = record
                .score()
                .map_or(least, |score| most_possible.min(score + stride));
            let bound = Formula::Number(record.sign * wanted);
            let comparison = if record.sign > 0 {
                Comparison::AT_MOST
            } else {
                Comparison::AT_LEAST
            };
            let is_better =
                bound.compared(comparison, record.quantity.clone())?.normalised();
            match self.with(&[Condition::of_formula(&is_better)])?.find_within(
                0,
                u64::MAX,
                control,
            )? {
                Some(member) => {
                    stride = if record.score().is_some() {
                        2 * stride
                    } else {
                        1
                    };
                    record.consider(&member);
                }
                None if record.score().is_none() => break,
                None => (most_possible, stride) = (wanted - 1, 1),
            }
        }
        Ok(())
    }
}
