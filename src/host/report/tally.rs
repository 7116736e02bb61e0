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
    /// How many of the failing ones fail under an assumption.
    assuming: usize,
    untested: usize,
}

impl VerdictTally {
    pub fn add(&mut self, verdict: &Verdict) {
        let counts = if verdict.is_claim {
            &mut self.claims
        } else {
            &mut self.checks
        };
        counts.assuming += usize::from(verdict.fails_under_assumption());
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
        self.sentences(0)
    }

    /// The summary, with the claims that are refuted under an assumption counted apart.
    pub fn full_summary(&self) -> String {
        self.sentences(self.claims.assuming)
    }

    fn sentences(&self, apart: usize) -> String {
        let checks = self.checks.sentence("check", ["passed", "failed"], 0);
        let claims = self.claims.sentence("claim", ["confirmed", "refuted"], apart);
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

    /// "3 checks: 2 passed, 1 failed.", unless there are none. Of the failing ones,
    /// `apart` are said to fail under an assumption.
    fn sentence(
        &self,
        noun: &str,
        [held, failed]: [&str; 2],
        apart: usize,
    ) -> Option<String> {
        let all = counted(self.total(), noun);
        let mut sentence = format!(
            "{all}: {} {held}, {} {failed}",
            self.holding,
            self.failing - apart
        );
        if apart > 0 {
            sentence += &format!(", {apart} {failed} under an assumption");
        }
        if self.untested > 0 {
            sentence += &format!(", {} untested", self.untested);
        }
        (self.total() > 0).then(|| sentence + ".")
    }
}
