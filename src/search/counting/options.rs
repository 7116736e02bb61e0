//! Options that override the planner's choices for a count. None changes the result, so
//! tests use them to check the methods and short cuts against each other.

use super::ways::Way;
use crate::search::engines::Preference;

/// The bytes that a sweep's tables of states may take. docs/limits.md states it.
pub const ROOM_FOR_STATES: usize = 1_000_000_000;

#[derive(Clone, Copy, Debug)]
pub struct CountOptions {
    /// The way to use wherever it applies, in place of the quickest.
    pub way: Option<Way>,
    pub engine: Preference,
    pub uses_symmetry: bool,
    /// The work to spend on trying frames, whatever the search will cost. The last frame
    /// that is tried is then used, even if it is not the best.
    pub work_for_frames: Option<f64>,
    /// Whether a method takes its short cuts even where a problem is too small to gain.
    pub forces_rare_paths: bool,
    pub room_for_states: usize,
    /// The work after which a count is first reviewed, whatever its estimate.
    pub first_review: Option<f64>,
    /// The least cost that a review ascribes to the plan, however little work it has done.
    pub least_lesson: f64,
}

impl Default for CountOptions {
    fn default() -> Self {
        Self {
            way: None,
            engine: Preference::Quickest,
            uses_symmetry: true,
            work_for_frames: None,
            forces_rare_paths: false,
            room_for_states: ROOM_FOR_STATES,
            first_review: None,
            least_lesson: 0.0,
        }
    }
}
