//! Collections made member by member from another.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Collection, Counting, MemberSource, Visitor, visit_all};
use crate::control::Control;
use crate::fault::Result;
use crate::lattice::moves::{Permutation, generated, image, next_permutation};
use crate::lattice::{Condition, Family, Shard};
use crate::limits::STORED;

impl Collection {
    pub fn filtered(&self, conditions: Vec<Condition>) -> Result<Self> {
        let narrowed = self.source.narrowed(&conditions)?;
        self.derive(
            narrowed.unwrap_or_else(|| Arc::new(Filtered(self.clone(), conditions))),
        )
    }

    pub fn take(&self, count: usize) -> Result<Self> {
        self.derive(Arc::new(Taken(self.clone(), count)))
    }

    pub fn dedup(&self) -> Result<Self> {
        // A search never finds a member twice.
        if self.source.model().is_some() {
            Ok(self.clone())
        } else {
            self.derive(Arc::new(Deduplicated(self.clone())))
        }
    }

    pub fn closure(&self, moves: &[Permutation]) -> Result<Self> {
        self.derive(Arc::new(Closure(
            self.clone(),
            generated(moves, self.shape.cells()),
        )))
    }

    pub fn permute_planes(&self, keep: Option<i128>) -> Result<Self> {
        self.shape.require_depth("planes", "`stack` first, to make cubes")?;
        let mut moving: Vec<usize> = (0..self.shape.sides()[0]).collect();
        if let Some(number) = keep {
            let kept = self.shape.locate_plane(number, Family::Horizontal);
            moving.remove(kept.map_err(|fault| fault.in_field("keep"))?);
        }
        self.derive(Arc::new(Permuted(self.clone(), moving)))
    }
}

struct Filtered(Collection, Vec<Condition>);

impl MemberSource for Filtered {
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let Self(source, conditions) = self;
        source.pass_through(wanted, control, &mut |member| match conditions
            .iter()
            .all(|condition| condition.holds(member))
        {
            true => visitor(member),
            false => Ok(true),
        })
    }
}

struct Taken(Collection, usize);

impl MemberSource for Taken {
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let (mut left, mut goes_on) = (self.1, true);
        if left > 0 {
            self.0.visit(wanted.min(left), control, &mut |member| {
                left -= 1;
                goes_on = visitor(member)?;
                Ok(goes_on && left > 0)
            })?;
        }
        Ok(goes_on)
    }

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<u128>> {
        let all = self
            .0
            .count(Counting::up_to(counting.limit.min(self.1 as u128)), control)?;
        Ok(Some(counting.shard.part_of(all as u128)))
    }
}

/// Members seen so far, within the limit on what is stored.
#[derive(Default)]
pub struct Seen(FxHashSet<Box<[i64]>>);

impl Seen {
    pub fn is_new(&mut self, member: &[i64]) -> Result<bool> {
        STORED.admit(self.0.len() * member.len())?;
        Ok(!self.0.contains(member) && self.0.insert(member.into()))
    }
}

struct Deduplicated(Collection);

impl MemberSource for Deduplicated {
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let mut seen = Seen::default();
        self.0.visit(wanted, control, &mut |member| {
            if seen.is_new(member)? {
                visitor(member)
            } else {
                Ok(true)
            }
        })
    }
}

struct Closure(Collection, Vec<Permutation>);

impl MemberSource for Closure {
    fn visit(&self, _: usize, control: &Control, visitor: &mut Visitor) -> Result<bool> {
        let mut images: BTreeSet<Vec<i64>> = BTreeSet::new();
        for member in self.0.stored(control)?.chunks(self.0.shape.cells()) {
            control.check()?;
            images.extend(
                self.1.iter().map(|permutation| image(member, permutation).collect()),
            );
            STORED.admit(images.len() * member.len())?;
        }
        visit_all(images.iter().map(Vec::as_slice), control, visitor)
    }
}

/// The planes that move.
struct Permuted(Collection, Vec<usize>);

impl MemberSource for Permuted {
    fn visit(
        &self,
        wanted: usize,
        control: &Control,
        visitor: &mut Visitor,
    ) -> Result<bool> {
        let Self(source, moving) = self;
        let area = source.shape.stride(0);
        source.visit(wanted, control, &mut |member| {
            let (mut cube, mut order) = (member.to_vec(), moving.clone());
            loop {
                for (&place, &plane) in moving.iter().zip(&order) {
                    cube[place * area..][..area]
                        .copy_from_slice(&member[plane * area..][..area]);
                }
                if !visitor(&cube)? {
                    return Ok(false);
                }
                if !next_permutation(&mut order) {
                    return Ok(true);
                }
            }
        })
    }

    fn count(&self, counting: Counting, control: &Control) -> Result<Option<u128>> {
        let orders = (1..=self.1.len() as u128).fold(1, u128::saturating_mul);
        let limit = if counting.shard == Shard::WHOLE && counting.limit < u128::MAX {
            counting.limit.div_ceil(orders)
        } else {
            u128::MAX
        };
        Ok(Some(orders.saturating_mul(
            self.0.count(Counting { limit, ..counting }, control)? as u128,
        )))
    }
}
