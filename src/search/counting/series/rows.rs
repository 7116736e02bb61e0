//! Chooses a series for each row, without regard to their order.
//!
//! The first row holds the *pivot*. That is the grid's lowest value, or its middle one if
//! grids pair off with their complements. The others follow by their lowest values.

use super::arranger::Arrangers;
use super::class::Images;
use super::columns::{ChosenRows, ColumnChooser};
use super::structure::Structure;
use super::{LONGEST_SIDE, Series};
use crate::base::bits::Bits;
use crate::search::engines::tally::Tally;
use crate::search::hash::QuickRandom;

/// With more series for a line, the grids are too many to count by visiting them.
const MOST_SERIES: usize = 200_000;

/// A series that may be the first row, with its pivot as a set of one value.
#[derive(Clone, Copy, Hash)]
pub struct FirstRow {
    row: Series,
    pivot: Series,
}

/// The series that lines may hold.
pub struct Catalogue {
    pub rows: Vec<Series>,
    columns: Vec<Series>,
    pub first_rows: Vec<FirstRow>,
}

impl Catalogue {
    /// `None` if there are too many series, or the tally stops the listing.
    pub fn new(structure: &Structure, tally: &mut Tally) -> Option<Self> {
        let numbers = &structure.values.numbers;
        let mut with_total = |length, total| {
            let mut found = Vec::new();
            list_series(numbers, length, total, 0, &mut found, tally).then_some(found)
        };
        let rows = with_total(structure.width, structure.row_total)?;
        let columns = with_total(structure.height, structure.column_total)?;

        let complements = Complements::of(structure);
        let first_row = |&row: &Series| {
            let lowest = row.trailing_zeros() as usize;
            let (pivot, is_first) = match complements.middle() {
                Some(middle) => {
                    (middle, row & middle != 0 && complements.key(row) == row)
                }
                None => (1 << lowest, lowest <= structure.spare_values()),
            };
            is_first.then_some(FirstRow { row, pivot })
        };
        let first_rows = rows.iter().filter_map(first_row).collect();
        Some(Self { rows, columns, first_rows })
    }
}

/// Lists in `found` each way to extend `so_far` by `length` of the `numbers`, with a sum
/// of `total`. False if it gave up.
fn list_series(
    numbers: &[i64],
    length: usize,
    total: i64,
    so_far: Series,
    found: &mut Vec<Series>,
    tally: &mut Tally,
) -> bool {
    let Some(rest) = length.checked_sub(1) else {
        found.extend((total == 0).then_some(so_far));
        return found.len() <= MOST_SERIES;
    };
    (rest..numbers.len()).all(|highest| {
        let lower = &numbers[..highest];
        let left = total - numbers[highest];
        let least: i64 = lower[..rest].iter().sum();
        let most: i64 = lower[highest - rest..].iter().sum();
        tally.spend(5)
            && (!(least..=most).contains(&left)
                || list_series(lower, rest, left, so_far | 1 << highest, found, tally))
    })
}

/// Pairs each series with its complement, or with itself if grids have no complements.
#[derive(Clone, Copy)]
struct Complements {
    value_count: Option<u32>,
}

impl Complements {
    fn of(structure: &Structure) -> Self {
        let value_count = structure.values.count() as u32;
        Self {
            value_count: structure.can_be_complemented().then_some(value_count),
        }
    }

    fn middle(self) -> Option<Series> {
        Some(1 << (self.value_count? / 2))
    }

    fn partner(self, series: Series) -> Series {
        self.value_count.map_or(series, |count| {
            series.reverse_bits() >> (Series::BITS - count)
        })
    }

    /// The representative of a pair: the lesser of a series and its partner.
    fn key(self, series: Series) -> Series {
        series.min(self.partner(series))
    }
}

/// What is left once some rows are chosen.
#[derive(Clone, Default)]
struct Candidates {
    /// The values that later rows may take.
    free: Series,
    /// The series that a later row may be.
    rows: Vec<Series>,
    /// The series that cross every row so far once, and hold no skipped value.
    across: Vec<Series>,
}

pub struct RowChooser<'a> {
    structure: &'a Structure,
    catalogue: &'a Catalogue,
    columns: ColumnChooser<'a>,
    complements: Complements,
    pivot: Series,
    chosen: [Series; LONGEST_SIDE],
    /// Indexed by the number of rows chosen.
    levels: Vec<Candidates>,
}

impl<'a> RowChooser<'a> {
    pub fn new(
        structure: &'a Structure,
        catalogue: &'a Catalogue,
        arrangers: &'a Arrangers,
    ) -> Self {
        let mut levels = vec![Candidates::default(); structure.height + 1];
        levels[0] = Candidates {
            free: Bits::<1>::below(structure.values.count()).0[0],
            rows: catalogue.rows.clone(),
            across: catalogue.columns.clone(),
        };
        Self {
            structure,
            catalogue,
            columns: ColumnChooser::new(structure, arrangers),
            complements: Complements::of(structure),
            pivot: 0,
            chosen: [0; LONGEST_SIDE],
            levels,
        }
    }

    /// Counts the grids that have this first row, and whose second row is choice number
    /// `first`, `first + step`, and so on. The count means nothing if the tally stops it.
    pub fn count(
        &mut self,
        first_row: FirstRow,
        [first, step]: [usize; 2],
        tally: &mut Tally,
    ) -> u128 {
        self.open(first_row);
        let seconds: Vec<Series> = self.next_rows(1).skip(first).step_by(step).collect();
        seconds.into_iter().map(|row| self.count_with(1, row, tally)).sum()
    }

