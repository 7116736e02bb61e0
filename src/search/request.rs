//! What a caller asks of a collection or a search: a count, or the members one by one.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::base::fault::Result;
use crate::base::method::Method;

/// Takes a member's cells, and says whether it wants another.
pub type Visitor<'a> = dyn FnMut(&[i64]) -> Result<bool> + 'a;

/// A hash of what a count depends on, which is the same on every machine.
pub type Digest = siphasher::sip128::SipHasher24;

#[derive(Clone, Copy, Debug)]
pub struct Counting {
    /// The count may stop once it has reached this. `u128::MAX` is no limit at all.
    pub limit: u128,
    pub shard: Shard,
    /// The method that must be used. The count fails if that method does not apply.
    pub method: Option<Method>,
}

impl Counting {
    pub const ALL: Self = Self {
        limit: u128::MAX,
        shard: Shard::WHOLE,
        method: None,
    };

    pub fn up_to(limit: u128) -> Self {
        Self { limit, ..Self::ALL }
    }

    pub fn is_enough(self, count: &BigUint) -> bool {
        self.limit < u128::MAX && *count >= self.limit.into()
    }

    /// The request for a count that will be multiplied by this factor, which is not 0.
    pub fn divided_by(self, factor: &BigUint) -> Self {
        if self.limit == u128::MAX {
            return self;
        }
        let limit = BigUint::from(self.limit).div_ceil(factor);
        Self {
            limit: limit.try_into().unwrap_or(u128::MAX),
            ..self
        }
    }
}

/// Part number `index`, from 0, of a count that is split into `of` parts. The parts add
/// up to the count exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// Whether an item falls to this shard, when items are dealt in turn.
    pub fn owns(self, item: usize) -> bool {
        item % self.of == self.index
    }

    /// This shard's part of a count that is known already.
    pub fn part_of(self, total: &BigUint) -> BigUint {
        (total + (self.of - 1 - self.index)) / self.of
    }
}
