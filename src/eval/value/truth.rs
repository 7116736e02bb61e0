//! True and false, with the facts that made them so, for a check to show.

use std::sync::Arc;

use super::Value;
use crate::base::diagnostic::{Label, Span};

/// A check shows at most this many facts.
const MOST_REASONS: usize = 12;
const LONGEST_PATH: usize = 6;

#[derive(Clone)]
pub struct Truth {
    pub holds: bool,
    reasons: Option<Arc<[Reason]>>,
}

#[derive(Clone)]
pub struct Reason {
    /// The indices that lead through nested lists to the item concerned, outermost first.
    pub path: Vec<usize>,
    pub evidence: Evidence,
}

#[derive(Clone)]
pub enum Evidence {
    /// The two sides of a comparison. They are described only if a check asks, as that
    /// may take a search for the nearest fit.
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
            reasons: Some(Arc::new([Reason { path: Vec::new(), evidence }])),
        })
    }

    /// True or false, with a reason that has nothing to point at or to draw.
    pub fn stated(holds: bool, fact: String) -> Value {
        Self::because(
            holds,
            Evidence::Stated { fact, places: Vec::new(), about: holds.into() },
        )
    }

    /// The outcome for a whole list, where this is the item at `index` and decides it.
    pub fn as_item(&self, index: usize) -> Value {
        if self.reasons().is_empty() {
            return Self::stated(
                self.holds,
                format!("item {} is {}", index + 1, self.holds),
            );
        }
        let within_list = |reason: &Reason| {
            let path = [index].into_iter().chain(reason.path.iter().copied());
            Reason {
                path: path.take(LONGEST_PATH).collect(),
                evidence: reason.evidence.clone(),
            }
        };
        let reasons = Some(self.reasons().iter().map(within_list).collect());
        Value::Truth(Self { holds: self.holds, reasons })
    }

    pub fn reasons(&self) -> &[Reason] {
        self.reasons.as_deref().unwrap_or_default()
    }

    /// The opposite truth value, which has the same reasons.
    pub fn negated(&self) -> Self {
        Self { holds: !self.holds, reasons: self.reasons.clone() }
    }

    /// Adds the reasons of `other`, which must have the same truth value.
    pub fn joined(&self, other: &Self) -> Self {
        let both = self.reasons().iter().chain(other.reasons()).take(MOST_REASONS);
        let has_any = self.reasons.is_some() || other.reasons.is_some();
        Self {
            holds: self.holds,
            reasons: has_any.then(|| both.cloned().collect()),
        }
    }
}

impl Reason {
    fn has_reasons_within(&self) -> bool {
        match &self.evidence {
            Evidence::Compared(sides) => {
                sides.iter().any(|(value, _)| value.extent().has_reasons)
            }
            Evidence::Stated { about, .. } => about.extent().has_reasons,
        }
    }
}

/// Reasons hold values. If lists kept all their items' reasons, those would take memory
/// that no limit counts, and could nest without end. So a list keeps only the reasons of
/// its first false item, for `all` to show, and only if they hold no further reasons.
impl Value {
    pub fn explains_a_failure(&self) -> bool {
        match self {
            Self::Truth(truth) => {
                !truth.holds && !truth.reasons().iter().any(Reason::has_reasons_within)
            }
            Self::List(list) => list.extent.has_reasons,
            _ => false,
        }
    }

    /// Drops the reasons. A shared list keeps them, as another owner holds them anyway.
    pub fn without_reasons(mut self) -> Self {
        match &mut self {
            Self::Truth(truth) => truth.reasons = None,
            Self::List(list) if list.extent.has_reasons => {
                if let Some(list) = Arc::get_mut(list) {
                    list.drop_reasons();
                }
            }
            _ => {}
        }
        self
    }
}
