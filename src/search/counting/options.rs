//! Options that override the planner's choices for a count. None changes the result, so
//! tests use them to check the methods and short cuts against each other.

use crate::base::method::Method;
use crate::search::engines::Preference;

/// The bytes that a sweep's tables of states may take. docs/limits.md states it.
pub const ROOM_FOR_STATES: usize = 1_000_000_000;

#[derive(Clone, Copy, Debug)]
pub struct CountOptions {
    /// The method to use wherever it applies, in place of the quickest.
    pub method: Option<Method>,
    pub engine: Preference,
    pub uses_symmetry: bool,
    /// The work to spend on trying frames, whatever the search will cost. The last frame
    /// that is tried is then used, even if it is not the best.
    pub work_for_frames: Option<f64>,
    /// Whether a method takes its short cuts even where a problem is too small to gain.
    pub forces_rare_paths: bool,
    pub room_for_states: usize,
}

impl Default for CountOptions {
    fn default() -> Self {
        Self {
            method: None,
            engine: Preference::Quickest,
            uses_symmetry: true,
            work_for_frames: None,
            forces_rare_paths: false,
            room_for_states: ROOM_FOR_STATES,
        }
    }
}
