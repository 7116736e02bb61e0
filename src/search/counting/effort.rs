//! How hard a count looks for short cuts. Only tests ask for anything but the default:
//! they force each short cut and each engine on models too small to need it.

use super::method::Method;

/// The bytes that a sweep's tables of states may take. docs/limits.md states it.
pub const ROOM_FOR_STATES: usize = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    AsNeeded,
    #[cfg(test)]
    NoSymmetry(Preference),
    /// Uses the last frame that is reached with this much work.
    #[cfg(test)]
    Exhaustive(Preference, u32),
    /// Uses this method if it applies, with this much room for states.
    #[cfg(test)]
    Forced(Method, usize),
}

/// The engine for a search to use.
#[cfg_attr(not(test), allow(dead_code))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    /// Whichever the estimates favour.
    Quickest,
    Planned,
    Propagating,
}

impl Effort {
    pub fn preference(self) -> Preference {
        #[cfg(test)]
        if let Self::NoSymmetry(preference) | Self::Exhaustive(preference, _) = self {
            return preference;
        }
        Preference::Quickest
    }

    pub fn uses_symmetry(self) -> bool {
        self == Self::AsNeeded
            || self.forced_work().is_some()
            || self.forced_method().is_some()
    }

    /// The work to spend on frames, whatever the search will cost.
    pub fn forced_work(self) -> Option<f64> {
        #[cfg(test)]
        if let Self::Exhaustive(_, work) = self {
            return Some(work.into());
        }
        None
    }

    pub fn forced_method(self) -> Option<Method> {
        #[cfg(test)]
        if let Self::Forced(method, _) = self {
            return Some(method);
        }
        None
    }

    pub fn tries_other_methods(self, is_worth_it: bool) -> bool {
        (self == Self::AsNeeded && is_worth_it) || self.forced_method().is_some()
    }

    pub fn room_for_states(self) -> usize {
        #[cfg(test)]
        if let Self::Forced(_, room) = self {
            return room;
        }
        ROOM_FOR_STATES
    }
}
