//! Chooses a series for each column, once the rows have theirs.
//!
//! A column crosses every row once. The series that do so are grouped in *bundles*, by
//! their value in the first row, and a grid takes one column from each bundle. The series
//! of a bundle that are still available are kept as a bit set.

use super::arranger::Arrangers;
use super::class::{GridClass, Images};
use super::structure::Structure;
use super::{LARGEST_BUNDLE, LONGEST_SIDE, Series};
use crate::base::bits::Bits;
use crate::search::engines::tally::Tally;
use crate::search::hash::QuickRandom;

/// Roughly nanoseconds to choose a column, which mostly costs a mispredicted branch.
const WORK_FOR_A_COLUMN: u64 = 16;

pub struct ChosenRows<'a, F> {
    pub series: &'a [Series],
    /// The series that cross every row once.
    pub across: &'a [Series],
    /// A value of the first row. Its bundle comes first.
    pub pivot: Series,
    /// Given the column that holds the pivot, the images that each grid stands for.
    /// `None` if the grids with that column are counted as images of others.
    pub images_for: F,
}

/// Reuses its buffers from one set of rows to the next.
pub struct ColumnChooser<'a> {
    arrangers: &'a Arrangers,
    bundles: Vec<Vec<Series>>,
    small: BundleTables<1>,
    medium: BundleTables<2>,
    large: BundleTables<LARGEST_BUNDLE>,
}

impl<'a> ColumnChooser<'a> {
    pub fn new(structure: &Structure, arrangers: &'a Arrangers) -> Self {
        Self {
            arrangers,
            bundles: vec![Vec::new(); structure.width],
            small: BundleTables::default(),
            medium: BundleTables::default(),
            large: BundleTables::default(),
        }
    }

    pub fn count(
        &mut self,
        rows: &ChosenRows<impl Fn(Series) -> Option<Images>>,
        tally: &mut Tally,
    ) -> u128 {
        self.sort_into_bundles(rows);
        self.count_with(rows, 0..self.bundles[0].len(), tally).0
    }

    /// Estimates the work of `count` from one random first column.
    pub fn estimate(
        &mut self,
        rows: &ChosenRows<impl Fn(Series) -> Option<Images>>,
        random: &mut QuickRandom,
        tally: &mut Tally,
    ) -> f64 {
        self.sort_into_bundles(rows);
        let firsts = self.bundles[0].len();
        let first = random.below(firsts.max(1));

        let work_before = tally.work;
        let (_, set_up) = self.count_with(rows, first..firsts.min(first + 1), tally);
        let below_first = tally.work - work_before - set_up;
        set_up as f64 + firsts as f64 * below_first as f64
    }

    fn sort_into_bundles<F>(&mut self, rows: &ChosenRows<F>) {
        let mut bundle_of = [0_u8; Series::BITS as usize];
        for (bundle, value) in (1..).zip(Bits([rows.series[0] & !rows.pivot]).iter()) {
            bundle_of[value] = bundle;
        }
        self.bundles.iter_mut().for_each(Vec::clear);
        for &series in rows.across {
            let value = Bits([series & rows.series[0]]).lowest();
            self.bundles[usize::from(bundle_of[value])].push(series);
        }
    }

    /// The count for these first columns, and the work that it took to start.
    fn count_with(
        &mut self,
        rows: &ChosenRows<impl Fn(Series) -> Option<Images>>,
        firsts: std::ops::Range<usize>,
        tally: &mut Tally,
    ) -> (u128, u64) {
        let first_bundle = &self.bundles[0];
        let mut firsts = firsts
            .filter_map(|index| Some((index, (rows.images_for)(first_bundle[index])?)))
            .peekable();
        if firsts.peek().is_none() || self.bundles.iter().any(Vec::is_empty) {
            return (0, 0);
        }

        let class = GridClass::new(rows.series);
        let (bundles, arrangers) = (&self.bundles, self.arrangers);
        match bundles.iter().map(Vec::len).max().unwrap_or(0) {
            0..=64 => self.small.count(bundles, class, firsts, arrangers, tally),
            65..=128 => self.medium.count(bundles, class, firsts, arrangers, tally),
            _ => self.large.count(bundles, class, firsts, arrangers, tally),
        }
    }
}

/// A subset of each bundle.
type BundleSubsets<const N: usize> = [Bits<N>; LONGEST_SIDE];

#[derive(Default)]
struct BundleTables<const N: usize> {
    /// For each value, the series that hold it.
    holding: Vec<BundleSubsets<N>>,
    /// For each series of each bundle, the series that share a value with it.
    meeting: [Vec<BundleSubsets<N>>; LONGEST_SIDE],
}

