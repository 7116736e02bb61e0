//! Composes squares or cubes as the digits of one that holds each number once.
//!
//! The lower digits must hold each pair of values equally often, and so cut the cells into classes
//! of n. The top digit must then hold every value in every class. That is decided for all of its
//! candidates at once, on bit sets, and so are the sums that a `where` asks for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Collection, Counting, MemberSource, Visitor};
use crate::control::Control;
use crate::fault::{Fault, Result};
use crate::lattice::constraint::Test;
use crate::lattice::{Condition, Shape};
use crate::limits::STORED;

impl Collection {
    /// One source serves for every digit; otherwise there is one for each, lowest first.
    pub fn compose(sources: &[Self]) -> Result<Self> {
        let deepest =
            sources.iter().max_by_key(|source| source.depth).ok_or_else(|| {
                Fault::value("there is nothing to compose", "give a collection")
            })?;
        let (shape, digits) = (deepest.shape, deepest.shape.dimensions());
        if let Some(other) = sources.iter().find(|source| source.shape != shape) {
            let message = format!(
                "{} cannot be composed with {}",
                other.shape.plural(),
                shape.plural()
            );
            return Err(Fault::value(
                message,
                "use sources of one kind and one order",
            ));
        }
        if !shape.is_square() && !shape.is_cube() {
            return Err(Fault::value(
                format!("{} cannot be composed", shape.plural()),
                "`compose` takes squares or cubes",
            ));
        }
        if sources.len() != 1 && sources.len() != digits {
            let message = format!(
                "a {} is composed of {digits} digits, not {}",
                shape.noun(),
                sources.len()
            );
            return Err(Fault::value(
                message,
                format!("give one collection, or {digits}"),
            ));
        }
        if let Some([low, high]) = sources
            .iter()
            .map(|source| source.range)
            .find(|&[low, high]| low < 0 || high >= shape.width() as i64)
        {
            let message = format!(
                "values from {low} to {high} are not digits in base {}",
                shape.width()
            );
            return Err(Fault::value(
                message,
                format!(
                    "declare the sources with `values: 0..{}`",
                    shape.width() - 1
                ),
            ));
        }
        let composed = Composed {
            digits: sources.iter().cycle().take(digits).cloned().collect(),
            sums: Vec::new(),
            others: Vec::new(),
        };
        Ok(Self {
            range: [1, shape.cells() as i64],
            ..deepest.derive(Arc::new(composed))?
        })
    }
}

#[derive(Clone)]
struct Composed {
    digits: Vec<Collection>,
    /// Conditions that are sums, which need no result to be built, and those that are not.
    sums: Vec<(Vec<usize>, i128)>,
    others: Vec<Condition>,
}

impl MemberSource for Composed {
    fn visit(&self, _: usize, control: &Control, visitor: &mut Visitor) -> Result<bool> {
        let (tables, meter) = (Tables::new(self, control)?, control.meter());
        for first in 0..tables.firsts() {
            if !tables.each_result(first, control, visitor)? {
                return Ok(false);
            }
            meter.advance(1.0 / tables.firsts() as f64);
        }
        Ok(true)
    }

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<u128>> {
        let (tables, meter) = (Tables::new(self, control)?, control.meter());
        let mine: Vec<usize> = (0..tables.firsts())
            .filter(|&first| counting.shard.owns(first))
            .collect();
        let mut total = 0;
        for firsts in mine.chunks(if counting.limit == u128::MAX && mine.len() > 200 {
            1024
        } else {
            1
        }) {
            let counts = control.map(firsts, |&first| {
                tables
                    .count(first, control)
                    .inspect(|_| meter.advance(1.0 / mine.len() as f64))
            });
            total += counts.into_iter().sum::<Result<u128>>()?;
            if total >= counting.limit {
                break;
            }
        }
        Ok(Some(total))
    }

