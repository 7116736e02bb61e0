//! Lists. A range is one too, but takes no memory.

use super::Value;
use super::extent::{Extent, SLOT};
use crate::base::fault::Result;
use crate::base::limits::LIST_LENGTH;

#[derive(Default)]
pub struct List {
    items: Vec<Value>,
    /// Set for a range, whose `items` stay empty.
    range: Option<IntegerRange>,
    pub extent: Extent,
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

    /// Appends an item. The list must not be a range.
    #[inline(always)]
    pub fn push(&mut self, item: Value) -> Result<()> {
        debug_assert!(self.range.is_none());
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

    pub(super) fn drop_reasons(&mut self) {
        self.items = std::mem::take(&mut self.items)
            .into_iter()
            .map(Value::without_reasons)
            .collect();
        self.extent.has_reasons = self.items.iter().any(|item| item.extent().has_reasons);
    }

    pub fn len(&self) -> usize {
        self.range.map_or(self.items.len(), |range| range.length)
    }

    /// The index must be in the list.
    #[inline]
    pub fn item(&self, index: usize) -> Value {
        match self.range {
            Some(range) => Value::Integer(range.first + index as i128),
            None => self.items[index].clone(),
        }
    }

    /// The item at `index` if it is a whole number. This avoids cloning a `Value`.
    #[inline]
    pub fn whole_number(&self, index: usize) -> Option<i128> {
        match (self.range, self.items.get(index)) {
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
