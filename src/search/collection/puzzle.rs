//! Makes a puzzle from any collection: a member with blanks, which no other member matches.

use std::sync::Arc;

use super::Collection;
use crate::base::chance::{Chance, Seed};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::progress::Goal;
use crate::grid::{Grid, Rule, Symmetry};
use crate::search::Counting;

impl Collection {
    /// `None` if the collection is empty. docs/chance.md fixes the random draws.
    pub fn puzzle(
        &self,
        seed: Seed,
        symmetry: Symmetry,
        min_clues: usize,
        control: &Control,
    ) -> Result<Option<Grid>> {
        let shape = self.shape;
        let mut orbits =
            symmetry.orbits(shape).map_err(|fault| fault.in_field("symmetry"))?;
        Chance::new(seed).shuffle(&mut orbits);
        let Some(solution) = self.pick(seed, control)? else {
            return Ok(None);
        };

        let meter = control.meter(Goal::Other);
        let mut clues: Vec<Option<i64>> = solution.values().collect();
        for orbit in &orbits {
            let mut fewer = clues.clone();
            for &cell in orbit {
                fewer[cell] = None;
            }
            if fewer.iter().flatten().count() >= min_clues
                && self.has_one_match(&fewer, control)?
            {
                clues = fewer;
            }
            meter.advance(1.0 / orbits.len() as f64);
        }
        Ok(Some(Grid::with_blanks(shape, clues)))
    }

    fn has_one_match(&self, clues: &[Option<i64>], control: &Control) -> Result<bool> {
        let clues = Arc::new(Grid::with_blanks(self.shape, clues.iter().copied()));
        let matching =
            self.filtered(Rule::Matches(clues).conditions(self.shape, self.range)?)?;
        Ok(matching.count(Counting::up_to(2), control)? == 1_u8.into())
    }
}
