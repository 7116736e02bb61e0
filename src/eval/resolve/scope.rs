//! Nested scopes, which say what each name means at one place in a script.

use rustc_hash::FxHashMap;

/// `T` is what a name stands for.
pub struct Scopes<T> {
    /// The entries of all the open scopes, outermost first.
    entries: Vec<(String, T)>,
    /// For each name, its indices in `entries`.
    indices: FxHashMap<String, Vec<usize>>,
    /// Where each inner scope starts in `entries`.
    starts: Vec<usize>,
}

impl<T> Default for Scopes<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            indices: FxHashMap::default(),
            starts: Vec::new(),
        }
    }
}

impl<T: Copy> Scopes<T> {
    pub fn enter(&mut self) {
        self.starts.push(self.entries.len());
    }

    pub fn leave(&mut self) {
        let start = self.starts.pop().unwrap_or(0);
        for (name, _) in self.entries.drain(start..) {
            if let Some(indices) = self.indices.get_mut(&name) {
                indices.pop();
            }
        }
    }

    /// Binds a name in the innermost scope. If that scope has the name already, its first
    /// meaning stays, and is returned as the error.
    pub fn bind(&mut self, name: &str, meaning: T) -> Result<(), T> {
        let start = self.starts.last().copied().unwrap_or(0);
        let indices = self.indices.entry(name.into()).or_default();
        if let Some(&first) = indices.last().filter(|&&index| index >= start) {
            return Err(self.entries[first].1);
        }
        indices.push(self.entries.len());
        self.entries.push((name.into(), meaning));
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<T> {
        let &index = self.indices.get(name)?.last()?;
        Some(self.entries[index].1)
    }

    /// All the entries, shadowed ones included, in the order in which they were bound.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (&str, T)> {
        self.entries.iter().map(|(name, meaning)| (name.as_str(), *meaning))
    }

    pub fn newest_names(&self) -> impl Iterator<Item = &str> {
        self.entries().rev().map(|(name, _)| name)
    }
}
