//! Union-find over the numbers from 0.

/// Each set is represented by its least item.
pub struct DisjointSets {
    /// An item's parent is never greater than the item.
    parents: Vec<usize>,
}

impl DisjointSets {
    /// Every item in a set of its own.
    pub fn new(items: usize) -> Self {
        Self { parents: (0..items).collect() }
    }

    /// The representative of the item's set, found with path halving.
    pub fn find(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let a = self.find(a);
        let b = self.find(b);
        self.parents[a.max(b)] = a.min(b);
    }
}