    fn narrowed(
        &self,
        conditions: &[Condition],
    ) -> Result<Option<Arc<dyn MemberSource>>> {
        let mut narrowed = self.clone();
        for condition in conditions {
            match condition.test {
                Test::Distinct => {}
                Test::Sum(total) => narrowed.sums.push((condition.cells.clone(), total)),
                _ => narrowed.others.push(condition.clone()),
            }
        }
        Ok(Some(Arc::new(narrowed)))
    }
}

struct Tables<'a> {
    composed: &'a Composed,
    shape: Shape,
    members: Vec<Arc<Vec<i64>>>,
    /// Words in a set of top digits.
    words: usize,
    /// For each word, cell and value, the top digits that have that value there.
    holders: Vec<u128>,
    /// What each lower digit adds to each sum, and the top digits by what they add.
    shares: Vec<Vec<Vec<i128>>>,
    tops_by_share: FxHashMap<Vec<i128>, Vec<u32>>,
}

impl<'a> Tables<'a> {
    fn new(composed: &'a Composed, control: &Control) -> Result<Self> {
        let shape = composed.digits[0].shape;
        let (order, cells) = (shape.width(), shape.cells());
        let members = composed
            .digits
            .iter()
            .map(|digit| digit.stored(control))
            .collect::<Result<Vec<_>>>()?;
        let tops = &members[members.len() - 1];
        let words = (tops.len() / cells).div_ceil(128).max(1);
        let mut holders = vec![0; STORED.admit(2 * cells * order * words)? / 2];
        for (top, member) in tops.chunks(cells).enumerate() {
            for (cell, &value) in member.iter().enumerate() {
                holders[(top / 128 * cells + cell) * order + value as usize] |=
                    1 << (top % 128);
            }
        }
        STORED.admit(
            members
                .iter()
                .map(|stored| 2 * stored.len() / cells * composed.sums.len())
                .sum::<usize>(),
        )?;
        let shares_of = |(digit, stored): (u32, &Arc<Vec<i64>>)| -> Vec<Vec<i128>> {
            let share = |member: &[i64], line: &[usize]| {
                line.iter().map(|&cell| i128::from(member[cell])).sum::<i128>()
                    * (order as i128).pow(digit)
            };
            stored
                .chunks(cells)
                .map(|member| {
                    composed.sums.iter().map(|(line, _)| share(member, line)).collect()
                })
                .collect()
        };
        let mut shares: Vec<_> = (0..).zip(&members).map(shares_of).collect();
        let mut tops_by_share: FxHashMap<_, Vec<u32>> = FxHashMap::default();
        (0..)
            .zip(shares.pop().unwrap_or_default())
            .for_each(|(top, share)| tops_by_share.entry(share).or_default().push(top));
        Ok(Self {
            composed,
            shape,
            members,
            words,
            holders,
            shares,
            tops_by_share,
        })
    }

    fn firsts(&self) -> usize {
        self.shares[0].len()
    }

    fn member(&self, digit: usize, index: usize) -> &[i64] {
        &self.members[digit][index * self.shape.cells()..][..self.shape.cells()]
    }

