//! How many checks and claims held.

use crate::base::words::counted;
use crate::eval::{Finding, Verdict};

#[derive(Default)]
pub struct VerdictTally {
    pub checks: FindingCounts,
    pub claims: FindingCounts,
}

/// The counts for one kind of verdict: checks or claims.
#[derive(Default)]
pub struct FindingCounts {
    holding: usize,
    pub failing: usize,
    untested: usize,
}

impl VerdictTally {
    pub fn add(&mut self, verdict: &Verdict) {
        let counts = if verdict.is_claim {
            &mut self.claims
        } else {
            &mut self.checks
        };
        match verdict.finding {
            Finding::Holds => counts.holding += 1,
            Finding::Fails => counts.failing += 1,
            Finding::Untested => counts.untested += 1,
        }
    }

    pub fn total(&self) -> usize {
        self.checks.total() + self.claims.total()
    }

    pub fn summary(&self) -> String {
        let checks = self.checks.sentence("check", "passed", "failed");
        let claims = self.claims.sentence("claim", "confirmed", "refuted");
        match (checks, claims) {
            (Some(checks), Some(claims)) => format!("{checks} {claims}"),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => "There are no checks or claims.".into(),
        }
    }
}

impl FindingCounts {
    fn total(&self) -> usize {
        self.holding + self.failing + self.untested
    }

    /// "3 checks: 2 passed, 1 failed.", unless there are none.
    fn sentence(&self, noun: &str, held: &str, failed: &str) -> Option<String> {
        let Self { holding, failing, untested } = self;
        let rest = if *untested > 0 {
            format!(", {untested} untested")
        } else {
            String::new()
        };
        let all = counted(self.total(), noun);
        (self.total() > 0)
            .then(|| format!("{all}: {holding} {held}, {failing} {failed}{rest}."))
    }
}
