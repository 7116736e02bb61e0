//! Lists. A range is one too, but takes no memory. Long lists are joined without being
//! copied, as a balanced tree (a rope), so that a `fold` can add to one at little cost.

use std::sync::Arc;

use super::Value;
use super::extent::{Extent, SLOT};
use crate::base::fault::Result;
use crate::base::limits::LIST_LENGTH;

/// Lists that have no more items than this together are joined by copying.
const SHORT: usize = 32;

#[derive(Default)]
pub struct List {
    items: Vec<Value>,
    /// Set for a range, whose `items` stay empty.
    range: Option<IntegerRange>,
    /// Set for a list that is two others in a row, whose `items` stay empty too.
    halves: Option<Box<Halves>>,
    pub extent: Extent,
}

struct Halves {
    lists: [Arc<List>; 2],
    length: usize,
    /// The height of the tree. Those of the two lists differ by at most one.
    height: usize,
}

#[derive(Clone, Copy)]
struct IntegerRange {
    first: i128,
    length: usize,
}

impl List {
    pub fn range(first: i128, last: i128) -> Result<Self> {
        let mut length = 0;
        if first <= last {
            length = LIST_LENGTH.admit(last.abs_diff(first).saturating_add(1))?;
        }
        let bytes = length * SLOT;
        Ok(Self {
            items: Vec::new(),
            halves: None,
            range: Some(IntegerRange { first, length }),
            extent: Extent { depth: 1, bytes, ..Extent::default() },
        })
    }

    pub fn of(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        let items = items.into_iter();
        let mut list = Self::default();
        list.items.reserve(LIST_LENGTH.admit(items.size_hint().0)?);
        for item in items {
            list.push(item)?;
        }
        Ok(list)
    }

    /// Appends an item. The list must be neither a range nor a joined one.
    #[inline(always)]
    pub fn push(&mut self, item: Value) -> Result<()> {
        debug_assert!(self.range.is_none() && self.halves.is_none());
        LIST_LENGTH.admit(self.items.len() + 1)?;
        if let Value::Integer(number) = item {
            self.extent.add(Extent::default())?;
            self.items.push(Value::Integer(number));
            return Ok(());
        }
        self.push_with_parts(item)
    }

    fn push_with_parts(&mut self, item: Value) -> Result<()> {
        let is_first_failure = !self.extent.has_reasons && item.explains_a_failure();
        let item = if is_first_failure {
            item
        } else {
            item.without_reasons()
        };
        self.extent.add(item.extent())?;
        self.items.push(item);
        Ok(())
    }

    pub fn joined(first: &Arc<Self>, second: &Arc<Self>) -> Result<Arc<Self>> {
        let length = LIST_LENGTH.admit(first.len() + second.len())?;
        if length <= SHORT {
            return Ok(Self::of(first.iter().chain(second.iter()))?.into());
        }
        if first.extent.has_reasons && second.extent.has_reasons {
            // Only the first failure in a list keeps its reasons.
            let bare = Self::of(second.iter().map(Value::without_reasons))?;
            return Self::rope(first, &bare.into());
        }
        Self::rope(first, second)
    }

    /// Joins two trees as AVL trees are joined. A short list goes down to the leaf beside
    /// it.
    fn rope(first: &Arc<Self>, second: &Arc<Self>) -> Result<Arc<Self>> {
        let takes_in = |host: &Self, guest: &Self| {
            guest.len() < SHORT || host.height() > guest.height() + 1
        };
        match (first.halves(), second.halves()) {
            _ if first.len() + second.len() <= SHORT => Self::joined(first, second),
            _ if second.len() == 0 => Ok(first.clone()),
            _ if first.len() == 0 => Ok(second.clone()),
            (Some([left, right]), _) if takes_in(first, second) => {
                Self::balanced(left, &Self::rope(right, second)?)
            }
            (_, Some([left, right])) if takes_in(second, first) => {
                Self::balanced(&Self::rope(first, left)?, right)
            }
            _ => Self::pair(first, second),
        }
    }

    /// Pairs two trees whose heights differ by at most two, rotating the higher if need
    /// be.
    fn balanced(left: &Arc<Self>, right: &Arc<Self>) -> Result<Arc<Self>> {
        let pair = Self::pair;
        match (left.halves(), right.halves()) {
            (Some([outer, inner]), _) if left.height() > right.height() + 1 => {
                match inner.halves() {
                    Some([a, b]) if inner.height() > outer.height() => {
                        pair(&pair(outer, a)?, &pair(b, right)?)
                    }
                    _ => pair(outer, &pair(inner, right)?),
                }
            }
            (_, Some([inner, outer])) if right.height() > left.height() + 1 => {
                match inner.halves() {
                    Some([a, b]) if inner.height() > outer.height() => {
                        pair(&pair(left, a)?, &pair(b, outer)?)
                    }
                    _ => pair(&pair(left, inner)?, outer),
                }
            }
            _ => pair(left, right),
        }
    }

    fn pair(left: &Arc<Self>, right: &Arc<Self>) -> Result<Arc<Self>> {
        let halves = Halves {
            lists: [left.clone(), right.clone()],
            length: left.len() + right.len(),
            height: 1 + left.height().max(right.height()),
        };
        let extent = left.extent.beside(right.extent)?;
        Ok(Self {
            halves: Some(halves.into()),
            extent,
            ..Self::default()
        }
        .into())
    }

    fn halves(&self) -> Option<&[Arc<Self>; 2]> {
        Some(&self.halves.as_ref()?.lists)
    }

    fn height(&self) -> usize {
        self.halves.as_ref().map_or(0, |halves| halves.height)
    }

    /// The list without halves that holds an item, and the item's index in that.
    #[inline]
    fn leaf(&self, mut index: usize) -> (&Self, usize) {
        let mut list = self;
        while let Some([left, right]) = list.halves() {
            (list, index) = index
                .checked_sub(left.len())
                .map_or((&**left, index), |rest| (&**right, rest));
        }
        (list, index)
    }

    pub(super) fn drop_reasons(&mut self) {
        if self.halves.is_some() {
            self.items = self.iter().collect();
            self.halves = None;
        }
        self.items = std::mem::take(&mut self.items)
            .into_iter()
            .map(Value::without_reasons)
            .collect();
        self.extent.has_reasons = self.items.iter().any(|item| item.extent().has_reasons);
    }

    pub fn len(&self) -> usize {
        match (&self.range, &self.halves) {
            (Some(range), _) => range.length,
            (_, Some(halves)) => halves.length,
            _ => self.items.len(),
        }
    }

    /// The index must be in the list.
    #[inline]
    pub fn item(&self, index: usize) -> Value {
        let (list, index) = self.leaf(index);
        match list.range {
            Some(range) => Value::Integer(range.first + index as i128),
            None => list.items[index].clone(),
        }
    }

    /// The item at `index` if it is a whole number. This avoids cloning a `Value`.
    #[inline]
    pub fn whole_number(&self, index: usize) -> Option<i128> {
        let (list, index) = self.leaf(index);
        match (list.range, list.items.get(index)) {
            (Some(range), _) => Some(range.first + index as i128),
            (_, Some(Value::Integer(number))) => Some(*number),
            _ => None,
        }
    }

    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = Value> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|index| self.item(index))
    }
}