    /// Counts the grids in which `row` follows the `depth` rows that are already chosen.
    fn count_with(&mut self, depth: usize, row: Series, tally: &mut Tally) -> u128 {
        if !tally.spend(self.choose(depth, row)) {
            return 0;
        }
        if depth + 1 == self.structure.height {
            let (columns, rows) = self.finished();
            return columns.count(&rows, tally);
        }

        let mut count = 0;
        for index in 0..self.levels[depth + 1].rows.len() {
            let next = self.levels[depth + 1].rows[index];
            if self.may_follow(depth + 1, next) {
                count += self.count_with(depth + 1, next, tally);
            }
        }
        count
    }

    /// Knuth's estimate of the whole count's cost. `None` if the tally stops it.
    pub fn descend(
        &mut self,
        random: &mut QuickRandom,
        tally: &mut Tally,
    ) -> Option<f64> {
        let first_rows = &self.catalogue.first_rows;
        if first_rows.is_empty() {
            return Some(0.0);
        }
        let mut nodes = first_rows.len() as f64;
        let mut work = self.open(*random.among(first_rows));
        let mut cost = nodes * work as f64;

        for depth in 1..self.structure.height {
            let rows: Vec<Series> = self.next_rows(depth).collect();
            if rows.is_empty() {
                return tally.spend(work).then_some(cost);
            }
            nodes *= rows.len() as f64;
            let own = self.choose(depth, *random.among(&rows));
            work += own;
            cost += nodes * own as f64;
        }
        let (columns, rows) = self.finished();
        cost += nodes * columns.estimate(&rows, random, tally);
        tally.spend(work).then_some(cost)
    }

    /// Takes the first row. Returns the work done.
    fn open(&mut self, FirstRow { row, pivot }: FirstRow) -> u64 {
        self.pivot = pivot;
        let skipped = if self.complements.middle().is_some() {
            0
        } else {
            pivot - 1
        };
        self.take(0, row, skipped)
    }

    fn next_rows(&self, depth: usize) -> impl Iterator<Item = Series> {
        self.levels[depth]
            .rows
            .iter()
            .copied()
            .filter(move |&row| self.may_follow(depth, row))
    }

    /// Rows ascend by their lowest values, so a row skips the free values below its
    /// lowest for good. Enough values must be left for it and the later rows.
    #[inline]
    fn may_follow(&self, depth: usize, row: Series) -> bool {
        let Structure { height, width, .. } = *self.structure;
        let free = self.levels[depth].free;
        if self.structure.spare_values() == 0 {
            return free & below(row) == 0;
        }
        (free & !below(row)).count_ones() as usize >= (height - depth) * width
    }

    /// Takes a later row. Returns the work done.
    fn choose(&mut self, depth: usize, row: Series) -> u64 {
        self.take(depth, row, self.levels[depth].free & below(row))
    }

    fn take(&mut self, depth: usize, row: Series, skipped: Series) -> u64 {
        self.chosen[depth] = row;
        let (earlier, later) = self.levels.split_at_mut(depth + 1);
        let (before, after) = (&earlier[depth], &mut later[0]);
        let gone = row | skipped;
        after.free = before.free & !gone;

        keep(&before.rows, &mut after.rows, |other| other & gone == 0);
        let is_last = depth + 1 == self.structure.height;
        if after.rows.is_empty() && !is_last {
            return 20 + before.rows.len() as u64;
        }
        keep(&before.across, &mut after.across, |other| {
            let shared = other & row;
            (shared != 0)
                & (shared & shared.wrapping_sub(1) == 0)
                & (other & skipped == 0)
        });
        (30 + before.rows.len() + before.across.len()) as u64
    }

    /// What the choice of columns needs, once all the rows are chosen.
    fn finished(
        &mut self,
    ) -> (
        &mut ColumnChooser<'a>,
        ChosenRows<'_, impl Fn(Series) -> Option<Images> + use<>>,
    ) {
        let complements = self.complements;
        let first = self.chosen[0];
        let can_be_transposed = self.structure.can_be_transposed();

        // Of a grid and its transpose, the one with the lesser first row stands for both.
        let images_for = move |column: Series| {
            let transposed = can_be_transposed && complements.key(column) > first;
            let is_wanted = !can_be_transposed || complements.key(column) >= first;
            is_wanted.then_some(Images {
                transposed,
                complemented: complements.partner(first) != first,
            })
        };
        let height = self.structure.height;
        let rows = ChosenRows {
            series: &self.chosen[..height],
            across: &self.levels[height].across,
            pivot: self.pivot,
            images_for,
        };
        (&mut self.columns, rows)
    }
}

/// The values below a series' lowest.
#[inline]
fn below(series: Series) -> Series {
    !series & series.wrapping_sub(1)
}

/// Filters without a branch, which would often be mispredicted.
#[inline]
fn keep(all: &[Series], kept: &mut Vec<Series>, is_wanted: impl Fn(Series) -> bool) {
    kept.resize(all.len(), 0);
    let mut length = 0;
    for &series in all {
        kept[length] = series;
        length += usize::from(is_wanted(series));
    }
    kept.truncate(length);
}
