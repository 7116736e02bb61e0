//! What a caller asks of a collection or a search: a count, or the members one by one.

use crate::base::fault::Result;
use crate::base::method::Method;

/// Takes a member's cells, and says whether it wants another.
pub type Visitor<'a> = dyn FnMut(&[i64]) -> Result<bool> + 'a;

#[derive(Clone, Copy, Debug)]
pub struct Counting {
    /// The count may stop once it has reached this.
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
    pub fn part_of(self, total: u128) -> u128 {
        let shards = self.of as u128;
        let takes_a_spare = (self.index as u128) < total % shards;
        total / shards + u128::from(takes_a_spare)
    }
}
