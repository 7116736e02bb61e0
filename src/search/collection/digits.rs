//! Finds the squares or cubes that fit together as the digits of one, in base n.
//!
//! The *lower* digits are all but the top one. They must hold each combination of values
//! equally often, and so cut the cells into *classes* of n. The top digit must then hold
//! every value in every class. Bit sets decide that for all the top digit's candidates at
//! once, and also decide the sums that a `where` asks for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::STORED;
use crate::grid::{Condition, Shape};
use crate::search::Visitor;

/// The candidates for the top digit are a bit set, with this many bits to a word.
const WORD: usize = u128::BITS as usize;

/// What a result must meet, apart from holding each number once.
#[derive(Clone, Default, Hash)]
pub struct Demands {
    /// Cells with their total. These are tested without building the result.
    pub sums: Vec<(Vec<usize>, i128)>,
    pub others: Vec<Condition>,
}

/// What one digit adds to each of the demanded sums.
type Shares = Vec<i128>;

pub struct Digits<'a> {
    shape: Shape,
    demands: &'a Demands,
    /// For each digit, lowest first, the cells of all its candidates.
    members: Vec<Arc<Vec<i64>>>,
    /// The number of words in a set of top digits.
    words: usize,
    /// For each word, cell and value, the top digits that have that value in that cell.
    holders: Vec<u128>,
    /// For each lower digit, the shares of each of its candidates.
    lower_shares: Vec<Vec<Shares>>,
    tops_by_shares: FxHashMap<Shares, Vec<u32>>,
}

impl<'a> Digits<'a> {
    pub fn new(
        shape: Shape,
        members: Vec<Arc<Vec<i64>>>,
        demands: &'a Demands,
    ) -> Result<Self> {
        let order = shape.width();
        let cells = shape.cells();
        let tops = &members[members.len() - 1];
        let words = (tops.len() / cells).div_ceil(WORD).max(1);

        // A word, or a share, takes the room of two stored cells.
        let candidates: usize = members.iter().map(|stored| stored.len() / cells).sum();
        STORED.admit((2 * cells).saturating_mul(order).saturating_mul(words))?;
        STORED.admit((2 * candidates).saturating_mul(demands.sums.len()))?;

        let mut holders = vec![0; words * cells * order];
        for (top, member) in tops.chunks(cells).enumerate() {
            for (cell, &value) in member.iter().enumerate() {
                let place = (top / WORD * cells + cell) * order + value as usize;
                holders[place] |= 1 << (top % WORD);
            }
        }

        let mut lower_shares: Vec<Vec<Shares>> = Vec::new();
        for (digit, stored) in (0..).zip(&members) {
            let scale = (order as i128).pow(digit);
            let of_member = |member| shares(member, scale, demands);
            lower_shares.push(stored.chunks(cells).map(of_member).collect());
        }
        let mut tops_by_shares: FxHashMap<Shares, Vec<u32>> = FxHashMap::default();
        for (top, shares) in (0..).zip(lower_shares.pop().unwrap_or_default()) {
            tops_by_shares.entry(shares).or_default().push(top);
        }

        Ok(Self {
            shape,
            demands,
            members,
            words,
            holders,
            lower_shares,
            tops_by_shares,
        })
    }

    /// The number of candidates for the lowest digit.
    pub fn lowest_count(&self) -> usize {
        self.lower_shares[0].len()
    }

    fn member(&self, digit: usize, index: usize) -> &[i64] {
        let cells = self.shape.cells();
        &self.members[digit][index * cells..][..cells]
    }

