//! The rules of a puzzle that a plate shows: regions, cages, shading and clues.

use std::sync::Arc;

pub struct Cage {
    /// The cells in ascending order. There is at least one.
    pub cells: Vec<usize>,
    pub total: String,
}

/// `regions`, `shaded` and `clues` have an entry for each cell of the grid.
#[derive(Clone, Default)]
pub struct Markings {
    pub regions: Option<Arc<[Option<i64>]>>,
    pub cages: Option<Arc<[Cage]>>,
    pub shaded: Option<Arc<[bool]>>,
    pub clues: Option<Arc<[bool]>>,
}

impl Markings {
    pub fn or(self, other: &Self) -> Self {
        Self {
            regions: self.regions.or_else(|| other.regions.clone()),
            cages: self.cages.or_else(|| other.cages.clone()),
            shaded: self.shaded.or_else(|| other.shaded.clone()),
            clues: self.clues.or_else(|| other.clues.clone()),
        }
    }

    pub(super) fn are_given(&self) -> bool {
        self.regions.is_some()
            || self.cages.is_some()
            || self.shaded.is_some()
            || self.clues.is_some()
    }
}