impl<const N: usize> BundleTables<N> {
    fn count(
        &mut self,
        bundles: &[Vec<Series>],
        class: GridClass,
        firsts: impl Iterator<Item = (usize, Images)>,
        arrangers: &Arrangers,
        tally: &mut Tally,
    ) -> (u128, u64) {
        let set_up = self.fill(bundles);
        tally.spend(set_up);

        let mut all = [Bits::EMPTY; LONGEST_SIDE];
        for (whole, bundle) in all.iter_mut().zip(bundles) {
            *whole = Bits::below(bundle.len());
        }
        let mut search = ColumnSearch {
            bundles,
            tables: self,
            arrangers,
            class,
            chosen: [0; LONGEST_SIDE],
            count: 0,
            tally,
        };
        for (first, images) in firsts {
            search.class.images = images;
            if !search.choose(0, first, &all) {
                break;
            }
        }
        (search.count, set_up)
    }

    /// Builds the tables for these bundles. Returns the work done.
    fn fill(&mut self, bundles: &[Vec<Series>]) -> u64 {
        let nothing = [Bits::EMPTY; LONGEST_SIDE];
        let values = bundles.iter().flatten().fold(0, |all, series| all | series);
        self.holding.clear();
        self.holding.resize(Bits([values]).highest() + 1, nothing);
        for (bundle, members) in bundles.iter().enumerate() {
            for (index, &series) in members.iter().enumerate() {
                for value in Bits([series]).iter() {
                    self.holding[value][bundle].toggle(index);
                }
            }
        }

        let union = |&series: &Series| {
            let holders = Bits([series]).iter().map(|value| &self.holding[value]);
            holders.fold(nothing, |so_far, own| {
                std::array::from_fn(|it| so_far[it] | own[it])
            })
        };
        for (meeting, members) in self.meeting.iter_mut().zip(bundles) {
            meeting.clear();
            meeting.extend(members.iter().map(union));
        }
        (bundles.iter().map(Vec::len).sum::<usize>() * (14 + 12 * N)) as u64
    }
}

struct ColumnSearch<'a, 't, const N: usize> {
    bundles: &'a [Vec<Series>],
    tables: &'a BundleTables<N>,
    arrangers: &'a Arrangers,
    class: GridClass<'a>,
    /// For each bundle so far, the index of the series chosen as its column.
    chosen: [usize; LONGEST_SIDE],
    count: u128,
    tally: &'a mut Tally<'t>,
}

impl<const N: usize> ColumnSearch<'_, '_, N> {
    /// Takes a series of this bundle as a column, and goes on with what it leaves of the
    /// later bundles. False if the tally stopped it.
    fn choose(&mut self, bundle: usize, index: usize, left: &BundleSubsets<N>) -> bool {
        let left = self.left_by(bundle, index, left);
        let next = bundle + 1;
        let goes_on = self.tally.spend(WORK_FOR_A_COLUMN * (N * left[next].len()) as u64);
        goes_on
            && match self.bundles.len() - next {
                1 => left[next].iter().all(|last| self.arrange(last)),
                2 => self.choose_last_two(left[next], left[next + 1]),
                // This level is visited most, so it is unrolled to save a call.
                3 => left[next].iter().all(|index| {
                    let left = self.left_by(next, index, &left);
                    self.choose_last_two(left[next + 1], left[next + 2])
                }),
                _ => left[next].iter().all(|index| self.choose(next, index, &left)),
            }
    }

    #[inline]
    fn left_by(
        &mut self,
        bundle: usize,
        index: usize,
        left: &BundleSubsets<N>,
    ) -> BundleSubsets<N> {
        self.chosen[bundle] = index;
        let meeting = &self.tables.meeting[bundle][index];
        std::array::from_fn(|it| left[it].without(meeting[it]))
    }

    #[inline]
    fn choose_last_two(&mut self, last_but_one: Bits<N>, last: Bits<N>) -> bool {
        let bundle = self.bundles.len() - 2;
        let meeting = &self.tables.meeting[bundle][..];
        last_but_one.iter().all(|index| {
            // Only one series is left for the last column, if any is.
            let last = last.without(meeting[index][bundle + 1]);
            last.is_empty() || {
                self.chosen[bundle] = index;
                self.arrange(last.lowest())
            }
        })
    }

    /// Takes the last column, and counts the grids of the class that is then complete.
    fn arrange(&mut self, last: usize) -> bool {
        let width = self.bundles.len();
        self.chosen[width - 1] = last;
        for (bundle, members) in self.bundles.iter().enumerate() {
            self.class.columns[bundle] = members[self.chosen[bundle]];
        }
        if self.arrangers.needs_transversals() {
            self.find_transversals();
        }
        let (count, work) = self.arrangers.count(&self.class);
        self.count += u128::from(count);
        self.tally.spend(work)
    }

    /// Lists the class's transversals. A series has as many values as there are columns,
    /// so one that meets every column meets each exactly once.
    fn find_transversals(&mut self) {
        let mut crossing = [Bits::below(64 * N); LONGEST_SIDE];
        for (meeting, &index) in
            self.tables.meeting.iter().zip(&self.chosen[..self.bundles.len()])
        {
            crossing = std::array::from_fn(|it| crossing[it] & meeting[index][it]);
        }

        self.class.transversals.clear();
        for (members, crossing) in self.bundles.iter().zip(crossing) {
            for index in crossing.iter() {
                self.class.add_transversal(members[index]);
            }
        }
    }
}
