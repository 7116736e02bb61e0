//! True and false, with the facts that made them so, for a check to show.

use std::sync::Arc;

use super::Value;
use crate::diagnostic::{Label, Span};

/// A check shows at most so many facts.
const MOST_REASONS: usize = 12;

#[derive(Clone)]
pub struct Truth {
    pub holds: bool,
    reasons: Option<Arc<[Reason]>>,
}

#[derive(Clone)]
pub struct Reason {
    pub evidence: Evidence,
}

#[derive(Clone)]
pub enum Evidence {
    /// Described only if a check asks, which may take a search for the nearest fit.
    Compared([(Value, Span); 2]),
    Stated {
        fact: String,
        places: Vec<Label>,
        about: Value,
    },
}

impl Truth {
    pub const fn bare(holds: bool) -> Self {
        Self { holds, reasons: None }
    }

    pub fn because(holds: bool, evidence: Evidence) -> Value {
        Value::Truth(Self {
            holds,
            reasons: Some(Arc::new([Reason { evidence }])),
        })
    }

    pub fn reasons(&self) -> &[Reason] {
        self.reasons.as_deref().unwrap_or_default()
    }

    /// The same facts show the opposite.
    pub fn negated(&self) -> Self {
        Self { holds: !self.holds, reasons: self.reasons.clone() }
    }

    /// With the reasons of another that came out the same.
    pub fn joined(&self, other: &Self) -> Self {
        let both = self.reasons().iter().chain(other.reasons()).take(MOST_REASONS);
        let has_any = self.reasons.is_some() || other.reasons.is_some();
        Self {
            holds: self.holds,
            reasons: has_any.then(|| both.cloned().collect()),
        }
    }
}

impl Value {
    /// For keeping inside another value: reasons hold values, and could nest without end.
    pub fn without_reasons(self) -> Self {
        match self {
            Self::Truth(truth) => truth.holds.into(),
            other => other,
        }
    }
}
