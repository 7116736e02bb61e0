//! Finds a member at which a quantity is least or greatest, and proves it so.
//!
//! If the states of a chain fit in memory, each gets its best completion. Otherwise `find`
//! is asked for a better member than the last, until there is none. Proving that there is
//! none can be far harder than tallying all the members, which shows the best value at once.

use std::cmp::Ordering;

use super::Counting;
use super::counting::offer::CountRequest;
use super::counting::options::CountOptions;
use crate::base::control::{Control, Meter};
use crate::base::fault::Result;
use crate::base::progress::Goal;
use crate::grid::{Comparison, Condition, Formula, Grid, Model, Shape};

/// The work that may go into a first member, to have something to show while a chain is
/// unfolded.
const WORK_FOR_A_FIRST: u64 = 20_000_000;
/// A chain that takes less work is unfolded at once. Before a longer one, this much may go
/// into each better member.
const SHORT_WORK: f64 = 1e8;
/// A tally of more than about half a minute is not tried.
const LONGEST_TALLY: f64 = 3e10;

/// The best member so far, of which the progress tells.
pub struct Record<'a> {
    shape: Shape,
    quantity: &'a Formula,
    /// 1 if more is better, and otherwise -1.
    sign: i128,
    meter: Meter<'a>,
    /// The *score*, which is the quantity times the sign, and the member.
    best: Option<(i128, Vec<i64>)>,
    /// No member has a higher score.
    ceiling: i128,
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
            ceiling: i128::MAX,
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

    fn scoring_at_least(&self, score: i128) -> Result<Condition> {
        let comparison = if self.sign > 0 {
            Comparison::AT_MOST
        } else {
            Comparison::AT_LEAST
        };
        let test = Formula::Number(self.sign * score)
            .compared(comparison, self.quantity.clone())?;
        Ok(Condition::of_formula(&test.normalised()))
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
        let unfolding = self.unfolding(Some(record.quantity));
        let work_to_unfold = unfolding.as_ref().map_or(f64::INFINITY, |it| it.work);
        if work_to_unfold > SHORT_WORK {
            if self.tighten(record, SHORT_WORK as u64, control)? {
                return Ok(());
            }
            let for_a_tally = work_to_unfold.min(LONGEST_TALLY);
            if self.tally_for_ceiling(record, for_a_tally, control)?
                && self.tighten(record, work_to_unfold as u64, control)?
            {
                return Ok(());
            }
        }

        let unfolded = unfolding.map(|it| it.run(control)).transpose()?.flatten();
        let Some(unfolded) = unfolded else {
            return self.tighten(record, u64::MAX, control).map(drop);
        };
        if let Some(best) = self.checked(unfolded.best(record.sign as i64, control)?)? {
            record.consider(&best);
        }
        Ok(())
    }

    /// Gives the record the best score for its ceiling. False if that takes too much work.
    pub(super) fn tally_for_ceiling(
        &self,
        record: &mut Record,
        most_work: f64,
        control: &Control,
    ) -> Result<bool> {
        let request = CountRequest::new(
            self.shape,
            Counting::ALL,
            CountOptions::default(),
            control,
        );
        let Some(counts) =
            self.distribution_within(record.quantity, request, most_work)?
        else {
            return Ok(false);
        };
        let scores = counts.keys().map(|value| record.sign * value);
        record.ceiling = scores.max().unwrap_or(i128::MIN);
        Ok(true)
    }

    /// Asks for better members until there is none. False if one question takes more than
    /// `most_work`. Each success doubles the improvement that is asked for, so a wide range
    /// is soon crossed.
    pub(super) fn tighten(
        &self,
        record: &mut Record,
        most_work: u64,
        control: &Control,
    ) -> Result<bool> {
        let ends = record.quantity.bounds(self.range()).map(|end| record.sign * end);
        record.ceiling = record.ceiling.min(ends[0].max(ends[1]));
        let below_all = ends[0].min(ends[1]) - 1;
        let mut stride = 1;
        loop {
            let reached = record.score().unwrap_or(below_all);
            if reached >= record.ceiling {
                return Ok(true);
            }
            let wanted = record.ceiling.min(reached + stride);
            let better = self.with(&[record.scoring_at_least(wanted)?])?;
            if let Some(member) = better.find_within(0, most_work, control)? {
                record.consider(&member);
                stride *= 2;
            } else if most_work == u64::MAX
                || better.test_emptiness(most_work, control)?.is_shown
            {
                (record.ceiling, stride) = (wanted - 1, 1);
            } else {
                return Ok(false);
            }
        }
    }
}
