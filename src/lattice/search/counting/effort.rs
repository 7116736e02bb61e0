//! How hard a count looks for short cuts. Only tests ask for anything but the default:
//! they force each short cut and each engine on models too small to need it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    AsNeeded,
    #[cfg(test)]
    NoSymmetry(Preference),
    /// Uses the last frame that is reached with this much work.
    #[cfg(test)]
    Exhaustive(Preference, u32),
}

/// The engine to use.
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
        match self {
            Self::AsNeeded => Preference::Quickest,
            #[cfg(test)]
            Self::NoSymmetry(preference) | Self::Exhaustive(preference, _) => preference,
        }
    }

    pub fn uses_symmetry(self) -> bool {
        self == Self::AsNeeded || self.forced_work().is_some()
    }

    /// The work to spend on frames, whatever the search will cost.
    pub fn forced_work(self) -> Option<f64> {
        #[cfg(test)]
        if let Self::Exhaustive(_, work) = self {
            return Some(work.into());
        }
        None
    }
}
