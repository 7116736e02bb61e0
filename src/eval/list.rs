//! Lists. A range is one too, but takes no memory.

use super::Value;
use crate::fault::Result;
use crate::limits::{LIST_LENGTH, LIST_SIZE, NESTING};

#[derive(Default)]
pub struct List {
    items: Vec<Value>,
    /// The first number and the length, in place of items.
    range: Option<(i128, usize)>,
    pub depth: usize,
    pub bytes: usize,
}

impl List {
    pub fn range(first: i128, last: i128) -> Result<Self> {
        let length = if last < first {
            0
        } else {
            LIST_LENGTH.admit(last.abs_diff(first).saturating_add(1))?
        };
        Ok(Self {
            items: Vec::new(),
            range: Some((first, length)),
            depth: 1,
            bytes: length * size_of::<Value>(),
        })
    }

    pub fn of(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        let (mut list, items) = (Self::default(), items.into_iter());
        list.items.reserve(LIST_LENGTH.admit(items.size_hint().0)?);
        items.into_iter().try_for_each(|item| list.push(item))?;
        Ok(list)
    }

    /// For a list that is being built, and so is no range.
    pub fn push(&mut self, item: Value) -> Result<()> {
        let (depth, bytes) = item.extent();
        LIST_LENGTH.admit(self.items.len() + 1)?;
        self.depth = NESTING.admit(self.depth.max(depth + 1))?;
        self.bytes =
            LIST_SIZE.admit(self.bytes.saturating_add(bytes.max(size_of::<Value>())))?;
        self.items.push(item.without_reasons());
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.range.map_or(self.items.len(), |(_, length)| length)
    }

    /// The index must be in the list.
    pub fn item(&self, index: usize) -> Value {
        self.range.map_or_else(
            || self.items[index].clone(),
            |(first, _)| Value::Integer(first + index as i128),
        )
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value> + Clone {
        (0..self.len()).map(|index| self.item(index))
    }
}
