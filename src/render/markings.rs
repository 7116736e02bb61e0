//! The rules of a puzzle that a plate shows: regions, cages, shading and clues.

use std::sync::Arc;

use crate::base::motion::Motion;
use crate::grid::moves::inverse;

#[derive(Clone)]
pub struct Cage {
    /// The cells in ascending order. There is at least one.
    pub cells: Vec<usize>,
    pub total: String,
    /// The total, if it is the sum of the cells.
    pub sum: Option<i128>,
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

    /// The markings of a grid with these rows and columns, after it has moved.
    pub fn moved(&self, motion: Motion, size: [usize; 2]) -> Self {
        let source = |cell| motion.source_cell(cell, size);
        let sources: Vec<usize> = (0..size[0] * size[1]).map(source).collect();
        let targets = inverse(&sources);

        fn gathered<T: Copy>(
            marks: &Option<Arc<[T]>>,
            sources: &[usize],
        ) -> Option<Arc<[T]>> {
            marks
                .as_ref()
                .map(|marks| sources.iter().map(|&cell| marks[cell]).collect())
        }
        Self {
            regions: gathered(&self.regions, &sources),
            cages: self.cages_after(|cage| {
                cage.cells.iter_mut().for_each(|cell| *cell = targets[*cell]);
                cage.cells.sort_unstable();
            }),
            shaded: gathered(&self.shaded, &sources),
            clues: gathered(&self.clues, &sources),
        }
    }

    /// The markings after each number has been taken from `sum_of_ends`.
    pub fn inverted(&self, sum_of_ends: i128) -> Self {
        let cages = self.cages_after(|cage| {
            if let Some(sum) = &mut cage.sum {
                *sum = (cage.cells.len() as i128 * sum_of_ends).saturating_sub(*sum);
                cage.total = sum.to_string();
            }
        });
        Self { cages, ..self.clone() }
    }

    fn cages_after(&self, change: impl Fn(&mut Cage)) -> Option<Arc<[Cage]>> {
        let mut cages = self.cages.as_ref()?.to_vec();
        cages.iter_mut().for_each(change);
        Some(cages.into())
    }

    pub fn are_given(&self) -> bool {
        self.regions.is_some()
            || self.cages.is_some()
            || self.shaded.is_some()
            || self.clues.is_some()
    }
}
