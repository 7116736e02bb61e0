//! Keeps a loop from giving the same warning again and again.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::base::diagnostic::{Source, Span};

/// The warnings given so far, each as a place in a script and a topic.
#[derive(Default)]
pub struct IssuedWarnings(FxHashSet<(*const Source, Range<usize>, String)>);

impl IssuedWarnings {
    /// True only the first time that a place comes up with a topic.
    pub fn is_new(&mut self, place: &Span, topic: &str) -> bool {
        self.0.insert((
            Arc::as_ptr(&place.source),
            place.range.clone(),
            topic.into(),
        ))
    }
}
