//! Nested scopes of names. The resolver keeps one without values, and the interpreter one with.

use rustc_hash::FxHashMap;

use crate::diagnostic::Span;

/// Each with the place where it is bound, which is also its name.
pub type Names<T> = Vec<(Span, T)>;

pub struct Scopes<T> {
    bindings: Names<T>,
    /// For each name, its places in `bindings`, innermost last.
    places: FxHashMap<String, Vec<usize>>,
    starts: Vec<usize>,
}

impl<T> Default for Scopes<T> {
    fn default() -> Self {
        Self {
            bindings: Vec::new(),
            places: FxHashMap::default(),
            starts: Vec::new(),
        }
    }
}

impl<T> Scopes<T> {
    pub fn enter(&mut self) {
        self.starts.push(self.bindings.len());
    }

    pub fn leave(&mut self) {
        for (name, _) in self.bindings.drain(self.starts.pop().unwrap_or(0)..) {
            self.places.get_mut(name.text()).and_then(Vec::pop);
        }
    }

    /// If this scope has the name already, that stays, and its place is returned.
    pub fn bind(&mut self, name: &Span, value: T) -> Option<&Span> {
        let start = self.starts.last().copied().unwrap_or(0);
        match self.places.get_mut(name.text()) {
            Some(places) => match places.last() {
                Some(&earlier) if earlier >= start => {
                    return Some(&self.bindings[earlier].0);
                }
                _ => places.push(self.bindings.len()),
            },
            None => {
                drop(self.places.insert(name.text().into(), vec![self.bindings.len()]))
            }
        }
        self.bindings.push((name.clone(), value));
        None
    }

    pub fn get(&self, name: &str) -> Option<&(Span, T)> {
        Some(&self.bindings[*self.places.get(name)?.last()?])
    }

    pub fn visible(&self) -> impl Iterator<Item = &str> {
        self.bindings.iter().rev().map(|(name, _)| name.text())
    }

    pub fn into_names(self) -> Names<T> {
        self.bindings
    }
}
