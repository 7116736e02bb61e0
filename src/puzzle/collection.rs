//! Takes a puzzle's rules from a collection.

use std::sync::Arc;

use super::rules::Rules;
use super::setting::{FullGrid, Recipe, choose_clues, most_passes};
use crate::base::chance::Seed;
use crate::base::control::Control;
use crate::base::fault::{Result, bail};
use crate::grid::{Condition, Formula, Grid, Rule, Shape};
use crate::search::{Collection, Counting};

/// A pass is slower than a plain sudoku's, so there are fewer.
const PASSES_FOR_81_CELLS: u64 = 1_000;

/// The collection must have a member.
pub fn rules_of(collection: &Collection) -> Result<Rules> {
    let Some(model) = collection.as_model()? else {
        bail!(BadValue, "this collection is not declared by constraints, so it has no rules to grade by";
            hint: "give a declaration, or a `where` of one");
    };
    Rules::of(&model)
}

/// A member with blanks, which no other member matches. `None` if the collection is empty.
/// docs/chance.md fixes the random draws.
pub fn set_from(
    collection: &Collection,
    seed: Seed,
    recipe: Recipe,
    control: &Control,
) -> Result<Option<Grid>> {
    // A symmetry that does not fit is refused before a search that may be long.
    let orbits = recipe.orbits(collection.shape)?;
    let Some(solution) = collection.pick(seed, control)? else {
        return Ok(None);
    };
    let member = Member { collection, solution };
    let is_clue = choose_clues(&member, &orbits, seed, recipe, control)?;
    Ok(Some(member.with_clues(&is_clue)))
}

struct Member<'a> {
    collection: &'a Collection,
    solution: Grid,
}

impl Member<'_> {
    fn differs_in(&self, cells: &[usize]) -> Result<Condition> {
        let own = |&cell: &usize| (cell, self.solution.cell(cell).unwrap_or_default());
        Ok(Condition::of_formula(&Formula::unlike(
            cells.iter().map(own),
        )?))
    }

    fn with_clues(&self, is_clue: &[bool]) -> Grid {
        let cells = self.solution.values().zip(is_clue);
        Grid::with_blanks(
            self.shape(),
            cells.map(|(value, &is_clue)| value.filter(|_| is_clue)),
        )
    }
}

impl FullGrid for Member<'_> {
    fn shape(&self) -> Shape {
        self.collection.shape
    }

    fn rules(&self) -> Result<(Rules, Vec<u16>)> {
        let rules = rules_of(self.collection)?;
        let cells = rules.filled(self.solution.values().flatten());
        Ok((rules, cells))
    }

    fn is_forced(
        &self,
        is_clue: &[bool],
        blanked: &[usize],
        control: &Control,
    ) -> Result<bool> {
        let clues = Rule::Matches(Arc::new(self.with_clues(is_clue)));
        let mut conditions = clues.conditions(self.shape(), self.collection.range)?;
        // Other collections may hold the very same member twice.
        let mut expected = 1;
        if self.collection.model().is_some() {
            // Any other solution differs in a blanked cell, which narrows the search for it.
            conditions.push(self.differs_in(blanked)?);
            expected = 0;
        }
        let matching = self.collection.filtered(conditions)?;
        Ok(matching.count(Counting::up_to(expected + 1), control)? == expected.into())
    }

    fn has_fast_solver(&self) -> bool {
        false
    }

    fn most_passes(&self) -> u64 {
        most_passes(PASSES_FOR_81_CELLS, self.shape())
    }

    fn advice(&self) -> &'static str {
        "ask for another level, use less `symmetry`, or try another seed; \
         without `distinct` lines a puzzle is `easy` or `fiendish`"
    }
}