    /// Hands over the results with this lowest digit; false if the visitor had enough.
    pub fn visit(
        &self,
        lowest: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let top_digit = self.members.len() - 1;
        let scale = (self.shape.cells() / self.shape.width()) as i64;
        let others = &self.demands.others;
        let mut result = Vec::new();

        self.for_each_lower_choice(lowest, 0, control, |classes, tops| {
            for top in items_of(tops) {
                let digits = classes.iter().zip(self.member(top_digit, top));
                result.clear();
                result.extend(digits.map(|(&lower, top)| lower as i64 + scale * top + 1));

                let passes = others.iter().all(|condition| condition.holds(&result));
                if passes && !visitor(&result)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// This lowest digit's part of the count. The parts add up to the count, but one part
    /// need not be the number of results that `visit` gives for the same digit.
    pub fn count(&self, lowest: usize, control: &Control) -> Result<u128> {
        let mut found = 0;
        if !self.demands.others.is_empty() {
            self.visit(lowest, control, &mut |_| {
                found += 1;
                Ok(true)
            })?;
            return Ok(found);
        }

        // Without demands, two lower digits from one source can swap places, so only the
        // ascending pairs are tried. Above order 1, a digit never fits with itself.
        let can_swap = self.shape.is_cube()
            && self.shape.width() > 1
            && Arc::ptr_eq(&self.members[0], &self.members[1])
            && self.demands.sums.is_empty();
        let least_middle = if can_swap { lowest + 1 } else { 0 };
        self.for_each_lower_choice(lowest, least_middle, control, |_, tops| {
            found += u128::from(tops.iter().map(|word| word.count_ones()).sum::<u32>());
            Ok(true)
        })?;
        Ok(if can_swap { 2 * found } else { found })
    }

    /// Calls `take` for each choice of lower digits that starts with `lowest`, with the
    /// class of each cell and the set of top digits that fit. False if `take` had enough.
    fn for_each_lower_choice(
        &self,
        lowest: usize,
        least_middle: usize,
        control: &Control,
        mut take: impl FnMut(&[usize], &[u128]) -> Result<bool>,
    ) -> Result<bool> {
        let mut partition = Partition::new(self.shape);
        let mut needed = Shares::new();
        let mut tops = vec![0; self.words];
        let lowest_cells = self.member(0, lowest);

        // A square has no middle digit, so for a square the loop runs once.
        let middles = self.lower_shares.get(1);
        for middle in least_middle..middles.map_or(1, Vec::len) {
            control.check()?;
            self.find_needed_shares([lowest, middle], &mut needed);
            let Some(candidates) = self.tops_by_shares.get(&needed) else {
                continue;
            };
            let middle_cells = middles.map(|_| self.member(1, middle));
            if !partition.cut_by(lowest_cells, middle_cells) {
                continue;
            }

            if needed.is_empty() {
                tops.fill(u128::MAX);
            } else {
                tops.fill(0);
                for &top in candidates {
                    tops[top as usize / WORD] |= 1 << (top as usize % WORD);
                }
            }
            self.keep_fitting(&mut tops, &partition);

            if !take(&partition.classes, &tops)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What the top digit must add to each sum, after these lower digits.
    #[inline]
    fn find_needed_shares(&self, lower: [usize; 2], needed: &mut Shares) {
        needed.clear();
        for (sum, (line, total)) in self.demands.sums.iter().enumerate() {
            // Results count from 1, which adds 1 for each cell.
            let mut so_far = line.len() as i128;
            for (shares, member) in self.lower_shares.iter().zip(lower) {
                so_far += shares[member][sum];
            }
            needed.push(total.saturating_sub(so_far));
        }
    }

    /// Keeps the top digits that have every value in every class.
    #[inline]
    fn keep_fitting(&self, tops: &mut [u128], partition: &Partition) {
        let order = self.shape.width();
        let for_each_word = self.holders.chunks_exact(partition.offsets.len() * order);
        for (word, holders) in tops.iter_mut().zip(for_each_word) {
            for class in partition.offsets.chunks_exact(order) {
                if *word == 0 {
                    break;
                }
                *word &= with_every_value(class, holders);
            }
        }
    }
}

fn shares(member: &[i64], scale: i128, demands: &Demands) -> Shares {
    let sum =
        |line: &[usize]| line.iter().map(|&cell| i128::from(member[cell])).sum::<i128>();
    demands.sums.iter().map(|(line, _)| scale * sum(line)).collect()
}

/// The classes into which some lower digits cut the cells.
struct Partition {
    order: usize,
    /// For each cell its class, which is the number that the lower digits make there.
    classes: Vec<usize>,
    /// For each class, the number of its cells.
    sizes: Vec<usize>,
    /// The cells, class by class, each as its offset among the holders of a word.
    offsets: Vec<usize>,
}

impl Partition {
    fn new(shape: Shape) -> Self {
        Self {
            order: shape.width(),
            classes: vec![0; shape.cells()],
            sizes: vec![0; shape.cells() / shape.width()],
            offsets: vec![0; shape.cells()],
        }
    }

    /// False if a class gets too many cells; the partition is then unfinished.
    #[inline]
    fn cut_by(&mut self, lowest: &[i64], middle: Option<&[i64]>) -> bool {
        let order = self.order;
        self.sizes.fill(0);
        for (cell, (class, &low)) in self.classes.iter_mut().zip(lowest).enumerate() {
            *class =
                low as usize + middle.map_or(0, |middle| order * middle[cell] as usize);
            let size = &mut self.sizes[*class];
            if *size == order {
                return false;
            }
            self.offsets[*class * order + *size] = cell * order;
            *size += 1;
        }
        true
    }
}

/// The top digits of one word that have every value somewhere in a class.
#[inline]
fn with_every_value(class: &[usize], holders: &[u128]) -> u128 {
    // Orders 4 and 5, whose counts are long but feasible, get loops of fixed length.
    match class.len() {
        4 => with_every_value_unrolled::<4>(class, holders),
        5 => with_every_value_unrolled::<5>(class, holders),
        order => {
            let held =
                |value| class.iter().fold(0, |held, start| held | holders[start + value]);
            (0..order).fold(u128::MAX, |all, value| all & held(value))
        }
    }
}

fn with_every_value_unrolled<const ORDER: usize>(
    class: &[usize],
    holders: &[u128],
) -> u128 {
    let mut held = [0; ORDER];
    for &start in &class[..ORDER] {
        for (held, holders) in held.iter_mut().zip(&holders[start..start + ORDER]) {
            *held |= holders;
        }
    }
    held.iter().fold(u128::MAX, |all, held| all & held)
}

/// The items of a bit set, ascending.
fn items_of(set: &[u128]) -> impl Iterator<Item = usize> {
    let words = set.iter().enumerate().filter(|&(_, &word)| word != 0);
    words.flat_map(|(index, word)| {
        let bits = (0..WORD).filter(move |bit| word >> bit & 1 == 1);
        bits.map(move |bit| WORD * index + bit)
    })
}
