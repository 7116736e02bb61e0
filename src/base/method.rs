//! The methods of counting, which a host may name and the search implements.

use crate::base::fault::{Fault, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Search,
    Sweep,
    Placements,
    Series,
}

impl Method {
    pub const ALL: [Self; 4] =
        [Self::Search, Self::Sweep, Self::Placements, Self::Series];

    pub fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Sweep => "sweep",
            Self::Placements => "placements",
            Self::Series => "series",
        }
    }

    /// The error for a count that was to use this method, and cannot.
    pub fn refusal(self, reason: &str, hint: &str) -> Fault {
        fault!(NoAnswer, "`--method {}` does not apply, as {reason}", self.name();
            hint: "{hint}")
    }
}
