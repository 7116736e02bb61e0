//! How far a search has come, and how that is told.

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Count,
    /// The first member, or the first few, in some order.
    Least,
    /// Any one member.
    Any,
    /// The member at which a quantity is least or greatest.
    Best,
    /// Something that takes many counts, whose number is not known.
    ManyCounts,
    Other,
}

impl Goal {
    /// A hint on what to try when a search with this goal is too slow.
    pub(super) fn advice(self) -> Option<&'static str> {
        match self {
            Self::Count => Some("--explain says how it is counted"),
            Self::Best | Self::ManyCounts | Self::Other => None,
            Self::Least => Some(FIND_IS_QUICKER),
            Self::Any => Some("another `seed:` may be quicker"),
        }
    }
}

const FIND_IS_QUICKER: &str = "if any member will do, `find()` is far quicker";

/// How far a search has come.
#[derive(Clone, Debug)]
pub struct Progress {
    goal: Goal,
    /// How long the run has taken, and how long this search.
    seconds: f64,
    pub seconds_searching: f64,
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
    /// How long that share has taken.
    seconds_for_done: f64,
    /// The best value so far, with its member.
    best: Option<String>,
}

impl Progress {
    /// An estimate of the time that is left. It is `None` until some work is done.
    fn time_left(&self) -> Option<String> {
        let seconds = self.seconds_for_done * (1.0 - self.done) / self.done;
        match seconds {
            _ if self.done == 0.0 || self.done >= 1.0 => None,
            ..1.0 => Some("under a second left".into()),
            ..YEARS => Some(format!("about {} left", duration(seconds))),
            _ => Some("many years left".into()),
        }
    }

    fn best_so_far(&self) -> Option<String> {
        self.best.as_ref().map(|best| format!("the best so far is {best}"))
    }

    /// The text beside a progress bar: the time so far, and an estimate or some advice.
    pub fn outlook(&self) -> String {
        let estimate = match self.goal {
            Goal::Least => FIND_IS_QUICKER.into(),
            Goal::Any | Goal::Best => {
                self.best_so_far().unwrap_or("still looking".into())
            }
            Goal::ManyCounts => "still counting".into(),
            Goal::Count | Goal::Other => {
                self.time_left().unwrap_or("no estimate yet".into())
            }
        };
        format!("{} so far; {estimate}", duration(self.seconds))
    }

    /// The progress for a stop's message; `None` if the search cannot measure it.
    pub(super) fn in_words(&self) -> Option<String> {
        let Some(left) = self.time_left() else {
            return match self.goal {
                Goal::Count => Some("the current search had no estimate yet".into()),
                _ => self.best_so_far(),
            };
        };
        // Rounding must not say that nothing is done, or that everything is.
        let share = match self.done * 100.0 {
            ..0.1 => "under 0.1%".into(),
            percent => format!("{:.1}%", percent.min(99.9)),
        };
        Some(format!("the current search was {share} done, with {left}"))
    }
}

/// The search that a `Meter` reports on.
pub(super) struct MeteredSearch {
    pub goal: Goal,
    /// The clock's readings at the start, and when `done` was last 0, if there is a clock.
    started: Option<[f64; 2]>,
    done: f64,
    pub best: Option<String>,
}

impl MeteredSearch {
    pub fn new(goal: Goal, now: Option<f64>) -> Self {
        let started = now.map(|now| [now; 2]);
        Self { goal, started, done: 0.0, best: None }
    }

    pub fn advance(&mut self, share: f64) {
        self.done = (self.done + share).min(1.0);
    }

    pub fn restart(&mut self, now: Option<f64>) {
        self.done = 0.0;
        self.started = self.started.zip(now).map(|([start, _], now)| [start, now]);
    }

    /// Both arguments are readings of the clock.
    pub fn progress(&self, start_of_run: f64, now: f64) -> Option<Progress> {
        let [seconds_searching, seconds_for_done] = self.started?.map(|then| now - then);
        Some(Progress {
            goal: self.goal,
            seconds: now - start_of_run,
            seconds_searching,
            done: self.done,
            seconds_for_done,
            best: self.best.clone(),
        })
    }
}

/// In seconds. A longer time is only "many years".
const YEARS: f64 = 1e8;

/// A length of time, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..100.0 => format!("{seconds:.1} s"),
        ..6e3 => format!("{:.0} minutes", seconds / 60.0),
        ..2e5 => format!("{:.1} hours", seconds / 3600.0),
        ..YEARS => format!("{:.0} days", seconds / 86_400.0),
        _ => "many years".into(),
    }
}
