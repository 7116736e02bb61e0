//! Collections made member by member from another.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::{Collection, MemberSource, visit_all};
use crate::base::control::Control;
use crate::base::fault::Result;
use crate::base::limits::STORED;
use crate::grid::moves::{Permutation, generated, image, next_permutation};
use crate::grid::{Condition, Family, Model};
use crate::search::{Counting, Digest, Visitor};

impl Collection {
    /// The members that meet the conditions.
    pub fn filtered(&self, conditions: Vec<Condition>) -> Result<Self> {
        match self.source.narrowed(&conditions)? {
            Some(narrowed) => Ok(Self {
                is_declared: self.is_declared,
                ..self.derive(narrowed)?
            }),
            None => self.derive(Arc::new(Filtered { base: self.clone(), conditions })),
        }
    }

    /// The first `most` members, or all if there are fewer.
    pub fn take(&self, most: BigUint) -> Result<Self> {
        self.derive(Arc::new(Taken { base: self.clone(), most }))
    }

    /// Each member once, where it first appears.
    pub fn dedup(&self) -> Result<Self> {
        // A search never finds a member twice.
        if self.source.model().is_some() {
            return Ok(Self { is_declared: false, ..self.clone() });
        }
        self.derive(Arc::new(Deduplicated { base: self.clone() }))
    }

    /// Every grid that the moves can make of a member, once and in ascending order.
    pub fn closure(&self, moves: &[Permutation]) -> Result<Self> {
        let group = generated(moves, self.shape.cells());
        self.derive(Arc::new(Closure { base: self.clone(), group }))
    }

    /// Each member with its horizontal planes in every order. Plane `keep`, counted from
    /// 1, stays where it is.
    pub fn permute_planes(&self, keep: Option<i128>) -> Result<Self> {
        self.shape.require_depth("planes", "`stack` first, to make cubes")?;
        let mut moving: Vec<usize> = (0..self.shape.sides()[0]).collect();
        if let Some(number) = keep {
            let kept = self.shape.locate_plane(number, Family::Horizontal);
            moving.remove(kept.map_err(|fault| fault.in_field("keep"))?);
        }
        self.derive(Arc::new(Permuted { base: self.clone(), moving }))
    }
}

struct Filtered {
    base: Collection,
    conditions: Vec<Condition>,
}

impl MemberSource for Filtered {
    fn as_model(&self) -> Result<Option<Model>> {
        self.base
            .as_model()?
            .map(|model| model.with(&self.conditions))
            .transpose()
    }

    fn identify(&self, digest: &mut Digest) {
        ("where", &self.conditions).hash(digest);
        self.base.identify(digest);
    }

    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        self.base.visit_uncached(wanted, control, &mut |member| {
            let passes = self.conditions.iter().all(|condition| condition.holds(member));
            if passes { visitor(member) } else { Ok(true) }
        })
    }
}

struct Taken {
    base: Collection,
    most: BigUint,
}

impl MemberSource for Taken {
    fn identify(&self, digest: &mut Digest) {
        ("take", &self.most).hash(digest);
        self.base.identify(digest);
    }

    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        // No visit lasts for so long that a larger number would matter.
        let mut left = u64::try_from(&self.most).unwrap_or(u64::MAX);
        if left == 0 {
            return Ok(true);
        }

        let wanted = left.min(wanted as u64) as usize;
        let mut wants_more = true;
        self.base.visit(wanted, control, &mut |member| {
            left -= 1;
            wants_more = visitor(member)?;
            Ok(wants_more && left > 0)
        })?;
        Ok(wants_more)
    }

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<BigUint>> {
        let limit = counting.limit.min(u128::try_from(&self.most).unwrap_or(u128::MAX));
        let all = self.base.count(Counting::up_to(limit), control)?;
        Ok(Some(counting.shard.part_of((&all).min(&self.most))))
    }
}

/// The members seen so far. Their cells count against the `STORED` limit.
#[derive(Default)]
pub struct Seen(FxHashSet<Box<[i64]>>);

impl Seen {
    /// Notes a member, and says whether it is new.
    pub fn insert(&mut self, member: &[i64]) -> Result<bool> {
        STORED.admit(self.0.len() * member.len())?;
        // Looking first spares a copy of each member that is not new.
        Ok(!self.0.contains(member) && self.0.insert(member.into()))
    }
}

struct Deduplicated {
    base: Collection,
}

impl MemberSource for Deduplicated {
    fn identify(&self, digest: &mut Digest) {
        "dedup".hash(digest);
        self.base.identify(digest);
    }

    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let mut seen = Seen::default();
        self.base.visit(wanted, control, &mut |member| {
            if seen.insert(member)? {
                visitor(member)
            } else {
                Ok(true)
            }
        })
    }
}

struct Closure {
    base: Collection,
    group: Vec<Permutation>,
}

impl MemberSource for Closure {
    fn identify(&self, digest: &mut Digest) {
        ("closure", &self.group).hash(digest);
        self.base.identify(digest);
    }

    fn visit(&self, _: usize, control: &Control, visitor: &mut Visitor) -> Result<bool> {
        let mut images: BTreeSet<Vec<i64>> = BTreeSet::new();
        for member in self.base.stored(control)?.chunks(self.base.shape.cells()) {
            control.check()?;
            for permutation in &self.group {
                images.insert(image(member, permutation).collect());
            }
            STORED.admit(images.len() * member.len())?;
        }
        visit_all(images.iter().map(Vec::as_slice), control, visitor)
    }
}

struct Permuted {
    base: Collection,
    /// The planes that move, ascending.
    moving: Vec<usize>,
}

impl MemberSource for Permuted {
    fn identify(&self, digest: &mut Digest) {
        ("permute_planes", &self.moving).hash(digest);
        self.base.identify(digest);
    }

    fn identify_shards(
        &self,
        counting: Counting,
        control: &Control,
        digest: &mut Digest,
    ) -> Result<()> {
        self.base.identify_shards(counting, control, digest)
    }

    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let area = self.base.shape.stride(0);
        self.base.visit(wanted, control, &mut |member| {
            let mut permuted = member.to_vec();
            let mut order = self.moving.clone();
            loop {
                for (&place, &plane) in self.moving.iter().zip(&order) {
                    let cells = &member[plane * area..][..area];
                    permuted[place * area..][..area].copy_from_slice(cells);
                }
                if !visitor(&permuted)? {
                    return Ok(false);
                }
                if !next_permutation(&mut order) {
                    return Ok(true);
                }
            }
        })
    }

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<BigUint>> {
        let orders: BigUint = (1..=self.moving.len()).product();
        Ok(Some(
            self.base.count(counting.divided_by(&orders), control)? * orders,
        ))
    }
}