    /// Calls `take` with each choice of lower digits, as one number for each cell, and its set of tops.
    fn each_base(
        &self,
        first: usize,
        least_second: usize,
        control: &Control,
        mut take: impl FnMut(&[usize], &[u128]) -> Result<bool>,
    ) -> Result<bool> {
        let (order, cells) = (self.shape.width(), self.shape.cells());
        let (mut classes, mut sizes) = (vec![0; cells], vec![0; cells / order]);
        let (mut needed, mut by_class, mut tops) =
            (Vec::new(), vec![0; cells], vec![0; self.words]);
        for second in least_second..self.shares.get(1).map_or(1, Vec::len) {
            control.check()?;
            needed.clear();
            needed.extend(self.composed.sums.iter().enumerate().map(
                |(index, (line, total))| {
                    let lower: i128 = self
                        .shares
                        .iter()
                        .zip([first, second])
                        .map(|(shares, member)| shares[member][index])
                        .sum();
                    total.saturating_sub(lower + line.len() as i128)
                },
            ));
            let Some(candidates) = self.tops_by_share.get(&needed) else {
                continue;
            };
            let (lowest, middle) = (
                self.member(0, first),
                self.shape.is_cube().then(|| self.member(1, second)),
            );
            sizes.fill(0);
            let is_even = (0..cells).all(|cell| {
                let class = lowest[cell] as usize
                    + middle.map_or(0, |middle| order * middle[cell] as usize);
                classes[cell] = class;
                by_class[class * order + sizes[class].min(order - 1)] = cell * order;
                sizes[class] += 1;
                sizes[class] <= order
            });
            if !is_even {
                continue;
            }
            tops.fill(if needed.is_empty() { u128::MAX } else { 0 });
            if !needed.is_empty() {
                candidates
                    .iter()
                    .for_each(|&top| tops[top as usize / 128] |= 1 << (top % 128));
            }
            for (tops, holders) in
                tops.iter_mut().zip(self.holders.chunks_exact(cells * order))
            {
                let mut classes = by_class.chunks_exact(order);
                while *tops != 0
                    && let Some(class) = classes.next()
                {
                    *tops &= in_every_value(class, holders);
                }
            }
            if !take(&classes, &tops)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn each_result(
        &self,
        first: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let (mut result, scale) =
            (Vec::new(), (self.shape.cells() / self.shape.width()) as i64);
        self.each_base(first, 0, control, |classes, tops| {
            let words = tops.iter().enumerate().filter(|&(_, &word)| word != 0);
            for top in words.flat_map(|(index, word)| {
                (0..128)
                    .filter(move |bit| word >> bit & 1 == 1)
                    .map(move |bit| 128 * index + bit)
            }) {
                result.clear();
                result.extend(
                    classes
                        .iter()
                        .zip(self.member(self.shares.len(), top))
                        .map(|(&lower, top)| lower as i64 + scale * top + 1),
                );
                if self.composed.others.iter().all(|condition| condition.holds(&result))
                    && !visitor(&result)?
                {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    fn count(&self, first: usize, control: &Control) -> Result<u128> {
        // Without conditions, two lower digits from one source can swap places.
        let Composed { sums, others, .. } = self.composed;
        let is_mirrored = self.shape.is_cube()
            && self.shape.width() > 1
            && Arc::ptr_eq(&self.members[0], &self.members[1])
            && sums.is_empty()
            && others.is_empty();
        let mut found = 0;
        let mut add = |more: u32| {
            found += u128::from(more);
            Ok(true)
        };
        match others.is_empty() {
            true => self.each_base(
                first,
                if is_mirrored { first + 1 } else { 0 },
                control,
                |_, tops| add(tops.iter().map(|word| word.count_ones()).sum()),
            ),
            false => self.each_result(first, control, &mut |_| add(1)),
        }?;
        Ok(found << u8::from(is_mirrored))
    }
}

/// The top digits that have every value somewhere in a class, given as offsets into `holders`.
#[inline]
fn in_every_value(class: &[usize], holders: &[u128]) -> u128 {
    fn unrolled<const ORDER: usize>(class: &[usize], holders: &[u128]) -> u128 {
        let mut held = [0; ORDER];
        for &start in &class[..ORDER] {
            held.iter_mut()
                .zip(&holders[start..start + ORDER])
                .for_each(|(held, holders)| *held |= holders);
        }
        held.iter().fold(u128::MAX, |all, held| all & held)
    }
    match class.len() {
        4 => unrolled::<4>(class, holders),
        5 => unrolled::<5>(class, holders),
        order => (0..order).fold(u128::MAX, |all, value| {
            all & class.iter().fold(0, |held, start| held | holders[start + value])
        }),
    }
}
