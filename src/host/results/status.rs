//! The status line of a run.

use serde_json::json;

use crate::base::progress::Progress;
use crate::base::words::counted;
use crate::host::report::VerdictTally;

#[derive(Clone)]
pub struct Status {
    /// One of the states that `view.js` knows.
    pub state: &'static str,
    pub words: String,
    progress: Option<Progress>,
}

impl Status {
    pub fn running(progress: Option<Progress>) -> Self {
        Self {
            state: "running",
            words: "Running…".into(),
            progress,
        }
    }

    pub(super) fn after(errors: usize, tally: &VerdictTally) -> Self {
        let (state, words) = if errors > 0 {
            ("error", format!("{} to mend.", counted(errors, "error")))
        } else if tally.checks.failing > 0 {
            ("failed", tally.summary())
        } else if tally.total() > 0 {
            ("done", tally.summary())
        } else {
            ("done", "Up to date.".into())
        };
        Self { state, words, progress: None }
    }

    pub fn to_json(&self) -> serde_json::Value {
        json!({
            "state": self.state,
            "words": self.words,
            "done": self.progress.as_ref().map(|progress| progress.done),
            "outlook": self.progress.as_ref().map(Progress::outlook),
        })
    }
}
